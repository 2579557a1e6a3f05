//! The page: a title, the table, and under it a key to the two sides.

use std::collections::HashMap;

use adelante_art::{self as art, Face, Measure, Miniature, Rgba, TextStyle};
use adelante_engine::scenario::resolve_area;
use adelante_engine::{Presence, SideId, View, Viewer};
use adelante_geometry::{Outline, Point};

use crate::svg::{Anchor, Projection, Svg};

const MARGIN: f64 = 20.0;
const HEADER: f64 = 60.0;
const LINE_HEIGHT: f64 = 20.0;
/// The most lines in one side's key, so that no army makes the page endless.
const MOST_LINES: usize = 12;

const TITLE: TextStyle = TextStyle { face: Face::Serif, size: 30.0 };
const HEADING: TextStyle = TextStyle { face: Face::SansBold, size: 15.0 };
const BODY: TextStyle = TextStyle { face: Face::Sans, size: 13.0 };
const MUTED: Rgba = Rgba::hex(0xb9ab94);

/// The whole picture as SVG.
pub fn page(view: &View, width: u32, measure: Measure) -> String {
    // A smaller or larger picture is this page scaled, so that its text keeps in proportion.
    let page_width = f64::from(width.clamp(1100, 1600));
    let inner = page_width - 2.0 * MARGIN;
    let bounds = art::table_bounds(&view.ground);
    let inches = bounds.max - bounds.min;
    let pixels_per_inch = inner / inches.max_element();
    let table = inches * pixels_per_inch;
    let corner = Point::new((page_width - table.x) / 2.0, HEADER + table.y);
    let origin = corner + Point::new(-bounds.min.x, bounds.min.y) * pixels_per_inch;
    let projection = Projection { origin, pixels_per_inch };

    let keys = SideId::BOTH.map(|side| key(view, side, inner / 2.0 - 2.0 * MARGIN, measure));
    let key_top = corner.y + 26.0;
    let key_lines = keys.iter().map(Vec::len).max().unwrap_or(0);
    let size = Point::new(page_width, (key_top + key_lines as f64 * LINE_HEIGHT + 26.0).ceil());

    let mut svg = Svg::default();
    svg.plate(size / 2.0, size + MARGIN, Rgba::ROOM, None);
    let status = shortened(&status(view), BODY, inner / 2.0, measure);
    let title = shortened(&view.scenario.title, TITLE, inner - measure(&status, BODY) - MARGIN, measure);
    svg.text(&title, TITLE, Rgba::PAPER, Point::new(MARGIN, HEADER / 2.0 + 2.0), Anchor::Start);
    svg.text(&status, BODY, MUTED, Point::new(page_width - MARGIN, HEADER / 2.0 + 5.0), Anchor::End);
    svg.on_table(projection, |svg| battlefield(svg, view, pixels_per_inch));
    svg.labels(&art::labels(view, pixels_per_inch, measure), projection);
    for (side, lines) in SideId::BOTH.into_iter().zip(keys) {
        let (spec, left) = (view.scenario.side(side), MARGIN + side.index() as f64 * inner / 2.0);
        let line = |number: usize| Point::new(left + 22.0, key_top + number as f64 * LINE_HEIGHT);
        svg.plate(Point::new(left + 7.0, key_top), Point::splat(14.0), spec.colour.into(), None);
        let name = shortened(&spec.name, HEADING, inner / 2.0 - 2.0 * MARGIN, measure);
        svg.text(&name, HEADING, Rgba::PAPER, line(0), Anchor::Start);
        (1..).zip(&lines).for_each(|(number, text)| svg.text(text, BODY, MUTED, line(number), Anchor::Start));
    }
    svg.finish(&view.scenario.title, size, width)
}

