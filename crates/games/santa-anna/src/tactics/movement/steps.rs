//! Whether a unit could get to a spot now, and what it would be worth to stand there.

use super::Aims;
use super::spots::{Purpose, Spot};
use crate::tactics::prelude::*;
use crate::tactics::prospect::{Arrival, Prospect};

/// How far troops may stray from a post for nothing, and the most moves that they will go from it.
const SLACK: Inches = 2.5;
const MAX_MOVES_FROM_POST: f64 = 2.0;
/// A shot that the rules have yet to confirm is worth this much of one that they have.
const UNCHECKED: f64 = 0.9;
/// The share of its worth at a place that a unit has just outside it, and what each inch further takes from that.
const NEARLY_THERE: f64 = 0.4;
const LOST_FOR_AN_INCH: f64 = 0.02;
const MASKING_A_GUN: f64 = 0.8;
/// The foot of a wall is worth so many inches: with the points to climb it, and without.
const READY_TO_CLIMB: Inches = 12.0;
const AT_THE_WALL: Inches = 3.0;
/// A move or a turn that is less than this is not worth a point.
const MIN_MOVE: Inches = 1.0;
const MIN_TURN: f64 = 35.0;
/// How far a spot must be from the table's edge, and from other units.
const EDGE_ROOM: Inches = 1.0;
const ELBOW_ROOM: Inches = 2.0;

/// A spot that the unit could reach, judged by eye.
pub struct Step<'a> {
    pub stance: Stance<'a>,
    pub purpose: Purpose,
    pub prospect: Prospect<'a>,
    pub worth: f64,
}

impl<'a> Turn<'a> {
    pub(super) fn step(&self, aims: &Aims, spot: Spot) -> Option<Step<'a>> {
        let troops = self.troops;
        let Spot { at, facing, purpose } = spot;
        let is_turn = purpose == Purpose::Turn;
        let can_stand = if is_turn { !troops.is_indoors() } else { self.can_go_to(aims, spot) };
        if !can_stand {
            return None;
        }
        let forms_line = (troops.points > 1 || is_turn) && self.wants_line();
        let cost =
            if is_turn { 1 } else { self.estimator.move_cost(troops, troops.pose.at, at) + usize::from(forms_line) };
        let points_left = troops.points.checked_sub(cost)?;

        let facing_towards = |enemy: Option<&Troops>| facing.or_else(|| Heading::between(at, enemy?.at));
        let mut stance = Stance {
            pose: Pose::new(at, facing_towards(self.nearest_enemy(at)).unwrap_or(troops.pose.facing)),
            formation: if forms_line { Formation::Line } else { troops.formation },
            ..troops.stance()
        };
        let prospect = self.prospect(stance, points_left, Arrival::Moved);
        stance.pose.facing = facing_towards(prospect.target).unwrap_or(stance.pose.facing);
        if is_turn && !forms_line && stance.pose.facing.is_within(MIN_TURN, troops.pose.facing) {
            return None;
        }

        let mut worth = self.ground_worth(aims, stance) + prospect.worth * UNCHECKED;
        if purpose == Purpose::Ladders {
            worth += aims.inch_worth * if self.can_pay_for_ladders(points_left) { READY_TO_CLIMB } else { AT_THE_WALL };
        }
        Some(Step { stance, purpose, prospect, worth })
    }

    fn can_go_to(&self, aims: &Aims, spot: Spot) -> bool {
        let troops = self.troops;
        let from = troops.pose.at;
        let at = spot.at;
        let reach = self.cap_left().min(troops.pace * troops.points as f64);
        if !(MIN_MOVE..=reach).contains(&from.distance(at))
            || !self.field.ground.bounds().grown(-EDGE_ROOM).contains(at)
        {
            return false;
        }
        let is_walled_off = self.estimator.tall_walls_between(from, at) > 0
            && !aims.way.as_ref().is_some_and(|way| way.goes_round_to(at));
        if is_walled_off || !self.is_free(at) {
            return false;
        }
        if troops.is_assaulting() || spot.purpose == Purpose::Place {
            return true;
        }
        self.distance_left(aims, at) < self.distance_left(aims, from).max(troops.pace * MAX_MOVES_FROM_POST - SLACK)
    }

    fn is_free(&self, at: Point) -> bool {
        let mut others = self.friends().chain(self.enemies());
        let Some(house) = self.field.ground.find(TerrainKind::House, at) else {
            return others.all(|other| other.gap_to(at) > ELBOW_ROOM);
        };
        let is_inside = |troops: &Troops| troops.unit.house == Some(house.id);
        self.troops.role == Role::Foot && !is_inside(self.troops) && !others.any(is_inside)
    }

    /// A line fires and fights best, and marches as fast as a column.
    fn wants_line(&self) -> bool {
        let troops = self.troops;
        if !matches!(troops.role, Role::Foot | Role::Horse) || !troops.is_steady || troops.is_indoors() {
            return false;
        }
        match troops.formation {
            Formation::Line => false,
            Formation::Square => !self.notes.borrow().has_formed_square && self.horse_at_hand().is_none(),
            Formation::Column => !self.field.is_beginner(),
            _ => true,
        }
    }

    /// From a spot to its goal, or back to its post.
    fn distance_left(&self, aims: &Aims, at: Point) -> Inches {
        match &aims.way {
            Some(way) => self.still_to_go(way, at),
            None => aims.post.map_or(0.0, |post| (post.distance(at) - SLACK).max(0.0)),
        }
    }

    /// The worth of a spot, apart from what the unit could do from it.
    pub(super) fn ground_worth(&self, aims: &Aims, stance: Stance) -> f64 {
        let at = stance.pose.at;
        let mut worth =
            self.worth_of_presence(at) - self.distance_left(aims, at) * aims.inch_worth - self.dread(stance, None);
        if !self.field.is_beginner() && !self.troops.is_gun() && self.masks_a_gun(stance.pose) {
            worth -= MASKING_A_GUN;
        }
        worth
    }

    fn worth_of_presence(&self, at: Point) -> f64 {
        let Some((place, need)) = self.place.zip(self.need_at_place()) else { return 0.0 };
        let gap = place.outline.distance_to_point(at);
        let near_enough = if need.must_be_inside { 0.0 } else { self.rules.charts.victory.contested_within };
        if gap <= near_enough { need.worth } else { need.worth * (NEARLY_THERE - gap * LOST_FOR_AN_INCH).max(0.0) }
    }
}
