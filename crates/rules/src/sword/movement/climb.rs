//! Climbing a tall wall: a whole move, for foot, over a length that nobody defends.

use adelante_engine::{UnitId, Wall, WallKind};

use super::march::{leaderless_risk, obeys};
use super::placing::{Placing, Relocated, Stance, stand};
use super::slots::ranks;
use super::travel::{Arrived, note_move};
use crate::sword::prelude::*;

pub fn plugin(world: &mut World) {
    world.add_observer(climb);
}

fn gap(troop: &Troop, wall: &Wall) -> Inches {
    troop.bases().map(|base| wall.gap_to(&base)).fold(f64::INFINITY, f64::min)
}

fn wall_beside<'a>(table: &'a Table, troop: &Troop) -> Option<&'a Wall> {
    let can_climb = troop.arm() == Arm::Foot && troop.house.is_none() && !troop.is.pinned;
    let tall = table.ground.walls.iter().filter(|wall| can_climb && wall.kind == WallKind::Tall);
    least(tall, |wall| gap(troop, wall)).filter(|wall| within(gap(troop, wall), table.charts.fire.behind_wall))
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let help = "It spends its whole move getting over the tall wall beside it.";
    wall_beside(table, troop).map(|_| Action::Climb.button(troop.subject(), "Climb the wall", help))
}

pub fn check(table: &Table, troop: &Troop) -> Ruling {
    let wall = wall_beside(table, troop).ok_or("There is no tall wall beside it.")?;
    if let Some(enemy) =
        table.enemies_of(troop.side).find(|enemy| within(gap(enemy, wall), table.charts.fire.behind_wall))
    {
        return Err(format!("It cannot climb a wall defended by {}.", enemy.name).into());
    }
    let (from, top) = (troop.centre(), wall.line.nearest(troop.centre()));
    let over = wall.line.heading().left().or_reversed_towards(Segment::new(from, top).heading());
    let ranks = ranks(troop, Formation::Line);
    let front = Pose::new(top, over).shifted(ranks.depth() + ranks.rank_step() / 2.0 + Wall::THICKNESS, 0.0);
    let placing = stand(table, troop, &Stance::at(front, Formation::Line))?;
    let path = Path::new(from, [top, front.at]);
    let mut preview = Preview::new(format!("{}: climb the wall", troop.name));
    preview.line("Takes", "its whole move", Rule::Climbing.key());
    preview.line("In a melee this turn", signed(table.charts.melee.atop_wall.into()), Rule::Duels.key());
    preview.risks.extend(leaderless_risk(troop));
    preview.marks = vec![Mark::Route(path.clone(), Tone::Plan), placing.ghost()];
    Ok(Checked::new(preview).then(Climb { unit: troop.id, placing, path }).then(GoUsed::by(troop)))
}

#[derive(Event)]
struct Climb {
    unit: UnitId,
    placing: Placing,
    path: Path,
}

fn climb(order: On<Climb>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(order.unit);
    if obeys(&mut hand, troop) {
        let moved = Happening::Moved { unit: troop.id, path: order.path.clone() };
        hand.tell(Rule::Climbing.says(format!("{} climbed the wall.", troop.name)).by(troop.side).showing(moved));
        hand.commands.entity(troop.entity).insert(AtopWall(table.turn));
        hand.commands.trigger(Relocated(order.placing.clone()));
        note_move(&table, &mut hand, troop, order.path.clone());
        hand.commands.trigger(Arrived(troop.id));
    }
}
