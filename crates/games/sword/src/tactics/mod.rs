//! How the computer plays these rules: it picks the unit that should take the card, and then that unit's best order.
//!
//! It reads objectives and terrain, never a scenario's name.

mod dials;
mod estimate;
mod firing;
mod forts;
mod mines;
mod molotovs;
mod movement;
mod ranking;
mod set_up;
mod shelling;

use std::collections::BTreeSet;

pub use dials::JUDGEMENT;
use movement::drill::fears_horse;
use prelude::*;

use crate::charts::Charts;
use crate::components::{Burning, Charging, Disarmed, Immobile, Marked, Pinned, Stunned};
use crate::rules::explosives::bomb::Bombs;
use crate::rules::explosives::mines::Mines;
use crate::rules::fire::Gunnery;
use crate::rules::melee::Melees;
use crate::rules::movement::allowance::Rolled;
use crate::rules::offers::Offers;
use crate::rules::readiness::Readiness;
use crate::rules::sequence::Stage;
use crate::rules::set_up::SetUp;
use crate::rules::troop::Troop;

/// What nearly every file of the tactics needs.
mod prelude {
    pub(super) use adelante_ai::prelude::*;

    pub(super) use super::dials::Dials;
    pub(super) use super::estimate::{is_artillery, strength};
    pub(super) use super::ranking::{Scored, best, best_first};
    pub(super) use super::{Rules, turns_left};
    pub(super) use crate::keys::Action;
}

/// The most turns that it will risk a won battle for, to make the victory total.
const MAX_EXTRA_TURNS: u32 = 6;
/// How many times the enemy's weight it must have to take that risk.
const SAFE_SUPERIORITY: f64 = 6.0;
/// How much more a gun's fire counts, in choosing who fires first.
const GUNS_FIRE_FIRST: f64 = 2.0;

/// The rules that the tactics consult.
#[derive(SystemParam)]
pub struct Rules<'w, 's> {
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    set_up: Res<'w, SetUp>,
    offers: Offers<'w, 's>,
    readiness: Readiness<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    melees: Melees<'w, 's>,
    mines: Mines<'w, 's>,
    bombs: Bombs<'w, 's>,
    burning: Marked<'w, 's, Burning>,
    charging: Marked<'w, 's, Charging>,
    disarmed: Marked<'w, 's, Disarmed>,
    immobile: Marked<'w, 's, Immobile>,
    pinned: Marked<'w, 's, Pinned>,
    rolled: Marked<'w, 's, Rolled>,
    stunned: Marked<'w, 's, Stunned>,
}

impl Rules<'_, '_> {
    fn troop<'a>(&'a self, unit: &'a Body) -> Troop<'a> {
        self.gunnery.profiles.of(unit)
    }

    fn is_moving(&self) -> bool {
        *self.stage == Stage::Move
    }

    /// Whether a unit of either side has its go still to come in this phase.
    fn is_yet_to_act(&self, force: &Force) -> bool {
        self.readiness.why_idle(self.troop(force.unit), *self.stage).is_none()
    }

    fn has_rolled(&self, force: &Force) -> bool {
        self.rolled.contains(force.unit.entity)
    }

    fn is_charging(&self, force: &Force) -> bool {
        self.charging.contains(force.unit.entity)
    }

