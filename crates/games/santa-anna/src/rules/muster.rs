//! Turning a scenario's units into entities, and standing them on the table.

use std::sync::Arc;

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Model, Problem, Scenario};
use adelante_geometry::BaseSize;

use adelante_tabletop::charts::look_up;
use adelante_tabletop::deploy::muster::{spawn_all, stand_all, starting_formation, starting_place};
use adelante_tabletop::placing::Relocated;
use adelante_tabletop::wording::Names;

use super::command::leaders::TOP_LEADERS;
use super::prelude::*;
use crate::charts::{Rating, TroopType};

/// The formations that a unit may be ordered into.
pub fn formations(arm: Arm) -> &'static [Formation] {
    use Formation::{Column, Line, Open, Skirmish, Square};
    if arm == Arm::Horse { &[Line, Column, Open, Skirmish] } else { &[Line, Column, Square, Open, Skirmish] }
}

/// The miniature and base of one of a unit's men.
pub fn man(charts: &Charts, arm: Arm, profile: &Establishment) -> (Model, BaseSize) {
    match arm {
        Arm::Horse if profile.has_lances => (Model::Lancer, charts.bases.horse),
        Arm::Horse => (Model::Rider, charts.bases.horse),
        Arm::Gun => (Model::Gunner, charts.bases.foot),
        _ => (Model::Foot, charts.bases.foot),
    }
}

/// The miniature and base of a gun.
pub fn piece(charts: &Charts, is_hitched: bool) -> (Model, BaseSize) {
    if is_hitched { (Model::Limber, charts.bases.limber) } else { (Model::FieldGun, charts.bases.gun) }
}

/// Spawns every unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Charts>().clone();
    spawn_all(scenario, world, |world, unit, spec| spawn(charts, world, unit, spec))?;
    stand_all(scenario, world, stand)
}

fn stand(
    (In(id), InRef(spec)): (In<UnitId>, InRef<UnitSpec>),
    table: Table,
    names: Names,
    mut commands: Commands,
) -> Result<(), Problem> {
    commands.trigger(Relocated(starting_place(&table, &names, table.unit(id), spec)?));
    Ok(())
}

/// The men and leaders of a plain unit, of one company, or of a massed unit's own staff.
struct Part {
    company: Option<Company>,
    men: usize,
    officers: Vec<Officer>,
}

fn parts(spec: &UnitSpec, usual: &TroopType) -> Result<Vec<Part>, String> {
    let part = |company, men: usize, leaders: &[(String, String)]| {
        let officer = |(name, rating): &(String, String)| {
            Ok(Officer { name: name.clone(), rating: Rating::try_from(rating.clone())?, is_untried: false })
        };
        Ok(Part { company, men, officers: leaders.iter().map(officer).collect::<Result<_, String>>()? })
    };
    if spec.companies.is_empty() {
        let men = spec.figures.map_or(usual.figures.into(), |figures| figures as usize);
        return Ok(vec![part(None, men, spec.leaders.as_ref().unwrap_or(&usual.leaders))?]);
    }
    let companies = spec.companies.iter().enumerate().map(|(index, company)| {
        part(Some(Company(index)), company.figures as usize, company.leaders.as_ref().unwrap_or(&usual.leaders))
    });
    companies.chain([part(None, 0, spec.leaders.as_deref().unwrap_or_default())]).collect()
}

pub(super) fn spawn(charts: &Charts, world: &mut World, unit: Unit, spec: &UnitSpec) -> Result<(), Problem> {
    let (_, kind) = look_up("troop type", &charts.troops, &spec.troops)?;
    let (class_name, class) = look_up("class", &charts.classes, spec.class.as_ref().unwrap_or(&charts.usual_class))?;
    let weapon = spec.weapon_or(kind.weapon.as_ref());
    let weapon = weapon.map(|name| look_up("weapon", &charts.weapons, name)).transpose()?;
    let traits: Vec<Trait> = spec.traits.iter().map(|name| Trait::named("trait", name)).collect::<Result<_, _>>()?;
    let parts = parts(spec, kind)?;
    let men: usize = parts.iter().map(|part| part.men).sum();
    let leaders: usize = parts.iter().map(|part| part.officers.len()).sum();
    let formation = starting_formation(spec, kind.arm, formations(kind.arm))?;
    let has = |quality| traits.contains(&quality);
    let corporals =
        if has(Trait::Irregular) || men == 0 { 0 } else { (men / usize::from(charts.command.men_a_corporal)).max(1) };
    let establishment = Establishment {
        class: (class_name.to_owned(), *class),
        weapon: weapon.map(|(_, weapon)| weapon.clone()),
        traits: traits.clone(),
        has_lances: kind.has_lances,
        full_strength: men + leaders,
        owner: unit.side,
        is_deployable: !spec.fixed,
        companies: spec.companies.iter().map(|company| company.name.clone()).collect(),
        origins: Vec::new(),
        posts: parts.iter().map(|part| (part.company, part.officers.len().min(TOP_LEADERS))).collect(),
    };

    let miniature = man(charts, kind.arm, &establishment);
    let mut commands = world.commands();
    let mut entity = commands.spawn((unit, kind.arm, formation, fresh(establishment, corporals)));
    entity.insert_if(Colours, || has(Trait::Colours)).insert_if(Hitched, || has(Trait::Limbered));
    let entity = entity.insert_if(Unloaded, || has(Trait::Unloaded)).insert_if(Prone, || has(Trait::Prone)).id();
    if kind.arm == Arm::Gun {
        let (model, size) = piece(charts, has(Trait::Limbered));
        commands.spawn((Figure { number: 0, model, size }, Piece, MemberOf(entity)));
    }
    spawn_men(&mut commands, entity, parts, miniature);
    world.flush();
    Ok(())
}

/// Each part's men, and then its leaders.
fn spawn_men(commands: &mut Commands, unit: Entity, parts: Vec<Part>, (model, size): (Model, BaseSize)) {
    let roll = parts.into_iter().flat_map(|part| {
        let figures = std::iter::repeat_n(None, part.men).chain(part.officers.into_iter().map(Some));
        figures.map(move |officer| (part.company, officer))
    });
    for (number, (company, officer)) in (1..).zip(roll) {
        let mut figure = commands.spawn((Figure { number, model, size }, MemberOf(unit)));
        if let Some(company) = company {
            figure.insert(company);
        }
        if let Some(officer) = officer {
            figure.insert((Leader, officer));
        }
    }
}

/// The components that every unit has, as they are before anything has happened to it.
pub fn fresh(establishment: Establishment, corporals: usize) -> impl Bundle {
    let records = (Points::default(), ThisTurn::default(), Tally::default(), AttackedBy::default());
    (Profile(Arc::new(establishment)), Corporals(corporals), Post::Ranks, records)
}
