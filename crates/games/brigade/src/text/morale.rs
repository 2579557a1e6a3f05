//! Morale tests.

use super::prelude::*;
use crate::charts::PERCENTILE;
use crate::rules::morale::{MoraleTest, MoraleTested, level, modifiers};

fn chance(level: u8) -> f64 {
    f64::from(level) / f64::from(PERCENTILE)
}

pub fn preview_test(
    InRef(test): InRef<MoraleTest>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    brigades: Brigades,
    pools: Res<Pools>,
) -> Preview {
    let sheet = brigades.of(table.unit(test.unit));
    let mut preview = Preview::new(format!("{}: test morale", names.unit(test.unit)));
    for modifier in modifiers(&charts, sheet, test.points) {
        preview.line(capitalised(&modifier.label), signed(modifier.amount), Rule::Morale);
    }
    let level = level(&charts, sheet, test.points);
    preview.line("Left in the pool", (pools.of(sheet.side).morale - test.points).to_string(), Rule::Pools);
    preview.line("Passes on", span(1, level), Rule::Morale);
    preview.odds = Some(Odds::new("Stands", chance(level)));
    if level < PERCENTILE {
        let failure = format!("Falls back {}, for {}", inches(charts.movement.retreat), charts.morale.failure);
        preview.risks.push(Odds::new(failure, 1.0 - chance(level)));
    }
    preview
}

/// Adds to a preview a test that will be taken with no points.
pub fn explain_unaided_test(names: &Names, charts: &Charts, brigades: &Brigades, unit: &Body, preview: &mut Preview) {
    let stands = percent(chance(level(charts, brigades.of(unit), 0)));
    preview.line(format!("{} stands", names.unit(unit.id)), stands.clone(), Rule::Morale);
    preview.marks.push(Mark::Tag(unit.centre(), stands));
}

impl Loggable for MoraleTested<'_> {
    fn entry(&self, names: &Names) -> Event {
        let helped = match self.test.points {
            0 => String::new(),
            points => format!(", with {}", counted(points as usize, "morale point")),
        };
        let (kind, deed) = match self.failure {
            Some((brigade, losses)) => {
                ("failed-morale", format!("failed its test{helped}: {losses} on {}", brigade_name(names, brigade)))
            }
            None if self.roll.is_none() => ("passed-morale", format!("stood without a roll{helped}")),
            None => ("passed-morale", format!("stood{helped}")),
        };
        names
            .deed(kind, Rule::Morale, self.test.unit, deed)
            .rolling(self.roll.clone())
            .meaning_if(self.failure.is_some(), Gist::Shaken)
    }
}
