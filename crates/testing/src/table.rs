//! A battle under test, with its dice and cards fixed.

use std::sync::Arc;

use adelante_engine::{
    Audience, Battle, Card, Event, Key, Order, Preview, Refusal, RuleSet, Scenario, Script, SideId, Subject, Value,
};

use crate::{Actor, Frame, TestOrder};

/// More dice and cards than any order takes.
const SPARES: usize = 2000;

/// How one game's tests are set up.
#[derive(Clone, Copy)]
pub struct Customs {
    pub rules: &'static dyn RuleSet,
    /// The side of the square table, in inches.
    pub table_size: f64,
    /// What any die shows that a test has not fixed.
    pub spare_face: u8,
    pub spare_dice: SpareDice,
    /// What is drawn once a test's own cards run out.
    pub spare_card: Option<Card>,
    /// Gives whatever orders it takes for a side to be able to give this one.
    pub bring_go_to: fn(&mut Table, SideId, &TestOrder),
}

/// What a test's order may do with the dice, besides rolling those that were fixed for it.
#[derive(Clone, Copy, PartialEq)]
pub enum SpareDice {
    /// It rolls just those, so every test also checks the number of dice.
    Forbidden,
    /// It rolls all of those, and may roll more.
    Allowed,
    /// It may also leave some of them for later orders.
    CarriedOver,
}

/// The dice and cards for the next order.
#[derive(Default)]
struct Luck {
    faces: Vec<u8>,
    cards: Vec<Card>,
    rest: Rest,
}

/// What the dice do once the faces that were given are used up.
#[derive(Clone, Copy, Default, PartialEq)]
enum Rest {
    #[default]
    Customary,
    Show(u8),
    Seeded,
}

pub struct Table {
    pub battle: Battle,
    pub frame: Frame,
    /// What came of the last order given, or of the last call to [`Self::play`].
    pub events: Vec<Event>,
    /// How many dice that took.
    pub rolled: usize,
    customs: Customs,
    luck: Luck,
}

impl Table {
    /// `opening` are the dice that are rolled before the first decision.
    #[track_caller]
    pub fn new(customs: Customs, scenario: Scenario, frame: Frame, seed: u64, opening: &[u8]) -> Self {
        let script = script(opening, &[], Some(customs.spare_face), customs.spare_card);
        let mut battle = Battle::scripted(customs.rules, Arc::new(scenario), seed, script).unwrap();
        let rolled = opening.len() + SPARES - battle.script().faces.len();
        let luck = Luck { faces: opening.iter().skip(rolled).copied().collect(), ..Luck::default() };
        let events = battle.history()[0].events.clone();
        let mut table = Self { battle, frame, events, rolled, customs, luck };
        table.reset_script();
        table
    }

    /// Fixes the next order's dice.
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        if self.customs.spare_dice == SpareDice::CarriedOver {
            self.luck.faces.clear();
        }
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
    pub fn give(&mut self, test_order: TestOrder) -> &mut Self {
        let order = self.order_for(&test_order);
        self.play(|table| {
            if let Err(refusal) = table.battle.submit(order) {
                panic!("{test_order:?} was refused: {refusal}");
            }
        })
    }

    /// Gives any number of orders straight to the battle, with the dice and cards that have been fixed.
    #[track_caller]
    pub fn play(&mut self, play: impl FnOnce(&mut Self)) -> &mut Self {
        let Luck { faces, cards, rest } = std::mem::take(&mut self.luck);
        *self.battle.script() = match rest {
            Rest::Customary => script(&faces, &cards, Some(self.customs.spare_face), self.customs.spare_card),
            Rest::Show(face) => script(&faces, &cards, Some(face), self.customs.spare_card),
            Rest::Seeded => script(&faces, &cards, None, None),
        };
        let before = self.battle.script().clone();
        let first_step = self.battle.history().len();
        play(self);
        self.events = self.battle.history()[first_step..].iter().flat_map(|step| step.events.clone()).collect();
        self.rolled = before.faces.len() - self.battle.script().faces.len();
        let drawn = before.cards.len() - self.battle.script().cards.len();
        self.reset_script();

        if self.customs.spare_dice == SpareDice::CarriedOver {
            self.luck.faces = faces.into_iter().skip(self.rolled).collect();
        } else {
            assert!(
                self.rolled >= faces.len() && drawn >= cards.len(),
                "some dice or cards went unused:{}",
                self.log()
            );
            let is_exact = self.customs.spare_dice == SpareDice::Forbidden && rest == Rest::Customary;
            assert!(self.rolled == faces.len() || !is_exact, "more dice were rolled than given:{}", self.log());
        }
        self.check_bases();
        self
    }

