//! Handing units to the computer, and following its hint.

use adelante_engine::UnitId;
use adelante_play::{Briefing, Game, MissionKind, OrderInput};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::choices::press;

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    let Some(side) = game.aided_side() else { return };
    let is_own = |unit: &UnitId| {
        let unit = game.view().unit(*unit);
        unit.is_some_and(|it| it.side == side && it.place().is_some())
    };
    let units: Vec<UnitId> = order_input.picked_units(game).into_iter().filter(is_own).collect();
    order_input.briefing.take_if(|briefing| briefing.units != units);
    let mission = units.iter().find_map(|unit| game.mission_of(*unit));
    widgets::grid(ui, |ui| {
        if !units.is_empty() && game.decision().is_some() {
            let label = if mission.is_some() { "New mission" } else { "Hand over" };
            let help = "The computer gives its orders, for a mission that you choose, until you take it back.";
            if press(ui, Button::new(label).lit(order_input.briefing.is_some()), help).clicked() {
                order_input.briefing =
                    order_input.briefing.is_none().then(|| Briefing { units: units.clone(), mission_kind: None });
            }
        }
        if mission.is_some() && press(ui, Button::new("Take back"), "You give its orders again.").clicked() {
            game.assign(&units, None);
        }
        if game.hint().is_some()
            && order_input.draft.selected().is_none()
            && press(ui, Button::new("Do that").coloured(theme::GOLD), "Give the order that is shown.").clicked()
            && let Some(order) = game.follow_hint()
        {
            order_input.give_at_once(game, order);
        }
    });
    if let Some(briefing) = &mut order_input.briefing {
        show_mission_kinds(ui, briefing);
    } else if let Some(mission) = mission {
        ui.label(
            theme::small(format!(
                "In the computer’s hands. Mission: {}.",
                MissionKind::of(mission).name().to_lowercase()
            ))
            .color(theme::GOLD),
        );
    } else if let Some(reason) =
        game.hint().and_then(|hint| hint.reason.as_ref()).filter(|_| order_input.draft.selected().is_none())
    {
        ui.label(theme::plain(format!("Hint: {reason}")).color(theme::GOLD));
    }
}

fn show_mission_kinds(ui: &mut Ui, briefing: &mut Briefing) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        for mission_kind in MissionKind::ALL {
            let chip = Button::chip(mission_kind.name()).lit(briefing.mission_kind == Some(mission_kind));
            if chip.show(ui).on_hover_text(format!("Then click {}.", mission_kind.asks_for())).clicked() {
                briefing.mission_kind = Some(mission_kind);
            }
        }
    });
    let advice = briefing
        .mission_kind
        .map_or("Choose a mission.".into(), |mission_kind| format!("Click {}.", mission_kind.asks_for()));
    ui.label(theme::plain(advice).color(theme::GOLD));
}
