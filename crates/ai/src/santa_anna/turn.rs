//! One unit at one decision: what it has been told to do, and what it has already done this turn.

use std::cell::RefCell;

use adelante_engine::{Choice, Feature, Mission, Order, UnitId};
use adelante_geometry::{Inches, Point, min_by_score};
use adelante_rules::santa_anna::Action;
use serde::{Deserialize, Serialize};

use super::reckoning::{Table, is_near};
use super::troops::Troops;
use crate::appraisal::{Appraisal, Role};
use crate::skill::Skill;
use crate::view::targets;

/// A mission this near a place is about that place.
const AT_HAND: Inches = 10.0;

/// What is remembered of a unit until the turn ends, so that the umpire is not asked twice.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    pub is_posted: bool,
    pub shots: usize,
    pub moves: usize,
    pub has_formed_square: bool,
    pub marched: Inches,
    pub no_charge_at: Vec<UnitId>,
    pub no_ladders_at: Vec<Point>,
    /// How things stood when it last found nothing to do.
    pub idle_while: Option<[usize; 5]>,
}

pub struct Turn<'a> {
    pub field: &'a Appraisal<'a>,
    pub table: &'a Table<'a>,
    pub troops: &'a Troops<'a>,
    pub notes: RefCell<Notes>,
    /// The place that its mission is to take or to keep.
    pub place: Option<&'a Feature>,
    pub is_assaulting: bool,
    /// The enemies who stand at a place being fought for.
    pub contesting: Vec<UnitId>,
}

impl<'a> Turn<'a> {
    pub fn new(table: &'a Table<'a>, troops: &'a Troops<'a>, notes: Notes) -> Self {
        let field = table.field;
        let place = match field.mission(troops) {
            Some(Mission::Take(at) | Mission::Flank(at) | Mission::Hold(at)) => {
                let places = field.places().map(|(place, _)| place);
                let near = places.filter(|place| place.outline.distance_to_point(at) < AT_HAND);
                min_by_score(near, |place| place.outline.distance_to_point(at))
            }
            _ => None,
        };
        let contesting = table.theirs.iter().filter(|it| table.is_contesting(it)).map(|it| it.unit.id).collect();
        Self {
            field,
            table,
            troops,
            notes: notes.into(),
            place,
            is_assaulting: field.is_assaulting(troops),
            contesting,
        }
    }

    pub fn choice(&self, action: Action) -> Option<&'a Choice> {
        self.field.offered(self.troops, action)
    }

    pub fn press(&self, action: Action) -> Option<Order> {
        self.field.press(self.troops, action)
    }

    pub fn others(&self) -> impl Iterator<Item = &'a Troops<'a>> + use<'a> {
        let id = self.troops.unit.id;
        self.table.ours.iter().filter(move |it| it.unit.id != id)
    }

    pub fn steady_enemies(&self) -> impl Iterator<Item = &'a Troops<'a>> + use<'a> {
        self.table.theirs.iter().filter(|it| it.is_steady)
    }

    /// Whether it sees the finer points that a club player would miss.
    pub fn is_expert(&self) -> bool {
        self.field.skill == Skill::Hard
    }

    pub fn is_last_turn(&self) -> bool {
        self.field.view.turn >= self.field.view.scenario.turns
    }

    /// Where it is making for. A place is not won while anyone stands near it, so the last of the way is to him.
    pub fn goal(&self) -> Option<Point> {
        let (troops, goal) = (self.troops, self.field.goal(self.troops));
        let Some(place) = self.place.filter(|_| self.is_assaulting) else { return goal };
        if place.outline.distance_to_point(troops.at) > AT_HAND {
            return goal;
        }
        let keepers =
            self.steady_enemies().filter(|it| is_near(it, &place.outline, self.table.numbers.contested_within));
        min_by_score(keepers, |it| it.at.distance(troops.at)).map(|it| it.at).or(goal)
    }

    /// The nearest enemy who has the points to charge it now.
    pub fn charger(&self) -> Option<&'a Troops<'a>> {
        let can_reach = |it: &&Troops| {
            it.can_charge()
                && it.gap_to(self.troops.at) < it.pace * it.points as f64 + 4.0
                && self.table.charge_cost(it.stand(), self.troops).is_some_and(|cost| cost <= it.points)
        };
        min_by_score(self.steady_enemies().filter(can_reach), |it| it.at.distance(self.troops.at))
    }

    /// What standing at its place is worth, and whether it has to be in it rather than near it.
    pub fn need_at_place(&self) -> Option<(f64, bool)> {
        let outline = &self.place.filter(|_| self.troops.role != Role::Staff)?.outline;
        let friends = |limit| self.others().filter(|it| it.is_steady && is_near(it, outline, limit)).count();
        let is_ours = self.field.places().any(|(place, is_ours)| is_ours && place.outline == *outline);
        if !is_ours {
            let is_clear = !self.steady_enemies().any(|it| is_near(it, outline, self.table.numbers.contested_within));
            return (friends(0.0) == 0).then_some((if is_clear { 10.0 } else { 1.0 }, true));
        }
        let enemy = self.steady_enemies().map(|it| outline.distance_to_point(it.at)).fold(f64::INFINITY, f64::min);
        let urgency = if enemy < self.table.numbers.contested_within { 12.0 } else { 5.0 };
        (enemy < self.field.stride * 2.0)
            .then(|| (urgency / libm::pow(1.0 + friends(self.table.numbers.contested_within) as f64, 2.0), false))
    }

    /// Enough of how things stand to tell whether it is worth thinking again.
    pub fn circumstances(&self) -> [usize; 5] {
        let targets = self.choice(Action::Fire).map_or(0, |choice| targets(choice).len());
        let need = self.need_at_place().map_or(0.0, |(worth, _)| worth);
        let nearest = self.field.urgency(self.troops.unit) / 3.0;
        [self.troops.points, targets, usize::from(self.charger().is_some()), nearest as usize, need as usize]
    }
}
