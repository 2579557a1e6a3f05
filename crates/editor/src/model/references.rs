//! Renaming and removing things, so that whatever names them follows.

use adelante_engine::scenario::Area;
use adelante_engine::{Scenario, SideId};

use super::document::is_same;
use super::terrain;

/// Gives each mention of `old` in a list its new name, or takes it out.
fn follow_in(names: &mut Vec<String>, old: &str, new: Option<&str>) {
    names.retain(|name| name != old || new.is_some());
    names.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.unwrap_or_default().into());
}

fn follow(name: &mut Option<String>, old: &str, new: Option<&str>) {
    if name.as_deref() == Some(old) {
        *name = new.map(String::from);
    }
}

/// A piece that loses its name is no longer an objective, an entry or the measure of a zone.
pub fn rename_terrain(scenario: &mut Scenario, place: usize, new: Option<&str>) {
    let Some(name) = scenario.terrain[place].name_mut() else { return };
    let Some(old) = std::mem::replace(name, new.map(String::from)) else { return };
    // Of two with one name, the other keeps the mentions.
    if terrain::names(&scenario.terrain, |_| true).contains(&old) {
        return;
    }
    let follow_areas = |areas: &mut Vec<Area>| {
        areas.retain_mut(|area| match area {
            Area::Within(_, name) | Area::Beside(name, _) if *name == old => {
                new.map(|new| *name = new.into()).is_some()
            }
            _ => true,
        });
    };
    for side in &mut scenario.sides {
        follow(&mut side.enters_by, &old, new);
        side.units.iter_mut().for_each(|unit| follow(&mut unit.escapes_by, &old, new));
        follow_areas(&mut side.zone);
        side.areas.values_mut().for_each(follow_areas);
        side.areas.retain(|_, parts| !parts.is_empty());
    }
    scenario.victory.iter_mut().for_each(|victory| follow_in(&mut victory.hold, &old, new));
}

/// The name of a piece that something is about to mention. It is given one if it has none.
pub fn mention_terrain(scenario: &mut Scenario, place: usize) -> String {
    terrain::name(&scenario.terrain[place]).unwrap_or_else(|| {
        let kind = terrain::Kind::of(&scenario.terrain[place]).name;
        let taken = terrain::names(&scenario.terrain, |_| true);
        let name = first_free(|number| format!("{kind} {}", place + number), |name| taken.iter().any(|it| it == name));
        rename_terrain(scenario, place, Some(&name));
        name
    })
}

/// Whether anything would be lost with a piece's name.
pub fn is_mentioned(scenario: &Scenario, place: usize) -> bool {
    let mut nameless = scenario.clone();
    rename_terrain(&mut nameless, place, None);
    !is_same(&(&nameless.sides, &nameless.victory), &(&scenario.sides, &scenario.victory))
}

pub fn remove_terrain(scenario: &mut Scenario, place: usize) {
    rename_terrain(scenario, place, None);
    scenario.terrain.remove(place);
}

pub fn rename_unit(scenario: &mut Scenario, side: SideId, place: usize, new: &str) {
    let old = std::mem::replace(&mut scenario.sides[side.index()].units[place].name, new.into());
    follow_unit(scenario, &old, Some(new));
}

pub fn remove_unit(scenario: &mut Scenario, side: SideId, place: usize) {
    let old = scenario.sides[side.index()].units.remove(place).name;
    follow_unit(scenario, &old, None);
}

fn follow_unit(scenario: &mut Scenario, old: &str, new: Option<&str>) {
    if !has_unit(scenario, old) {
        scenario.sides.iter_mut().flat_map(|side| &mut side.units).for_each(|unit| follow(&mut unit.tows, old, new));
        scenario.victory.iter_mut().for_each(|victory| follow_in(&mut victory.capture, old, new));
    }
}

pub fn has_unit(scenario: &Scenario, name: &str) -> bool {
    scenario.units().any(|(.., unit)| unit.name == name)
}

/// With no new name the command is disbanded, and its units stay.
pub fn rename_command(scenario: &mut Scenario, side: SideId, place: usize, new: Option<&str>) {
    let side = &mut scenario.sides[side.index()];
    let old = match new {
        Some(new) => std::mem::replace(&mut side.commands[place].name, new.into()),
        None => side.commands.remove(place).name,
    };
    if !side.commands.iter().any(|command| command.name == old) {
        side.units.iter_mut().for_each(|unit| follow(&mut unit.command, &old, new));
    }
}

pub fn change_side_id(scenario: &mut Scenario, side: SideId, new: &str) {
    let is_attacker = scenario.victory.as_ref().is_some_and(|it| scenario.side_named(&it.attacker) == Ok(side));
    scenario.sides[side.index()].id = new.into();
    scenario.victory.iter_mut().filter(|_| is_attacker).for_each(|victory| victory.attacker = new.into());
}

/// The first name of a series, counting from 1, that is not taken.
pub fn first_free(name: impl Fn(usize) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    (1..).map(name).find(|name| !is_taken(name)).unwrap_or_default()
}

/// "1st", "22nd".
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
