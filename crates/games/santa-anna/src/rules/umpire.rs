//! What the umpire may change by hand under these rules.

use std::sync::Arc;

use adelante_engine::components::Unit;
use adelante_engine::scenario::{CompanySpec, UnitSpec};
use adelante_engine::{Clock, Field, Gauge, Key, Refusal, Scenario};
use adelante_tabletop::table::ScenarioFacts;
use adelante_tabletop::umpire::{Adjustable, Counter, Switch, UmpireRules, amended_row, set_figures, switch};
use bevy_ecs::system::RunSystemOnce;

use super::morale::nerve::mark;
use super::movement::drill::Reformed;
use super::muster::{formations, man, spawn};
use super::offers::ActionOffers;
use super::prelude::*;
use super::sequence::{Go, Interrupt, Stage};
use crate::charts::{Rating, Weapon};

const MAX_POINTS: u32 = 12;
const MAX_WHITE_DICE: u32 = 4;
const MAX_RED_DICE: u32 = 3;
/// A unit that is marked as routed runs from a danger this far to its front.
const DANGER_AHEAD: Inches = 6.0;

pub struct Umpiring;

fn part<'a, C: Component>(world: &'a World, unit: &Body) -> &'a C {
    world.get(unit.entity).expect("every unit has its records")
}

fn company_of(world: &World, man: &Man) -> Option<Company> {
    world.get(man.entity).copied()
}

/// The companies that still have men in a unit.
fn companies_of(world: &World, unit: &Body) -> Vec<Company> {
    let mut companies: Vec<Company> = unit.men.iter().filter_map(|man| company_of(world, man)).collect();
    companies.sort();
    companies.dedup();
    companies
}

fn switches(world: &World, unit: &Body) -> Vec<Switch> {
    let entity = world.entity(unit.entity);
    if !unit.is_present() {
        return Vec::new();
    }
    let mut switches = vec![
        Switch::of::<Disordered>(Marker::Disordered, entity),
        Switch::of::<Wavering>(Marker::Wavering, entity),
        Switch::of::<Broken>(Marker::Broken, entity),
        Switch::of::<Routed>(Marker::Routed, entity),
    ];
    if part::<Profile>(world, unit).0.weapon.is_some() {
        switches.push(Switch::of::<Unloaded>(Marker::Unloaded, entity));
        switches.push(Switch::of::<Aimed>(Marker::Aimed, entity));
    }
    if unit.arm != Arm::Horse && !entity.contains::<Hitched>() && unit.house.is_none() {
        switches.push(Switch::of::<Prone>(Marker::Prone, entity));
    }
    switches
}

fn leader_fields() -> Vec<Field> {
    vec![
        Field { name: "leader-name", kind: FieldKind::Text },
        Field { name: "white-dice", kind: FieldKind::Number { min: 0, max: MAX_WHITE_DICE, usual: 1 } },
        Field { name: "red-dice", kind: FieldKind::Number { min: 0, max: MAX_RED_DICE, usual: 0 } },
    ]
}

/// Lifting a marker lifts every worse one too.
fn lift(world: &mut World, unit: &Body, nerve: Nerve) {
    let mut markers = world.entity_mut(unit.entity);
    markers.remove::<Routed>();
    if nerve <= Nerve::Broken {
        markers.remove::<Broken>();
    }
    if nerve <= Nerve::Wavering {
        markers.remove::<Wavering>();
    }
    if nerve <= Nerve::Disordered {
        markers.remove::<(Disordered, DisorderedForGood)>();
    }
    markers.modify_component(|turn: &mut ThisTurn| turn.withdrew_for = Nerve::Steady);
    if unit.formation == Formation::Mob && nerve <= Nerve::Broken {
        world.trigger(Reformed { unit: unit.id, formation: Some(Formation::Line) });
    }
}

fn lay(world: &mut World, unit: &Body, nerve: Nerve) {
    let from = unit.pose.map_or(unit.centre(), |pose| pose.offset(DANGER_AHEAD, 0.0));
    let rout = Routed { from, since: world.resource::<Clock>().turn, at_edge_since: None };
    if nerve < Nerve::Broken {
        lift(world, unit, Nerve::Broken);
    }
    mark(unit, nerve, rout, &mut world.commands());
}

