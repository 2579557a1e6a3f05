//! A battle under test. Any die that a test does not fix shows a one, and the go passes to whoever is to act.

#[path = "../../common/mod.rs"]
mod common;
mod plan;
mod reading;

use std::sync::{Arc, LazyLock};

use adelante_engine::{Battle, Event, Order, Preview, Refusal, Scenario, Script, Subject, Value};
pub use adelante_geometry::Point;
use adelante_rules::santa_anna::SantaAnna;
pub use adelante_rules::santa_anna::{Action, Formation, Marker, Rule};
pub use common::*;
pub use plan::*;
pub use reading::*;

pub const WEST: &str = "West 1";
pub const WEST_2: &str = "West 2";
pub const EAST: &str = "East 1";
pub const EAST_2: &str = "East 2";

/// As the lot that picks a casualty, this face takes the last figure: the last leader listed.
pub const LEADER: u8 = u8::MAX;
const SPARES: usize = 2000;

static RULES: LazyLock<SantaAnna> = LazyLock::new(|| SantaAnna::new(&read("assets/charts/santa-anna.ron")).unwrap());

/// An order, with units by name and places in the plan's own frame. Fields left off take their usual values.
#[derive(Clone, Debug)]
pub struct Deed {
    unit: &'static str,
    action: Action,
    target: Option<&'static str>,
    values: Vec<Value>,
}

pub fn order(unit: &'static str, action: Action) -> Deed {
    Deed { unit, action, target: None, values: Vec::new() }
}

pub fn go(unit: &'static str, to: impl Spot) -> Deed {
    order(unit, Action::Move).value(Value::Path { waypoints: vec![to.point()], facing: None })
}

pub fn fire(unit: &'static str, target: &'static str) -> Deed {
    order(unit, Action::Fire).on(target)
}

pub fn charge(unit: &'static str, target: &'static str) -> Deed {
    order(unit, Action::Charge).on(target)
}

impl Deed {
    fn value(mut self, value: Value) -> Self {
        self.values.push(value);
        self
    }

    pub fn on(self, target: &'static str) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn at(self, at: impl Spot) -> Self {
        self.value(Value::Point(at.point()))
    }

    pub fn formed(self, formation: Formation) -> Self {
        self.value(Value::Option(formation.key()))
    }
}

/// A pool's faces, with so many sixes among them.
pub fn sixes(count: usize, dice: usize) -> Vec<u8> {
    assert!(count <= dice, "{dice} dice cannot show {count} sixes");
    (0..dice).map(|die| if die < count { 6 } else { 1 }).collect()
}

pub struct Table {
    battle: Battle,
    pub frame: Frame,
    faces: Vec<u8>,
    is_left_to_chance: bool,
    /// What came of the last order given, or of the last phase ended.
    pub events: Vec<Event>,
    /// How many dice that took.
    pub rolled: usize,
}

impl Table {
    fn new(scenario: Scenario, frame: Frame, seed: u64) -> Self {
        let script = Script { faces: [1; SPARES].into(), ..Script::default() };
        let battle = Battle::scripted(&*RULES, Arc::new(scenario), seed, script).unwrap();
        Self { battle, frame, faces: Vec::new(), is_left_to_chance: false, events: Vec::new(), rolled: 0 }
    }

