//! What is drawn over and under the troops: who can act, and the measurements.

use adelante_art::{self as art, Drawing, Rgba, Style};
use adelante_engine::{
    Choice, Field, FieldKind, Gesture, Happening, Mark, Order, Presence, Subject, TokenKind, Tone, UnitId, Value, View,
};
use adelante_geometry::{Bounds, Outline, Path, Pose};
use adelante_play::{Game, Mode, OrderInput, Proposal, Question, Target, goal_of, mission_marks};
use adelante_ui::frame::UpdateSet;
use bevy::prelude::*;

use super::shading;
use crate::render::{Layer, LayerWriter, changed};
use crate::shown::{ShownTable, table_is_shown};
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    let systems = (paint_highlights, paint_targets, paint_measurements);
    app.add_systems(Update, systems.in_set(UpdateSet::Table).run_if(table_is_shown));
}

fn paint_highlights(
    shown: ShownTable,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<(u64, Option<Subject>, Vec<UnitId>, bool, Style, f64)>>,
) {
    let selected = order_input.draft.selected();
    let scale = viewport.points_per_inch();
    // While a choice is armed, only what it can be given to should stand out.
    let is_armed = matches!(order_input.draft.mode(), Mode::Armed { .. });
    let group = order_input.draft.group(game.view());
    if !changed(&mut drawn, (shown.revision(), selected, group.to_vec(), is_armed, shown.style(), scale)) {
        return;
    }
    let ring = |centre, radius| art::marks(&[Mark::Circle { centre, radius, tone: Tone::Plan }], scale);
    let ready = game.question().filter(|_| !is_armed).into_iter().flat_map(Question::ready_units);
    let glows = ready.filter_map(|unit| shown.standing(unit.id)).map(|unit| match unit.presence {
        Presence::Waiting(entry) => ring(entry.at, 1.2),
        _ if selected == Some(Subject::Unit(unit.id)) => Drawing::default(),
        _ => art::can_act(unit, shown.style(), scale),
    });
    let selection = match selected {
        Some(Subject::Unit(id)) => shown.standing(id).map(|unit| art::selection(unit, scale)),
        Some(Subject::Token(id)) => game.view().token(id).map(|token| ring(token.at, 0.9)),
        _ => None,
    };
    let picked_out = group.iter().filter_map(|id| shown.standing(*id)).map(|unit| art::selection(unit, scale));
    layer_writer.paint(Layer::Highlights, &glows.chain(selection).chain(picked_out).collect());
}

fn paint_measurements(
    shown: ShownTable,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<(Vec<Mark>, f64)>>,
) {
    let marks = measurements(&game, shown.view(), &order_input);
    let scale = viewport.points_per_inch();
    if changed(&mut drawn, (marks.clone(), scale)) {
        let is_zone = |mark: &Mark| matches!(mark, Mark::Arc { .. } | Mark::Circle { .. } | Mark::Area(..));
        let (zones, lines): (Vec<_>, Vec<_>) = marks.into_iter().partition(is_zone);
        layer_writer.paint(Layer::Zones, &art::marks(&zones, scale).clipped(game.view().ground.bounds()));
        layer_writer.paint(Layer::Measurements, &art::marks(&lines, scale));
    }
}

