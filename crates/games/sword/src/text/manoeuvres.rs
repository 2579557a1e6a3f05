//! Climbing, mounting and dismounting, and coming on or going back for replacements.

use super::moves::leaderless_risk;
use super::prelude::*;
use crate::rules::movement::climb::Climb;
use crate::rules::movement::dismount::{ChangeOver, NoRoomToBecome};
use crate::rules::reserves::{JoinedColumn, Replacements, Replenished, TooFewReplacements, Withdrawal};

pub fn preview_climb(
    InRef(Climb(moved)): InRef<Climb>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Preview {
    let mut preview = Preview::new(format!("{}: climb the wall", names.unit(moved.unit)));
    preview.line("Takes", "its whole move", Rule::Climbing);
    preview.line("In a melee this turn", signed(charts.melee.atop_wall.into()), Rule::Duels);
    preview.risks.extend(leaderless_risk(profiles.of(table.unit(moved.unit))));
    preview.marks = vec![Mark::Route(moved.path.clone(), Tone::Plan), moved.placing.ghost()];
    preview
}

impl Loggable for Climb {
    fn entry(&self, names: &Names) -> Event {
        let Self(moved) = self;
        names.deed("climbed", Rule::Climbing, moved.unit, "climbed the wall").showing(moved.willingly())
    }
}

fn becoming(arm: Arm) -> &'static str {
    if arm == Arm::Horse { "mount" } else { "dismount" }
}

pub fn preview_change_over(InRef(order): InRef<ChangeOver>, names: Names, profiles: Profiles) -> Preview {
    let mut preview = Preview::new(format!("{}: {}", names.unit(order.body.id), becoming(order.body.arm)));
    preview.line("Takes", "its move; it may still fire", Rule::Dismounting);
    preview.risks.extend(leaderless_risk(profiles.of(&order.body)));
    preview.marks.push(order.placing.ghost());
    preview
}

impl Loggable for ChangeOver {
    fn entry(&self, names: &Names) -> Event {
        let deed = if self.body.arm == Arm::Horse { "mounted" } else { "dismounted" };
        names.deed(deed, Rule::Dismounting, self.body.id, deed)
    }
}

impl Worded for NoRoomToBecome {
    fn words(&self, _: &Names) -> String {
        format!("There is no room to {} here.", becoming(self.0))
    }
}

pub fn preview_withdraw(
    InRef(order): InRef<Withdrawal>,
    table: Table,
    names: Names,
    replacements: Res<Replacements>,
) -> Preview {
    let unit = names.unit(order.unit);
    let mut preview = Preview::new(format!("{unit}: withdraw for replacements"));
    preview.line("Takes in", format!("{} of {}", order.men, replacements.of(unit.side).left), Rule::Replacements);
    preview.line("May march on again", format!("turn {}", table.turn() + 1), Rule::Replacements);
    preview
}

impl Loggable for Replenished<'_> {
    fn entry(&self, names: &Names) -> Event {
        let unit = self.unit.id;
        let (kind, verb) = if self.unit.men.is_empty() {
            ("formed-anew", "formed anew from")
        } else {
            ("withdrew", "withdrew, and took in")
        };
        let deed = format!("{verb} {}; {} still in hand", counted(self.men, "replacement"), self.still_in_hand);
        let rejoined = Happening::Rejoined { unit, figures: self.men as u32, origins: Vec::new() };
        names.deed(kind, Rule::Replacements, unit, deed).showing(rejoined)
    }
}

impl Worded for TooFewReplacements {
    fn words(&self, _: &Names) -> String {
        "There are not enough replacements left.".into()
    }
}

impl Loggable for JoinedColumn {
    fn entry(&self, names: &Names) -> Event {
        names.deed("came-up", Rule::Reinforcements, self.0, "came up, and may march on").meaning(Gist::Arrived)
    }
}
