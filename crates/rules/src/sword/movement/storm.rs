//! Storming a fort: foot charges the men on its wall, and crosses if it beats them.

use adelante_engine::Wall;

use crate::sword::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::placing::{Placing, Stance};
use crate::tabletop::routing::{Wayfinder, door};
use crate::tabletop::walls::landing;

/// From the middle of a wall to the middle of a man at its foot.
pub const FOOT_OF_WALL: Inches = 0.55;

/// The way to the foot of a fort's wall that the target mans, and the top of that wall, facing in.
pub fn escalade(table: &Table, troop: &Troop, target: &Troop, turns: impl Fn(&Route) -> f64) -> Option<(Route, Pose)> {
    if troop.arm() != Arm::Foot || target.house.is_some() {
        return None;
    }
    let (ground, from) = (&table.ground, troop.centre());
    let top_before = |wall: &Wall, man: Base| {
        let at = wall.line.nearest(man.at());
        let inwards = wall.line.heading().left().or_reversed_towards(Heading::between(at, man.at())?);
        let is_across = (from - at).dot(inwards.vector()) < 0.0;
        let holds_wall = within(wall.gap_to(&man), table.charts.fire.behind_wall) && !ground.is_outside(wall, man.at());
        (is_across && holds_wall).then_some(Pose::new(at, inwards))
    };
    let forts = ground.walls.iter().filter(|wall| wall.kind.is_fort());
    let tops = forts.flat_map(|wall| target.bases().filter_map(move |man| top_before(wall, man)));
    let top = min_by_score(tops, |top| top.at.distance(from))?;
    let foot = top.offset(-FOOT_OF_WALL, 0.0);
    let start = match troop.house {
        Some(house) => door(ground, ground.feature(house), foot),
        None => min_by_score(troop.bases(), |base| base.gap_to_point(foot))?.at(),
    };
    let route = Wayfinder::new(table, troop, start, Some(target.id)).route(&Path::new(start, [foot]), turns)?;
    Some((route, top))
}

/// Where the winners stand once they are over the wall, if there is room.
pub fn inside(table: &Table, troop: &Troop, top: Pose) -> Option<Placing> {
    landing(table, troop, Stance::desperate(top, Formation::Line))
}