fn battlefield(svg: &mut Svg, view: &View, pixels_per_inch: f64) {
    let colour = |side: SideId| view.scenario.side(side).colour;
    svg.drawing(&art::table(&view.scenario, &view.ground));
    for side in SideId::BOTH {
        if let Some(zone) = set_up_zone(view, side) {
            svg.drawing(&art::zone(&zone, colour(side).into(), pixels_per_inch));
        }
    }
    svg.drawing(&art::walls(&view.ground));
    svg.drawing(&art::under_troops(view));
    let mut defined: HashMap<Miniature, usize> = HashMap::new();
    for (unit, figure) in view.scene.units.iter().flat_map(|unit| unit.figures.iter().map(move |it| (unit, it))) {
        let next = defined.len();
        let id = defined.entry(Miniature::new(figure, unit, colour(unit.side))).or_insert_with_key(|miniature| {
            svg.define(next, &miniature.drawing());
            next
        });
        svg.stamp(*id, figure.base.pose);
    }
    svg.drawing(&art::over_troops(view));
}

/// Where a side may set up, if the battle has not begun and its scenario sets a limit.
fn set_up_zone(view: &View, side: SideId) -> Option<Outline> {
    let areas = &view.scenario.side(side).zone;
    (view.turn == 0 && !areas.is_empty()).then(|| resolve_area(areas, &view.ground).ok())?
}

/// "Set-up · 72″ × 48″ · as Chile sees it".
fn status(view: &View) -> String {
    let moment = match view.turn {
        0 => format!("Set-up · {} turns", view.scenario.turns),
        turn => format!("Turn {turn} of {}", view.scenario.turns),
    };
    let eyes = match view.viewer {
        Viewer::Side(side) => format!(" · as {} sees it", view.scenario.side(side).name),
        Viewer::Public | Viewer::Umpire => String::new(),
    };
    format!("{moment} · {}″ × {}″{eyes}", view.ground.size.x, view.ground.size.y)
}

/// What the table cannot show of a side, in lines no wider than `width`.
fn key(view: &View, side: SideId, width: f64, measure: Measure) -> Vec<String> {
    let mut lines =
        Vec::from_iter(set_up_zone(view, side).map(|_| "Sets up inside the dashed line of its colour.".into()));
    let units = view.scene.units.iter().filter(|unit| unit.side == side);
    let mut waiting = units.filter(|unit| matches!(unit.presence, Presence::Waiting(_))).peekable();
    if waiting.peek().is_none() {
        return lines;
    }
    let mut line = String::from("Waiting to enter:");
    while let Some(unit) = waiting.next() {
        let strength = if unit.full_strength > 1 { format!(" ({})", unit.strength) } else { String::new() };
        let stop = if waiting.peek().is_some() { ',' } else { '.' };
        let item = format!("{}{strength}{stop}", shortened(&unit.name, BODY, width * 0.8, measure));
        let longer = format!("{line} {item}");
        if measure(&longer, BODY) <= width {
            line = longer;
            continue;
        }
        lines.push(std::mem::replace(&mut line, item));
        if lines.len() + 1 == MOST_LINES {
            line = format!("and {} more.", waiting.count() + 1);
            break;
        }
    }
    lines.push(line);
    lines
}

/// Text cut short with an ellipsis if it is wider than `width`.
fn shortened(text: &str, style: TextStyle, width: f64, measure: Measure) -> String {
    let mut kept = text.chars().count().min(200);
    loop {
        let mut letters = text.chars();
        let mut short: String = letters.by_ref().take(kept).collect();
        short.extend(letters.next().map(|_| '…'));
        if kept == 0 || measure(&short, style) <= width {
            return short;
        }
        kept = kept * 9 / 10;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_is_too_wide_is_shortened() {
        let letters = |text: &str, _| text.chars().count() as f64;
        assert_eq!(shortened("Cañón", BODY, 5.0, &letters), "Cañón");
        assert_eq!(shortened("Cañón", BODY, 4.0, &letters), "Cañ…");
        assert_eq!(shortened("Cañón", BODY, 0.0, &letters), "…");
    }
}
