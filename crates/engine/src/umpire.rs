//! What the umpire may do by hand, and the standing changes that this leaves in a battle's state.

use adelante_geometry::Point;
use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::{Event, Gist, Key, Keyed, Order};

/// The actions of the orders that the umpire gives. No rule set's own action has any of these names.
#[expect(missing_docs, reason = "each is explained by its choice's help")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", prefix = "umpire-")]
pub enum UmpireAct {
    Move,
    Nudge,
    SetStrength,
    SetCounter,
    SwitchMarker,
    AddLeader,
    RemoveLeader,
    RemoveUnit,
    Reveal,
    AddUnit,
    AddTerrain,
    AddLine,
    ClearTerrain,
    RuinOrRepair,
    SetHolder,
    SetLastTurn,
    GiveGo,
    SetHouseRule,
    PinNote,
    RemoveNote,
    ShowSecrets,
    DeclareResult,
    /// It is never on offer, and only marks the place in the history.
    TakeBack,
}

impl Keyed for UmpireAct {}

impl UmpireAct {
    /// The section of the manual that every act cites.
    pub const RULE: Key = Key::new("umpiring-by-hand");

    /// Which act an order is, if it is the umpire's.
    pub fn of(order: &Order) -> Option<Self> {
        Self::from_key(&order.action)
    }

    /// Whether it shows secrets, which no general agreement between two players covers.
    pub fn is_grave(self) -> bool {
        matches!(self, Self::ShowSecrets | Self::DeclareResult)
    }

    /// Its entry in the log. `ruling` says what is now so, with no full stop.
    pub fn entry(self, ruling: &str) -> Event {
        Event::new(self.name(), Self::RULE, format!("Umpire: {ruling}.")).meaning(Gist::Umpired)
    }
}

/// What the umpire has changed that belongs to no unit and no terrain. A battle has none until he does.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amendments {
    /// In place of the scenario's.
    pub last_turn: Option<u32>,
    /// They apply in order, after the scenario's own.
    pub house_rules: Vec<HouseRule>,
    /// Pinned to the table.
    pub notes: Vec<PinnedNote>,
    /// Whether the players have agreed to play on with nothing hidden.
    pub shows_secrets: bool,
}

impl Amendments {
    /// What a save calls them.
    pub(crate) const SAVED_AS: &str = "amendments";
}

/// A new value in the charts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HouseRule {
    /// Its dotted path.
    pub path: String,
    /// What it now is.
    pub value: serde_json::Value,
}

impl HouseRule {
    /// Reads a value as it is typed: a number, yes or no, numbers with commas between them, or else a word.
    pub fn typed(path: &str, typed: &str) -> Self {
        let typed = typed.trim();
        let value = match typed.to_lowercase().as_str() {
            "yes" | "true" => true.into(),
            "no" | "false" => false.into(),
            _ => serde_json::from_str(typed)
                .or_else(|_| serde_json::from_str(&format!("[{typed}]")))
                .unwrap_or_else(|_| typed.into()),
        };
        Self { path: path.trim().into(), value }
    }

    /// A value of the charts as it would be typed.
    pub fn as_typed(value: &serde_json::Value) -> String {
        match value {
            serde_json::Value::Bool(true) => "yes".into(),
            serde_json::Value::Bool(false) => "no".into(),
            serde_json::Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            serde_json::Value::String(word) => word.clone(),
            serde_json::Value::Array(row) if row.len() > 1 => Vec::from_iter(row.iter().map(Self::as_typed)).join(", "),
            other => other.to_string(),
        }
    }
}

/// Some words at a spot on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PinnedNote {
    /// Where.
    pub at: Point,
    /// What it says.
    pub text: String,
}
