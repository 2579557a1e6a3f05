//! A battle under test. The first side has the first go in every phase, and keeps it until the second acts.

#[path = "../../common/mod.rs"]
mod common;
mod deeds;
mod plan;
mod reading;

use std::sync::{Arc, LazyLock};

use adelante_engine::{Audience, Battle, Event, Order, Preview, Refusal, Scenario, Script, Subject, Value};
pub use adelante_engine::{Card, Rank, SideId, Suit};
pub use adelante_geometry::Point;
use adelante_rules::sword::Sword;
pub use adelante_rules::sword::{Action, Formation, Marker, Rule, Trigger};
pub use common::*;
pub use deeds::*;
pub use plan::*;
pub use reading::*;

pub const WEST: &str = "West 1";
pub const WEST_2: &str = "West 2";
pub const WEST_3: &str = "West 3";
pub const EAST: &str = "East 1";
pub const EAST_2: &str = "East 2";
pub const EAST_3: &str = "East 3";

/// Drawn once a test's own cards run out: it gives the first side the go, and a hit spares the leader.
const USUAL_CARD: Card = Card { rank: Rank::Two, suit: Suit::Hearts };
const SPARES: usize = 600;

pub static RULES: LazyLock<Sword> = LazyLock::new(|| Sword::new(&read("assets/charts/sword.ron")).unwrap());

fn side_of(name: &str) -> SideId {
    if name.starts_with("West") { SideId::First } else { SideId::Second }
}

/// The built-in scenario, at its first decision.
pub fn agua_nada() -> Table {
    Table::new(Scenario::parse(&read("scenarios/agua-nada.ron")).unwrap(), Frame::CORNER, 0)
}

/// What the dice do once the faces given for an order are used up.
#[derive(Clone, Copy, Default, PartialEq)]
enum Rest {
    /// None may be rolled, so every test also checks the number of dice.
    #[default]
    Forbidden,
    Show(u8),
    Seeded,
}

#[derive(Default)]
struct Luck {
    faces: Vec<u8>,
    cards: Vec<Card>,
    rest: Rest,
}

pub struct Table {
    pub battle: Battle,
    frame: Frame,
    luck: Luck,
    /// What came of the last order given, or of the last turn's ending.
    pub events: Vec<Event>,
}

impl Table {
    fn new(scenario: Scenario, frame: Frame, seed: u64) -> Self {
        let script = Script { cards: [USUAL_CARD].into(), ..Script::default() };
        let battle = Battle::scripted(&*RULES, Arc::new(scenario), seed, script).unwrap();
        Self { battle, frame, luck: Luck::default(), events: Vec::new() }
    }

