//! The page about a set-up zone, or another area that a side marks out.

use adelante_engine::scenario::{Area, Compass, Parts};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::show_head;
use super::terrain::show_shape;
use crate::fields;
use crate::model::{AreaRef, COMPASS, DIAGONALS, EditorState, Footprint, Style, Tool, terrain};

const USUAL_DISTANCE: f64 = 12.0;

pub fn show(ui: &mut Ui, state: &mut EditorState, area: &AreaRef) {
    if !show_head(ui, state, &area.title(), false) {
        return;
    }
    let term = state.catalogue.areas.iter().find(|term| area.name.as_ref() == Some(&term.id));
    let zone = "Where its player may move units about before the battle. With none, they start where they are put.";
    fields::note(
        ui,
        term.map_or(if area.name.is_none() { zone } else { "These rules have no such area." }, |it| &it.about),
    );
    if state.footprint_of(&state.selection).is_some() {
        show_shape(ui, state, &[Style::Upright]);
    }
    let all = &state.scenario().terrain;
    let places = terrain::names(all, |_| true);
    let lines = terrain::names(all, |it| matches!(it.clone().parts(), Parts::Band(_)));
    let before = area.parts(state.scenario()).to_vec();
    let mut parts = before.clone();
    let mut numbers = 0..;
    parts.retain_mut(|part| ui.push_id(numbers.next(), |ui| show_part(ui, part, &places, &lines)).inner);
    widgets::heading(ui, if parts.is_empty() { "Mark it out" } else { "Change it" });
    ui.horizontal_wrapped(|ui| {
        if Button::chip("Draw it on the table").show(ui).clicked() {
            state.side = area.side;
            state.select_tool(Tool::Area(area.name.clone()));
        }
        let home = state.scenario().side(area.side).home;
        let near = places.first().map(|place| Area::Within(USUAL_DISTANCE, place.clone()));
        let beside = lines.first().map(|line| Area::Beside(line.clone(), home));
        for (label, part) in [("+ Near a place", near), ("+ Beside a road or river", beside)] {
            if Button::chip(label).show_if(ui, part.as_ref().map(|_| ()).ok_or("Give one a name first.".into())) {
                parts.extend(part);
            }
        }
    });
    fields::note(ui, "It covers only the ground that all its parts share.");
    if parts != before {
        area.set(state.scenario_mut(), parts);
    }
}

/// Says whether it is to be kept.
fn show_part(ui: &mut Ui, part: &mut Area, places: &[String], lines: &[String]) -> bool {
    let options = |names: &[String]| Vec::from_iter(names.iter().map(|name| (name.clone(), name.clone())));
    let is_drawn = Footprint::of_area(part).is_some();
    match part {
        Area::Within(distance, place) => {
            widgets::heading(ui, "Near a place");
            fields::number(ui, "Within", distance, 0.0..=600.0, 1.0, "″");
            fields::choice(ui, "Of", place, options(places));
        }
        Area::Beside(line, side) => {
            widgets::heading(ui, "Beside a road or river");
            fields::choice::<Compass, _>(ui, "To the", side, COMPASS.into_iter().chain(DIAGONALS));
            fields::choice(ui, "Of", line, options(lines));
        }
        Area::Rect { .. } | Area::Outline(_) => {}
    }
    !Button::chip(if is_drawn { "Remove the drawn shape" } else { "Remove this part" })
        .coloured(theme::DANGER)
        .show(ui)
        .clicked()
}
