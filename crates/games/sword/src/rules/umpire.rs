//! What the umpire may change by hand under these rules.

use adelante_engine::scenario::{SideSpec, UnitSpec};
use adelante_engine::{Clock, Gauge, Key, Refusal, Scenario};
use adelante_tabletop::table::ScenarioFacts;
use adelante_tabletop::umpire::{Adjustable, Switch, UmpireRules, call_off, measure, set_figures, switch};
use bevy_ecs::system::RunSystemOnce;

use super::movement::allowance::Rolled;
use super::muster::{formations_for, miniature, spawn};
use super::offers::Offers;
use super::prelude::*;
use super::reserves::Replacements;
use super::sequence::Go;
use super::set_up::{DEFENCE_CARDS, MINES, SetUp};

/// It has had its go in this phase. No badge shows this.
const ACTED: Key = Key::new("acted");

pub struct Umpiring;

fn profile_of<'a>(world: &'a World, unit: &Body) -> &'a Profile {
    world.get(unit.entity).expect("every unit has a profile")
}

fn switches(world: &World, unit: &Body) -> Vec<Switch> {
    let entity = world.entity(unit.entity);
    let mut switches = Vec::new();
    if unit.is_present() && matches!(world.resource::<Stage>(), Stage::Move | Stage::Fire) {
        switches.push(Switch::of::<Acted>(ACTED, entity));
    }
    if matches!(unit.arm, Arm::Gun | Arm::Vehicle) {
        switches.push(Switch::of::<Stunned>(Marker::Stunned, entity));
        switches.push(Switch::of::<Stalled>(Marker::Stalled, entity));
        switches.push(Switch::of::<Immobile>(Marker::Immobile, entity));
        switches.push(Switch::of::<GunJammed>(Marker::GunJammed, entity));
        switches.push(Switch::of::<Disarmed>(Marker::Disarmed, entity));
    } else if unit.is_present() {
        switches.push(Switch::of::<Pinned>(Marker::Pinned, entity));
        switches.push(Switch::of::<Routed>(Marker::Routed, entity));
    }
    if unit.arm == Arm::Vehicle && unit.is_present() {
        switches.push(Switch::of::<ForwardOnly>(Marker::ForwardOnly, entity));
        switches.push(Switch::of::<Burning>(Marker::Burning, entity));
    }
    switches
}

impl UmpireRules for Umpiring {
    fn adjustable(&self, world: &World, unit: &Body) -> Adjustable {
        let profile = profile_of(world, unit);
        let leaders = unit.men.iter().filter(|man| man.is_leader && unit.men.len() > 1);
        Adjustable {
            formations: formations_for(world.resource(), profile.class().game, unit.arm, unit.men.len()).into(),
            men: Some(Gauge { left: unit.men.len() as u32, full: profile.full_strength as u32 }),
            counter: None,
            markers: switches(world, unit),
            new_leader: (!unit.men.is_empty() && !unit.has_leader()).then(Vec::new),
            leaders: leaders.map(|man| (man.entity, "The leader".into())).collect(),
        }
    }

    fn set_men(&self, world: &mut World, unit: &Body, men: u32) {
        let miniature = miniature(world.resource(), profile_of(world, unit).kind(), unit.arm);
        set_figures(world, unit, men, miniature);
    }

    fn note_losses(&self, world: &mut World, unit: &Body, _: usize) {
        world.entity_mut(unit.entity).remove::<CriticalMoraleTested>();
    }

