//! The order of battle: which units move together, and on which card.

use std::sync::Arc;

use adelante_engine::{Card, Rank, Scenario, Suit};

use super::prelude::*;
use super::profile::Profile;

/// Each side has two suits.
pub const CARDS: usize = 26;

/// A brigade's place in the order of battle, across both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BrigadeId(pub usize);

/// A scenario's command, or a unit that belongs to none.
pub struct Brigade {
    pub id: BrigadeId,
    pub side: SideId,
    pub name: String,
    pub card: Card,
    /// Its troops and its officers.
    pub members: Vec<UnitId>,
}

/// Both sides' brigades, which never change in a battle.
#[derive(Resource)]
pub struct OrderOfBattle(pub Arc<[Brigade]>);

/// The first side has the red cards, each from the ace upwards.
fn cards(side: SideId) -> impl Iterator<Item = Card> {
    let suits = [[Suit::Hearts, Suit::Diamonds], [Suit::Spades, Suit::Clubs]][side.index()];
    let mut ranks = Rank::ALL;
    ranks.rotate_right(1);
    suits.into_iter().flat_map(move |suit| ranks.map(|rank| Card { rank, suit }))
}

/// `profiles` has every unit's, in id order.
pub fn organise(scenario: &Scenario, profiles: &[Profile]) -> Result<OrderOfBattle, String> {
    let mut brigades = Vec::new();
    for side in SideId::BOTH {
        let mut cards = cards(side);
        for (name, members) in groups(scenario, profiles, side) {
            let card = cards.next().ok_or("a side has more brigades than cards")?;
            brigades.push(Brigade { id: BrigadeId(brigades.len()), side, name, card, members });
        }
    }
    Ok(OrderOfBattle(brigades.into()))
}

fn groups(scenario: &Scenario, profiles: &[Profile], side: SideId) -> Vec<(String, Vec<UnitId>)> {
    let is_troops = |id: &UnitId| !profiles[id.0 as usize].kind.is_officer();
    let army = || scenario.units().filter(|(_, owner, _)| *owner == side);
    let commands = scenario.side(side).commands.iter().map(|command| {
        let members = army().filter(|(.., unit)| unit.command.as_ref() == Some(&command.name));
        (command.name.clone(), members.map(|(id, ..)| id).collect())
    });
    let detached = army().filter(|(id, _, unit)| unit.command.is_none() && is_troops(id));
    commands.chain(detached.map(|(id, _, unit)| (unit.name.clone(), vec![id]))).collect()
}
