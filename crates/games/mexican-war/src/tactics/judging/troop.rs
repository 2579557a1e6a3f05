//! One unit or officer, and what it is worth.

use super::middle;
use crate::keys::Nation;
use crate::tactics::prelude::*;

/// What fresh troops are worth, and how much more for each point of rating and for the US army's better fire.
const TROOPS_WORTH: f64 = 0.25;
const RATING_WORTH: f64 = 0.1;
const AMERICAN_WORTH: f64 = 0.3;
/// The share of that which goes with its men.
const IN_ITS_MEN: f64 = 0.6;
/// What the battle is worth. It is shared among the units that the army can still lose.
const BATTLE_WORTH: f64 = 1.6;
/// What a unit adds when its loss would beat its army.
const LAST_STRAW_WORTH: f64 = 1.0;
/// What an officer is worth, and how much more for each point of his bonus.
const OFFICER_WORTH: f64 = 0.2;
const BONUS_WORTH: f64 = 0.45;

pub struct Troop {
    pub id: UnitId,
    pub role: Role,
    pub post: Post,
    pub stands: u32,
    pub strength: u32,
    pub losses_until_worn: u32,
    pub rating: f64,
    /// An officer's own morale bonus; for troops, the best within reach.
    pub bonus: f64,
    /// A whole move, as it is drawn up.
    pub pace: Inches,
    /// How far it shoots, or would once it had unlimbered.
    pub range: Inches,
    /// How far its canister carries; 0 if it has none.
    pub canister: Inches,
    /// What losing it would cost its army.
    pub worth: f64,
    pub is_falling_back: bool,
    pub is_limbered: bool,
    pub is_in_house: bool,
    pub is_charging: bool,
    pub is_charged: bool,
    pub has_moved: bool,
    pub moves_and_fires: bool,
}

impl Troop {
    pub(super) fn read(survey: &Survey, force: &Force) -> Self {
        let rules = survey.rules;
        let unit = force.unit;
        let condition = rules.condition(unit);
        let stands = if force.role == Role::Guns { 1 } else { unit.men.len() as u32 };
        let at = middle(force.role, unit.bases()).unwrap_or(force.at);
        let facing = unit.pose.expect("a survey is of units on the table").facing;
        let post = survey.country.post(at, facing, shape(force), stands);
        let rating = f64::from(rules.morale.rating(unit));
        let is_officer = force.role == Role::Staff;
        let bonus = if is_officer { rules.officers.bonus(unit).mean() } else { best_bonus(survey, unit.side, &post) };
        Self {
            id: unit.id,
            role: force.role,
            post,
            stands,
            strength: condition.strength.0,
            losses_until_worn: rules.wear.losses_until_worn(unit),
            rating,
            bonus,
            pace: rules.paces.of(unit).full,
            range: survey.range_in_action(force),
            canister: condition.profile.gun().map_or(0.0, |gun| gun.canister),
            worth: if is_officer { OFFICER_WORTH + BONUS_WORTH * bonus } else { troops_worth(survey, unit, rating) },
            is_falling_back: condition.is_falling_back,
            is_limbered: condition.is_hitched,
            is_in_house: unit.house.is_some(),
            is_charging: rules.charges.is_charging(unit),
            is_charged: rules.charges.is_charged(unit),
            has_moved: condition.has_moved,
            moves_and_fires: !rules.readiness.must_move_or_fire(unit),
        }
    }

    pub fn is_officer(&self) -> bool {
        self.role == Role::Staff
    }

    pub fn is_gun(&self) -> bool {
        self.role == Role::Guns
    }

    /// Whether one more casualty and a failed test would rout it.
    pub fn is_near_rout(&self) -> bool {
        self.losses_until_worn <= 1
    }

    /// Troops that are in the fight, and can hold ground.
    pub fn is_steady(&self) -> bool {
        !self.is_falling_back && !self.is_officer()
    }

    /// From middle to middle.
    pub fn distance_to(&self, point: Point) -> Inches {
        self.post.at.distance(point)
    }

    /// From the nearest part of its front.
    pub fn front_to(&self, point: Point) -> Inches {
        self.post.front.distance_to_point(point)
    }
}

fn shape(force: &Force) -> Formation {
    match (force.unit.formation, force.role) {
        _ if force.unit.house.is_some() => Formation::Square,
        (Formation::Square, _) => Formation::Square,
        (Formation::Column, Role::Foot | Role::Horse) => Formation::Column,
        _ => Formation::Line,
    }
}

fn best_bonus(survey: &Survey, side: SideId, post: &Post) -> f64 {
    survey.officers_leading(side, post).map(|officer| officer.bonus).fold(0.0, f64::max)
}

fn troops_worth(survey: &Survey, unit: &Body, rating: f64) -> f64 {
    let condition = survey.rules.condition(unit);
    let for_nation = if condition.profile.nation == Nation::Us { AMERICAN_WORTH } else { 0.0 };
    let when_fresh = TROOPS_WORTH + RATING_WORTH * rating + for_nation;
    let freshness = f64::from(condition.strength.0) / f64::from(condition.profile.full_strength);
    let to_spare = survey.units_to_spare(unit.side);
    let for_the_battle = BATTLE_WORTH / to_spare as f64 + if to_spare == 1 { LAST_STRAW_WORTH } else { 0.0 };
    when_fresh * (1.0 - IN_ITS_MEN + IN_ITS_MEN * freshness) + for_the_battle
}
