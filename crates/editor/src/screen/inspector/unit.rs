//! The page about a unit, or about several at once.

use adelante_engine::catalogue::{Army, Catalogue, TroopType, same};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{SideId, words};
use bevy_egui::egui::Ui;

use super::{dress, leaders, show_head, start};
use crate::fields;
use crate::model::{EditorState, armies, references, spoken};
use crate::table::Sketch;

pub fn show(ui: &mut Ui, state: &mut EditorState, sketch: &Sketch, side: SideId, places: &[usize]) {
    let catalogue = state.catalogue.clone();
    let title = match places {
        [place] => spoken(&state.scenario().side(side).units[*place].troops),
        _ => words::counted(places.len(), "unit"),
    };
    if !show_head(ui, state, &title, true) {
        return;
    }
    let army = catalogue.army_of(state.scenario().side(side));
    if let [place] = *places {
        let scenario = state.scenario_mut();
        let objection = |new: &str| fields::if_taken(new, references::has_unit(scenario, new));
        if let Some(new) = fields::name(ui, "Name", &scenario.side(side).units[place].name, objection) {
            references::rename_unit(scenario, side, place, &new);
        }
        army.into_iter()
            .for_each(|army| show_troops(ui, &mut scenario.sides[side.index()].units[place], army, &catalogue));
    } else {
        let units = &state.scenario().side(side).units;
        fields::note(ui, &words::listed(places.iter().map(|place| fields::short(&units[*place].name))));
        army.into_iter().for_each(|army| show_shared_profile(ui, state, army, &catalogue));
    }
    show_command(ui, state, side);
    let colour = state.scenario().side(side).colour;
    let seen = places.first().and_then(|place| sketch.unit_view(side, *place)).map(|unit| (unit, &sketch.view));
    dress::show(ui, &mut state.selection.units_in(&mut state.document.work.scenario), colour, seen);
    if let [place] = *places {
        let troops = army.and_then(|army| army.type_of(&state.scenario().side(side).units[place]));
        start::show(ui, state, side, place, troops);
        let unit = &mut state.scenario_mut().sides[side.index()].units[place];
        troops.into_iter().for_each(|troops| leaders::show(ui, unit, troops, &catalogue.ratings));
    } else {
        start::show_turning(ui, state);
    }
}

/// It shows the first unit. A change goes to each of the others that can have it.
fn show_shared_profile(ui: &mut Ui, state: &mut EditorState, army: &Army, catalogue: &Catalogue) {
    let mut units = state.selection.units_in(&mut state.document.work.scenario);
    let Some((before, own_type)) = units.first().and_then(|unit| Some(((**unit).clone(), army.type_of(unit)?))) else {
        return;
    };
    let mut after = before.clone();
    show_profile(ui, &mut after, own_type, catalogue);
    let grade = own_type.grade_of(&after);
    for unit in units.iter_mut().filter(|_| after != before) {
        let Some(troops) = army.type_of(unit) else { continue };
        if after.class != before.class && troops.grades.iter().any(|own| own.class == grade.class) {
            unit.class = grade.class.clone().filter(|_| troops.grades[0].class != grade.class);
        }
        let weapon = after.weapon.as_ref().or(grade.weapons.first());
        let weapons = &troops.grade_of(unit).weapons;
        if after.weapon != before.weapon && weapon.is_some_and(|weapon| weapons.contains(weapon)) {
            unit.weapon = weapon.filter(|_| weapons.first() != weapon).cloned();
        }
        // A strength that suits foot does not suit a gun's crew.
        if after.figures != before.figures && troops.role == own_type.role && unit.companies.is_empty() {
            unit.figures = after.figures;
        }
        if after.formation != before.formation {
            unit.formation.clone_from(&after.formation);
        }
        if after.rating != before.rating {
            unit.rating = after.rating;
        }
        unit.traits.retain(|own| after.traits.contains(own) || !before.traits.contains(own));
        let added = after.traits.iter().filter(|new| !before.traits.contains(new) && !unit.traits.contains(new));
        unit.traits.extend(Vec::from_iter(added.cloned()));
        armies::convert(unit, troops);
    }
}

fn show_troops(ui: &mut Ui, unit: &mut UnitSpec, army: &Army, catalogue: &Catalogue) {
    let mut types = Vec::from_iter(&army.troops);
    types.sort_by_key(|troops| troops.role);
    let now = army.type_of(unit).map(|it| spoken(&it.id));
    let types = types.into_iter().map(|it| (it, spoken(&it.id)));
    if let Some(troops) = fields::folded(ui, "Troops", now.as_deref(), types) {
        armies::convert(unit, troops);
    }
    army.type_of(unit).into_iter().for_each(|troops| show_profile(ui, unit, troops, catalogue));
}