    /// A marker that wears off lasts to the end of the next turn.
    fn switch_marker(&self, world: &mut World, unit: &Body, marker: &Key) {
        let next_turn = world.resource::<Clock>().turn + 1;
        let unit = &mut world.entity_mut(unit.entity);
        match Marker::from_key(marker) {
            Some(Marker::Pinned) => switch(unit.remove::<(Routed, Charging)>(), Pinned),
            Some(Marker::Routed) => switch(unit.remove::<(Pinned, Charging)>(), Routed { at_edge_since: None }),
            Some(Marker::Stunned) => switch(unit, Stunned(next_turn)),
            Some(Marker::Stalled) => switch(unit, Stalled(next_turn)),
            Some(Marker::GunJammed) => switch(unit, GunJammed(next_turn)),
            Some(Marker::Burning) => switch(unit, Burning(next_turn)),
            Some(Marker::Immobile) => switch(unit, Immobile),
            Some(Marker::Disarmed) => switch(unit, Disarmed),
            Some(Marker::ForwardOnly) => switch(unit, ForwardOnly),
            _ => switch(unit, Acted),
        }
        unit.remove::<Rolled>();
    }

    /// Nobody can fire at a move that it no longer ends.
    fn disengage(&self, world: &mut World, unit: &Body) {
        call_off(world, unit, |charge: &Charging| charge.target == unit.id);
        world.entity_mut(unit.entity).remove::<Moved>();
        world.entity_mut(unit.entity).modify_component(|routed: &mut Routed| routed.at_edge_since = None);
    }

    fn write_off(&self, world: &mut World, unit: &Body) {
        world.entity_mut(unit.entity).remove::<(Pinned, Routed, Breaks, Burning, Rolled)>();
    }

    fn spawn(&self, world: &mut World, _: &Scenario, unit: Unit, like: &UnitSpec) -> Result<(), Refusal> {
        let charts = world.resource::<Charts>().clone();
        let Unit { id, side, .. } = unit;
        spawn(&charts, world, unit, like).map_err(|problem| problem.to_string())?;
        let men = measure(world, |table| table.unit(id).men.len());
        world.resource_mut::<SetUp>().mustered[side.index()] += men;
        Ok(())
    }

    fn other_goes(&self, world: &World) -> Vec<String> {
        let is_by_cards = matches!(world.resource::<Stage>(), Stage::Move | Stage::Fire);
        let go = world.get_resource::<Go>().filter(|_| is_by_cards);
        Vec::from_iter(go.map(|go| world.resource::<ScenarioFacts>().side(go.side.enemy()).name.clone()))
    }

    fn give_go(&self, world: &mut World, _: usize) -> Result<(), Refusal> {
        let side = world.resource::<Go>().side.enemy();
        let can_act = move |table: Table, offers: Offers| table.army(side).any(|unit| offers.can_act(&table, unit));
        if !world.run_system_once(can_act).unwrap_or(false) {
            return Err("That side has no unit left to act in this phase.".into());
        }
        world.insert_resource(Go { side, card: None });
        Ok(())
    }

    fn follow_charts(&self, world: &mut World) {
        let mut profiles = world.query::<(Entity, &Profile)>();
        let charts = world.resource::<Charts>();
        let followed: Vec<_> = profiles.iter(world).map(|(unit, profile)| (unit, profile.under(charts))).collect();
        world.insert_batch(followed);
    }

    fn write_unit(&self, world: &World, unit: &Body, spec: &mut UnitSpec) {
        let profile = profile_of(world, unit);
        // A crew that has bailed out is no longer its vehicle.
        if !spec.troops.eq_ignore_ascii_case(profile.kind_key()) {
            spec.troops = profile.kind_key().into();
            spec.weapon = None;
            spec.escapes_by = None;
        }
        if unit.arm != Arm::Gun {
            spec.class = Some(profile.class_key().into());
        }
        if unit.men.len() != spec.figures.map_or(profile.kind().figures.into(), |figures| figures as usize) {
            spec.figures = Some(unit.men.len() as u32);
        }
    }

    /// The defences that the cards gave are on the table by now.
    fn write_side(&self, world: &World, side: SideId, spec: &mut SideSpec) {
        spec.replacements = world.resource::<Replacements>().of(side).left as u32;
        if *world.resource::<Stage>() != Stage::SetUp {
            spec.special.retain(|special| special != DEFENCE_CARDS);
            spec.areas.remove(MINES);
        }
    }
}
