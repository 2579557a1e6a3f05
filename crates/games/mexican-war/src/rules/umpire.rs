//! What the umpire may change by hand under these rules.

use adelante_engine::components::{Figure, MemberOf, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Gauge, Key, Refusal, Scenario};
use adelante_tabletop::umpire::{Adjustable, Counter, Switch, UmpireRules, call_off, switch};
use bevy_ecs::system::RunSystemOnce;

use super::brigades::{BrigadeId, Brigades, OrderOfBattle};
use super::command::{Undrawn, turn_up};
use super::muster::spawn;
use super::prelude::*;
use crate::profile::{DISMOUNTED, LIMBERED, RATINGS, nation_of};

pub struct Umpiring;

fn profile_of<'a>(world: &'a World, unit: &Body) -> &'a Profile {
    world.get(unit.entity).expect("every unit has a profile")
}

fn strength_of(world: &World, unit: &Body) -> u32 {
    world.get::<Strength>(unit.entity).map_or(0, |strength| strength.0)
}

/// Turns up another brigade's card. The one that was up goes back in the deck, unless some of it has moved.
fn change_card(
    In(next): In<BrigadeId>,
    table: Table,
    stage: Res<Stage>,
    brigades: Brigades,
    profiles: Profiles,
    stirred: Query<(), Or<(With<HasMoved>, With<HasCharged>)>>,
    mut undrawn: ResMut<Undrawn>,
    mut commands: Commands,
) {
    let Some(brigade) = stage.moving_brigade().map(|brigade| brigades.get(brigade)) else { return };
    let troops: Vec<&Body> = brigade.present(&table).filter(|unit| !profiles.is_officer(unit)).collect();
    let has_moved = troops.iter().any(|unit| stirred.contains(unit.entity));
    for unit in troops {
        commands.entity(unit.entity).remove::<Orders>();
        if !has_moved {
            commands.entity(unit.entity).remove::<StaysPut>();
        }
    }
    if !has_moved {
        undrawn.0.push(brigade.id);
    }
    turn_up(next, &mut undrawn, &mut commands);
}

impl UmpireRules for Umpiring {
    fn adjustable(&self, world: &World, unit: &Body) -> Adjustable {
        let profile = profile_of(world, unit);
        let entity = world.entity(unit.entity);
        let rating = |rating: &Rating| Counter {
            name: "morale-rating",
            value: rating.0.into(),
            min: u32::from(rating.0).min(*RATINGS.start()),
            max: *RATINGS.end(),
        };
        let mut markers = Vec::new();
        if unit.is_present() && !profile.is_officer() {
            markers.push(Switch::of::<FallingBack>(Marker::FallingBack, entity));
            markers.push(Switch::of::<StaysPut>(Marker::StaysPut, entity));
            markers.push(Switch::of::<HasMoved>(Marker::Moved, entity));
        }
        Adjustable {
            formations: profile.formations().into(),
            men: Some(Gauge { left: strength_of(world, unit), full: profile.full_strength }),
            counter: entity.get().map(rating),
            markers,
            ..Adjustable::default()
        }
    }

    fn set_men(&self, world: &mut World, unit: &Body, men: u32) {
        let bases = profile_of(world, unit).bases(world.resource(), unit.arm, men);
        world.entity_mut(unit.entity).insert(Strength(men));
        for stand in unit.men.iter().skip(bases.len()) {
            world.despawn(stand.entity);
        }
        for ((place, (model, size)), number) in bases.into_iter().enumerate().zip(unit.fresh_numbers()) {
            match unit.men.get(place) {
                Some(stand) => world.entity_mut(stand.entity).insert(Figure { number: stand.number, model, size }).id(),
                None => world.spawn((Figure { number, model, size }, MemberOf(unit.entity))).id(),
            };
        }
    }

    fn set_counter(&self, world: &mut World, unit: &Body, value: u32) {
        world.entity_mut(unit.entity).insert(Rating(value as u8));
    }

