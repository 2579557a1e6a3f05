//! Lying down and standing, mounting and dismounting, limbering and unlimbering: a point each.

use crate::santa_anna::muster::{man, piece};
use crate::santa_anna::prelude::*;
use crate::tabletop::figures::{Refitted, room_to_refit};
use crate::tabletop::placing::{Placing, Relocated, Stance, stand, stand_near};

/// A unit that has mounted, dismounted, limbered or unlimbered is now so, and has lost any aim.
#[derive(Event)]
struct Changed {
    unit: Entity,
    is_hitched: bool,
    is_dismounted: bool,
}

#[derive(Event)]
struct LaidDown(Entity, bool);

/// A unit dresses its ranks where it stands, in a new formation if one is given.
#[derive(Event)]
pub struct Reformed(pub UnitId, pub Option<Formation>);

pub fn plugin(world: &mut World) {
    world.add_observer(change);
    world.add_observer(reform);
    world.add_observer(|laid: On<LaidDown>, mut commands: Commands| {
        _ = commands.entity(laid.0).remove::<Prone>().insert_if(Prone, || laid.1)
    });
}

pub fn offer(troop: &Troop) -> Vec<Choice> {
    let is_free = !troop.is.prone && !troop.is.rallying && troop.house.is_none() && troop.nerve() < Nerve::Broken;
    let is_afoot = troop.arm() != Arm::Horse && !troop.is.hitched;
    let can_limber = troop.arm() == Arm::Gun && !troop.is.hitched && !troop.has(Trait::FixedMount);
    let all = [
        (is_free && is_afoot, Action::LieDown, "Lie down", "Harder to hit, but it can neither move nor reload."),
        (troop.is.prone, Action::StandUp, "Stand up", "It can move and reload again."),
        (
            is_free && troop.arm() == Arm::Horse,
            Action::Dismount,
            "Dismount",
            "It fights on foot, with its horses led behind.",
        ),
        (is_free && troop.is.dismounted, Action::Mount, "Mount", "Back into the saddle."),
        (is_free && can_limber, Action::Limber, "Limber", "Faster on the move, and unable to fire."),
        (is_free && troop.is.hitched, Action::Unlimber, "Unlimber", "Ready to fire, and moved only by hand."),
    ];
    all.into_iter()
        .filter(|(is_offered, ..)| *is_offered)
        .map(|(_, action, label, help)| action.button(troop.subject(), label, help))
        .collect()
}

/// An order that costs one point, with its words before and after.
pub fn for_a_point(troop: &Troop, (order, deed): (&str, &str), rule: Rule) -> Checked {
    let mut preview = Preview::new(format!("{}: {order}", troop.name));
    preview.line("Costs", format!("1 of {}", counted(troop.points.count, "point")), rule.key());
    Checked::new(preview).then(Spent(troop.id, 1)).then(Told(rule.deed(troop, deed)))
}

pub fn check_prone(troop: &Troop) -> Ruling {
    let words = if troop.is.prone { ("stand up", "stood up") } else { ("lie down", "lay down") };
    Ok(for_a_point(troop, words, Rule::Formations).then(LaidDown(troop.entity, !troop.is.prone)))
}

pub fn check_mount(table: &Table, troop: &Troop) -> Ruling {
    let (arm, words) =
        if troop.is.dismounted { (Arm::Horse, ("mount", "mounted")) } else { (Arm::Foot, ("dismount", "dismounted")) };
    let mut body = Body { arm, ..troop.body.clone() };
    body.men.iter_mut().for_each(|figure| (figure.model, figure.size) = man(&table.charts, arm));
    if arm == Arm::Horse && body.formation == Formation::Square {
        body.formation = Formation::Line;
    }
    let changed = Changed { unit: troop.entity, is_hitched: false, is_dismounted: arm == Arm::Foot };
    refitting(table, for_a_point(troop, words, Rule::Formations).then(changed), body)
}

pub fn check_limber(table: &Table, troop: &Troop) -> Ruling {
    let (is_hitched, mut body) = (!troop.is.hitched, troop.body.clone());
    let words = if is_hitched { ("limber", "limbered") } else { ("unlimber", "unlimbered") };
    body.piece.iter_mut().for_each(|gun| (gun.model, gun.size) = piece(&table.charts, is_hitched));
    let changed = Changed { unit: troop.entity, is_hitched, is_dismounted: false };
    refitting(table, for_a_point(troop, words, Rule::Guns).then(changed), body)
}

fn refitting(table: &Table, mut checked: Checked, body: Body) -> Ruling {
    let placing = room_to_refit(table, &body).ok_or("There is no room for that here.")?;
    checked.preview.marks.push(placing.ghost());
    Ok(checked.then(Refitted(body)).then(Relocated(placing)))
}

fn change(changed: On<Changed>, mut commands: Commands) {
    let mut unit = commands.entity(changed.unit);
    unit.remove::<(Hitched, Dismounted, Aimed)>();
    unit.insert_if(Hitched, || changed.is_hitched).insert_if(Dismounted, || changed.is_dismounted);
}

fn dressed(table: &Table, troop: &Troop, formation: Formation) -> Option<Placing> {
    let stance = Stance { trail: troop.trail.clone(), ..Stance::desperate(troop.pose?, formation) };
    // Only men who have no place yet are worth moving the whole unit for.
    let has_newcomers = troop.men.iter().any(|man| man.base.is_none());
    stand(table, troop, &stance).ok().or_else(|| if has_newcomers { stand_near(table, troop, &stance) } else { None })
}

fn reform(reformed: On<Reformed>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let troop = table.troop(reformed.0);
    if let Some(placing) = dressed(&table, troop, reformed.1.unwrap_or(troop.formation)) {
        commands.trigger(Relocated(placing));
    }
}
