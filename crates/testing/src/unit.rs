//! One unit of a plan.

use std::collections::BTreeMap;

use adelante_engine::SideId;
use adelante_geometry::Point;

use crate::{Frame, Spot};

/// Its name gives its side, and it faces the other side's edge unless it is told otherwise.
#[derive(Clone, Debug)]
pub struct TestUnit {
    pub name: String,
    pub side: SideId,
    pub at: Option<Point>,
    pub facing: f64,
    /// Its other keys, each with its value in RON.
    pub keys: BTreeMap<String, String>,
}

pub fn side_of(name: &str) -> SideId {
    if name.starts_with("West") { SideId::First } else { SideId::Second }
}

pub fn unit(name: &str, troops: &str, at: impl Spot) -> TestUnit {
    TestUnit { at: Some(at.point()), ..unplaced(name, troops) }
}

/// A unit that marches on, or starts in tow.
pub fn unplaced(name: &str, troops: &str) -> TestUnit {
    let side = side_of(name);
    let facing = if side == SideId::First { 0.0 } else { 180.0 };
    TestUnit { name: name.into(), side, at: None, facing, keys: BTreeMap::new() }.with("troops", troops)
}

impl TestUnit {
    /// Sets a key to some text.
    pub fn with(self, key: &str, text: &str) -> Self {
        self.with_ron(key, format!("{text:?}"))
    }

    /// Sets a key to any value, as a file would give it.
    pub fn with_ron(mut self, key: &str, value: impl ToString) -> Self {
        self.keys.insert(key.into(), value.to_string());
        self
    }

    pub fn men(self, men: u32) -> Self {
        self.with_ron("figures", men)
    }

    pub fn class(self, class: &str) -> Self {
        self.with("class", class)
    }

    pub fn armed(self, weapon: &str) -> Self {
        self.with("weapon", weapon)
    }

    pub fn formed(self, formation: &str) -> Self {
        self.with("formation", formation)
    }

    pub fn arriving(self, turn: u32) -> Self {
        self.with_ron("arrives", turn)
    }

    pub fn facing(self, degrees: impl Into<f64>) -> Self {
        Self { facing: degrees.into(), ..self }
    }

    pub(crate) fn ron(&self, frame: Frame) -> String {
        let at = self.at.map_or(String::new(), |at| format!("at: {},", frame.ron(at)));
        format!(
            "(name: {:?}, {at} facing: Degrees({:?}), {}),",
            self.name,
            frame.turned(self.facing),
            ron_keys(&self.keys)
        )
    }
}

pub(crate) fn ron_keys(keys: &BTreeMap<String, String>) -> String {
    keys.iter().map(|(key, value)| format!("{key}: {value}, ")).collect()
}
