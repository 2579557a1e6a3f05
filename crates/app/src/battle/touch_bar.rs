//! The buttons over the table that stand for keys, while the player is using fingers.

use adelante_play::{Game, OrderInput, Target};
use adelante_table::{TURN_STEP, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::widgets::Button;
use adelante_ui::{theme, touch};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Stroke, Ui, vec2};

use super::mouse::FingerAim;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_touch_bar.in_set(Pass::Table));
}

/// In points.
const MARGIN: f32 = 8.0;
const AIM_RADIUS: f32 = 16.0;
/// The bar goes to the top when the aim is this near the foot of the table.
const ROOM_FOR_AIM: f32 = 90.0;

fn show_touch_bar(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    mut viewport: ResMut<Viewport>,
    mut aim: ResMut<FingerAim>,
) {
    if !touch::is_in_use(&screen) {
        return;
    }
    let table = viewport.area();
    let aimed = aim.spot().map(|spot| viewport.to_screen(spot));
    if let Some(at) = aimed {
        let painter = screen.root_ui("aim").painter().with_clip_rect(table);
        painter.circle_stroke(at, AIM_RADIUS, Stroke::new(2.0, theme::BRIGHT_GOLD));
    }
    let is_in_the_way = aimed.is_some_and(|at| at.y > table.bottom() - ROOM_FOR_AIM);
    let (pivot, at) = match is_in_the_way {
        true => (Align2::CENTER_TOP, table.center_top() + vec2(0.0, MARGIN)),
        false => (Align2::CENTER_BOTTOM, table.center_bottom() - vec2(0.0, MARGIN)),
    };
    let area = Area::new("touch bar".into()).order(egui::Order::Middle).fade_in(false).pivot(pivot).fixed_pos(at);
    area.show(&screen, |ui| {
        ui.horizontal(|ui| match order_input.target {
            Some(target) if aimed.is_some() => show_for_aim(ui, &mut game, &mut order_input, &mut aim, target),
            _ => show_usual(ui, &game, &mut order_input, &mut aim, &mut viewport),
        });
    });
}

fn show_for_aim(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput, aim: &mut FingerAim, target: Target) {
    if Button::new("Cancel").show(ui).clicked() {
        aim.clear();
        if order_input.draft.is_under_way() {
            order_input.cancel();
        }
    }
    if let Some(question) = game.question().filter(|_| !order_input.is_on_a_target()) {
        let draft = &mut order_input.draft;
        if draft.clone().turn(question, target, 0.0) {
            for (label, degrees) in [("Face left", TURN_STEP), ("Face right", -TURN_STEP)] {
                if Button::new(label).show(ui).clicked() {
                    draft.turn(question, target, degrees);
                }
            }
        }
        if draft.choice_at(question, target).and_then(|choice| draft.abreast(choice)).is_some() {
            for (label, more_files) in [("Narrower", -1), ("Wider", 1)] {
                if Button::new(label).show(ui).clicked() {
                    draft.widen(question, more_files);
                }
            }
        }
        if draft.clone().add_waypoint(question, target) && Button::new("Waypoint").show(ui).clicked() {
            draft.add_waypoint(question, target);
            aim.clear();
        }
    }
    if Button::new("Confirm").lit(true).show(ui).clicked() {
        aim.confirm(game, order_input, target);
    }
}

fn show_usual(ui: &mut Ui, game: &Game, order_input: &mut OrderInput, aim: &mut FingerAim, viewport: &mut Viewport) {
    let draft = &order_input.draft;
    let has_work_in_hand = draft.is_under_way()
        || draft.selected().is_some()
        || !draft.group(game.view()).is_empty()
        || order_input.briefing.is_some()
        || order_input.picking.is_some();
    if has_work_in_hand && Button::new("Cancel").show(ui).clicked() {
        order_input.cancel();
    }
    let can_halt_marches = order_input.can_halt_marches(game);
    if (order_input.is_carrying_on() || can_halt_marches) && Button::new("Halt").show(ui).clicked() {
        order_input.stop_carrying_on();
        if can_halt_marches {
            order_input.marches.clear();
        }
    }
    if game.question().is_some_and(|question| question.ready_units().next().is_some()) {
        if Button::new("Select several").lit(aim.is_gathering).show(ui).clicked() {
            aim.is_gathering = !aim.is_gathering;
        }
    } else {
        aim.is_gathering = false;
    }
    if viewport.framing() != Viewport::new(game.view().ground.size).framing()
        && Button::new("Whole table").show(ui).clicked()
    {
        viewport.fit();
    }
}
