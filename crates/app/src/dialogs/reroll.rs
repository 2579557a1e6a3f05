//! Picking a roll to be made again: at one screen from the battle's own history, and over a link from the server's list.

use adelante_engine::PastRoll;
use adelante_net::{Connection, ListedRoll, Request, ToServer};
use adelante_platform::{Notices, Severity};
use adelante_play::Game;
use adelante_table::table_is_shown;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Label, ScrollArea};

use crate::navigation::{ActiveScreen, Dialog};

pub fn plugin(app: &mut App) {
    let systems = (overrule_roll.run_if(in_state(ActiveScreen::Battle)), request_reroll.run_if(table_is_shown));
    app.add_systems(EguiPrimaryContextPass, systems.chain().in_set(Pass::Dialogs));
}

const WIDTH: f32 = 620.0;
const LIST_HEIGHT: f32 = 380.0;

fn overrule_roll(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    notices: Res<Notices>,
    mut found: Local<Option<Vec<PastRoll>>>,
) {
    if *dialog != Dialog::Overruling || game.is_remote() {
        *found = None;
        return;
    }
    let rolls = found.get_or_insert_with(|| game.recent_rolls());
    let listed: Vec<_> = rolls.iter().map(ListedRoll::from).collect();
    let list = RollList {
        title: "Re-roll, or set the dice",
        help: "The battle goes back to the roll that you pick. Then type its faces, or have it rolled afresh.",
        rolls: Some(&listed),
    };
    let Some(place) = list.show(&screen, &game, &mut dialog) else { return };
    if let Err(refusal) = game.overrule(rolls[place].clone()) {
        notices.post(Severity::Error, refusal.0);
    }
}

fn request_reroll(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    notices: Res<Notices>,
    mut asked_at: Local<Option<u64>>,
) {
    let revision = game.revision();
    let Some(client) = game.client_mut().filter(|_| *dialog == Dialog::Overruling) else {
        *asked_at = None;
        return;
    };
    if *client.connection() != Connection::Open {
        *asked_at = None;
    } else if asked_at.replace(revision) != Some(revision) {
        client.send(&ToServer::ListRolls);
    }
    let list = RollList {
        title: "Re-roll",
        help: "If the other player agrees, the battle goes back to the roll that you pick, and the server rolls it afresh.",
        rolls: game.client().and_then(|client| client.rolls()),
    };
    let Some(place) = list.show(&screen, &game, &mut dialog) else { return };
    if let Err(refusal) = game.request(Request::Reroll(place)) {
        notices.post(Severity::Error, refusal.0);
    }
}

struct RollList<'a> {
    title: &'a str,
    help: &'a str,
    /// Absent until the server has sent them.
    rolls: Option<&'a [ListedRoll]>,
}

impl RollList<'_> {
    /// The place of the roll that is picked, which also closes the dialog.
    fn show(&self, screen: &Screen, game: &Game, dialog: &mut ResMut<Dialog>) -> Option<usize> {
        let mut picked = None;
        let mut should_close = false;
        should_close |= modal(screen, "overruling", WIDTH, |ui| {
            ui.label(theme::title(self.title, 26.0));
            ui.label(theme::muted(match self.rolls {
                None => "Asking the server…",
                Some([]) => "Nothing has been rolled in the open yet.",
                Some(_) => self.help,
            }));
            ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
                for (place, roll) in self.rolls.unwrap_or_default().iter().enumerate() {
                    ui.horizontal(|ui| {
                        if Button::chip("Again").show(ui).clicked() {
                            picked = Some(place);
                        }
                        ui.label(theme::strong(game.name_of(roll.thrower).unwrap_or_default()));
                        ui.add(Label::new(theme::plain(&roll.words).size(12.0)).truncate());
                    });
                }
            });
            buttons(ui, |ui| should_close = Button::new("Let them stand").key("Esc").lit(true).show(ui).clicked());
        });
        if should_close || picked.is_some() {
            **dialog = Dialog::None;
        }
        picked
    }
}
