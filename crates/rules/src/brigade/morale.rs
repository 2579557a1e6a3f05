//! Morale: a unit that a fire phase has cost more than one little d tests at the end of it.

use adelante_engine::words::{capitalised, signed};

use super::prelude::*;
use super::retreat::Retreated;
use crate::tabletop::hand::span;

/// The points that a player is first offered to put into a test.
const USUAL_HELP: u32 = 10;

/// A unit takes its test, with so many of the division commander's points.
#[derive(Event)]
struct Tested(UnitId, u32);

pub fn plugin(world: &mut World) {
    world.add_observer(test);
}

pub fn must_test(table: &Table, troop: &Troop) -> bool {
    troop.is_present() && troop.stung().exceeds(table.charts.morale.shrugs_off)
}

/// What a brigade's morale level is made of.
fn parts(charts: &Charts, sheet: &Sheet, points: u32) -> Vec<Modifier> {
    let (level, times) = (sheet.level as i32, charts.morale.earlier_multiple);
    let mut parts = match charts.earlier.morale {
        true => vec![Modifier::new(format!("efficiency × {times}"), level * i32::from(times))],
        false => vec![Modifier::new("base", charts.morale.base.into()), Modifier::new("efficiency", level)],
    };
    parts.extend((points > 0).then(|| Modifier::new("morale points", points as i32)));
    parts
}

/// The highest percentile roll that passes.
pub fn level(charts: &Charts, sheet: &Sheet, points: u32) -> u8 {
    Modifier::total(&parts(charts, sheet, points)).min(PERCENTILE.into()) as u8
}

fn chance(level: u8) -> f64 {
    f64::from(level) / f64::from(PERCENTILE)
}

/// Points are offered only as far as they can help.
pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let short_by = PERCENTILE - level(&table.charts, table.sheet_of(troop), 0);
    let max = table.pool(troop.side).morale.min(short_by.into());
    (must_test(table, troop) && max > 0).then(|| {
        let help = "The points are spent, and then it rolls. They help this one test only.";
        let points = FieldKind::Number { min: 0, max, usual: max.min(USUAL_HELP) };
        Action::Test.button(troop.subject(), "Test with points", help).asking("Morale points", points)
    })
}

pub fn check(table: &Table, troop: &Troop, points: u32) -> Ruling {
    let (charts, sheet) = (&table.charts, table.sheet_of(troop));
    let mut preview = Preview::new(format!("{}: test morale", troop.name));
    for part in parts(charts, sheet, points) {
        preview.line(capitalised(&part.label), signed(part.amount), Rule::Morale.key());
    }
    let level = level(charts, sheet, points);
    preview.line("Left in the pool", (table.pool(troop.side).morale - points).to_string(), Rule::Pools.key());
    preview.line("Passes on", span(1, level), Rule::Morale.key());
    preview.odds = Some(Odds::new("Stands", chance(level)));
    let fails = format!("Falls back {}, for {}", inches(charts.movement.retreat), charts.morale.failure);
    preview.risks.extend((level < PERCENTILE).then(|| Odds::new(fails, 1.0 - chance(level))));
    Ok(Checked::new(preview).then(Tested(troop.id, points)))
}

/// Adds each test that is still to be taken to a preview.
pub fn foretell(table: &Table, side: SideId, preview: &mut Preview) {
    for troop in table.army(side).filter(|troop| must_test(table, troop)) {
        let stands = percent(chance(level(&table.charts, table.sheet_of(troop), 0)));
        preview.line(format!("{} stands", troop.name), stands.clone(), Rule::Morale.key());
        preview.marks.push(Mark::Tag(troop.centre(), stands));
    }
}

pub fn test_the_rest(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| must_test(&table, troop)) {
        commands.trigger(Tested(troop.id, 0));
    }
}

/// Whoever did a unit most harm in this phase; then the nearest, then the first.
fn tormentor<'a>(table: &'a Table, troop: &Troop) -> Option<&'a Troop> {
    let harm = |losses: Losses| (losses.big, losses.little);
    let worst = troop.under_fire.iter().map(|(_, losses)| harm(*losses)).max()?;
    let did_worst =
        |firer: &&Troop| troop.under_fire.iter().any(|(by, losses)| *by == firer.id && harm(*losses) == worst);
    least(table.troops.iter().filter(did_worst), |firer| firer.gap_to(troop))
}

fn test(tested: On<Tested>, umpire: Umpire, mut hand: Hand) {
    let (table, Tested(unit, points)) = (umpire.table(), &*tested);
    let (charts, troop, points) = (&table.charts, table.troop(*unit), *points);
    let sheet = table.sheet_of(troop);
    hand.commands.entity(troop.entity).remove::<UnderFire>();
    hand.commands.trigger(Drawn(troop.side, Points::Morale(points)));
    let level = level(charts, sheet, points);
    let helped =
        if points > 0 { format!(", with {}", counted(points as usize, "morale point")) } else { String::new() };
    if level == PERCENTILE {
        return hand.tell(Rule::Morale.deed(troop, format!("stood without a roll{helped}")));
    }
    let roll = hand.roll_up_to("Morale", 1, PERCENTILE, level, "passes").modified(parts(charts, sheet, points));
    if roll.successes() > 0 {
        return hand.tell(Rule::Morale.deed(troop, format!("stood{helped}")).rolling([roll]));
    }
    let deed = format!("failed its test{helped}: {} on {}", charts.morale.failure, sheet.name);
    hand.tell(Rule::Morale.deed(troop, deed).rolling([roll]));
    hand.commands.trigger(Suffered(troop.brigade, charts.morale.failure));
    let away = match troop.charging {
        Some(_) => troop.pose.map(|pose| pose.facing.reversed()),
        None => tormentor(&table, troop).and_then(|firer| Heading::between(firer.centre(), troop.centre())),
    };
    hand.commands.trigger(Retreated { unit: troop.id, away });
}
