//! What a spot holds for foot, horse or a machine gun under these rules.

use adelante_ai::manoeuvre::{Charge, Prospect};
use adelante_tabletop::movement::journey::Stop;

use super::charging::{self, charge_reach};
use super::orders::{has_option, march, measure_march, risk};
use super::{drill, siege};
use crate::rules::movement::allowance::AVERAGE_FACE;
use crate::rules::troop::is_in_square;
use crate::tactics::forts;
use crate::tactics::prelude::*;

/// The weight of an ordinary unit.
pub const ORDINARY_UNIT: f64 = 16.0;
/// The share of the fire that could be put on a spot which will be, since the enemy has other targets.
const SHARE_OF_FIRE: f64 = 0.25;
/// Close order is hit this much more often.
const BUNCHED: f64 = 1.3;
/// Nearer than this to the enemy it leaves its column.
const DEPLOYS_WITHIN: Inches = 36.0;
/// It looks this much further than an average roll, and this far however low it has rolled.
const HOPES_FOR: Inches = 0.5;
const MIN_STEP: Inches = 3.0;
/// How far a unit that has rolled tries to go, to find out what its dice allow.
const PROBE: Inches = 24.0;
/// An enemy is in the arc if a circle of this radius round his middle is.
const TARGET_RADIUS: Inches = 1.5;
/// Troops charge only if they have more than this share of the weight in the melee. Cover counts as so many times their own.
const FAIR_ODDS: f64 = 0.52;
const COVER_IN_MELEE: f64 = 1.5;
/// The share of the furthest that a charge could go which it is likely to.
const LIKELY_REACH: f64 = 0.8;
/// So many degrees are no turn at all.
const NO_TURN: f64 = 5.0;

pub struct Marching<'a> {
    field: &'a Appraisal<'a>,
    rules: &'a Rules<'a, 'a>,
    force: &'a Force<'a>,
    choice: &'a Choice,
    fears_horse: bool,
}

impl<'a> Marching<'a> {
    pub fn new(field: &'a Appraisal<'a>, rules: &'a Rules<'a, 'a>, force: &'a Force<'a>, choice: &'a Choice) -> Self {
        Self { field, rules, force, choice, fears_horse: drill::fears_horse(field, rules, force) }
    }

    fn reach(&self) -> Inches {
        let chart = &self.rules.charts.movement;
        let row = if self.force.role == Role::Horse { &chart.horse } else { &chart.foot };
        let usual = f64::from(row.loose.max(row.line)) * AVERAGE_FACE + HOPES_FOR;
        self.distance_rolled().unwrap_or(usual)
    }

    fn distance_rolled(&self) -> Option<Inches> {
        let Self { field, rules, force, choice, .. } = *self;
        let goal = field.goal(force).filter(|_| rules.has_rolled(force))?;
        let probe = force.at + Heading::between(force.at, goal)?.vector() * PROBE;
        let march = measure_march(field, &march(choice, probe, None, Formation::Skirmish))?;
        Some(march.likely_distance(&rules.charts).max(MIN_STEP))
    }

    /// `None` if it has no choice.
    fn formation_at(&self, at: Point) -> Option<Formation> {
        let Self { field, force, .. } = *self;
        let wanted = if self.fears_horse {
            Formation::Square
        } else if field.is_beginner() || field.room(force) - at.distance(force.at) > DEPLOYS_WITHIN {
            Formation::Column
        } else {
            Formation::Skirmish
        };
        has_option(self.choice, wanted).then_some(wanted)
    }

    fn prospect(&self, at: Point, facing: Option<Heading>, formation: Formation) -> Prospect {
        let Self { field, rules, force, .. } = *self;
        let bears = |enemy: &Force| {
            facing.is_none_or(|facing| Pose::new(at, facing).has_in_arc(rules.charts.fire.arc, enemy.at, TARGET_RADIUS))
        };
        let target = field.best_target(force, at, bears);
        let bunching = if formation.is_close_order() && force.role != Role::Guns { BUNCHED } else { 1.0 };
        let hits_taken = (field.threat(at) * SHARE_OF_FIRE * bunching).min(strength(force));
        let mut prospect = Prospect {
            shot: target.map_or(0.0, |(_, hits)| hits / ORDINARY_UNIT),
            target: target.map(|(enemy, _)| enemy.unit.id),
            fire_taken: hits_taken * force.weight / strength(force) / ORDINARY_UNIT,
            ..Prospect::default()
        };
        self.add_melees(at, &mut prospect);
        prospect
    }

