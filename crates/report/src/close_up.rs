//! Choosing the part of the table that a picture shows.

use adelante_art as art;
use adelante_engine::View;
use adelante_geometry::{Bounds, Inches, Point};
use adelante_story::{Incident, Stretch, scene_of};

/// A close-up shows at least so much across. An incident that needs more than the most is shown where it struck.
const MIN_WIDTH: Inches = 30.0;
const MAX_WIDTH: Inches = 44.0;
/// Room for the troops round the spots that events name.
const MARGIN: Inches = 4.0;

/// The part of the table that shows an incident, so many times wider than it is tall.
pub fn of(stretch: &Stretch, incident: &Incident, view: &View, shape: f64) -> Bounds {
    let width_of = |part: &Bounds| (part.max.x - part.min.x).max((part.max.y - part.min.y) * shape);
    let whole = scene_of(incident.events.iter().map(|at| &stretch.events[*at]), view).map(|it| it.grown(MARGIN));
    let blow = || scene_of([&stretch.events[incident.at]], view).map(|it| it.grown(MARGIN));
    let part = whole.filter(|whole| width_of(whole) <= MAX_WIDTH).or_else(blow).or(whole);
    framed(view, part.unwrap_or(view.ground.bounds()), shape)
}

/// A part of the table, widened to a shape and slid back onto the table.
pub fn framed(view: &View, part: Bounds, shape: f64) -> Bounds {
    let table = art::table_bounds(&view.ground);
    let needed = part.max - part.min;
    let whole = table.max - table.min;
    let width = needed.x.max(needed.y * shape).max(MIN_WIDTH);
    let size = Point::new(width, width / shape);
    // Nearly all of the table may as well be all of it.
    let size = if size.x > whole.x * 0.9 && size.y > whole.y * 0.8 { whole } else { size.min(whole) };
    let min = (part.min.midpoint(part.max) - size / 2.0).min(table.max - size).max(table.min);
    Bounds { min, max: min + size }
}
