//! The umpire's hand, under every rule set.

mod acts;
mod as_scenario;
mod at_the_window;
mod random;
mod taking_back;

use adelante_ai::Level;
use adelante_engine::{Battle, Keyed, Library, Order, Subject, UmpireAct, UnitId, UnitView, Value, Viewer};

use crate::saves::step;
use crate::{players, start};

const ONE_OF_EACH: [&str; 4] = ["agua-nada", "first-volley", "palo-alto", "kerrville"];

fn act(act: UmpireAct, subject: Subject, values: impl Into<Vec<Value>>) -> Order {
    Order { action: act.key(), subject, values: values.into() }
}

fn option(key: &str) -> Value {
    Value::Option(key.to_owned().into())
}

fn text(words: &str) -> Value {
    Value::Text(words.into())
}

fn unit(battle: &Battle, id: UnitId) -> UnitView {
    battle.view(Viewer::Umpire).unit(id).unwrap().clone()
}

/// A battle that the computer has fought up to the start of a turn.
fn at_turn(library: &Library, id: &str, turn: u32) -> Battle {
    let mut battle = start(library, id, 1);
    let mut players = players(&battle, [Level::Normal; 2], 1);
    while battle.turn() < turn {
        assert!(step(&mut battle, &mut players), "{id} is over before turn {turn}");
    }
    battle
}