/// Every mark that the selection, the choice in hand and its preview call for.
pub fn measurements(game: &Game, on_table: &View, order_input: &OrderInput) -> Vec<Mark> {
    if order_input.recalled.is_some() || order_input.is_reading() || order_input.measuring.tool.is_some() {
        return Vec::new();
    }
    let view = game.view();
    let draft = &order_input.draft;
    // A field of fire helps to pick a spot, but is left behind by a move.
    let is_picking_spot = game.question().and_then(|question| draft.field_of(draft.armed(question)?));
    let is_picking_spot = is_picking_spot.is_some_and(|field| field.kind == FieldKind::Point);
    let own = match draft.selected() {
        Some(Subject::Unit(id)) if !draft.is_under_way() || is_picking_spot => view.unit(id).map(|unit| &unit.marks),
        Some(Subject::Token(id)) => view.token(id).map(|token| &token.marks),
        _ => None,
    };
    let mut marks = own.cloned().unwrap_or_default();
    let aimed =
        game.question().zip(order_input.target).and_then(|(question, target)| draft.choice_at(question, target));
    if aimed.is_some_and(|choice| choice.gesture == Gesture::Drag) {
        // The ranges from where it stands say nothing about where it is going.
        marks.retain(|mark| !matches!(mark, Mark::Tag(..)));
    }
    marks.extend(choices_in_hand(game, order_input).flat_map(|choice| choice.marks.iter().cloned()));
    marks.extend(set_up_zones(game, order_input).chain(mine_marks(on_table, order_input)));
    marks.extend(order_input.intent_marks(game).into_iter().chain(order_input.refused_pieces(game)));
    marks.extend(dice_marks(game));
    marks.extend(outlook_tags(order_input).chain(group_marks(game, order_input)));
    marks.extend(draft.waypoints().iter().map(|at| Mark::Circle { centre: *at, radius: 0.3, tone: Tone::Plan }));
    let in_hand = order_input
        .briefing
        .as_ref()
        .zip(order_input.target)
        .and_then(|(briefing, target)| briefing.mission_at(view, target));
    for unit in order_input.picked_units(game) {
        marks.extend(
            in_hand.or(game.mission_of(unit)).into_iter().flat_map(|mission| mission_marks(view, unit, mission)),
        );
    }
    match &order_input.proposal {
        Some(Proposal { verdict: Ok(preview), .. }) => marks.extend(preview.marks.iter().cloned()),
        Some(Proposal { order, .. }) => marks.extend(order.values.iter().filter_map(refused_facing)),
        None => {}
    }
    // A wash that is called for twice must not come out twice as thick.
    let is_first = |(place, mark): &(usize, &Mark)| !marks[..*place].contains(mark);
    marks.iter().enumerate().filter(is_first).map(|(_, mark)| mark.clone()).collect()
}

/// The unit that real dice are wanted for, and what its order is doing.
fn dice_marks(game: &Game) -> Vec<Mark> {
    const MARGIN: f64 = 1.2;
    let Some(wait) = game.dice_wait() else { return Vec::new() };
    let view = game.view();
    let is_plain = |mark: &&Mark| matches!(mark, Mark::Route(..) | Mark::Shot(_));
    let intended = wait.intention(view.viewer).into_iter().flat_map(|preview| &preview.marks);
    let mut marks: Vec<Mark> = intended.filter(is_plain).cloned().collect();
    for event in wait.events(view.viewer) {
        match &event.happening {
            Happening::Moved { path, .. } => marks.push(Mark::Route(path.clone(), Tone::Plan)),
            Happening::Fired { lines, .. } => marks.extend(lines.iter().copied().map(Mark::Shot)),
            _ => {}
        }
    }
    let thrower = wait.request.thrower.unit.and_then(|unit| view.unit(unit)).filter(|unit| !unit.figures.is_empty());
    let spots = thrower.map(|unit| unit.figures.iter().map(|figure| figure.base.at()));
    marks.extend(spots.map(|spots| Mark::Area(Outline::hull(spots, MARGIN, 16), Tone::Plan)));
    marks
}

/// The rings of each lit mine, and of any other that is under the cursor.
fn mine_marks(on_table: &View, order_input: &OrderInput) -> impl Iterator<Item = Mark> {
    let pointed_at = order_input.target.and_then(Target::subject);
    on_table.scene.tokens.iter().flat_map(move |token| {
        let is_lit = token.kind == TokenKind::LitMine;
        let rings = token.marks.iter().filter(move |_| is_lit || pointed_at == Some(Subject::Token(token.id)));
        rings.cloned().chain(is_lit.then(|| Mark::Tag(token.at, "The fuse is lit".into())))
    })
}

