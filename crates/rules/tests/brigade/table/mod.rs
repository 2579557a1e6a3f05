//! A battle under test. Any die that a test does not fix shows a one: a move, a passed test, a lucky assessment.

#[path = "../../common/mod.rs"]
mod common;
mod plan;

use std::sync::{Arc, LazyLock};

use adelante_engine::{Battle, CommandView, Event, Order, Preview, Refusal, Script, SideId, Subject, Value, Viewer};
pub use adelante_geometry::Point;
use adelante_rules::brigade::Brigade;
pub use adelante_rules::brigade::{Action, Marker, Rule};
pub use common::*;
pub use plan::*;

pub const WEST: &str = "West 1";
pub const WEST_2: &str = "West 2";
pub const WEST_3: &str = "West 3";
pub const WEST_GUNS: &str = "West guns";
pub const EAST: &str = "East 1";
pub const EAST_2: &str = "East 2";
pub const EAST_GUNS: &str = "East guns";

/// Action dice.
pub const LOW: u8 = 1;
pub const HIGH: u8 = 10;
/// Shots at a chance of 50 or 30.
pub const TWO_DS: u8 = 10;
pub const GRAZE: u8 = 70;

const SPARES: usize = 500;

pub static RULES: LazyLock<Brigade> = LazyLock::new(|| Brigade::new(&read("assets/charts/brigade.ron")).unwrap());

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
}

/// An order, with units by name and places in the plan's own frame. Fields left off take their usual values.
#[derive(Clone, Debug)]
pub struct Deed {
    unit: Option<&'static str>,
    action: Action,
    target: Option<&'static str>,
    pub values: Vec<Value>,
}

pub fn order(action: Action, values: Vec<Value>) -> Deed {
    Deed { unit: None, action, target: None, values }
}

pub fn go(unit: &'static str, to: impl Spot) -> Deed {
    Deed { unit: Some(unit), ..order(Action::Move, vec![Value::Path { waypoints: vec![to.point()], facing: None }]) }
}

pub fn fire(unit: &'static str, target: &'static str) -> Deed {
    Deed { unit: Some(unit), action: Action::Fire, target: Some(target), values: Vec::new() }
}

pub fn charge(unit: &'static str, target: &'static str) -> Deed {
    Deed { action: Action::Charge, ..fire(unit, target) }
}

pub fn test(unit: &'static str, points: u32) -> Deed {
    Deed { unit: Some(unit), ..order(Action::Test, vec![Value::Number(points)]) }
}

pub fn bid(points: u32) -> Deed {
    if points == 0 { done() } else { order(Action::Bid, vec![Value::Number(points)]) }
}

pub fn top_up(points: u32) -> Deed {
    order(Action::TopUp, vec![Value::Number(points)])
}

pub fn done() -> Deed {
    order(Action::Done, Vec::new())
}

pub struct Table {
    pub battle: Battle,
    frame: Frame,
}

impl Table {
    pub fn new(plan: &Plan, dice: &[u8]) -> Self {
        let script = Script { faces: dice.iter().copied().chain([1; SPARES]).collect(), ..Script::default() };
        Self { battle: Battle::scripted(&*RULES, Arc::new(plan.scenario()), 0, script).unwrap(), frame: plan.frame }
    }

    /// Fixes the next dice to be rolled.
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.battle.script().faces = faces.iter().copied().chain([1; SPARES]).collect();
        self
    }

    #[track_caller]
    pub fn give(&mut self, deed: Deed) -> &mut Self {
        let order = self.word(&deed);
        self.battle.submit(order).unwrap_or_else(|refusal| panic!("{deed:?} was refused: {refusal}"));
        self.check_bases();
        self
    }

    /// Passes until a side is offered something.
    #[track_caller]
    pub fn until(&mut self, side: SideId, action: Action) -> &mut Self {
        while !self.is_asked(side, action) {
            self.give(done());
        }
        self
    }

    /// Passes until the next action phase, or the end.
    pub fn next_half_bound(&mut self) -> &mut Self {
        self.give(done());
        while self.battle.decision().is_some_and(|it| !it.choices.iter().any(|it| it.action == Action::Move.key())) {
            self.give(done());
        }
        self
    }

    pub fn is_asked(&self, side: SideId, action: Action) -> bool {
        let decision = self.battle.decision().expect("the battle is over");
        decision.side == side && decision.choices.iter().any(|choice| choice.action == action.key())
    }

    pub fn preview(&self, deed: Deed) -> Result<Preview, Refusal> {
        self.battle.preview(&self.word(&deed))
    }

    pub fn allows(&self, deed: Deed) -> bool {
        self.preview(deed).is_ok()
    }

    #[track_caller]
    pub fn refusal(&self, deed: Deed) -> String {
        self.preview(deed).unwrap_err().0
    }

    #[track_caller]
    pub fn chance(&self, deed: Deed) -> f64 {
        self.preview(deed).unwrap().odds.unwrap().chance
    }

    pub fn phase(&self) -> &'static str {
        let scene = self.view().scene;
        scene.phases[scene.phase.unwrap()]
    }

    pub fn brigade(&self, name: &str) -> CommandView {
        self.view().scene.commands.into_iter().find(|command| command.name == name).unwrap()
    }

    pub fn level(&self, brigade: &str) -> u32 {
        self.brigade(brigade).gauge.unwrap().0
    }

    pub fn morale(&self, brigade: &str) -> u32 {
        row(&self.brigade(brigade), "Morale")
    }

    /// A brigade's big Ds and little ds.
    pub fn losses(&self, brigade: &str) -> [u32; 2] {
        ["Big Ds", "Little ds"].map(|label| row(&self.brigade(brigade), label))
    }

    /// A side's efficiency, morale and combat points.
    pub fn pools(&self, side: SideId) -> [u32; 3] {
        let commands = self.view().scene.commands;
        let division = commands.iter().find(|command| command.side == side && command.units.is_empty()).unwrap();
        ["Efficiency points", "Morale points", "Combat points"].map(|label| row(division, label))
    }

    pub fn holder(&self) -> Option<SideId> {
        self.view().scene.objectives[0].holder
    }

    /// Every event so far under one rule.
    pub fn told(&self, rule: Rule) -> Vec<&Event> {
        self.battle.events(Viewer::Umpire).filter(|event| event.rule == rule.key()).collect()
    }

    #[track_caller]
    pub fn assert_told(&self, words: &str) {
        assert!(self.log().contains(words), "\"{words}\" is not in:{}", self.log());
    }

    fn log(&self) -> String {
        self.battle.events(Viewer::Umpire).map(|event| format!("\n{event}")).collect()
    }

    fn word(&self, deed: &Deed) -> Order {
        let placed = deed.values.iter().map(|value| self.frame.placed(value));
        let target = deed.target.map(|name| Value::Unit(self.unit(name).id));
        let subject = deed.unit.map_or(Subject::Side, |name| Subject::Unit(self.unit(name).id));
        filled_in(&self.battle, deed.action.order(subject, target.into_iter().chain(placed).collect()))
    }
}

#[track_caller]
fn row(command: &CommandView, label: &str) -> u32 {
    command.sheet.iter().find(|line| line.label == label).unwrap().value.parse().unwrap()
}
