//! A battle in progress: the one door between players and the rule systems.

use std::sync::Arc;

use adelante_geometry::Point;
use bevy_ecs::prelude::World;

use crate::{
    Audience, Clock, Decision, Dice, Event, Happening, Log, Order, Outcome, Player, Preview, Referee, Refusal, RuleSet,
    Scenario, ScenarioError, Script, Seat, SideId, Status, Subject, Terrain, View, Viewer,
};

/// One order and all that came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Who gave which order; `None` for what happened before the first.
    pub order: Option<(SideId, Order)>,
    /// What came of it, secrets included.
    pub events: Vec<Event>,
}

/// A battle, with its own world. It always waits on one decision, until it is over.
pub struct Battle {
    scenario: Arc<Scenario>,
    world: World,
    referee: Box<dyn Referee>,
    status: Status,
    history: Vec<Step>,
    fallen: Vec<(SideId, Point)>,
}

impl Battle {
    /// Sets out a scenario. The same scenario, seed and orders always give the same battle.
    pub fn new(rules: &dyn RuleSet, scenario: Arc<Scenario>, seed: u64) -> Result<Self, ScenarioError> {
        Self::scripted(rules, scenario, seed, Script::default())
    }

    /// Sets out a scenario with its first dice and cards fixed.
    pub fn scripted(
        rules: &dyn RuleSet,
        scenario: Arc<Scenario>,
        seed: u64,
        script: Script,
    ) -> Result<Self, ScenarioError> {
        let mut dice = Dice::seeded(seed);
        dice.script = script;
        let mut world = World::new();
        world.insert_resource(Terrain(Arc::new(scenario.ground())));
        world.insert_resource(dice);
        world.init_resource::<Clock>();
        world.init_resource::<Log>();
        let mut referee = rules.referee(&scenario, &mut world)?;
        let status = referee.run(&mut world);
        let mut battle = Self { scenario, world, referee, status, history: Vec::new(), fallen: Vec::new() };
        battle.record(None);
        Ok(battle)
    }

    /// The dice and cards that are fixed in advance and not yet used.
    pub fn script(&mut self) -> &mut Script {
        &mut self.world.resource_mut::<Dice>().into_inner().script
    }

    /// The scenario being fought.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The turn, from 1; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.world.resource::<Clock>().turn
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
        self.referee.preview(order)
    }

    /// Carries out an order and runs the rules up to the next decision. A refused order changes nothing.
    ///
    /// The events returned include secrets; [`Battle::events`] gives those that a viewer may know.
    pub fn submit(&mut self, order: Order) -> Result<&[Event], Refusal> {
        let side = self.check_form(&order)?;
        self.referee.carry_out(&mut self.world, &order)?;
        self.status = self.referee.run(&mut self.world);
        Ok(self.record(Some((side, order))))
    }

    /// Lets computer players fight on to the end. An error means that one gave an illegal order.
    pub fn play_out(&mut self, players: &mut [Box<dyn Player>; 2]) -> Result<Outcome, Refusal> {
        loop {
            let order = match &self.status {
                Status::Over(outcome) => return Ok(outcome.clone()),
                Status::Waiting(decision) => players[decision.side.index()].choose(&Seat { battle: self, decision }),
            };
            self.submit(order)?;
        }
    }

    /// Every order so far and what came of it, secrets included.
    pub fn history(&self) -> &[Step] {
        &self.history
    }

    /// Every event so far that a viewer may know of, oldest first.
    pub fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Event> {
        self.history.iter().flat_map(|step| &step.events).filter(move |event| viewer.knows(event.audience))
    }

    /// The battle as a viewer may see it.
    pub fn view(&self, viewer: Viewer) -> View {
        View {
            viewer,
            scenario: self.scenario.clone(),
            ground: self.world.resource::<Terrain>().0.clone(),
            turn: self.turn(),
            scene: self.referee.scene().seen_by(viewer),
            fallen: self.fallen.clone(),
            waiting_on: self.decision().map(|decision| decision.side),
            decision: self.decision().and_then(|decision| decision_seen_by(decision, viewer)),
            outcome: self.outcome().cloned(),
        }
    }

    /// Checks that an order fills in a choice on offer, and says whose it is.
    fn check_form(&self, order: &Order) -> Result<SideId, Refusal> {
        let decision = self.decision().ok_or("The battle is over.")?;
        let choice = decision.choice_for(order).ok_or_else(|| self.why_not_offered(order))?;
        if choice.fields.len() != order.values.len() {
            return Err(format!("\"{}\" takes {} values.", choice.label, choice.fields.len()).into());
        }
        match choice.fields.iter().zip(&order.values).find(|(field, value)| !field.kind.accepts(value)) {
            Some((field, _)) => Err(format!("That is not a possible answer for \"{}\".", field.label).into()),
            None => Ok(decision.side),
        }
    }

    fn why_not_offered(&self, order: &Order) -> Refusal {
        let units = self.referee.scene().units;
        match units.into_iter().find(|unit| Subject::Unit(unit.id) == order.subject) {
            Some(unit) => unit.why_idle.unwrap_or_else(|| format!("{} cannot do that now.", unit.name)).into(),
            None => "That cannot be done now.".into(),
        }
    }

    fn record(&mut self, order: Option<(SideId, Order)>) -> &[Event] {
        let events = std::mem::take(&mut self.world.resource_mut::<Log>().0);
        for event in &events {
            if let (Happening::Lost { at, .. }, Some(side)) = (&event.happening, event.side) {
                self.fallen.extend(at.iter().map(|point| (side, *point)));
            }
        }
        self.history.push(Step { order, events });
        &self.history[self.history.len() - 1].events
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
