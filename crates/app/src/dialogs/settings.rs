//! The settings dialog.

use adelante_play::Lobby;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::{Animation, Preferences, Scale, Speed, window_size};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, buttons, keystroke, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::choosers::{choose_commander, show_speeds};
use crate::navigation::Dialog;

pub fn plugin(app: &mut App) {
    let systems = show_settings.in_set(Pass::Dialogs).run_if(resource_equals(Dialog::Settings));
    app.add_systems(EguiPrimaryContextPass, systems);
}

const NAMES_WIDTH: f32 = 310.0;
const SWITCH: [(&str, bool); 2] = [("On", true), ("Off", false)];
const ANIMATIONS: [(&str, Animation); 4] =
    [("Off", Animation::Off), ("Slow", Animation::Slow), ("Normal", Animation::Normal), ("Fast", Animation::Fast)];

fn show_settings(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    mut preferences: ResMut<Preferences>,
    mut speed: ResMut<Speed>,
    mut dialog: ResMut<Dialog>,
) {
    let mut chosen = preferences.clone();
    let mut is_done = false;
    is_done |= modal(&screen, "settings", 620.0, |ui| {
        ui.label(theme::title("Settings", 26.0));
        setting(ui, "Interface scale", &keystroke("Ctrl with + or − works anywhere."), |ui| {
            show_scale(ui, &mut chosen.scale)
        });
        setting(ui, "Animation", "How fast moves and volleys play out.", |ui| {
            choose(ui, &ANIMATIONS, &mut chosen.animation)
        });
        setting(ui, "The computer’s speed", "How long it waits after each order.", |ui| show_speeds(ui, &mut speed));
        setting(ui, "The table", "A plan is seen from straight above. P changes over.", |ui| {
            choose(ui, &[("Modelled", false), ("Plan", true)], &mut chosen.shows_plan)
        });
        let switches = [
            ("Name every unit", "Or only the one pointed at or selected. L changes over.", &mut chosen.shows_names),
            ("Show reach", "Where a unit can go, and who could fire on it there.", &mut chosen.shows_reach),
            ("Follow the action", "The camera goes to what is off screen.", &mut chosen.follows_action),
            ("Take forced decisions", "When there is only one possible answer.", &mut chosen.skips_forced),
            ("Lessons", "The cards of a battle that teaches.", &mut chosen.shows_lessons),
        ];
        for (name, about, is_on) in switches {
            setting(ui, name, about, |ui| choose(ui, &SWITCH, is_on));
        }
        setting(ui, "Opponent", "Whom a new battle begins with: the last one played.", |ui| {
            let now = lobby.opponent(chosen.opponent.as_deref());
            let picked = ui.vertical(|ui| choose_commander(ui, &lobby, now.who())).inner;
            chosen.opponent = picked.map(|commander| commander.who().into()).or(chosen.opponent.take());
        });
        buttons(ui, |ui| is_done = Button::new("Done").key("Esc").lit(true).at_least(120.0).show(ui).clicked());
    });
    preferences.set_if_neq(chosen);
    if is_done {
        *dialog = Dialog::None;
    }
}

fn setting(ui: &mut Ui, name: &str, about: &str, controls: impl FnOnce(&mut Ui)) {
    ui.separator();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(NAMES_WIDTH);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(theme::strong(name));
            ui.label(theme::small(about));
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 30.0),
            Layout::left_to_right(Align::Center),
            controls,
        );
    });
}

fn choose<T: Copy + PartialEq>(ui: &mut Ui, offers: &[(&str, T)], now: &mut T) {
    for (label, offer) in offers {
        if Button::chip(label).lit(now == offer).show(ui).clicked() {
            *now = *offer;
        }
    }
}

fn show_scale(ui: &mut Ui, scale: &mut Scale) {
    let window = window_size(ui);
    choose(ui, &[("Automatic", Scale::Automatic)], scale);
    let steps = [
        ("Smaller", scale.smaller(window), "That is the smallest."),
        ("Larger", scale.larger(window), "The window has no room for more."),
    ];
    for (label, next, why_not) in steps {
        if Button::chip(label).show_if(ui, next.map(|_| ()).ok_or(why_not.into())) {
            *scale = next.unwrap_or(*scale);
        }
    }
    ui.label(theme::strong(format!(" {:.0}%", scale.factor(window) * 100.0)));
}
