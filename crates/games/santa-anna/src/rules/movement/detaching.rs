//! A company leaving a massed formation.

use std::sync::Arc;

use adelante_engine::Key;
use adelante_engine::components::{MemberOf, Unit};
use adelante_tabletop::placing::{Placing, Relocated, Stance, stand_near};

use crate::rules::muster::fresh;
use crate::rules::prelude::*;

/// What a company keeps of its mass's state.
type Inherited =
    (AttackedBy, Disordered, Wavering, DisorderedForGood, Unloaded, HasFired, HasBeenShelled, Dismounted, Dismayed);

#[derive(Event)]
pub struct Detach {
    pub mass: UnitId,
    company: Company,
    pub name: String,
    /// The unit that the company is from now on. One that was massed in play is the unit that it was before.
    pub becomes: UnitId,
    /// Where those who stay close their ranks.
    rest: Placing,
    /// Where the company forms up.
    pub own: Placing,
}

pub enum CannotDetach {
    NoSuchCompany,
    NoRoom,
}

pub fn plugin(world: &mut World) {
    world.add_observer(detach);
}

fn key_of(company: Company) -> Key {
    Key::from(format!("company-{}", company.0))
}

/// The companies that still have figures in a mass.
fn companies(profile: &Establishment, leaders: &Leaders, mass: &Body) -> Vec<Company> {
    let all = (0..profile.companies.len()).map(Company);
    all.filter(|company| mass.men.iter().any(|man| leaders.company_of(man) == Some(*company))).collect()
}

/// The company that the others formed on gives the mass its name, so it stays.
fn free_to_leave(profile: &Establishment, leaders: &Leaders, mass: &Body) -> Vec<Company> {
    let mut companies = companies(profile, leaders, mass);
    companies.retain(|company| profile.origin(*company) != Some(mass.id));
    companies
}

pub fn offer(profiles: &Profiles, leaders: &Leaders, mass: &Body, nerve: Nerve) -> Option<Choice> {
    if !leaders.is_massed(mass) || mass.house.is_some() || nerve >= Nerve::Broken {
        return None;
    }
    let profile = profiles.of(mass);
    let companies = free_to_leave(profile, leaders, mass);
    let usual = key_of(*companies.first()?);
    let options = companies.iter().map(|company| (key_of(*company), profile.companies[company.0].clone())).collect();
    Some(Action::Detach.button(mass.subject()).asking("company", FieldKind::Option { options, usual }))
}

/// The rest close their ranks on the same front, and the company forms up at the nearest room to where it stood.
pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    profiles: Profiles,
    leaders: Leaders,
) -> Result<Detach, Objection> {
    let mass = table.actor_of(order)?;
    let profile = profiles.of(mass);
    let is_ordered = |company: &Company| order.option() == Some(&key_of(*company));
    let company =
        free_to_leave(profile, &leaders, mass).into_iter().find(is_ordered).ok_or(CannotDetach::NoSuchCompany)?;
    let (going, staying): (Vec<Man>, Vec<Man>) =
        mass.men.iter().copied().partition(|man| leaders.company_of(man) == Some(company));

    let mut remainder = Body { men: staying, ..mass.clone() };
    let front = mass.pose.ok_or(CannotDetach::NoRoom)?;
    let stance = Stance { trail: mass.trail.clone(), ..Stance::desperate(front, mass.formation) };
    let rest = stand_near(&table, &remainder, &stance).ok_or(CannotDetach::NoRoom)?;
    rest.apply_to(&mut remainder);

    let unused_id = UnitId(table.unit_count() as u32);
    let leaving = Body { id: unused_id, frontage: None, men: going, ..mass.clone() };
    let first_man = leaving.bases().next().ok_or(CannotDetach::NoRoom)?;
    let stance = Stance::desperate(first_man.pose, mass.formation);
    let own = table.supposing([remainder], || stand_near(&table, &leaving, &stance)).ok_or(CannotDetach::NoRoom)?;
    Ok(Detach {
        mass: mass.id,
        company,
        name: profile.companies[company.0].clone(),
        becomes: profile.origin(company).unwrap_or(unused_id),
        rest,
        own,
    })
}

fn detach(
    order: On<Detach>,
    table: Table,
    units: PerUnit<Unit>,
    profiles: Profiles,
    leaders: Leaders,
    corporals: PerUnit<Corporals>,
    turns: PerUnit<ThisTurn>,
    mut commands: RuleCommands,
) {
    let mass = table.unit(order.mass);
    let company = order.company;
    commands.log(&*order);
    commands.trigger(Spent::a_point(mass.id));

    let profile = profiles.of(mass);
    let leaving: Vec<&Man> = mass.men.iter().filter(|man| leaders.company_of(man) == Some(company)).collect();
    let own_posts = profile.posts.iter().filter(|(of, _)| *of == Some(company));
    let own_profile = Establishment {
        full_strength: leaving.len(),
        companies: Vec::new(),
        origins: Vec::new(),
        posts: own_posts.map(|(_, posts)| (None, *posts)).collect(),
        ..profile.clone()
    };
    let own_corporals = corporals.of(mass).0 / companies(profile, &leaders, mass).len();
    let own_turn = ThisTurn { immediate_casualties: 0, ..turns.of(mass).clone() };

    let entity = match table.get(order.becomes) {
        Some(former) => former.entity,
        None => commands.spawn(Unit { id: order.becomes, name: order.name.clone(), ..units.of(mass).clone() }).id(),
    };
    let mut unit = commands.entity(entity);
    unit.insert((mass.arm, mass.formation, fresh(own_profile, own_corporals))).remove::<Gone>();
    unit.insert((mass.post, own_turn));
    commands.entity(mass.entity).clone_components::<Inherited>(entity);
    mass.note_origins(&mut commands, leaving.iter().copied());
    for man in &leaving {
        commands.entity(man.entity).insert(MemberOf(entity)).remove::<Company>();
    }

    let rest = Establishment { full_strength: profile.full_strength.saturating_sub(leaving.len()), ..profile.clone() };
    commands.entity(mass.entity).insert((Profile(Arc::new(rest)), Corporals(corporals.of(mass).0 - own_corporals)));
    commands.change(mass.entity, move |tally: &mut Tally| {
        for missing in tally.missing.iter_mut().filter(|of| **of == Some(company)) {
            *missing = None;
        }
    });
    commands.trigger(Relocated(order.rest.clone()));
    commands.trigger(Relocated(order.own.clone().for_unit(entity)));
}
