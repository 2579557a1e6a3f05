//! The few dozen places that a unit thinks of going to.

use super::Aims;
use super::way::{Way, places_along};
use crate::tactics::prelude::*;

/// How far inside and outside the edge of its place it thinks of standing.
const INSIDE_A_PLACE: Inches = 1.0;
const OUTSIDE_A_PLACE: Inches = 2.0;
/// How far inside short range it closes to.
const INSIDE_SHORT_RANGE: Inches = 1.5;
/// How many enemies an expert thinks of closing with. Others think of one.
const EXPERTS_ENEMIES: usize = 4;
/// How far off the end of an enemy's line it thinks of standing.
const FLANK_GAPS: &[Inches] = &[6.0];
const EXPERTS_FLANK_GAPS: &[Inches] = &[3.0, 6.5, 10.0];
/// A wall is worth manning if it is within so many moves, and faces one of so many nearest enemies.
const MAX_MOVES_TO_A_WALL: f64 = 2.0;
const ENEMIES_TO_FACE: usize = 3;
/// The degrees to either side of its way that it thinks of advancing.
const SWERVES: &[f64] = &[30.0, -30.0];
const EXPERTS_SWERVES: &[f64] = &[15.0, -15.0, 35.0, -35.0, 60.0, -60.0];
const MAX_MOVES: usize = 8;
/// An advance stops this far short of whole moves, so as not to cost one more.
const SHORT_OF_A_MOVE: Inches = 0.01;

/// Why a spot was thought of.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Advance,
    Turn,
    Close,
    Flank,
    Cover,
    Ladders,
    Place,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// `None` leaves it to where the enemy is.
    pub facing: Option<Heading>,
    pub purpose: Purpose,
}

impl Spot {
    fn new(at: Point, purpose: Purpose) -> Self {
        Self { at, facing: None, purpose }
    }

    fn facing(pose: Pose, purpose: Purpose) -> Self {
        Self { at: pose.at, facing: Some(pose.facing), purpose }
    }
}

impl Turn<'_> {
    pub(super) fn spots(&self, aims: &Aims) -> Vec<Spot> {
        let from = self.troops.pose.at;
        let mut spots = vec![Spot::new(from, Purpose::Turn)];
        if let Some(way) = &aims.way {
            self.add_advances(way, &mut spots);
        }
        if let Some(place) = self.place
            && self.need_at_place().is_some()
        {
            self.add_spots_at(place, &mut spots);
        }
        if !self.field.is_beginner() {
            let mut enemies: Vec<&Troops> = self.steady_enemies().collect();
            enemies.sort_by(|a, b| a.gap_to(from).total_cmp(&b.gap_to(from)));
            if !self.troops.is_gun() {
                self.add_attacks(&enemies, &mut spots);
            }
            if self.troops.role == Role::Foot {
                self.add_cover(&enemies, &mut spots);
            }
        }
        if let Some(foot) = aims.way.as_ref().and_then(|way| way.ladder) {
            spots.push(Spot::facing(foot, Purpose::Ladders));
        }
        spots
    }

    /// Along its way and to either side, for each number of points that it might spend.
    fn add_advances(&self, way: &Way, spots: &mut Vec<Spot>) {
        let troops = self.troops;
        let from = troops.pose.at;
        // Its own advance slackens the leash, which is no reason to creep on.
        let leash = self.field.leash(troops) - troops.pace * self.notes.borrow().moves as f64;
        let furthest = self.cap_left().min(way.path.length()).min(leash);
        let swerves = if self.is_expert() { EXPERTS_SWERVES } else { SWERVES };
        for moves in 1..=troops.points.min((furthest / troops.pace).ceil() as usize).min(MAX_MOVES) {
            let length = (troops.pace * moves as f64 - SHORT_OF_A_MOVE).min(furthest);
            let ahead = way.path.pose_at(length).at;
            let heading = Heading::between(from, ahead).unwrap_or(troops.pose.facing);
            spots.push(Spot::new(ahead, Purpose::Advance));
            for swerve in swerves {
                spots.push(Spot::new(from + heading.turned(*swerve).vector() * length, Purpose::Advance));
            }
        }
    }

    fn add_spots_at(&self, place: &Feature, spots: &mut Vec<Spot>) {
        let troops = self.troops;
        let from = troops.pose.at;
        let edge = place.outline.nearest_on_edge(from);
        spots.push(Spot::new(edge.move_towards(place.outline.centre(), INSIDE_A_PLACE), Purpose::Place));
        spots.push(Spot::new(edge.move_towards(from, OUTSIDE_A_PLACE), Purpose::Place));
        let purpose = if troops.is_assaulting() { Purpose::Advance } else { Purpose::Place };
        spots.push(Spot::new(from.move_towards(edge, troops.pace), purpose));
    }

    /// At short range of the nearest enemies, and off their flanks.
    fn add_attacks(&self, nearest_first: &[&Troops], spots: &mut Vec<Spot>) {
        let count = if self.is_expert() { EXPERTS_ENEMIES } else { 1 };
        let gaps = if self.is_expert() { EXPERTS_FLANK_GAPS } else { FLANK_GAPS };
        let range = self.estimator.short_range() - INSIDE_SHORT_RANGE;
        for enemy in nearest_first.iter().take(count) {
            spots.push(Spot::new(enemy.pose.at.move_towards(self.troops.pose.at, range), Purpose::Close));
            if enemy.is_indoors() {
                continue;
            }
            for gap in gaps {
                let aside = enemy.frontage.length() / 2.0 + gap;
                spots.push(Spot::new(enemy.pose.offset(0.0, -aside), Purpose::Flank));
                spots.push(Spot::new(enemy.pose.offset(0.0, aside), Purpose::Flank));
            }
        }
    }

    fn add_cover(&self, nearest_first: &[&Troops], spots: &mut Vec<Spot>) {
        let from = self.troops.pose.at;
        let ground = self.field.ground;
        let arc = self.rules.charts.fire.arc;
        for house in ground.all(TerrainKind::House) {
            spots.push(Spot::new(house.outline.centre(), Purpose::Cover));
        }
        for pose in ground.walls.iter().flat_map(|wall| places_along(wall, from)) {
            let is_near = pose.at.distance(from) < self.troops.pace * MAX_MOVES_TO_A_WALL;
            if is_near && nearest_first.iter().take(ENEMIES_TO_FACE).any(|enemy| pose.has_in_arc(arc, enemy.at, 0.0)) {
                spots.push(Spot::facing(pose, Purpose::Cover));
            }
        }
    }
}
