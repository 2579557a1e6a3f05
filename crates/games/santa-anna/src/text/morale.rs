//! Morale: what a shot might do to it, and what one did.

use adelante_engine::chance;

use super::prelude::*;
use super::withdrawal::draw;
use crate::rules::casualties::hit_cap;
use crate::rules::morale::nerve::Nerves;
use crate::rules::morale::withdrawal::{Fright, Withdrawals, danger_point};
use crate::rules::morale::{Losses, Morale, Shaken};
use crate::rules::profiles::Profiles;

/// A state less likely than this would show as 0%.
const WORTH_TELLING: f64 = 0.005;
/// A withdrawal less likely than this is not drawn before the shot.
const WORTH_SHOWING: f64 = 0.05;
/// A worse state's withdrawal is drawn in its place if it is as likely as this.
const WORTH_PREFERRING: f64 = 0.5;

const STATES: [(Nerve, &str); 4] = [
    (Nerve::Disordered, "Disordered"),
    (Nerve::Wavering, "Wavers"),
    (Nerve::Broken, "Breaks"),
    (Nerve::Routed, "Routs"),
];

/// All that is read to say what a shot would do to its target's morale.
#[derive(SystemParam)]
pub struct MoraleOutlook<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    nerves: Nerves<'w, 's>,
    morale: Morale<'w, 's>,
    withdrawals: Withdrawals<'w, 's>,
}

impl MoraleOutlook<'_, '_> {
    /// Adds what it would take to shake the target, and where the target would then go.
    /// `hits` are the chances of each number.
    pub fn explain(&self, table: &Table, firer: &Body, target: &Body, hits: &[f64], preview: &mut Preview) {
        let max_hits = hit_cap(&self.charts, &self.profiles, target).unwrap_or(target.men.len());
        let mut likely = None;
        for (nerve, verb) in STATES.into_iter().filter(|(nerve, _)| *nerve > self.nerves.of(target)) {
            let Some(needed) = (1..=max_hits).find(|hits| self.morale.state_after(target, *hits) == nerve) else {
                continue;
            };
            let chance = chance::at_least(hits, needed);
            if chance >= WORTH_TELLING {
                preview.line(
                    format!("{verb} at {}, if its leaders live", counted(needed, "hit")),
                    percent(chance),
                    Rule::Morale,
                );
            }
            let enough = if likely.is_none() { WORTH_SHOWING } else { WORTH_PREFERRING };
            if nerve >= Nerve::Wavering && chance >= enough {
                likely = Some((nerve, verb));
            }
        }
        if let Some((nerve, verb)) = likely {
            let fright = Fright::of_state(nerve, danger_point(table, firer, target));
            preview.marks.extend(draw(&self.withdrawals.find(table, target, fright), target, Some(verb)));
        }
    }
}

impl Shaken<'_> {
    fn why(&self) -> String {
        let Some(Losses { lost_this_turn, rating, lost_in_all, full_strength }) = self.losses else {
            return "put to flight".into();
        };
        let lost = format!("{lost_this_turn} lost this turn");
        match self.nerve {
            Nerve::Routed if !self.unit.has_leader() => format!("{lost}, and no leader"),
            Nerve::Routed => {
                format!("{lost} against a rating of {rating}, and {lost_in_all} of {full_strength} in all")
            }
            _ => format!("{lost} against a rating of {rating}"),
        }
    }
}

impl Loggable for Shaken<'_> {
    fn entry(&self, names: &Names) -> Event {
        let state: &str = self.nerve.into();
        let brief = format!("{}: {state}", names.unit(self.unit.id));
        about(names, state, Rule::Morale, self.unit.id, format!("{brief} ({}).", self.why()))
            .briefly(format!("{brief}."))
            .meaning(if self.nerve >= Nerve::Broken { Gist::Broke } else { Gist::Shaken })
    }
}
