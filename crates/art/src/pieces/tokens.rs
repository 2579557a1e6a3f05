//! Mines, craters, fire, abandoned guns and dummy markers.

use adelante_engine::{Scenario, TokenKind, TokenView};
use adelante_geometry::{Heading, Inches, Point, Pose};

use crate::scatter::Scatter;
use crate::shapes::{SUN, arc, at, dashes, disc, looped, points, rounded_rect, softened, towards};
use crate::{Drawing, Rgba};

const SOOT: Rgba = Rgba::hex(0x2b2018);

/// One token, in its place. [`under_troops`](crate::under_troops) includes them all.
pub fn token(token: &TokenView, scenario: &Scenario) -> Drawing {
    let radius = token.radius.max(0.4);
    match token.kind {
        TokenKind::Mine => mine(token.at, radius, false),
        TokenKind::LitMine => mine(token.at, radius, true),
        TokenKind::Crater => crater(token.at, radius),
        TokenKind::Dummy(side) => dummy(token.at, radius, scenario.side(side).colour.into()),
        TokenKind::AbandonedGun => abandoned_gun(token.at, radius),
        TokenKind::Fire => {
            let mut drawing = Drawing::default();
            drawing.fill(disc(token.at, radius), SOOT.faded(0.55));
            drawing.fill(Scatter::at(token.at).lump(token.at, radius * 0.92, 22, 0.3), Rgba::hex(0xe2571a).faded(0.55));
            drawing.edge(disc(token.at, radius), Rgba::hex(0xd1451b).faded(0.8), 0.07);
            drawing.add(flames(token.at, radius * 0.8));
            drawing
        }
    }
}

/// A counter in a side's colour, with a question mark.
fn dummy(place: Point, radius: Inches, colour: Rgba) -> Drawing {
    let mut hook = arc(at(0.0, 0.24), 0.27, 170.0, -55.0);
    hook.extend(points(&[(0.0, -0.1), (0.0, -0.2)]));
    let mut drawing = Drawing::default();
    drawing.fill(disc(SUN * 0.08, 0.92), Rgba::SHADOW);
    drawing.solid(disc(Point::ZERO, 0.9), colour, 0.06);
    drawing.edge(disc(Point::ZERO, 0.76), colour.lettering().faded(0.6), 0.04);
    drawing.rods([hook], colour.lettering(), 0.15);
    drawing.fill(disc(at(0.0, -0.47), 0.1), colour.lettering());
    drawing.scaled(radius).placed(Pose::new(place, Heading::EAST))
}

/// A barrel on its carriage, slewed round.
fn abandoned_gun(place: Point, radius: Inches) -> Drawing {
    let oak = Rgba::hex(0x7a5a38);
    let mut drawing = Drawing::default();
    drawing.fill(disc(SUN * 0.08, 0.8), Rgba::SHADOW.faded(0.5));
    drawing.rods([points(&[(-0.95, 0.0), (0.1, 0.0)]), points(&[(0.1, -0.5), (0.1, 0.5)])], oak, 0.2);
    drawing.rods([-0.5, 0.5].map(|y| points(&[(-0.3, y), (0.5, y)])), SOOT, 0.14);
    drawing.solid(rounded_rect(at(-0.3, -0.12), at(0.9, 0.12), 0.1), Rgba::hex(0xb8923c), 0.04);
    drawing.scaled(radius).placed(Pose::new(place, Heading::EAST.turned(35.0)))
}

