//! Small scenarios, written out as RON. Places are inches from the middle of a table 200″ square.

use adelante_engine::{Card, Rank, Scenario, Suit};
use adelante_geometry::Point;

use super::{Frame, Spot, Table};

/// From the table's middle to each edge.
pub const EDGE: f64 = 100.0;
/// From the middle of a stand of foot to its front edge.
pub const FOOT: f64 = 0.375;
/// The same for a stand of horse, or an officer.
pub const HORSE: f64 = 0.75;
/// The same for a gun.
pub const GUN: f64 = 1.0;

/// One unit of a plan. Its name gives its side: the US faces east, and Mexico west.
#[derive(Clone, Debug)]
pub struct Unit {
    name: String,
    at: Point,
    facing: f64,
    keys: String,
    is_officer: bool,
    is_brigaded: bool,
    rating_die: u8,
}

/// Unless told otherwise it rolls a 6 for its rating: 4 for US troops, and 3 for the Mexican line.
pub fn unit(name: &str, troops: &str, at: impl Spot) -> Unit {
    let facing = if name.starts_with("US") { 0.0 } else { 180.0 };
    let is_officer = troops.ends_with("general") || troops == "brigadier";
    Unit {
        name: name.into(),
        at: at.point(),
        facing,
        keys: String::new(),
        is_officer,
        is_brigaded: false,
        rating_die: 6,
    }
    .with("troops", troops)
}

pub fn foot(name: &str, at: impl Spot) -> Unit {
    unit(name, "infantry", at)
}

/// One stand of foot, exactly on the spot.
pub fn stand(name: &str, at: impl Spot) -> Unit {
    foot(name, at).key("figures: 3")
}

pub fn gun(name: &str, at: impl Spot) -> Unit {
    unit(name, "artillery", at)
}

impl Unit {
    pub fn key(mut self, ron: &str) -> Self {
        self.keys += &format!("{ron}, ");
        self
    }

    pub fn with(self, key: &str, value: &str) -> Self {
        self.key(&format!("{key}: {value:?}"))
    }

    pub fn facing(self, degrees: impl Into<f64>) -> Self {
        Self { facing: degrees.into(), ..self }
    }

    pub fn rolling(self, rating_die: u8) -> Self {
        Self { rating_die, ..self }
    }

    /// Joins its side's one brigade.
    pub fn brigaded(self) -> Self {
        Self { is_brigaded: true, ..self }.with("command", "Brigade")
    }

    fn ron(&self, frame: Frame) -> String {
        let (at, facing) = (frame.ron(self.at), frame.turned(self.facing));
        format!("(name: {:?}, at: {at}, facing: Degrees({facing:?}), {}),", self.name, self.keys)
    }
}

/// A scenario in the making.
#[derive(Clone, Debug)]
pub struct Plan {
    frame: Frame,
    units: Vec<Unit>,
    terrain: String,
    keys: String,
    house_rules: String,
}

pub fn plan(units: impl IntoIterator<Item = Unit>) -> Plan {
    plan_in(Frame::PLAIN, units)
}

pub fn plan_in(frame: Frame, units: impl IntoIterator<Item = Unit>) -> Plan {
    let (terrain, keys, house_rules) = Default::default();
    Plan { frame, units: units.into_iter().collect(), terrain, keys, house_rules }
}

pub const SIDES: [&str; 2] = ["US", "Mex"];
pub const LAST_CARD: &str = "Mex reserve";

impl Plan {
    pub fn and(mut self, unit: Unit) -> Self {
        self.units.push(unit);
        self
    }

    /// A rectangle of some kind of ground, named for its kind.
    pub fn patch(mut self, kind: &str, from: impl Spot, to: impl Spot) -> Self {
        let name = if self.terrain.contains(kind) { String::new() } else { format!("name: {kind:?},") };
        self.terrain += &format!("{kind}({name} shape: {}),", self.frame.rectangle(from, to));
        self
    }

    /// A wall or a ravine from south to north, by the start of its entry.
    pub fn across(mut self, entry: &str, x: f64) -> Self {
        let [from, to] = [-30, 30].map(|y| self.frame.ron((x, y)));
        self.terrain += &format!("{entry}, through: [{from}, {to}]),");
        self
    }

    /// A house 4″ square.
    pub fn house(mut self, at: impl Spot) -> Self {
        self.terrain += &format!("House(at: {}, size: (4, 4)),", self.frame.ron(at));
        self
    }

    pub fn key(mut self, ron: &str) -> Self {
        self.keys += &format!("{ron}, ");
        self
    }

    pub fn house_rule(mut self, path: &str, value: &str) -> Self {
        self.house_rules += &format!("{path:?}: {value},");
        self
    }

    fn army(&self, side: &'static str) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.name.starts_with(side))
    }

    /// Each side has two reserves in a far corner, so that it outlasts the loss of one unit.
    pub fn text(&self) -> String {
        let side = |(name, nation, home, corner): (&'static str, &str, &str, f64)| {
            let reserve = |(what, y)| stand(&format!("{name} {what}"), (corner, y)).ron(Frame::PLAIN);
            let reserves = [("rearguard", 90), ("reserve", 95)].map(reserve);
            let units: String = self.army(name).map(|unit| unit.ron(self.frame)).chain(reserves).collect();
            let commands = if self.army(name).any(|unit| unit.is_brigaded) { r#"(name: "Brigade")"# } else { "" };
            let home = self.frame.edge(home);
            format!(
                r##"(id: "{name}", name: "{name}", colour: "#808080", home: {home}, special: ["{nation}"],
                    commands: [{commands}], units: [{units}])"##
            )
        };
        let [us, mexico] = [("US", "us", "West", -95.0), ("Mex", "mexican", "East", 95.0)].map(side);
        let (Self { terrain, keys, house_rules, .. }, size) = (self, EDGE * 2.0);
        format!(
            r#"Scenario(format: 1, title: "Test", rules: "mexican-war", turns: 12, table: ({size}, {size}), {keys}
                terrain: [{terrain}], sides: [{us}, {mexico}], house_rules: {{{house_rules}}})"#
        )
    }

    /// A turn's cards: each side's in the plan's order, US first, and then the reserves'.
    fn cards(&self) -> Vec<Card> {
        let counts = SIDES.map(|side| {
            let detached = self.army(side).filter(|unit| !unit.is_officer && !unit.is_brigaded).count();
            detached + usize::from(self.army(side).any(|unit| unit.is_brigaded))
        });
        let card = |side: usize, place: usize| Card {
            rank: Rank::ALL[(place + 12) % 13],
            suit: [Suit::Hearts, Suit::Spades][side],
        };
        let own = (0..2).flat_map(|side| (0..counts[side]).map(move |place| card(side, place)));
        own.chain((0..2).flat_map(|side| (0..2).map(move |extra| card(side, counts[side] + extra)))).collect()
    }

    /// The battle at its first decision, with these dice after those for the ratings.
    pub fn start_rolling(&self, faces: &[u8]) -> Table {
        let ratings = |side| self.army(side).filter(|unit| !unit.is_officer).map(|unit| unit.rating_die).chain([6, 6]);
        let faces = SIDES.into_iter().flat_map(ratings).chain(faces.iter().copied()).collect();
        let scenario = Scenario::parse(&self.text()).unwrap_or_else(|error| panic!("{error}\n{}", self.text()));
        Table::new(scenario, self.frame, faces, self.cards().repeat(12))
    }

    pub fn start(&self) -> Table {
        self.start_rolling(&[])
    }
}
