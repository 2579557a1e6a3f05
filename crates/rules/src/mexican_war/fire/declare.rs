//! Naming targets. Nothing is rolled until both sides have done so.

use super::Salvo;
use super::shot::{Shot, targets, why_silent};
use crate::mexican_war::morale::Test;
use crate::mexican_war::prelude::*;

/// In choosing a best target, what one more casualty is worth beside a unit shaken.
const CASUALTY_WORTH: f64 = 0.1;

/// So much that a charger always comes first.
const CHARGER_WORTH: f64 = 100.0;

#[derive(Event)]
struct Aimed(Entity, Declared);

pub fn plugin(world: &mut World) {
    world.add_observer(|aimed: On<Aimed>, mut commands: Commands| _ = commands.entity(aimed.0).insert(aimed.1));
}

/// A side's units that fire in this phase, have something to fire at, and have yet to say what.
pub fn undeclared(table: &Table, salvo: Salvo, side: SideId) -> impl Iterator<Item = &Troop> {
    table.army(side).filter(move |troop| {
        let is_ready = Salvo::of(troop) == salvo && troop.declared.is_none() && why_silent(table, troop).is_none();
        is_ready && targets(table, troop).next().is_some()
    })
}

/// What a standing answer is given to.
pub fn question(salvo: Salvo) -> &'static str {
    if salvo == Salvo::Artillery { "Artillery fire" } else { "Small-arms fire" }
}

pub fn offer(table: &Table, salvo: Salvo, side: SideId) -> Vec<Choice> {
    let of_unit = |troop: &Troop| {
        let targets = FieldKind::Unit(targets(table, troop).map(|target| target.id).collect());
        let help = "Names its target. Both sides' dice are rolled together afterwards.";
        [
            Action::Fire.choice(troop.subject(), Gesture::Attack, "Fire", help).asking("Target", targets),
            Action::HoldFire.choice(troop.subject(), Gesture::Pass, "Hold fire", "It does not fire this turn."),
        ]
    };
    let mut choices: Vec<Choice> = undeclared(table, salvo, side).flat_map(of_unit).collect();
    if !choices.is_empty() {
        let help = "Each unit with no target yet fires at a charger, or else where it is likeliest to shake the enemy.";
        choices.insert(
            0,
            Action::FireAtWill.button(Subject::Side, "Fire at will", help).foremost().answering(question(salvo)),
        );
    }
    choices
}

pub fn check(table: &Table, firer: &Troop, order: &Order) -> Ruling {
    let shot = Shot::measure(table, firer, table.named_in(order)?)?;
    Ok(Checked::new(shot.preview(table)).then(Aimed(firer.entity, Declared(Some(shot.target.id)))))
}

pub fn check_hold(troop: &Troop) -> Ruling {
    Ok(Checked::new(Preview::new(format!("{}: hold fire", troop.name))).then(Aimed(troop.entity, Declared(None))))
}

/// A unit tests once however often it is hit, so fire that is already coming its way makes it a poorer target.
pub fn check_at_will(table: &Table, salvo: Salvo, side: SideId) -> Ruling {
    let mut shots: Vec<Shot> = super::declared(table).filter(|shot| shot.firer.side == side).collect();
    let already = shots.len();
    for firer in undeclared(table, salvo, side) {
        let worth = |shot: &Shot| {
            let others = shots.iter().filter(|other| other.target.id == shot.target.id);
            let unhurt: f64 = others.map(|other| 1.0 - other.throw.any_hit()).product();
            let shaken = unhurt * shot.throw.any_hit() * (1.0 - Test::of(table, shot.target).chance());
            f64::from(shot.target.charging.is_some()) * CHARGER_WORTH + shaken + shot.throw.mean() * CASUALTY_WORTH
        };
        let mut open: Vec<Shot> =
            targets(table, firer).flat_map(|target| Shot::measure(table, firer, target)).collect();
        open.sort_by(|a, b| a.range.total_cmp(&b.range));
        let best = min_by_score(open, |shot| -worth(shot));
        shots.extend(best);
    }
    let mut preview = Preview::new("Fire at will");
    for shot in &shots[already..] {
        preview.line(format!("{} {}", shot.firer.name, shot.aim()), percent(shot.throw.any_hit()), Rule::Fire.key());
        preview.marks.extend(shot.lines.iter().copied().map(Mark::Shot));
    }
    let aims = shots[already..].iter().map(|shot| Aimed(shot.firer.entity, Declared(Some(shot.target.id))));
    Ok(aims.fold(Checked::new(preview), Checked::then))
}
