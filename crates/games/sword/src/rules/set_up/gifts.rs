//! Giving out the promotions and the Molotovs that the defence cards have brought.

use adelante_engine::Refusal;
use adelante_tabletop::charts::look_up;

use super::{SetUp, Stock};
use crate::rules::prelude::*;
use crate::rules::sequence::Go;

#[derive(Event)]
pub struct Promote {
    pub unit: UnitId,
    /// What it becomes.
    pub profile: Profile,
    /// The place in the stock of the card that pays for it.
    card: usize,
}

#[derive(Event)]
pub struct GiveMolotov {
    pub unit: UnitId,
    carrier: Entity,
}

pub enum CannotGive {
    NotOwnUnit,
    CannotRise,
    NoFreeHands,
}

pub fn plugin(world: &mut World) {
    world.add_observer(promote);
    world.add_observer(give_molotov);
}

/// The card that could promote a unit: the one with most left to give, so that as few as possible go to waste.
fn promotion_for(stock: &Stock, troop: Troop) -> Option<usize> {
    if troop.arm != Arm::Foot || troop.class().rises_to.is_none() {
        return None;
    }
    let cards = stock.promotions.iter().enumerate();
    let usable = cards.filter(|(_, card)| card.left > 0 && !card.given_to.contains(&troop.id));
    usable.max_by_key(|(_, card)| card.left).map(|(place, _)| place)
}

/// The foremost man who has free hands. One is always left to fight.
fn molotov_carrier(carriers: &Carriers, unit: &Body) -> Option<Entity> {
    let mut free = unit.men.iter().filter(|man| !carriers.includes(man));
    let foremost = free.next()?;
    (unit.arm == Arm::Foot && free.next().is_some()).then_some(foremost.entity)
}

fn offer<'a>(action: Action, units: impl Iterator<Item = &'a Body>) -> Option<Choice> {
    let units: Vec<UnitId> = units.map(|unit| unit.id).collect();
    if units.is_empty() { None } else { Some(action.button(Subject::Side).asking("unit", FieldKind::Unit(units))) }
}

pub fn offer_promotion(table: &Table, profiles: &Profiles, stock: &Stock, side: SideId) -> Option<Choice> {
    offer(Action::Promote, table.army(side).filter(|unit| promotion_for(stock, profiles.of(unit)).is_some()))
}

pub fn offer_molotov(table: &Table, carriers: &Carriers, stock: &Stock, side: SideId) -> Option<Choice> {
    if stock.molotovs == 0 {
        return None;
    }
    offer(Action::GiveMolotov, table.army(side).filter(|unit| molotov_carrier(carriers, unit).is_some()))
}

fn own_unit<'a>(table: &'a Table, side: SideId, order: &Order) -> Result<&'a Body, Objection> {
    let unit = table.target_of(order)?;
    if unit.side == side { Ok(unit) } else { Err(CannotGive::NotOwnUnit.into()) }
}

pub fn check_promote(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    set_up: Res<SetUp>,
    go: Res<Go>,
) -> Result<Promote, Objection> {
    let troop = profiles.of(own_unit(&table, go.side, order)?);
    let card = promotion_for(set_up.stock(go.side), troop).ok_or(CannotGive::CannotRise)?;
    let higher = troop.class().rises_to.as_ref().ok_or(CannotGive::CannotRise)?;
    let (key, class) = look_up("class", &charts.classes, higher).map_err(Refusal)?;
    Ok(Promote { unit: troop.id, profile: troop.profile.with_class(key, class), card })
}

fn promote(order: On<Promote>, table: Table, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    let unit = table.unit(order.unit);
    let card = &mut set_up.stock_mut(unit.side).promotions[order.card];
    card.left -= 1;
    card.given_to.push(unit.id);
    commands.entity(unit.entity).insert(order.profile.clone());
    commands.log_secret(unit.side, &*order);
}

pub fn check_give_molotov(
    InRef(order): InRef<Order>,
    table: Table,
    carriers: Carriers,
    go: Res<Go>,
) -> Result<GiveMolotov, Objection> {
    let unit = own_unit(&table, go.side, order)?;
    Ok(GiveMolotov { unit: unit.id, carrier: molotov_carrier(&carriers, unit).ok_or(CannotGive::NoFreeHands)? })
}

fn give_molotov(order: On<GiveMolotov>, table: Table, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    let side = table.unit(order.unit).side;
    set_up.stock_mut(side).molotovs -= 1;
    commands.entity(order.carrier).insert(Molotov);
    commands.log_secret(side, &*order);
}
