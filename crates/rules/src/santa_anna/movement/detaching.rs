//! A company leaving a massed formation.

use std::sync::Arc;

use adelante_engine::Key;
use adelante_engine::components::{MemberOf, Unit};

use super::drill::for_a_point;
use crate::santa_anna::muster::fresh;
use crate::santa_anna::prelude::*;
use crate::tabletop::placing::{Placing, Relocated, Stance, stand_near};

#[derive(Event)]
struct Detached {
    mass: UnitId,
    company: Company,
    /// Where those who stay close their ranks.
    rest: Placing,
    /// Where the company forms up.
    own: Placing,
}

pub fn plugin(world: &mut World) {
    world.add_observer(detach);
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

/// The company that the others formed on gives the mass its name, so it stays.
fn free_to_leave(mass: &Troop) -> Vec<Company> {
    mass.companies().into_iter().filter(|company| mass.profile.origin(*company) != Some(mass.id)).collect()
}

pub fn offer(troop: &Troop) -> Option<Choice> {
    if !troop.is_massed() || troop.house.is_some() || troop.nerve() >= Nerve::Broken {
        return None;
    }
    let companies = free_to_leave(troop);
    let usual = key_of(*companies.first()?);
    let options =
        companies.iter().map(|company| (key_of(*company), troop.profile.companies[company.0].clone())).collect();
    let help = "It becomes a unit of its own, with its own dice from next turn.";
    let choice = Action::Detach.button(troop.subject(), "Detach a company", help);
    Some(choice.asking("Company", FieldKind::Option { options, usual }))
}

/// The rest close their ranks on the same front, and the company forms up at the nearest room to where it stood.
fn drawn_apart(table: &Table, mass: &Troop, company: Company) -> Option<[Placing; 2]> {
    let is_leaving = |man: &Man| mass.company_of(man.entity) == Some(company);
    let mut rest = mass.clone();
    rest.body.men.retain(|man| !is_leaving(man));
    let stance = Stance { trail: mass.trail.clone(), ..Stance::desperate(mass.pose?, mass.formation) };
    let rests_placing = stand_near(table, &rest, &stance)?;
    rests_placing.apply_to(&mut rest.body);
    let mut after = Board::<Troop>::clone(table);
    after.troops.suppose(rest);

    let mut leaving = Body { id: UnitId(table.troops.len() as u32), frontage: None, ..mass.body.clone() };
    leaving.men.retain(is_leaving);
    let front = leaving.bases().next()?.pose;
    Some([rests_placing, stand_near(&after, &leaving, &Stance::desperate(front, mass.formation))?])
}

pub fn check(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let company = free_to_leave(troop)
        .into_iter()
        .find(|company| order.option() == Some(&key_of(*company)))
        .ok_or("It has no such company.")?;
    let name = &troop.profile.companies[company.0];
    let mut checked = for_a_point(troop, (&format!("detach {name}"), &format!("detached {name}")), Rule::Massed);
    let [rest, own] = drawn_apart(table, troop, company).ok_or("There is no room for the company to form up.")?;
    checked.preview.marks.push(own.ghost());
    Ok(checked.then(Detached { mass: troop.id, company, rest, own }))
}

/// The company keeps the markers and the turn's record of the mass.
fn detach(detached: On<Detached>, umpire: Umpire, mut hand: Hand) {
    let (table, company) = (umpire.table(), detached.company);
    let mass = table.troop(detached.mass);
    let leaving: Vec<&Man> = mass.men.iter().filter(|man| mass.company_of(man.entity) == Some(company)).collect();
    let posts =
        mass.profile.posts.iter().filter(|(of, _)| *of == Some(company)).map(|(_, posts)| (None, *posts)).collect();
    let own = Establishment {
        full_strength: leaving.len(),
        companies: Vec::new(),
        origins: Vec::new(),
        posts,
        ..Establishment::clone(&mass.profile)
    };
    let corporals = mass.corporals / mass.companies().len();
    // A company that was massed in play is the unit that it was before.
    let mut new = match mass.profile.origin(company) {
        Some(former) => hand.commands.entity(table.troop(former).entity),
        None => {
            let (id, name) = (UnitId(table.troops.len() as u32), mass.profile.companies[company.0].clone());
            hand.commands.spawn(Unit { id, side: mass.side, name, dress: mass.dress })
        }
    };
    new.insert((mass.arm(), mass.formation, fresh(own, corporals))).remove::<Gone>();
    take_markers_from(mass, &mut new);
    let new = new.id();
    mass.note_origins(&mut hand.commands, leaving.iter().copied());
    for man in &leaving {
        hand.commands.entity(man.entity).insert(MemberOf(new)).remove::<Company>();
    }
    let rest = Establishment {
        full_strength: mass.profile.full_strength.saturating_sub(leaving.len()),
        ..Establishment::clone(&mass.profile)
    };
    hand.commands.entity(mass.entity).insert((Profile(Arc::new(rest)), Corporals(mass.corporals - corporals)));
    hand.change(mass.entity, move |tally: &mut Tally| {
        tally.missing.iter_mut().filter(|of| **of == Some(company)).for_each(|of| *of = None)
    });
    hand.commands.trigger(Relocated(detached.rest.clone()));
    hand.commands.trigger(Relocated(detached.own.clone().for_unit(new)));
}

fn take_markers_from(mass: &Troop, company: &mut EntityCommands) {
    let (is, turn) = (mass.is, ThisTurn { immediate_casualties: 0, ..mass.this_turn.clone() });
    company
        .insert((mass.post, turn, AttackedBy(mass.attacked_by.clone())))
        .insert_if(Disordered, || is.disordered)
        .insert_if(Wavering, || is.wavering)
        .insert_if(DisorderedForGood, || is.disordered_for_good)
        .insert_if(Unloaded, || is.unloaded)
        .insert_if(HasFired, || is.has_fired)
        .insert_if(HasBeenShelled, || is.has_been_shelled)
        .insert_if(Dismounted, || is.dismounted);
    if let Some(dismayed) = mass.dismayed {
        company.insert(dismayed);
    }
}
