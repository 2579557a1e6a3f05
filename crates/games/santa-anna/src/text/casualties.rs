//! Casualties, and the dice that picked them.

use std::fmt;

use adelante_engine::{LossCause, Roll};
use adelante_tabletop::table::Man;

use super::prelude::*;
use crate::charts::D6;
use crate::rules::casualties::{CasualtiesTaken, Casualty, Fate, FateFaces, LotFaces, Shocked};

impl fmt::Display for FateFaces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let killed = span(1, self.chart.killed);
        let wounded = span(self.chart.killed.saturating_add(1), self.chart.wounded);
        let rest = span(self.chart.wounded.saturating_add(1), D6);
        write!(f, "{killed} killed, {wounded} wounded, {rest} {}", if self.is_melee { "captured" } else { "missing" })
    }
}

impl fmt::Display for LotFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.men {
            0 => f.write_str("each face is a leader"),
            men if men == self.sides => f.write_str("each face is a man"),
            men => write!(f, "a leader on {}", span(men + 1, self.sides)),
        }
    }
}

impl CasualtiesTaken<'_> {
    /// "1 killed and 2 wounded".
    fn tally(&self) -> String {
        let count = |fate: Fate| self.casualties.iter().filter(|casualty| casualty.fate == fate).count();
        let fates = [
            (Fate::Killed, "killed"),
            (Fate::Wounded, "wounded"),
            (Fate::Missing, "missing"),
            (Fate::Captured, "captured"),
        ];
        let mut parts = Vec::new();
        for (fate, word) in fates.into_iter().filter(|(fate, _)| count(*fate) > 0) {
            parts.push(format!("{} {word}", count(fate)));
        }
        if count(Fate::Unhorsed) > 0 {
            parts.push(counted(count(Fate::Unhorsed), "horse"));
        }
        listed(parts)
    }

    /// ", including Captain".
    fn leaders_struck(&self) -> String {
        let is_struck = |man: &Man| self.casualties.iter().any(|casualty| casualty.is_of(man));
        let names: Vec<&String> =
            self.leaders.iter().filter(|leader| is_struck(leader.man)).map(|leader| &leader.officer.name).collect();
        match names.len() {
            0 => String::new(),
            all if all == self.casualties.len() => format!(" ({})", listed(names)),
            _ => format!(", including {}", listed(names)),
        }
    }

    /// The dice of one kind for all the hits, as one roll.
    fn gathered(&self, die: impl Fn(&Casualty) -> Option<&Roll>) -> Option<Roll> {
        let mut dice = self.casualties.iter().filter_map(die);
        let mut roll = dice.next()?.clone();
        roll.faces.extend(dice.flat_map(|die| &die.faces));
        Some(roll)
    }

    /// Each lot is among different figures, and so is shown as a roll of its own.
    fn lot(&self, casualty: &Casualty) -> Option<Roll> {
        let mut lot = casualty.lot.clone()?;
        if let Some(leader) = self.leaders.iter().find(|leader| casualty.is_of(leader.man)) {
            lot.needed += &format!(", so {}", leader.officer.name);
        }
        Some(lot)
    }
}

impl Loggable for CasualtiesTaken<'_> {
    fn entry(&self, names: &Names) -> Event {
        let cap = if self.was_capped { ", the most that irregulars can" } else { "" };
        let left = if self.left == 0 { "nobody is".into() } else { self.left.to_string() };
        let deed = format!("lost {}{}{cap}; {left} left", self.tally(), self.leaders_struck());
        let fallen = self.casualties.iter().filter_map(|casualty| casualty.man.as_ref());
        let cause = if self.is_melee { LossCause::Melee } else { LossCause::Fire };
        names
            .deed("casualties", Rule::Casualties, self.unit.id, deed)
            .rolling(self.gathered(|casualty| casualty.horse_roll.as_ref()))
            .rolling(self.gathered(|casualty| casualty.leader_roll.as_ref()))
            .rolling(self.casualties.iter().filter_map(|casualty| self.lot(casualty)))
            .rolling(self.gathered(|casualty| casualty.fate_roll.as_ref()))
            .showing(self.unit.loses(fallen, cause))
    }
}

impl Loggable for Shocked {
    fn entry(&self, names: &Names) -> Event {
        let mut causes = Vec::new();
        if self.is_first_shelling {
            causes.push("its first hit from a gun");
        }
        if self.has_lost_leader {
            causes.push("a leader's death");
        }
        names.deed(
            "lost-points",
            Rule::CommandDice,
            self.unit,
            format!("lost {} to {}", points(self.points), listed(causes)),
        )
    }
}
