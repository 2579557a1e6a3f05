//! Small scenarios, written out as RON. Places are inches from the middle of a table 200″ square.

use adelante_engine::Scenario;
use adelante_geometry::Point;

use super::{Frame, Spot, Table};

/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// Between the centres of two lines of foot that touch face to face.
pub const TOUCHING: f64 = 0.75;

/// One unit of a plan. Its name gives its side and so its brigade, "West" or "East". It faces the other side's edge.
#[derive(Clone, Debug)]
pub struct Unit {
    name: &'static str,
    brigade: &'static str,
    at: Point,
    facing: f64,
    keys: String,
}

fn unit(name: &'static str, troops: &str, at: impl Spot) -> Unit {
    let (brigade, facing) = if name.starts_with("West") { ("West", 0.0) } else { ("East", 180.0) };
    Unit { name, brigade, at: at.point(), facing, keys: format!("troops: {troops:?},") }
}

pub fn foot(name: &'static str, at: impl Spot) -> Unit {
    unit(name, "infantry", at)
}

pub fn horse(name: &'static str, at: impl Spot) -> Unit {
    unit(name, "cavalry", at)
}

pub fn guns(name: &'static str, at: impl Spot) -> Unit {
    unit(name, "battery", at)
}

impl Unit {
    /// Any other key, as a file would give it.
    pub fn with(mut self, key: &str) -> Self {
        self.keys += &format!("{key},");
        self
    }

    pub fn facing(self, degrees: impl Into<f64>) -> Self {
        Self { facing: degrees.into(), ..self }
    }

    fn ron(&self, frame: Frame) -> String {
        let Self { name, brigade, keys, .. } = self;
        let (at, facing) = (frame.ron(self.at), frame.turned(self.facing));
        format!("(name: {name:?}, command: {brigade:?}, at: {at}, facing: Degrees({facing:?}), {keys}),")
    }
}

/// A scenario in the making.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) frame: Frame,
    units: Vec<Unit>,
    levels: [u32; 2],
    bounds: u32,
    has_reserves: bool,
    terrain: String,
    victory: &'static str,
    house_rules: String,
}

pub fn plan(units: impl IntoIterator<Item = Unit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = Unit>) -> Plan {
    let (units, (terrain, victory, house_rules)) = (units.into_iter().collect(), Default::default());
    Plan { frame, units, levels: [40; 2], bounds: 30, has_reserves: true, terrain, victory, house_rules }
}

/// Two regiments face to face, so far apart.
pub fn duel(range: f64) -> Plan {
    plan([foot(super::WEST, (0, 0)), foot(super::EAST, (range + TOUCHING, 0))])
}

impl Plan {
    pub fn and(mut self, unit: Unit) -> Self {
        self.units.push(unit);
        self
    }

    /// The efficiency levels of the west and east brigades.
    pub fn levels(self, west: u32, east: u32) -> Self {
        Self { levels: [west, east], ..self }
    }

    pub fn bounds(self, bounds: u32) -> Self {
        Self { bounds, ..self }
    }

    pub fn without_reserves(self) -> Self {
        Self { has_reserves: false, ..self }
    }

    /// A rectangle of some kind of ground, by two opposite corners.
    pub fn patch(mut self, kind: &str, from: impl Spot, to: impl Spot) -> Self {
        self.terrain += &format!("{kind}(shape: {}),", self.frame.rectangle(from, to));
        self
    }

    /// The town that the west side must take: 8″ deep from this edge, and 14″ wide.
    pub fn town(mut self, west_edge: f64) -> Self {
        self.terrain += &format!(
            "Village(name: \"Town\", shape: {}),",
            self.frame.rectangle((west_edge, -7), (west_edge + 8.0, 7))
        );
        Self { victory: r#"victory: (attacker: "West", hold: ["Town"]),"#, ..self }
    }

    /// A house 3″ square.
    pub fn house(mut self, at: impl Spot) -> Self {
        self.terrain += &format!("House(at: {}, size: (3, 3), degrees: {:?}),", self.frame.ron(at), self.frame.degrees);
        self
    }

    /// A wall from south to north, 60″ long.
    pub fn wall(mut self, kind: &str, x: f64) -> Self {
        let [from, to] = [-30, 30].map(|y| self.frame.ron((x, y)));
        self.terrain += &format!("Wall(kind: {kind}, through: [{from}, {to}]),");
        self
    }

    pub fn house_rule(mut self, path: &str, value: &str) -> Self {
        self.house_rules += &format!("{path:?}: {value},");
        self
    }

    /// Each side has a second brigade in a far corner, whose low dice keep its action phase open until a test ends it.
    pub fn scenario(&self) -> Scenario {
        let side = |(name, reserve, corner, level): (&str, &'static str, f64, u32)| {
            let own = self.units.iter().filter(|unit| unit.brigade == name).map(|unit| unit.ron(self.frame));
            let mut units: String = own.collect();
            let mut commands = format!("(name: {name:?}, rating: {level}),");
            if self.has_reserves {
                units += &Unit { brigade: reserve, ..foot(reserve, (corner, -corner)) }.ron(Frame::PLAIN);
                commands += &format!("(name: {reserve:?}),");
            }
            let home = self.frame.edge(name);
            format!(
                r##"(id: "{name}", name: "{name}", colour: "#808080", home: {home}, commands: [{commands}], units: [{units}])"##
            )
        };
        let sides = [("West", "West reserve", -95.0, self.levels[0]), ("East", "East reserve", 95.0, self.levels[1])];
        let (Self { terrain, victory, house_rules, bounds, .. }, [west, east], size) =
            (self, sides.map(side), EDGE * 2.0);
        let text = format!(
            r#"Scenario(format: 1, title: "Test", rules: "brigade", turns: {bounds}, table: ({size}, {size}),
                terrain: [{terrain}], sides: [{west}, {east}], {victory} house_rules: {{{house_rules}}})"#
        );
        Scenario::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// The battle in the west side's first action phase, with these as the first of its brigade's dice.
    pub fn start(&self, dice: &[u8]) -> Table {
        Table::new(self, dice)
    }
}
