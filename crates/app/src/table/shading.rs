//! Shaded ground: the selected unit's reach, and what the sight tool cannot see.

use adelante_art::{self as art, Drawing};
use adelante_engine::{Order, Reach};
use adelante_geometry::Region;
use bevy::prelude::*;

use super::Lens;
use super::layers::{Easel, Layer, changed};
use crate::frame::{Stage, table_is_shown};
use crate::game::Game;
use crate::job::Job;
use crate::measuring::{Anchor, Lookout, Tool};
use crate::notices::Notices;
use crate::orders::{Desk, Mode};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_reach, paint_dead_ground).in_set(Stage::Table).run_if(table_is_shown));
}

/// The reaches to show: none while the player is about something other than a move.
pub fn reaches(desk: &Desk) -> &[Reach] {
    let is_moving = matches!(desk.draft.mode(), Mode::Pointing | Mode::Dragging { .. });
    let is_busy = desk.measuring.tool.is_some() || desk.briefing.is_some() || desk.recalled.is_some();
    // A reach is from where the unit stands, by the best way.
    let is_direct = desk.draft.waypoints().is_empty();
    if is_moving && is_direct && !is_busy && !desk.is_reading() { &desk.outlook.reaches } else { &[] }
}

fn paint_reach(
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut easel: Easel,
    mut drawn: Local<Option<Option<(u64, Order, f64)>>>,
) {
    let (reaches, scale) = (reaches(&desk), lens.points_per_inch());
    let pace = desk.outlook.pace.clone().filter(|_| !reaches.is_empty());
    if changed(&mut drawn, pace.map(|pace| (game.revision(), pace, scale))) {
        easel.paint(Layer::Reach, &art::reach(reaches, scale));
    }
}

/// Sight is traced on a thread, one question at a time, so that a great column's does not hold the window up.
#[derive(Default)]
struct Tracing {
    asked: Option<(u64, Anchor)>,
    answer: Option<Job<Region>>,
}

fn paint_dead_ground(
    game: Res<Game>,
    desk: Res<Desk>,
    notices: Res<Notices>,
    mut easel: Easel,
    mut tracing: Local<Tracing>,
) {
    let Some(eye) = desk.measuring.from.filter(|_| desk.measuring.tool == Some(Tool::Sight)) else {
        if std::mem::take(&mut *tracing).asked.is_some() {
            easel.paint(Layer::DeadGround, &Drawing::default());
        }
        return;
    };
    if let Some(Some(region)) = Job::collect(&mut tracing.answer) {
        easel.paint(Layer::DeadGround, &art::dead_ground(&region));
    }
    if tracing.answer.is_none() && changed(&mut tracing.asked, (game.revision(), eye)) {
        let lookout = Lookout::new(game.view(), eye);
        tracing.answer = Some(Job::start(&notices, move || lookout.dead_ground()));
    }
}
