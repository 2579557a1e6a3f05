//! Falling back: a move away from the danger, and a point of rating gone for good. A worn unit routs instead.

use super::{MIN_RATING, is_worn};
use crate::mexican_war::casualties::Removed;
use crate::mexican_war::movement::pace::Pace;
use crate::mexican_war::prelude::*;
use crate::tabletop::flight::start_of_flight;
use crate::tabletop::journey::{Facing, Journey, lines_of_retreat};
use crate::tabletop::marks::ON_THE_SPOT;
use crate::tabletop::placing::Placing;
use crate::tabletop::routing::Wayfinder;
use crate::tabletop::went::Went;

/// A unit that retreats less than this has not got away from a charge.
const GETS_AWAY: Inches = 1.0;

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

    let nearest = || least(table.enemies_of(troop.side).filter(|it| !it.is_officer()), |enemy| enemy.gap_to(troop));
    let danger = fell.danger.or_else(|| nearest().map(|enemy| enemy.centre()));
    let Some((path, placing, meets_edge)) = way_back(&table, troop, danger) else {
        return hand.tell(tell("was surrounded, and could not fall back".into()));
    };
    if within(GETS_AWAY, path.length()) {
        let chargers = table.enemies_of(troop.side).filter(|it| it.charging.is_some_and(|it| it.target == troop.id));
        chargers.for_each(|charger| _ = hand.commands.entity(charger.entity).remove::<Charging>());
    }
    let account = tell(match (meets_edge, inches(path.length())) {
        (true, _) if path.length() < ON_THE_SPOT => "had its back to the table's edge".into(),
        (true, distance) => format!("fell back {distance}, to the table's edge"),
        (false, distance) => format!("fell back {distance}"),
    });
    hand.commands.trigger(Went { unit: troop.id, path, placing, account });
}

/// Straight away, or as near to that as is open, still facing the danger. A square breaks into line.
fn way_back(table: &Table, troop: &Troop, danger: Option<Point>) -> Option<(Path, Placing, bool)> {
    let Pose { at: start, facing: away } = start_of_flight(table, troop, danger);
    let formation = if troop.is_in_square() { Formation::Line } else { troop.formation };
    let (pace, finder) = (Pace::of(table, troop, formation), Wayfinder::new(table, troop, start, None));
    lines_of_retreat(table, &finder, Pose::new(start, away), pace.full).find_map(|route| {
        let reach = pace.reach(&route, 1.0);
        let journey = Journey::new(troop, route, formation, Facing::Given(away.reversed()));
        let journey = Journey { is_desperate: true, ..journey };
        let stop = journey.run(table, reach)?;
        Some((journey.route.path.truncated(stop.distance), stop.placing?, journey.meets_edge(table, reach)))
    })
}
