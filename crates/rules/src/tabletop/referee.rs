//! The loop that binds a rule set's systems to one battle.

use std::any::Any;

use adelante_engine::{Decision, Line, Outcome, Problem, Reach, RuleRunner, Scenario, Scene, Threat, UnitId, UnitView};

use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemState};

use super::prelude::*;

/// Far more passes of a schedule than any turn needs between one decision and the next.
const MAX_PASSES: u32 = 5000;
/// About as many orders as a player weighs for one unit.
const PREVIEWS_KEPT: usize = 8;

/// How a rule set sets out a battle, and what it does with a survey of the table.
pub struct Rules<T> {
    /// Puts a scenario's armies on the table.
    pub muster: fn(&Scenario, &mut World) -> Result<(), Vec<Problem>>,
    /// Surveys the world.
    pub survey: Survey<T>,
    /// The decision that the battle is waiting on, if any.
    pub decision: fn(&T) -> Option<Decision>,
    /// Sends an order to the rule that checks it; `None` if no rule takes it.
    pub check: fn(&T, &Order) -> Option<Ruling>,
    /// Where a unit could get to with the options of an order to move.
    pub reach: fn(&T, UnitId, &Order) -> Vec<Reach>,
    /// Who could fire on a unit if it stood on some bases; `None` if it could not stand so.
    pub threats: fn(&T, UnitId, &[Base]) -> Option<Vec<Threat>>,
    /// The battle as it is shown, given the subjects that the waiting decision has choices for.
    pub scene: fn(&T, &[Subject]) -> Scene,
    /// A unit's summary and sheet, which the scene leaves empty.
    pub describe: fn(&T, UnitId) -> (String, Vec<Line>),
    /// What its computer tactics read in place of the sheets.
    pub particulars: fn(&T) -> Box<dyn Any>,
}

pub type Survey<T> = Box<dyn FnMut(&World) -> T + Send + Sync>;

/// Surveys a world through a rule set's umpire, `U`.
pub fn survey_by<U: ReadOnlySystemParam + 'static, T>(
    world: &mut World,
    table: impl Fn(SystemParamItem<U>) -> T + Send + Sync + 'static,
) -> Survey<T> {
    let mut umpire = SystemState::<U>::new(world);
    Box::new(move |world| table(umpire.get(world).expect("the plugins insert all that the umpire reads")))
}

struct Umpiring<T> {
    rules: Rules<T>,
    schedule: Schedule,
    survey: std::sync::Mutex<Survey<T>>,
}

pub fn referee<T: Send + Sync + 'static>(mut rules: Rules<T>, schedule: Schedule) -> Box<dyn RuleRunner> {
    let survey = std::mem::replace(&mut rules.survey, Box::new(|_| unreachable!())).into();
    Box::new(Umpiring { rules, schedule, survey })
}

impl<T> Umpiring<T> {
    fn table(&self, world: &World) -> T {
        (self.survey.lock().unwrap())(world)
    }

    fn check(&self, world: &World, order: &Order) -> Ruling {
        (self.rules.check)(&self.table(world), order).ok_or("That cannot be done now.")?
    }
}

impl<T: Send + Sync> RuleRunner for Umpiring<T> {
    fn muster(&mut self, scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
        (self.rules.muster)(scenario, world)
    }

    fn decision(&self, world: &World) -> Option<Decision> {
        (self.rules.decision)(&self.table(world)).filter(|_| !world.contains_resource::<Outcome>())
    }

    fn waiting_on(&self, world: &World) -> Option<SideId> {
        self.decision(world).map(|decision| decision.side)
    }

    fn run(&mut self, world: &mut World) -> Option<SideId> {
        for _ in 0..MAX_PASSES {
            self.schedule.run(world);
            let side = self.waiting_on(world);
            if side.is_some() || world.contains_resource::<Outcome>() {
                return side;
            }
        }
        let reason = "The battle has come to a state from which its rules cannot go on.".into();
        world.insert_resource(Outcome { winner: None, grade: "Abandoned".into(), reason });
        None
    }

    fn preview(&self, world: &World, order: &Order) -> Result<Preview, Refusal> {
        Ok(self.check(world, order)?.preview)
    }

    fn reach(&self, world: &World, order: &Order) -> Vec<Reach> {
        match (order.subject, order.path()) {
            (Subject::Unit(unit), Ok(_)) => (self.rules.reach)(&self.table(world), unit, order),
            _ => Vec::new(),
        }
    }

    fn threats(&self, world: &World, unit: UnitId, bases: &[Base]) -> Vec<Threat> {
        (self.rules.threats)(&self.table(world), unit, bases).unwrap_or_default()
    }

    fn particulars(&self, world: &World) -> Box<dyn Any> {
        (self.rules.particulars)(&self.table(world))
    }

    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        self.check(world, order)?.deeds.carry_out(world);
        Ok(())
    }

    fn describe(&self, world: &World, units: &mut [UnitView]) {
        let table = self.table(world);
        for unit in units {
            (unit.summary, unit.sheet) = (self.rules.describe)(&table, unit.id);
        }
    }

    fn scene(&self, world: &World) -> Scene {
        let active = Vec::from_iter((!world.contains_resource::<Outcome>()).then_some(Subject::Side));
        (self.rules.scene)(&self.table(world), &active)
    }
}
