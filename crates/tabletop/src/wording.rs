//! How typed facts are handed to a `text` module, which words them. No rule makes a sentence.

use adelante_engine::Event;
use adelante_engine::components::Unit;
use adelante_engine::{FeatureId, Key, Refusal, SideId, Terrain, UnitId, words};
use adelante_geometry::{Bounds, Point, min_by_score};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::table::{Goal, ScenarioFacts, UnitIndex};

/// What things are called.
#[derive(SystemParam)]
pub struct Names<'w> {
    units: Res<'w, UnitIndex>,
    scenario: Res<'w, ScenarioFacts>,
    ground: Res<'w, Terrain>,
}

impl Names<'_> {
    /// It is displayed as its name.
    pub fn unit(&self, id: UnitId) -> &Unit {
        self.units.unit(id).expect("the rules name only units that exist")
    }

    pub fn side(&self, side: SideId) -> &str {
        &self.scenario.side(side).name
    }

    /// A brigade or other command, by its place in the scenario across both sides.
    pub fn command(&self, place: usize) -> &str {
        self.scenario.commands.get(place).map_or("A command", String::as_str)
    }

    /// As it goes inside a sentence: "the gap".
    pub fn feature(&self, id: FeatureId) -> String {
        words::mid_sentence(self.ground.feature(id).title())
    }

    /// "in the mill", "in a wood" or "at (10, 20)".
    pub fn whereabouts(&self, at: Point) -> String {
        let under = self.ground.features.near(Bounds::of([at])).filter(|feature| feature.outline.contains(at));
        match min_by_score(under, |feature| feature.outline.area()) {
            Some(feature) => format!("in {}", words::mid_sentence(feature.title())),
            None => format!("at {}", words::point(at)),
        }
    }

    /// One of the scored goals, by its place among them.
    pub fn goal(&self, place: usize) -> Option<&Goal> {
        self.scenario.scoring.as_ref()?.goals.get(place)
    }

    /// What a unit did, in the words that follow its name: "unlimbered".
    pub fn deed(&self, kind: &'static str, rule: impl Into<Key>, actor: UnitId, deed: impl std::fmt::Display) -> Event {
        let unit = self.unit(actor);
        Event::new(kind, rule, format!("{unit} {deed}.")).by(unit.side).with_actor(actor)
    }
}

/// Something that happened, as data. It is worded only in a battle that keeps a history.
pub trait Loggable {
    fn entry(&self, names: &Names) -> Event;
}

/// A reason, as data.
pub trait Worded: Send + Sync + 'static {
    fn words(&self, names: &Names) -> String;
}

/// Why a rule refuses an order. It is worded only if somebody is to read it.
pub struct Objection(Box<dyn Worded>);

impl Objection {
    pub fn words(&self, names: &Names) -> String {
        self.0.words(names)
    }
}

impl<T: Worded> From<T> for Objection {
    fn from(reason: T) -> Self {
        Self(Box::new(reason))
    }
}

/// The engine's own objections to the form of an order come ready worded.
impl Worded for Refusal {
    fn words(&self, _: &Names) -> String {
        self.0.clone()
    }
}
