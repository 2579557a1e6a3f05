//! A card for each brigade, and the command response that its units roll when the card comes up.

use adelante_engine::words::listed;
use adelante_engine::{Deck, Stream};

use super::brigades::{Brigade, BrigadeId};
use super::prelude::*;
use super::sequence::Stage;
use crate::tabletop::hand::span;

/// The brigades whose cards are still in the deck.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct Undrawn(pub Vec<BrigadeId>);

pub fn plugin(world: &mut World) {
    world.init_resource::<Undrawn>();
}

/// Who leads a unit, and the faces of a D10 that stop it.
pub struct Response<'a> {
    pub officer: Option<&'a Troop>,
    stays_put_on: &'a [u8],
}

impl<'a> Response<'a> {
    /// A unit answers to the most senior officer within reach.
    pub fn of(table: &'a Table, troop: &'a Troop) -> Self {
        let chart = table.charts_of(troop);
        let officer = table.officers_near(troop).min_by_key(|officer| std::cmp::Reverse(officer.profile.kind));
        let row = officer.map_or(&chart.unled_stays_put_on, |officer| chart.stays_put_on.of(officer.profile.kind));
        Self { officer, stays_put_on: row }
    }

    fn moves_on(&self, face: u8) -> bool {
        !self.stays_put_on.contains(&face)
    }

    pub fn chance(&self) -> f64 {
        (1..=10).filter(|face| self.moves_on(*face)).count() as f64 / 10.0
    }

    /// "under Taylor".
    pub fn leadership(&self) -> String {
        self.officer.map_or("with no officer".into(), |officer| format!("under {}", officer.name))
    }

    /// `None` if it moves automatically.
    fn roll(&self, troop: &Troop, hand: &mut Hand) -> Option<Roll> {
        let lowest = *self.stays_put_on.iter().min()?;
        let faces = match (lowest..=10).any(|face| self.moves_on(face)) {
            true => listed(self.stays_put_on.iter().map(u8::to_string)),
            false => span(lowest, 10),
        };
        let label = format!("{}, {}", troop.name, self.leadership());
        let roll = Roll::new(label, 10, &[hand.dice.roll(10)], |face| self.moves_on(face));
        Some(roll.needing(format!("stays put on {faces}")))
    }
}

fn has_troops(table: &Table, brigade: &Brigade) -> bool {
    table.members(brigade).any(|troop| !troop.is_officer())
}

/// An officer with no brigade, or none left, moves on any one card of his side.
pub fn is_unattached(table: &Table, troop: &Troop) -> bool {
    let leads = |brigade: &Brigade| brigade.members.contains(&troop.id) && has_troops(table, brigade);
    troop.is_officer() && !table.brigades.iter().any(leads)
}

/// Every brigade that has troops puts its card in. Officers need no roll to move.
pub fn shuffle(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let brigades = table.brigades.iter().filter(|brigade| has_troops(&table, brigade));
    commands.insert_resource(Undrawn(brigades.map(|brigade| brigade.id).collect()));
    for officer in table.troops.iter().filter(|troop| troop.is_officer() && troop.is_present()) {
        commands.entity(officer.entity).insert(Orders::FRESH);
    }
}

/// Turns up the next card, or ends the phase.
pub fn draw(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| !troop.is_officer() && troop.orders.is_some()) {
        hand.commands.entity(troop.entity).remove::<Orders>();
    }
    if table.undrawn.is_empty() {
        return hand.commands.insert_resource(Stage::Draw.next());
    }
    // Going through a whole pack until one of these cards comes gives each the same chance.
    let mut pack = Deck::default();
    let brigade = loop {
        let card = pack.draw(&mut hand.dice, Stream::Open);
        if let Some(brigade) = table.undrawn.iter().map(|id| table.brigade(*id)).find(|it| it.card == card) {
            break brigade;
        }
    };
    hand.commands.insert_resource(Undrawn(table.undrawn.iter().copied().filter(|id| *id != brigade.id).collect()));
    hand.commands.insert_resource(Stage::Movement(brigade.id));
    respond(&table, brigade, &mut hand);
}

/// Units that are falling back or held by a charge make no roll.
fn respond(table: &Table, brigade: &Brigade, hand: &mut Hand) {
    let is_free = |troop: &&Troop| !troop.is_officer() && !troop.is.falling_back && !table.is_charged(troop);
    let (mut rolls, mut moving, mut staying) = (Vec::new(), Vec::new(), Vec::new());
    for troop in table.members(brigade).filter(is_free) {
        let roll = Response::of(table, troop).roll(troop, hand);
        if roll.as_ref().is_none_or(|roll| roll.successes() > 0) {
            hand.commands.entity(troop.entity).insert(Orders::FRESH);
            moving.push(&troop.name);
        } else {
            hand.commands.entity(troop.entity).insert(StaysPut);
            staying.push(&troop.name);
        }
        rolls.extend(roll);
    }
    let result = match (moving.is_empty(), staying.is_empty()) {
        (true, true) => "no unit was free to move".into(),
        (false, true) => format!("{} may move", listed(moving)),
        (true, false) => format!("{} stayed put", listed(staying)),
        (false, false) => format!("{} may move, but {} stayed put", listed(moving), listed(staying)),
    };
    let event = Rule::Response.says(format!("The card of {}: {result}.", brigade.name)).by(brigade.side);
    hand.tell(event.rolling(rolls).drawing([(brigade.card, brigade.name.clone())]));
}
