//! Walls, cover and going, judged along straight lines.

use adelante_engine::Wall;
use adelante_tabletop::sight::cover::Cover;

use crate::charts::Shelter;
use crate::rules::fire::cover;
use crate::rules::melee::charge::is_horse_at_house;
use crate::tactics::prelude::*;

/// A front rank this near a wall is manning it.
const AT_THE_WALL: Inches = 1.6;
/// How far short of its target's front a charger's own front stops.
const IN_CONTACT: Inches = 1.4;
/// The shares of a move at which the going is looked at.
const GOING_SAMPLES: [f64; 3] = [0.17, 0.5, 0.83];
/// A way that is over a whole number of moves by less than this costs no more.
const ROUNDING: f64 = 0.001;

impl<'a> Estimator<'a> {
    pub fn tall_walls(&self) -> impl Iterator<Item = &'a Wall> + use<'a> {
        self.field.ground.walls.iter().filter(|wall| wall.kind.is_tall())
    }

    pub fn tall_walls_between(&self, from: Point, to: Point) -> usize {
        self.tall_walls().filter(|wall| wall.line.crossing(Segment::new(from, to)).is_some()).count()
    }

    /// The wall that troops at a spot are manning against an enemy.
    pub(super) fn wall_manned(&self, at: Point, against: Point) -> Option<&'a Wall> {
        let line = Segment::new(against, at);
        let mut walls = self.field.ground.walls.iter();
        walls.find(|wall| wall.line.distance_to_point(at) < AT_THE_WALL && wall.line.crossing(line).is_some())
    }

    /// The cover that troops have against an attack from one point. A fort's wall is no shelter to its besiegers.
    pub fn shelter(&self, stance: Stance, from: Point) -> Shelter {
        let field = self.field;
        let at = stance.pose.at;
        let is_besieger = field.is_attacking() == (stance.troops.unit.side == field.side);
        let cover = match self.wall_manned(at, from) {
            Some(wall) if !(wall.kind.is_fort() && is_besieger) => Cover::Wall(wall.kind),
            _ if field.is_in(TerrainKind::House, at) => Cover::House,
            _ if field.is_in(TerrainKind::Wood, at) => Cover::Wood,
            _ if field.is_in(TerrainKind::Riverbed, at) => Cover::Riverbed,
            _ => Cover::None,
        };
        cover::worth(self.charts, cover)
    }

    pub fn is_in_cover(&self, stance: Stance, from: Point) -> bool {
        self.shelter(stance, from) > Shelter::Open
    }

    /// The points that a charge would cost; `None` if something bars the way.
    pub fn charge_cost(&self, charger: Stance, target: &Troops) -> Option<usize> {
        let troops = charger.troops;
        let from = charger.pose.at;
        let at = target.pose.at;
        let is_open = match self.tall_walls_between(from, at) {
            0 => true,
            1 => troops.has_ladders && self.wall_manned(at, from).is_some_and(|wall| wall.kind.is_tall()),
            _ => false,
        };
        if !is_open || is_horse_at_house(troops.unit, target.unit) {
            return None;
        }
        let gap = match target.unit.house {
            Some(house) => self.field.ground.feature(house).outline.distance_to_point(from),
            None => target.gap_to(from),
        };
        Some(self.move_cost(troops, from, from.move_towards(at, (gap - IN_CONTACT).max(0.0))))
    }

    /// About how many points a straight move takes.
    pub fn move_cost(&self, troops: &Troops, from: Point, to: Point) -> usize {
        let field = self.field;
        let line = Segment::new(from, to);
        let is_rough = |at: Point| field.is_in(TerrainKind::Wood, at) || field.is_in(TerrainKind::Rough, at);
        let rough_samples = GOING_SAMPLES.into_iter().filter(|share| is_rough(line.at(*share))).count();
        let rough_share = rough_samples as f64 / GOING_SAMPLES.len() as f64;
        let slowness = 1.0 + rough_share * (1.0 / self.charts.movement.rough.of(1.0) - 1.0);
        let walls = field.ground.walls.iter().filter(|wall| wall.line.crossing(line).is_some()).count();
        (line.length() * slowness / troops.pace - ROUNDING).ceil().max(1.0) as usize + walls
    }
}
