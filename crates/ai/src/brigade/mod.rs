//! Tactics for the `brigade` rule set: it shares out each brigade's dice, and spends the three pools.
//!
//! A town belongs to whoever is in it at the very end, so most of the craft is in the last two bounds.

mod errands;
mod fighting;
mod marching;
mod spending;
mod weights;

use adelante_brigade::Action;
use adelante_engine::{CommandView, Feature, UnitId};
use serde::{Deserialize, Serialize};

use crate::appraisal::{Appraisal, Force, Role};
use crate::general::Tactics;
use crate::idea::Idea;
use crate::luck::Luck;
use crate::plan::Bent;

#[derive(Default, Serialize, Deserialize)]
pub struct Tactician {
    turn: u32,
    /// The moves (no target) and charges that have come to nothing in this bound, and need not be measured again.
    dead_ends: Vec<(UnitId, Option<UnitId>)>,
}

impl Tactics for Tactician {
    type Particulars = ();

    /// Half the dice move, so a brigade goes about two moves in three.
    const STRIDE: f64 = 6.5;
    const BENTS: [Bent; 2] = weights::BENTS;

    /// Every unit has one shot, and cavalry is no better than foot.
    fn size_up<'a>(force: Force<'a>, _: &()) -> Force<'a> {
        let role = if force.role == Role::Horse { Role::Foot } else { force.role };
        Force { role, firepower: 0.75, weight: if role == Role::Guns { 2.0 } else { 4.0 }, ..force }
    }

    /// Those who mean to stay fire first, since nobody fires into a melee. A unit that moves may still fire after.
    fn choose(&mut self, field: &Appraisal, _: &(), luck: &mut Luck) -> Option<Idea> {
        if std::mem::replace(&mut self.turn, field.view.turn) != field.view.turn {
            self.dead_ends.clear();
        }
        ((!field.is_aide).then(|| spending::spend(field, luck)).flatten())
            .or_else(|| fighting::shoot(field, |force| !self.wants_its_move(field, force)))
            .or_else(|| fighting::charge(field, &mut self.dead_ends))
            .or_else(|| marching::march(field, &mut self.dead_ends))
            .or_else(|| fighting::shoot(field, |_| true))
    }
}

impl Tactician {
    fn wants_its_move(&self, field: &Appraisal, force: &Force) -> bool {
        field.offered(force, Action::Move).is_some()
            && (fighting::would_charge(field, force, &self.dead_ends) || errands::errand(field, force).is_some())
    }
}

/// The place being fought for that a unit is in.
fn place_of<'a>(field: &Appraisal<'a>, force: &Force) -> Option<&'a Feature> {
    field.places().map(|(place, _)| place).find(|place| place.outline.contains(force.at))
}

fn is_battery(force: &Force) -> bool {
    force.role == Role::Guns
}

fn brigade_of<'a>(field: &Appraisal<'a>, force: &Force) -> Option<&'a CommandView> {
    field.view.scene.commands.iter().find(|command| command.units.contains(&force.unit.id))
}

/// The efficiency of a unit's brigade.
fn level(field: &Appraisal, force: &Force) -> f64 {
    brigade_of(field, force).and_then(|brigade| brigade.gauge).map_or(1.0, |(level, _)| f64::from(level))
}

/// The bounds after this one.
fn bounds_left(field: &Appraisal) -> u32 {
    field.view.scenario.turns.saturating_sub(field.view.turn)
}

/// Whether an enemy regiment could charge a place of ours in its next half-bound.
fn threatens_a_place(field: &Appraisal, enemy: &Force) -> bool {
    const CHARGE_AND_HALF_A_FRONT: f64 = 12.5;
    let is_near = |place: &Feature| place.outline.distance_to_point(enemy.at) < CHARGE_AND_HALF_A_FRONT;
    !is_battery(enemy) && field.places().any(|(place, is_ours)| is_ours && is_near(place))
}
