//! Shaded ground: the selected unit's reach, what the sight tool cannot see, and the terrain's outlines while measuring.

use adelante_art::{self as art, Drawing, Style};
use adelante_engine::{Order, Reach};
use adelante_geometry::Region;
use adelante_platform::tasks::{Pool, Task};
use adelante_play::{Anchor, Game, Lookout, Mode, OrderInput, Tool};
use adelante_ui::frame::UpdateSet;
use bevy::prelude::*;

use crate::render::{Layer, LayerWriter, changed};
use crate::shown::{ShownTable, table_is_shown};
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_reach, paint_outlines, paint_dead_ground).in_set(UpdateSet::Table).run_if(table_is_shown),
    );
}

/// The reaches to show: none while the player is about something other than picking a place.
pub fn reaches(order_input: &OrderInput) -> &[Reach] {
    let is_placing = matches!(order_input.draft.mode(), Mode::Pointing | Mode::Dragging { .. } | Mode::Armed { .. });
    let is_placing = is_placing && !order_input.is_on_a_target() && order_input.picking.is_none();
    let is_busy =
        order_input.measuring.tool.is_some() || order_input.briefing.is_some() || order_input.recalled.is_some();
    // A reach is from where the unit stands, by the best way.
    let is_direct = order_input.draft.waypoints().is_empty();
    if is_placing && is_direct && !is_busy && !order_input.is_reading() { &order_input.outlook.reaches } else { &[] }
}

fn paint_reach(
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<Option<(u64, Order, f64)>>>,
) {
    let reaches = reaches(&order_input);
    let scale = viewport.points_per_inch();
    let pace = order_input.outlook.pace.clone().filter(|_| !reaches.is_empty());
    if changed(&mut drawn, pace.map(|pace| (game.revision(), pace, scale))) {
        layer_writer.paint(Layer::Reach, &art::reach(reaches, scale));
    }
}

/// A roof or a slope is not drawn just where the rules have it, so their lines show whenever something is measured.
fn paint_outlines(
    shown: ShownTable,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<Option<(u64, f64)>>>,
) {
    let is_measuring =
        order_input.measuring.tool.is_some() || matches!(order_input.draft.mode(), Mode::Dragging { .. });
    let wanted =
        (is_measuring && shown.style() == Style::Modelled).then(|| (shown.revision(), viewport.points_per_inch()));
    if changed(&mut drawn, wanted) {
        let outlines = wanted.map(|(_, scale)| art::outlines(&shown.view().ground, scale));
        layer_writer.paint(Layer::Outlines, &outlines.unwrap_or_default());
    }
}

/// Sight is traced in the background, one question at a time, so that a great column's does not hold the window up.
#[derive(Default)]
struct Tracing {
    asked: Option<(u64, Anchor)>,
    answer: Option<Task<Region>>,
}

fn paint_dead_ground(
    game: Res<Game>,
    order_input: Res<OrderInput>,
    mut layer_writer: LayerWriter,
    mut tracing: Local<Tracing>,
) {
    let Some(eye) = order_input.measuring.from.filter(|_| order_input.measuring.tool == Some(Tool::Sight)) else {
        if std::mem::take(&mut *tracing).asked.is_some() {
            layer_writer.paint(Layer::DeadGround, &Drawing::default());
        }
        return;
    };
    if let Some(Some(region)) = Task::collect(&mut tracing.answer) {
        layer_writer.paint(Layer::DeadGround, &art::dead_ground(&region));
    }
    if tracing.answer.is_none() && changed(&mut tracing.asked, (game.revision(), eye)) {
        let lookout = Lookout::new(game.view(), eye);
        tracing.answer = Some(Task::start(Pool::Interactive, move || lookout.dead_ground()));
    }
}
