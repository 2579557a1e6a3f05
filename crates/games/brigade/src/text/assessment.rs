//! Top-ups, the assessment, and the end of a brigade.

use std::fmt;

use super::prelude::*;
use crate::rules::assessment::{Assessed, BrigadeSpent, Costs, LeftTheField};
use crate::rules::top_ups::{Gift, TopUp, ToppedUp};
use crate::rules::victory::NoBrigadeLeft;

pub fn preview_top_up(
    InRef(top_up): InRef<TopUp>,
    names: Names,
    charts: Res<Charts>,
    brigades: Brigades,
    pools: Res<Pools>,
) -> Preview {
    let recipients = listed(top_up.gifts.iter().map(|gift| brigade_name(&names, gift.brigade)));
    let mut preview = Preview::new(format!("Top up {recipients}"));
    explain_assessment(&names, &charts, &brigades, top_up.side, &top_up.gifts, &mut preview);
    let given: u32 = top_up.gifts.iter().map(|gift| gift.points).sum();
    preview.line("Left in the pool", (pools.of(top_up.side).efficiency - given).to_string(), Rule::Pools);
    preview
}

/// Adds to a preview how each brigade would stand for its assessment, after some gifts.
pub fn explain_assessment(
    names: &Names,
    charts: &Charts,
    brigades: &Brigades,
    side: SideId,
    gifts: &[Gift],
    preview: &mut Preview,
) {
    for sheet in brigades.in_the_field(side) {
        let brigade = brigade_name(names, sheet.id);
        let gift = gifts.iter().find(|gift| gift.brigade == sheet.id).map_or(0, |gift| gift.points);
        let costs = Costs::new(charts, sheet.unassessed);
        let mut standing = sheet.level.to_string();
        if gift > 0 {
            standing += &format!(" + {gift}");
        }
        if costs.worst() > 0 {
            standing += &format!(", {} at stake", costs.worst());
        }
        preview.line(brigade, standing, Rule::TopUps);
        let is_spent = costs.chance_of_at_least(sheet.level + gift);
        if is_spent > 0.0 {
            preview.risks.push(Odds::new(format!("{brigade} leaves the field"), is_spent));
        }
    }
}

impl Loggable for ToppedUp<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { sheet, new_level } = self;
        let text = format!("{} was topped up from {} to {new_level}.", brigade_name(names, sheet.id), sheet.level);
        Event::new("topped-up", Rule::TopUps, text).by(sheet.side)
    }
}

/// "loses 7 on 1–5, 8 on 6–9, 16 on 10".
impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.0.iter().map(|cost| format!("{} on {}", cost.points, span(cost.lowest, cost.highest)));
        write!(f, "loses {}", rows.collect::<Vec<_>>().join(", "))
    }
}

impl Loggable for Assessed<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { sheet, cost, .. } = self;
        let brigade = brigade_name(names, sheet.id);
        let losses = sheet.unassessed;
        let text = match sheet.level - cost {
            _ if *cost == 0 => format!("{brigade} brushed off {losses}."),
            0 => format!("{brigade} lost {cost} for {losses}: all that it had left."),
            level => format!("{brigade} lost {cost} for {losses}: efficiency {} to {level}.", sheet.level),
        };
        Event::new("assessed", Rule::Assessment, text).by(sheet.side).rolling([self.roll.clone()])
    }
}

impl Loggable for BrigadeSpent<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self(sheet) = self;
        Event::new("brigade-spent", Rule::Efficiency, format!("{} is spent.", brigade_name(names, sheet.id)))
            .by(sheet.side)
            .meaning(Gist::Notable)
    }
}

impl Loggable for LeftTheField<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self(unit) = self;
        names
            .deed("left-the-field", Rule::Efficiency, unit.id, "left the field")
            .showing(unit.loses_all())
            .meaning(Gist::Fled)
    }
}

impl Worded for NoBrigadeLeft {
    fn words(&self, names: &Names) -> String {
        format!("{} has no brigade left in the field.", names.side(self.0))
    }
}
