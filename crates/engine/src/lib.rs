//! What every rule set shares: the battle, its orders, events and views, its dice, its history and saves.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set.
//!
//! A [`Battle`] always waits on one [`Decision`] of one side. An [`Order`] answers it, the rule
//! systems run up to the next decision, and [`Event`]s say what happened. Players see a [`View`].

#![warn(clippy::disallowed_methods)]

mod battle;
pub mod chance;
mod decision;
mod dice;
mod event;
mod gist;
mod history;
mod ids;
mod keyed;
mod lesson_cues;
mod library;
mod mission;
pub mod odds;
mod order;
mod outcome;
mod position_as_scenario;
mod preview;
mod role;

pub mod save;
mod seed;
mod sight;
mod state;
mod terrain;
mod umpire;
mod view;

// A battle is made of these, so its users get them here.
pub use adelante_scenario::{
    Building, Climate, Colour, Dress, Feature, FeatureId, Flag, Form, Ground, Hat, Material, Model, Problem, Scenario,
    ScenarioError, SideId, TerrainKind, UnitId, Wall, WallKind, catalogue, scenario, spelling, words,
};
pub use battle::{
    Battle, DiceWait, Excerpter, Lookahead, Memory, ParkedBattle, PastRoll, Player, Replay, RuleRunner, RuleSet, Seat,
    VacantWorld,
};
pub use decision::{Choice, Decision, Field, FieldKind, FrontageLimits, Gesture, PendingDecision, Ration};
pub use dice::{
    Call, Card, Deck, Dice, DiceEntry, DiceMode, DiceRequest, Fell, Hope, Modifier, Purpose, Rank, RealDice, Roll,
    Script, Stake, Stream, Suit, Throw, Thrower, Wanted,
};
pub use event::{Event, Happening, Log, LossCause};
pub use gist::{Duel, Gist};
pub use history::{HistoryUpdate, Reason, Record, Step};
pub use ids::{Audience, Key, TokenId, Viewer};
pub use keyed::Keyed;
pub use library::{BuiltIn, Library};
pub use mission::Mission;
pub use order::{Order, Refusal, Subject, Value};
pub use outcome::{Clock, Outcome};
pub use preview::{Distribution, Line, Mark, Odds, Preview, Reach, Threat, Tone};
pub use role::{LaidPiece, Role};

pub use save::{Save, SaveError, SavedPlayer};
pub use seed::Seed;
pub use sight::{Screen, Sightlines, Viewpoint};
pub use state::{
    GroundRestored, IdBounds, Markers, Numbered, RegisterSaved, SavedComponent, SavedResource, Snapshot, components,
    on_unit_changed,
};
pub use terrain::Terrain;
pub use umpire::{Amendments, HouseRule, PinnedNote, UmpireAct};
pub use view::{
    Badge, CommandView, Contingent, DiceTray, DieView, ExitView, Fallen, FigureView, Gauge, GoalStanding, GoalView,
    MarkerKind, MarkerView, Note, ObjectiveView, Presence, Scene, ScoreView, TokenKind, TokenView, TurnWord, UnitState,
    UnitView, View,
};
