//! Which objective each unit is for.

use adelante_engine::{Feature, Model, TerrainKind};
use adelante_geometry::{Point, least};

use crate::appraisal::{Appraisal, Force};
use crate::view::centre;

/// The place that a unit should make for; `None` if it should stay where it is.
pub fn mission(field: &Appraisal, force: &Force) -> Option<Point> {
    let way_in = |place: &Feature| match place.kind {
        TerrainKind::House if force.unit.model == Model::Rider => {
            place.outline.nearest_on_edge(force.at).move_towards(force.at, 0.9)
        }
        _ => place.outline.centre(),
    };
    let need = |place: &Feature| {
        let at = place.outline.centre();
        let others = field.friends.iter().filter(|other| other.unit.id != force.unit.id && other.is_steady);
        let ahead: f64 = others
            .filter(|other| other.at.distance(at) < force.at.distance(at).min(12.0))
            .map(|other| other.weight)
            .sum();
        // A place that friends can already manage needs nobody more.
        force.at.distance(at) + if ahead > field.enemy_weight_within(12.0, at) * 2.0 { 30.0 } else { 0.0 }
    };
    let wanted =
        least(field.places().filter(|(_, is_ours)| !is_ours), |(place, _)| need(place)).map(|(place, _)| place);
    if field.is_attacking() {
        let prizes = field.view.scene.objectives.iter().filter(|goal| goal.holder == Some(field.side.enemy()));
        let prizes =
            prizes.filter_map(|goal| field.view.unit(goal.prize?)).filter(|prize| prize.pose().is_some()).map(centre);
        let enemy = field.nearest_enemy(force.at).map(|enemy| enemy.at);
        return wanted.map(way_in).or(least(prizes, |at| at.distance(force.at))).or(enemy);
    }
    // A defender needs only one place: it keeps to the nearest that it holds, and fights for another if it holds none.
    let held =
        least(field.places().filter(|(_, is_ours)| *is_ours), |(place, _)| place.outline.distance_to_point(force.at));
    match held {
        Some((place, _))
            if place.outline.distance_to_point(force.at) > 9.0 && force.unit.model != Model::MachineGun =>
        {
            Some(way_in(place))
        }
        Some(_) => None,
        None => wanted.map(way_in),
    }
}
