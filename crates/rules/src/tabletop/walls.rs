//! Knocking walls down, and getting over them.

use adelante_engine::{Ground, Wall};

use super::placing::{Placing, Stance, stand};
use super::prelude::*;
use super::slots::ranks;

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
    least(tall, |wall| gap(troop, wall)).filter(|wall| within(gap(troop, wall), table.drill.behind_wall))
}

/// Where a unit would stand on the far side of the tall wall beside it, and its way there.
pub fn over_the_wall(table: &Board<impl Mustered>, troop: &Body) -> Result<(Placing, Path), Refusal> {
    let wall = tall_wall_beside(table, troop).ok_or("There is no tall wall beside it.")?;
    let (from, ranks) = (troop.centre(), ranks(table.drill, troop, Formation::Line));
    let foot = least(troop.bases(), |base| wall.gap_to(base)).map_or(from, |base| base.at());
    let top = wall.line.nearest(if within(wall.line.distance_to_point(from), 2.5) { from } else { foot });
    // Only the length that it would cross matters, however long the wall is.
    let crossed = wall.line.cut_by_circle(top, 3.0).map_or(*wall, |(line, _)| Wall { line, ..*wall });
    if let Some(enemy) =
        table.enemies_of(troop.side).find(|enemy| within(gap(enemy, &crossed), table.drill.behind_wall))
    {
        return Err(format!("It cannot climb a wall defended by {}.", enemy.name).into());
    }
    let over = wall.line.heading().left().or_reversed_towards(Segment::new(foot, wall.line.nearest(foot)).heading());
    let front = Pose::new(top, over).shifted(ranks.depth() + ranks.rank_step() / 2.0 + Wall::THICKNESS, 0.0);
    let mut spots = [0.0, 1.0, 2.0].map(|further| front.shifted(further, 0.0)).into_iter();
    let stand_at = |front| stand(table, troop, &Stance::at(front, Formation::Line));
    let is_outdoors = |placing: &Placing| placing.house.is_none();
    let placing = spots
        .find_map(|front| stand_at(front).ok().filter(is_outdoors))
        .ok_or("There is no room on the other side.")?;
    let path = Path::new(foot, [top, placing.pose.at]);
    Ok((placing, path))
}
