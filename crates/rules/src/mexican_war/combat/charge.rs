//! Charges: the test to go in, the halt just short of the target, and the target's test to stand.

use adelante_engine::Modifier;
use adelante_engine::words::signed;
use adelante_geometry::Aspect;

use super::factors::chance_of_most;
use crate::mexican_war::morale::{Cause, Test, Tested};
use crate::mexican_war::movement::Spent;
use crate::mexican_war::movement::pace::Pace;
use crate::mexican_war::prelude::*;
use crate::tabletop::approach::{approach, is_parted_by_wall};
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::marks;
use crate::tabletop::placing::{Nearness, Placing};
use crate::tabletop::went::Went;

/// A charger that the ground or other troops hold back by more than this has not reached.
const CROWDED_OUT: Inches = 1.5;
/// A garrison comes out by a door, which may be this much nearer than its stands are.
const DOOR_ROOM: Inches = 1.5;

#[derive(Event)]
struct Launched {
    unit: UnitId,
    charge: Charging,
    path: Path,
    placing: Placing,
}

pub fn plugin(world: &mut World) {
    world.add_observer(launch);
}

fn reach(table: &Table, troop: &Troop, orders: Orders) -> Inches {
    Pace::of(table, troop, troop.formation).full * orders.left
}

fn why_not(table: &Table, troop: &Troop, target: &Troop, orders: Orders) -> Option<String> {
    let doors = [troop, target].iter().filter(|unit| unit.house.is_some()).count() as f64 * DOOR_ROOM;
    match reach(table, troop, orders) {
        _ if target.side == troop.side => Some("That is your own side.".into()),
        _ if !target.is_present() => Some("Nobody is there to charge.".into()),
        _ if target.house.is_some() && troop.arm() == Arm::Horse => Some("Horse cannot charge a house.".into()),
        reach if !troop.is_near(&table.ground, reach + doors, target) => Some(format!(
            "Too far: it is {} away, and a charge reaches {}.",
            inches(troop.gap_to(target)),
            inches(reach)
        )),
        _ => None,
    }
}

/// Guns, squares and officers never charge.
pub fn offer(table: &Table, troop: &Troop, orders: Orders) -> Option<Choice> {
    if troop.arm() == Arm::Gun || troop.is_in_square() || troop.is_officer() {
        return None;
    }
    let targets = table.enemies_of(troop.side).filter(|target| why_not(table, troop, target, orders).is_none());
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    let help = "It tests to go in and its target tests to stand. They fight after both fire phases.";
    let choice = Action::Charge.choice(troop.subject(), Gesture::Attack, "Charge", help);
    (!targets.is_empty()).then(|| choice.asking("Target", FieldKind::Unit(targets)))
}

