//! A lone leader joining a unit.

use std::sync::Arc;

use adelante_engine::components::{Figure, FigurePosition, MemberOf};

use super::drill::{Reformed, for_a_point};
use crate::santa_anna::muster::{MAX_LEADERS, man};
use crate::santa_anna::prelude::*;
use crate::tabletop::catalogue::MAX_FIGURES;

/// How near a unit others must be to fall in with it.
pub const JOINING_REACH: Inches = 1.0;

/// As many as a scenario may give one unit. A casualty is picked by one die, which has at most 255 faces.
const MAX_IN_ALL: usize = MAX_FIGURES as usize + MAX_LEADERS;

#[derive(Event)]
struct Joined {
    leader: UnitId,
    unit: UnitId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(join);
}

/// Within reach, and with no tall wall between them that falling in would carry a man over.
pub fn are_together(table: &Table, one: &Troop, other: &Troop) -> bool {
    let is_parted = || table.ground.tall_wall_across(Segment::new(one.centre(), other.centre())).is_some();
    one.is_within(JOINING_REACH, other) && !is_parted()
}

fn joinable<'a>(table: &'a Table, leader: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    let others =
        table.army(leader.side).filter(|other| leader.is_only_leaders() && other.id != leader.id && other.is_present());
    others.filter(|other| other.men.len() + leader.men.len() <= MAX_IN_ALL && are_together(table, leader, other))
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let units: Vec<UnitId> = joinable(table, troop).map(|unit| unit.id).collect();
    let help = "His dice count for it from next turn, if he is one of its best two.";
    (!units.is_empty())
        .then(|| Action::Join.button(troop.subject(), "Join a unit", help).asking("Unit", FieldKind::Unit(units)))
}

pub fn check(table: &Table, leader: &Troop, order: &Order) -> Ruling {
    let unit = table.named_in(order)?;
    if !joinable(table, leader).any(|other| other.id == unit.id) {
        return Err(format!(
            "He can only join a friendly unit within {}, on his side of any tall wall, that has room for him.",
            inches(JOINING_REACH)
        )
        .into());
    }
    let checked =
        for_a_point(leader, (&format!("join {}", unit.name), &format!("joined {}", unit.name)), Rule::Leaders);
    Ok(checked.then(Joined { leader: leader.id, unit: unit.id }).then(Reformed(unit.id, None)))
}

/// He rides if the unit does, and walks if it walks.
fn join(joined: On<Joined>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (leader, unit) = (table.troop(joined.leader), table.troop(joined.unit));
    leader.merge_into(&mut hand.commands, unit);
    let (model, size) = man(&table.charts, unit.arm());
    for (number, figure) in unit.fresh_numbers().zip(&leader.men) {
        hand.commands
            .entity(figure.entity)
            .insert((MemberOf(unit.entity), Figure { number, model, size }))
            .remove::<(FigurePosition, Company)>();
    }
    let grown = Establishment {
        full_strength: unit.profile.full_strength + leader.men.len(),
        ..Establishment::clone(&unit.profile)
    };
    hand.commands.entity(unit.entity).insert(Profile(Arc::new(grown)));
    let emptied = Establishment {
        full_strength: leader.profile.full_strength.saturating_sub(leader.men.len()),
        ..Establishment::clone(&leader.profile)
    };
    hand.commands.entity(leader.entity).insert(Profile(Arc::new(emptied)));
}
