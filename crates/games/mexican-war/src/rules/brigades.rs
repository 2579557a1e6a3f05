//! The order of battle: which units move together, and on which card.

use std::collections::BTreeMap;

use adelante_engine::{Card, Rank, Scenario, Suit};

use adelante_tabletop::components::AddedByUmpire;

use super::prelude::*;
use crate::profile::kind_of;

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

impl Brigade {
    /// Its troops and officers that are still on the table.
    pub fn present<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a Body> {
        self.members.iter().map(|id| table.unit(*id)).filter(|unit| unit.is_present())
    }
}

/// Both sides' brigades. Only the umpire can add to one.
#[derive(Resource, Default)]
pub struct OrderOfBattle {
    brigades: Vec<Brigade>,
    by_member: BTreeMap<UnitId, BrigadeId>,
}

impl OrderOfBattle {
    pub fn new(charts: &Charts, scenario: &Scenario) -> Result<Self, String> {
        let mut order = Self::default();
        for side in SideId::BOTH {
            let mut cards = cards(side);
            for (name, members) in groups(charts, scenario, side)? {
                let id = BrigadeId(order.brigades.len());
                let card = cards.next().ok_or("a side has more brigades than cards")?;
                order.by_member.extend(members.iter().map(|member| (*member, id)));
                order.brigades.push(Brigade { id, side, name, card, members });
            }
        }
        Ok(order)
    }

    pub fn brigade_of(&self, unit: UnitId) -> Option<BrigadeId> {
        self.by_member.get(&unit).copied()
    }

    pub fn name_of(&self, brigade: BrigadeId) -> &str {
        &self.brigades[brigade.0].name
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(enrol);
    world.add_observer(strike_off);
}

/// A unit that the umpire adds goes on the card of the one that it is a copy of.
fn enrol(inserted: On<Insert, AddedByUmpire>, added: Query<&AddedByUmpire>, mut order: ResMut<OrderOfBattle>) {
    let Ok(&AddedByUmpire { id, like }) = added.get(inserted.entity) else { return };
    let Some(brigade) = order.brigade_of(like).filter(|_| order.brigade_of(id).is_none()) else { return };
    order.by_member.insert(id, brigade);
    order.brigades[brigade.0].members.push(id);
    order.brigades[brigade.0].members.sort();
}

fn strike_off(discarded: On<Discard, AddedByUmpire>, added: Query<&AddedByUmpire>, mut order: ResMut<OrderOfBattle>) {
    let Ok(&AddedByUmpire { id, .. }) = added.get(discarded.entity) else { return };
    if let Some(brigade) = order.by_member.remove(&id) {
        order.brigades[brigade.0].members.retain(|member| *member != id);
    }
}

/// The first side has the red cards, each from the ace upwards.
fn cards(side: SideId) -> impl Iterator<Item = Card> {
    let suits = match side {
        SideId::First => [Suit::Hearts, Suit::Diamonds],
        SideId::Second => [Suit::Spades, Suit::Clubs],
    };
    let mut ranks = Rank::ALL;
    ranks.rotate_right(1);
    suits.into_iter().flat_map(move |suit| ranks.map(|rank| Card { rank, suit }))
}

/// The name and the members of each of a side's commands, and then of each of its detached units.
fn groups(charts: &Charts, scenario: &Scenario, side: SideId) -> Result<Vec<(String, Vec<UnitId>)>, String> {
    let army = || scenario.units().filter(|(_, owner, unit)| *owner == side && !unit.is_baggage());
    let mut groups = Vec::new();
    for command in &scenario.side(side).commands {
        let members = army().filter(|(.., unit)| unit.command.as_ref() == Some(&command.name));
        groups.push((command.name.clone(), members.map(|(id, ..)| id).collect()));
    }
    for (id, _, unit) in army() {
        if unit.command.is_none() && !kind_of(charts, unit)?.is_officer() {
            groups.push((unit.name.clone(), vec![id]));
        }
    }
    Ok(groups)
}

/// Answers who is in which brigade.
#[derive(SystemParam)]
pub struct Brigades<'w, 's> {
    order: Res<'w, OrderOfBattle>,
    profiles: Profiles<'w, 's>,
}

impl Brigades<'_, '_> {
    pub fn all(&self) -> &[Brigade] {
        &self.order.brigades
    }

    pub fn get(&self, id: BrigadeId) -> &Brigade {
        &self.order.brigades[id.0]
    }

    /// Only an officer can be in none.
    pub fn of(&self, unit: &Body) -> Option<&Brigade> {
        self.order.brigade_of(unit.id).map(|id| self.get(id))
    }

    pub fn has_troops(&self, table: &Table, brigade: &Brigade) -> bool {
        brigade.present(table).any(|unit| !self.profiles.is_officer(unit))
    }

    /// An officer with no brigade, or none left, moves on any one card of his side.
    pub fn is_unattached(&self, table: &Table, unit: &Body) -> bool {
        self.profiles.is_officer(unit) && self.of(unit).is_none_or(|brigade| !self.has_troops(table, brigade))
    }
}
