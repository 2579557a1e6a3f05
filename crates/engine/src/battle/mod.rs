//! A battle in progress: the one door between players and the rule systems.

mod battle_world;
mod lookahead;
mod player;
mod replay;
mod rule_set;
mod seat;
mod undo;
mod viewer_worlds;

use std::sync::{Arc, OnceLock};

use adelante_geometry::Base;
pub(crate) use battle_world::BattleWorld;
use bevy_ecs::prelude::World;
pub use lookahead::Lookahead;
pub use player::{Memory, Player};
pub use replay::Replay;
pub use rule_set::{RuleRunner, RuleSet};
pub use seat::Seat;
use viewer_worlds::ViewerWorlds;

use crate::history::fallen_in;
use crate::{
    Audience, Clock, Decision, Dice, Event, Fallen, Happening, Key, Log, Order, Outcome, PendingDecision, Preview,
    Reach, Reason, Record, Refusal, Scenario, ScenarioError, Script, Seed, SideId, Snapshot, Step, Threat, UnitId,
    View, Viewer, state,
};

/// A battle, with its own world. It always waits on one decision, until it is over.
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
        let seed = seed.into();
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
        };
        let mut battle = Self::on(table, record);
        battle.run_without_order();
        Ok(battle)
    }

    /// Takes up a battle where its record ends, under the charts that it began with.
    pub fn resume(rules: &dyn RuleSet, record: Record) -> Result<Self, String> {
        let mut battle = Self::on(BattleWorld::at_end_of(rules, &record)?, record);
        let BattleWorld { world, runner, .. } = &battle.umpire_world;
        battle.waiting_on = runner.waiting_on(world);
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

    /// The side that must decide something; `None` once the battle is over.
    pub fn waiting_on(&self) -> Option<SideId> {
        self.waiting_on
    }

    /// What kind of decision that is, without the work of listing its choices.
    pub fn pending_decision(&self) -> Option<PendingDecision> {
        self.waiting_on?;
        self.umpire_world.runner.question(&self.umpire_world.world)
    }

    /// What the battle is waiting on, secret choices included; `None` once it is over.
    pub fn decision(&self) -> Option<&Decision> {
        let BattleWorld { world, runner, .. } = self.world_of(Viewer::Side(self.waiting_on?));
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
    /// The events returned include secrets; [`Battle::events`] gives those that a viewer may know.
    pub fn submit_from(&mut self, side: SideId, order: Order, reason: Option<Reason>) -> Result<&[Event], Refusal> {
        if side != self.waiting_on.ok_or("The battle is over.")? {
            return Err("Wait for your go.".into());
        }
        if order == Order::CONCESSION {
            self.concede(side);
        } else {
            // If the side has a world of its own, its choices have been measured there already.
            let own_world = self.viewer_worlds.if_made(Viewer::Side(side));
            self.check_is_on_offer(own_world.unwrap_or(&self.umpire_world), &order)?;
            self.umpire_world.runner.carry_out(&mut self.umpire_world.world, &order)?;
        }
        self.undone.clear();
        Ok(self.run_and_record(Some((side, order)), reason))
    }

    fn concede(&mut self, loser: SideId) {
        let winner = loser.enemy();
        let reason = format!("{} has conceded.", self.scenario().side(loser).name);
        let text = format!("Victory for {}. {reason}", self.scenario().side(winner).name);
        let outcome = Outcome { winner: Some(winner), grade: "Victory".into(), reason };
        let event = Event::new("conceded", Key::new("victory"), text).showing(Happening::Ended);
        self.umpire_world.world.resource_mut::<Log>().push(event);
        self.umpire_world.world.insert_resource(outcome);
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
        self.waiting_on.ok_or("The battle is over.")?;
        table.check_against(&self.decision, order)
    }

    fn run_without_order(&mut self) {
        self.run_and_record(None, None);
    }

    /// Runs the rules up to the next decision, and adds all that has happened to the history as one step.
    fn run_and_record(&mut self, order: Option<(SideId, Order)>, reason: Option<Reason>) -> &[Event] {
        let BattleWorld { world, runner, .. } = &mut self.umpire_world;
        self.waiting_on = if world.contains_resource::<Outcome>() { None } else { runner.run(world) };
        self.decision.take();
        let step = Step {
            order,
            reason,
            events: std::mem::take(&mut world.resource_mut::<Log>().0),
            turn: world.resource::<Clock>().turn,
            changes: state::take_changes(world),
        };
        self.viewer_worlds.follow(&self.umpire_world, &step.changes);
        self.fallen.extend(fallen_in(std::slice::from_ref(&step)));
        self.record.outcome = self.outcome().cloned();
        &self.record.steps.push_mut(step).events
    }
}