    fn is_pinned(&self, force: &Force) -> bool {
        self.pinned.contains(force.unit.entity)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tactician {
    engineer: set_up::Engineer,
    extra_turns: u32,
    /// The guns that it has had in tow, which a vehicle must fetch if they are to move again.
    towed: BTreeSet<UnitId>,
    /// The turn, and the phase's place in it.
    phase: (u32, Option<usize>),
    /// The units that have been found to have nothing to do in that phase.
    content: BTreeSet<UnitId>,
}

impl Tactics for Tactician {
    type Rules = Rules<'static, 'static>;
    const ORDER_COST: f64 = 1.25;

    fn scale(rules: &Rules) -> Scale {
        Scale {
            stride: 10.0,
            contested_within: rules.charts.victory.contested_within,
            arc: rules.charts.fire.arc,
            cover: &[TerrainKind::House, TerrainKind::Wood, TerrainKind::Riverbed],
        }
    }

    fn size_up(rules: &Rules, _: &Table, unit: &Body) -> Estimate {
        estimate::size_up(rules, unit)
    }

    fn choose(&mut self, field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
        match *rules.stage {
            Stage::Move | Stage::Fire => mines::set_off(field, rules).or_else(|| self.take_the_card(field, rules, rng)),
            _ if field.is_aide => None,
            Stage::SetUp => self.engineer.choose(field, rules, rng),
            _ => self.claim_or_play_on(field),
        }
    }

    fn pass(&mut self, field: &Appraisal, rules: &Rules) -> Idea {
        if !spends_cards_singly(field, rules)
            && let Some(all) = field.choice(Subject::Side, Action::HoldAll)
        {
            let why =
                if rules.is_moving() { "leaves the rest where they stand" } else { "has no other shot worth taking" };
            return all.order(Vec::new()).plainly(why);
        }
        self.hold_one(field, rules).unwrap_or_else(|| field.pass().because("has nothing worth doing now"))
    }
}

impl Tactician {
    fn claim_or_play_on(&mut self, field: &Appraisal) -> Option<Idea> {
        let play_on = field.choice(Subject::Side, Action::PlayOn)?;
        self.extra_turns += 1;
        let theirs: f64 = field.enemies.iter().map(|enemy| enemy.weight).sum();
        let ours: f64 = field.friends.iter().map(|friend| friend.weight).sum();
        if theirs * SAFE_SUPERIORITY < ours && self.extra_turns <= MAX_EXTRA_TURNS {
            Some(play_on.order(Vec::new()).plainly("plays on, for the prizes that would make the victory total"))
        } else {
            Some(field.pass().plainly("takes the victory rather than risk it"))
        }
    }

    /// The first unit that has something worth doing does it.
    fn take_the_card(&mut self, field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
        self.take_note(field, rules);
        let waiting = field.in_hand().filter(|it| !self.content.contains(&it.unit.id) && rules.is_yet_to_act(it));
        for Scored { item: force, .. } in best_first(waiting, |force| priority(field, rules, force)) {
            if !has_choices(field, force) {
                continue;
            }
            let idea = if rules.is_moving() {
                movement::choose(field, rules, force, &self.towed, rng)
            } else {
                firing::choose(field, rules, force)
            };
            if idea.is_some() {
                return idea;
            }
            self.content.insert(force.unit.id);
        }
        // An aide may not pass for the whole side.
        if field.is_aide { self.hold_one(field, rules) } else { None }
    }

    fn take_note(&mut self, field: &Appraisal, rules: &Rules) {
        let phase = (field.turn(), Some(if rules.is_moving() { 0 } else { 1 }));
        if self.phase != phase {
            self.phase = phase;
            self.content.clear();
        }
        self.towed
            .extend(field.in_hand().filter(|it| it.unit.towed_by.is_some() && it.is_on_table()).map(|it| it.unit.id));
    }

    /// Spends the card on the unit furthest from the enemy. The rest will think again after the enemy's next go.
    fn hold_one(&mut self, field: &Appraisal, rules: &Rules) -> Option<Idea> {
        let ready = field.army().filter(|force| has_choices(field, force));
        let idlest = best(ready, |force| field.room(force))?.item;
        self.content.clear();
        let why = if rules.is_moving() { "is best where it is for now" } else { "has no shot worth taking" };
        Some(field.offered(idlest, Action::Hold)?.order(Vec::new()).because(why))
    }
}

fn has_choices(field: &Appraisal, force: &Force) -> bool {
    !field.choices(force.unit.subject()).is_empty()
}

/// A veteran spends its cards one by one, so that its last units move after they have seen the enemy's.
/// It does not in a very large army, where every idle unit would be thought about again for each card.
fn spends_cards_singly(field: &Appraisal, rules: &Rules) -> bool {
    field.skill == Skill::Hard
        && rules.is_moving()
        && field.in_hand().count() == field.army().count()
        && field.enemies.iter().any(|enemy| rules.is_yet_to_act(enemy))
        && field
            .army()
            .filter(|force| rules.is_yet_to_act(force) && rules.offers.can_act(field.table, force.unit))
            .count()
            > 1
}

/// Higher goes sooner. Losses count at once, so the heaviest fire goes first. The front moves first, to clear
/// the way, and guns last, when they can see where to point.
fn priority(field: &Appraisal, rules: &Rules, force: &Force) -> f64 {
    if field.is_beginner() {
        -field.room(force)
    } else if !rules.is_moving() {
        force.firepower * if is_artillery(force) { GUNS_FIRE_FIRST } else { 1.0 }
    } else if is_artillery(force) && force.is_on_table() {
        f64::NEG_INFINITY
    } else if fears_horse(field, rules, force) {
        0.0
    } else {
        -field.room(force)
    }
}

/// The turns after this one.
fn turns_left(field: &Appraisal) -> u32 {
    field.last_turn().saturating_sub(field.turn())
}
