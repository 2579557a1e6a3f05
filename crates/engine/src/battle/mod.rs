//! A battle in progress: the one door between players and the rule systems.

mod battle_world;
mod excerpts;
mod lookahead;
mod parking;
mod player;
mod real_dice;
mod replay;
mod rule_set;
mod seat;
mod taking_back;
mod umpiring;
mod undo;
mod viewer_worlds;

use std::sync::{Arc, Mutex, OnceLock};

use adelante_geometry::Base;
pub(crate) use battle_world::BattleWorld;
use bevy_ecs::prelude::World;
pub use excerpts::Excerpter;
pub use lookahead::Lookahead;
pub use parking::{ParkedBattle, VacantWorld};
pub use player::{Memory, Player};
pub use real_dice::DiceWait;
pub use replay::Replay;
pub use rule_set::{RuleRunner, RuleSet};
pub use seat::Seat;
use taking_back::CutOff;
pub use taking_back::PastRoll;
use viewer_worlds::{SpareWorld, ViewerWorlds};

use crate::history::{NextStep, are_all_the_programs, fallen_in};
use crate::{
    Audience, Clock, Decision, Dice, DiceMode, Event, Fallen, IdBounds, Order, Outcome, PendingDecision, Preview,
    Reach, RealDice, Reason, Record, Refusal, Scenario, ScenarioError, Script, Seed, SideId, Snapshot, Step, Threat,
    UmpireAct, UnitId, View, Viewer, state,
};

/// A battle, with its own world. It always waits on one decision or on real dice, until it is over.
pub struct Battle {
    /// It has the dice and every secret. Orders are carried out on it, and nothing is shown from it.
    umpire_world: BattleWorld,
    /// Views, choices and previews come from these.
    viewer_worlds: ViewerWorlds,
    waiting_on: Option<SideId>,
    /// Every unit's choices, which are listed only if somebody asks.
    decision: OnceLock<Option<Decision>>,
    record: Record,
    fallen: Vec<Fallen>,
    /// Orders taken back, the earliest last.
    undone: Vec<(SideId, Order)>,
    dice_wait: Option<DiceWait>,
    /// The steps that the umpire last took back, while that can be undone.
    cut_off: Option<CutOff>,
    /// Where the umpire's acts are tried out for one viewer.
    trial_table: Mutex<SpareWorld>,
    /// How many of its first steps are blank. Only a server has it forget any.
    forgotten_steps: usize,
}

impl Battle {
    /// Sets out a scenario. The same scenario, seed and orders always give the same battle.
    pub fn new(rules: &dyn RuleSet, scenario: Arc<Scenario>, seed: impl Into<Seed>) -> Result<Self, ScenarioError> {
        Self::scripted(rules, scenario, seed, Script::default())
    }

    /// Sets out a scenario with its first dice and cards fixed.
    pub fn scripted(
        rules: &dyn RuleSet,
        scenario: Arc<Scenario>,
        seed: impl Into<Seed>,
        script: Script,
    ) -> Result<Self, ScenarioError> {
        let mut battle = Self::mustered(rules, scenario, seed.into(), script)?;
        battle.run_without_order();
        Ok(battle)
    }

    /// Sets out a scenario in which people may throw dice from the first.
    pub fn with_dice_modes(
        rules: &dyn RuleSet,
        scenario: Arc<Scenario>,
        seed: Seed,
        dice_modes: [DiceMode; 2],
    ) -> Result<Self, ScenarioError> {
        let mut battle = Self::mustered(rules, scenario, seed, Script::default())?;
        battle.record.dice_modes = dice_modes;
        // An order that lacks a die is run again from the step before, so there must be one.
        if !are_all_the_programs(&dice_modes) {
            battle.record_step(NextStep::default());
        }
        battle.run_without_order();
        Ok(battle)
    }

    fn mustered(
        rules: &dyn RuleSet,
        scenario: Arc<Scenario>,
        seed: Seed,
        script: Script,
    ) -> Result<Self, ScenarioError> {
        let mut dice = Dice::seeded(seed);
        dice.script = script;
        let (table, charts) = BattleWorld::set_out(rules, &scenario, dice)?;
        let secret_seed = (seed.secret != seed.open).then_some(seed.secret);
        let record = Record {
            scenario,
            charts: Arc::new(charts),
            seed: seed.open,
            secret_seed,
            outcome: None,
            steps: Vec::new(),
            dice_modes: Default::default(),
            awaiting_dice: None,
            excerpt: None,
        };
        Ok(Self::on(table, record))
    }

