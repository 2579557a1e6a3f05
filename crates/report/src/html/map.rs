//! The report's pictures: the whole table, and close-ups of its turning points.

use adelante_art::{self as art, Action, Activity, Drawing, Label, Labelling, Naming, Style};
use adelante_engine::{Event, Happening, UnitId, View};
use adelante_geometry::{Bounds, Point};
use adelante_story::{Incident, Journey, Stretch, firer_in};

use crate::battlefield::{Battlefield, colour};
use crate::close_up;
use crate::projection::Projection;
use crate::svg::Svg;
use crate::typeset::Typesetter;

const STYLE: Style = Style::Modelled;
/// The width that labels are laid out for: between a phone's and a desk's.
const WIDTH: f64 = 760.0;
/// A close-up is so many times wider than it is tall.
const SHAPE: f64 = 1.7;
/// The pictures are sharp at this many pixels to the inch, unless the ground would need more pixels than this.
const DETAIL: f64 = 32.0;
const GROUND_PIXELS: f64 = 4e6;
/// In seconds: the moment of a volley and of a blast that is pictured.
const SMOKE_AGE: f64 = 0.55;
const BLAST_AGE: f64 = 0.5;

pub struct Maps<'a> {
    battlefield: Battlefield,
    typesetter: &'a Typesetter,
}

/// What one picture shows.
struct Picture<'a> {
    view: &'a View,
    part: Bounds,
    events: Vec<&'a Event>,
    fighting: Vec<UnitId>,
    about: &'a str,
}

impl<'a> Maps<'a> {
    pub fn new(view: &View, typesetter: &'a Typesetter) -> Self {
        let detail = DETAIL.min((GROUND_PIXELS / view.ground.size.element_product()).sqrt());
        Self { battlefield: Battlefield::new(view, STYLE, detail), typesetter }
    }

    pub fn whole_table(&mut self, svg: &mut Svg, view: &View, about: &str) -> String {
        let part = art::table_bounds(&view.ground);
        self.draw(svg, Picture { view, part, events: Vec::new(), fighting: Vec::new(), about })
    }

    /// `view` is the table as the incident was settled.
    pub fn close_up(
        &mut self,
        svg: &mut Svg,
        stretch: &Stretch,
        incident: &Incident,
        view: &View,
        about: &str,
    ) -> String {
        let part = close_up::of(stretch, incident, view, SHAPE);
        let events = incident.events.iter().map(|at| &stretch.events[*at]).collect();
        let fighting = incident.melee().into_iter().flatten().collect();
        self.draw(svg, Picture { view, part, events, fighting, about })
    }

    fn draw(&mut self, svg: &mut Svg, Picture { view, part, events, fighting, about }: Picture) -> String {
        let pixels_per_inch = WIDTH / (part.max - part.min).max_element();
        let measure = &|text: &str, style| self.typesetter.width(text, style);
        let mut labels = art::labels(view, Labelling { style: STYLE, naming: Naming::Names, pixels_per_inch, measure });
        let corners = |label: &Label| [label.bounds(pixels_per_inch).min, label.bounds(pixels_per_inch).max];
        labels.retain(|label| corners(label).iter().all(|corner| part.grown(1e-6).contains(*corner)));

        let layer = |sign: fn(&Event, &View, f64) -> Drawing| {
            events
                .iter()
                .map(|event| sign(event, view, pixels_per_inch))
                .collect::<Drawing>()
                .clipped(view.ground.bounds())
        };
        let activity = |unit| match unit {
            _ if fighting.contains(&unit) => Some(Activity::Fighting),
            _ => events.iter().any(|event| firer_in(event) == Some(unit)).then_some(Activity::Firing),
        };
        let projection = Projection::of(part, Point::ZERO, pixels_per_inch);
        svg.on_table(projection, |svg| {
            self.battlefield.draw(svg, view, &layer(on_the_ground), activity, pixels_per_inch);
            svg.drawing(&layer(in_the_air));
        });
        svg.labels(&labels, projection);
        svg.take(about, (part.max - part.min) * pixels_per_inch)
    }
}

fn on_the_ground(event: &Event, view: &View, pixels_per_inch: f64) -> Drawing {
    let Some(side) = event.side else { return Drawing::default() };
    match (&event.happening, Journey::of(event)) {
        (Happening::Fired { lines, hits, .. }, _) => art::volley(lines, *hits, colour(view, side), pixels_per_inch),
        (Happening::Lost { .. }, _) => art::happening(&event.happening, STYLE, pixels_per_inch).faded(0.55),
        (_, Some(Journey { path, is_forced, .. })) => art::march(path, colour(view, side), is_forced, pixels_per_inch),
        _ => Drawing::default(),
    }
}

fn in_the_air(event: &Event, _: &View, pixels_per_inch: f64) -> Drawing {
    match &event.happening {
        Happening::Fired { lines, .. } => Action::Volley(lines.clone()).drawing(SMOKE_AGE, STYLE, pixels_per_inch),
        Happening::Blast { centre, radius } => {
            Action::Blast(*centre, *radius).drawing(BLAST_AGE, STYLE, pixels_per_inch)
        }
        _ => Drawing::default(),
    }
}
