//! One player's request to the other over a link.

use adelante_engine::Refusal;
use adelante_net::{Proposal, ProposalKind};
use adelante_platform::{Notices, Severity};
use adelante_play::Game;
use adelante_table::{Viewport, table_is_shown};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, NARROW, buttons};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Area, Stroke, Ui, vec2};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_proposal.run_if(table_is_shown).in_set(Pass::Dialogs));
}

/// It is a card and no dialog, so that the players can look at the table and talk it over, or leave.
fn show_proposal(screen: Res<Screen>, viewport: Res<Viewport>, mut game: ResMut<Game>, notices: Res<Notices>) {
    let Some(proposal) = game.proposal().cloned().filter(|_| game.review().is_none()) else { return };
    let Some(client) = game.client().filter(|client| client.unconfirmed().is_none()) else { return };
    let own = client.side();
    let area = Area::new("proposal".into()).fade_in(false).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(viewport.area().center_bottom() - vec2(0.0, 70.0)).show(&screen, |ui| {
        theme::dialog().stroke(Stroke::new(1.0, theme::GOLD)).show(ui, |ui| {
            ui.set_width(NARROW.min(viewport.area().width() - 60.0));
            ui.label(theme::title(title_of(&game, &proposal), 22.0));
            ui.label(theme::plain(&proposal.words));
            if game.would_undo_own_orders() {
                ui.label(
                    theme::plain("The secret orders that you have given since would be undone too.")
                        .color(theme::SECRET),
                );
            }
            let Some(own) = own else { return };
            buttons(ui, |ui| {
                if let Some(Err(refusal)) = show_answers(ui, &mut game, proposal.kind, own == proposal.by) {
                    notices.post(Severity::Error, refusal.0);
                }
            });
        });
    });
}

fn title_of(game: &Game, proposal: &Proposal) -> String {
    let asker = game.side_name(proposal.by);
    match proposal.kind {
        ProposalKind::Undo => format!("{asker} asks to undo an order"),
        ProposalKind::Concession => format!("{asker} offers to concede"),
        ProposalKind::Ruling | ProposalKind::GraveRuling => format!("{asker} asks for an umpire’s ruling"),
    }
}

/// No key answers: it may come just as one is pressed for something else.
fn show_answers(ui: &mut Ui, game: &mut Game, kind: ProposalKind, is_asker: bool) -> Option<Result<(), Refusal>> {
    if is_asker {
        return Button::new("Withdraw").show(ui).clicked().then(|| game.decline());
    }
    let (yes, no) = if kind == ProposalKind::Concession { ("Accept", "Fight on") } else { ("Agree", "No") };
    let mut answer = None;
    if Button::new(yes).lit(true).show(ui).clicked() {
        answer = Some(game.agree());
    }
    let help = "You are not asked again until play goes on, unless a secret would be shown.";
    if kind == ProposalKind::Ruling && Button::new("To this and the rest").show(ui).on_hover_text(help).clicked() {
        answer = Some(game.trust_umpire());
    }
    if Button::new(no).show(ui).clicked() {
        answer = Some(game.decline());
    }
    answer
}
