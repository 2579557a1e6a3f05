//! Falling back: a move away from the danger, and a point of rating gone for good. A worn unit routs instead.

use adelante_tabletop::movement::journey::Facing;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::retreat::{AT_CLOSE_QUARTERS, Retreat, Run, away_from};

use super::{MIN_RATING, Wear, panic};
use crate::rules::casualties::{Fate, Removed};
use crate::rules::combat::charge::Charges;
use crate::rules::movement::pace::Paces;
use crate::rules::prelude::*;

/// A unit falls back. With no danger given, it goes away from the nearest enemy.
#[derive(Event)]
pub struct FallBack {
    pub unit: UnitId,
    pub danger: Option<Point>,
    /// What it costs the unit's rating.
    pub cost: u8,
}

pub struct FellBack<'a> {
    pub unit: UnitId,
    /// There is none if it had no way out.
    pub run: Option<&'a Run>,
    /// Its rating, if that has fallen.
    pub new_rating: Option<u8>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fall_back);
}

fn fall_back(
    order: On<FallBack>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    paces: Paces,
    wear: Wear,
    charges: Charges,
    ratings: Query<&Rating>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(order.unit);
    if !unit.is_present() {
        return;
    }
    if wear.is_worn(unit) {
        commands.trigger(Removed { unit: unit.id, fate: Fate::Routed });
        for test in panic::tests_caused_by(&table, &charts, &[unit.id]) {
            commands.trigger(test);
        }
        return;
    }
    let old_rating = ratings.get(unit.entity).map_or(0, |rating| rating.0);
    let rating = old_rating.saturating_sub(order.cost).max(MIN_RATING);
    let new_rating = (rating < old_rating).then_some(rating);
    commands.entity(unit.entity).insert((Rating(rating), FallingBack)).remove::<(Orders, Charging)>();

    let danger = order.danger.or_else(|| nearest_enemy_troops(&table, &profiles, unit).map(Body::centre));
    let chargers = charges.chargers_of(unit);
    if let Some(run) = way_back(&table, &paces, unit, danger) {
        for charger in chargers {
            commands.entity(table.unit(charger).entity).remove::<Charging>();
        }
        commands.log(&FellBack { unit: unit.id, run: Some(&run), new_rating });
        commands.trigger(run.to_move());
    } else if let Some(captor) = captor(&table, unit, &chargers) {
        commands.trigger(Removed { unit: unit.id, fate: Fate::SurrenderedTo(captor.id) });
    } else {
        commands.log(&FellBack { unit: unit.id, run: None, new_rating });
    }
}

fn nearest_enemy_troops<'a>(table: &'a Table, profiles: &Profiles, unit: &Body) -> Option<&'a Body> {
    let troops = table.enemies_of(unit.side).filter(|enemy| !profiles.is_officer(enemy));
    min_by_score(troops, |enemy| enemy.gap_to(unit))
}

/// It keeps its face to the danger. A square breaks into line.
fn way_back(table: &Table, paces: &Paces, unit: &Body, danger: Option<Point>) -> Option<Box<Run>> {
    let away = danger.and_then(|danger| away_from(danger, unit)).unwrap_or(table.scenario.side(unit.side).home);
    let formation = if unit.formation == Formation::Square { Formation::Line } else { unit.formation };
    let pace = paces.in_formation(unit, formation);
    let one_move = |route: &Route| pace.reach(route, 1.0);
    let plain = Retreat::new(Some(away), pace.full, formation, Facing::Given(away.reversed()));
    Retreat { pace: Some(&one_move), ..plain }.search(table, unit)?.run()
}

/// A unit with no way out gives itself up to a steady enemy that is charging it, or is at close quarters.
fn captor<'a>(table: &'a Table, unit: &Body, chargers: &[UnitId]) -> Option<&'a Body> {
    let mut steady = table.enemies_of(unit.side).filter(|enemy| enemy.is_steady());
    steady.find(|enemy| chargers.contains(&enemy.id) || enemy.touches(&table.ground, AT_CLOSE_QUARTERS, unit))
}
