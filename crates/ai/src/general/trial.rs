//! One plan, played ahead once.
//!
//! Plans are compared by the difference between their trials, so chance must treat them alike. An order's dice depend only
//! on the trial's seed and on whose order it is, and not on all that was rolled before it.

use adelante_engine::{Lookahead, Order, SideId, Snapshot};

use super::{Doctrine, General, doctrine};
use crate::personality::Skill;
use crate::plan::Plan;
use crate::rng::AiRng;
use crate::tactics::Tactics;

/// One that runs wild is cut short.
const MAX_ORDERS: usize = 500;

pub struct Trial<'a> {
    pub snapshot: &'a Snapshot,
    pub side: SideId,
    pub last_turn: u32,
    pub seed: u64,
}

pub struct Played {
    pub chance_of_winning: f64,
    pub orders: usize,
}

impl Trial<'_> {
    /// Both sides play as `normal` would.
    pub fn play<T: Tactics>(&self, general: &General<T>, plan: &Plan, table: &mut Lookahead) -> Played {
        table.restore(self.snapshot, self.seed);
        let rng = |side| AiRng::new(self.seed, side);
        let mut players =
            SideId::BOTH.map(|side| General::<T>::new(Skill::Normal, rng(side), general.judgement.clone()));
        players[self.side.index()].plan = plan.clone();
        players[self.side.index()].tactics = general.tactics.clone();

        let mut given: Vec<u64> = Vec::new();
        while let Some(seat) = table.seat().filter(|_| table.turn() <= self.last_turn && given.len() < MAX_ORDERS) {
            let side = seat.side();
            let player = &mut players[side.index()];
            player.rng = rng(side);
            let order = player.command(&seat);
            let name = name_of(&order, side, table.turn());
            let repeats = given.iter().filter(|other| **other == name).count() as u64;
            given.push(name);
            table.reseed(self.seed ^ name.wrapping_add(repeats));
            if table.submit(&order).is_err() {
                break;
            }
        }
        Played { chance_of_winning: self.chance_of_winning(general, table), orders: given.len() }
    }

    fn chance_of_winning<T: Tactics>(&self, general: &General<T>, table: &Lookahead) -> f64 {
        if let Some(outcome) = table.outcome() {
            return outcome.score_for(self.side);
        }
        let world = table.world();
        let judgement = general.judgement.clone().unwrap_or_else(|| Doctrine::of_a_game(world).judgement());
        judgement.forecast.chance(&doctrine::position::<T>(world, self.side))
    }
}

/// A number for who does what in which turn, which is the same on every platform.
fn name_of(order: &Order, side: SideId, turn: u32) -> u64 {
    const A_LARGE_PRIME: u64 = 0x0100_0000_01b3;
    let unit = order.subject.unit().map_or(0, |unit| unit.index() as u64 + 1);
    let parts =
        [turn.into(), side.index() as u64, unit].into_iter().chain(order.action.as_str().bytes().map(u64::from));
    parts.fold(1, |name, part| (name ^ part).wrapping_mul(A_LARGE_PRIME))
}
