//! Raising units, and keeping them to what their rule set offers.

use std::collections::BTreeMap;

use adelante_engine::catalogue::{Army, Catalogue, Role, TroopType, same};
use adelante_engine::scenario::{CommandSpec, Compass, RowKind, SideSpec, UnitSpec};
use adelante_engine::words::ordinal;
use adelante_engine::{Colour, Dress, Scenario, SideId};
use adelante_geometry::{Heading, Point};

use super::footprint::whole_turn;
use super::names::{COMPASS, DIAGONALS, spoken};
use super::references::{first_free, has_unit};

/// Adds a unit, dressed like the last of its kind or else of its side. Returns its place in the list.
pub fn raise(scenario: &mut Scenario, catalogue: &Catalogue, side: SideId, troops: &str, at: Point) -> usize {
    let units = || scenario.side(side).units.iter().rev();
    let dress = units().find(|unit| same(&unit.troops, troops)).or(units().next()).and_then(|unit| unit.dress);
    let unit = UnitSpec { at: Some(at), dress, ..UnitSpec::new(&fresh_name(scenario, troops), troops) };
    let army = &mut scenario.sides[side.index()];
    army.units.push(unit);
    enrol_strays(army, catalogue);
    army.units.len() - 1
}

pub fn fresh_name(scenario: &Scenario, troops: &str) -> String {
    first_free(|number| format!("{} {}", ordinal(number), spoken(troops)), |name| has_unit(scenario, name))
}

/// Adds a command with no units, and returns its name.
pub fn form_command(side: &mut SideSpec, noun: &str) -> String {
    let is_taken = |name: &str| side.commands.iter().any(|command| command.name == name);
    let name = first_free(|number| format!("{} {}", ordinal(number), spoken(noun)), is_taken);
    side.commands.push(CommandSpec { name: name.clone(), ..CommandSpec::default() });
    name
}

/// Where every unit needs a command, those without one join the last.
fn enrol_strays(side: &mut SideSpec, catalogue: &Catalogue) {
    let Some(commands) =
        catalogue.commands.as_ref().filter(|it| it.are_required && side.units.iter().any(|unit| !unit.is_baggage()))
    else {
        return;
    };
    let last = side.commands.last().map(|command| command.name.clone());
    let name = last.unwrap_or_else(|| form_command(side, commands.noun));
    for unit in side.units.iter_mut().filter(|unit| !unit.is_baggage()) {
        unit.command.get_or_insert_with(|| name.clone());
    }
}

/// Adds a copy of each unit. A copied vehicle tows a copy of its gun, whether or not that was picked too.
pub fn copy_units(scenario: &mut Scenario, side: SideId, places: impl Iterator<Item = usize>) {
    let units = &scenario.side(side).units;
    let mut originals: Vec<UnitSpec> = places.map(|place| units[place].clone()).collect();
    for gun in units {
        let is_towed = originals.iter().any(|unit| unit.tows.as_ref() == Some(&gun.name));
        if is_towed && originals.iter().all(|unit| unit.name != gun.name) {
            originals.push(gun.clone());
        }
    }
    let first = units.len();
    let mut new_names = BTreeMap::new();
    for original in originals {
        let name = fresh_name(scenario, &original.troops);
        new_names.insert(original.name.clone(), name.clone());
        scenario.sides[side.index()].units.push(UnitSpec { name, ..original });
    }
    for copy in &mut scenario.sides[side.index()].units[first..] {
        copy.tows = copy.tows.take().and_then(|gun| new_names.get(&gun).cloned());
    }
}

pub fn facing(unit: &UnitSpec, home: Compass) -> Heading {
    unit.facing.map_or(home.heading().reversed(), Compass::heading)
}

/// Says it as a file would: not at all if it is away from home, and by name if it is a point of the compass.
pub fn face(unit: &mut UnitSpec, home: Compass, heading: Heading) {
    let degrees = whole_turn(heading);
    let is_that_way = |other: Heading| other.is_within(0.0, Heading::from_degrees(degrees));
    let named = COMPASS.into_iter().chain(DIAGONALS).map(|(point, _)| point).find(|point| is_that_way(point.heading()));
    unit.facing = (!is_that_way(home.heading().reversed())).then(|| named.unwrap_or(Compass::Degrees(degrees)));
}

