//! Who may fire at whom, and how far.

use adelante_engine::Threat;

use crate::santa_anna::charts::Weapon;
use crate::santa_anna::fraction::Fraction;

use crate::santa_anna::prelude::*;
use crate::tabletop::aim::{Aim, Arms, firing_ranks};
use crate::tabletop::quarry::Quarry;

/// As far as a unit can fire. A shaken one fires only to medium range.
fn reach(table: &Table, troop: &Troop, weapon: &Weapon) -> Inches {
    let bands = table.charts.fire.bands;
    let last = weapon.dice.iter().rposition(|dice| *dice != Fraction::ZERO).map_or(0.0, |band| bands[band]);
    let reach = if weapon.carries_further { table.ground.size.length().max(last) } else { last };
    if troop.nerve() > Nerve::Steady { reach.min(bands[1]) } else { reach }
}

/// Leaders direct the fire, and add no dice to it.
pub fn arms(table: &Table, troop: &Troop) -> Arms<()> {
    let (chart, reach) = (&table.charts.fire, troop.weapon().map_or(0.0, |weapon| reach(table, troop, weapon)));
    let men = firing_ranks(troop).filter(|man| !man.is_leader && troop.piece.is_none());
    let shooters = troop.piece.iter().chain(men).map(|man| (man.base, reach, ())).collect();
    Arms { shooters, half_arc: Some(chart.arc), to_a_face: chart.figures_a_face.into() }
}

/// A unit's arc, divided into the range bands that it can use.
pub fn range_bands(table: &Table, troop: &Troop) -> Vec<Mark> {
    let Some((weapon, pose)) = troop.weapon().zip(troop.pose).filter(|_| super::is_armed(troop) && troop.is_present())
    else {
        return Vec::new();
    };
    let (arms, reach) = (arms(table, troop), reach(table, troop, weapon));
    let bands = table.charts.fire.bands.into_iter().zip(weapon.dice).filter(|(limit, _)| within(*limit, reach));
    let marks = bands.flat_map(|(limit, dice)| {
        let at = pose.at + pose.facing.turned(20.0).vector() * limit;
        let tag = table.ground.bounds().contains(at).then(|| Mark::Tag(at, format!("to {}: × {dice}", inches(limit))));
        arms.field_of_fire(&table.ground, troop, limit).into_iter().chain(tag)
    });
    marks.collect()
}

pub fn why_not(table: &Table, firer: &Troop, target: &Troop) -> Option<String> {
    let near = table.charts.fire.self_defence_near;
    let is_a_threat = || {
        firer.is_near(&table.ground, near, target)
            || firer.attacked_by.iter().any(|(unit, turn)| *unit == target.id && turn + 1 >= table.turn)
    };
    match firer.nerve() {
        _ if target.side == firer.side => Some("That is your own side.".into()),
        _ if !target.is_present() => Some("Nobody is there to shoot.".into()),
        Nerve::Steady => None,
        _ if is_a_threat() => None,
        _ => Some(format!(
            "Shaken troops fire only in self-defence: within {}, or at someone who has just attacked them.",
            inches(near)
        )),
    }
}

/// An empty weapon is a threat too, since one point reloads it.
pub fn threats(table: &Table, unit: UnitId, bases: &[Base]) -> Option<Vec<Threat>> {
    let mut target = table.troops.get(unit)?.clone();
    target.body = target.standing_on(&table.ground, bases)?;
    let quarry = Quarry::standing(table, &target)?;
    let can_fire = |firer: &&Troop| {
        super::is_armed(firer) && firer.nerve() < Nerve::Broken && why_not(table, firer, &target).is_none()
    };
    let firers = table.enemies_of(target.side).filter(can_fire);
    Some(firers.filter_map(|firer| Aim::new(table, firer, &quarry, arms(table, firer)).threat()).collect())
}

pub fn offer(table: &Table, firer: &Troop) -> Vec<Choice> {
    let arms = arms(table, firer);
    let has_shot = |target: &&Troop| {
        let can_hit = |quarry: Quarry| Aim::new(table, firer, &quarry, arms.clone()).is_possible();
        let measure = || Quarry::standing(table, target).is_some_and(can_hit);
        why_not(table, firer, target).is_none()
            && table.has_shot((firer, target), || table.between(firer, target), measure)
    };
    let targets: Vec<UnitId> = table.enemies_of(firer.side).filter(has_shot).map(|target| target.id).collect();
    let fire = Action::Fire.choice(
        firer.subject(),
        Gesture::Attack,
        "Fire",
        "One point. It must then reload, and its go is over.",
    );
    let help = "Half the dice, but a roll for every four ranks in its path, and no spread.";
    let roundshot = firer.piece.map(|_| Action::Roundshot.button(firer.subject(), "Fire roundshot", help));
    let choices = std::iter::once(fire).chain(roundshot).filter(|_| !targets.is_empty());
    choices.map(|choice| choice.asking("Target", FieldKind::Unit(targets.clone()))).collect()
}
