//! A small battle under any rule set. Blue's home is the south of a table 60″ by 40″, and Red's the north.

use std::sync::Arc;

use adelante_brigade as brigade;
use adelante_engine::{Battle, Key, Order, Preview, Refusal, RuleSet, Scenario, Subject, UnitView, Value, Viewer};
pub use adelante_geometry::{Base, Heading, Point};
use adelante_mexican_war as mexican_war;
use adelante_santa_anna as santa_anna;
use adelante_sword as sword;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    Sword,
    SantaAnna,
    MexicanWar,
    Brigade,
}

impl Rules {
    pub const ALL: [Self; 4] = [Self::Sword, Self::SantaAnna, Self::MexicanWar, Self::Brigade];

    fn id(self) -> &'static str {
        match self {
            Self::Sword => "sword",
            Self::SantaAnna => "santa-anna",
            Self::MexicanWar => "mexican-war",
            Self::Brigade => "brigade",
        }
    }

    /// Twelve men, or four stands. `rest` gives at least its place.
    pub fn foot(self, name: &str, rest: &str) -> String {
        let kind = match self {
            Self::Sword | Self::SantaAnna => r#"troops: "foot", figures: 12"#,
            Self::MexicanWar => r#"troops: "infantry""#,
            Self::Brigade => r#"troops: "infantry", command: "Brigade""#,
        };
        format!(r#"(name: "{name}", {kind}, {rest})"#)
    }

    pub fn horse(self, name: &str, rest: &str) -> String {
        let kind = match self {
            Self::Sword | Self::SantaAnna => r#"troops: "horse", figures: 4"#,
            Self::MexicanWar => r#"troops: "cavalry""#,
            Self::Brigade => r#"troops: "cavalry", command: "Brigade""#,
        };
        format!(r#"(name: "{name}", {kind}, {rest})"#)
    }

    pub fn game(self, terrain: &str, blue: &[String], red: &[String]) -> Game {
        self.game_with(terrain, blue, red, "")
    }

    pub fn game_with(self, terrain: &str, blue: &[String], red: &[String], rest: &str) -> Game {
        let side = |name: &str, home: &str, nation: &str, units: &[String]| {
            let mut units = units.join(", ");
            let own = match self {
                Self::MexicanWar => format!(r#"special: ["{nation}"],"#),
                Self::Brigade => {
                    units = units.replace(r#""Brigade""#, &format!(r#""{name} brigade""#));
                    format!(r#"commands: [(name: "{name} brigade")],"#)
                }
                Self::Sword | Self::SantaAnna => String::new(),
            };
            format!(r#"(name: "{name}", home: {home}, {own} units: [{units}])"#)
        };
        let sides = [side("Blue", "South", "us", blue), side("Red", "North", "mexican", red)].join(", ");
        let id = self.id();
        Game::of(&format!(
            r#"Scenario(rules: "{id}", turns: 9, table: (60, 40), terrain: [{terrain}], sides: [{sides}], {rest})"#
        ))
    }
}

pub struct Game {
    pub battle: Battle,
}

impl Game {
    pub fn of(scenario: &str) -> Self {
        let scenario = Scenario::parse(scenario).unwrap_or_else(|error| panic!("{error}"));
        let path = format!("{}/assets/charts/{}.ron", env!("CARGO_MANIFEST_DIR"), scenario.rules);
        let charts = std::fs::read_to_string(path).unwrap();
        let rules: Box<dyn RuleSet> = match scenario.rules.as_str() {
            "sword" => Box::new(sword::Sword::new(&charts).unwrap()),
            "santa-anna" => Box::new(santa_anna::SantaAnna::new(&charts).unwrap()),
            "mexican-war" => Box::new(mexican_war::MexicanWar::new(&charts).unwrap()),
            _ => Box::new(brigade::Brigade::new(&charts).unwrap()),
        };
        Self { battle: Battle::new(&*rules, Arc::new(scenario), 1).unwrap_or_else(|error| panic!("{error}")) }
    }

    pub fn unit(&self, name: &str) -> UnitView {
        self.battle.view(Viewer::Umpire).scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    pub fn bases(&self, name: &str) -> Vec<Base> {
        self.unit(name).figures.iter().map(|figure| figure.base).collect()
    }

    pub fn places(&self, name: &str) -> Vec<Point> {
        self.bases(name).iter().map(Base::at).collect()
    }

    pub fn gap(&self, one: &str, other: &str) -> f64 {
        let theirs = self.bases(other);
        let gaps = self.bases(one).into_iter().flat_map(|mine| theirs.iter().map(move |base| mine.gap_to(base)));
        gaps.fold(f64::INFINITY, f64::min)
    }

    pub fn log(&self) -> String {
        self.battle.events(Viewer::Umpire).map(|event| format!("\n{event}")).collect()
    }

    /// Whether one unit has a shot at another.
    pub fn can_hit(&self, firer: &str, target: &str) -> bool {
        let threats = self.battle.threats(self.unit(target).id, &self.bases(target));
        threats.iter().any(|threat| threat.unit == self.unit(firer).id)
    }

    /// The next dice show these faces, and all after them `rest`.
    pub fn roll(&mut self, faces: &[u8], rest: u8) -> &mut Self {
        self.battle.script().faces = faces.iter().copied().chain([rest; 2000]).collect();
        self
    }

    pub fn pass(&mut self) {
        let pass = self.battle.decision().and_then(|decision| decision.pass());
        self.battle.submit(pass.unwrap_or_else(|| panic!("the battle is over:{}", self.log()))).unwrap();
    }

    pub fn pass_until_turn(&mut self, turn: u32) {
        while self.battle.turn() < turn && self.battle.outcome().is_none() {
            self.pass();
        }
    }

    /// Everyone passes until a unit can be given an order. Fields that are left off take their usual values.
    pub fn order(&mut self, unit: &str, action: &'static str, values: Vec<Value>) -> Order {
        let mut order = Order { action: Key::new(action), subject: Subject::Unit(self.unit(unit).id), values };
        loop {
            if let Some(choice) = self.battle.decision().and_then(|decision| decision.choice_for(&order)) {
                let left_off = choice.fields.iter().skip(order.values.len());
                order.values.extend(left_off.filter_map(|field| field.kind.usual()));
                return order;
            }
            self.pass();
        }
    }

    pub fn march(&mut self, unit: &str, to: (f64, f64), facing: Option<Heading>) -> Order {
        self.order(unit, "move", vec![Value::Path { waypoints: vec![to.into()], facing }])
    }

    pub fn attack(&mut self, unit: &str, action: &'static str, target: &str) -> Order {
        self.order(unit, action, vec![Value::Unit(self.unit(target).id)])
    }

    /// The lines of an order's preview, as a player reads them.
    pub fn preview(&self, order: &Order) -> Result<String, Refusal> {
        let Preview { lines, .. } = self.battle.preview(order)?;
        Ok(lines.iter().map(|line| format!("{}: {}\n", line.label, line.value)).collect())
    }

    #[track_caller]
    pub fn give(&mut self, order: Order) {
        if let Err(refusal) = self.battle.submit(order) {
            panic!("{refusal}{}", self.log());
        }
    }

    pub fn move_to(&mut self, unit: &str, to: (f64, f64), facing: Option<Heading>) {
        let order = self.march(unit, to, facing);
        self.give(order);
    }
}

pub fn option(key: &'static str) -> Value {
    Value::Option(Key::new(key))
}
