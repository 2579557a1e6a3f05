//! What every rule set shares: the battle, its orders, events and views, dice, terrain, scenario files and saves.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set.
//!
//! A [`Battle`] always waits on one [`Decision`] of one side. An [`Order`] answers it, the rule
//! systems run up to the next decision, and [`Event`]s say what happened. Players see a [`View`].

mod battle;
mod cards;
pub mod catalogue;
pub mod chance;
pub mod components;
mod decision;
mod dice;
mod enclosures;
mod event;
mod features;
mod ground;
mod ids;
mod library;
mod looks;
mod lookup;
mod loopholes;
mod mission;
pub mod odds;
mod order;
mod player;
mod preview;
mod record;
mod replay;
mod rule_set;
pub mod save;
pub mod scenario;
mod seed;
mod sight;
pub mod spelling;
mod stage;
mod state;
mod strength;
mod undo;
mod view;
pub mod words;

pub use battle::Battle;
pub use cards::{Card, Deck, Rank, Suit};
pub use decision::{Choice, Decision, Field, FieldKind, FrontageLimits, Gesture, Ration, Subject};
pub use dice::{Dice, Modifier, Roll, Script, Stream};
pub use event::{Event, Happening, Log};
pub use features::Features;
pub use ground::{Feature, FeatureId, Form, Ground, Material, Terrain, TerrainKind, Wall, WallKind};
pub use ids::{Audience, Key, SideId, TokenId, UnitId, Viewer};
pub use library::{BuiltIn, Library};
pub use looks::{Climate, Colour, Dress, Hat, Model};
pub use mission::Mission;
pub use order::{Order, Refusal, Value};
pub use player::{Memory, Player, Seat};
pub use preview::{Distribution, Line, Mark, Odds, Preview, Reach, Threat, Tone};
pub use record::{Reason, Record, Step};
pub use replay::Replay;
pub use rule_set::{Clock, Outcome, Referee, RuleSet, Status};
pub use save::{Save, SaveError, SavedPlayer};
pub use scenario::{Problem, Scenario, ScenarioError};
pub use seed::Seed;
pub use sight::{Screen, Sightlines, Viewpoint};
pub use state::{GroundRestored, Keep, Numbered, Revision};
pub use strength::Contingent;
pub use view::{
    Badge, CommandView, DiceTray, DieView, FigureView, MarkerView, Note, ObjectiveView, Presence, Scene, TokenKind,
    TokenView, TurnWord, UnitView, View,
};
