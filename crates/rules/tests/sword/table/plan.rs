//! Small scenarios, written out as RON. Places are inches from the middle of a table 100″ square.

use adelante_engine::{Scenario, SideId};
use adelante_geometry::Point;

use super::{Frame, Spot, Table, side_of};

/// From the table's middle to each edge.
pub const EDGE: f64 = 50.0;

impl Frame {
    /// The table's own places, from its south-west corner.
    pub const CORNER: Self = Self { origin: Point::ZERO, ..Self::PLAIN };
}

/// One unit of a plan. Its name gives its side, and it faces the other side's edge unless told otherwise.
#[derive(Clone)]
pub struct Unit {
    name: &'static str,
    at: Option<Point>,
    facing: f64,
    keys: String,
}

pub fn unit(name: &'static str, troops: &str, at: impl Spot) -> Unit {
    Unit { at: Some(at.point()), ..unplaced(name, troops) }
}

/// A unit that marches on, or starts in tow.
pub fn unplaced(name: &'static str, troops: &str) -> Unit {
    let facing = if side_of(name) == SideId::First { 0.0 } else { 180.0 };
    Unit { name, at: None, facing, keys: String::new() }.with("troops", troops)
}

/// Regular riflemen in line. The last of them is the leader, who has only a pistol.
pub fn foot(name: &'static str, men: u32, at: impl Spot) -> Unit {
    unit(name, "foot", at).men(men)
}

impl Unit {
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.keys += &format!("{key}: {value:?}, ");
        self
    }

    pub fn men(mut self, men: u32) -> Self {
        self.keys += &format!("figures: {men}, ");
        self
    }

    pub fn arriving(mut self, turn: u32) -> Self {
        self.keys += &format!("arrives: {turn}, ");
        self
    }

    pub fn class(self, class: &str) -> Self {
        self.with("class", class)
    }

    pub fn formed(self, formation: &str) -> Self {
        self.with("formation", formation)
    }

    pub fn facing(self, degrees: impl Into<f64>) -> Self {
        Self { facing: degrees.into(), ..self }
    }

    fn ron(&self, frame: Frame) -> String {
        let at = self.at.map_or(String::new(), |at| format!("at: {},", frame.ron(at)));
        format!("(name: {:?}, {at} facing: Degrees({:?}), {}),", self.name, frame.turned(self.facing), self.keys)
    }
}

/// A scenario in the making. The first piece of terrain of each kind is named after its kind.
#[derive(Clone)]
pub struct Plan {
    frame: Frame,
    units: Vec<Unit>,
    terrain: String,
    sides: [String; 2],
    keys: String,
    turns: u32,
    reserves: u32,
}

pub fn plan(units: impl IntoIterator<Item = Unit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = Unit>) -> Plan {
    let (terrain, sides, keys) = Default::default();
    Plan { frame, units: units.into_iter().collect(), terrain, sides, keys, turns: 30, reserves: 30 }
}

impl Plan {
    pub fn and(mut self, unit: Unit) -> Self {
        self.units.push(unit);
        self
    }

    fn add(mut self, kind: &str, keys: String) -> Self {
        let name = format!("name: {kind:?},");
        let is_named = kind != "Wall" && !self.terrain.contains(&name);
        self.terrain += &format!("{kind}({} {keys}),", if is_named { &name } else { "" });
        self
    }

    fn list(&self, points: &[impl Spot]) -> String {
        points.iter().map(|at| self.frame.ron(*at) + ",").collect()
    }

    /// A rectangle of some kind of ground, by two opposite corners.
    pub fn patch(self, kind: &str, from: impl Spot, to: impl Spot) -> Self {
        let shape = self.frame.rectangle(from, to);
        self.add(kind, format!("shape: {shape}"))
    }

    pub fn band(self, kind: &str, width: f64, through: &[impl Spot]) -> Self {
        let through = self.list(through);
        self.add(kind, format!("width: {width:?}, through: [{through}]"))
    }

    /// A road from the west edge to the east.
    pub fn road(self) -> Self {
        self.band("Road", 2.5, &[(-50, 0), (50, 0)])
    }

