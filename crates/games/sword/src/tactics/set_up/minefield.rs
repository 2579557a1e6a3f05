//! Where to lay mines: where the enemy must come or will shelter, away from other mines and from its own men.

use super::posting::approaches;
use crate::charts::MineSize;
use crate::keys::Trigger;
use crate::rules::explosives::blast::{Blast, Source};
use crate::tactics::mines::toll;
use crate::tactics::prelude::*;

/// How many spots it considers for a mine, and how far from one of its units.
const SPOTS: usize = 120;
const NEAR_A_POST: Inches = 17.0;

// What each of these is worth, against a point of the enemy's way in the open.
const IN_A_RIVERBED: f64 = 2.0;
const UNDER_A_ROAD: f64 = 1.0;
const OWN_MAN: f64 = 2.5;

pub fn lay_mine(field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
    let (choice, size) = match field.choice(Subject::Side, Action::LayLargeMine) {
        Some(choice) => (choice, MineSize::Large),
        None => (field.choice(Subject::Side, Action::LaySmallMine)?, MineSize::Small),
    };
    let ways: Vec<Point> = field.places().flat_map(|(place, _)| approaches(field, place)).collect();
    let mut blasts = Vec::new();
    for _ in 0..SPOTS {
        let post = rng.pick(&field.friends)?.at;
        blasts.push(Blast::new(&rules.charts, Source::Mine(size), rng.near(post, NEAR_A_POST)));
    }

    // A beginner leaves the timing to a standing order, which calls a mine too late for its fuse.
    let trigger = if field.is_beginner() { Trigger::Either } else { Trigger::Never };
    for Scored { item: blast, .. } in best_first(blasts, |blast| appeal(field, rules, &ways, *blast)) {
        if let Some(order) = field.legal(filled(choice, [Value::Point(blast.centre), Value::Option(trigger.key())])) {
            return Some(order.because("lays a mine where the attack is likely to come"));
        }
    }
    None
}

fn appeal(field: &Appraisal, rules: &Rules, ways: &[Point], blast: Blast) -> f64 {
    let is_in_blast = |at: Point| at.distance(blast.centre) < blast.size.reach();
    let mut traffic = 0.0;
    for &point in ways.iter().filter(|point| is_in_blast(**point)) {
        traffic += if field.is_in(TerrainKind::Riverbed, point) { IN_A_RIVERBED } else { 1.0 };
    }
    let other_mines = rules.mines.of(field.side).iter().filter(|laid| is_in_blast(laid.at)).count();
    let road = if field.is_in(TerrainKind::Road, blast.centre) { UNDER_A_ROAD } else { 0.0 };
    traffic / (1.0 + other_mines as f64) + road - toll(rules, &field.friends, blast) * OWN_MAN
}