fn leaders_in(world: &World, men: &[&Man]) -> Vec<(String, String)> {
    let officers = men.iter().filter_map(|man| world.get::<Officer>(man.entity));
    officers.map(|officer| (officer.name.clone(), officer.rating.into())).collect()
}

fn men_in(men: &[&Man]) -> u32 {
    men.iter().filter(|man| !man.is_leader).count() as u32
}

impl UmpireRules for Umpiring {
    fn is_mid_fight(&self, world: &World) -> bool {
        world.contains_resource::<Interrupt>()
    }

    fn adjustable(&self, world: &World, unit: &Body) -> Adjustable {
        let mut formations = formations(unit.arm).to_vec();
        if companies_of(world, unit).len() > 1 {
            formations.retain(|formation| formation.is_close_order());
        }
        if unit.formation == Formation::Mob {
            formations.clear();
        }
        let has_points = *world.resource::<Stage>() == Stage::Action && unit.is_present() && !unit.takes_no_orders;
        let points = part::<Points>(world, unit).count as u32;
        let officers = unit.men.iter().filter_map(|man| Some((man.entity, world.get::<Officer>(man.entity)?)));
        Adjustable {
            formations,
            men: Some(Gauge { left: unit.men.len() as u32, full: part::<Profile>(world, unit).0.full_strength as u32 }),
            counter: has_points.then_some(Counter { name: "command-points", value: points, min: 0, max: MAX_POINTS }),
            markers: switches(world, unit),
            new_leader: rank_and_file(unit).next().map(|_| leader_fields()),
            leaders: officers
                .filter(|_| unit.men.len() > 1)
                .map(|(man, officer)| (man, officer.name.clone()))
                .collect(),
        }
    }

    /// Men who come back join its last company, and come off its tally.
    fn set_men(&self, world: &mut World, unit: &Body, men: u32) {
        let miniature = man(world.resource(), unit.arm, &part::<Profile>(world, unit).0);
        let company = companies_of(world, unit).pop();
        for returned in set_figures(world, unit, men, miniature) {
            if let Some(company) = company {
                world.entity_mut(returned).insert(company);
            }
            world.entity_mut(unit.entity).modify_component(Tally::strike_off_one);
        }
    }

    fn note_losses(&self, world: &mut World, unit: &Body, figures: usize) {
        world.entity_mut(unit.entity).modify_component(|tally: &mut Tally| tally.killed += figures);
    }

    fn set_counter(&self, world: &mut World, unit: &Body, value: u32) {
        let count = value as usize;
        world
            .entity_mut(unit.entity)
            .modify_component(|points: &mut Points| *points = Points { count, red: points.red.min(count) });
    }

    fn switch_marker(&self, world: &mut World, unit: &Body, marker: &Key) {
        let is_on = switches(world, unit).iter().any(|switch| switch.key == *marker && switch.is_on);
        let nerve = match Marker::from_key(marker) {
            Some(Marker::Unloaded) => return switch(world.entity_mut(unit.entity).remove::<Aimed>(), Unloaded),
            Some(Marker::Aimed) => return switch(world.entity_mut(unit.entity).remove::<Unloaded>(), Aimed),
            Some(Marker::Prone) => return switch(&mut world.entity_mut(unit.entity), Prone),
            Some(Marker::Wavering) => Nerve::Wavering,
            Some(Marker::Broken) => Nerve::Broken,
            Some(Marker::Routed) => Nerve::Routed,
            _ => Nerve::Disordered,
        };
        if is_on { lift(world, unit, nerve) } else { lay(world, unit, nerve) }
    }

