//! Small notices over the table: a refusal by the cursor, the player's own dice, and the keys that apply.

use adelante_art::Face;
use adelante_engine::{Event, FieldKind, Mark, View};
use adelante_play::{Game, Mode, OrderInput};
use adelante_table::overlays::news;
use adelante_table::{Playback, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::touch;
use adelante_ui::widgets::{self, show_note};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Pos2, Stroke, vec2};

use crate::battle::side_panel::log;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (show_refusal, show_own_dice, show_keys).in_set(Pass::Table));
}

/// About how many of its latest entries the log shows in a small window.
const ENTRIES_IN_SIGHT: usize = 3;
/// More than this would cover too much of the table. The log has the rest.
const MAX_ROWS_OF_DICE: usize = 3;
/// In points: how far the cursor may go from where an order was refused, and still be told why.
const STRAYING: f32 = 30.0;

/// A refusal that has been given stays by the cursor only until that is taken elsewhere.
fn show_refusal(screen: Res<Screen>, mut order_input: ResMut<OrderInput>, mut given_at: Local<Option<Pos2>>) {
    let Some(pos) = screen.pointer_hover_pos() else { return };
    *given_at = order_input.refusal.as_ref().map(|_| given_at.unwrap_or(pos));
    if given_at.take_if(|at| at.distance(pos) > STRAYING).is_some() {
        order_input.refusal = None;
    }
    let foreseen =
        order_input.proposal.as_ref().filter(|_| order_input.target.is_some()).map(|proposal| &proposal.verdict);
    if let Some(refusal) = order_input.refusal.as_ref().or(foreseen.and_then(|verdict| verdict.as_ref().err())) {
        let text = theme::plain(&refusal.0).color(theme::DANGER);
        show_note(&screen, "refusal", pos + vec2(16.0, 18.0), Align2::LEFT_TOP, text);
    }
}

/// Keeps the dice of the player's last order in sight while the computer's doings push them up the log.
fn show_own_dice(
    screen: Res<Screen>,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    playback: Res<Playback>,
) {
    let rows_of = |event: &Event| event.rolls.len() + usize::from(!event.cards.is_empty());
    let own = game.last_order().split(log::is_heading).next().unwrap_or_default();
    let mut rows = 0;
    let fits = |event: &&Event| {
        let is_first = rows == 0;
        rows += rows_of(event);
        is_first || rows <= MAX_ROWS_OF_DICE
    };
    let events: Vec<&Event> = own.iter().filter(|event| rows_of(event) > 0).take_while(fits).collect();
    let is_busy = order_input.draft.is_under_way()
        || news::is_aiming(&order_input)
        || order_input.recalled.is_some()
        || playback.is_playing();
    // What follows a pass is the umpire's doing.
    if events.is_empty()
        || is_busy
        || game.news().len() <= ENTRIES_IN_SIGHT
        || game.has_passed()
        || game.view().outcome.is_some()
    {
        return;
    }
    let id = egui::Id::new("own dice");
    let size = screen.memory(|memory| memory.area_rect(id)).map_or(vec2(300.0, 150.0), |rect| rect.size());
    let Some((corner, rect)) = free_corner(game.view(), &news::tags(&game, &order_input, &playback), &viewport, size)
    else {
        return;
    };
    let area = Area::new(id).interactable(false).fade_in(false).pivot(corner);
    area.fixed_pos(corner.pos_in_rect(&rect)).show(&screen, |ui| {
        if screen.pointer_hover_pos().is_some_and(|pos| rect.contains(pos)) {
            ui.set_opacity(0.12);
        }
        theme::card().fill(theme::PANEL).stroke(Stroke::new(1.0, theme::RULE)).show(ui, |ui| {
            ui.set_width(280.0);
            ui.add_space(-5.0);
            widgets::heading(ui, "Your last order");
            events.iter().for_each(|event| _ = log::show_event(ui, game.view(), event));
        });
    });
}

/// A corner where a card of this size hides no figure and no tag. If there is none, the log must do.
fn free_corner(view: &View, tags: &[Mark], viewport: &Viewport, size: egui::Vec2) -> Option<(Align2, egui::Rect)> {
    let room = viewport.area().shrink2(vec2(12.0, 34.0));
    let figures = view.scene.units.iter().flat_map(|unit| &unit.figures).map(|figure| figure.base.at());
    let tags = tags.iter().filter_map(|tag| if let Mark::Tag(at, _) = tag { Some(*at) } else { None });
    let spots: Vec<Pos2> = figures.chain(tags).map(|spot| viewport.to_screen(spot)).collect();
    let margin = 20.0 + viewport.points_per_inch() as f32;
    [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_TOP]
        .into_iter()
        .map(|corner| (corner, corner.align_size_within_rect(size, room)))
        .find(|(_, rect)| !spots.iter().any(|spot| rect.expand(margin).contains(*spot)))
}

fn show_keys(screen: Res<Screen>, game: Res<Game>, order_input: Res<OrderInput>, viewport: Res<Viewport>) {
    if touch::is_in_use(&screen) {
        return;
    }
    let Some((question, target)) = game.question().zip(order_input.target) else { return };
    let draft = &order_input.draft;
    let turn = if draft.is_under_way() { "Wheel, Q or E: turn" } else { "Q or E: turn" };
    let choice = draft.choice_at(question, target);
    let turn = match choice.and_then(|choice| draft.abreast(choice)) {
        Some(abreast) => format!("{turn}  ·  X or C: front of {}", abreast.files),
        None => turn.into(),
    };
    let field = choice.and_then(|choice| draft.field_of(choice));
    let keys = match field.map(|field| &field.kind).filter(|_| *draft.mode() != Mode::Pivoting) {
        Some(FieldKind::Path) => format!("{turn}  ·  Space or right-click: waypoint  ·  Esc: cancel"),
        Some(FieldKind::Placement(_)) => format!("{turn}  ·  Esc: cancel"),
        _ if draft.moving_group(question).is_some() => format!("{turn}  ·  Space: waypoint  ·  Esc: cancel"),
        _ if draft.is_under_way() => "Esc: cancel".into(),
        _ => return,
    };
    let painter = screen.layer_painter(egui::LayerId::new(egui::Order::Middle, "keys".into()));
    let words = painter.layout_no_wrap(keys, theme::font(Face::Sans, 12.0), theme::TEXT);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(viewport.area().right_bottom() - vec2(16.0, 8.0), words.size());
    painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), theme::CORNER, theme::PANEL);
    painter.galley(rect.min, words, theme::TEXT);
}
