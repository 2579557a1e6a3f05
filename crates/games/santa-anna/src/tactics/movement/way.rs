//! The way to a unit's goal: straight, round the walls, or over one by ladder.

use adelante_engine::Wall;

use crate::rules::movement::march::Move;
use crate::tactics::prelude::*;

/// Scaling a wall costs about as much as marching this far.
const CLIMB: Inches = 12.0;
/// From a wall's centre line to the men who stand at it, and from one place along it to the next.
const WALL_FOOT: Inches = 0.7;
const PLACE_SPACING: Inches = 3.0;
/// A wall's end that is this near another wall is joined to it.
const JOINED: Inches = 0.5;
/// A spot this near a way is on it.
const ON_THE_WAY: Inches = 0.1;
/// From the foot of the ladders: to the men who would defend the wall, to its far side, and to where the unit forms up.
const TO_DEFENDERS: Inches = 1.5;
const TO_FAR_SIDE: Inches = 2.0;
const TO_LANDING: Inches = 3.0;
const HALF_LANDING_WIDTH: Inches = 2.0;
/// A place this near one where the ladders were refused is no better.
const SAME_PLACE: Inches = 2.5;
/// Enemies this near the ladders keep them from being climbed, and a unit will go so far to avoid them.
const DEFENDED: Inches = 4.5;
const DETOUR_IF_DEFENDED: Inches = 12.0;
/// The same, for friends.
const TAKEN: Inches = 3.0;
const DETOUR_IF_TAKEN: Inches = 9.0;
/// How much an inch beyond the wall counts, against one before it.
const INCH_BEYOND_THE_WALL: f64 = 0.4;

pub struct Way {
    pub path: Path,
    /// Where the path ends, if that is at the foot of a wall, facing it.
    pub ladder: Option<Pose>,
}

impl Way {
    pub fn straight(from: Point, to: Point) -> Self {
        Self { path: Path::new(from, [to]), ladder: None }
    }

    /// Whether it goes round the walls, and through a spot.
    pub fn goes_round_to(&self, at: Point) -> bool {
        self.path.points().len() > 2 && self.path.nearest(at).at.distance(at) < ON_THE_WAY
    }
}

impl Turn<'_> {
    pub(super) fn way_to(&self, goal: Point) -> Way {
        let from = self.troops.pose.at;
        let walls = self.estimator.tall_walls_between(from, goal);
        if walls == 0 {
            return Way::straight(from, goal);
        }
        let is_across = walls % 2 == 1;
        let round = if !is_across || self.walls_have_a_gap() { self.route_to(goal) } else { None };
        if is_across
            && self.troops.has_ladders
            && let Some(foot) = self.place_for_ladders(goal)
        {
            let over = from.distance(foot.at) + CLIMB + foot.at.distance(goal);
            if round.as_ref().is_none_or(|round| over < round.length()) {
                return Way { ladder: Some(foot), ..Way::straight(from, foot.at) };
            }
        }
        match round {
            Some(path) => Way { path, ladder: None },
            None => Way::straight(from, goal),
        }
    }

    /// How far a spot is from the end of a way.
    pub(super) fn still_to_go(&self, way: &Way, at: Point) -> Inches {
        let mut beyond = 0.0;
        let mut joins_at = way.path.end();
        for corner in way.path.points().iter().skip(1).rev() {
            beyond += joins_at.distance(*corner);
            joins_at = *corner;
            if self.estimator.tall_walls_between(at, joins_at) == 0 {
                break;
            }
        }
        beyond + at.distance(joins_at)
    }

    /// Whether the tall walls have a loose end. Asking the rules for a way into a closed fort is slow, and no use.
    fn walls_have_a_gap(&self) -> bool {
        let walls = || self.estimator.tall_walls();
        let mut ends = walls().flat_map(|wall| [wall.line.from, wall.line.to]);
        ends.any(|end| walls().filter(|wall| wall.line.distance_to_point(end) < JOINED).count() < 2)
    }

    fn route_to(&self, goal: Point) -> Option<Path> {
        let order = filled(self.choice(Action::Move)?, [towards(goal, None)]);
        Some(self.field.measure::<Move>(&order)?.whole_path)
    }

    /// The nearest length of wall that nobody defends and that has room behind it.
    fn place_for_ladders(&self, goal: Point) -> Option<Pose> {
        let from = self.troops.pose.at;
        let feet = self.estimator.tall_walls().flat_map(|wall| places_along(wall, from));
        min_by_score(feet.filter(|foot| self.could_climb_at(*foot, goal)), |foot| {
            let mut length = from.distance(foot.at) + foot.at.distance(goal) * INCH_BEYOND_THE_WALL;
            let top = foot.offset(TO_DEFENDERS, 0.0);
            if !self.field.is_beginner() && self.enemies().any(|enemy| enemy.gap_to(top) < DEFENDED) {
                length += DETOUR_IF_DEFENDED;
            }
            if self.friends().any(|friend| friend.gap_to(foot.at) < TAKEN) {
                length += DETOUR_IF_TAKEN;
            }
            length
        })
    }

    fn could_climb_at(&self, foot: Pose, goal: Point) -> bool {
        let landing = [-HALF_LANDING_WIDTH, 0.0, HALF_LANDING_WIDTH].map(|left| foot.offset(TO_LANDING, left));
        self.estimator.tall_walls_between(self.troops.pose.at, foot.at) == 0
            && self.estimator.tall_walls_between(foot.offset(TO_FAR_SIDE, 0.0), goal).is_multiple_of(2)
            && !landing.into_iter().any(|at| self.field.is_in(TerrainKind::House, at))
            && !self.notes.borrow().no_ladders_at.iter().any(|refused| refused.distance(foot.at) < SAME_PLACE)
    }
}

/// Places to stand along one side of a wall, facing across it.
pub fn places_along(wall: &Wall, side: Point) -> impl Iterator<Item = Pose> + use<> {
    let line = wall.line;
    let left = line.heading().left();
    let across = if left.vector().dot(line.from - side) > 0.0 { left } else { left.reversed() };
    let count = (line.length() / PLACE_SPACING).ceil().max(2.0) as u32;
    (1..count).map(move |step| Pose::new(line.at(f64::from(step) / f64::from(count)), across).shifted(-WALL_FOOT, 0.0))
}
