//! The ground that fire makes good or bad to stand on: the wedges off a unit's flanks, and the reach of canister.

use adelante_geometry::{Inches, Outline, Point, Pose, within};

use super::prelude::*;
use crate::rules::fire::Gunnery;
use crate::rules::fire::flanks::Flanks;

/// How far out an enfilade wedge is drawn at the least, and how far past a firer who is in it.
const WEDGE_LENGTH: Inches = 14.0;
const PAST_THE_FIRER: Inches = 3.0;
/// A move that ends further than this from a wedge's end or from canister's reach has no use for seeing it.
const NEAR: Inches = 10.0;
const MAX_WEDGES: usize = 3;

/// `arc` is its whole width, in degrees.
fn sector(apex: Pose, arc: f64, length: Inches) -> Outline {
    let edge = |step: i32| apex.at + apex.facing.turned(f64::from(step) * arc / 8.0).vector() * length;
    Outline::from([apex.at].into_iter().chain((-4..=4).map(edge)).collect::<Vec<Point>>())
}

/// The wedge that the firer is in, if he is in one.
pub fn wedge_in_use(flanks: Flanks) -> Vec<Mark> {
    let Some(end) = flanks.ends.into_iter().find(|end| flanks.has_firer_off(*end)) else { return Vec::new() };
    let length = (end.at.distance(flanks.firer) + PAST_THE_FIRER).max(WEDGE_LENGTH);
    vec![
        Mark::Area(sector(end, flanks.arc, length), Tone::Guide),
        Mark::Tag(end.offset(length / 2.0, 0.0), format!("In the {}° enfilade arc", flanks.arc)),
    ]
}

/// The enemy's wedges that are nearest to where a unit has arrived.
pub fn wedges_near(table: &Table, charts: &Charts, gunnery: &Gunnery, arrived: &Body) -> Vec<Mark> {
    let enemies = table.enemies_of(arrived.side).filter(|enemy| enemy.is_present() && gunnery.has_weapon_out(arrived));
    let mut ends: Vec<(Inches, Flanks, Pose)> = Vec::new();
    for flanks in enemies.filter_map(|enemy| Flanks::of(charts, enemy, arrived)) {
        ends.extend(flanks.ends.map(|end| (end.offset(WEDGE_LENGTH / 2.0, 0.0).distance(flanks.firer), flanks, end)));
    }
    ends.retain(|(distance, ..)| within(*distance, WEDGE_LENGTH / 2.0 + NEAR));
    ends.sort_by(|(one, ..), (other, ..)| one.total_cmp(other));
    let draw = |(_, flanks, end): (Inches, Flanks, Pose)| {
        if flanks.has_firer_off(end) {
            return wedge_in_use(flanks);
        }
        vec![Mark::Area(sector(end, flanks.arc, WEDGE_LENGTH), Tone::Guide)]
    };
    ends.into_iter().take(MAX_WEDGES).flat_map(draw).collect()
}

/// The ground that the enemy's guns sweep with canister, for those near where a unit has arrived.
pub fn canister_near(table: &Table, charts: &Charts, gunnery: &Gunnery, arrived: &Body) -> Vec<Mark> {
    let chart = &charts.fire;
    let mut marks = Vec::new();
    for gun in table.enemies_of(arrived.side).filter(|enemy| enemy.is_present() && gunnery.has_weapon_out(enemy)) {
        let Some(piece) = gun.piece.and_then(|piece| piece.base) else { continue };
        if within(arrived.gap_to_point(piece.at()), chart.canister_range + NEAR) {
            let reach = chart.canister_range + piece.size.depth / 2.0;
            marks.push(Mark::Area(sector(piece.pose, chart.arc * 2.0, reach), Tone::Danger));
            marks.push(Mark::Tag(piece.pose.offset(reach * 0.7, 0.0), "Canister".into()));
        }
    }
    marks
}
