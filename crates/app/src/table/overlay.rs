//! What is drawn over and under the troops: who can act, what has just happened, and the measurements.

use adelante_art::{self as art, Drawing};
use adelante_engine::{FieldKind, Gesture, Happening, Mark, Presence, Subject, Tone, UnitView, Value};
use adelante_geometry::{Outline, Path, Point, Pose};
use bevy::prelude::*;

use super::Lens;
use super::layers::{Easel, Layer, changed};
use crate::frame::{Stage, table_is_shown};
use crate::game::Game;
use crate::orders::{Desk, Mode, Proposal, Question};

pub fn plugin(app: &mut App) {
    let systems = (paint_highlights, paint_news, paint_measurements);
    app.add_systems(Update, systems.in_set(Stage::Table).run_if(table_is_shown));
}

/// The opacity of the latest moves, volleys and blasts, newest first.
const NEWS_FADING: [f64; 3] = [1.0, 0.55, 0.3];

fn paint_highlights(
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut easel: Easel,
    mut drawn: Local<Option<(u64, Option<Subject>, bool, f64)>>,
) {
    let (selected, scale) = (desk.draft.selected(), lens.points_per_inch());
    // While a choice is armed, only what it can be given to should stand out.
    let is_armed = matches!(desk.draft.mode(), Mode::Armed { .. });
    if !changed(&mut drawn, (game.revision(), selected, is_armed, scale)) {
        return;
    }
    let ring = |centre, radius| art::marks(&[Mark::Circle { centre, radius, tone: Tone::Plan }], scale);
    let ready = game.question().filter(|_| !is_armed).into_iter().flat_map(Question::ready_units);
    let glows = ready.map(|unit| match unit.presence {
        Presence::Waiting(entry) => ring(entry.at, 1.2),
        _ if selected == Some(Subject::Unit(unit.id)) => Drawing::default(),
        _ => art::can_act(unit, scale),
    });
    let selection = match selected {
        Some(Subject::Unit(id)) => game.view().unit(id).map(|unit| art::selection(unit, scale)),
        Some(Subject::Token(id)) => {
            game.view().scene.tokens.iter().find(|token| token.id == id).map(|token| ring(token.at, 0.9))
        }
        _ => None,
    };
    easel.paint(Layer::Highlights, &glows.chain(selection).collect());
}

fn paint_news(
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut easel: Easel,
    mut drawn: Local<Option<(u64, f64, f64)>>,
) {
    let scale = lens.points_per_inch();
    // Old lines of fire must not pass for those of the shot being aimed.
    let strength = if desk.preview().is_some_and(|preview| !preview.marks.is_empty()) { 0.2 } else { 1.0 };
    if !changed(&mut drawn, (game.revision(), scale, strength)) {
        return;
    }
    let (mut deeds, mut drawings) = (0, Vec::new());
    for happening in game.news().iter().rev().map(|event| &event.happening) {
        let drawing = art::happening(happening, scale).faded(NEWS_FADING[deeds] * strength);
        // Losses come after their cause, and fade with it.
        deeds += usize::from(!drawing.is_empty() && !matches!(happening, Happening::Lost { .. }));
        drawings.push(drawing);
        if deeds == NEWS_FADING.len() {
            break;
        }
    }
    easel.paint(Layer::News, &drawings.into_iter().rev().collect::<Drawing>());
}

fn paint_measurements(
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut easel: Easel,
    mut drawn: Local<Option<(Vec<Mark>, f64)>>,
) {
    let (marks, scale) = (measurements(&game, &desk), lens.points_per_inch());
    if changed(&mut drawn, (marks.clone(), scale)) {
        let is_zone = |mark: &Mark| matches!(mark, Mark::Arc { .. } | Mark::Circle { .. } | Mark::Area(..));
        let (zones, lines): (Vec<_>, Vec<_>) = marks.into_iter().partition(is_zone);
        easel.paint(Layer::Zones, &art::marks(&zones, scale));
        easel.paint(Layer::Measurements, &art::marks(&lines, scale));
    }
}

/// Every mark that the selection, the choice in hand and its preview call for.
pub fn measurements(game: &Game, desk: &Desk) -> Vec<Mark> {
    let (view, draft) = (game.view(), &desk.draft);
    let own = match draft.selected() {
        Some(Subject::Unit(id)) if !draft.is_under_way() => view.unit(id).map(|unit| &unit.marks),
        Some(Subject::Token(id)) => view.scene.tokens.iter().find(|token| token.id == id).map(|token| &token.marks),
        _ => None,
    };
    let mut marks = own.cloned().unwrap_or_default();
    if let Some(question) = game.question() {
        let with = |gesture| question.choice(draft.selected()?, gesture);
        let in_hand = match draft.mode() {
            Mode::Armed { .. } => [draft.armed(question), None],
            _ => [with(Gesture::Drag), with(Gesture::Attack)],
        };
        for choice in in_hand.into_iter().flatten() {
            marks.extend(choice.marks.iter().cloned());
            if let Some(FieldKind::Unit(legal)) = draft.field_of(choice).map(|field| &field.kind) {
                // Once the cursor is on one of them, the rest are only clutter.
                let aimed_at = desk.target.and_then(|target| target.unit).filter(|unit| legal.contains(unit));
                let shown = legal.iter().filter(|id| aimed_at.is_none_or(|unit| unit == **id));
                marks.extend(shown.filter_map(|id| ring_round(view.unit(*id)?, question)));
            }
        }
    }
    marks.extend(draft.waypoints().iter().map(|at| Mark::Circle { centre: *at, radius: 0.3, tone: Tone::Plan }));
    match &desk.proposal {
        Some(Proposal { verdict: Ok(preview), .. }) => marks.extend(preview.marks.iter().cloned()),
        Some(Proposal { order, .. }) => marks.extend(order.values.iter().filter_map(refused_facing)),
        None => {}
    }
    // A wash that is called for twice must not come out twice as thick.
    let is_first = |(place, mark): &(usize, &Mark)| !marks[..*place].contains(mark);
    marks.iter().enumerate().filter(is_first).map(|(_, mark)| mark.clone()).collect()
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

/// Marks a unit that may be picked.
fn ring_round(unit: &UnitView, question: Question) -> Option<Mark> {
    let radius = unit.figures.iter().map(|figure| figure.base.size.radius()).max_by(f64::total_cmp)?;
    let spines = unit.figures.iter().map(|figure| figure.base.spine());
    let ends: Vec<Point> = spines.flat_map(|spine| [spine.from, spine.to]).collect();
    let tone = if unit.side == question.decision.side { Tone::Plan } else { Tone::Danger };
    Some(Mark::Area(Outline::hull(ends, radius + 0.3, 12), tone))
}
