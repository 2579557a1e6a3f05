//! Making choices and orders from a game's own enum of actions.

use adelante_engine::{Choice, Gesture, Keyed, Order, Subject, Value};

pub trait ActionKey: Keyed {
    /// The order to do this.
    fn order(self, subject: Subject, values: Vec<Value>) -> Order {
        Order { action: self.key(), subject, values }
    }

    /// The choice to do this. The game's `text` gives it its label and help.
    fn choice(self, subject: Subject, gesture: Gesture) -> Choice {
        Choice::new(self.key(), subject, gesture, String::new(), "")
    }

    fn button(self, subject: Subject) -> Choice {
        self.choice(subject, Gesture::Button)
    }
}
