//! Who is asked and what they may do, gathered from the rules; and the choice to do nothing.

use adelante_tabletop::deploy;
use adelante_tabletop::runner::PendingDecision;

use super::dice::ActionDice;
use super::fire::Gunnery;
use super::melee::{Bid, Fight};
use super::morale::Morale;
use super::muster::FORMATIONS;
use super::pools::Pools;
use super::prelude::*;
use super::{charge, fire, melee, morale, movement, top_ups};

/// A side has nothing more to do at this stage.
#[derive(Event)]
pub enum Pass {
    NoBid(Bid),
    Done(SideId),
}

/// All that any rule reads to make its offer.
#[derive(SystemParam)]
pub struct Offers<'w, 's> {
    table: Table<'w, 's>,
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    active: Res<'w, Active>,
    pools: Res<'w, Pools>,
    fight: Option<Res<'w, Fight>>,
    brigades: Brigades<'w, 's>,
    dice: ActionDice<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    morale: Morale<'w, 's>,
    fixed: Query<'w, 's, (), With<Fixed>>,
}

impl Offers<'_, '_> {
    fn for_unit(&self, unit: &Body) -> Vec<Choice> {
        match *self.stage {
            _ if !unit.is_present() => Vec::new(),
            Stage::SetUp(_) if !self.fixed.contains(unit.entity) => {
                Vec::from_iter(deploy::offer(&self.table, unit, Action::Deploy, FORMATIONS))
            }
            Stage::Acting(phase) => self.in_fire_phase(unit, phase),
            Stage::Steadying(_) => Vec::from_iter(morale::offer(&self.morale, &self.brigades, &self.pools, unit)),
            _ => Vec::new(),
        }
    }

    fn in_fire_phase(&self, unit: &Body, phase: Phase) -> Vec<Choice> {
        let shot = fire::offer(&self.table, &self.gunnery, &self.dice, unit, phase);
        if !self.may_move(unit) {
            return Vec::from_iter(shot);
        }
        // A click on the enemy fires if it can, and otherwise charges.
        let gesture = if shot.is_some() { Gesture::Button } else { Gesture::Attack };
        let mut choices = vec![movement::offer(&self.table, &self.dice, unit)];
        choices.extend(shot);
        choices.extend(charge::offer(&self.table, &self.charts, unit, gesture));
        choices
    }

    fn may_move(&self, unit: &Body) -> bool {
        *self.stage == Stage::Acting(Phase::Action) && self.dice.allow_move(unit).is_ok()
    }

    /// What the division commander may spend.
    fn for_commander(&self, side: SideId) -> Option<Choice> {
        match *self.stage {
            Stage::Bidding(_) => melee::offer_bid(&self.table, self.fight.as_deref()?, &self.pools, side),
            Stage::ToppingUp(_) => top_ups::offer(&self.brigades, &self.pools, side),
            _ => None,
        }
    }

    /// Whether a side can do anything but pass. Lines of fire are measured only if nothing cheaper says so.
    fn has_any(&self, side: SideId) -> bool {
        self.for_commander(side).is_some()
            || self.table.fielded(side).any(|unit| self.may_move(unit))
            || self.table.fielded(side).any(|unit| !self.for_unit(unit).is_empty())
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(pass);
}

pub fn question(offers: Offers) -> Option<PendingDecision> {
    let active = offers.active.0;
    let side = offers.stage.asks(active).filter(|side| offers.has_any(*side))?;
    Some(PendingDecision {
        side,
        is_set_up: matches!(*offers.stage, Stage::SetUp(_)),
        // A bid needs hiding only from an enemy who has yet to make his own.
        is_private: *offers.stage == Stage::Bidding(active) && offers.pools.of(side.enemy()).combat > 0,
    })
}

/// Nobody is asked a question that has only one answer.
pub fn skip_idle_question(offers: Offers, mut commands: Commands) {
    if offers.stage.asks(offers.active.0).is_some_and(|side| !offers.has_any(side)) {
        commands.trigger(Answered);
    }
}

pub fn unit_choices(In(unit): In<UnitId>, offers: Offers) -> Vec<Choice> {
    offers.for_unit(offers.table.unit(unit))
}

pub fn side_choices(In(side): In<SideId>, offers: Offers) -> Vec<Choice> {
    let mut choices = Vec::from_iter(offers.for_commander(side));
    if let Stage::Acting(phase) = *offers.stage {
        choices.extend(fire::at_will::offer(phase));
    }
    choices.push(Action::Done.choice(Subject::Side, Gesture::PassAll));
    choices
}

pub fn check_pass(_: InRef<Order>, stage: Res<Stage>, active: Res<Active>) -> Result<Pass, Objection> {
    Ok(match *stage {
        Stage::Bidding(side) => Pass::NoBid(Bid { side, points: 0 }),
        _ => Pass::Done(stage.asks(active.0).unwrap_or(active.0)),
    })
}

fn pass(pass: On<Pass>, mut commands: Commands) {
    match *pass {
        Pass::NoBid(bid) => commands.trigger(bid),
        Pass::Done(_) => commands.trigger(Answered),
    }
}
