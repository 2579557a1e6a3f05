//! Storming a fort: foot charges the men on its wall, and crosses if it beats them.

use adelante_engine::Wall;
use adelante_tabletop::movement::climbing::landing;
use adelante_tabletop::movement::pathfinder::Pathfinder;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::placing::{Placing, Stance};
use adelante_tabletop::terrain::doors::door;

use crate::rules::prelude::*;

/// From the middle of a wall to the middle of a man at its foot.
pub const FOOT_OF_WALL: Inches = 0.55;

/// The way to the foot of a fort's wall that the target mans, and the top of that wall, facing in.
pub fn escalade(table: &Table, unit: &Body, target: &Body, turns: impl Fn(&Route) -> f64) -> Option<(Route, Pose)> {
    if unit.arm != Arm::Foot || target.house.is_some() {
        return None;
    }
    let ground = &table.ground;
    let from = unit.centre();
    let top_before = |wall: &Wall, man: Base| {
        let at = wall.line.nearest(man.at());
        let inwards = wall.line.heading().left().or_reversed_towards(Heading::between(at, man.at())?);
        let is_across = (from - at).dot(inwards.vector()) < 0.0;
        let holds_wall = within(wall.gap_to(&man), table.rules.behind_wall) && !ground.is_outside(wall, man.at());
        (is_across && holds_wall).then_some(Pose::new(at, inwards))
    };
    let forts = ground.walls.iter().filter(|wall| wall.kind.is_fort());
    let tops = forts.flat_map(|wall| target.bases().filter_map(move |man| top_before(wall, man)));
    let top = min_by_score(tops, |top| top.at.distance(from))?;

    let foot = top.offset(-FOOT_OF_WALL, 0.0);
    let start = match unit.house {
        Some(house) => door(ground, ground.feature(house), foot),
        None => min_by_score(unit.bases(), |base| base.gap_to_point(foot))?.at(),
    };
    let route = Pathfinder::new(table, unit, start, Some(target.id)).route(&Path::new(start, [foot]), turns)?;
    Some((route, top))
}

/// Where the winners stand once they are over the wall, if there is room.
pub fn inside(table: &Table, unit: &Body, top: Pose) -> Option<Placing> {
    landing(table, unit, Stance::desperate(top, Formation::Line))
}
