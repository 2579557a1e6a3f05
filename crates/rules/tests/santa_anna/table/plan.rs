//! Small scenarios, written out as RON. Places are inches from the middle of a table 200″ square.

use adelante_engine::Scenario;
use adelante_geometry::Point;

use super::{Frame, Spot, Table};

/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// From a man's centre to the edge of his base.
pub const HALF_BASE: f64 = 0.375;
pub(super) const RESERVES: [&str; 2] = ["West reserve", "East reserve"];

/// One unit of a plan. Its name gives its side, and it faces the other side's edge unless told otherwise.
#[derive(Clone, Debug)]
pub struct Unit {
    name: String,
    at: Point,
    facing: f64,
    leaders: String,
    traits: Vec<&'static str>,
    keys: String,
}

fn leaders(ratings: &[&str]) -> String {
    ratings.iter().map(|rating| format!("(\"Officer\", {rating:?}),")).collect()
}

/// It has one leader with four red dice: a rating of 4, and 5 points in close order.
pub fn unit(name: &str, troops: &str, at: impl Spot) -> Unit {
    let facing = if name.starts_with("West") { 0.0 } else { 180.0 };
    let (leaders, traits, keys) = Default::default();
    Unit { name: name.into(), at: at.point(), facing, leaders, traits, keys }.with("troops", troops).red(4)
}

/// Average musketeers in line, with their leader as one more figure.
pub fn foot(name: &str, men: u32, at: impl Spot) -> Unit {
    unit(name, "foot", at).men(men)
}

pub fn horse(name: &str, men: u32, at: impl Spot) -> Unit {
    unit(name, "horse", at).men(men)
}

pub fn gun(name: &str, weapon: &str, at: impl Spot) -> Unit {
    unit(name, "gun", at).armed(weapon)
}

/// Ten superior riflemen, whose first volley is 40 dice out to 48″.
pub fn marksmen(name: &str, at: impl Spot) -> Unit {
    foot(name, 10, at).armed("rifle").being("superior-marksmen")
}

/// One superior shot who stands exactly on the spot, between two leaders. His first volley has 4 times his dice.
pub fn sniper(name: &str, weapon: &str, at: impl Spot) -> Unit {
    foot(name, 1, at).armed(weapon).being("superior-marksmen").led(&["CD0(+2)", "CD0(+2)"])
}

impl Unit {
    fn with(mut self, key: &str, value: &str) -> Self {
        self.keys += &format!("{key}: {value:?}, ");
        self
    }

    pub fn men(mut self, men: u32) -> Self {
        self.keys += &format!("figures: {men}, ");
        self
    }

    /// Masses it from companies of ten men, each with these leaders.
    pub fn companies(mut self, names: &[&str], ratings: &[&str]) -> Self {
        let company = |name: &&str| format!("(name: {name:?}, figures: 10, leaders: [{}]),", leaders(ratings));
        self.keys += &format!("companies: [{}], ", names.iter().map(company).collect::<String>());
        self
    }

    pub fn led(self, ratings: &[&str]) -> Self {
        Self { leaders: leaders(ratings), ..self }
    }

    /// One leader with only red dice, so that its points are known.
    pub fn red(self, dice: u32) -> Self {
        self.led(&[&format!("CD0(+{dice})")])
    }

    pub fn being(mut self, quality: &'static str) -> Self {
        self.traits.push(quality);
        self
    }

    pub fn armed(self, weapon: &str) -> Self {
        self.with("weapon", weapon)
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
        let Self { name, leaders, traits, keys, .. } = self;
        let (at, facing) = (frame.ron(self.at), frame.turned(self.facing));
        format!(
            "(name: {name:?}, at: {at}, facing: Degrees({facing:?}), leaders: [{leaders}], traits: {traits:?}, {keys}),"
        )
    }
}

/// A scenario in the making.
#[derive(Clone, Debug)]
pub struct Plan {
    frame: Frame,
    units: Vec<Unit>,
    terrain: String,
    areas: String,
    zone: &'static str,
    house_rules: String,
}

pub fn plan(units: impl IntoIterator<Item = Unit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = Unit>) -> Plan {
    let (terrain, areas, zone, house_rules) = Default::default();
    Plan { frame, units: units.into_iter().collect(), terrain, areas, zone, house_rules }
}

impl Plan {
    pub fn and(mut self, unit: Unit) -> Self {
        self.units.push(unit);
        self
    }

    /// A rectangle of some kind of ground, by two opposite corners.
    pub fn patch(mut self, kind: &str, from: impl Spot, to: impl Spot) -> Self {
        self.terrain += &format!("{kind}(shape: {}),", self.frame.rectangle(from, to));
        self
    }

    /// A fort of the west side's, smoke or fire, 12″ square.
    pub fn area(mut self, name: &str, at: impl Spot) -> Self {
        self.areas += &format!("{name:?}: [{}],", self.frame.rectangle(at.point() - 6.0, at.point() + 6.0));
        self
    }

    /// Lets both sides set up anywhere, before the first turn.
    pub fn deployable(self) -> Self {
        Self { zone: "zone: [Rect(from: (0, 0), to: (200, 200))],", ..self }
    }

    /// A house 4″ square.
    pub fn house(mut self, at: impl Spot) -> Self {
        self.terrain += &format!("House(at: {}, size: (4, 4), degrees: {:?}),", self.frame.ron(at), self.frame.degrees);
        self
    }

    /// A wall from south to north, whose middle section lies across the table's middle line.
    pub fn wall(mut self, kind: &str, x: impl Into<f64> + Copy) -> Self {
        let [from, to] = [-31.5, 31.5].map(|y| self.frame.ron((x, y)));
        self.terrain += &format!("Wall(kind: {kind}, through: [{from}, {to}]),");
        self
    }

    pub fn house_rule(mut self, path: &str, value: &str) -> Self {
        self.house_rules += &format!("{path:?}: {value},");
        self
    }

    /// Each side has a reserve in a far corner, whose points keep the turn open until a test ends it.
    fn scenario(&self) -> Scenario {
        let side = |(name, reserve, corner, areas): (&str, &str, f64, &str)| {
            let own = self.units.iter().filter(|unit| unit.name.starts_with(name)).map(|unit| unit.ron(self.frame));
            let reserve = foot(reserve, 1, (corner, -corner)).led(&["CD0(+9)", "CD0(+9)"]).ron(Frame::PLAIN);
            let (units, zone): (String, _) = (own.chain([reserve]).collect(), self.zone);
            let home = self.frame.edge(name);
            format!(
                r##"(id: "{name}", name: "{name}", colour: "#808080", home: {home}, areas: {{{areas}}}, {zone} units: [{units}])"##
            )
        };
        let [west, east] = [("West", RESERVES[0], -95.0, &*self.areas), ("East", RESERVES[1], 95.0, "")].map(side);
        let (Self { terrain, house_rules, .. }, size) = (self, EDGE * 2.0);
        let text = format!(
            r#"Scenario(format: 1, title: "Test", rules: "santa-anna", turns: 30, table: ({size}, {size}),
                terrain: [{terrain}], sides: [{west}, {east}], house_rules: {{{house_rules}}})"#
        );
        Scenario::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    pub fn seeded(&self, seed: u64) -> Table {
        Table::new(self.scenario(), self.frame, seed)
    }

    /// The battle before its first command roll.
    pub fn commanding(&self) -> Table {
        self.seeded(0)
    }

    /// The battle in its first action phase, with no white die having shown a six.
    pub fn start(&self) -> Table {
        let mut table = self.commanding();
        table.command();
        table
    }
}
