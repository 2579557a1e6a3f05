//! The `normal` player of the `brigade` rule set, which cannot play yet.

use adelante_engine::{Order, Player, Seat};

use crate::luck::Luck;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct General;

impl General {
    pub fn new(_luck: Luck) -> Self {
        Self
    }
}

impl Player for General {
    fn choose(&mut self, seat: &Seat) -> Order {
        seat.pass()
    }
}