    /// The waiting side does as little as it can. Outside [`Self::play`], the dice that have been fixed are left alone.
    #[track_caller]
    pub fn pass(&mut self) {
        let pass = self.battle.decision().and_then(|decision| decision.pass());
        self.battle.submit(pass.expect("the battle is over")).unwrap();
    }

    /// Gives the first of these actions that is on offer, for anybody, with no values.
    #[track_caller]
    pub fn submit_first<K: Into<Key> + Copy>(&mut self, actions: &[K]) {
        let choices = &self.battle.decision().expect("the battle is over").choices;
        let choice = actions.iter().find_map(|action| choices.iter().find(|choice| choice.action == (*action).into()));
        self.battle.submit(choice.expect("none of them is on offer").order(Vec::new())).unwrap();
    }

    /// Whether the waiting decision has this among its choices, for anybody.
    pub fn is_asked(&self, action: impl Into<Key>) -> bool {
        let action = action.into();
        self.battle.decision().is_some_and(|decision| decision.choices.iter().any(|choice| choice.action == action))
    }

    pub fn offers(&mut self, unit: &'static str, action: impl Into<Key>) -> bool {
        let order = self.order_for(&crate::order(unit, action));
        self.battle.decision().is_some_and(|decision| decision.choice_for(&order).is_some())
    }

    pub fn preview(&mut self, order: &TestOrder) -> Result<Preview, Refusal> {
        let order = self.order_for(order);
        self.battle.preview(&order)
    }

    pub fn allows(&mut self, order: TestOrder) -> bool {
        self.preview(&order).is_ok()
    }

    #[track_caller]
    pub fn refusal(&mut self, order: TestOrder) -> String {
        self.preview(&order).unwrap_err().0
    }

    /// The chance that a preview gives.
    #[track_caller]
    pub fn chance(&mut self, order: TestOrder) -> f64 {
        self.preview(&order).unwrap().odds.unwrap().chance
    }

    /// The real order, once the go has been brought round to whoever is to give it.
    #[track_caller]
    pub fn order_for(&mut self, test_order: &TestOrder) -> Order {
        let (subject, side) = match test_order.actor {
            Actor::Unit(name) => (Subject::Unit(self.unit(name).id), Some(self.unit(name).side)),
            Actor::WaitingSide => (Subject::Side, None),
            Actor::Side(side) => (Subject::Side, Some(side)),
            Actor::Token(id) => match id.audience {
                Audience::Only(side) => (Subject::Token(id), Some(side)),
                Audience::Everyone => panic!("public tokens take no orders"),
            },
        };
        if let Some(side) = side {
            (self.customs.bring_go_to)(self, side, test_order);
        }
        let target = test_order.target.map(|name| Value::Unit(self.unit(name).id));
        let placed = test_order.values.iter().map(|value| self.frame.placed(value));
        let mut order =
            Order { action: test_order.action.clone(), subject, values: target.into_iter().chain(placed).collect() };
        if let Some(choice) = self.battle.decision().and_then(|decision| decision.choice_for(&order)) {
            let left_off = choice.fields.iter().skip(order.values.len());
            order.values.extend(left_off.filter_map(|field| field.kind.usual()));
        }
        order
    }

    fn reset_script(&mut self) {
        *self.battle.script() = script(&[], &[], Some(self.customs.spare_face), self.customs.spare_card);
    }
}

fn script(faces: &[u8], cards: &[Card], spare_face: Option<u8>, spare_card: Option<Card>) -> Script {
    Script {
        faces: faces.iter().copied().chain(spare_face.into_iter().cycle().take(SPARES)).collect(),
        cards: cards.iter().copied().chain(spare_card.into_iter().cycle().take(SPARES)).collect(),
    }
}
