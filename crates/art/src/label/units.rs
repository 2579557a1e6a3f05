//! Each unit's shield, with its strength, an icon for each state and, when asked for, its name.

use adelante_engine::{Badge, MarkerView, SideId, UnitView, View, words};
use adelante_geometry::{Bounds, Point};

use super::icons::{ICON, arm_icon, state_icon};
use super::layout::{Layout, room_for};
use super::{Face, Label, Labelling, Naming, TextStyle, Words};
use crate::shapes::{at, points, rect};
use crate::{Drawing, Rgba, Style, Uniform, highlight, pieces};

/// In pixels.
const GAP: f64 = 2.0;
/// Any more would be a second label.
const MAX_ICONS: usize = 3;

pub fn shields(view: &View, layout: &mut Layout, how: Labelling) -> Vec<Label> {
    let mut labels = Vec::new();
    let mut units: Vec<&UnitView> = view.scene.units.iter().filter(|unit| !unit.figures.is_empty()).collect();
    // Small units are the easiest to hem in, so they choose first.
    units.sort_by_key(|unit| unit.full_strength);
    // Whether or not a unit can act, so that no label moves when it does.
    let pixel = layout.pixel;
    units
        .iter()
        .filter_map(|unit| highlight::arrowhead(unit, how.style, pixel))
        .for_each(|head| layout.spare(Bounds::of(head)));
    for unit in units {
        let rooms: Vec<Bounds> = unit.figures.iter().map(|figure| room_for(figure, how.style)).collect();
        // At its foot, and rather behind it, since lines of fire and moves are drawn in front.
        let behind = unit.pose().map_or(Point::ZERO, |pose| -pose.facing.vector());
        let prefer = (Point::NEG_Y * 1.1 + behind * 0.6).normalize();
        // In a press, less may fit where all of it would not.
        let captions = match how.naming {
            Naming::Names => vec![Some(described(unit)), Some(unit.name.clone()), None],
            Naming::Shields => vec![None],
        };
        labels.extend(
            captions.into_iter().find_map(|caption| layout.beside(shield(view, unit, caption, how), &rooms, prefer)),
        );
    }
    for entry in pieces::entries(view) {
        let verb = if entry.is_one_of_several { "may" } else { "to" };
        let text = format!("{} {verb} enter", words::counted(entry.units, "unit"));
        let pill = Label::pill(&text, text_style(Face::Sans, how), entry.colour, Point::ZERO, how.measure);
        labels.extend(layout.beside(pill, &[entry.drawing().bounds()], Point::Y));
    }
    labels
}

/// Whole sizes, so that zooming does not fill a renderer's glyph cache.
fn text_style(face: Face, how: Labelling) -> TextStyle {
    TextStyle { face, size: (8.4 + 0.08 * how.pixels_per_inch).clamp(9.0, 12.0).round() }
}

fn shown_markers(unit: &UnitView) -> impl Iterator<Item = &MarkerView> {
    unit.markers.iter().filter(|marker| marker.badge != Badge::Quiet && !marker.label.is_empty())
}

/// "2nd Miners · pinned".
fn described(unit: &UnitView) -> String {
    shown_markers(unit).fold(unit.name.clone(), |text, marker| format!("{text} · {}", marker.label))
}

/// A unit's name and state on a dark plate, by its shield or else under its figures.
/// There is none if its label names it already, or it is not on the table.
pub fn name_tag(unit: &UnitView, shield: Option<&Label>, view: &View, how: Labelling) -> Option<Label> {
    if shield.is_some_and(|shield| shield.words.iter().any(|words| words.halo.is_some())) {
        return None;
    }
    let troops = unit.figures.iter().map(|figure| room_for(figure, how.style)).reduce(Bounds::joined)?;
    let beside = shield.map_or(troops, |shield| shield.bounds(how.pixels_per_inch));
    let style = TextStyle { face: Face::SansBold, size: 11.5 };
    let tag = Label::pill(&described(unit), style, Rgba::INK.faded(0.88), Point::ZERO, how.measure);
    let half = (tag.size / 2.0 + GAP) / how.pixels_per_inch;
    // On the side of the shield that is away from the troops.
    let middle = beside.min.midpoint(beside.max);
    let centre = match middle {
        Point { x, y } if x < troops.min.x => at(beside.min.x - half.x, y),
        Point { x, y } if x > troops.max.x => at(beside.max.x + half.x, y),
        Point { x, y } if y > troops.min.y.midpoint(troops.max.y) => at(x, beside.max.y + half.y),
        Point { x, .. } => at(x, beside.min.y - half.y),
    };
    let centre = centre.min(view.ground.size - half).max(half);
    Some(Label { centre, unit: Some(unit.id), ..tag })
}

/// Laid out from the left, and then centred.
fn shield(view: &View, unit: &UnitView, caption: Option<String>, how: Labelling) -> Label {
    let colour = Rgba::from(view.scenario.side(unit.side).colour);
    let style = text_style(Face::SansBold, how);
    let strength =
        is_counted(view, unit).then(|| Words::new(&unit.strength.to_string(), style, colour.lettering(), how.measure));
    let half = at(strength.as_ref().map_or(0.0, |it| it.width).max(style.size) + 6.0, style.size + 7.0) / 2.0;
    let middle = Point::X * half.x;
    let mut plate = escutcheon(unit.side, half, colour, Uniform::of(unit, view).facings).moved(middle);
    if strength.is_none() {
        plate.add(arm_icon(unit, colour.lettering()).scaled(style.size * 0.42).moved(middle));
    }
    let mut words = Vec::from_iter(strength.map(|it| Words { offset: middle, ..it }));
    let mut width = half.x * 2.0;
    for marker in shown_markers(unit).take(MAX_ICONS) {
        plate.add(state_icon(marker.state, marker.badge).moved(Point::X * (width + GAP + ICON / 2.0)));
        width += GAP + ICON;
    }
    if let Some(caption) = caption {
        let ink = if how.style == Style::Plan { Rgba::INK } else { Rgba::PAPER };
        let name = Words::new(&caption, style, ink, how.measure);
        let offset = Point::X * (width + 2.0 * GAP + name.width / 2.0);
        width += 2.0 * GAP + name.width;
        words.push(Words { halo: Some(ink.lettering().faded(0.8)), offset, ..name });
    }
    let centring = Point::X * -width / 2.0;
    words.iter_mut().for_each(|it| it.offset += centring);
    Label {
        size: at(width, half.y * 2.0),
        plate: plate.moved(centring),
        words,
        unit: Some(unit.id),
        ..Label::default()
    }
}

/// The first side's comes to a point, and the second's is square. A bar of its unit's facings runs along the top.
fn escutcheon(side: SideId, half: Point, colour: Rgba, facings: Rgba) -> Drawing {
    let Point { x, y } = half;
    let outline = match side {
        SideId::First => points(&[(-x, y), (-x, -y * 0.5), (0.0, -y - 1.0), (x, -y * 0.5), (x, y)]),
        SideId::Second => rect(at(-x, 1.5 - y), half),
    };
    let mut drawing = Drawing::default();
    drawing.fill(outline.clone(), colour);
    drawing.fill(rect(at(-x, y - 2.6), half), facings);
    drawing.edge(outline, colour.darker(0.65), 1.0);
    drawing
}

/// A unit that was only ever one, has no men left, or whose losses fall on its brigade, needs no number.
fn is_counted(view: &View, unit: &UnitView) -> bool {
    let has_gauge = view.scene.commands.iter().any(|it| it.gauge.is_some() && it.units.contains(&unit.id));
    unit.full_strength > 1 && unit.strength > 0 && !has_gauge
}
