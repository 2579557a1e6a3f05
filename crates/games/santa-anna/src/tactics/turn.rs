//! One unit at one decision: what it has been told to do, who is near it, and what it has already done this turn.

use std::cell::{OnceCell, RefCell};

use super::prelude::*;

/// A mission this near a place is about that place.
const AT_HAND: Inches = 10.0;
/// An enemy further off than his points take him, and this much more, cannot charge.
const CHARGE_MARGIN: Inches = 4.0;
/// What it is worth to stand in a place that is not ours: when it is clear of the enemy, and when it is not.
const OCCUPYING_CLEAR: f64 = 10.0;
const OCCUPYING_HELD: f64 = 1.0;
/// What it is worth to be the only unit at a place of ours: when the enemy is at it, and when he is coming.
const KEEPING_CONTESTED: f64 = 12.0;
const KEEPING_THREATENED: f64 = 5.0;
const THREAT_STRIDES: f64 = 2.0;
/// The nearest enemy must move about this far before an idle unit thinks again.
const NOTICED_MOVE: Inches = 3.0;

/// What is remembered of a unit until the turn ends, so that the rules are not asked twice.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    pub is_posted: bool,
    pub shots: usize,
    pub moves: usize,
    pub has_formed_square: bool,
    pub marched: Inches,
    pub no_charge_at: Vec<UnitId>,
    pub no_ladders_at: Vec<Point>,
    /// Its [circumstances](Turn::circumstances) when it last found nothing to do.
    pub idle_while: Option<[usize; 5]>,
}

impl Notes {
    pub fn was_idle_with(&self, points: usize) -> bool {
        self.idle_while.is_some_and(|[points_then, ..]| points_then == points)
    }
}

/// How much a unit is wanted at its place.
#[derive(Clone, Copy)]
pub struct Need {
    pub worth: f64,
    /// Whether it has to be in the place rather than near it.
    pub must_be_inside: bool,
}

pub struct Turn<'a> {
    pub field: &'a Appraisal<'a>,
    pub rules: &'a Rules<'a, 'a>,
    pub estimator: &'a Estimator<'a>,
    pub troops: &'a Troops<'a>,
    pub notes: RefCell<Notes>,
    /// The place that its mission is to take or to keep.
    pub place: Option<&'a Feature>,
    // Each of these is worked out when it is first asked for.
    friends: OnceCell<Vec<&'a Troops<'a>>>,
    enemies: OnceCell<Vec<&'a Troops<'a>>>,
    need: OnceCell<Option<Need>>,
}

impl<'a> Turn<'a> {
    pub fn new(estimator: &'a Estimator<'a>, troops: &'a Troops<'a>, notes: Notes) -> Self {
        let field = estimator.field;
        let place = match troops.mission {
            Some(Mission::Take(at) | Mission::Flank(at) | Mission::Hold(at)) => {
                let places = field.places().map(|(place, _)| place);
                let near = places.filter(|place| place.outline.distance_to_point(at) < AT_HAND);
                min_by_score(near, |place| place.outline.distance_to_point(at))
            }
            _ => None,
        };
        Self {
            field,
            rules: estimator.rules,
            estimator,
            troops,
            notes: notes.into(),
            place,
            friends: OnceCell::new(),
            enemies: OnceCell::new(),
            need: OnceCell::new(),
        }
    }

