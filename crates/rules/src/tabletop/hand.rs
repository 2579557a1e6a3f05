//! What a rule system changes the battle with.

use adelante_engine::{Dice, FeatureId, Ground, Log, Terrain};
use bevy_ecs::system::SystemParam;

use super::prelude::*;
use super::ways::Ways;

#[derive(SystemParam)]
pub struct Hand<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub dice: ResMut<'w, Dice>,
    log: Option<ResMut<'w, Log>>,
}

/// Something for the log, told in its turn among other events.
#[derive(Event)]
pub struct Told(pub adelante_engine::Event);

pub fn plugin(world: &mut World) {
    world.add_observer(|told: On<Told>, mut hand: Hand| hand.tell(told.0.clone()));
}

impl Hand<'_, '_> {
    pub fn tell(&mut self, event: adelante_engine::Event) {
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    /// Rolls dice for which a face up to `highest` counts.
    pub fn roll_up_to(&mut self, label: impl Into<String>, count: usize, sides: u8, highest: u8, verb: &str) -> Roll {
        let faces = self.dice.roll_many(count, sides);
        Roll::new(label, sides, &faces, |face| face <= highest).needing(format!("{verb} on {}", span(1, highest)))
    }

    /// Rolls D6s for which a face from `lowest` up counts.
    pub fn roll_from(&mut self, label: impl Into<String>, count: usize, lowest: u8, verb: &str) -> Roll {
        let faces = self.dice.roll_many(count, 6);
        Roll::new(label, 6, &faces, |face| face >= lowest).needing(format!("{verb} on {}", span(lowest, 6)))
    }

    /// Alters a component that an entity already has.
    pub fn change<C: Component>(&mut self, entity: Entity, change: impl FnOnce(&mut C) + Send + Sync + 'static) {
        self.commands.entity(entity).queue(|mut entity: EntityWorldMut| _ = entity.modify_component(change));
    }

    /// Builds or knocks down terrain, and forgets the routes worked out over it.
    pub fn alter_ground(&mut self, change: impl FnOnce(&mut Ground) + Send + 'static) {
        self.commands.queue(|world: &mut World| {
            world.resource_mut::<Terrain>().alter(change);
            world.insert_resource(Ways::default());
        });
    }

    /// Records the shell hits on a feature that still stands, which changes no route and no line of sight.
    pub fn scar(&mut self, feature: FeatureId, hits: u8) {
        self.commands.queue(move |world: &mut World| {
            world.resource_mut::<Terrain>().alter(|ground| ground.features[feature.0].hits = hits);
        });
    }
}

/// A run of faces: "1–4", "6".
pub fn span(lowest: u8, highest: u8) -> String {
    match lowest.cmp(&highest) {
        std::cmp::Ordering::Less => format!("{lowest}–{highest}"),
        std::cmp::Ordering::Equal => lowest.to_string(),
        std::cmp::Ordering::Greater => "nothing".into(),
    }
}

/// The chance that a D6 shows `lowest` or more.
pub fn chance_from(lowest: u8) -> f64 {
    f64::from(7 - lowest.clamp(1, 7)) / 6.0
}

/// "no hits", "2 hits".
pub fn hits_scored(hits: usize) -> String {
    if hits == 0 { "no hits".into() } else { counted(hits, "hit") }
}
