//! Tells a test where things are on the screen, in the file that `ADELANTE_PROBE` names.
//!
//! It only looks: every input still comes from the mouse and the keyboard. Positions are in pixels.

use std::path::PathBuf;

use adelante_engine::{FieldKind, Gesture, Subject, UnitView};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use serde_json::{Value, json};

use crate::animation::Playback;
use crate::editor::{self, Editor};
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::machine::Renderer;
use crate::notices::Notices;
use crate::orders::{Desk, prompt};
use crate::picker::Maps;
use crate::table::{Backdrop, Lens};

pub fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("ADELANTE_PROBE") {
        app.insert_resource(Probe { path: path.into(), written: Value::Null });
        app.add_systems(EguiPrimaryContextPass, (start_noting.before(Pass::Begin), write_probe.after(Pass::End)));
    }
}

#[derive(Resource)]
struct Probe {
    path: PathBuf,
    written: Value,
}

#[derive(Clone, Default)]
struct Buttons(Vec<(String, egui::Pos2)>);

/// Records a button that can be seen, if a probe is listening.
pub fn note_button(ui: &egui::Ui, label: &str, rect: egui::Rect) {
    if ui.is_visible() && ui.clip_rect().contains(rect.center()) {
        ui.data_mut(|data| {
            if let Some(mut buttons) = data.remove_temp::<Buttons>(egui::Id::NULL) {
                buttons.0.push((label.to_owned(), rect.center()));
                data.insert_temp(egui::Id::NULL, buttons);
            }
        });
    }
}

fn start_noting(screen: Res<Screen>) {
    listen(&screen);
}

/// The buttons of this frame so far, each with its middle.
pub fn buttons(screen: &Screen) -> Vec<(String, egui::Pos2)> {
    screen.data(|data| data.get_temp::<Buttons>(egui::Id::NULL)).unwrap_or_default().0
}

/// Begins to note a frame's buttons.
pub fn listen(screen: &Screen) {
    screen.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, Buttons::default()));
}

fn write_probe(
    screen: Res<Screen>,
    mut probe: ResMut<Probe>,
    notices: Res<Notices>,
    (backdrop, maps, playback): (Res<Backdrop>, Res<Maps>, Res<Playback>),
    (frames, renderer): (Res<FrameCount>, Res<Renderer>),
    game: Option<Res<Game>>,
    desk: Option<Res<Desk>>,
    lens: Option<Res<Lens>>,
    editor: Option<Res<Editor>>,
) {
    let scale = screen.pixels_per_point();
    let buttons = buttons(&screen);
    let seen = json!({
        "pointer": screen.pointer_hover_pos().map(|pos| pixel(pos, scale)),
        "buttons": buttons.iter().map(|(label, at)| json!({"label": label, "at": pixel(*at, scale)})).collect::<Value>(),
        "notices": notices.on_show().into_iter().map(|notice| notice.text).collect::<Value>(),
        "frame": frames.0,
        "renderer": format!("{:?}", *renderer),
        "is_animating": playback.is_playing(),
        "is_painting": if game.is_some() || editor.is_some() { backdrop.is_painting() } else { maps.is_painting() },
        "editor": editor.filter(|_| game.is_none()).map(|editor| editor::describe(&editor, scale)),
        "battle": game.zip(desk).zip(lens).map(|((game, desk), lens)| describe_battle(&game, &desk, &lens, scale)),
    });
    if seen != probe.written {
        // Renamed into place, so that a reader never finds half a file.
        let partial = probe.path.with_extension("partial");
        if let Err(error) =
            std::fs::write(&partial, seen.to_string()).and_then(|()| std::fs::rename(partial, &probe.path))
        {
            warn_once!("cannot write {}: {error}", probe.path.display());
        }
        probe.written = seen;
    }
}

pub fn pixel(pos: egui::Pos2, scale: f32) -> [i32; 2] {
    [pos.x, pos.y].map(|points| (points * scale).round() as i32)
}

fn describe_battle(game: &Game, desk: &Desk, lens: &Lens, scale: f32) -> Value {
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
            "at": at.map(|at| pixel(lens.to_screen(at), scale)),
            "inches": unit.pose().map(|pose| pose.at.to_array()),
            "strength": unit.strength,
            "is_selected": desk.draft.selected() == Some(Subject::Unit(unit.id)),
            "is_under_cursor": desk.target.and_then(|target| target.unit) == Some(unit.id),
            "can_drag": with(Gesture::Drag).is_some(),
            "targets": targets,
        })
    };
    let verdict = desk.proposal.as_ref().map(|proposal| &proposal.verdict);
    json!({
        "revision": game.revision(),
        "prompt": prompt(game, desk),
        "viewer": format!("{:?}", view.viewer),
        "turn": view.turn,
        "phase": view.scene.phase.and_then(|phase| view.scene.phases.get(phase)),
        "deciding": game.decision().map(|decision| game.side_name(decision.side)),
        "is_over": view.outcome.is_some(),
        "replay": game.review().map(|review| [review.place(), review.last_place()]),
        "log": game.log().len(),
        "last_order": game.last_order().iter().map(ToString::to_string).collect::<Value>(),
        "preview": desk.preview().map(|preview| &preview.headline),
        "refusal": verdict.and_then(|verdict| verdict.as_ref().err()).or(desk.refusal.as_ref()).map(|refusal| &refusal.0),
        "origin": pixel(lens.to_screen(default()), scale),
        "pixels_per_inch": lens.points_per_inch() * f64::from(scale),
        "units": view.scene.units.iter().map(describe_unit).collect::<Value>(),
        "tokens": view.scene.tokens.iter().map(|token| json!({"name": token.name, "at": pixel(lens.to_screen(token.at), scale)})).collect::<Value>(),
    })
}
