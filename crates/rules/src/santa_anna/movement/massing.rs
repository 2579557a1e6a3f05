//! A company leaving a massed formation, and a lone leader joining a unit.

use std::sync::Arc;

use adelante_engine::Key;
use adelante_engine::components::{Figure, MemberOf, Position, Standing, Unit};

use super::drill::{Reformed, for_a_point};
use crate::santa_anna::muster::{fresh, man};
use crate::santa_anna::prelude::*;

/// How near a unit a lone leader must be to join it.
const JOINING_REACH: Inches = 1.0;

#[derive(Event)]
struct Detached(UnitId, Company);

#[derive(Event)]
struct Joined {
    leader: UnitId,
    unit: UnitId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(detach);
    world.add_observer(join);
}

impl Troop {
    /// The companies that still have figures in it.
    pub fn companies(&self) -> Vec<Company> {
        let all = (0..self.profile.companies.len()).map(Company);
        all.filter(|company| self.men.iter().any(|man| self.company_of(man.entity) == Some(*company))).collect()
    }
}

fn key_of(company: Company) -> Key {
    Key::from(format!("company-{}", company.0))
}

fn joinable<'a>(table: &'a Table, leader: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    let others =
        table.army(leader.side).filter(|other| leader.is_only_leaders() && other.id != leader.id && other.is_present());
    others.filter(|other| leader.is_within(JOINING_REACH, other))
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let (mut choices, companies) = (Vec::new(), troop.companies());
    if companies.len() > 1 && troop.house.is_none() && troop.nerve() < Nerve::Broken {
        let options =
            companies.iter().map(|company| (key_of(*company), troop.profile.companies[company.0].clone())).collect();
        let choice = Action::Detach.button(
            troop.subject(),
            "Detach a company",
            "It becomes a unit of its own, with its own dice from next turn.",
        );
        choices.push(choice.asking("Company", FieldKind::Option { options, usual: key_of(companies[0]) }));
    }
    let units: Vec<UnitId> = joinable(table, troop).map(|unit| unit.id).collect();
    if !units.is_empty() {
        let choice = Action::Join.button(
            troop.subject(),
            "Join a unit",
            "His dice count for it from next turn, if he is one of its best two.",
        );
        choices.push(choice.asking("Unit", FieldKind::Unit(units)));
    }
    choices
}

pub fn check_detach(troop: &Troop, order: &Order) -> Ruling {
    let company = troop
        .companies()
        .into_iter()
        .find(|company| order.option() == Some(&key_of(*company)))
        .ok_or("It has no such company.")?;
    let name = &troop.profile.companies[company.0];
    let mut checked = for_a_point(troop, (&format!("detach {name}"), &format!("detached {name}")), Rule::Massed);
    let figures = troop.men.iter().filter(|man| troop.company_of(man.entity) == Some(company));
    checked.preview.marks.push(Mark::Ghost(figures.filter_map(|man| man.base).collect()));
    Ok(checked.then(Detached(troop.id, company)))
}

/// The company's men stay where they stand, and keep the markers and the turn's record of the mass.
fn detach(detached: On<Detached>, umpire: Umpire, mut hand: Hand) {
    let (table, company) = (umpire.table(), detached.1);
    let mass = table.troop(detached.0);
    let (leaving, staying): (Vec<&Man>, Vec<&Man>) =
        mass.men.iter().partition(|man| mass.company_of(man.entity) == Some(company));
    let Some(pose) = leaving.iter().find_map(|man| man.base).map(|base| base.pose) else { return };
    let id = UnitId(table.troops.len() as u32);
    let unit = Unit { id, side: mass.side, name: mass.profile.companies[company.0].clone(), dress: mass.dress };
    let posts =
        mass.profile.posts.iter().filter(|(of, _)| *of == Some(company)).map(|(_, posts)| (None, *posts)).collect();
    let own = Establishment {
        full_strength: leaving.len(),
        companies: Vec::new(),
        posts,
        ..Establishment::clone(&mass.profile)
    };
    let mut new = hand.commands.spawn((unit, mass.arm(), mass.formation, Position(pose), fresh(own, 0)));
    new.insert((mass.post, ThisTurn { immediate_casualties: 0, ..mass.this_turn.clone() }));
    new.insert(AttackedBy(mass.attacked_by.clone())).insert_if(HasBeenShelled, || mass.is.has_been_shelled);
    mass.dismayed.into_iter().for_each(|dismayed| _ = new.insert(dismayed));
    let is = mass.is;
    new.insert_if(Disordered, || is.disordered)
        .insert_if(Wavering, || is.wavering)
        .insert_if(DisorderedForGood, || is.disordered_for_good);
    let new = new
        .insert_if(Unloaded, || is.unloaded)
        .insert_if(HasFired, || is.has_fired)
        .insert_if(Dismounted, || is.dismounted)
        .id();
    for man in &leaving {
        hand.commands.entity(man.entity).insert(MemberOf(new)).remove::<Company>();
    }
    let rest = Establishment {
        full_strength: mass.profile.full_strength - leaving.len(),
        ..Establishment::clone(&mass.profile)
    };
    hand.commands.entity(mass.entity).insert(Profile(Arc::new(rest)));
    hand.change(mass.entity, move |tally: &mut Tally| {
        tally.missing.iter_mut().filter(|of| **of == Some(company)).for_each(|of| *of = None)
    });
    mass.close_up(&mut hand.commands, &staying);
}

pub fn check_join(table: &Table, leader: &Troop, order: &Order) -> Ruling {
    let unit = table.named_in(order)?;
    if !joinable(table, leader).any(|other| other.id == unit.id) {
        return Err(format!("He can only join a friendly unit within {}.", inches(JOINING_REACH)).into());
    }
    let checked =
        for_a_point(leader, (&format!("join {}", unit.name), &format!("joined {}", unit.name)), Rule::Leaders);
    Ok(checked.then(Joined { leader: leader.id, unit: unit.id }).then(Reformed(unit.id, None)))
}

/// He rides if the unit does, and walks if it walks.
fn join(joined: On<Joined>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (leader, unit) = (table.troop(joined.leader), table.troop(joined.unit));
    leader.take_off_table(&mut hand.commands, Gone::Left(unit.centre()));
    let (model, size) = man(&table.charts, unit.arm());
    for (number, figure) in (unit.men.iter().map(|man| man.number + 1).max().unwrap_or(1)..).zip(&leader.men) {
        hand.commands
            .entity(figure.entity)
            .insert((MemberOf(unit.entity), Figure { number, model, size }))
            .remove::<(Standing, Company)>();
    }
    let grown = Establishment {
        full_strength: unit.profile.full_strength + leader.men.len(),
        ..Establishment::clone(&unit.profile)
    };
    hand.commands.entity(unit.entity).insert(Profile(Arc::new(grown)));
}