    /// Fixes the next order's dice.
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.luck.faces.extend(faces);
        self
    }

    /// Lets the next order roll any further dice, all showing this face.
    pub fn rest(&mut self, face: u8) -> &mut Self {
        self.luck.rest = Rest::Show(face);
        self
    }

    /// Leaves the next order's further dice and cards to the seed.
    pub fn by_chance(&mut self) -> &mut Self {
        self.luck.rest = Rest::Seeded;
        self
    }

    /// Fixes the next order's cards.
    pub fn draw(&mut self, cards: &[Card]) -> &mut Self {
        self.luck.cards.extend(cards);
        self
    }

    #[track_caller]
    pub fn give(&mut self, deed: Deed) {
        let order = self.word(&deed);
        self.with_luck(|battle| {
            battle.submit(order).unwrap_or_else(|refusal| panic!("{deed:?} was refused: {refusal}"));
        });
    }

    pub fn preview(&mut self, deed: &Deed) -> Result<Preview, Refusal> {
        let order = self.word(deed);
        self.battle.preview(&order)
    }

    pub fn allows(&mut self, deed: Deed) -> bool {
        self.preview(&deed).is_ok()
    }

    pub fn offers(&mut self, unit: &'static str, action: Action) -> bool {
        let order = self.word(&order(unit, action));
        self.battle.decision().is_some_and(|decision| decision.choice_for(&order).is_some())
    }

    /// The chance that a preview gives.
    #[track_caller]
    pub fn chance(&mut self, deed: Deed) -> f64 {
        self.preview(&deed).unwrap().odds.unwrap().chance
    }

    /// Everyone who has yet to move stays put.
    pub fn fire_phase(&mut self) {
        while self.view().scene.phase == Some(0) {
            self.pass();
        }
    }

    /// Everyone holds until the next turn's first decision, the attacker's claim, or the battle's end.
    #[track_caller]
    pub fn end_turn(&mut self) {
        self.with_luck(|battle| {
            let turn = battle.turn();
            while let Some(decision) = battle.decision().filter(|_| battle.turn() == turn)
                && decision.choices.iter().all(|choice| choice.action != Action::PlayOn.key())
            {
                battle.submit(decision.pass().unwrap()).unwrap();
            }
        });
    }

    /// Ends the turn with twos, which pass every test and break nothing down.
    pub fn next_turn(&mut self) {
        self.rest(2).end_turn();
    }

    /// A foot unit keeps its walls and draws exactly these defence cards.
    pub fn deal(&mut self, unit: &'static str, cards: &[Card]) {
        self.roll(&[cards.len() as u8]).draw(cards).give(order(unit, Action::KeepWalls));
    }

    /// A volley with one hit for each card.
    #[track_caller]
    pub fn shoot(&mut self, firer: &'static str, target: &'static str, cards: &[Rank]) {
        self.fire_phase();
        self.roll(&vec![1; cards.len()]).rest(20).draw(&clubs(cards)).give(fire(firer, target));
    }

    /// A hit on a vehicle, which draws these damage cards.
    #[track_caller]
    pub fn damage(&mut self, firer: &'static str, target: &'static str, cards: &[Rank]) {
        self.fire_phase();
        self.roll(&[1]).draw(&clubs(cards)).give(fire(firer, target));
    }

    fn pass(&mut self) {
        let order = self.battle.decision().unwrap().pass().unwrap();
        *self.battle.script() = Script { faces: [2; SPARES].into(), cards: [USUAL_CARD; SPARES].into() };
        self.battle.submit(order).unwrap();
    }

    #[track_caller]
    fn with_luck(&mut self, play: impl FnOnce(&mut Battle)) {
        let (Luck { mut faces, mut cards, rest }, steps) =
            (std::mem::take(&mut self.luck), self.battle.history().len());
        let spares = if rest == Rest::Seeded { 0 } else { SPARES };
        faces.extend(vec![if let Rest::Show(face) = rest { face } else { 2 }; spares]);
        cards.extend(vec![USUAL_CARD; spares]);
        *self.battle.script() = Script { faces: faces.into(), cards: cards.into() };
        play(&mut self.battle);
        self.events = self.battle.history()[steps..].iter().flat_map(|step| step.events.clone()).collect();
        let (faces, cards) = (self.battle.script().faces.len(), self.battle.script().cards.len());
        assert!(faces <= spares && cards <= spares, "some dice or cards went unused:{}", self.log());
        assert!(faces == spares || rest != Rest::Forbidden, "more dice were rolled than given:{}", self.log());
        self.check_bases();
    }

    /// Turns a deed into an order. If the first side has the go and the deed is the second's, it passes.
    fn word(&mut self, deed: &Deed) -> Order {
        let (subject, side) = match deed.doer {
            Doer::Unit(name) => (Subject::Unit(self.unit(name).id), self.unit(name).side),
            Doer::Side(side) => (Subject::Side, side),
            Doer::Token(id) => match id.audience {
                Audience::Only(side) => (Subject::Token(id), side),
                Audience::Everyone => panic!("public tokens take no orders"),
            },
        };
        if side == SideId::Second && self.view().waiting_on == Some(SideId::First) {
            self.pass();
        }
        let placed = deed.values.iter().map(|value| self.frame.placed(value));
        let target = deed.target.map(|name| Value::Unit(self.unit(name).id));
        filled_in(&self.battle, deed.action.order(subject, target.into_iter().chain(placed).collect()))
    }
}
