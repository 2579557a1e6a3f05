//! The way to a unit's goal: straight, round the walls, or over one by ladder.

use adelante_engine::{TerrainKind, Tone, Wall};
use adelante_geometry::{Inches, Path, Point, Pose, min_by_score};
use adelante_rules::santa_anna::Action;

use super::turn::Turn;
use crate::preview::route;
use crate::view::{filled, towards};

/// Scaling a wall costs about as much as marching this far.
const CLIMB: Inches = 12.0;

/// From a wall's centre line to the men who stand at it.
const WALL_FOOT: Inches = 0.7;

/// Enemies this near the ladders keep them from being climbed.
const DEFENDED: Inches = 4.5;

pub struct Way {
    pub path: Path,
    /// Where the path ends, if that is at the foot of a wall, facing it.
    pub ladder: Option<Pose>,
}

impl Turn<'_> {
    pub fn way_to(&self, goal: Point) -> Way {
        let from = self.troops.pose.at;
        let walk = |path| Way { path, ladder: None };
        let walls = self.table.tall_walls_between(from, goal);
        if walls == 0 {
            return walk(Path::new(from, [goal]));
        }
        let is_across = walls % 2 == 1;
        let round = (!is_across || self.has_a_gap()).then(|| self.route_to(goal)).flatten();
        let over = (is_across && self.troops.has_ladders).then(|| self.place_for_ladders(goal)).flatten();
        let is_quicker = |foot: &Pose| {
            let length = from.distance(foot.at) + CLIMB + foot.at.distance(goal);
            round.as_ref().is_none_or(|round| length < round.length())
        };
        match over.filter(is_quicker) {
            Some(foot) => Way { path: Path::new(from, [foot.at]), ladder: Some(foot) },
            None => walk(round.unwrap_or_else(|| Path::new(from, [goal]))),
        }
    }

    /// How far a spot is from the end of a way.
    pub fn still_to_go(&self, way: &Way, at: Point) -> Inches {
        let (mut beyond, mut last) = (0.0, way.path.end());
        for corner in way.path.points().iter().skip(1).rev() {
            (beyond, last) = (beyond + last.distance(*corner), *corner);
            if self.table.tall_walls_between(at, last) == 0 {
                break;
            }
        }
        beyond + at.distance(last)
    }

    /// Whether the tall walls have a loose end. Asking the umpire for a way into a closed fort is slow, and no use.
    fn has_a_gap(&self) -> bool {
        let walls = || self.table.tall_walls();
        let mut ends = walls().flat_map(|wall| [wall.line.from, wall.line.to]);
        ends.any(|end| walls().filter(|wall| wall.line.distance_to_point(end) < 0.5).count() < 2)
    }

    fn route_to(&self, goal: Point) -> Option<Path> {
        let (_, preview) = self.field.tried(filled(self.choice(Action::Move)?, [towards(goal, None)]))?;
        route(&preview, Tone::Beyond).cloned()
    }

    /// The nearest length of wall that nobody defends and that has room behind it.
    fn place_for_ladders(&self, goal: Point) -> Option<Pose> {
        let (table, from) = (self.table, self.troops.pose.at);
        let feet = table.tall_walls().flat_map(|wall| places_along(wall, from)).filter(|foot| {
            let has_room = |left| !self.field.is_in(TerrainKind::House, foot.offset(3.0, left));
            let is_refused = self.notes.borrow().no_ladders_at.iter().any(|at| at.distance(foot.at) < 2.5);
            table.tall_walls_between(from, foot.at) == 0
                && table.tall_walls_between(foot.offset(2.0, 0.0), goal) % 2 == 0
                && [-2.0, 0.0, 2.0].into_iter().all(has_room)
                && !is_refused
        });
        min_by_score(feet, |foot| {
            let is_defended = table.theirs.iter().any(|it| it.gap_to(foot.offset(1.5, 0.0)) < DEFENDED);
            let is_taken = self.others().any(|it| it.gap_to(foot.at) < 3.0);
            let wariness = if self.field.skill.is_beginner() { 0.0 } else { 12.0 };
            from.distance(foot.at)
                + foot.at.distance(goal) * 0.4
                + f64::from(is_defended) * wariness
                + f64::from(is_taken) * 9.0
        })
    }
}

/// Places to stand along one side of a wall, facing across it.
pub fn places_along(wall: &Wall, side: Point) -> impl Iterator<Item = Pose> + use<> {
    let (line, across) = (wall.line, wall.line.heading().left());
    let across = if across.vector().dot(line.from - side) > 0.0 { across } else { across.reversed() };
    let count = (line.length() / 3.0).ceil().max(2.0) as u32;
    (1..count).map(move |step| Pose::new(line.at(f64::from(step) / f64::from(count)), across).shifted(-WALL_FOOT, 0.0))
}
