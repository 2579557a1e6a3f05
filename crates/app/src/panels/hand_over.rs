//! Two players at one screen: the screen that hides everything, and the banner while one looks alone.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Key, vec2};

use crate::curtain::{Curtain, Reason};
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::table::Lens;
use crate::theme;
use crate::widgets::Button;

pub fn plugin(app: &mut App) {
    let systems = (show_banner, show_hand_over).chain().in_set(Pass::Dialogs);
    app.add_systems(EguiPrimaryContextPass, systems.run_if(resource_exists::<Game>));
}

fn show_hand_over(screen: Res<Screen>, mut game: ResMut<Game>) {
    let Curtain::HandingOver(side, reason) = game.curtain() else { return };
    let (own, other) = (game.side_name(side).to_owned(), game.side_name(side.enemy()).to_owned());
    let whole = screen.viewport_rect();
    screen.layer_painter(egui::LayerId::new(egui::Order::Middle, "curtain".into())).rect_filled(whole, 0, theme::ROOM);
    let area = Area::new("hand-over".into()).order(egui::Order::Foreground).fade_in(false);
    area.anchor(Align2::CENTER_CENTER, vec2(0.0, -30.0)).show(&screen, |ui| {
        ui.set_width(460.0);
        ui.label(theme::title(format!("For {own}’s eyes only"), 38.0).color(theme::side_colour(game.view(), side)));

        ui.label(theme::plain(format!("{other}, please look away until {own} has finished.")).size(15.0));
        ui.add_space(16.0);
        ui.horizontal(|ui| {
            // No key does this: the one that ended the last go might be pressed twice.
            if Button::new(&format!("{other} is not looking")).lit(true).show(ui).clicked() {
                game.hand_over();
            }
            if reason == Reason::Request
                && (Button::new("Cancel").key("Esc").show(ui).clicked()
                    || ui.input(|input| input.key_pressed(Key::Escape)))
            {
                game.end_privacy();
            }
        });
    });
}

fn show_banner(screen: Res<Screen>, lens: Res<Lens>, mut game: ResMut<Game>) {
    let Curtain::Private(side, reason) = game.curtain() else { return };
    let area = Area::new("private".into()).fade_in(false).interactable(reason == Reason::Request);
    area.pivot(Align2::LEFT_TOP).fixed_pos(lens.area().left_top() + vec2(10.0, 6.0)).show(&screen, |ui| {
        theme::card().fill(theme::SECRET_GROUND).inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 24.0;
            ui.horizontal(|ui| {
                let (own, other) = (game.side_name(side), game.side_name(side.enemy()));
                ui.label(theme::strong(format!("{own} only: {other} must not look")));
                if reason == Reason::Request && Button::chip("Done").lit(true).show(ui).clicked() {
                    game.end_privacy();
                }
            });
        });
    });
}
