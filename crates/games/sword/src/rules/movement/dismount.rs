//! Horse that gets down to fight on foot, and mounts again.

use adelante_tabletop::placing::refit::{Refitted, room_to_refit};
use adelante_tabletop::placing::{Placing, Relocated};

use super::leaderless::obeys;
use crate::charts::Game;
use crate::rules::muster::miniature;
use crate::rules::prelude::*;

#[derive(Event)]
pub struct ChangeOver {
    /// The unit as it will be.
    pub body: Body,
    pub placing: Placing,
}

/// There is too little room for the unit to become this.
pub struct NoRoomToBecome(pub Arm);

pub fn plugin(world: &mut World) {
    world.add_observer(change_over);
}

pub fn offer(troop: Troop) -> Option<Choice> {
    if troop.arm == Arm::Horse && troop.game() == Game::Mexico {
        Some(Action::Dismount.button(troop.subject()))
    } else if troop.is_dismounted() && troop.house.is_none() && !troop.is_prone {
        Some(Action::Mount.button(troop.subject()))
    } else {
        None
    }
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Result<ChangeOver, Objection> {
    let troop = profiles.of(table.actor_of(order)?);
    let arm = if troop.is_dismounted() { Arm::Horse } else { Arm::Foot };
    let mut body = Body { arm, ..troop.body.clone() };
    let (model, size) = miniature(&charts, troop.profile.kind(), arm);
    for man in &mut body.men {
        man.model = model;
        man.size = size;
    }
    if body.formation == Formation::Square {
        body.formation = Formation::Line;
    }
    let placing = room_to_refit(&table, &body).ok_or(NoRoomToBecome(arm))?;
    Ok(ChangeOver { body, placing })
}

fn change_over(order: On<ChangeOver>, table: Table, profiles: Profiles, mut commands: RuleCommands) {
    let troop = profiles.of(table.unit(order.body.id));
    commands.trigger(GoUsed::by(troop.body));
    if obeys(&mut commands, troop) {
        commands.trigger(Refitted(order.body.clone()));
        commands.trigger(Relocated(order.placing.clone()));
        commands.log(&*order);
    }
}
