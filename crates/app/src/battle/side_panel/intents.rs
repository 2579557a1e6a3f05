//! The buttons that give orders of intent, and the list of those that stand.

use adelante_engine::words::counted;
use adelante_engine::{Subject, UnitId, View};
use adelante_play::{Game, Intents, OrderInput, Picking};
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::choices::press;
use super::standing::show_row;

const COLUMN_HELP: &str = "Then click where it should go. Its units march on in order, and Enter keeps them going.";
const AT_WILL_HELP: &str = "Each unit takes its best shot, now and whenever you press Enter, until you call it off.";
const KEEP_FIRING_HELP: &str =
    "Then click an enemy. It loads, aims and fires as the rules ask, whenever you press Enter.";

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    let Some(intents) = game.intents().cloned() else { return };
    show_buttons(ui, game, &intents, order_input);
    match order_input.draft.selected().and_then(Subject::unit) {
        Some(unit) => show_those_of(ui, game, &intents, unit),
        None => show_all(ui, game, &intents),
    }
}

fn show_buttons(ui: &mut Ui, game: &mut Game, intents: &Intents, order_input: &mut OrderInput) {
    let Some(question) = game.question() else { return };
    let selected = order_input.draft.selected().and_then(Subject::unit);
    let has_column = question.has_column() && intents.marchers(question).next().is_none();
    let can_fire_at_will = question.can_fire_at_will() && !intents.fires_at_will;
    let can_keep_firing = selected.is_some_and(|unit| question.can_keep_firing(unit));
    let at_will_key = if order_input.draft.on_engage_key(question).is_none() { "A" } else { "" };
    if !(has_column || can_fire_at_will || can_keep_firing) {
        return;
    }
    widgets::grid(ui, |ui| {
        let is_picking = order_input.picking.is_some();
        if has_column && press(ui, Button::new("March the column on").lit(is_picking), COLUMN_HELP).clicked() {
            order_input.picking = order_input.picking.xor(Some(Picking::ColumnsGoal));
        }
        if can_fire_at_will && press(ui, Button::new("All fire at will").key(at_will_key), AT_WILL_HELP).clicked() {
            order_input.fire_at_will(game);
        }
        if can_keep_firing
            && press(ui, Button::new("Keep firing at…").key("K").lit(is_picking), KEEP_FIRING_HELP).clicked()
        {
            order_input.toggle_picking_target(game);
        }
    });
}

fn show_those_of(ui: &mut Ui, game: &mut Game, intents: &Intents, unit: UnitId) {
    if let Some(march) = intents.marches.get(&unit) {
        let words = march.halted_by.as_ref().map_or("On the march".into(), |why| format!("Halted: {why}"));
        if show_row(ui, words, Button::chip("Call off")) {
            game.change_intents(|intents, _| _ = intents.marches.remove(&unit));
        }
    }
    if let Some(target) = intents.targets.get(&unit)
        && show_row(ui, format!("Firing at {}", name_of(game.view(), *target)), Button::chip("Call off"))
    {
        game.change_intents(|intents, _| _ = intents.targets.remove(&unit));
    }
}

fn show_all(ui: &mut Ui, game: &mut Game, intents: &Intents) {
    let halted = intents.marches.values().filter(|march| march.halted_by.is_some()).count();
    let marching = intents.marches.len() - halted;
    if marching > 0 && show_row(ui, format!("{} on the march", counted(marching, "unit")), Button::chip("Call off")) {
        game.change_intents(|intents, _| intents.marches.retain(|_, march| march.halted_by.is_some()));
    }
    if halted > 0 && show_row(ui, format!("{} halted", counted(halted, "unit")), Button::chip("March on").key("G")) {
        game.resume_marches();
    }
    let firing = if intents.fires_at_will {
        Some("Fire at will, with each Carry on".into())
    } else {
        (!intents.targets.is_empty()).then(|| format!("{} with a target", counted(intents.targets.len(), "unit")))
    };
    if firing.is_some_and(|words| show_row(ui, words, Button::chip("Call off"))) {
        game.change_intents(|intents, _| {
            intents.fires_at_will = false;
            intents.targets.clear();
        });
    }
}

fn name_of(view: &View, unit: UnitId) -> &str {
    view.unit(unit).map_or("the enemy", |unit| &unit.name)
}
