//! The loop that binds a rule set's systems to one battle.

use adelante_engine::{Decision, Outcome, Referee, Scene, Status};

use super::prelude::*;

/// The four things that a rule set does with a survey of the table.
pub struct Rules<T> {
    /// Surveys the world.
    pub survey: Box<dyn FnMut(&World) -> T + Send + Sync>,
    /// The decision that the battle is waiting on, if any.
    pub decision: fn(&T) -> Option<Decision>,
    /// Sends an order to the rule that checks it; `None` if no rule takes it.
    pub check: fn(&T, &Order) -> Option<Ruling>,
    /// The battle as it is shown, given the subjects that the waiting decision has choices for.
    pub scene: fn(&T, &[Subject]) -> Scene,
}

struct Umpiring<T> {
    rules: Rules<T>,
    schedule: Schedule,
    /// The survey that the waiting decision was made from. Nothing changes until an order is given.
    table: T,
    active: Vec<Subject>,
}

pub fn referee<T: Send + Sync + 'static>(mut rules: Rules<T>, schedule: Schedule, world: &World) -> Box<dyn Referee> {
    Box::new(Umpiring { table: (rules.survey)(world), rules, schedule, active: Vec::new() })
}

impl<T> Umpiring<T> {
    fn check(&self, order: &Order) -> Ruling {
        (self.rules.check)(&self.table, order).ok_or("That cannot be done now.")?
    }
}

impl<T: Send + Sync> Referee for Umpiring<T> {
    fn run(&mut self, world: &mut World) -> Status {
        loop {
            self.schedule.run(world);
            self.table = (self.rules.survey)(world);
            self.active.clear();
            if let Some(outcome) = world.get_resource::<Outcome>() {
                return Status::Over(outcome.clone());
            }
            if let Some(decision) = (self.rules.decision)(&self.table) {
                self.active.extend(decision.choices.iter().map(|choice| choice.subject));
                return Status::Waiting(decision);
            }
        }
    }

    fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.check(order).map(|checked| checked.preview)
    }

    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        self.check(order).map(|checked| checked.carry_out(world))
    }

    fn scene(&self) -> Scene {
        (self.rules.scene)(&self.table, &self.active)
    }
}
