//! The page about one side: who it is, how it comes on, and its order of battle.

use adelante_engine::catalogue::{Catalogue, same};
use adelante_engine::scenario::limits::MAX_FIGURES;
use adelante_engine::scenario::{SideSpec, TerrainSpec, UnitSpec};
use adelante_engine::{SideId, words};
use adelante_platform::slug;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::dress;
use crate::fields;
use crate::model::{AreaRef, COMPASS, EditorState, Selection, armies, references, spoken, start_in_words, terrain};

pub fn show(ui: &mut Ui, state: &mut EditorState, side: SideId) {
    show_names(ui, state, side);
    let catalogue = state.catalogue.clone();
    let army = &mut state.scenario_mut().sides[side.index()];
    dress::colour(ui, "Colour", &mut army.colour, &dress::SIDES);
    dress::flag(ui, &mut army.flag, "Of its colour");
    fields::choice(ui, "Home", &mut army.home, COMPASS);
    show_specials(ui, army, &catalogue);
    show_entry(ui, state, side);
    fields::prose(ui, "Orders", &mut state.scenario_mut().sides[side.index()].briefing);
    widgets::heading(ui, "Zones");
    let named = state.scenario().side(side).areas.keys().chain(catalogue.areas.iter().map(|term| &term.id));
    let named: std::collections::BTreeSet<_> = named.cloned().map(Some).chain([None]).collect();
    for area in named.into_iter().map(|name| AreaRef { side, name }) {
        let remark = if area.parts(state.scenario()).is_empty() { "none" } else { "marked out" };
        if fields::entry(ui, &format!("Its {}", area.title().to_lowercase()), remark, theme::TEXT) {
            state.selection = Selection::Area(area);
        }
    }
    show_order_of_battle(ui, state, side);
}

/// The id follows the name, until it is given one of its own.
fn show_names(ui: &mut Ui, state: &mut EditorState, side: SideId) {
    let scenario = state.scenario_mut();
    let own = scenario.side(side);
    let enemy = scenario.side(side.enemy()).id.clone();
    let name = own.name.clone();
    let id = own.id.clone();
    if let Some(new) = fields::name(ui, "Name", &name, |new| fields::if_taken(new, false)) {
        let id_for = |name: &str| slug(name) + if same(&slug(name), &enemy) { "-2" } else { "" };
        if id == id_for(&name) {
            references::change_side_id(scenario, side, &id_for(&new));
        }
        scenario.sides[side.index()].name = new;
    }
    if let Some(new) = fields::name(ui, "Short id", &id, |new| fields::if_taken(new, same(new, &enemy))) {
        references::change_side_id(scenario, side, &new);
    }
}

fn show_specials(ui: &mut Ui, side: &mut SideSpec, catalogue: &Catalogue) {
    let lists = || catalogue.armies.iter().filter_map(|army| Some((army.special.as_deref()?, army)));
    if lists().next().is_some() {
        let mut taken = lists().map(|(special, _)| special).find(|own| side.special.iter().any(|it| same(it, own)));
        if fields::choice(ui, "Army", &mut taken, lists().map(|(special, army)| (Some(special), &army.name))) {
            let before = catalogue.army_of(side);
            let after = lists().find(|(special, _)| Some(*special) == taken);
            after.into_iter().for_each(|(_, army)| armies::change_army(side, before, army));
        }
    }
    let own_list = catalogue.army_of(side).and_then(|army| army.special.as_deref());
    let (list, mut others): (Vec<_>, Vec<_>) =
        side.special.iter().cloned().partition(|it| own_list.is_some_and(|own| same(own, it)));
    if catalogue.specials.is_empty() && others.is_empty() {
        return;
    }
    let offered = Vec::from_iter(catalogue.specials.iter().map(|it| (&*it.id, spoken(&it.id))));
    let before = others.clone();
    fields::row(ui, "Special", |ui| fields::several(ui, "Special", &mut others, &offered));
    catalogue.specials.iter().filter(|term| others.contains(&term.id)).for_each(|term| fields::note(ui, &term.about));
    if others != before {
        side.special = [list, others].concat();
    }
}

