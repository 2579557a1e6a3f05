//! What a rule system changes the battle with.

use std::ops::{Deref, DerefMut};

use adelante_engine::{
    Audience, Card, Deck, Dice, DiceRequest, FeatureId, Fell, Ground, Log, RealDice, Roll, SideId, Stream, Terrain,
    Throw, Thrower, Wanted,
};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::terrain::nav_graphs::NavGraphs;
use crate::wording::{Loggable, Names};

/// Bevy's `Commands`, with the dice and the log.
#[derive(SystemParam)]
pub struct RuleCommands<'w, 's> {
    commands: Commands<'w, 's>,
    dice: ResMut<'w, Dice>,
    real_dice: Option<ResMut<'w, RealDice>>,
    log: Option<ResMut<'w, Log>>,
    pub(crate) names: Names<'w>,
}

impl RuleCommands<'_, '_> {
    /// Adds an event to the log at once, ahead of anything that this system has triggered.
    pub fn log(&mut self, event: &dyn Loggable) {
        if let Some(log) = &mut self.log {
            log.push(event.entry(&self.names));
        }
    }

    /// The same, for an event that only one side may know of.
    pub fn log_secret(&mut self, owner: SideId, event: &dyn Loggable) {
        if let Some(log) = &mut self.log {
            log.push(event.entry(&self.names).secret_of(owner));
        }
    }

    /// Says that what was last logged could have come upon hidden troops.
    pub(crate) fn note_scouting(&mut self) {
        if let Some(log) = &mut self.log {
            log.note_scouting();
        }
    }

    /// Logs an event for whoever is in an audience.
    pub(crate) fn log_for(&mut self, audience: Audience, event: &dyn Loggable) {
        match audience {
            Audience::Everyone => self.log(event),
            Audience::Only(owner) => self.log_secret(owner, event),
        }
    }

    /// Every die is rolled here, and is named first. A person may be throwing it.
    pub fn roll(&mut self, thrower: impl Into<Thrower>, throw: Throw) -> Roll {
        if self.real_dice.is_none() {
            return self.dice.throw(throw);
        }
        let roll = self.dice.throw(throw.clone());
        match self.ask(thrower.into(), throw.stream(), Wanted::Dice(throw), Fell::Dice(roll.clone())) {
            Fell::Dice(real) => real,
            Fell::Card(_) => roll,
        }
    }

    /// `purpose` is what the card is for: "Casualty card".
    pub fn draw(
        &mut self,
        thrower: impl Into<Thrower>,
        purpose: &'static str,
        deck: &mut Deck,
        stream: Stream,
    ) -> Card {
        deck.draw_by(|left| {
            let card = self.dice.draw_among(left, stream);
            self.ask_for_card(thrower.into(), stream, purpose, left, card)
        })
    }

    /// Draws in the open from a pack of just these cards, which is both sides'.
    pub fn draw_from(&mut self, purpose: &'static str, cards: &[Card]) -> Card {
        let card = self.dice.draw_from(cards, Stream::Open);
        self.ask_for_card(Thrower::EITHER, Stream::Open, purpose, cards, card)
    }

    fn ask_for_card(&mut self, by: Thrower, stream: Stream, purpose: &'static str, left: &[Card], card: Card) -> Card {
        if self.real_dice.is_none() {
            return card;
        }
        match self.ask(by, stream, Wanted::Card { purpose, left: left.to_vec() }, Fell::Card(card)) {
            Fell::Card(real) => real,
            Fell::Dice(_) => card,
        }
    }

    fn ask(&mut self, mut thrower: Thrower, stream: Stream, wanted: Wanted, programs: Fell) -> Fell {
        let Some(real_dice) = &mut self.real_dice else { return programs };
        thrower.side = thrower.side.or(thrower.unit.map(|unit| self.names.unit(unit).side));
        let events_before = self.log.as_ref().map_or(0, |log| log.count());
        real_dice.settle(DiceRequest { thrower, stream, wanted }, programs, events_before)
    }

    /// Alters a component that an entity already has.
    pub fn change<C: Component>(&mut self, entity: Entity, change: impl FnOnce(&mut C) + Send + Sync + 'static) {
        self.commands.entity(entity).queue(|mut entity: EntityWorldMut| _ = entity.modify_component(change));
    }

    /// Builds or knocks down terrain, and forgets the routes worked out over it.
    pub fn alter_ground(&mut self, change: impl FnOnce(&mut Ground) + Send + 'static) {
        self.commands.queue(|world: &mut World| {
            world.resource_mut::<Terrain>().alter(change);
            world.insert_resource(NavGraphs::default());
        });
    }

    /// Records the shell hits on a feature that still stands, which changes no route and no line of sight.
    pub fn set_shell_hits(&mut self, feature: FeatureId, hits: u8) {
        self.commands.queue(move |world: &mut World| {
            world.resource_mut::<Terrain>().alter(|ground| ground.features[feature.0].hits = hits);
        });
    }
}

impl<'w, 's> Deref for RuleCommands<'w, 's> {
    type Target = Commands<'w, 's>;

    fn deref(&self) -> &Self::Target {
        &self.commands
    }
}

impl DerefMut for RuleCommands<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.commands
    }
}
