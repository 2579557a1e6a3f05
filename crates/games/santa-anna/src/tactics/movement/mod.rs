//! Weighing staying put against charging, and against a few dozen places to go.

mod spots;
mod steps;
mod way;

use spots::Purpose;
use steps::Step;
use way::Way;
pub use way::places_along;

use super::prelude::*;
use super::prospect::{Arrival, Prospect};
use crate::rules::movement::march::Move;

/// A move must be this much better than staying, and more after each move made, or units would shuffle.
const WORTHWHILE: f64 = 0.3;
/// Even a beginner has the rules measure this many moves.
const MIN_MOVES_MEASURED: usize = 2;
/// What an inch nearer its goal is worth in an assault, with a share more to the boldest, and more under full pressure.
const INCH_IN_ASSAULT: f64 = 0.06;
const HASTE_OF_THE_BOLD: f64 = 0.5;
const INCH_UNDER_PRESSURE: f64 = 0.25;
/// What it is worth to a gun on the march, and to anyone else.
const INCH_FOR_A_GUN: f64 = 0.1;
const USUAL_INCH: f64 = 0.3;
/// A unit this near the place for its ladders is there.
const AT_THE_LADDERS: Inches = 3.5;
/// How far short a move may stop: as a share of an advance, from a house's middle, and from any other spot.
const SHORTFALL_OF_ADVANCE: f64 = 0.5;
const SHORTFALL_AT_A_HOUSE: Inches = 4.5;
const SHORTFALL: Inches = 1.5;
/// A way is too roundabout if it is this many times the straight one, and this much more.
const DETOUR: f64 = 1.5;
const DETOUR_MARGIN: Inches = 4.0;

/// Where a unit wants to be, worked out once for all its spots.
struct Aims {
    way: Option<Way>,
    /// Where it should stay, if it has nowhere to go.
    post: Option<Point>,
    /// What each inch nearer is worth.
    inch_worth: f64,
}

impl<'a> Turn<'a> {
    /// A charge or a move, if either is better than staying to shoot.
    pub fn manoeuvre(&self) -> Option<Idea> {
        self.choice(Action::Move)?;
        let aims = self.aims(self.goal().map(|goal| self.way_to(goal)));
        if let Some(foot) = aims.way.as_ref().and_then(|way| way.ladder)
            && let Some(climb) = self.scale(foot)
        {
            return Some(climb);
        }
        let (here, steps) = self.weigh(&aims);
        let mut shortlist = steps.iter().take(self.field.shortlist().max(MIN_MOVES_MEASURED));
        if let Some(idea) = shortlist.find_map(|step| self.go(step)) {
            return Some(idea);
        }
        if !here.is_charge {
            return None;
        }
        let enemy = here.target?;
        if let Some(charge) = self.charge(enemy) {
            return Some(charge);
        }
        self.notes.borrow_mut().no_charge_at.push(enemy.unit.id);
        self.manoeuvre()
    }

    /// The worth of the shots or the charge that its best course leads to. Finding a way round walls is left till later.
    pub fn best_blow(&self) -> f64 {
        let way = self.goal().map(|goal| Way::straight(self.troops.pose.at, goal));
        let (here, steps) = self.weigh(&self.aims(way));
        match steps.first() {
            Some(step) if self.choice(Action::Move).is_some() => step.prospect.worth,
            _ => here.worth,
        }
    }

    /// What it could do from where it is, and the moves that beat that, best first.
    fn weigh(&self, aims: &Aims) -> (Prospect<'a>, Vec<Step<'a>>) {
        let stance = self.troops.stance();
        let moves = self.notes.borrow().moves as f64;
        let here = self.prospect(stance, self.troops.points, Arrival::Stayed);
        let to_beat = self.ground_worth(aims, stance) + here.worth + WORTHWHILE * (1.0 + moves * moves);
        let mut steps: Vec<Step> = self.spots(aims).into_iter().filter_map(|spot| self.step(aims, spot)).collect();
        steps.retain(|step| step.worth > to_beat);
        steps.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        (here, steps)
    }