    /// A unit that is let off staying put may move, if its brigade's card is still up.
    fn switch_marker(&self, world: &mut World, unit: &Body, marker: &Key) {
        let moving = world.resource::<Stage>().moving_brigade();
        let has_card = moving.is_some() && moving == world.resource::<OrderOfBattle>().brigade_of(unit.id);
        let unit = &mut world.entity_mut(unit.entity);
        match Marker::from_key(marker) {
            Some(Marker::FallingBack) => switch(unit.remove::<(Orders, Charging, Declared)>(), FallingBack),
            Some(Marker::StaysPut) => {
                let may_move = has_card && unit.contains::<StaysPut>() && !unit.contains::<FallingBack>();
                switch(unit.remove::<Orders>(), StaysPut);
                if may_move {
                    unit.insert(Orders::FRESH);
                }
            }
            _ => switch(unit, HasMoved),
        }
    }

    /// Shots by it and at it must be declared afresh.
    fn disengage(&self, world: &mut World, unit: &Body) {
        call_off(world, unit, |charge: &Charging| charge.target == unit.id);
        call_off(world, unit, |shot: &Declared| shot.0 == Some(unit.id));
    }

    fn write_off(&self, world: &mut World, unit: &Body) {
        world.entity_mut(unit.entity).insert(Strength(0)).remove::<(Orders, FallingBack)>();
    }

    fn spawn(&self, world: &mut World, scenario: &Scenario, unit: Unit, like: &UnitSpec) -> Result<(), Refusal> {
        let charts = world.resource::<Charts>().clone();
        let profile = nation_of(scenario.side(unit.side)).and_then(|nation| Profile::read(&charts, nation, like));
        let spawned = profile.and_then(|profile| spawn(&charts, world, unit, profile, like));
        spawned.map_err(|problem| problem.to_string().into())
    }

    fn other_goes(&self, world: &World) -> Vec<String> {
        if world.resource::<Stage>().moving_brigade().is_none() {
            return Vec::new();
        }
        let order_of_battle = world.resource::<OrderOfBattle>();
        world.resource::<Undrawn>().0.iter().map(|brigade| order_of_battle.name_of(*brigade).into()).collect()
    }

    fn give_go(&self, world: &mut World, to: usize) -> Result<(), Refusal> {
        let next = world.resource::<Undrawn>().0[to];
        world.run_system_once_with(change_card, next).map_err(|_| "That cannot be done now.".into())
    }

    fn follow_charts(&self, world: &mut World) {
        let mut profiles = world.query::<(Entity, &Profile)>();
        let charts = world.resource::<Charts>();
        let mut followed = Vec::new();
        for (unit, profile) in profiles.iter(world) {
            let mut profile = profile.clone();
            let (class_name, class) = &mut profile.class;
            *class = charts.army(profile.nation).classes.get(class_name).copied().unwrap_or(*class);
            if let Some((name, weapon)) = &mut profile.weapon {
                *weapon = charts.weapons.get(name).copied().unwrap_or(*weapon);
            }
            followed.push((unit, profile));
        }
        world.insert_batch(followed);
    }

    /// A scenario has only whole stands.
    fn write_unit(&self, world: &World, unit: &Body, spec: &mut UnitSpec) {
        let profile = profile_of(world, unit);
        let entity = world.entity(unit.entity);
        if profile.is_officer() {
            spec.formation = None;
            return;
        }
        spec.figures = Some(strength_of(world, unit).next_multiple_of(profile.men_a_base.into()));
        spec.rating = entity
            .get::<Rating>()
            .map(|rating| rating.0.into())
            .filter(|rating| RATINGS.contains(rating))
            .or(spec.rating);
        let traits = [(LIMBERED, entity.contains::<Hitched>()), (DISMOUNTED, profile.is_dismounted(unit))];
        spec.traits = traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.into()).collect();
    }
}