fn show_profile(ui: &mut Ui, unit: &mut UnitSpec, troops: &TroopType, catalogue: &Catalogue) {
    let classes = Vec::from_iter(troops.grades.iter().filter_map(|grade| grade.class.clone()));
    if fields::word(ui, "Class", &mut unit.class, &classes) {
        armies::convert(unit, troops);
    }
    let grade = troops.grade_of(unit);
    for term in catalogue.classes.iter().filter(|term| grade.class.as_ref() == Some(&term.id)).take(1) {
        fields::note(ui, &term.about);
    }
    match catalogue.unit_rating.as_ref().filter(|_| grade.class.is_some()) {
        Some(sizes) => {
            let ratings = sizes.range.clone().map(|rating| (Some(rating), rating.to_string()));
            fields::choice(
                ui,
                &spoken(sizes.noun),
                &mut unit.rating,
                [(None, "Rolled".into())].into_iter().chain(ratings),
            );
        }
        None => _ = unit.rating.take_if(|rating| fields::stray(ui, &format!("Rating {rating}"))),
    }
    fields::word(ui, "Weapon", &mut unit.weapon, &grade.weapons);
    match &troops.figures {
        Some(sizes) if unit.companies.is_empty() => fields::size(ui, "Figures", &mut unit.figures, sizes),
        _ => _ = unit.figures.take_if(|figures| fields::stray(ui, &format!("{figures} figures"))),
    }
    fields::word(ui, "Formation", &mut unit.formation, &grade.formations);
    if grade.traits.is_empty() && unit.traits.is_empty() {
        return;
    }
    let offered = Vec::from_iter(grade.traits.iter().map(|quality| (quality.as_str(), spoken(quality))));
    if let Some(added) = fields::row(ui, "Traits", |ui| fields::several(ui, "Traits", &mut unit.traits, &offered)) {
        let rivals = || catalogue.rival_traits.iter().filter(|rivals| rivals.iter().any(|it| it == added)).flatten();
        unit.traits.retain(|quality| quality == added || !rivals().any(|rival| same(rival, quality)));
    }
}

fn show_command(ui: &mut Ui, state: &mut EditorState, side: SideId) {
    let commands = state.catalogue.commands.clone();
    let selection = state.selection.clone();
    let scenario = state.scenario_mut();
    let theirs = Vec::from_iter(selection.units_in(scenario).into_iter().map(|unit| unit.command.clone()));
    if commands.is_none() && theirs.iter().all(Option::is_none) {
        return;
    }
    let label = spoken(commands.as_ref().map_or("command", |commands| commands.noun));
    let army = &mut scenario.sides[side.index()];
    let chosen = fields::row(ui, &label, |ui| {
        let none = commands.as_ref().is_none_or(|commands| !commands.are_required).then_some(None);
        let names = none.into_iter().chain(army.commands.iter().map(|command| Some(command.name.clone())));
        let is_clicked = |name: &Option<String>| {
            fields::chip(ui, &label, name.as_deref().unwrap_or("None"), theirs.iter().all(|own| own == name))
        };
        let chosen = names.filter(is_clicked).last();
        let new = commands.as_ref().filter(|_| fields::chip(ui, &label, "+ New", false));
        new.map(|commands| Some(armies::form_command(army, commands.noun))).or(chosen)
    });
    if let Some(chosen) = chosen {
        selection.units_in(scenario).into_iter().for_each(|unit| unit.command.clone_from(&chosen));
        // One that has just lost its last unit would only be a problem.
        let army = &mut scenario.sides[side.index()];
        army.commands.retain(|command| {
            let name = Some(command.name.clone());
            !theirs.contains(&name) || army.units.iter().any(|unit| unit.command == name)
        });
    }
    // So that a command can be named as soon as it is formed.
    let own = selection.units_in(scenario).into_iter().map(|unit| unit.command.clone()).collect::<Vec<_>>();
    let all = &scenario.side(side).commands;
    let Some(place) = all.iter().position(|it| own.iter().all(|name| name.as_ref() == Some(&it.name))) else { return };
    let objection = |new: &str| fields::if_taken(new, all.iter().any(|command| command.name == new));
    if let Some(new) = fields::name(ui, "Called", &all[place].name, objection) {
        references::rename_command(scenario, side, place, Some(&new));
    }
}
