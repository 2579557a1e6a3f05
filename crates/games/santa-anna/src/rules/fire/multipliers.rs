//! Reading a shot's multipliers off the table.

use super::Gunnery;
use super::cover::{has_rest, shelter};
use super::flanks::Flanks;
use super::sum::{self, short_crew};
use crate::charts::{Factor, Multiplier, Shelter, Weapon};
use crate::rules::areas::{SMOKE, is_in_area};
use crate::rules::pool::Pool;
use crate::rules::prelude::*;

impl Gunnery<'_, '_> {
    pub fn marksmanship(&self, firer: &Body) -> Multiplier {
        let is = |grade| self.profiles.has(firer, grade);
        if is(Trait::SuperiorMarksmen) {
            Multiplier::Superior
        } else if is(Trait::InferiorMarksmen) {
            Multiplier::Inferior
        } else if is(Trait::UnfitMarksmen) {
            Multiplier::Unfit
        } else {
            Multiplier::Average
        }
    }

    /// What a gun's losses multiply its dice by.
    pub fn crew_factor(&self, firer: &Body) -> Option<Factor> {
        firer.piece?;
        short_crew(&self.charts.fire, firer.men.len(), self.profiles.of(firer).full_strength)
    }

    /// The dice of a unit whose shooters are at these ranges. `others` are the multipliers that are not its own.
    pub(super) fn pool(
        &self,
        table: &Table,
        firer: &Body,
        weapon: &Weapon,
        ranges: &[Inches],
        others: &[Multiplier],
    ) -> Pool {
        let mut multipliers = self.firers_multipliers(table, firer);
        multipliers.extend(others);
        let mut pool = sum::pool(&self.charts.fire, weapon, ranges.iter().copied(), &multipliers);
        pool.factors.extend(self.crew_factor(firer));
        pool
    }

    fn firers_multipliers(&self, table: &Table, firer: &Body) -> Vec<Multiplier> {
        let mut multipliers = those_that_hold([
            (true, self.marksmanship(firer)),
            (self.aimed.includes(firer), Multiplier::Aimed),
            (!self.has_fired.includes(firer), Multiplier::FirstVolley),
        ]);
        multipliers.extend(self.hindrances(table, firer));
        multipliers
    }

    /// What spoils all of a unit's shots, whatever their target.
    pub fn hindrances(&self, table: &Table, firer: &Body) -> Vec<Multiplier> {
        let nerve = self.nerves.of(firer);
        let is_dark = table.turn() <= self.charts.fire.dark_turns.into();
        those_that_hold([
            (is_dark || is_in_area(table, SMOKE, firer), Multiplier::Obscured),
            (firer.arm == Arm::Horse, Multiplier::Mounted),
            (self.profiles.has(firer, Trait::AmmoDepleted), Multiplier::AmmoDepleted),
            (nerve == Nerve::Disordered, Multiplier::Disordered),
            (nerve == Nerve::Wavering, Multiplier::Wavering),
            (nerve >= Nerve::Broken, Multiplier::Broken),
        ])
    }

    pub fn is_massed_target(&self, unit: &Body) -> bool {
        self.profiles.is_formed(unit) && depth(unit) > self.charts.fire.massed_over.into()
    }

    /// The multipliers that depend on the target.
    pub(super) fn targets_multipliers(
        &self,
        table: &Table,
        firer: &Body,
        target: &Body,
        is_in_contact: bool,
    ) -> Vec<Multiplier> {
        let charts = &*self.charts;
        let exposure = Exposure {
            formation: if target.house.is_some() { None } else { Some(target.formation) },
            shelter: shelter(table, charts, target, firer.centre()),
            is_enfiladed: Flanks::of(charts, target, firer).is_some_and(Flanks::is_enfilade),
            is_massed: self.is_massed_target(target),
            is_prone: target.is_prone,
        };
        let is_fast = !within(self.turns.of(target).travelled, charts.fire.fast_over);
        let mut multipliers = those_that_hold([
            (has_rest(table, charts, firer, target.centre()), Multiplier::Rested),
            (is_in_area(table, SMOKE, target), Multiplier::Obscured),
            (is_fast && !is_in_contact, Multiplier::FastTarget),
        ]);
        multipliers.extend(exposure.multipliers());
        multipliers
    }
}

/// How a target stands to one firer, or how it would.
pub struct Exposure {
    /// A garrison has none.
    pub formation: Option<Formation>,
    pub shelter: Shelter,
    pub is_enfiladed: bool,
    pub is_massed: bool,
    pub is_prone: bool,
}

impl Exposure {
    pub fn multipliers(&self) -> Vec<Multiplier> {
        let mut multipliers = those_that_hold([
            (self.is_enfiladed, Multiplier::Enfilade),
            (self.is_massed, Multiplier::Massed),
            (self.formation == Some(Formation::Open), Multiplier::OpenOrder),
            (self.formation == Some(Formation::Skirmish), Multiplier::SkirmishOrder),
            (self.is_prone, Multiplier::Prone),
        ]);
        multipliers.extend(self.shelter.multiplier());
        multipliers
    }
}

/// How many ranks deep a unit still stands.
fn depth(unit: &Body) -> usize {
    let mut ranks: Vec<u8> = rank_and_file(unit).map(|man| man.rank).collect();
    ranks.sort_unstable();
    ranks.dedup();
    ranks.len()
}
