//! Putting what a file names into its one right spelling, so that nothing later need allow for another.
//!
//! A name that means nothing, or either of two things, is left as it is for the checks to report.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Area, Cue, Scenario, SideSpec, UnitSpec};
use crate::RuleSet;
use crate::catalogue::{Army, Catalogue, Grade};
use crate::spelling::{find_name, find_word};

impl Scenario {
    /// The file's mentions of its own sides, terrain, commands and units.
    pub(super) fn respell_references(&mut self) {
        if self.check_size().is_err() {
            return;
        }
        let terrain: Vec<String> = self.terrain.iter().filter_map(|it| it.given_name()).map(String::from).collect();
        let units: Vec<String> = self.units().map(|(.., unit)| unit.name.clone()).collect();
        if let Some(mut victory) = self.victory.take() {
            if let Ok(attacker) = self.side_named(&victory.attacker) {
                victory.attacker = self.side(attacker).id.clone();
            }
            respell_names(&mut victory.hold, &terrain);
            respell_names(&mut victory.capture, &units);
            self.victory = Some(victory);
        }
        for side in &mut self.sides {
            respell_side_references(side, &terrain);
        }
        for lesson in &mut self.lessons {
            if let Cue::Offered(key) | Cue::Selected(key) | Cue::Rule(key) | Cue::Marker(key) = &mut lesson.when {
                *key = as_key(key);
            }
            lesson.rule = lesson.rule.as_deref().map(as_key);
        }
    }

    /// The words that come from its rule set.
    pub(crate) fn respell_words(&mut self, rules: &dyn RuleSet) {
        if self.check_lists().is_err() {
            return;
        }
        self.rules = rules.id().into();
        if !self.house_rules.is_empty() {
            respell_house_rules(&mut self.house_rules, &rules.catalogue(&BTreeMap::new()));
        }
        let catalogue = rules.catalogue(&self.house_rules);
        let mut specials: Vec<&str> = catalogue.specials.iter().map(|term| term.id.as_str()).collect();
        specials.extend(catalogue.armies.iter().filter_map(|army| army.special.as_deref()));
        let areas: Vec<&str> = catalogue.areas.iter().map(|term| term.id.as_str()).collect();
        for side in &mut self.sides {
            respell_words(&mut side.special, &specials);
            rename_keys(&mut side.areas, |name| Some(areas[find_word(name, &areas)?].into()));
            let Some(army) = catalogue.army_of(side) else { continue };
            for unit in &mut side.units {
                respell_unit(unit, army);
            }
        }
    }
}

/// "Morale Tests" as `morale-tests`.
fn as_key(typed: &str) -> String {
    typed.to_lowercase().replace([' ', '_'], "-")
}

fn respell_side_references(side: &mut SideSpec, terrain: &[String]) {
    respell_names(&mut side.enters_by, terrain);
    for area in side.zone.iter_mut().chain(side.areas.values_mut().flatten()) {
        if let Area::Within(_, name) | Area::Beside(name, _) = area {
            respell_names([name], terrain);
        }
    }
    let commands: Vec<String> = side.commands.iter().map(|command| command.name.clone()).collect();
    let units: Vec<String> = side.units.iter().map(|unit| unit.name.clone()).collect();
    for unit in &mut side.units {
        respell_names(&mut unit.command, &commands);
        respell_names(&mut unit.tows, &units);
        respell_names(&mut unit.escapes_by, terrain);
    }
}

fn respell_unit(unit: &mut UnitSpec, army: &Army) {
    let types: Vec<&str> = army.troops.iter().map(|troops| troops.id.as_str()).collect();
    respell_words([&mut unit.troops], &types);
    let all = |words: fn(&Grade) -> &[String]| -> Vec<&String> {
        army.troops.iter().flat_map(|troops| &troops.grades).flat_map(words).collect()
    };
    respell_words(&mut unit.class, &all(|grade| grade.class.as_slice()));
    respell_words(&mut unit.weapon, &all(|grade| &grade.weapons));
    respell_words(&mut unit.formation, &all(|grade| &grade.formations));
    respell_words(&mut unit.traits, &all(|grade| &grade.traits));
}

fn respell_house_rules(house_rules: &mut BTreeMap<String, Value>, printed: &Catalogue) {
    rename_keys(house_rules, |path| chart_path(path, &printed.charts));
    for (path, value) in house_rules {
        if let Value::String(word) = value {
            respell_words([word], &words_for(path, printed));
        }
    }
}

/// The words that the charts use at a path, or else beside it.
fn words_for<'a>(path: &str, printed: &'a Catalogue) -> Vec<&'a str> {
    if let Some(Value::String(usual)) = printed.printed(path) {
        return printed.words_like(usual);
    }
    let table = path.rsplit_once('.').and_then(|(table, _)| printed.printed(table)?.as_object());
    table.into_iter().flat_map(|table| table.values()).filter_map(Value::as_str).collect()
}

/// A dotted path as the charts spell it, if it leads to anything.
fn chart_path(typed: &str, charts: &Value) -> Option<String> {
    let mut value = charts;
    let mut path = Vec::new();
    for step in typed.split('.') {
        if let Value::Object(fields) = value {
            let keys: Vec<&str> = fields.keys().map(String::as_str).collect();
            let key = keys[find_word(step, &keys)?];
            value = &fields[key];
            path.push(key);
        } else {
            value = value.get(step.parse::<usize>().ok()?)?;
            path.push(step);
        }
    }
    Some(path.join("."))
}

/// A key stays as it is if its new name is taken, so that no value is lost.
fn rename_keys<T>(map: &mut BTreeMap<String, T>, new_name: impl Fn(&str) -> Option<String>) {
    let old_names: Vec<String> = map.keys().cloned().collect();
    for old in old_names {
        if let Some(new) = new_name(&old)
            && !map.contains_key(&new)
            && let Some(value) = map.remove(&old)
        {
            map.insert(new, value);
        }
    }
}

fn respell_names<'a>(typed: impl IntoIterator<Item = &'a mut String>, known: &[String]) {
    for name in typed {
        if let Some(found) = find_name(name, known) {
            name.clone_from(&known[found]);
        }
    }
}

fn respell_words<'a>(typed: impl IntoIterator<Item = &'a mut String>, known: &[impl AsRef<str>]) {
    for word in typed {
        if let Some(found) = find_word(word, known) {
            *word = known[found].as_ref().into();
        }
    }
}
