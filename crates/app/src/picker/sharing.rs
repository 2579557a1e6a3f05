//! What a browser offers for a battle in the picker: a link to it, its file, and deleting that.

use adelante_platform::{Folders, Severity, files};
use adelante_play::HUMAN;
use adelante_ui::frame::Screen;
use adelante_ui::widgets::{Button, ask_to_delete};
use bevy_egui::egui::Ui;

use super::Picker;
use super::scenario_list::{ScenarioEntry, Source};
use crate::link::{Link, LinkedBattle, Seating};
use crate::storage::delete_scenario;

pub fn show_buttons(ui: &mut Ui, picker: &mut Picker, entry: &ScenarioEntry) {
    if entry.scenario.is_ok()
        && Button::chip("Copy link").show(ui).clicked()
        && let Some(link) = link_to(picker, entry)
    {
        link.copy(&picker.notices);
    }
    let Some(path) = entry.path() else { return };
    if Button::chip("Download").show(ui).clicked()
        && let Err(why) = files::download(path)
    {
        picker.notices.post(Severity::Error, format!("It cannot be downloaded: {why}."));
    }
    if Button::chip("Delete…").show(ui).clicked() {
        picker.scenario_list.deleting = Some(entry.clone());
    }
}

fn link_to(picker: &Picker, entry: &ScenarioEntry) -> Option<Link> {
    let battle = match &entry.source {
        Source::BuiltIn(id) => LinkedBattle::BuiltIn(id.clone()),
        Source::File(_) => LinkedBattle::Carried(entry.scenario.as_ref().ok()?.to_ron()),
        Source::Quick => LinkedBattle::quick(picker.quick.as_ref()?.recipe.clone()?),
    };
    let [first, second] = &picker.players.seated;
    // Whoever follows it may be used to another opponent.
    let is_usual = first == HUMAN && second != HUMAN;
    let seating = if is_usual { Seating::Usual } else { Seating::of(&picker.lobby, [first, second]) };
    Some(Link { battle, seating, seed: None })
}

pub fn confirm_deleting(screen: &Screen, folders: &Folders, picker: &mut Picker) {
    let Some(entry) = picker.scenario_list.deleting.clone() else { return };
    let loss = "It will be gone from this browser for good. Its saved battles stay.";
    let Some(is_sure) = ask_to_delete(screen, "scenario", &entry.title(), loss) else { return };
    picker.scenario_list.deleting = None;
    if is_sure && let Some(path) = entry.path() {
        match delete_scenario(folders, path) {
            Ok(()) => picker.scenario_list.forget_file(path),
            Err(why) => picker.notices.post(Severity::Error, format!("It cannot be deleted: {why}.")),
        }
    }
}