fn show_entry(ui: &mut Ui, state: &mut EditorState, side: SideId) {
    let has_replacements = state.catalogue.has_replacements;
    let roads = terrain::names(&state.scenario().terrain, |spec| matches!(spec, TerrainSpec::Road(_)));
    let army = &mut state.scenario_mut().sides[side.index()];
    fields::mention(ui, "Enters by", &mut army.enters_by, "No road", &roads);
    if roads.is_empty() {
        fields::note(ui, "For troops to march on, draw a road from the table's edge and name it.");
    }
    if has_replacements && army.enters_by.is_some() || army.replacements > 0 {
        fields::row(ui, "In hand", |ui| {
            let most = if has_replacements { MAX_FIGURES as u32 } else { 0 };
            army.replacements =
                fields::count(ui, "In hand", army.replacements, &(0..=most), 1).unwrap_or(army.replacements);
            ui.label(theme::small(" replacements"));
        });
    }
}

fn show_order_of_battle(ui: &mut Ui, state: &mut EditorState, side: SideId) {
    let catalogue = state.catalogue.clone();
    widgets::heading(ui, &words::counted(state.scenario().side(side).units.len(), "unit"));
    if Button::chip("Show the order of battle as a table").lit(state.shows_roster).show(ui).clicked() {
        state.shows_roster = !state.shows_roster;
    }
    let mut disbanded = None;
    for place in 0..state.scenario().side(side).commands.len() {
        ui.push_id(place, |ui| {
            let scenario = state.scenario_mut();
            let commands = &scenario.side(side).commands;
            let name = commands[place].name.clone();
            let noun = catalogue.commands.as_ref().map_or("command", |it| it.noun);
            let is_taken = |new: &str| fields::if_taken(new, commands.iter().any(|command| command.name == new));
            if let Some(new) = fields::name(ui, &spoken(noun), &name, is_taken) {
                references::rename_command(scenario, side, place, Some(&new));
            }
            let command = &mut scenario.sides[side.index()].commands[place];
            match catalogue.commands.as_ref().and_then(|commands| commands.rating.as_ref()) {
                Some(sizes) => fields::size(ui, "Rating", &mut command.rating, sizes),
                None => _ = command.rating.take_if(|rating| fields::stray(ui, &format!("Rating {rating}"))),
            }
            let name = command.name.clone();
            let members = list_units(ui, state, side, |unit| unit.command.as_ref() == Some(&name));
            ui.horizontal(|ui| {
                if Button::chip("Select them").enabled(!members.is_empty()).show(ui).clicked() {
                    state.selection = Selection::Units(side, members);
                }
                if fields::chip(ui, &name, "Arrival, hiding…", false) {
                    state.selection = Selection::Command(side, place);
                }
                disbanded =
                    disbanded.or(Button::chip("Disband").coloured(theme::DANGER).show(ui).clicked().then_some(place));
            });
            ui.add_space(6.0);
        });
    }
    disbanded.into_iter().for_each(|place| references::rename_command(state.scenario_mut(), side, place, None));
    let commands = state.scenario().side(side).commands.clone();
    list_units(ui, state, side, |unit| !commands.iter().any(|command| unit.command.as_ref() == Some(&command.name)));
    match &catalogue.commands {
        _ if state.scenario().side(side).units.is_empty() => {
            fields::note(ui, "Pick troops on the left, and click on the table.")
        }
        Some(commands) => {
            fields::note(ui, &format!("To form a {}, drag a box round its units on the table.", commands.noun))
        }
        None => {}
    }
}

/// Returns the places of those listed.
fn list_units(ui: &mut Ui, state: &mut EditorState, side: SideId, is_wanted: impl Fn(&UnitSpec) -> bool) -> Vec<usize> {
    let army = state.document.work.scenario.side(side);
    let units = army.units.iter().enumerate().filter(|(_, unit)| is_wanted(unit));
    let listed = units.map(|(place, unit)| {
        let kind =
            unit.class.iter().chain([&unit.troops]).map(|word| word.replace('-', " ")).collect::<Vec<_>>().join(" ");
        let start = start_in_words(&army.conditions_of(unit));
        let remark = if start.is_empty() { kind } else { format!("{kind}, {start}") };
        if fields::entry(ui, &unit.name, &remark, theme::TEXT) {
            state.selection = Selection::unit(side, place);
        }
        place
    });
    listed.collect()
}
