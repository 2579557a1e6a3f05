//! How the computer plays these rules: it shares out each brigade's dice, and spends the three pools.
//!
//! A town belongs to whoever is in it at the very end, so most of the craft is in the last two bounds.

mod charging;
mod dials;
mod firing;
mod mover;
mod spending;

use std::collections::{BTreeMap, BTreeSet};

pub use dials::JUDGEMENT;
use mover::Marching;
use prelude::*;

use crate::charts::Charts;
use crate::rules::brigades::Brigades;
use crate::rules::charge::Contacts;
use crate::rules::dice::ActionDice;
use crate::rules::fire::Gunnery;
use crate::rules::melee::Fight;
use crate::rules::morale::Morale;
use crate::rules::pools::Pools;
use crate::rules::sequence::{Phase, Stage};

/// What nearly every file of the tactics needs.
mod prelude {
    pub(super) use adelante_ai::prelude::*;

    pub(super) use super::dials::Dials;
    pub(super) use super::{Rules, bounds_left, place_of, threatens_a_place};
    pub(super) use crate::keys::Action;
    pub(super) use crate::rules::towns::is_battery;
}

/// What a regiment and a battery are worth in a fight.
const REGIMENT_WEIGHT: f64 = 4.0;
const BATTERY_WEIGHT: f64 = 2.0;
/// The share of that which goes with its brigade's efficiency, of which this is the usual.
const IN_ITS_EFFICIENCY: f64 = 0.7;
const FULL_LEVEL: f64 = 40.0;
/// The points that a division commander usually has in all.
const FULL_POOLS: f64 = 150.0;

/// The rules that the tactics consult.
#[derive(SystemParam)]
pub struct Rules<'w, 's> {
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    pools: Res<'w, Pools>,
    fight: Option<Res<'w, Fight>>,
    brigades: Brigades<'w, 's>,
    dice: ActionDice<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    contacts: Contacts<'w, 's>,
    morale: Morale<'w, 's>,
}

impl Rules<'_, '_> {
    /// The efficiency of a unit's brigade.
    fn level(&self, force: &Force) -> f64 {
        self.brigades.of(force.unit).level.into()
    }

    fn may_move(&self, force: &Force) -> bool {
        *self.stage == Stage::Acting(Phase::Action) && self.dice.allow_move(force.unit).is_ok()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tactician {
    turn: u32,
    /// How much each unit wanted a move as its half-bound began.
    eagerness: BTreeMap<UnitId, f64>,
    /// The units that have been thought about in this bound, or in set-up.
    settled: BTreeSet<UnitId>,
}

impl Tactics for Tactician {
    type Rules = Rules<'static, 'static>;
    const ORDER_COST: f64 = 0.8;

    /// Half the dice move, so a brigade goes about three moves in four. A town is held only from inside it.
    fn scale(rules: &Rules) -> Scale {
        Scale {
            stride: rules.charts.movement.distance * 0.75,
            contested_within: 0.0,
            arc: rules.charts.fire.arc,
            cover: &[TerrainKind::Village, TerrainKind::Wood, TerrainKind::Rough, TerrainKind::Riverbed],
        }
    }

    fn endurance(rules: &Rules, _: &Table, side: SideId) -> [f64; 2] {
        let weakest = rules.brigades.in_the_field(side).map(|sheet| sheet.level).min().unwrap_or(0);
        let pool = rules.pools.of(side);
        [f64::from(weakest) / FULL_LEVEL, f64::from(pool.efficiency + pool.morale + pool.combat) / FULL_POOLS]
    }

    /// Every unit has one shot, and cavalry is no better than foot.
    fn size_up(rules: &Rules, _: &Table, unit: &Body) -> Estimate {
        let is_armed = rules.gunnery.profiles.weapon(unit).is_some();
        let freshness = 1.0 + IN_ITS_EFFICIENCY * (f64::from(rules.brigades.of(unit).level) / FULL_LEVEL - 1.0);
        Estimate {
            role: if is_battery(unit) { Role::Guns } else { Role::Foot },
            range: rules.gunnery.range(unit, Phase::Action),
            firepower: if is_armed { f64::from(rules.charts.fire.hit_chance) / 100.0 } else { 0.0 },
            weight: freshness * if is_battery(unit) { BATTERY_WEIGHT } else { REGIMENT_WEIGHT },
            is_steady: true,
            can_climb: false,
            brigade: Some(rules.brigades.id_of(unit).0 as usize),
        }
    }

    fn choose(&mut self, field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
        if self.turn != field.turn() {
            self.turn = field.turn();
            self.eagerness.clear();
            self.settled.clear();
        }
        match *rules.stage {
            Stage::Acting(phase) => self.give_out_dice(field, rules, phase),
            _ if field.is_aide => None,
            _ if field.question.is_set_up => self.set_up(field),
            Stage::Bidding(_) => spending::bid(field, rules, rng),
            Stage::Steadying(_) => spending::steady(field, rules),
            Stage::ToppingUp(_) => spending::top_up(field, rules),
            _ => None,
        }
    }
}

impl Tactician {
    /// Those who mean to stay fire first, since nobody fires into a melee. A unit that moves may still fire after.
    fn give_out_dice(&mut self, field: &Appraisal, rules: &Rules, phase: Phase) -> Option<Idea> {
        let mut movers: Vec<(f64, &Force)> = Vec::new();
        for force in field.in_hand().filter(|force| rules.may_move(force) && !self.settled.contains(&force.unit.id)) {
            let eagerness =
                || Marching::of(field, rules, force).map_or(0.0, |it| manoeuvre::eagerness(field, force, &it));
            movers.push((*self.eagerness.entry(force.unit.id).or_insert_with(eagerness), force));
        }
        movers.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let eager = field.dial(Dials::Eager);
        let will_stay = |force: &Force| !movers.iter().any(|(wish, it)| it.unit.id == force.unit.id && *wish > eager);
        if let Some(shot) = firing::shoot(field, rules, phase, &will_stay) {
            return Some(shot);
        }
        for (_, force) in &movers {
            self.settled.insert(force.unit.id);
            if let Some(decided) = Marching::of(field, rules, force).and_then(|it| manoeuvre::choose(field, force, &it))
            {
                return Some(decided.idea);
            }
        }
        firing::shoot(field, rules, phase, &|_| true)
    }

    fn set_up(&mut self, field: &Appraisal) -> Option<Idea> {
        let mut waiting = field.in_hand().filter(|force| self.settled.insert(force.unit.id));
        waiting.find_map(|force| {
            manoeuvre::set_up::post(field, force, field.offered(force, Action::Deploy)?, Formation::Line)
        })
    }
}

/// The place being fought for that a unit is in.
fn place_of<'a>(field: &Appraisal<'a>, force: &Force) -> Option<&'a Feature> {
    field.places().map(|(place, _)| place).find(|place| place.outline.contains(force.at))
}

/// The bounds after this one.
fn bounds_left(field: &Appraisal) -> u32 {
    field.last_turn().saturating_sub(field.turn())
}

/// Whether an enemy regiment could charge a place of ours in its next half-bound.
fn threatens_a_place(field: &Appraisal, rules: &Rules, enemy: &Force) -> bool {
    /// From a regiment's middle to the stand that would lead its charge.
    const LEAD: Inches = 2.5;
    let is_near = |place: &Feature| place.outline.distance_to_point(enemy.at) < rules.charts.movement.distance + LEAD;
    !is_battery(enemy.unit) && field.places().any(|(place, is_ours)| is_ours && is_near(place))
}
