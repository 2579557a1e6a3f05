//! Falling back: a move away from the danger, and a point of rating gone for good. A worn unit routs instead.

use super::{MIN_RATING, is_worn};
use crate::mexican_war::casualties::Removed;
use crate::mexican_war::movement::pace::Pace;
use crate::mexican_war::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::journey::Facing;
use crate::tabletop::retreat::{AT_CLOSE_QUARTERS, Retreat, Run, away_from};
use crate::tabletop::went::Went;

/// A unit falls back. With no danger given, it goes away from the nearest enemy.
#[derive(Event)]
pub struct FellBack {
    pub unit: UnitId,
    pub danger: Option<Point>,
    /// What it costs the unit's rating.
    pub cost: u8,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fall_back);
}

fn fall_back(fell: On<FellBack>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(fell.unit);
    if !troop.is_present() {
        return;
    }
    if is_worn(&table, troop) {
        let deed = "was worn out, and routed".into();
        return hand.commands.trigger(Removed { unit: troop.id, rule: Rule::FallingBack, deed });
    }
    let rating = troop.rating.saturating_sub(fell.cost).max(MIN_RATING);
    hand.commands.entity(troop.entity).insert((Rating(rating), FallingBack)).remove::<(Orders, Charging)>();
    let now = if rating < troop.rating { format!("; its rating is now {rating}") } else { String::new() };
    let tell = |deed: String| Rule::FallingBack.deed(troop, format!("{deed}{now}"));

    let nearest =
        || min_by_score(table.enemies_of(troop.side).filter(|it| !it.is_officer()), |enemy| enemy.gap_to(troop));
    let danger = fell.danger.or_else(|| nearest().map(|enemy| enemy.centre()));
    let is_charging_it = |enemy: &&Troop| enemy.charging.is_some_and(|charge| charge.target == troop.id);
    let Some(run) = way_back(&table, troop, danger) else {
        let is_upon_it =
            |enemy: &&Troop| is_charging_it(enemy) || enemy.touches(&table.ground, AT_CLOSE_QUARTERS, troop);
        let Some(captor) = table.enemies_of(troop.side).filter(|enemy| enemy.is_steady()).find(is_upon_it) else {
            return hand.tell(tell("could fall back no further".into()));
        };
        let deed = format!("had nowhere to fall back to, and surrendered to {}", captor.name);
        return hand.commands.trigger(Removed { unit: troop.id, rule: Rule::FallingBack, deed });
    };
    for charger in table.enemies_of(troop.side).filter(is_charging_it) {
        hand.commands.entity(charger.entity).remove::<Charging>();
    }
    let account = tell(format!("fell back {}", run.account()));
    hand.commands.trigger(Went { unit: troop.id, path: run.path, placing: run.placing, account });
}

/// It keeps its face to the danger. A square breaks into line.
fn way_back(table: &Table, troop: &Troop, danger: Option<Point>) -> Option<Box<Run>> {
    let away = danger.and_then(|danger| away_from(danger, troop)).unwrap_or(table.field.side(troop.side).home);
    let formation = if troop.is_in_square() { Formation::Line } else { troop.formation };
    let pace = Pace::of(table, troop, formation);
    let one_move = |route: &Route| pace.reach(route, 1.0);
    let plain = Retreat::new(Some(away), pace.full, formation, Facing::Given(away.reversed()));
    Retreat { pace: Some(&one_move), ..plain }.search(table, troop)?.run()
}
