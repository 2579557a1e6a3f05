//! A battle under test. Any die that a test does not fix shows a one, which moves, misses and passes.

#[path = "../../common/mod.rs"]
mod common;
mod plan;
mod reading;

use std::sync::{Arc, LazyLock};

use adelante_engine::{Battle, Card, Order, Preview, Refusal, Scenario, Script, Subject, Value};
use adelante_rules::mexican_war::MexicanWar;
pub use adelante_rules::mexican_war::{Action, Formation, Marker, Rule};
pub use common::*;
pub use plan::*;
pub use reading::*;

pub const US: &str = "US 1";
pub const US_2: &str = "US 2";
pub const MEX: &str = "Mex 1";
pub const MEX_2: &str = "Mex 2";
const SPARES: usize = 1000;

pub static RULES: LazyLock<MexicanWar> =
    LazyLock::new(|| MexicanWar::new(&read("assets/charts/mexican-war.ron")).unwrap());

/// An order, with units by name and places in the plan's own frame. Fields left off take their usual values.
#[derive(Clone, Debug)]
pub struct Deed {
    /// For an order to a whole side, any unit that has a choice in the same decision.
    unit: &'static str,
    action: Action,
    target: Option<&'static str>,
    to: Option<adelante_geometry::Point>,
    formation: Option<Formation>,
}

pub fn order(unit: &'static str, action: Action) -> Deed {
    Deed { unit, action, target: None, to: None, formation: None }
}

pub fn go(unit: &'static str, to: impl Spot) -> Deed {
    Deed { to: Some(to.point()), ..order(unit, Action::Move) }
}

pub fn fire(unit: &'static str, target: &'static str) -> Deed {
    Deed { target: Some(target), ..order(unit, Action::Fire) }
}

pub fn charge(unit: &'static str, target: &'static str) -> Deed {
    Deed { target: Some(target), ..order(unit, Action::Charge) }
}

impl Deed {
    pub fn formed(self, formation: Formation) -> Self {
        Self { formation: Some(formation), ..self }
    }
}

pub struct Table {
    pub battle: Battle,
    frame: Frame,
    faces: Vec<u8>,
    /// The step of the history at which the last order, or the last ending of a turn, began.
    since: usize,
}

impl Table {
    fn new(scenario: Scenario, frame: Frame, mut faces: Vec<u8>, cards: Vec<Card>) -> Self {
        faces.extend([1; SPARES]);
        let script = Script { faces: faces.into(), cards: cards.into() };
        Self {
            battle: Battle::scripted(&*RULES, Arc::new(scenario), 0, script).unwrap(),
            frame,
            faces: Vec::new(),
            since: 0,
        }
    }

    /// Fixes the dice from the next order on, or from the end of the movement phase.
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.faces.extend(faces);
        self
    }

    fn load_dice(&mut self) {
        self.since = self.battle.history().len();
        self.battle.script().faces = self.faces.drain(..).chain([1; SPARES]).collect();
    }

    #[track_caller]
    pub fn give(&mut self, deed: Deed) -> &mut Self {
        let order = self.word(&deed);
        self.load_dice();
        self.battle.submit(order).unwrap_or_else(|refusal| panic!("{deed:?} was refused: {refusal}"));
        self.check_bases();
        self
    }

    pub fn preview(&mut self, deed: Deed) -> Result<Preview, Refusal> {
        let order = self.word(&deed);
        self.battle.preview(&order)
    }

    /// Whether the order can be given in this turn.
    pub fn allows(&mut self, deed: Deed) -> bool {
        self.preview(deed).is_ok()
    }

    /// Everyone passes for the rest of the turn.
    pub fn end_turn(&mut self) -> &mut Self {
        let turn = self.battle.turn();
        while self.is_moving() && !self.has_choice(LAST_CARD) {
            self.pass();
        }
        self.load_dice();
        self.finish(turn);
        self
    }

    /// Gives an order to fire, and lets the dice run on to the end of the turn.
    #[track_caller]
    pub fn shoot(&mut self, deed: Deed) -> &mut Self {
        let turn = self.battle.turn();
        self.give(deed).finish(turn);
        self
    }

    fn finish(&mut self, turn: u32) {
        while self.battle.turn() == turn && self.battle.outcome().is_none() {
            self.pass();
        }
        self.check_bases();
    }

    fn pass(&mut self) {
        self.battle.submit(self.battle.seat().unwrap().pass()).unwrap();
    }

    fn is_moving(&self) -> bool {
        self.view().scene.phase == Some(0)
    }

    pub fn has_choice(&self, name: &str) -> bool {
        self.battle.decision().unwrap().choices_of(Subject::Unit(self.unit(name).id)).next().is_some()
    }

    /// Passes until the unit is asked in the right phase, or its chance in this turn has gone.
    fn seek(&mut self, deed: &Deed) {
        let is_fire = matches!(deed.action, Action::Fire | Action::HoldFire | Action::FireAtWill);
        let turn = self.battle.turn();
        while self.battle.turn() == turn && !(self.has_choice(deed.unit) && self.is_moving() != is_fire) {
            if !is_fire && self.has_choice(LAST_CARD) {
                return;
            }
            self.pass();
        }
    }

    fn word(&mut self, deed: &Deed) -> Order {
        self.seek(deed);
        let values = [
            deed.target.map(|name| Value::Unit(self.unit(name).id)),
            deed.to.map(|at| Value::Path { waypoints: vec![self.frame.on_table(at)], facing: None }),
            deed.formation.map(|formation| Value::Option(formation.key())),
        ];
        let is_for_all = matches!(deed.action, Action::Advance | Action::FireAtWill);
        let subject = if is_for_all { Subject::Side } else { Subject::Unit(self.unit(deed.unit).id) };
        filled_in(&self.battle, deed.action.order(subject, values.into_iter().flatten().collect()))
    }
}
