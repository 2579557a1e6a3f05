//! What every rule set shares: the battle, its orders, events and views, dice, terrain, scenario files and saves.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set.
//!
//! A [`Battle`] always waits on one [`Decision`] of one side. An [`Order`] answers it, the rule
//! systems run up to the next decision, and [`Event`]s say what happened. Players see a [`View`].

#![warn(clippy::disallowed_methods)]

mod battle;
pub mod catalogue;
pub mod chance;
mod decision;
mod dice;
mod event;
mod ground;
mod history;
mod ids;
mod keyed;
mod lesson_cues;
mod library;
mod looks;
mod mission;
pub mod odds;
mod order;
mod outcome;
mod preview;
mod rule_set;
pub mod save;
pub mod scenario;
mod seed;
mod sight;
pub mod spelling;
mod state;
mod view;
pub mod words;

pub use battle::{Battle, Lookahead, Memory, Player, Replay, Seat};
pub use decision::{Choice, Decision, Field, FieldKind, FrontageLimits, Gesture, Ration};
pub use dice::{Card, Deck, Dice, Modifier, Rank, Roll, Script, Stream, Suit, Throw};
pub use event::{Event, Happening, Log, LossCause};
pub use ground::{Feature, FeatureId, Features, Form, Ground, Material, Terrain, TerrainKind, Wall, WallKind};
pub use history::{Reason, Record, Step};
pub use ids::{Audience, Key, SideId, TokenId, UnitId, Viewer};
pub use keyed::Keyed;
pub use library::{BuiltIn, Library};
pub use looks::{Climate, Colour, Dress, Hat, Model};
pub use mission::Mission;
pub use order::{Order, Refusal, Subject, Value};
pub use outcome::{Clock, Outcome};
pub use preview::{Distribution, Line, Mark, Odds, Preview, Reach, Threat, Tone};
pub use rule_set::{RuleRunner, RuleSet};
pub use save::{Save, SaveError, SavedPlayer};
pub use scenario::{Problem, Scenario, ScenarioError};
pub use seed::Seed;
pub use sight::{Screen, Sightlines, Viewpoint};
pub use state::{
    GroundRestored, IdBounds, Markers, Numbered, RegisterSaved, Revision, SavedComponent, SavedResource, Snapshot,
    components, on_unit_changed,
};
pub use view::{
    Badge, CommandView, Contingent, DiceTray, DieView, FigureView, MarkerView, Note, ObjectiveView, Presence, Scene,
    TokenKind, TokenView, TurnWord, UnitView, View,
};
