//! Horse that gets down to fight on foot, and mounts again.

use adelante_engine::UnitId;
use adelante_engine::components::Figure;

use super::march::{leaderless_risk, obeys};
use crate::sword::charts::Game;
use crate::sword::muster::miniature;
use crate::sword::prelude::*;
use crate::tabletop::placing::{Placing, Relocated, Stance, stand};

/// How far back a unit may step to find room for its horses.
const GROUND_GIVEN: [Inches; 3] = [0.0, 0.5, 1.25];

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
    let (mut body, pose) = (troop.body_as(arm), troop.pose.ok_or("It is not on the table.")?);
    let (model, size) = miniature(&table.charts, &troop.profile.kind.1, arm);
    body.men.iter_mut().for_each(|man| (man.model, man.size) = (model, size));
    let formation = if troop.formation == Formation::Square { Formation::Line } else { troop.formation };
    let stand_back = |back: Inches| stand(table, &body, &Stance::at(pose.shifted(-back, 0.0), formation)).ok();
    let placing = GROUND_GIVEN.into_iter().filter_map(stand_back).find(|placing| placing.house.is_none());
    let placing = placing.ok_or_else(|| format!("There is no room to {verb} here."))?;

    let mut preview = Preview::new(format!("{}: {verb}", troop.name));
    preview.line("Takes", "its move; it may still fire", Rule::Dismounting.key());
    preview.risks.extend(leaderless_risk(troop));
    preview.marks.push(placing.ghost());
    Ok(Checked::new(preview).then(ChangeOver { unit: troop.id, arm, placing }).then(GoUsed::by(troop)))
}

#[derive(Event)]
struct ChangeOver {
    unit: UnitId,
    arm: Arm,
    placing: Placing,
}

fn change_over(order: On<ChangeOver>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(order.unit);
    if !obeys(&mut hand, troop) {
        return;
    }
    let (model, size) = miniature(&table.charts, &troop.profile.kind.1, order.arm);
    for man in &troop.men {
        hand.commands.entity(man.entity).insert(Figure { number: man.number, model, size });
    }
    hand.commands.entity(troop.entity).insert(order.arm);
    hand.commands.trigger(Relocated(order.placing.clone()));
    let deed = if order.arm == Arm::Foot { "dismounted" } else { "mounted" };
    hand.tell(Rule::Dismounting.says(format!("{} {deed}.", troop.name)).by(troop.side));
}