    /// A riverbed 3″ wide from the south edge to the north.
    pub fn riverbed(self) -> Self {
        self.band("Riverbed", 3.0, &[(0, -50), (0, 50)])
    }

    pub fn block(self, kind: &str, at: impl Spot, size: (u32, u32)) -> Self {
        let keys = format!("at: {}, size: {size:?}, degrees: {:?}", self.frame.ron(at), self.frame.turned(0.0));
        self.add(kind, keys)
    }

    /// A house 4″ square.
    pub fn house(self, at: impl Spot) -> Self {
        self.block("House", at, (4, 4))
    }

    pub fn wall(self, kind: &str, through: &[impl Spot]) -> Self {
        let through = self.list(through);
        self.add("Wall", format!("kind: {kind}, through: [{through}]"))
    }

    /// The west side's unplaced units march on by a road through mountains 12″ deep.
    pub fn entered_by_a_pass(mut self) -> Self {
        self.sides[0] += r#"enters_by: "Road","#;
        self.patch("Mountains", (-50, -40), (-38, 40)).road()
    }

    /// The west side marches on by a road, and has so many replacements.
    pub fn supplied(mut self, replacements: u32) -> Self {
        self.sides[0] += &format!(r#"enters_by: "Road", replacements: {replacements},"#);
        self.road()
    }

    /// The east side has nowhere to run.
    pub fn last_stand(mut self) -> Self {
        self.sides[1] += r#"special: ["last-stand"],"#;
        self
    }

    /// The east side draws defence cards, and may set up anywhere.
    pub fn defended(mut self) -> Self {
        self.sides[1] += r#"zone: [Rect(from: (0, 0), to: (100, 100))], special: ["defence-cards"],"#;
        self
    }

    /// The west side must hold these places, and capture these units for a total victory.
    pub fn objectives(mut self, hold: &[&str], capture: &[&str]) -> Self {
        self.keys += &format!(r#"victory: (attacker: "west", hold: {hold:?}, capture: {capture:?}),"#);
        self
    }

    pub fn house_rule(mut self, path: &str, value: &str) -> Self {
        self.keys += &format!("house_rules: {{{path:?}: {value}}},");
        self
    }

    pub fn turns(self, turns: u32) -> Self {
        Self { turns, ..self }
    }

    /// Each side has a howitzer far off, with this many men. It can always act, so no phase is skipped,
    /// and its usual large crew keeps a test's losses from shaking the whole army.
    pub fn reserves(self, reserves: u32) -> Self {
        Self { reserves, ..self }
    }

    pub fn scenario(&self) -> Scenario {
        let text = self.text();
        Scenario::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    pub fn text(&self) -> String {
        let reserves = [unit("West reserve", "howitzer", (-20, -45)), unit("East reserve", "howitzer", (20, 45))];
        let [west, east] = SideId::BOTH.map(|side| {
            let own = self.units.iter().filter(|unit| side_of(unit.name) == side).map(|unit| unit.ron(self.frame));
            let reserve = reserves[side.index()].clone().men(self.reserves).ron(Frame::PLAIN);
            let units: String = own.chain((self.reserves > 0).then_some(reserve)).collect();
            let (name, keys) = (["West", "East"][side.index()], &self.sides[side.index()]);
            let home = self.frame.edge(name);
            format!(r##"(id: "{name}", name: "{name}", colour: "#808080", home: {home}, {keys} units: [{units}])"##)
        });
        let Self { turns, terrain, keys, .. } = self;
        format!(
            r#"Scenario(format: 1, title: "Test", rules: "sword", turns: {turns}, table: (100, 100),
                terrain: [{terrain}], sides: [{west}, {east}], {keys})"#
        )
    }

    pub fn seeded(&self, seed: u64) -> Table {
        Table::new(self.scenario(), self.frame, seed)
    }

    /// The battle at its first decision.
    pub fn start(&self) -> Table {
        self.seeded(0)
    }

    /// The battle in its first fire phase, with nobody having moved.
    pub fn firing(&self) -> Table {
        let mut table = self.start();
        table.fire_phase();
        table
    }
}
