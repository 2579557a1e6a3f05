//! Climbing a tall wall: a whole move, for foot, over a length that nobody defends.

use adelante_engine::UnitId;

use super::leaderless::{leaderless_risk, obeys};
use super::travel::{Arrived, note_move};
use crate::sword::prelude::*;
use crate::tabletop::placing::{Placing, Relocated};
use crate::tabletop::walls::{over_the_wall, tall_wall_beside};

pub fn plugin(world: &mut World) {
    world.add_observer(climb);
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let help = "It spends its whole move getting over the tall wall beside it.";
    tall_wall_beside(table, troop)
        .filter(|_| !troop.is.pinned)
        .map(|_| Action::Climb.button(troop.subject(), "Climb the wall", help))
}

pub fn check(table: &Table, troop: &Troop) -> Ruling {
    let (placing, path) = over_the_wall(table, troop)?;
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
        let moved = Happening::Moved { unit: troop.id, path: order.path.clone(), is_forced: false };
        hand.tell(Rule::Climbing.deed(troop, "climbed the wall").showing(moved));
        hand.commands.entity(troop.entity).insert(AtopWall(table.turn));
        hand.commands.trigger(Relocated(order.placing.clone()));
        note_move(&table, &mut hand, troop, order.path.clone());
        hand.commands.trigger(Arrived(troop.id));
    }
}
