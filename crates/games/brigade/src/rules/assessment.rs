//! The assessment: each brigade's Ds and ds come off its efficiency level, and at nothing it leaves the field.

use adelante_tabletop::sequence::Activity;

use super::prelude::*;
use crate::charts::{AssessmentRow, D10};
use crate::rules::sequence::ASSESSMENT;

/// What each row of the chart would cost a brigade for its losses.
pub struct Costs(pub Vec<Cost>);

pub struct Cost {
    pub lowest: u8,
    pub highest: u8,
    pub points: u32,
}

pub struct Assessed<'a> {
    pub sheet: Sheet<'a>,
    pub roll: Roll,
    pub cost: u32,
}

pub struct BrigadeSpent<'a>(pub Sheet<'a>);

pub struct LeftTheField<'a>(pub &'a Body);

impl Costs {
    pub fn new(charts: &Charts, losses: Losses) -> Self {
        let mut costs = Vec::new();
        let mut lowest = 1;
        for row in &charts.assessment {
            costs.push(Cost { lowest, highest: row.up_to, points: cost_by(row, losses) });
            lowest = row.up_to + 1;
        }
        Self(costs)
    }

    pub fn of_face(&self, face: u8) -> u32 {
        self.0.iter().find(|cost| face <= cost.highest).map_or(0, |cost| cost.points)
    }

    pub fn worst(&self) -> u32 {
        self.0.iter().map(|cost| cost.points).max().unwrap_or(0)
    }

    pub fn chance_of_at_least(&self, points: u32) -> f64 {
        (1..=D10).filter(|face| self.of_face(*face) >= points).count() as f64 / f64::from(D10)
    }
}

fn cost_by(row: &AssessmentRow, losses: Losses) -> u32 {
    let share = |count: u32, (times, over): (u8, u8)| count.saturating_mul(times.into()) / u32::from(over);
    share(losses.big, row.big).saturating_add(share(losses.little, row.little))
}

/// Both sides' brigades are assessed, the active side's first.
pub fn assess(table: Table, charts: Res<Charts>, brigades: Brigades, active: Res<Active>, mut commands: RuleCommands) {
    let mut sheets: Vec<Sheet> =
        brigades.in_the_field(active.0).chain(brigades.in_the_field(active.0.enemy())).collect();
    sheets.retain(|sheet| sheet.unassessed != Losses::NONE);
    if !sheets.is_empty() {
        commands.log(&ASSESSMENT);
    }
    for sheet in sheets {
        let costs = Costs::new(&charts, sheet.unassessed);
        let roll = commands.roll(
            sheet.thrower(),
            Throw::new("Assessment", 1, D10).staking(Purpose::Survival, Hope::Low).needing(&costs),
        );
        let cost = costs.of_face(roll.face()).min(sheet.level);
        commands.log(&Assessed { sheet, roll: roll.counting(|_| cost > 0), cost });
        commands.entity(sheet.entity).insert((Efficiency(sheet.level - cost), Unassessed::default()));
        if cost > 0 {
            commands.trigger(Activity);
        }
        if cost == sheet.level {
            commands.log(&BrigadeSpent(sheet));
            for unit in brigades.units_of(sheet.id).into_iter().map(|id| table.unit(id)).filter(|it| it.gone.is_none())
            {
                commands.log(&LeftTheField(unit));
                unit.take_off_table(&mut commands, Gone::Lost);
            }
        }
    }
}
