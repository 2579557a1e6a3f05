//! A battle in progress: the one door between players and the rule systems.

use std::sync::Arc;

use adelante_geometry::Point;

use crate::record::fallen_in;
use crate::stage::Stage;
use crate::{
    Audience, Decision, Dice, Event, Happening, Key, Log, Order, Outcome, Player, Preview, Reason, Record, Refusal,
    RuleSet, Scenario, ScenarioError, Script, Seat, Seed, SideId, Status, Step, Subject, View, Viewer, state,
};

/// A battle, with its own world. It always waits on one decision, until it is over.
pub struct Battle {
    stage: Stage,
    status: Status,
    record: Record,
    fallen: Vec<(SideId, Point)>,
    /// Orders taken back, the earliest last.
    pub(crate) undone: Vec<(SideId, Order)>,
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
        let (mut stage, charts) = Stage::set_out(rules, &scenario, dice)?;
        let status = stage.referee.run(&mut stage.world);
        let secret_seed = (seed.secret != seed.open).then_some(seed.secret);
        let record = Record {
            scenario,
            charts: Arc::new(charts),
            seed: seed.open,
            secret_seed,
            outcome: None,
            steps: Vec::new(),
        };
        let mut battle = Self { stage, status, record, fallen: Vec::new(), undone: Vec::new() };
        battle.note(None, None);
        Ok(battle)
    }

    /// Takes up a battle where its record ends, under the charts that it began with.
    pub fn resume(rules: &dyn RuleSet, record: Record) -> Result<Self, String> {
        let mut stage = Stage::at_end_of(rules, &record)?;
        let waiting = stage.referee.status(&stage.world);
        // A corrected rule may no longer ask what the old one was asking. Then play simply goes on.
        let has_moved_on = waiting.is_none();
        let status = waiting.unwrap_or_else(|| stage.referee.run(&mut stage.world));
        let fallen = fallen_in(&record.steps).collect();
        let mut battle = Self { stage, status, record, fallen, undone: Vec::new() };
        if has_moved_on {
            battle.note(None, None);
        }
        Ok(battle)
    }

    /// The battle so far, as a save keeps it.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The dice and cards that are fixed in advance and not yet used.
    pub fn script(&mut self) -> &mut Script {
        &mut self.stage.world.resource_mut::<Dice>().into_inner().script
    }

    /// The scenario being fought.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.record.scenario
    }

    /// The turn, from 1; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.record.turn()
    }

    /// What the battle is waiting on, secret choices included; `None` once it is over.
    pub fn decision(&self) -> Option<&Decision> {
        match &self.status {
            Status::Waiting(decision) => Some(decision),
            Status::Over(_) => None,
        }
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.status {
            Status::Waiting(_) => None,
            Status::Over(outcome) => Some(outcome),
        }
    }

    /// The waiting side's seat.
    pub fn seat(&self) -> Option<Seat<'_>> {
        self.decision().map(|decision| Seat { battle: self, decision })
    }

    /// What an order would do, or why it would be refused. It touches neither the battle nor the dice.
    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.check_form(order)?;
        self.stage.referee.preview(order)
    }

    /// Where a move with this order's options could get to, whatever its path. Each reach takes in the one before.
    pub fn reach(&self, order: &Order) -> Vec<crate::Reach> {
        self.check_form(order).map_or(Vec::new(), |_| self.stage.referee.reach(order))
    }

    /// Who could fire on a unit if it stood on these bases, as a preview of its move gives them.
    pub fn threats(&self, unit: crate::UnitId, bases: &[adelante_geometry::Base]) -> Vec<crate::Threat> {
        self.stage.referee.threats(unit, bases)
    }

    pub(crate) fn particulars(&self) -> Box<dyn std::any::Any> {
        self.stage.referee.particulars()
    }

    /// Carries out an order and runs the rules up to the next decision. A refused order changes nothing.
    ///
    /// The events returned include secrets; [`Battle::events`] gives those that a viewer may know.
    pub fn submit(&mut self, order: Order) -> Result<&[Event], Refusal> {
        self.submit_for(order, None)
    }

    /// Carries out an order, and keeps the reason for it.
    pub fn submit_for(&mut self, order: Order, reason: Option<Reason>) -> Result<&[Event], Refusal> {
        let side = self.decision().ok_or("The battle is over.")?.side;
        if order == Order::CONCESSION {
            self.concede(side);
        } else {
            self.check_form(&order)?;
            let Stage { world, referee } = &mut self.stage;
            referee.carry_out(world, &order)?;
            self.status = referee.run(world);
        }
        self.undone.clear();
        Ok(self.note(Some((side, order)), reason))
    }

    fn concede(&mut self, loser: SideId) {
        let winner = loser.enemy();
        let reason = format!("{} has conceded.", self.scenario().side(loser).name);
        let text = format!("Victory for {}. {reason}", self.scenario().side(winner).name);
        let outcome = Outcome { winner: Some(winner), grade: "Victory".into(), reason };
        let Stage { world, referee } = &mut self.stage;
        world.resource_mut::<Log>().tell(Event::new(Key::new("victory"), text).showing(Happening::Ended));
        world.insert_resource(outcome.clone());
        referee.survey(world);
        self.status = Status::Over(outcome);
    }

    /// Lets computer players fight on to the end. An error means that one gave an illegal order.
    pub fn play_out(&mut self, players: &mut [Box<dyn Player>; 2]) -> Result<Outcome, Refusal> {
        loop {
            let decision = match &self.status {
                Status::Over(outcome) => return Ok(outcome.clone()),
                Status::Waiting(decision) => decision,
            };
            let player = &mut players[decision.side.index()];
            let order = player.choose(&Seat { battle: self, decision });
            self.submit_for(order, player.reason())?;
        }
    }

    /// Every order so far and what came of it, secrets included.
    pub fn history(&self) -> &[Step] {
        &self.record.steps
    }

    /// Every event so far that a viewer may know of, oldest first.
    pub fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Event> {
        self.record.events(viewer)
    }

    /// The battle as a viewer may see it.
    pub fn view(&self, viewer: Viewer) -> View {
        View {
            waiting_on: self.decision().map(|decision| decision.side),
            decision: self.decision().and_then(|decision| decision_seen_by(decision, viewer)),
            outcome: self.outcome().cloned(),
            ..self.stage.view(self.scenario(), viewer, self.fallen.clone())
        }
    }

    pub(crate) fn bare_view(&self, side: SideId) -> View {
        View { waiting_on: Some(side), ..self.stage.bare_view(self.scenario(), Viewer::Side(side)) }
    }

    /// Checks that an order fills in a choice on offer.
    fn check_form(&self, order: &Order) -> Result<(), Refusal> {
        let decision = self.decision().ok_or("The battle is over.")?;
        let choice = decision.choice_for(order).ok_or_else(|| self.why_not_offered(order))?;
        if choice.fields.len() != order.values.len() {
            return Err(format!("\"{}\" takes {} values.", choice.label, choice.fields.len()).into());
        }
        match choice.fields.iter().zip(&order.values).find(|(field, value)| !field.kind.accepts(value)) {
            Some((field, _)) => Err(format!("That is not a possible answer for \"{}\".", field.label).into()),
            None => Ok(()),
        }
    }

    fn why_not_offered(&self, order: &Order) -> Refusal {
        let units = self.stage.referee.scene().units;
        match units.into_iter().find(|unit| Subject::Unit(unit.id) == order.subject) {
            Some(unit) => unit.why_idle.unwrap_or_else(|| format!("{} cannot do that now.", unit.name)).into(),
            None => "That cannot be done now.".into(),
        }
    }

    fn note(&mut self, order: Option<(SideId, Order)>, reason: Option<Reason>) -> &[Event] {
        let world = &mut self.stage.world;
        let events = std::mem::take(&mut world.resource_mut::<Log>().0);
        let step =
            Step { order, reason, events, turn: world.resource::<crate::Clock>().turn, changes: state::note(world) };
        self.fallen.extend(fallen_in(std::slice::from_ref(&step)));
        self.record.outcome = self.outcome().cloned();
        &self.record.steps.push_mut(step).events
    }

    pub(crate) fn take_back_last(&mut self) -> Result<(), Refusal> {
        let kept = self.record.steps.len() - 1;
        let restored =
            self.stage.restore(&self.record, kept).map_err(|how| format!("The save is damaged there: {how}."));
        let outdated = || "That order was given under an earlier version of the rules.".to_owned();
        let status = match restored.and_then(|()| self.stage.referee.status(&self.stage.world).ok_or_else(outdated)) {
            Ok(status) => status,
            Err(why) => {
                self.stage.restore(&self.record, kept + 1)?;
                self.stage.referee.status(&self.stage.world);
                return Err(why.into());
            }
        };
        self.status = status;
        self.undone.extend(self.record.steps.pop().and_then(|step| step.order));
        self.fallen = fallen_in(&self.record.steps).collect();
        Ok(())
    }
}

fn decision_seen_by(decision: &Decision, viewer: Viewer) -> Option<Decision> {
    if viewer.knows(Audience::Only(decision.side)) {
        return Some(decision.clone());
    }
    (viewer == Viewer::Public && !decision.is_private).then(|| {
        let mut open = decision.clone();
        open.choices.retain(|choice| !choice.is_secret);
        open
    })
}