pub fn check(table: &Table, troop: &Troop, target: &Troop) -> Ruling {
    let orders = troop.orders.ok_or("It may not move now.")?;
    if let Some(reason) = why_not(table, troop, target, orders) {
        return Err(reason.into());
    }
    let pace = Pace::of(table, troop, troop.formation);
    let route = approach(table, troop, target, |route| pace.moves(route));
    let route = route.ok_or_else(|| format!("There is no way through to {}.", target.name))?;
    let (length, reach) = (route.path.length(), pace.reach(&route, orders.left));
    if !within(length, reach) {
        return Err(
            format!("Too far: the way is {}, and over that ground it goes {}.", inches(length), inches(reach)).into()
        );
    }
    let mut preview = Preview::new(format!("{}: charge {}", troop.name, target.name));
    pace.explain(&route, &mut preview);
    preview.line("To contact", inches(length), Rule::Charges.key());

    let facing = route.path.legs().last().map_or(Facing::Towards(target.centre()), |leg| Facing::Given(leg.heading()));
    let journey = Journey::new(troop, route, troop.formation, facing);
    // A unit that is at close quarters already has no 1″ to keep.
    let is_at_hand = within(length, table.drill.keep_off);
    let journey =
        Journey { nearness: if is_at_hand { Nearness::Charges(target.id) } else { Nearness::KeepsOff }, ..journey };
    let short = (length - table.drill.keep_off).max(0.0);
    let stop = journey.stop_within(table, short).ok().filter(|stop| within(short - stop.distance, CROWDED_OUT));
    let (distance, placing) = stop
        .and_then(|stop| Some((stop.distance, stop.placing?)))
        .filter(|(_, placing)| !is_parted_by_wall(&table.ground, &placing.bases(), target))
        .ok_or_else(|| format!("There is no room to get at {}.", target.name))?;

    let has_flanks = !target.is_in_square() && target.house.is_none() && !target.is_officer();
    let is_in_flank = has_flanks && target.pose.is_some_and(|pose| pose.aspect_from(troop.centre()) != Aspect::Front);
    let charge = Charging { target: target.id, is_in_flank };
    let path = journey.route.path.truncated(distance);
    let outlook = add_to_preview(table, troop, &troop.placed(&placing), charge, &mut preview);
    preview.marks = marks::of_charge(&journey.route.path, Some(&placing), length, outlook);
    Ok(Checked::new(preview).then(Launched { unit: troop.id, charge, path, placing }))
}

/// Adds the odds of each step, and returns the chance that a charge which goes in drives its target off.
fn add_to_preview(table: &Table, troop: &Troop, arrived: &Troop, charge: Charging, preview: &mut Preview) -> f64 {
    let target = table.troop(charge.target);
    let goes_in = Test::of(table, troop).chance();
    let stands = if target.is_officer() { 1.0 } else { Test::of(table, target).chance() };
    preview.line("It goes in", percent(goes_in), Rule::Charges.key());
    preview.line(format!("{} stands", target.name), percent(stands), Rule::Tests.key());

    let pairs = super::pairs(table, arrived, target, charge.is_in_flank);
    // Only a unit's last stand can carry casualties, so the last pair shows every modifier.
    for (score, who) in pairs.last().into_iter().flat_map(|pair| &pair.0).zip([troop, target]) {
        for Modifier { label, amount, .. } in &score.modifiers {
            preview.line(format!("{}: {label}", who.name), signed(*amount), Rule::Combat.key());
        }
    }
    let wins = chance_of_most(&table.charts, &pairs);
    preview.line(format!("Wins most of {}", counted(pairs.len(), "pair")), percent(wins), Rule::Combat.key());
    let outlook = 1.0 - stands * (1.0 - wins);
    preview.line("Once in, and unless shot, it drives them off", percent(outlook), Rule::Charges.key());
    (preview.odds, preview.outlook) = (Some(Odds::new("The charge goes in", goes_in)), Some(outlook));
    outlook
}

fn launch(launched: On<Launched>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (troop, charge) = (table.troop(launched.unit), launched.charge);
    let (target, roll) = (table.troop(charge.target), Test::of(&table, troop).roll(&mut hand));
    if roll.successes() == 0 {
        let deed = format!("would not charge {}, and stayed put", target.name);
        hand.tell(Rule::Charges.deed(troop, deed).rolling([roll]));
        hand.commands.entity(troop.entity).insert(StaysPut).remove::<Orders>();
        return;
    }
    let flank = if charge.is_in_flank { " in flank or rear" } else { "" };
    let account = Rule::Charges.deed(troop, format!("charged {}{flank}", target.name));
    let (path, placing) = (launched.path.clone(), launched.placing.clone());
    let danger = Some(placing.pose.at);
    hand.commands.entity(troop.entity).insert((charge, HasCharged));
    hand.commands.trigger(Spent(troop.entity, None));
    hand.commands.trigger(Went { unit: troop.id, path, placing, account: account.rolling([roll]) });
    hand.commands.trigger(Tested { unit: target.id, cause: Cause::Charged, danger });
}
