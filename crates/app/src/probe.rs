//! Tells a test where things are on the screen, in the file that `ADELANTE_PROBE` names, or through the page.
//!
//! It only looks: every input still comes from the mouse and the keyboard. Positions are in pixels.

use std::path::{Path, PathBuf};

use adelante_editor::Editor;
use adelante_engine::{FieldKind, Gesture, Subject, UnitView, Wanted};
use adelante_net::Connection;
use adelante_platform::{IS_BROWSER, Notices, browser};
use adelante_play::{Game, OrderInput, prompt};
use adelante_table::{Backdrop, Playback, SpriteAtlas, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::probe;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use serde_json::{Value, json};

use crate::picker::Maps;

pub fn plugin(app: &mut App) {
    let path = std::env::var_os("ADELANTE_PROBE").map(PathBuf::from);
    if path.is_some() || IS_BROWSER && browser::has_probe() {
        app.insert_resource(Probe { path, written: Value::Null });
        app.add_systems(EguiPrimaryContextPass, (start_noting.before(Pass::Begin), write_probe.after(Pass::End)));
    }
}

#[derive(Resource)]
struct Probe {
    /// Absent in a browser.
    path: Option<PathBuf>,
    written: Value,
}

fn start_noting(screen: Res<Screen>) {
    probe::listen(&screen);
}

fn write_probe(
    screen: Res<Screen>,
    mut probe: ResMut<Probe>,
    notices: Res<Notices>,
    backdrop: Res<Backdrop>,
    maps: Res<Maps>,
    playback: Res<Playback>,
    frames: Res<FrameCount>,
    atlas: Res<SpriteAtlas>,
    game: Option<Res<Game>>,
    order_input: Option<Res<OrderInput>>,
    viewport: Option<Res<Viewport>>,
    editor: Option<Res<Editor>>,
) {
    let scale = screen.pixels_per_point();
    let buttons = probe::buttons(&screen);
    let seen = json!({
        "pointer": screen.pointer_hover_pos().map(|pos| probe::pixel(pos, scale)),
        "buttons": buttons.iter().map(|(label, at)| json!({"label": label, "at": probe::pixel(*at, scale)})).collect::<Value>(),
        "notices": notices.on_show().into_iter().map(|notice| notice.text).collect::<Value>(),
        "frame": frames.0,
        "is_animating": playback.is_playing(),
        "is_painting": if game.is_some() || editor.is_some() { backdrop.is_painting() || atlas.is_painting() } else { maps.is_painting() },
        "editor": editor.filter(|_| game.is_none()).map(|editor| editor.describe(scale)),
        "battle": game.zip(order_input).zip(viewport).map(|((game, order_input), viewport)| describe_battle(&game, &order_input, &viewport, scale)),
    });
    if seen != probe.written {
        match &probe.path {
            Some(path) => write_file(path, &seen),
            None => browser::tell_probe(&seen.to_string()),
        }
        probe.written = seen;
    }
}

/// It is renamed into place, so that a reader never finds half a file.
fn write_file(path: &Path, seen: &Value) {
    let partial = path.with_extension("partial");
    if let Err(error) = std::fs::write(&partial, seen.to_string()).and_then(|()| std::fs::rename(partial, path)) {
        warn_once!("cannot write {}: {error}", path.display());
    }
}

fn describe_battle(game: &Game, order_input: &OrderInput, viewport: &Viewport, scale: f32) -> Value {
    let view = game.view();
    let name = |id| view.unit(id).map(|unit: &UnitView| &unit.name);
    let describe_unit = |unit: &UnitView| {
        let with = |gesture| game.question()?.choice(Subject::Unit(unit.id), gesture);
        let targets = match with(Gesture::Attack).and_then(|choice| choice.fields.first()).map(|field| &field.kind) {
            Some(FieldKind::Unit(legal)) => legal.iter().filter_map(|id| name(*id)).collect(),
            _ => Vec::new(),
        };
        let entry = unit.place().filter(|_| unit.pose().is_none()).map(|entry| entry.at);
        let at = unit.figures.first().map(|figure| figure.base.at()).or(entry);
        json!({
            "name": unit.name,
            "side": game.side_name(unit.side),
            "at": at.map(|at| probe::pixel(viewport.to_screen(at), scale)),
            "inches": unit.pose().map(|pose| pose.at.to_array()),
            "strength": unit.strength,
            "is_selected": order_input.draft.selected() == Some(Subject::Unit(unit.id)),
            "is_under_cursor": order_input.target.and_then(|target| target.unit) == Some(unit.id),
            "can_drag": with(Gesture::Drag).is_some(),
            "targets": targets,
        })
    };
    let verdict = order_input.proposal.as_ref().map(|proposal| &proposal.verdict);
    json!({
        "revision": game.revision(),
        "prompt": prompt(game, order_input),
        "viewer": format!("{:?}", view.viewer),
        "turn": view.turn,
        "phase": view.scene.phase.and_then(|phase| view.scene.phases.get(phase)),
        "deciding": game.decision().map(|decision| game.side_name(decision.side)),
        "dice": game.dice_wait().map(|wait| match &wait.request.wanted {
            Wanted::Dice(throw) => json!({"count": throw.count(), "sides": throw.sides()}),
            Wanted::Card { left, .. } => json!({"cards": left.iter().map(ToString::to_string).collect::<Value>()}),
        }),
        "is_over": view.outcome.is_some(),
        "link": game.client().map(|client| json!({
            "is_open": *client.connection() == Connection::Open,
            "is_busy": client.unconfirmed().is_some() || !client.waiting_news().is_empty(),
            "chat": client.chat().iter().map(|line| line.text.as_str()).collect::<Value>(),
            "proposal": client.proposal().map(|proposal| &proposal.words),
            "pointers": game.other_pointers().into_iter().map(|(_, pointer)| json!(pointer)).collect::<Value>(),
        })),
        "replay": game.review().map(|review| [review.place(), review.last_place()]),
        "log": game.log().len(),
        "last_order": game.last_order().iter().map(ToString::to_string).collect::<Value>(),
        "preview": order_input.preview().map(|preview| &preview.headline),
        "refusal": verdict.and_then(|verdict| verdict.as_ref().err()).or(order_input.refusal.as_ref()).or(order_input.typed_dice.refusal.as_ref()).map(|refusal| &refusal.0),
        "origin": probe::pixel(viewport.to_screen(default()), scale),
        "pixels_per_inch": viewport.points_per_inch() * f64::from(scale),
        "units": view.scene.units.iter().map(describe_unit).collect::<Value>(),
        "tokens": view.scene.tokens.iter().map(|token| json!({"name": token.name, "at": probe::pixel(viewport.to_screen(token.at), scale)})).collect::<Value>(),
    })
}
