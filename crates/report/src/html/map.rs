//! The map of one turn: the part of the table where it was fought, with its moves, fire and blasts.

use adelante_art::{self as art, Activity, Drawing, Label, Labelling, Naming, Rgba, Style};
use adelante_engine::{Happening, Presence, View};
use adelante_geometry::{Bounds, Inches, Point};

use maud::{Markup, html};

use super::Chapter;
use crate::battlefield::{Battlefield, colour};
use crate::chronicle::Entry;
use crate::projection::Projection;
use crate::svg::Svg;
use crate::typeset::Typesetter;

/// The width that labels are laid out for: between a phone's and a desk's.
const WIDTH: f64 = 760.0;
/// A map is this shape if the table allows, and shows at least this much across.
const SHAPE: f64 = 1.6;
const NARROWEST: Inches = 40.0;
/// The maps are sharp at this many pixels to the inch, unless the ground would need more pixels than this.
const DETAIL: f64 = 25.0;
const GROUND_PIXELS: f64 = 2.4e6;

/// What the signs on the maps mean.
pub fn key(view: &View) -> Markup {
    let turn = view.scene.turn_word.0;
    html! {
        p.note {
            "Each map shows the end of its " (turn) ". Arrows are moves, and broken arrows retreats. "
            "Dotted lines are fire, with a burst where it hit. Red rings mark the " (turn) "'s fallen, and flags the "
            "objectives, in their holder's colour. The number on a unit's shield is its men."
        }
    }
}

pub struct Maps<'a> {
    battlefield: Battlefield,
    typesetter: &'a Typesetter,
}

impl<'a> Maps<'a> {
    pub fn new(view: &View, typesetter: &'a Typesetter) -> Self {
        let detail = DETAIL.min((GROUND_PIXELS / view.ground.size.element_product()).sqrt());
        Self { battlefield: Battlefield::new(view, Style::Modelled, detail), typesetter }
    }

    pub fn draw(&mut self, svg: &mut Svg, chapter: &Chapter) -> String {
        let view = chapter.after;
        let part = framed(chapter.after, interest(chapter));
        let pixels_per_inch = WIDTH / (part.max - part.min).max_element();
        let measure = &|text: &str, style| self.typesetter.width(text, style);
        let mut labels =
            art::labels(view, Labelling { style: Style::Modelled, naming: Naming::Names, pixels_per_inch, measure });
        let corners = |label: &Label| [label.bounds(pixels_per_inch).min, label.bounds(pixels_per_inch).max];
        // The frame grows to take in every unit's label. Other lettering must fit or go.
        let shields = labels.iter().filter(|label| !label.is_lettering()).flat_map(corners);
        let shown = Bounds::of(shields.chain([part.min, part.max]));
        labels.retain(|label| corners(label).iter().all(|corner| shown.grown(1e-6).contains(*corner)));

        let layer = |sign: fn(&Entry, &View, f64) -> Option<Drawing>| {
            chapter.entries.iter().filter_map(|entry| sign(entry, view, pixels_per_inch)).collect::<Drawing>()
        };
        let signs = Drawing::from_iter([layer(blast), layer(march), layer(fire)]).clipped(view.ground.bounds());
        let projection = Projection::of(shown, Point::ZERO, pixels_per_inch);
        let activity =
            |unit| chapter.entries.iter().any(|entry| entry.firer() == Some(unit)).then_some(Activity::Firing);
        svg.on_table(projection, |svg| self.battlefield.draw(svg, view, &signs, activity, pixels_per_inch));
        svg.labels(&labels, projection);
        svg.take(&format!("{}: the table at its end", chapter.title), (shown.max - shown.min) * pixels_per_inch)
    }
}

fn blast(entry: &Entry, _: &View, pixels_per_inch: f64) -> Option<Drawing> {
    let happening = &entry.event.happening;
    let is_drawn = matches!(happening, Happening::Blast { .. } | Happening::Lost { .. });
    is_drawn.then(|| art::happening(happening, Style::Modelled, pixels_per_inch).faded(0.55))
}

fn march(entry: &Entry, view: &View, pixels_per_inch: f64) -> Option<Drawing> {
    let journey = entry.journey().filter(|journey| journey.path.length() >= 1.0)?;
    let side = entry.event.side.or(view.unit(journey.unit).map(|unit| unit.side))?;
    Some(art::march(journey.path, colour(view, side), journey.is_forced, pixels_per_inch))
}

fn fire(entry: &Entry, view: &View, pixels_per_inch: f64) -> Option<Drawing> {
    let Happening::Fired { unit, lines, hits, .. } = &entry.event.happening else { return None };
    let side = entry.event.side.or(view.unit(*unit).map(|unit| unit.side));
    Some(art::volley(lines, *hits, side.map_or(Rgba::INK, |side| colour(view, side)), pixels_per_inch))
}

/// The box round all the troops and all that they did; the whole table for the set-up.
fn interest(chapter: &Chapter) -> Bounds {
    let view = chapter.after;
    let mut points = Vec::<Point>::new();
    for unit in &view.scene.units {
        points.extend(unit.figures.iter().map(|figure| figure.base.at()));
        if let Presence::Waiting(pose) = unit.presence {
            points.push(pose.at);
        }
    }
    for entry in chapter.entries {
        points.extend(entry.journey().iter().flat_map(|journey| journey.path.points()));
        match &entry.event.happening {
            Happening::Fired { lines, .. } => points.extend(lines.iter().flat_map(|line| [line.from, line.to])),
            Happening::Blast { centre, radius } => points.extend([*centre - *radius, *centre + *radius]),
            Happening::Lost { at, .. } => points.extend(at),
            _ => {}
        }
    }
    if view.turn == 0 || points.is_empty() { view.ground.bounds() } else { Bounds::of(points).grown(3.0) }
}

/// A part of the table, widened to a map's shape and slid back onto the table.
fn framed(view: &View, part: Bounds) -> Bounds {
    let table = art::table_bounds(&view.ground);
    let needed = part.max - part.min;
    let whole = table.max - table.min;
    let width = needed.x.max(needed.y * SHAPE).max(NARROWEST);
    let size = Point::new(width, width / SHAPE);
    // Nearly all of the table may as well be all of it.
    let size = if size.x > whole.x * 0.9 && size.y > whole.y * 0.8 { whole } else { size.min(whole) };
    let min = (part.min.midpoint(part.max) - size / 2.0).min(table.max - size).max(table.min);
    Bounds { min, max: min + size }
}