    fn aims(&self, way: Option<Way>) -> Aims {
        let field = self.field;
        let troops = self.troops;
        let post = match troops.mission {
            _ if way.is_some() => None,
            Some(Mission::Hold(at)) => Some(at),
            _ => Some(troops.pose.at),
        };
        let inch_worth = if troops.is_assaulting() {
            INCH_IN_ASSAULT * (1.0 + field.personality.boldness * HASTE_OF_THE_BOLD)
                + INCH_UNDER_PRESSURE * field.pressure()
        } else if troops.is_gun() && way.is_some() {
            INCH_FOR_A_GUN
        } else {
            USUAL_INCH
        };
        Aims { way, post, inch_worth }
    }

    fn scale(&self, foot: Pose) -> Option<Idea> {
        self.choice(Action::Scale)?;
        if self.troops.gap_to(foot.at) >= AT_THE_LADDERS || !self.can_pay_for_ladders(self.troops.points) {
            return None;
        }
        let Some(order) = self.press(Action::Scale) else {
            self.notes.borrow_mut().no_ladders_at.push(foot.at);
            return None;
        };
        Some(order.plainly("goes over the wall where nobody defends it"))
    }

    fn can_pay_for_ladders(&self, points: usize) -> bool {
        points >= self.rules.charts.movement.ladder_points.into()
    }

    /// The order to go somewhere, and the part of the way that the rules say it would cover.
    pub fn move_to(&self, pose: Pose, formation: Formation) -> Option<(Order, Path)> {
        let values = [towards(pose.at, Some(pose.facing)), Value::Option(formation.key())];
        let order = filled(self.choice(Action::Move)?, values);
        let path = self.field.measure::<Move>(&order)?.moved.path;
        Some((order, path))
    }

    fn go(&self, step: &Step) -> Option<Idea> {
        let to = step.stance.pose.at;
        let (order, path) = self.move_to(step.stance.pose, step.stance.formation)?;
        let wanted = self.troops.pose.at.distance(to);
        let max_shortfall = if step.purpose == Purpose::Advance {
            wanted * SHORTFALL_OF_ADVANCE
        } else if self.field.is_in(TerrainKind::House, to) {
            SHORTFALL_AT_A_HOUSE
        } else {
            SHORTFALL
        };
        if path.end().distance(to) > max_shortfall || path.length() > wanted * DETOUR + DETOUR_MARGIN {
            return None;
        }
        let mut notes = self.notes.borrow_mut();
        notes.marched += path.length();
        notes.moves += 1;
        Some(self.explain(order, step))
    }

    fn explain(&self, order: Order, step: &Step) -> Idea {
        let troops = self.troops;
        let mission = self.field.purpose(troops);
        let place = self.place.map_or("its ground", Feature::title);
        match (step.purpose, step.prospect.target.map(|enemy| enemy.name)) {
            (Purpose::Turn, _) if step.stance.formation != troops.formation => {
                order.plainly("forms line, to bring every man to bear")
            }
            (Purpose::Turn, Some(enemy)) => order.plainly(format!("turns to face {enemy}")),
            (Purpose::Turn, None) => order.plainly("turns to meet the enemy"),
            (Purpose::Ladders, _) => order.because(format!("takes its ladders to the wall, {mission}")),
            (Purpose::Place, _) if troops.is_assaulting() => {
                order.because(format!("presses on to {place}, which must be occupied"))
            }
            (Purpose::Place, _) => order.because(format!("closes on {place}, to keep it from the enemy")),
            (_, Some(enemy)) if step.prospect.is_charge => {
                order.because(format!("moves to where it can best charge {enemy}"))
            }
            (Purpose::Flank, Some(enemy)) => order.because(format!("works round for a raking shot at {enemy}")),
            (Purpose::Close, Some(enemy)) => order.because(format!("comes to short range of {enemy}")),
            (Purpose::Cover, _) => order.because(format!("makes for cover, {mission}")),
            _ => order.because(format!("advances {mission}")),
        }
    }
}