    /// Takes up a battle where its record ends, under the charts that it began with.
    pub fn resume(rules: &dyn RuleSet, record: Record) -> Result<Self, String> {
        let mut battle = Self::on(BattleWorld::at_end_of(rules, &record)?, record);
        battle.waiting_on = battle.question().map(|question| question.side);
        if battle.record.is_excerpt() {
            return Ok(battle);
        }
        battle.ask_for_saved_dice();
        // A corrected rule may no longer ask what the old one was asking. Then play simply goes on.
        if battle.waiting_on.is_none() && battle.outcome().is_none() {
            battle.run_without_order();
        }
        Ok(battle)
    }

    fn on(umpire_world: BattleWorld, record: Record) -> Self {
        let fallen = fallen_in(&record.steps).collect();
        Self {
            umpire_world,
            viewer_worlds: ViewerWorlds::default(),
            waiting_on: None,
            decision: OnceLock::new(),
            record,
            fallen,
            undone: Vec::new(),
            dice_wait: None,
            cut_off: None,
            trial_table: Mutex::default(),
            forgotten_steps: 0,
        }
    }

    /// The battle so far, as a save keeps it.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The dice and cards that are fixed in advance and not yet used.
    pub fn script(&mut self) -> &mut Script {
        &mut self.umpire_world.world.resource_mut::<Dice>().into_inner().script
    }

