//! The loop that binds a rule set's systems to one battle.

use std::any::Any;

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use adelante_engine::{
    Decision, Line, Outcome, Problem, Reach, Referee, Scenario, Scene, Status, Threat, UnitId, UnitView,
};

use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemState};

use super::checked::Deeds;
use super::prelude::*;

/// Far more passes of a schedule than any turn needs between one decision and the next.
const MOST_PASSES: u32 = 5000;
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
    /// The survey that the waiting decision was made from. Nothing changes until an order is given.
    table: Option<T>,
    active: Vec<Subject>,
    /// The last orders previewed on that survey. Giving one of them need not measure it again.
    previewed: Mutex<VecDeque<(Order, Deeds)>>,
}

pub fn referee<T: Send + Sync + 'static>(rules: Rules<T>, schedule: Schedule) -> Box<dyn Referee> {
    Box::new(Umpiring { table: None, rules, schedule, active: Vec::new(), previewed: Mutex::default() })
}

impl<T> Umpiring<T> {
    fn previewed(&self) -> MutexGuard<'_, VecDeque<(Order, Deeds)>> {
        self.previewed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check(&self, order: &Order) -> Ruling {
        self.table.as_ref().and_then(|table| (self.rules.check)(table, order)).ok_or("That cannot be done now.")?
    }
}

impl<T: Send + Sync> Referee for Umpiring<T> {
    fn muster(&mut self, scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
        (self.rules.muster)(scenario, world)
    }

    fn survey(&mut self, world: &World) {
        self.table = Some((self.rules.survey)(world));
        self.previewed().clear();
        // Until the decision is asked for, as it never is in a replay, all that is known is that a side has one.
        self.active = Vec::from_iter((!world.contains_resource::<Outcome>()).then_some(Subject::Side));
    }

    fn status(&mut self, world: &World) -> Option<Status> {
        if let Some(outcome) = world.get_resource::<Outcome>() {
            return Some(Status::Over(outcome.clone()));
        }
        let decision = (self.rules.decision)(self.table.as_ref()?)?;
        self.active = decision.choices.iter().map(|choice| choice.subject).collect();
        Some(Status::Waiting(decision))
    }

    fn run(&mut self, world: &mut World) -> Status {
        let (mut turn, mut passes) = (0, 0);
        loop {
            self.schedule.run(world);
            let now = world.resource::<adelante_engine::Clock>().turn;
            (turn, passes) = (now, if now == turn { passes + 1 } else { 0 });
            // Only a save that has been tampered with comes to this.
            if passes > MOST_PASSES {
                let reason = "The battle has come to a state from which its rules cannot go on.".into();
                world.insert_resource(Outcome { winner: None, grade: "Abandoned".into(), reason });
            }
            self.survey(world);
            if let Some(status) = self.status(world) {
                return status;
            }
        }
    }

    fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        let Checked { preview, deeds } = self.check(order)?;
        let mut previewed = self.previewed();
        previewed.truncate(PREVIEWS_KEPT - 1);
        previewed.push_front((order.clone(), deeds));
        Ok(preview)
    }

    fn reach(&self, order: &Order) -> Vec<Reach> {
        match (&self.table, order.subject, order.path()) {
            (Some(table), Subject::Unit(unit), Ok(_)) => (self.rules.reach)(table, unit, order),
            _ => Vec::new(),
        }
    }

    fn threats(&self, unit: UnitId, bases: &[Base]) -> Vec<Threat> {
        self.table.as_ref().and_then(|table| (self.rules.threats)(table, unit, bases)).unwrap_or_default()
    }

    fn particulars(&self) -> Box<dyn Any> {
        self.table.as_ref().map_or(Box::new(()), self.rules.particulars)
    }

    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        let previewed = self.previewed().drain(..).find(|(earlier, _)| earlier == order);
        let deeds = previewed.map_or_else(|| self.check(order).map(|checked| checked.deeds), |(_, deeds)| Ok(deeds))?;
        deeds.carry_out(world);
        Ok(())
    }

    fn describe(&self, unit: &mut UnitView) {
        if let Some(table) = &self.table {
            (unit.summary, unit.sheet) = (self.rules.describe)(table, unit.id);
        }
    }

    fn scene(&self) -> Scene {
        self.table.as_ref().map(|table| (self.rules.scene)(table, &self.active)).unwrap_or_default()
    }
}
