//! What these rules object to in a scenario.

use adelante_engine::scenario::{Part, Problems, SideSpec, UnitSpec};
use adelante_engine::{Problem, Scenario};

use super::brigades::CARDS;
use super::charts::Charts;
use super::muster::{DISMOUNTED, LIMBERED, formations, nation, readiness};
use super::prelude::*;
use super::profile::{Profile, kind_of};
use crate::tabletop::deploy::starting_formation;
use crate::tabletop::field::Vocabulary;
use crate::tabletop::vetting::{Dialect, Vetted, names, row};

impl Vetted for Charts {
    const DIALECT: Dialect = Dialect {
        vocabulary: Vocabulary { specials: &["us", "mexican"], areas: &[] },
        unit_keys: &["class", "weapon", "traits"],
        has_reserves: false,
        has_commands: true,
        has_capture: false,
        passes_walls: false,
    };

    fn vet_side(&self, scenario: &Scenario, side: usize, found: &mut Problems) {
        let army = &scenario.sides[side];
        // A misspelt nation has been reported as that.
        if army.special.iter().all(|special| Self::DIALECT.vocabulary.specials.contains(&special.as_str()))
            && let Some(own) = found.take(nation(army))
            && scenario.sides[..side].iter().any(|other| nation(other) == Ok(own))
        {
            let problem = Problem::with("special", format!("both sides are \"{}\"", own.name()));
            found.add(problem.suggest("one must be \"us\" and the other \"mexican\""));
        }
        vet_brigades(self, side, army, found);
        vet_guns(self, side, army, found);
    }

    fn vet_unit(&self, unit: &UnitSpec, army: &SideSpec, found: &mut Problems) -> usize {
        let (before, nation) = (found.count(), nation(army).ok());
        found.take(kind_of(unit));
        if let Some((class, nation)) = unit.class.as_ref().zip(nation) {
            found.take(row("class", &self.army(nation).classes, class));
        }
        unit.weapon.iter().for_each(|weapon| _ = found.take(row("weapon", &self.weapons, weapon)));
        let nation = nation.filter(|_| found.count() == before);
        let Some(profile) = nation.and_then(|nation| found.take(Profile::read(self, nation, unit))) else { return 0 };
        let arm = found.take(readiness(&profile, unit)).map_or(profile.arm(), |(arm, _)| arm);
        found.take(starting_formation(unit, arm, formations(profile.kind)));
        profile.full_strength as usize
    }

    fn names_for(&self, key: &str) -> Vec<&str> {
        match key {
            "troops" => Kind::names(),
            "class" => [names(&self.us.classes), names(&self.mexican.classes)].concat(),
            "weapon" => names(&self.weapons),
            "traits" => vec![LIMBERED, DISMOUNTED],
            _ => Vec::new(),
        }
    }
}

fn vet_brigades(charts: &Charts, side: usize, army: &SideSpec, found: &mut Problems) {
    let troops: Vec<&UnitSpec> = army.units.iter().filter(|unit| !kind_of(unit).is_ok_and(Kind::is_officer)).collect();
    let under = |command: Option<&String>| troops.iter().filter(|unit| unit.command.as_ref() == command).count();
    if troops.is_empty() && !army.units.is_empty() {
        found.add(Problem::with("units", "it has officers, but no troops"));
    }
    if army.commands.len() + under(None) > CARDS {
        let problem = Problem::with("units", format!("it has more brigades than its {CARDS} cards"));
        found.add(problem.suggest("a unit with no `command` takes a card of its own, so brigade some together"));
    }
    for (command, spec) in army.commands.iter().enumerate() {
        let (units, most) = (under(Some(&spec.name)), charts.units.most_in_a_brigade);
        found.about(Part::Command { side, command });
        if spec.rating.is_some() {
            found.add(Problem::with("rating", "these rules give a brigade no `rating`").suggest("take it out"));
        }
        if !(1..=most.into()).contains(&units) {
            let text = format!("a brigade has from 1 to {most} units, besides its officers, and this has {units}");
            found.add(Problem::new(text).suggest("a unit joins it by naming it as its `command`"));
        }
    }
}

/// An army has only one section of heavy guns.
fn vet_guns(charts: &Charts, side: usize, army: &SideSpec, found: &mut Problems) {
    let guns = army.units.iter().enumerate().filter(|(_, unit)| kind_of(unit) == Ok(Kind::Artillery));
    let mut earlier: Vec<(&str, &UnitSpec)> = Vec::new();
    for (unit, spec) in guns {
        let weapon = spec.weapon.as_ref().unwrap_or(&charts.usual_weapons.artillery);
        let Ok((name, weapon)) = row("weapon", &charts.weapons, weapon) else { continue };
        let same: Vec<&UnitSpec> = earlier.iter().filter(|(other, _)| *other == name).map(|(_, it)| *it).collect();
        match weapon.gun.and_then(|gun| gun.most_in_an_army).map(usize::from).filter(|most| same.len() >= *most) {
            Some(most) => {
                let mut text = format!("an army may have at most {}", counted(most, &format!("{name} section")));
                text.extend(same.first().map(|first| format!(", and this one has \"{}\" already", first.name)));
                let advice =
                    format!("give it another gun, or raise the house rule \"weapons.{name}.gun.most_in_an_army\"");
                found.about(Part::Unit { side, unit }).add(Problem::with("weapon", text).suggest(advice));
            }
            None => earlier.push((name, spec)),
        }
    }
}