    fn promote(&self, world: &mut World, man: Entity, order: &Order) -> Result<(), Refusal> {
        let rating = Rating { white: order.number(0)? as usize, red: order.number(1)? as usize };
        if rating.dice() == 0 {
            return Err("A leader has at least one die.".into());
        }
        let name = Some(order.text(0)).filter(|name| !name.is_empty()).unwrap_or("Officer".into());
        world.entity_mut(man).insert(Officer { name, rating, is_untried: false });
        Ok(())
    }

    /// A charge is fought out at once, so none is ever left standing.
    fn disengage(&self, world: &mut World, unit: &Body) {
        world.entity_mut(unit.entity).modify_component(|routed: &mut Routed| routed.at_edge_since = None);
    }

    fn write_off(&self, world: &mut World, unit: &Body) {
        self.note_losses(world, unit, unit.men.len());
        world.entity_mut(unit.entity).insert(Points::default());
    }

    fn spawn(&self, world: &mut World, _: &Scenario, unit: Unit, like: &UnitSpec) -> Result<(), Refusal> {
        let charts = world.resource::<Charts>().clone();
        spawn(&charts, world, unit, like).map_err(|problem| problem.to_string().into())
    }

    fn other_goes(&self, world: &World) -> Vec<String> {
        if *world.resource::<Stage>() != Stage::Action || self.is_mid_fight(world) {
            return Vec::new();
        }
        vec![world.resource::<ScenarioFacts>().side(world.resource::<Go>().side.enemy()).name.clone()]
    }

    fn give_go(&self, world: &mut World, _: usize) -> Result<(), Refusal> {
        let side = world.resource::<Go>().side.enemy();
        let can_act =
            move |table: Table, offers: ActionOffers| table.army(side).any(|unit| offers.can_act(&table, unit));
        if !world.run_system_once(can_act).unwrap_or(false) {
            return Err("That side has no points left to spend.".into());
        }
        world.insert_resource(Go::first(side));
        Ok(())
    }

    fn follow_charts(&self, world: &mut World) {
        let mut profiles = world.query::<(Entity, &Profile)>();
        let charts = world.resource::<Charts>();
        let row_for = |weapon: &Weapon| {
            amended_row(weapon, charts.weapons.values().filter(|row| row.name == weapon.name)).clone()
        };
        let mut followed = Vec::new();
        for (unit, Profile(old)) in profiles.iter(world) {
            let class = (old.class_name().into(), charts.classes.get(old.class_name()).copied().unwrap_or(old.class()));
            let establishment =
                Establishment { class, weapon: old.weapon.as_ref().map(row_for), ..Establishment::clone(old) };
            followed.push((unit, Profile(Arc::new(establishment))));
        }
        world.insert_batch(followed);
    }

    fn write_unit(&self, world: &World, unit: &Body, spec: &mut UnitSpec) {
        let Profile(profile) = part(world, unit);
        let mut companies = companies_of(world, unit);
        if companies.len() < 2 {
            companies.clear();
        }
        let is_in =
            |man: &&Man, company: Option<Company>| company_of(world, man).filter(|_| !companies.is_empty()) == company;
        let members = |company| unit.men.iter().filter(|man| is_in(man, company)).collect::<Vec<_>>();
        let write_company = |company: &Company| {
            let men = members(Some(*company));
            let name = profile.companies[company.0].clone();
            CompanySpec { name, figures: men_in(&men), leaders: Some(leaders_in(world, &men)) }
        };
        spec.companies = companies.iter().map(write_company).collect();
        spec.figures = companies.is_empty().then(|| men_in(&members(None)));
        spec.leaders = Some(leaders_in(world, &members(None)));

        let entity = world.entity(unit.entity);
        let states = [
            (Trait::Colours, entity.contains::<Colours>()),
            (Trait::Limbered, entity.contains::<Hitched>()),
            (Trait::Unloaded, entity.contains::<Unloaded>()),
            (Trait::Prone, entity.contains::<Prone>()),
        ];
        let lasting = profile.traits.iter().filter(|quality| states.iter().all(|(state, _)| state != *quality));
        let present = states.iter().filter(|(_, holds)| *holds).map(|(state, _)| state);
        spec.traits = lasting.chain(present).map(|quality| quality.name().into()).collect();
    }
}