/// A powder keg, ringed by the ground that it would destroy.
fn mine(place: Point, radius: Inches, is_lit: bool) -> Drawing {
    let oak = Rgba::hex(0x9a6434);
    let warning = if is_lit { Rgba::hex(0xd62f17) } else { Rgba::BLOOD.faded(0.6) };
    let mut drawing = Drawing::default();
    drawing.fill(disc(Point::ZERO, radius), warning.faded(if is_lit { 0.2 } else { 0.1 }));
    drawing.lines(dashes(&looped(&disc(Point::ZERO, radius)), 0.3, 0.22), warning, if is_lit { 0.1 } else { 0.06 });
    drawing.fill(disc(Point::ZERO, 0.52), Rgba::SHADOW);
    drawing.rods([points(&[(0.3, 0.0), (0.5, 0.08), (0.52, 0.28), (0.62, 0.42)])], SOOT, 0.055);
    drawing.solid(rounded_rect(at(-0.36, -0.28), at(0.36, 0.28), 0.18), oak, 0.05);
    drawing.lines([-0.19, 0.19].map(|x| points(&[(x, -0.28), (x, 0.28)])), SOOT, 0.07);
    drawing.fill(points(&[(-0.1, 0.0), (0.0, -0.15), (0.1, 0.0), (0.0, 0.15)]), Rgba::hex(0xe23a22));
    if is_lit {
        for (size, colour) in [(0.36, 0xf2701d), (0.2, 0xfff2b0)] {
            let ray =
                |step: u32| towards(f64::from(step) * 22.5) * size * if step.is_multiple_of(2) { 1.0 } else { 0.4 };
            drawing.fill((0..16).map(|step| at(0.62, 0.42) + ray(step)).collect(), Rgba::hex(colour));
        }
    }
    drawing.placed(Pose::new(place, Heading::EAST))
}

fn crater(place: Point, radius: Inches) -> Drawing {
    let mut scatter = Scatter::at(place);
    let earth = Rgba::hex(0x8b6c45);
    let mut drawing = Drawing::default();
    drawing.fill(scatter.lump(place, radius, 34, 0.36), SOOT.faded(0.28));
    for (share, step, colour) in [
        (0.72, 0.0, earth.lighter(0.25)),
        (0.58, 0.0, earth.darker(0.55)),
        (0.46, 0.1, earth.darker(0.15)),
        (0.22, 0.04, earth.darker(0.45)),
    ] {
        drawing.fill(softened(&scatter.lump(place + SUN * radius * step, radius * share, 12, 0.14), radius), colour);
    }
    let clod = |_| {
        let centre = place + towards(scatter.between(0.0, 360.0)) * radius * scatter.between(0.7, 0.92);
        scatter.lump(centre, (radius * 0.07).min(0.14), 5, 0.4)
    };
    drawing.fill_all((0..14).map(clod), earth.darker(0.35));
    drawing
}

/// Tongues of flame within `radius`, under a little smoke.
pub fn flames(place: Point, radius: Inches) -> Drawing {
    const TONGUE: [(f64, f64); 8] =
        [(0.0, -0.5), (0.5, -0.3), (0.48, 0.45), (0.26, 0.2), (0.05, 1.1), (-0.22, 0.3), (-0.42, 0.6), (-0.52, -0.25)];
    let mut scatter = Scatter::at(place);
    let size = (radius * 0.75).min(0.75);
    let count = (2.0 * (radius / size).powi(2)).clamp(3.0, 30.0) as u32;
    // A sunflower's spiral spreads any number evenly.
    let seat = |index: u32| towards(f64::from(index) * 137.5) * (f64::from(index + 1) / f64::from(count)).sqrt();
    let tongues: Vec<(Point, f64)> = (0..count)
        .map(|index| (place + seat(index) * (radius - size * 0.4), size * scatter.between(0.75, 1.1)))
        .collect();
    let mut drawing = Drawing::default();
    drawing
        .fill_all(tongues.iter().map(|(foot, size)| disc(*foot + at(0.3, 0.75) * *size, size * 0.6)), SOOT.faded(0.35));
    for (share, colour) in [(1.0, 0xcf3a16), (0.72, 0xf68d22), (0.4, 0xffe58a)] {
        let tongue = |&(foot, size): &(Point, f64)| {
            let corners = TONGUE.map(|(x, y)| foot + (at(x, y) * share - at(0.0, 0.35 * (1.0 - share))) * size);
            softened(&corners, size * share * 0.22)
        };
        drawing.fill_all(tongues.iter().map(tongue), Rgba::hex(colour));
    }
    drawing
}