/// Makes a unit one of these troops, keeping all that they too can have.
pub fn convert(unit: &mut UnitSpec, troops: &TroopType) {
    if !same(&unit.troops, &troops.id) {
        unit.troops = troops.id.clone();
        unit.figures = None;
    }
    let grade = troops.grade_of(unit);
    let is_among = |offered: &[String], word: &str| offered.iter().any(|other| same(other, word));
    unit.class.take_if(|class| !is_among(grade.class.as_slice(), class));
    unit.weapon.take_if(|weapon| !is_among(&grade.weapons, weapon));
    unit.formation.take_if(|formation| !is_among(&grade.formations, formation));
    unit.traits.retain(|quality| is_among(&grade.traits, quality));
    unit.figures.take_if(|figures| {
        troops
            .figures
            .as_ref()
            .is_none_or(|sizes| !sizes.range.contains(figures) || !figures.is_multiple_of(sizes.step))
    });
    unit.rating.take_if(|_| matches!(troops.role, Role::Leader | Role::Baggage));
    unit.leaders.take_if(|_| troops.leaders.is_none());
    unit.companies.retain(|_| troops.has_companies);
    if !troops.is_driven {
        unit.tows = None;
        unit.escapes_by = None;
    }
}

/// Gives a side another list to choose from. Each unit becomes the troops there that are most like it.
pub fn change_army(side: &mut SideSpec, before: Option<&Army>, army: &Army) {
    side.special.retain(|special| before.and_then(|it| it.special.as_ref()).is_none_or(|own| !same(own, special)));
    side.special.extend(army.special.clone());
    for unit in &mut side.units {
        let role = before.and_then(|before| before.type_of(unit)).map(|troops| troops.role);
        let of_role = |role| army.troops.iter().find(|troops| Some(troops.role) == role);
        let stand_in = if role == Some(Role::Vehicle) { Role::Gun } else { Role::Horse };
        let like =
            army.type_of(unit).or(of_role(role)).or(of_role(role.map(|_| stand_in))).or(of_role(Some(Role::Foot)));
        like.into_iter().for_each(|troops| convert(unit, troops));
    }
}

/// Puts a scenario under other rules, less whatever they have no word for.
pub fn change_rules(scenario: &mut Scenario, before: &Catalogue, after: &Catalogue) {
    scenario.rules = after.id.clone();
    scenario.house_rules.clear();
    RowKind::IN_ORDER.into_iter().for_each(|kind| scenario.own_rows_mut(kind).clear());
    scenario.lessons.clear();
    for (side, army) in scenario.sides.iter_mut().zip([after.armies.first(), after.armies.last()]) {
        let old_army = before.army_of(side);
        side.special.retain(|special| after.specials.iter().any(|term| term.id == *special));
        side.areas.retain(|name, _| after.areas.iter().any(|term| term.id == *name));
        side.replacements *= u32::from(after.has_replacements);
        side.commands.retain(|_| after.commands.is_some());
        side.commands.iter_mut().for_each(|command| command.rating = None);
        for unit in &mut side.units {
            let is_baggage = unit.is_baggage();
            // A figure stands for a man under some rules, and for a stand under others.
            unit.figures.take_if(|_| !is_baggage);
            unit.rating.take_if(|_| after.unit_rating.is_none());
            unit.command.take_if(|_| after.commands.is_none());
        }
        army.into_iter().for_each(|army| change_army(side, old_army, army));
        enrol_strays(side, after);
    }
    scenario.victory.iter_mut().for_each(|victory| victory.capture.retain(|_| after.has_prizes));
}

/// What a unit wears: its own dress, or else its side's colour.
pub fn dress_of(unit: &UnitSpec, side: Colour) -> Dress {
    unit.dress.unwrap_or(Dress::plain(side))
}

/// Takes a unit's own place from it.
pub fn unplace(unit: &mut UnitSpec) {
    unit.at = None;
    unit.fixed = false;
}

/// Gives a unit a place, instead of any other way of starting.
pub fn place(unit: &mut UnitSpec, at: Point) {
    unit.at = Some(at);
    unit.by.clear();
    unit.by_lot = false;
    unit.at_one_of.clear();
}
