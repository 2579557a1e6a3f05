//! A unit with no leader must dice to move.

use crate::sword::morale::Test;
use crate::sword::prelude::*;

pub fn leaderless_risk(troop: &Troop) -> Option<Odds> {
    (!troop.has_leader()).then(|| Odds::new("Leaderless: will not move", 1.0 - Test::LeaderlessMove.chance(troop)))
}

/// Whether a unit will move at all. Without a leader it must dice for it.
pub fn obeys(hand: &mut Hand, troop: &Troop) -> bool {
    if troop.has_leader() {
        return true;
    }
    let (passed, roll) = Test::LeaderlessMove.take(hand, troop);
    let text = format!("{}, with no leader, {}.", troop.name, if passed { "obeyed" } else { "would not move" });
    hand.tell(Rule::Leaderless.says(text).by(troop.side).rolling([roll]));
    passed
}
