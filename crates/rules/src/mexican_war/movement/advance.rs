//! One order for a whole brigade: every unit that may move goes a full move straight ahead.

use super::march::{self, March};
use super::pace::Pace;
use crate::mexican_war::brigades::Brigade;
use crate::mexican_war::prelude::*;
use crate::tabletop::marks::ON_THE_SPOT;

/// How far inside the table's edge an advance is aimed.
const EDGE_ROOM: Inches = 0.5;

/// Squares, garrisons and guns in action stay as they are.
fn marchers<'a>(table: &'a Table, brigade: &'a Brigade) -> impl Iterator<Item = &'a Troop> {
    table.members(brigade).filter(|troop| {
        let is_posted = troop.is_in_square() || troop.house.is_some() || troop.arm() == Arm::Gun && !troop.is.hitched;
        !is_posted && troop.orders.is_some_and(|orders| !orders.has_marched) && !table.is_charged(troop)
    })
}

pub fn offer(table: &Table, brigade: &Brigade) -> Option<Choice> {
    let help = "All who may move go straight ahead, at the pace of the slowest. Squares and guns in action stay.";
    let is_useful = marchers(table, brigade).count() > 1 && marchers(table, brigade).any(|troop| !troop.is_officer());
    is_useful.then(|| Action::Advance.button(Subject::Side, "Advance together", help))
}

/// Those in front go first, and each is measured on the table as the last left it.
pub fn check(table: &Table, brigade: &Brigade) -> Ruling {
    let mut marchers: Vec<(&Troop, Pose)> =
        marchers(table, brigade).filter_map(|troop| Some((troop, troop.pose?))).collect();
    let ahead: Point = marchers.iter().map(|(_, pose)| pose.facing.vector()).sum();
    marchers.sort_by(|(_, a), (_, b)| ahead.dot(b.at).total_cmp(&ahead.dot(a.at)));
    let paces = marchers.iter().map(|(troop, _)| Pace::of(table, troop, troop.formation).full);
    let distance = paces.fold(f64::INFINITY, f64::min);

    let (mut after, mut marches) = (table.clone(), Vec::new());
    let mut preview = Preview::new(format!("{}: advance together", brigade.name));
    for (troop, pose) in marchers {
        let goal = pose.offset(distance, 0.0).clamp(Point::splat(EDGE_ROOM), table.ground.size - EDGE_ROOM);
        let march = march::measure(&after, troop, (&[goal], Some(pose.facing)), troop.formation, None).ok();
        let Some(March { spent, went, .. }) = march.filter(|it| it.went.path.length() >= ON_THE_SPOT) else {
            preview.line(&troop.name, "is blocked", Rule::Movement.key());
            continue;
        };
        preview.line(&troop.name, inches(went.path.length()), Rule::Movement.key());
        preview.marks.extend([Mark::Route(went.path.clone(), Tone::Plan), went.placing.ghost()]);
        after.suppose(troop.placed(&went.placing));
        marches.push((spent, went));
    }
    if marches.is_empty() {
        return Err("No unit of the brigade can go straight ahead.".into());
    }
    Ok(marches.into_iter().fold(Checked::new(preview), |checked, (spent, went)| checked.then(spent).then(went)))
}
