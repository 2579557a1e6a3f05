//! How the computer plays these rules. It reads objectives and terrain, never a scenario's name.
//!
//! `judging/` says what a spot, a volley or a charge is worth. The other files choose the orders.

mod charging;
mod dials;
mod estimate;
mod firing;
mod guns;
mod judging;
mod mounting;
mod mover;
mod officers;

use std::collections::{BTreeMap, BTreeSet};

pub use dials::JUDGEMENT;
use prelude::*;

use crate::charts::Charts;
use crate::components::{FallingBack, HasMoved, Hitched, Strength};
use crate::profile::{Profile, Profiles};
use crate::rules::brigades::Brigades;
use crate::rules::combat::charge::Charges;
use crate::rules::combat::factors::Fighters;
use crate::rules::command::Undrawn;
use crate::rules::fire::{Gunnery, Readiness};
use crate::rules::morale::{Morale, Wear};
use crate::rules::movement::Movers;
use crate::rules::movement::pace::Paces;
use crate::rules::officers::Officers;
use crate::rules::sequence::Stage;
use crate::rules::victory::Losses;

/// What nearly every file of the tactics needs.
mod prelude {
    pub(super) use adelante_ai::prelude::*;

    pub(super) use super::Rules;
    pub(super) use super::dials::Dials;
    pub(super) use super::judging::{ExpectedFire, Placed, Post, Prospect, Prospects, Shelter, Survey, Troop};
    pub(super) use crate::keys::Action;
}

/// More than any troops' place in the order of moving.
const AFTER_THE_TROOPS: f64 = 1e4;

/// The rules that the tactics consult.
#[derive(SystemParam)]
pub struct Rules<'w, 's> {
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    undrawn: Res<'w, Undrawn>,
    profiles: Profiles<'w, 's>,
    brigades: Brigades<'w, 's>,
    officers: Officers<'w, 's>,
    movers: Movers<'w, 's>,
    paces: Paces<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    readiness: Readiness<'w, 's>,
    charges: Charges<'w, 's>,
    fighters: Fighters<'w, 's>,
    morale: Morale<'w, 's>,
    wear: Wear<'w, 's>,
    conditions: Query<'w, 's, Condition>,
}

/// What a unit is, and the state that it is in.
#[derive(QueryData)]
struct Condition {
    profile: &'static Profile,
    strength: &'static Strength,
    is_falling_back: Has<FallingBack>,
    is_hitched: Has<Hitched>,
    has_moved: Has<HasMoved>,
}

impl Rules<'_, '_> {
    fn condition(&self, unit: &Body) -> ConditionItem<'_, '_> {
        self.conditions.get(unit.entity).expect("every unit has a profile and a strength")
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tactician {
    turn: u32,
    /// The units that need no more thought this turn.
    settled: BTreeSet<UnitId>,
    /// Where each limbered gun is bound.
    sites: BTreeMap<UnitId, Point>,
    /// The targets picked in this fire phase and not yet named.
    volleys: Vec<firing::Volley>,
}

impl Tactics for Tactician {
    type Rules = Rules<'static, 'static>;
    const ORDER_COST: f64 = 0.4;

    fn scale(rules: &Rules) -> Scale {
        const COVER: &[TerrainKind] =
            &[TerrainKind::Rough, TerrainKind::Village, TerrainKind::House, TerrainKind::Wood, TerrainKind::Riverbed];
        Scale {
            stride: 6.0,
            contested_within: rules.charts.victory.contested_within,
            arc: rules.charts.fire.arc,
            cover: if rules.charts.fire.rough_is_cover { COVER } else { &COVER[1..] },
        }
    }

    fn endurance(rules: &Rules, table: &Table, side: SideId) -> [f64; 2] {
        let losses = Losses::of(table, &rules.charts, &rules.profiles, side);
        let to_spare = losses.to_spare() as f64;
        [to_spare / losses.beaten_at.max(1) as f64, 1.0 - 1.0 / to_spare.max(1.0)]
    }

    fn size_up(rules: &Rules, _: &Table, unit: &Body) -> Estimate {
        estimate::of(rules, unit)
    }

    fn choose(&mut self, field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
        if self.turn != field.turn() {
            self.turn = field.turn();
            self.settled.clear();
            self.volleys.clear();
        }
        match *rules.stage {
            Stage::Declare(..) => firing::next(field, rules, &mut self.volleys),
            _ => self.move_next(field, rules, rng),
        }
    }

    fn pass(&mut self, field: &Appraisal, _: &Rules) -> Idea {
        match field.choice(Subject::Side, Action::FireAtWill) {
            Some(_) if firing::has_a_prize_in_its_sights(field) => {
                field.pass().because("holds its fire, as it means to take the gun")
            }
            Some(at_will) => {
                at_will.order(Vec::new()).plainly("fires with every unit that has just one enemy in its sights")
            }
            None if field.question.is_set_up => field.pass().because("is ready"),
            None => field.pass().because("leaves the rest of the brigade where it stands"),
        }
    }
}

impl Tactician {
    fn move_next(&mut self, field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
        let due: Vec<&Force> = field.in_hand().filter(|force| self.is_due(field, rules, force)).collect();
        if due.is_empty() {
            return None;
        }
        let survey = Survey::new(field, rules);
        let mut queue = Vec::new();
        for force in due {
            let troop = survey.troop(force.unit.id);
            // Those nearest the enemy move first, and the officers then follow them, seniors first.
            let place = if troop.is_officer() { AFTER_THE_TROOPS - troop.bonus } else { field.room(force) };
            queue.push((place, troop));
        }
        queue.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        queue.into_iter().find_map(|(_, troop)| self.order(&survey, troop, rng))
    }

    fn is_due(&self, field: &Appraisal, rules: &Rules, force: &Force) -> bool {
        (field.question.is_set_up || rules.movers.can_act(force.unit))
            && !self.settled.contains(&force.unit.id)
            && !field.choices(force.unit.subject()).is_empty()
    }

    fn order(&mut self, survey: &Survey, troop: &Troop, rng: &mut AiRng) -> Option<Idea> {
        let is_set_up = survey.field.question.is_set_up;
        let idea = match troop.role {
            Role::Staff if survey.force(troop).mission.is_some() && !survey.field.is_aide && !is_set_up => {
                mover::act(survey, troop)
            }
            Role::Staff if !is_set_up && officers::should_wait(survey, troop) => return None,
            Role::Staff => officers::place(survey, troop),
            _ if is_set_up => mover::set_up(survey, troop),
            Role::Guns => guns::serve(survey, troop, &mut self.sites, rng),
            _ => mover::act(survey, troop),
        };
        if idea.is_none() || is_set_up {
            self.settled.insert(troop.id);
        }
        idea
    }
}
