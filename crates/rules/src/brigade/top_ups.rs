//! Top-ups: before the assessment, the division commander props up his brigadiers.

use adelante_engine::Key;
use adelante_engine::words::listed;

use super::assessment::outlook;
use super::prelude::*;

/// The points that a player is first offered to give a brigade.
const USUAL_TOP_UP: u32 = 5;
/// The option that tops up every brigade at one go. The others go by their numbers.
const EACH: Key = Key::new("each");

#[derive(Event)]
struct ToppedUp(BrigadeId, u32);

pub fn plugin(world: &mut World) {
    world.add_observer(top_up);
}

/// Nobody is lifted above the level that he began with.
fn room(sheet: &Sheet) -> u32 {
    sheet.starting_level - sheet.level
}

/// A side's brigades that can take points, weakest first.
fn wanting(table: &Table, side: SideId) -> Vec<&Sheet> {
    let mut sheets: Vec<&Sheet> = table.brigades(side).filter(|sheet| room(sheet) > 0).collect();
    sheets.sort_by_key(|sheet| sheet.level);
    sheets
}

fn key(sheet: &Sheet) -> Key {
    sheet.id.0.to_string().into()
}

pub fn offer(table: &Table, side: SideId) -> Option<Choice> {
    let sheets = wanting(table, side);
    let max = sheets.iter().map(|sheet| room(sheet)).max()?.min(table.pool(side).efficiency);
    let help = "A brigade takes no more than brings it back to where it began. The weakest is served first.";
    let choice = Action::TopUp.button(Subject::Side, "Top up", help);
    let choice = choice.asking("Efficiency points", FieldKind::Number { min: 1, max, usual: max.min(USUAL_TOP_UP) });
    let options =
        [(EACH, "Each".into())].into_iter().chain(sheets.iter().map(|sheet| (key(sheet), sheet.name.clone())));
    let to = FieldKind::Option { options: options.collect(), usual: EACH };
    (max > 0).then(|| if sheets.len() > 1 { choice.asking("To", to) } else { choice })
}

pub fn check(table: &Table, side: SideId, order: &Order) -> Ruling {
    let (points, only) = (order.number(0)?, order.option().filter(|option| **option != EACH));
    let mut left = table.pool(side).efficiency;
    let mut gifts: Vec<(&Sheet, u32)> = Vec::new();
    for sheet in wanting(table, side).into_iter().filter(|sheet| only.is_none_or(|only| *only == key(sheet))) {
        let gift = points.min(room(sheet)).min(left);
        gifts.extend((gift > 0).then_some((sheet, gift)));
        left -= gift;
    }
    let mut preview = Preview::new(format!("Top up {}", listed(gifts.iter().map(|(sheet, _)| &sheet.name))));
    foretell(table, side, &gifts, &mut preview);
    preview.line("Left in the pool", left.to_string(), Rule::Pools.key());
    let checked =
        (gifts.iter()).fold(Checked::new(preview), |checked, (sheet, gift)| checked.then(ToppedUp(sheet.id, *gift)));
    // Giving to one of several leaves the question open for the others.
    Ok(if only.is_none() { checked.then(Answered) } else { checked })
}

/// Adds to a preview how each brigade would stand for its assessment, after some gifts.
pub fn foretell(table: &Table, side: SideId, gifts: &[(&Sheet, u32)], preview: &mut Preview) {
    for sheet in table.brigades(side) {
        let gift = gifts.iter().find(|(other, _)| other.id == sheet.id).map_or(0, |(_, gift)| *gift);
        let costs = outlook(&table.charts, sheet.unassessed);
        let level = if gift > 0 { format!("{} + {gift}", sheet.level) } else { sheet.level.to_string() };
        let at_stake =
            costs.iter().max().filter(|most| **most > 0).map_or(String::new(), |most| format!(", {most} at stake"));
        preview.line(&sheet.name, format!("{level}{at_stake}"), Rule::TopUps.key());
        let fatal = costs.iter().filter(|cost| **cost >= sheet.level + gift).count();
        let risk = Odds::new(format!("{} leaves the field", sheet.name), fatal as f64 / costs.len() as f64);
        preview.risks.extend((fatal > 0).then_some(risk));
    }
}

fn top_up(topped_up: On<ToppedUp>, umpire: Umpire, mut hand: Hand) {
    let (table, ToppedUp(brigade, points)) = (umpire.table(), &*topped_up);
    let sheet = &table.sheets[brigade.0 as usize];
    let level = sheet.level + points;
    hand.commands.entity(sheet.entity).insert(Efficiency(level));
    hand.commands.trigger(Drawn(sheet.side, Points::Efficiency(*points)));
    let text = format!("{} was topped up from {} to {level}.", sheet.name, sheet.level);
    hand.tell(Rule::TopUps.says(text).by(sheet.side));
}
