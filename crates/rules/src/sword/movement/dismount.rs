//! Horse that gets down to fight on foot, and mounts again.

use super::leaderless::{leaderless_risk, obeys};
use crate::sword::charts::Game;
use crate::sword::muster::miniature;
use crate::sword::prelude::*;
use crate::tabletop::figures::{Refitted, room_to_refit};
use crate::tabletop::placing::{Placing, Relocated};

pub fn plugin(world: &mut World) {
    world.add_observer(change_over);
}

pub fn offer(troop: &Troop) -> Option<Choice> {
    if troop.arm() == Arm::Horse && troop.game() == Game::Mexico {
        let help = "It spends its move getting down. It then fires, climbs and fights as foot.";
        return Some(Action::Dismount.button(troop.subject(), "Dismount", help));
    }
    (troop.is_dismounted() && troop.house.is_none() && !troop.is.pinned)
        .then(|| Action::Mount.button(troop.subject(), "Mount", "It spends its move getting back into the saddle."))
}

pub fn check(table: &Table, troop: &Troop) -> Ruling {
    let (arm, verb) = if troop.is_dismounted() { (Arm::Horse, "mount") } else { (Arm::Foot, "dismount") };
    let mut body = troop.body_as(arm);
    let (model, size) = miniature(&table.charts, &troop.profile.kind.1, arm);
    body.men.iter_mut().for_each(|man| (man.model, man.size) = (model, size));
    if body.formation == Formation::Square {
        body.formation = Formation::Line;
    }
    let placing = room_to_refit(table, &body).ok_or_else(|| format!("There is no room to {verb} here."))?;

    let mut preview = Preview::new(format!("{}: {verb}", troop.name));
    preview.line("Takes", "its move; it may still fire", Rule::Dismounting.key());
    preview.risks.extend(leaderless_risk(troop));
    preview.marks.push(placing.ghost());
    Ok(Checked::new(preview).then(ChangeOver { body, placing }).then(GoUsed::by(troop)))
}

#[derive(Event)]
struct ChangeOver {
    body: Body,
    placing: Placing,
}

fn change_over(order: On<ChangeOver>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(order.body.id);
    if !obeys(&mut hand, troop) {
        return;
    }
    hand.commands.trigger(Refitted(order.body.clone()));
    hand.commands.trigger(Relocated(order.placing.clone()));
    let deed = if order.body.arm() == Arm::Foot { "dismounted" } else { "mounted" };
    hand.tell(Rule::Dismounting.deed(troop, deed));
}
