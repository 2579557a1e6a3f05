//! Small scenarios, written out as RON. Places are inches from the middle of a square table.

use std::collections::BTreeMap;

use adelante_engine::{Scenario, SideId};
use adelante_geometry::Point;

use crate::unit::ron_keys;
use crate::{Customs, Frame, Spot, Table, TestUnit};

const SIDE_NAMES: [&str; 2] = ["West", "East"];
const USUAL_TURNS: u32 = 30;

/// A scenario in the making, between West and East. The first piece of terrain of each kind is named after its kind.
#[derive(Clone)]
pub struct Plan {
    pub customs: Customs,
    pub frame: Frame,
    pub units: Vec<TestUnit>,
    /// Units far from the fight, which keep phases from being skipped. They do not turn with the frame.
    pub reserves: Vec<TestUnit>,
    terrain: String,
    side_keys: [BTreeMap<String, String>; 2],
    keys: BTreeMap<String, String>,
    house_rules: String,
}

impl Plan {
    pub fn new(customs: Customs, frame: Frame, units: impl IntoIterator<Item = TestUnit>) -> Self {
        let plan = Self {
            customs,
            frame: Frame { origin: frame.origin + customs.table_size / 2.0, ..frame },
            units: units.into_iter().collect(),
            reserves: Vec::new(),
            terrain: String::new(),
            side_keys: Default::default(),
            keys: BTreeMap::new(),
            house_rules: String::new(),
        };
        plan.turns(USUAL_TURNS)
    }

    pub fn and(mut self, unit: TestUnit) -> Self {
        self.units.push(unit);
        self
    }

    /// Sets one of the scenario's own keys, as a file would give it.
    pub fn key(mut self, key: &str, value: impl ToString) -> Self {
        self.keys.insert(key.into(), value.to_string());
        self
    }

    /// Sets one of a side's keys, as a file would give it.
    pub fn side_key(mut self, side: SideId, key: &str, value: impl ToString) -> Self {
        self.side_keys[side.index()].insert(key.into(), value.to_string());
        self
    }

    pub fn turns(self, turns: u32) -> Self {
        self.key("turns", turns)
    }

    pub fn house_rule(mut self, path: &str, value: &str) -> Self {
        self.house_rules += &format!("{path:?}: {value},");
        self
    }

    /// West must hold these places, and capture these units for a total victory.
    pub fn objectives(self, hold: &[&str], capture: &[&str]) -> Self {
        self.key("victory", format!(r#"(attacker: "West", hold: {hold:?}, capture: {capture:?})"#))
    }

    /// Lets a side set up anywhere.
    pub fn deployable(self, side: SideId) -> Self {
        let size = self.customs.table_size;
        self.side_key(side, "zone", format!("[Rect(from: (0, 0), to: ({size}, {size}))]"))
    }

    /// Any terrain, with its keys as a file would give them.
    pub fn terrain(mut self, kind: &str, keys: &str) -> Self {
        let name = format!("name: {kind:?},");
        let is_named = kind != "Wall" && !keys.contains("name:") && !self.terrain.contains(&name);
        self.terrain += &format!("{kind}({} {keys}),", if is_named { &name } else { "" });
        self
    }

    /// A rectangle of some kind of ground, by two opposite corners.
    pub fn patch(self, kind: &str, from: impl Spot, to: impl Spot) -> Self {
        let shape = self.frame.rectangle(from, to);
        self.terrain(kind, &format!("shape: {shape}"))
    }

    /// A road or a riverbed.
    pub fn band(self, kind: &str, width: f64, through: &[impl Spot]) -> Self {
        let through = self.points(through);
        self.terrain(kind, &format!("width: {width:?}, through: [{through}]"))
    }

    /// A house, a tower or a bridge.
    pub fn block(self, kind: &str, at: impl Spot, size: (u32, u32)) -> Self {
        let keys = format!("at: {}, size: {size:?}, degrees: {:?}", self.frame.ron(at), self.frame.turned(0.0));
        self.terrain(kind, &keys)
    }

    /// A house 4″ square.
    pub fn house(self, at: impl Spot) -> Self {
        self.block("House", at, (4, 4))
    }

    pub fn wall(self, kind: &str, through: &[impl Spot]) -> Self {
        let through = self.points(through);
        self.terrain("Wall", &format!("kind: {kind}, through: [{through}]"))
    }

    fn points(&self, points: &[impl Spot]) -> String {
        points.iter().map(|at| self.frame.ron(*at) + ",").collect()
    }

    pub fn text(&self) -> String {
        let [west, east] = SideId::BOTH.map(|side| self.side_text(side));
        let Self { terrain, house_rules, .. } = self;
        let rules = self.customs.rules.id();
        let size = self.customs.table_size;
        let keys = ron_keys(&self.keys);
        format!(
            r#"Scenario(format: 1, title: "Test", rules: "{rules}", table: ({size}, {size}), {keys}
            terrain: [{terrain}], sides: [{west}, {east}], house_rules: {{{house_rules}}})"#
        )
    }

    fn side_text(&self, side: SideId) -> String {
        let unturned = Frame { origin: Point::splat(self.customs.table_size / 2.0), ..Frame::PLAIN };
        let mut units = String::new();
        for (list, frame) in [(&self.units, self.frame), (&self.reserves, unturned)] {
            units.extend(list.iter().filter(|unit| unit.side == side).map(|unit| unit.ron(frame)));
        }
        let name = SIDE_NAMES[side.index()];
        let home = self.frame.edge(name);
        let keys = ron_keys(&self.side_keys[side.index()]);
        format!(r##"(id: "{name}", name: "{name}", colour: "#808080", home: {home}, {keys} units: [{units}])"##)
    }

    #[track_caller]
    pub fn scenario(&self) -> Scenario {
        let text = self.text();
        Scenario::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// The battle at its first decision.
    #[track_caller]
    pub fn seeded(&self, seed: u64) -> Table {
        Table::new(self.customs, self.scenario(), self.frame, seed, &[])
    }

    /// The same, with these as the dice that are rolled before that decision.
    #[track_caller]
    pub fn opening_with(&self, faces: &[u8]) -> Table {
        Table::new(self.customs, self.scenario(), self.frame, 0, faces)
    }
}
