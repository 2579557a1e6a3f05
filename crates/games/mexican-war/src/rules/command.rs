//! A card for each brigade, and the command response that its units roll when the card comes up.

use adelante_engine::Card;
use adelante_engine::components::Unit;
use adelante_tabletop::wording::Names;

use super::brigades::{Brigade, BrigadeId, Brigades};
use super::combat::charge::Charges;
use super::officers::Officers;
use super::prelude::*;
use super::sequence::Finished;
use crate::charts::D10;
use crate::keys::Kind;

/// The brigades whose cards are still in the deck.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
pub struct Undrawn(pub Vec<BrigadeId>);

/// Who leads a unit, and what it needs to move.
pub struct Leadership<'a> {
    pub officer: Option<UnitId>,
    pub stays_put_on: StaysPutOn<'a>,
}

/// The faces of a D10 that stop a unit.
#[derive(Clone, Copy)]
pub struct StaysPutOn<'a>(pub &'a [u8]);

/// What one unit made of its brigade's card.
pub struct Response {
    pub unit: UnitId,
    pub officer: Option<UnitId>,
    /// There is none if it could not fail.
    pub roll: Option<Roll>,
}

pub struct CardDrawn<'a> {
    pub brigade: &'a Brigade,
    pub responses: Vec<Response>,
}

impl<'a> StaysPutOn<'a> {
    /// For a unit that is led by an officer of some rank, or by none.
    pub fn under(rank: Option<Kind>, charts: &'a Charts, profile: &Profile) -> Self {
        let army = charts.army(profile.nation);
        Self(rank.map_or(&army.unled_stays_put_on, |rank| army.stays_put_on.of(rank)))
    }

    pub fn chance_to_move(self) -> f64 {
        (1..=D10).filter(|face| self.lets_it_move(*face)).count() as f64 / f64::from(D10)
    }

    pub fn lets_it_move(self, face: u8) -> bool {
        !self.0.contains(&face)
    }
}

impl<'a> Leadership<'a> {
    /// A unit answers to the most senior officer within reach.
    pub fn of(table: &Table, charts: &'a Charts, profiles: &Profiles, officers: &Officers, unit: &Body) -> Self {
        let officer = officers.near(table, unit).min_by_key(|officer| std::cmp::Reverse(profiles.of(officer).kind));
        let rank = officer.map(|officer| profiles.of(officer).kind);
        let stays_put_on = StaysPutOn::under(rank, charts, profiles.of(unit));
        Self { officer: officer.map(|officer| officer.id), stays_put_on }
    }

    fn roll(&self, unit: &Unit, commands: &mut RuleCommands) -> Option<Roll> {
        if self.stays_put_on.0.is_empty() {
            return None;
        }
        let hope = Hope::Counts((1..=D10).filter(|face| self.stays_put_on.lets_it_move(*face)).count() as u8);
        let roll = commands
            .roll(unit.id, Throw::new(&unit.name, 1, D10).needing(self.stays_put_on).staking(Purpose::Command, hope));
        Some(roll.counting(|face| self.stays_put_on.lets_it_move(face)))
    }
}

impl Response {
    pub fn may_move(&self) -> bool {
        self.roll.as_ref().is_none_or(Roll::succeeded)
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<Undrawn>("undrawn");
    world.init_resource::<Undrawn>();
    world.add_observer(respond);
}

/// Every brigade that has troops puts its card in. Officers need no roll to move.
pub fn shuffle(table: Table, brigades: Brigades, profiles: Profiles, mut commands: Commands) {
    let in_the_field = brigades.all().iter().filter(|brigade| brigades.has_troops(&table, brigade));
    commands.insert_resource(Undrawn(in_the_field.map(|brigade| brigade.id).collect()));
    for officer in table.units().filter(|unit| unit.is_present() && profiles.is_officer(unit)) {
        commands.entity(officer.entity).insert(Orders::FRESH);
    }
}

#[derive(Event)]
struct CardCameUp(BrigadeId);

/// Turns up the next card, or ends the phase.
pub fn draw(
    brigades: Brigades,
    under_orders: Query<(Entity, &Profile), With<Orders>>,
    mut undrawn: ResMut<Undrawn>,
    mut commands: RuleCommands,
) {
    for (unit, profile) in &under_orders {
        if !profile.is_officer() {
            commands.entity(unit).remove::<Orders>();
        }
    }
    if undrawn.0.is_empty() {
        return commands.trigger(Finished);
    }
    let cards: Vec<Card> = undrawn.0.iter().map(|brigade| brigades.get(*brigade).card).collect();
    let card = commands.draw_from("Brigade card", &cards);
    let brigade = undrawn.0[cards.iter().position(|other| *other == card).expect("it is one of those cards")];
    turn_up(brigade, &mut undrawn, &mut commands);
}

pub fn turn_up(brigade: BrigadeId, undrawn: &mut Undrawn, commands: &mut Commands) {
    undrawn.0.retain(|id| *id != brigade);
    commands.insert_resource(Stage::Movement(brigade));
    commands.trigger(CardCameUp(brigade));
}

/// Units that are falling back or held by a charge make no roll.
fn respond(
    card: On<CardCameUp>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    brigades: Brigades,
    profiles: Profiles,
    officers: Officers,
    charges: Charges,
    falling_back: Query<(), With<FallingBack>>,
    mut commands: RuleCommands,
) {
    let brigade = brigades.get(card.0);
    let mut responses = Vec::new();
    for unit in brigade.present(&table) {
        if profiles.is_officer(unit)
            || unit.takes_no_orders
            || falling_back.contains(unit.entity)
            || charges.is_charged(unit)
        {
            continue;
        }
        let leadership = Leadership::of(&table, &charts, &profiles, &officers, unit);
        let roll = leadership.roll(names.unit(unit.id), &mut commands);
        let response = Response { unit: unit.id, officer: leadership.officer, roll };
        if response.may_move() {
            commands.entity(unit.entity).insert(Orders::FRESH);
        } else {
            commands.entity(unit.entity).insert(StaysPut);
        }
        responses.push(response);
    }
    commands.log(&CardDrawn { brigade, responses });
}