    /// By weight alone: the charges that it could make from a spot, and those that it would be open to.
    fn add_melees(&self, at: Point, prospect: &mut Prospect) {
        let Self { field, rules, force, .. } = *self;
        let can_reach =
            |role, gap| matches!(role, Role::Foot | Role::Horse) && gap < charge_reach(rules, role) * LIKELY_REACH;
        let edge = |charger: &Force, from: Point, target: &Force, at: Point| {
            let defence = target.weight * if field.exposure(at, from) < 1.0 { COVER_IN_MELEE } else { 1.0 };
            (charger.weight / (charger.weight + defence) - FAIR_ODDS).max(0.0) * target.weight / ORDINARY_UNIT
        };
        for enemy in field.enemies.iter().filter(|enemy| enemy.is_steady) {
            let gap = enemy.at.distance(at);
            if !can_reach(force.role, gap) && !can_reach(enemy.role, gap) || forts::is_walled_off(field, at, enemy.at) {
                continue;
            }
            if can_reach(force.role, gap) {
                prospect.opening = prospect.opening.max(edge(force, at, enemy, enemy.at));
            }
            let risk = if can_reach(enemy.role, gap) { edge(enemy, enemy.at, force, at) } else { 0.0 };
            if risk > prospect.charge_risk {
                prospect.charge_risk = risk;
                prospect.charger = Some(enemy.unit.id);
            }
        }
    }
}

impl Mover for Marching<'_> {
    fn steps(&self) -> Vec<Inches> {
        if self.rules.is_pinned(self.force) {
            return Vec::new();
        }
        let reach = self.reach();
        vec![reach, reach / 2.0]
    }

    fn striking_distance(&self) -> Inches {
        if self.force.role == Role::Guns { self.force.range / 2.0 } else { 3.0 }
    }

    fn own_spots(&self) -> Vec<Spot> {
        let goal = self.field.destination(self.force).filter(|_| !self.rules.is_pinned(self.force));
        goal.map_or(Vec::new(), |goal| siege::feet_of_the_wall(self.field, self.force, goal, self.field.stride))
    }

    fn staying(&self) -> Prospect {
        let unit = self.force.unit;
        let pose = unit.pose.unwrap_or(Pose::new(self.force.at, Heading::EAST));
        let facing = (unit.house.is_none() && !is_in_square(unit)).then_some(pose.facing);
        let is_wrong_formation = is_in_square(unit) && !self.fears_horse;
        Prospect { is_wrong_formation, ..self.prospect(pose.at, facing, unit.formation) }
    }

    fn at(&self, pose: Pose, spot: &Spot) -> Option<Prospect> {
        let house = self.field.ground.find(TerrainKind::House, pose.at);
        let is_taken =
            |house: &Feature| self.field.table.near(house.outline.bounds()).any(|it| it.house == Some(house.id));
        if house.is_some_and(|house| self.force.role == Role::Horse || is_taken(house)) {
            return None;
        }
        if forts::is_garrison(self.field, self.force) && forts::is_walled_off(self.field, self.force.at, pose.at) {
            return None;
        }
        let formation = spot.formation.or(self.formation_at(pose.at));
        let prospect = self.prospect(pose.at, spot.facing, formation.unwrap_or(self.force.unit.formation));
        Some(Prospect { formation, ..prospect })
    }

    fn measure(&self, pose: Pose, prospect: &Prospect) -> Option<MeasuredMove> {
        let Self { field, rules, force, choice, .. } = *self;
        let order = march(choice, pose.at, Some(pose.facing), prospect.formation.unwrap_or(force.unit.formation));
        let march = measure_march(field, &order)?;
        if is_in_vain(force.unit, pose, &march.stop) {
            return None;
        }
        let path = &march.journey.route.path;
        let likely = march.likely_distance(&rules.charts);
        let gets_in = field.is_in(TerrainKind::House, pose.at) && likely >= path.length() - HOPES_FOR;
        let end = if gets_in { pose.at } else { path.truncated(likely + HOPES_FOR).end() };
        Some(MeasuredMove { order, end, mishap: risk(field, rules, force, &march.journey, &march.stop) })
    }

    fn charges(&self) -> Vec<Charge> {
        let mut charges = charging::likeliest(self.field, self.rules, self.force);
        for charge in &mut charges {
            charge.fire_taken = self.prospect(charge.end, None, Formation::Column).fire_taken / 2.0;
        }
        charges
    }
}

/// Whether a turn on the spot would leave a unit as it stands, as it does one that lines a wall.
fn is_in_vain(unit: &Body, wanted: Pose, stop: &Stop) -> bool {
    let Some((pose, placing)) = unit.pose.zip(stop.placing.as_ref()) else { return false };
    let is_as_it_stands = placing.formation == unit.formation && placing.pose.facing.is_within(NO_TURN, pose.facing);
    wanted.at == pose.at && is_as_it_stands
}