    pub fn choice(&self, action: Action) -> Option<&'a Choice> {
        self.field.offered(self.troops, action)
    }

    pub fn press(&self, action: Action) -> Option<Order> {
        self.field.press(self.troops, action)
    }

    /// The enemies that it may fire at now.
    pub fn targets(&self) -> &'a [UnitId] {
        if !self.rules.gunnery.may_fire(self.troops.unit) {
            return &[];
        }
        self.choice(Action::Fire).map_or(&[], targets)
    }

    /// The other units of its side that it attends to.
    pub fn friends(&self) -> impl Iterator<Item = &'a Troops<'a>> {
        let friends = self.friends.get_or_init(|| {
            let mut friends = self.estimator.neighbours(&self.field.friends, self.troops.at);
            friends.retain(|friend| friend.unit.id != self.troops.unit.id);
            friends
        });
        friends.iter().copied()
    }

    /// The enemies that it attends to.
    pub fn enemies(&self) -> impl Iterator<Item = &'a Troops<'a>> {
        self.enemies.get_or_init(|| self.estimator.neighbours(&self.field.enemies, self.troops.at)).iter().copied()
    }

    pub fn steady_enemies(&self) -> impl Iterator<Item = &'a Troops<'a>> {
        self.enemies().filter(|enemy| enemy.is_steady)
    }

    pub fn nearest_enemy(&self, point: Point) -> Option<&'a Troops<'a>> {
        min_by_score(self.steady_enemies(), |enemy| enemy.at.distance(point))
    }

    /// Whether it sees the finer points that a club player would miss.
    pub fn is_expert(&self) -> bool {
        self.field.skill == Skill::Hard
    }

    pub fn is_last_turn(&self) -> bool {
        self.field.turn() >= self.field.last_turn()
    }

    /// A general with no men and no mission looks for a unit to lead.
    pub fn is_spare_leader(&self) -> bool {
        self.troops.role == Role::Staff && self.troops.mission.is_none()
    }

    /// How much further it may go this turn.
    pub fn cap_left(&self) -> Inches {
        self.troops.cap - self.notes.borrow().marched
    }

    /// Where it is making for. A place is not won while anyone stands near it, so the last of the way is to him.
    pub fn goal(&self) -> Option<Point> {
        let troops = self.troops;
        if let Some(place) = self.place
            && troops.is_assaulting()
            && place.outline.distance_to_point(troops.at) <= AT_HAND
            && let Some(keeper) = min_by_score(self.enemies_at(place), |enemy| enemy.at.distance(troops.at))
        {
            return Some(keeper.at);
        }
        self.field.goal(troops)
    }

    fn enemies_at(&self, place: &Feature) -> impl Iterator<Item = &'a Troops<'a>> {
        self.steady_enemies().filter(|enemy| enemy.is_near(&place.outline, self.rules.charts.victory.contested_within))
    }

    /// The nearest enemy who has the points to charge it now.
    pub fn charger(&self) -> Option<&'a Troops<'a>> {
        let troops = self.troops;
        let chargers = self.enemies().filter(|enemy| {
            enemy.can_charge
                && enemy.gap_to(troops.at) < enemy.pace * enemy.points as f64 + CHARGE_MARGIN
                && self.estimator.charge_cost(enemy.stance(), troops).is_some_and(|cost| cost <= enemy.points)
        });
        min_by_score(chargers, |enemy| enemy.at.distance(troops.at))
    }

    pub fn need_at_place(&self) -> Option<Need> {
        *self.need.get_or_init(|| self.weigh_need())
    }

    pub fn worth_at_place(&self) -> f64 {
        self.need_at_place().map_or(0.0, |need| need.worth)
    }

    fn weigh_need(&self) -> Option<Need> {
        let place = self.place?;
        if self.troops.role == Role::Staff {
            return None;
        }
        let outline = &place.outline;
        let friends_within =
            |limit| self.friends().filter(|friend| friend.is_steady && friend.is_near(outline, limit)).count();
        let is_ours = self.field.places().any(|(other, is_ours)| is_ours && other.id == place.id);
        if !is_ours {
            if friends_within(0.0) > 0 {
                return None;
            }
            let worth = if self.enemies_at(place).next().is_none() { OCCUPYING_CLEAR } else { OCCUPYING_HELD };
            return Some(Need { worth, must_be_inside: true });
        }

        let gaps = self.steady_enemies().map(|enemy| outline.distance_to_point(enemy.at));
        let gap = gaps.fold(f64::INFINITY, f64::min);
        if gap >= self.field.stride * THREAT_STRIDES {
            return None;
        }
        let contested_within = self.rules.charts.victory.contested_within;
        let alone = if gap < contested_within { KEEPING_CONTESTED } else { KEEPING_THREATENED };
        let keepers = 1.0 + friends_within(contested_within) as f64;
        Some(Need { worth: alone / (keepers * keepers), must_be_inside: false })
    }

    /// Enough of how things stand to tell whether it is worth thinking again.
    pub fn circumstances(&self) -> [usize; 5] {
        [
            self.troops.points,
            self.targets().len(),
            usize::from(self.charger().is_some()),
            (self.field.room(self.troops) / NOTICED_MOVE) as usize,
            self.worth_at_place() as usize,
        ]
    }
}
