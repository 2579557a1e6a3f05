//! The order of battle: which units move together, and on which card.

use adelante_engine::{Card, Rank, Scenario, Suit};

use super::charts::Charts;
use super::prelude::*;
use super::profile::Profile;

/// A brigade's place in the order of battle, across both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

/// The first side has the red cards, each from the ace upwards.
fn cards(side: SideId) -> impl Iterator<Item = Card> {
    let suits = [[Suit::Hearts, Suit::Diamonds], [Suit::Spades, Suit::Clubs]][side.index()];
    let mut ranks = Rank::ALL;
    ranks.rotate_right(1);
    suits.into_iter().flat_map(move |suit| ranks.map(|rank| Card { rank, suit }))
}

/// Both sides' brigades, given every unit's profile in id order.
pub fn organise(scenario: &Scenario, charts: &Charts, profiles: &[Profile]) -> Result<Vec<Brigade>, String> {
    let mut brigades = Vec::new();
    for side in SideId::BOTH {
        let about = |problem: String| format!("side \"{}\": {problem}", scenario.side(side).id);
        let mut cards = cards(side);
        for (name, members) in groups(scenario, charts, profiles, side).map_err(about)? {
            let card = cards.next().ok_or_else(|| about("it has more brigades than its 26 cards".into()))?;
            brigades.push(Brigade { id: BrigadeId(brigades.len()), side, name, card, members });
        }
    }
    Ok(brigades)
}

fn groups(
    scenario: &Scenario,
    charts: &Charts,
    profiles: &[Profile],
    side: SideId,
) -> Result<Vec<(String, Vec<UnitId>)>, String> {
    let is_troops = |id: &UnitId| !profiles[id.0 as usize].kind.is_officer();
    let army = || scenario.units().filter(|(_, owner, _)| *owner == side);
    let mut groups = Vec::new();
    for command in &scenario.side(side).commands {
        let (name, most) = (&command.name, charts.units.most_in_a_brigade);
        let members = army().filter(|(.., unit)| unit.command.as_ref() == Some(name));
        let members: Vec<UnitId> = members.map(|(id, ..)| id).collect();
        if command.rating.is_some() {
            return Err(format!("command \"{name}\": these rules give a brigade no `rating`"));
        }
        if !(1..=most.into()).contains(&members.iter().filter(|id| is_troops(id)).count()) {
            return Err(format!("command \"{name}\": a brigade has from 1 to {most} units, besides its officers"));
        }
        groups.push((name.clone(), members));
    }
    let detached = army().filter(|(id, _, unit)| unit.command.is_none() && is_troops(id));
    groups.extend(detached.map(|(id, _, unit)| (unit.name.clone(), vec![id])));
    if groups.is_empty() { Err("it has officers, but no troops".into()) } else { Ok(groups) }
}