    /// Fixes the next order's first dice.
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.faces.extend(faces);
        self
    }

    /// Leaves the next order's dice to the seed.
    pub fn by_chance(&mut self) -> &mut Self {
        self.is_left_to_chance = true;
        self
    }

    #[track_caller]
    pub fn give(&mut self, deed: Deed) {
        let order = self.word(&deed);
        self.with_luck(|table| {
            table.battle.submit(order).unwrap_or_else(|refusal| panic!("{deed:?} was refused: {refusal}"));
        });
    }

    #[track_caller]
    pub fn tell(&mut self, unit: &'static str, action: Action) {
        self.give(order(unit, action));
    }

    pub fn preview(&mut self, deed: &Deed) -> Result<Preview, Refusal> {
        let order = self.word(deed);
        self.battle.preview(&order)
    }

    pub fn allows(&mut self, deed: Deed) -> bool {
        self.preview(&deed).is_ok()
    }

    /// The dice that a shot's preview promises. One that needs a double six has none.
    #[track_caller]
    pub fn dice(&mut self, deed: Deed) -> usize {
        (self.preview(&deed).unwrap().distribution.unwrap().mean() * 6.0).round() as usize
    }

    /// A volley with so many hits, each of which kills the foremost man.
    #[track_caller]
    pub fn shoot(&mut self, firer: &'static str, target: &'static str, hits: usize) {
        self.shoot_then(firer, target, hits, &[]);
    }

    /// A volley, with the dice that follow it. On foot, each hit rolls a lot for its man and then his fate.
    #[track_caller]
    pub fn shoot_then(&mut self, firer: &'static str, target: &'static str, hits: usize, after: &[u8]) {
        let dice = self.dice(fire(firer, target));
        self.roll(&sixes(hits, dice)).roll(after).give(fire(firer, target));
    }

    /// A charge or a pursuit, at which the target holds its fire.
    #[track_caller]
    pub fn fight(&mut self, deed: Deed) {
        let order = self.word(&deed);
        self.with_luck(|table| {
            table.battle.submit(order).unwrap_or_else(|refusal| panic!("{deed:?} was refused: {refusal}"));
            if table.is_asked(Action::FireAtCharger) {
                table.submit_first(&[Action::Decline]);
            }
        });
    }

    /// Ends the command phase, which rolls every unit's dice, the west side's first.
    #[track_caller]
    pub fn command(&mut self) {
        self.with_luck(|table| {
            while table.is_asked(Action::Ready) {
                table.submit_first(&[Action::Ready]);
            }
        });
    }

    /// Everyone passes until the next command phase.
    #[track_caller]
    pub fn end_turn(&mut self) {
        self.with_luck(|table| {
            let turn = table.battle.turn();
            while table.battle.turn() == turn {
                table.submit_first(&[Action::Decline, Action::Done, Action::PassTurn, Action::Ready]);
            }
        });
    }

    pub fn next_turn(&mut self) {
        self.end_turn();
        self.command();
    }

    /// Whether the waiting decision has this among its choices, for anybody.
    pub fn is_asked(&self, action: Action) -> bool {
        self.battle.decision().unwrap().choices.iter().any(|choice| choice.action == action.key())
    }

    fn submit_first(&mut self, actions: &[Action]) {
        let choices = &self.battle.decision().unwrap().choices;
        let choice = actions.iter().find_map(|action| choices.iter().find(|choice| choice.action == action.key()));
        self.battle.submit(choice.unwrap().order(Vec::new())).unwrap();
    }

    #[track_caller]
    fn with_luck(&mut self, play: impl FnOnce(&mut Self)) {
        let (mut faces, steps) = (std::mem::take(&mut self.faces), self.battle.history().len());
        let spares = if std::mem::take(&mut self.is_left_to_chance) { 0 } else { SPARES };
        faces.extend(vec![1; spares]);
        let given = faces.len();
        self.battle.script().faces = faces.into();
        play(self);
        self.events = self.battle.history()[steps..].iter().flat_map(|step| step.events.clone()).collect();
        let left = std::mem::replace(&mut self.battle.script().faces, [1; SPARES].into()).len();
        self.rolled = given - left;
        assert!(left <= spares, "some dice went unused:{}", self.log());
        self.check_bases();
    }

    /// Brings the go round to a unit. The other side spends a point of its reserve's, since two passes end a turn.
    fn hand_go_to(&mut self, name: &str) {
        let (unit, decision) = (self.unit(name), self.battle.decision().unwrap());
        let is_anothers = |choice: &adelante_engine::Choice| {
            choice.action == Action::Done.key() && choice.subject != Subject::Unit(unit.id)
        };
        if decision.choices.iter().any(is_anothers) {
            self.submit_first(&[Action::Done]);
        }
        let side = self.battle.decision().unwrap().side;
        if side == unit.side || self.is_asked(Action::Decline) {
            return;
        }
        if self.is_asked(Action::Ready) {
            return self.submit_first(&[Action::Ready]);
        }
        let reserve = self.unit(RESERVES[side.index()]);
        let action = if reserve.has(&Marker::Prone.key()) { Action::StandUp } else { Action::LieDown };
        self.battle.submit(action.order(Subject::Unit(reserve.id), Vec::new())).unwrap();
        self.submit_first(&[Action::Done]);
    }

    fn word(&mut self, deed: &Deed) -> Order {
        self.hand_go_to(deed.unit);
        let placed = deed.values.iter().map(|value| self.frame.placed(value));
        let target = deed.target.map(|name| Value::Unit(self.unit(name).id));
        let values = target.into_iter().chain(placed).collect();
        filled_in(&self.battle, deed.action.order(Subject::Unit(self.unit(deed.unit).id), values))
    }
}