    /// The scenario being fought.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.record.scenario
    }

    /// The turn, from 1; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.record.turn()
    }

    /// The side that must decide something or throw dice; `None` once the battle is over.
    pub fn waiting_on(&self) -> Option<SideId> {
        self.waiting_on
    }

    /// What kind of decision that is, without the work of listing its choices.
    pub fn pending_decision(&self) -> Option<PendingDecision> {
        let side = self.waiting_on?;
        match &self.dice_wait {
            Some(wait) => {
                let is_private = wait.request.audience() != Audience::Everyone;
                Some(PendingDecision { side, is_set_up: false, is_private })
            }
            None => self.question(),
        }
    }

    /// Whether the enemy must decide may rest on his secrets, so an excerpt is told.
    fn question(&self) -> Option<PendingDecision> {
        match self.record.excerpt {
            Some(excerpt) => excerpt.pending,
            None => self.umpire_world.runner.question(&self.umpire_world.world),
        }
    }

    /// What the battle is waiting on, secret choices included; `None` once it is over, and while it waits for dice.
    pub fn decision(&self) -> Option<&Decision> {
        let BattleWorld { world, runner, .. } = self.world_of(Viewer::Side(self.check_is_at_a_decision().ok()?));
        self.decision.get_or_init(|| runner.decision(world)).as_ref()
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.umpire_world.world.get_resource()
    }

    /// A copy of all that a viewer may know of the state, to play ahead on.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        Snapshot::of(&self.umpire_world.world, viewer)
    }

    /// All that a viewer may know of the state, for a computer player to read.
    pub fn world(&self, viewer: Viewer) -> &World {
        &self.world_of(viewer).world
    }

    /// The waiting side's seat.
    pub fn seat(&self) -> Option<Seat<'_>> {
        self.check_is_at_a_decision().ok()?;
        let question = self.pending_decision()?;
        let table = self.world_of(Viewer::Side(question.side));
        Some(Seat { table, question, decision: &self.decision, record: Some(&self.record) })
    }

    /// What an order would do, or why it would be refused. It touches neither the battle nor the dice.
    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        let table = self.waiting_side_world();
        self.check_is_on_offer(table, order)?;
        table.runner.preview(&table.world, order)
    }

    /// Whether an order would be accepted. It is far quicker than a preview, as nothing is worded.
    pub fn allows(&self, order: &Order) -> bool {
        let table = self.waiting_side_world();
        self.check_is_on_offer(table, order).is_ok() && table.runner.measure(&table.world, order).is_some()
    }

    /// The areas that a move with this order's options could reach, whatever its path. Each contains the one before.
    pub fn reach(&self, order: &Order) -> Vec<Reach> {
        let table = self.waiting_side_world();
        if self.check_is_on_offer(table, order).is_err() {
            return Vec::new();
        }
        table.runner.reach(&table.world, order)
    }

    /// Who could fire on a unit if it stood on these bases, as a preview of its move gives them.
    pub fn threats(&self, unit: UnitId, bases: &[Base]) -> Vec<Threat> {
        let table = self.waiting_side_world();
        table.runner.threats(&table.world, unit, bases)
    }

    fn world_of(&self, viewer: Viewer) -> &BattleWorld {
        self.viewer_worlds.get(viewer, &self.umpire_world, &self.record)
    }

    fn waiting_side_world(&self) -> &BattleWorld {
        self.world_of(self.waiting_on.map_or(Viewer::Umpire, Viewer::Side))
    }

    /// [`Battle::submit_from`] whichever side is waiting, for a caller that plays both.
    pub fn submit(&mut self, order: Order) -> Result<&[Event], Refusal> {
        self.submit_from(self.waiting_on.ok_or("The battle is over.")?, order, None)
    }

    /// Carries out a side's order and runs the rules up to the next decision. A refused order changes nothing.
    ///
    /// The events returned include secrets; [`Battle::events`] gives those that a viewer may know. There are none yet
    /// if the order must wait for real dice.
    pub fn submit_from(&mut self, side: SideId, order: Order, reason: Option<Reason>) -> Result<&[Event], Refusal> {
        if side != self.waiting_on.ok_or("The battle is over.")? {
            return Err("Wait for your go.".into());
        }
        if UmpireAct::of(&order).is_some() {
            self.check_is_at_a_decision()?;
        } else if order != Order::CONCESSION {
            // If the side has a world of its own, its choices have been measured there already.
            let own_world = self.viewer_worlds.if_made(Viewer::Side(side));
            self.check_is_on_offer(own_world.unwrap_or(&self.umpire_world), &order)?;
        }
        let steps_before = self.record.steps.len();
        self.take_step(NextStep { order: Some((side, order)), reason, ..NextStep::default() })?;
        self.undone.clear();
        Ok(self.record.steps.get(steps_before).map_or(&[], |step| &step.events))
    }

    /// Carries out a side's concession, or an umpire's act that it has asked for, whoever's go it is.
    pub fn submit_out_of_turn(&mut self, side: SideId, order: Order) -> Result<(), Refusal> {
        self.check_is_at_a_decision()?;
        if order != Order::CONCESSION && UmpireAct::of(&order).is_none() {
            return Err("Wait for your go.".into());
        }
        self.take_step(NextStep { order: Some((side, order)), ..NextStep::default() })
    }

    /// What the battle has, for checking an order or a memory that comes from outside the program.
    pub fn id_bounds(&self) -> IdBounds {
        self.umpire_world.id_bounds()
    }

    /// Lets computer players fight on to the end. An error means that one gave an illegal order.
    pub fn play_out(&mut self, players: &mut [Box<dyn Player>; 2]) -> Result<Outcome, Refusal> {
        while let Some(seat) = self.seat() {
            let side = seat.side();
            let player = &mut players[side.index()];
            let order = player.choose(&seat);
            self.submit_from(side, order, player.reason())?;
        }
        Ok(self.outcome().ok_or("The battle has stopped with no result.")?.clone())
    }

    /// Every order so far and what came of it, secrets included.
    pub fn history(&self) -> &[Step] {
        &self.record.steps
    }

    /// Every event so far that a viewer may know of, oldest first.
    pub fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Event> {
        self.record.events(viewer)
    }

    /// The battle as a viewer may see it, with the choices of the waiting side if they are the viewer's to know.
    pub fn view(&self, viewer: Viewer) -> View {
        let Some(pending) = self.pending_decision().filter(|pending| pending.is_known_to(viewer)) else {
            return self.view_without_choices(viewer);
        };
        let mut view = self.view_of_table(viewer);
        view.decision = self.decision().cloned();
        let Some(decision) = &mut view.decision else { return view };
        if !viewer.knows(Audience::Only(pending.side)) {
            decision.choices.retain(|choice| !choice.is_secret);
        }
        // No unit that has a choice is idle.
        for choice in &decision.choices {
            if let Some(unit) = choice.subject.unit()
                && let Ok(place) = view.scene.units.binary_search_by_key(&unit, |other| other.id)
            {
                view.scene.units[place].why_idle = None;
            }
        }
        view
    }

    /// For a viewer who is only watching. In a large battle this is far quicker.
    pub fn view_without_choices(&self, viewer: Viewer) -> View {
        let mut view = self.view_of_table(viewer);
        // Which of the waiting side's units are idle is known only from their choices.
        for unit in &mut view.scene.units {
            if Some(unit.side) == self.waiting_on {
                unit.why_idle = None;
            }
        }
        view
    }

    fn view_of_table(&self, viewer: Viewer) -> View {
        View {
            waiting_on: self.waiting_on,
            outcome: self.outcome().cloned(),
            fallen: self.fallen.clone(),
            ..self.world_of(viewer).view(viewer)
        }
    }

    /// Checks that an order fills in a choice on offer.
    fn check_is_on_offer(&self, table: &BattleWorld, order: &Order) -> Result<(), Refusal> {
        self.check_is_at_a_decision()?;
        table.check_against(&self.decision, order)
    }

    /// Returns the side that must take it.
    fn check_is_at_a_decision(&self) -> Result<SideId, Refusal> {
        match self.dice_wait {
            Some(_) => Err("The dice come first.".into()),
            None => self.waiting_on.ok_or_else(|| "The battle is over.".into()),
        }
    }

    fn run_without_order(&mut self) {
        self.take_step(NextStep::default()).expect("only an order can be refused");
    }

    /// Carries out an order and runs the rules up to the next decision, unless a real die is missing.
    fn take_step(&mut self, next: NextStep) -> Result<(), Refusal> {
        if self.record.is_excerpt() {
            return Err("Only the server has the dice.".into());
        }
        let table = &mut self.umpire_world;
        if !are_all_the_programs(&self.record.dice_modes) || !next.dice.is_empty() {
            table.world.insert_resource(RealDice::new(self.record.dice_modes, next.dice.clone()));
        }
        let played = table.play(next.order.as_ref());
        let real_dice = table.world.remove_resource::<RealDice>();
        let is_umpires = next.order.as_ref().is_some_and(|(_, order)| UmpireAct::of(order).is_some());
        if played.is_err() && is_umpires {
            self.roll_back();
        }
        let waiting_on = played?;
        match real_dice {
            Some(RealDice { calls, missing: Some(missing), .. }) => self.wait_for_dice(next, calls, missing),
            _ => {
                self.waiting_on = waiting_on;
                self.record_step(next);
            }
        }
        Ok(())
    }

    fn roll_back(&mut self) {
        self.assert_has_history();
        let rolled_back = self.umpire_world.roll_back(&self.record, self.record.steps.len());
        rolled_back.expect("the battle has just been in that state");
    }

    /// Adds all that has happened to the history, as one step.
    fn record_step(&mut self, NextStep { order, reason, dice }: NextStep) {
        let events = self.umpire_world.take_events();
        let world = &mut self.umpire_world.world;
        let turn = world.resource::<Clock>().turn;
        let step =
            Step { order, reason, events, turn, dice, changes: state::take_changes(world), has_used_dice: false };
        self.decision.take();
        self.stop_waiting_for_dice();
        self.viewer_worlds.follow(&self.umpire_world, &step.changes);
        self.fallen.extend(fallen_in(std::slice::from_ref(&step)));
        self.record.outcome = self.outcome().cloned();
        self.record.steps.push(step);
    }

    /// Follows the umpire's world, which has been put back to the end of a history that has been cut or mended.
    fn catch_up_with_history(&mut self) {
        self.viewer_worlds.catch_up(&self.umpire_world);
        self.waiting_on = self.question().map(|question| question.side);
        self.decision.take();
        self.stop_waiting_for_dice();
        self.fallen = fallen_in(&self.record.steps).collect();
    }
}