/// Where the side may set up, until something is picked that has marks of its own.
fn set_up_zones<'a>(game: &'a Game, order_input: &OrderInput) -> impl Iterator<Item = Mark> + use<'a> {
    let is_idle = order_input.draft.selected().is_none() && *order_input.draft.mode() == Mode::Pointing;
    let question = game.question().filter(|question| question.decision.is_set_up && is_idle);
    let choices = question.into_iter().flat_map(|question| &question.decision.choices);
    let marks = choices.filter(|choice| choice.gesture == Gesture::Drag).flat_map(|choice| &choice.marks);
    marks.filter(|mark| matches!(mark, Mark::Area(..))).cloned()
}

/// The names of the selected unit's reaches and its chance against each target, until one of them is aimed at.
fn outlook_tags(order_input: &OrderInput) -> impl Iterator<Item = Mark> {
    let OrderInput { outlook, draft, .. } = order_input;
    let is_open = !order_input.is_on_a_target() && !matches!(draft.mode(), Mode::Dragging { .. } | Mode::Pivoting);
    let labels = outlook.reach_labels.iter().filter(|_| !shading::reaches(order_input).is_empty());
    // A move has tags of its own, for the shots from where it ends.
    let chances = outlook.chances.iter().filter(|_| order_input.proposal.is_none());
    chances.map(|(_, tag)| tag).chain(labels).filter(move |_| is_open).cloned()
}

/// The box that is being drawn round units, and an arrow for each that has yet to move with its group.
fn group_marks(game: &Game, order_input: &OrderInput) -> Vec<Mark> {
    let corners = |Bounds { min, max }| Outline::from(vec![min, min.with_x(max.x), max, min.with_y(max.y)]);
    let arrow = |order: &Order| {
        let unit = order.subject.unit()?;
        Some(Mark::Route(Path::new(game.view().unit(unit)?.pose()?.at, [goal_of(order)?.at]), Tone::Beyond))
    };
    let own = order_input.marches.iter().filter(|march| Some(march.side) == game.answering_side());
    let lasso = order_input.lasso.map(|bounds| Mark::Area(corners(bounds), Tone::Guide));
    own.flat_map(|march| &march.pending).filter_map(arrow).chain(lasso).collect()
}

/// A refusal has no marks, and the player still needs to see which way the thing is turned.
fn refused_facing(value: &Value) -> Option<Mark> {
    let pose = match value {
        Value::Placement(pose) => *pose,
        Value::Path { waypoints, facing } => Pose::new(*waypoints.last()?, (*facing)?),
        _ => return None,
    };
    Some(Mark::Route(Path::new(pose.at, [pose.offset(2.5, 0.0)]), Tone::Danger))
}

/// The choices that a click on the table could go towards.
fn choices_in_hand<'a>(game: &'a Game, order_input: &'a OrderInput) -> impl Iterator<Item = &'a Choice> {
    let with = |gesture| game.question()?.choice(order_input.draft.selected()?, gesture);
    let armed = game.question().and_then(|question| order_input.draft.armed(question).or(question.amount_choice()));
    if armed.is_some() { [armed, None] } else { [with(Gesture::Drag), with(Gesture::Attack)] }.into_iter().flatten()
}

/// Brackets the units that may be picked: enemies in red and friends in gold.
fn paint_targets(
    shown: ShownTable,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<(u64, Vec<UnitId>, f64)>>,
) {
    let legal = choices_in_hand(&game, &order_input).flat_map(|choice| match order_input.draft.field_of(choice) {
        Some(Field { kind: FieldKind::Unit(legal), .. }) => legal.as_slice(),
        _ => &[],
    });
    let mut targets = legal.copied().collect::<Vec<_>>();
    let scale = viewport.points_per_inch();
    // Once the cursor is on one of them, the rest are only clutter.
    if let Some(aimed_at) = order_input.target.and_then(|target| target.unit).filter(|unit| targets.contains(unit)) {
        targets = vec![aimed_at];
    }
    if changed(&mut drawn, (shown.revision(), targets.clone(), scale)) {
        let rings = targets.iter().filter_map(|id| shown.standing(*id)).map(|unit| {
            let colour = if Some(unit.side) == game.view().waiting_on { Rgba::GOLD } else { Rgba::BLOOD };
            art::target(unit, colour, scale)
        });
        layer_writer.paint(Layer::Targets, &rings.collect());
    }
}
