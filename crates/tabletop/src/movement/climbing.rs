//! Getting over a tall wall.

use adelante_engine::{UnitId, Wall};
use adelante_geometry::{Inches, Path, Pose, Segment, min_by_score, within};
use bevy_ecs::prelude::*;

use crate::components::{Arm, Formation};
use crate::placing::{Placing, Stance, stand, stand_huddled};
use crate::ranks::slots::ranks;
use crate::table::{Body, Table};
use crate::terrain::movement_class::{is_barred, solids_near};

/// How much further than its own depth from a wall a unit may go, to find room once it is over.
const FURTHER_IN: [Inches; 5] = [0.0, 1.0, 2.0, 3.0, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CannotClimb {
    NoWall,
    CannotReachWall,
    Defended(UnitId),
    NoRoomBeyond,
}

fn gap(unit: &Body, wall: &Wall) -> Inches {
    unit.bases().map(|base| wall.gap_to(&base)).fold(f64::INFINITY, f64::min)
}

/// The nearest tall wall that a unit of foot is right up against.
pub fn tall_wall_beside<'a>(table: &'a Table, unit: &Body) -> Option<&'a Wall> {
    let can_climb = unit.arm == Arm::Foot && unit.house.is_none();
    let tall = table.ground.walls.iter().filter(|wall| can_climb && wall.kind.is_tall());
    min_by_score(tall, |wall| gap(unit, wall)).filter(|wall| within(gap(unit, wall), table.rules.behind_wall))
}

/// Where a unit would stand on the far side of the tall wall beside it, and its way there.
pub fn over_the_wall(table: &Table, unit: &Body) -> Result<(Placing, Path), CannotClimb> {
    let wall = tall_wall_beside(table, unit).ok_or(CannotClimb::NoWall)?;
    let from = unit.centre();
    let foot = min_by_score(unit.bases(), |base| wall.gap_to(base)).map_or(from, |base| base.at());
    let top = wall.line.nearest(if within(wall.line.distance_to_point(from), 2.5) { from } else { foot });
    if is_barred(&table.ground, Segment::new(foot, top.move_towards(foot, Wall::THICKNESS))) {
        return Err(CannotClimb::CannotReachWall);
    }
    // Only the length that it would cross matters, however long the wall is.
    let crossed = wall.line.cut_by_circle(top, 3.0).map_or(*wall, |(line, _)| Wall { line, ..*wall });
    if let Some(enemy) = table.enemies_of(unit.side).find(|enemy| within(gap(enemy, &crossed), table.rules.behind_wall))
    {
        return Err(CannotClimb::Defended(enemy.id));
    }
    let over = wall.line.heading().left().or_reversed_towards(Segment::new(foot, wall.line.nearest(foot)).heading());
    let placing = landing(table, unit, Stance::at(Pose::new(top, over), Formation::Line));
    let placing = placing.ok_or(CannotClimb::NoRoomBeyond)?;
    let path = Path::new(foot, [top, placing.pose.at]);
    Ok((placing, path))
}

/// Where a unit stands once it is over a wall, if there is room. `top` is on the wall, facing the way that it goes.
pub fn landing(table: &Table, unit: &Body, top: Stance) -> Option<Placing> {
    let ranks = ranks(&table.rules, unit, top.formation);
    let foot = top.front.offset(Wall::THICKNESS, 0.0);
    let stance_at = |beyond: Inches| {
        let front = top.front.shifted(Wall::THICKNESS + ranks.rank_step() / 2.0 + beyond, 0.0);
        let way = Segment::new(foot, front.at);
        let is_built_on = solids_near(&table.ground, way, 0.0).any(|solid| solid.outline.meets(way));
        (!is_built_on && !is_barred(&table.ground, way)).then(|| Stance { front, ..top.clone() })
    };
    let mut in_line = FURTHER_IN.into_iter().filter_map(|further| stance_at(ranks.depth() + further));
    let in_line = in_line.find_map(|stance| stand(table, unit, &stance).ok());
    in_line.or_else(|| stand_huddled(table, unit, &stance_at(0.0)?, |_| true))
}
