//! What the umpire may change by hand under these rules.

use adelante_engine::components::Unit;
use adelante_engine::scenario::{SideSpec, UnitSpec};
use adelante_engine::{Key, Refusal, Scenario};
use adelante_tabletop::table::ScenarioFacts;
use adelante_tabletop::umpire::{Adjustable, Counter, Switch, UmpireRules, call_off, switch};
use bevy_ecs::system::RunSystemOnce;

use super::melee::Fight;
use super::muster::{FORMATIONS, spawn};
use super::prelude::*;
use super::sequence::end_phase;

pub struct Umpiring;

/// The first brigade that fits, with its entity and its efficiency.
fn find_brigade(world: &World, fits: impl Fn(&Brigadier) -> bool) -> Option<(Entity, Brigadier, u32)> {
    let mut brigades = world.try_query::<(Entity, &Brigadier, &Efficiency)>()?;
    let (entity, brigadier, level) = brigades.iter(world).find(|(_, brigadier, _)| fits(brigadier))?;
    Some((entity, brigadier.clone(), level.0))
}

fn brigade_of(world: &World, unit: &Body) -> Option<(Entity, Brigadier, u32)> {
    let Brigaded(brigade) = world.get(unit.entity)?;
    find_brigade(world, |brigadier| brigadier.id == *brigade)
}

impl UmpireRules for Umpiring {
    fn is_mid_fight(&self, world: &World) -> bool {
        world.contains_resource::<Fight>()
    }

    /// Losses fall on brigades, so no unit has casualties of its own.
    fn adjustable(&self, world: &World, unit: &Body) -> Adjustable {
        let entity = world.entity(unit.entity);
        let efficiency = |(_, brigadier, value): (Entity, Brigadier, u32)| Counter {
            name: "brigade-efficiency",
            value,
            min: value.min(1),
            max: brigadier.starting_level,
        };
        let mut markers = Vec::new();
        if matches!(world.resource::<Stage>(), Stage::Acting(_)) && unit.is_present() {
            markers.push(Switch::of::<Moved>(Marker::Moved, entity));
            markers.push(Switch::of::<Fired>(Marker::Fired, entity));
        }
        if entity.contains::<UnderFire>() {
            markers.push(Switch::of::<UnderFire>(Marker::MustTest, entity));
        }
        let counter = brigade_of(world, unit).map(efficiency);
        Adjustable { formations: FORMATIONS.into(), counter, markers, ..Adjustable::default() }
    }

    fn set_counter(&self, world: &mut World, unit: &Body, value: u32) {
        if let Some((brigade, ..)) = brigade_of(world, unit) {
            world.entity_mut(brigade).insert(Efficiency(value));
        }
    }

    fn switch_marker(&self, world: &mut World, unit: &Body, marker: &Key) {
        let unit = &mut world.entity_mut(unit.entity);
        match Marker::from_key(marker) {
            Some(Marker::Moved) => switch(unit, Moved),
            Some(Marker::Fired) => switch(unit, Fired),
            _ => _ = unit.remove::<UnderFire>(),
        }
    }

    fn disengage(&self, world: &mut World, unit: &Body) {
        call_off(world, unit, |charge| matches!(charge, &Charging::Unit { target, .. } if target == unit.id));
    }

    fn write_off(&self, world: &mut World, unit: &Body) {
        world.entity_mut(unit.entity).remove::<UnderFire>();
    }

    fn spawn(&self, world: &mut World, _: &Scenario, unit: Unit, like: &UnitSpec) -> Result<(), Refusal> {
        let brigade = find_brigade(world, |it| it.side == unit.side && Some(&it.name) == like.command.as_ref());
        let Some((_, brigadier, 1..)) = brigade else { return Err("Its brigade has left the field.".into()) };
        let charts = world.resource::<Charts>().clone();
        spawn(&charts, world, unit, brigadier.id, like).map_err(|problem| problem.to_string().into())
    }

    fn other_goes(&self, world: &World) -> Vec<String> {
        if *world.resource::<Stage>() != Stage::Acting(Phase::Action) {
            return Vec::new();
        }
        vec![world.resource::<ScenarioFacts>().side(world.resource::<Active>().0.enemy()).name.clone()]
    }

    /// The other side's half-bound begins at once, and what was left of this one lapses.
    fn give_go(&self, world: &mut World, _: usize) -> Result<(), Refusal> {
        world.run_system_once(end_phase).map_err(|_| "That cannot be done now.")?;
        for charger in world.query_filtered::<Entity, With<Charging>>().iter(world).collect::<Vec<_>>() {
            world.entity_mut(charger).remove::<Charging>();
        }
        let side = world.resource::<Active>().0.enemy();
        world.insert_resource(Active(side));
        world.insert_resource(Stage::Rolling(Phase::Action));
        Ok(())
    }

    fn write_side(&self, world: &World, side: SideId, spec: &mut SideSpec) {
        for command in &mut spec.commands {
            let brigade = find_brigade(world, |brigadier| brigadier.side == side && brigadier.name == command.name);
            command.rating = brigade.map(|(.., level)| level);
        }
    }
}
