//! Playing a test's turns, with the cards always in the same order.

use adelante_engine::{Scenario, Subject};
use adelante_testing::{Actor, Card, Keyed, Rank, SideId, Suit, Table, TestOrder, by};
use easy_ext::ext;

use super::Action;

/// The unit whose card comes last.
const LAST_CARD: &str = "Mex reserve";
const RESERVES_A_SIDE: usize = 2;
/// More turns' cards than any order leads to.
const TURNS_STACKED: usize = 24;

/// An order to the whole US side.
pub fn us_order(action: Action) -> TestOrder {
    by(Actor::Side(SideId::First), action)
}

pub(super) fn is_officer(troops: &str) -> bool {
    troops.contains("general") || troops.contains("brigadier")
}

/// Each side's cards in the plan's order, US first, and then the reserves', turn after turn.
/// The rules pass over a card that has had its go, so the stack can be begun again at any point of a turn.
pub(super) fn cards(scenario: &Scenario) -> Vec<Card> {
    let mut ranks = Rank::ALL;
    ranks.rotate_right(1);
    let mut cards = Vec::new();
    let mut reserves = Vec::new();
    for (army, suit) in scenario.sides.iter().zip([Suit::Hearts, Suit::Spades]) {
        let detached = army.units.iter().filter(|unit| unit.command.is_none() && !is_officer(&unit.troops));
        let brigades = army.commands.len() + detached.count();
        cards.extend(ranks[..brigades].iter().map(|&rank| Card { rank, suit }));
        reserves.extend(cards.split_off(cards.len() - RESERVES_A_SIDE));
    }
    [cards, reserves].concat().repeat(TURNS_STACKED)
}

/// Stacks the cards for passes, and for the next order.
fn stack_cards(table: &mut Table) {
    let cards = cards(table.battle.scenario());
    table.draw(&cards);
    table.battle.script().cards = cards.into();
}

/// Passes until the unit is asked in the right phase, or its chance in this turn has gone.
pub(super) fn bring_go_to(table: &mut Table, _: SideId, order: &TestOrder) {
    stack_cards(table);
    let Actor::Unit(name) = order.actor else { return };
    let is_fire = matches!(Action::from_key(&order.action), Some(Action::Fire | Action::HoldFire));
    let turn = table.battle.turn();
    while table.battle.turn() == turn {
        let is_its_go = table.has_choice(name) && is_moving(table) != is_fire;
        if is_its_go || !is_fire && table.has_choice(LAST_CARD) {
            return;
        }
        table.pass();
    }
}

fn is_moving(table: &Table) -> bool {
    table.view().scene.phase == Some(0)
}

fn pass_out_turn(table: &mut Table, turn: u32) {
    while table.battle.turn() == turn && table.battle.outcome().is_none() {
        table.pass();
    }
}

#[ext(MexicanWarPlay)]
pub impl Table {
    fn has_choice(&self, name: &str) -> bool {
        self.battle.decision().unwrap().choices_of(Subject::Unit(self.unit(name).id)).next().is_some()
    }

    /// Fixes the dice of several rolls, one after another.
    fn roll_each(&mut self, rolls: &[&[u8]]) -> &mut Self {
        self.roll(&rolls.concat())
    }

    /// Everyone passes for the rest of the turn. Dice that have been fixed are rolled from the end of movement.
    fn end_turn(&mut self) -> &mut Self {
        let turn = self.battle.turn();
        stack_cards(self);
        while is_moving(self) && !self.has_choice(LAST_CARD) {
            self.pass();
        }
        self.play(|table| pass_out_turn(table, turn)).roll(&[])
    }

    /// Gives an order to fire, and lets the dice run on to the end of the turn.
    #[track_caller]
    fn shoot(&mut self, test_order: TestOrder) -> &mut Self {
        let turn = self.battle.turn();
        let order = self.order_for(&test_order);
        self.play(|table| {
            table.battle.submit(order).unwrap_or_else(|refusal| panic!("{test_order:?} was refused: {refusal}"));
            pass_out_turn(table, turn);
        });
        self.roll(&[])
    }
}
