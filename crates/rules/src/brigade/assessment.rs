//! The assessment: each brigade's Ds and ds come off its efficiency level, and at nothing it leaves the field.

use super::charts::{AssessmentRow, D10};
use super::prelude::*;
use crate::tabletop::hand::span;
use crate::tabletop::objectives::Stirred;
use crate::tabletop::sequence::phase_began;

impl AssessmentRow {
    fn cost(&self, losses: Losses) -> u32 {
        let share = |count: u32, (times, over): (u8, u8)| count.saturating_mul(times.into()) / u32::from(over);
        share(losses.big, self.big).saturating_add(share(losses.little, self.little))
    }
}

/// What each face of the die would cost, from 1 up.
pub fn outlook(charts: &Charts, losses: Losses) -> Vec<u32> {
    let row = |face| charts.assessment.iter().find(|row| face <= row.up_to);
    (1..=D10).map(|face| row(face).map_or(0, |row| row.cost(losses))).collect()
}

/// "loses 7 on 1–5, 8 on 6–9, 16 on 10".
fn needed(charts: &Charts, losses: Losses) -> String {
    let lowest = [0].into_iter().chain(charts.assessment.iter().map(|row| row.up_to)).map(|below| below + 1);
    let rows = charts
        .assessment
        .iter()
        .zip(lowest)
        .map(|(row, from)| format!("{} on {}", row.cost(losses), span(from, row.up_to)));
    format!("loses {}", rows.collect::<Vec<_>>().join(", "))
}

/// Both sides' brigades are assessed, the active side's first.
pub fn assess(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let brigades = [table.active, table.active.enemy()].into_iter().flat_map(|side| table.brigades(side));
    for (index, sheet) in brigades.filter(|sheet| sheet.unassessed != Losses::NONE).enumerate() {
        if index == 0 {
            hand.tell(phase_began("Assessment"));
        }
        let (face, losses) = (hand.dice.roll(D10), sheet.unassessed);
        let cost = outlook(&table.charts, losses)[usize::from(face) - 1].min(sheet.level);
        let level = sheet.level - cost;
        let text = match cost {
            0 => format!("{} brushed off {losses}.", sheet.name),
            _ if level == 0 => format!("{} lost {cost} for {losses}: all that it had left.", sheet.name),
            _ => format!("{} lost {cost} for {losses}: efficiency {} to {level}.", sheet.name, sheet.level),
        };
        let roll = Roll::new("Assessment", D10, &[face], |_| cost > 0).needing(needed(&table.charts, losses));
        hand.tell(Rule::Assessment.says(text).by(sheet.side).rolling([roll]));
        hand.commands.entity(sheet.entity).insert((Efficiency(level), Unassessed::default()));
        if cost > 0 {
            hand.commands.trigger(Stirred);
        }
        if level == 0 {
            leave_the_field(&table, &mut hand, sheet);
        }
    }
}

fn leave_the_field(table: &Table, hand: &mut Hand, sheet: &Sheet) {
    hand.tell(Rule::Efficiency.says(format!("{} is spent.", sheet.name)).by(sheet.side));
    for troop in table.units_of(sheet.id) {
        let lost = troop.loses_all();
        hand.tell(Rule::Efficiency.says(format!("{} left the field.", troop.name)).by(sheet.side).showing(lost));
        troop.take_off_table(&mut hand.commands, Gone::Lost);
    }
}
