//! Knocking walls down, and getting over them.

use adelante_engine::{Ground, Wall};

use super::gait::{is_barred, solids_near};
use super::placing::{Placing, Stance, stand, stand_huddled};
use super::prelude::*;
use super::slots::ranks;

/// How much further than its own depth from a wall a unit may go, to find room once it is over.
const FURTHER_IN: [Inches; 5] = [0.0, 1.0, 2.0, 3.0, 4.0];

/// The lengths of wall inside a circle.
pub fn walls_within(ground: &Ground, centre: Point, radius: Inches) -> Vec<Wall> {
    let cut = |wall: &Wall| wall.line.cut_by_circle(centre, radius).map(|(line, _)| Wall { line, ..*wall });
    ground.walls.iter().filter_map(cut).collect()
}

/// Knocks down whatever wall is inside a circle.
pub fn breach(ground: &mut Ground, centre: Point, radius: Inches) {
    ground.breaches.extend(walls_within(ground, centre, radius));
    let left_of = |wall: &Wall| {
        let kind = wall.kind;
        let lines = wall.line.cut_by_circle(centre, radius).map_or(vec![wall.line], |(_, rest)| rest);
        lines.into_iter().map(move |line| Wall { kind, line })
    };
    ground.walls = ground.walls.iter().flat_map(left_of).collect();
}

fn gap(troop: &Body, wall: &Wall) -> Inches {
    troop.bases().map(|base| wall.gap_to(&base)).fold(f64::INFINITY, f64::min)
}

/// The nearest tall wall that a unit of foot is right up against.
pub fn tall_wall_beside<'a>(table: &'a Board<impl Mustered>, troop: &Body) -> Option<&'a Wall> {
    let can_climb = troop.arm() == Arm::Foot && troop.house.is_none();
    let tall = table.ground.walls.iter().filter(|wall| can_climb && wall.kind.is_tall());
    min_by_score(tall, |wall| gap(troop, wall)).filter(|wall| within(gap(troop, wall), table.drill.behind_wall))
}

/// Where a unit would stand on the far side of the tall wall beside it, and its way there.
pub fn over_the_wall(table: &Board<impl Mustered>, troop: &Body) -> Result<(Placing, Path), Refusal> {
    let wall = tall_wall_beside(table, troop).ok_or("There is no tall wall beside it.")?;
    let from = troop.centre();
    let foot = min_by_score(troop.bases(), |base| wall.gap_to(base)).map_or(from, |base| base.at());
    let top = wall.line.nearest(if within(wall.line.distance_to_point(from), 2.5) { from } else { foot });
    if is_barred(&table.ground, Segment::new(foot, top.move_towards(foot, Wall::THICKNESS))) {
        return Err("It cannot get to the foot of the wall.".into());
    }
    // Only the length that it would cross matters, however long the wall is.
    let crossed = wall.line.cut_by_circle(top, 3.0).map_or(*wall, |(line, _)| Wall { line, ..*wall });
    if let Some(enemy) =
        table.enemies_of(troop.side).find(|enemy| within(gap(enemy, &crossed), table.drill.behind_wall))
    {
        return Err(format!("It cannot climb a wall defended by {}.", enemy.name).into());
    }
    let over = wall.line.heading().left().or_reversed_towards(Segment::new(foot, wall.line.nearest(foot)).heading());
    let placing = landing(table, troop, Stance::at(Pose::new(top, over), Formation::Line));
    let placing = placing.ok_or("There is no room on the other side.")?;
    let path = Path::new(foot, [top, placing.pose.at]);
    Ok((placing, path))
}

/// Where a unit stands once it is over a wall, if there is room. `top` is on the wall, facing the way that it goes.
pub fn landing(table: &Board<impl Mustered>, troop: &Body, top: Stance) -> Option<Placing> {
    let ranks = ranks(table.drill, troop, top.formation);
    let foot = top.front.offset(Wall::THICKNESS, 0.0);
    let stance_at = |beyond: Inches| {
        let front = top.front.shifted(Wall::THICKNESS + ranks.rank_step() / 2.0 + beyond, 0.0);
        let way = Segment::new(foot, front.at);
        let is_built_on = solids_near(&table.ground, way, 0.0).any(|solid| solid.outline.meets(way));
        (!is_built_on && !is_barred(&table.ground, way)).then(|| Stance { front, ..top.clone() })
    };
    let mut in_line = FURTHER_IN.into_iter().filter_map(|further| stance_at(ranks.depth() + further));
    let in_line = in_line.find_map(|stance| stand(table, troop, &stance).ok());
    in_line.or_else(|| stand_huddled(table, troop, &stance_at(0.0)?, |_| true))
}
