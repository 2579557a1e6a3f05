//! Mines, craters, fire, dummy markers and the pins of notes.

use adelante_engine::{Scenario, TokenKind, TokenView};
use adelante_geometry::{Heading, Inches, Point, Pose};

use crate::clouds::flames;
use crate::scatter::Scatter;
use crate::shapes::{SUN, arc, at, dashes, disc, looped, points, rounded_rect, softened, towards};
use crate::{Drawing, Rgba};

const SOOT: Rgba = Rgba::hex(0x2b2018);

/// One token, in its place.
pub fn token(token: &TokenView, scenario: &Scenario) -> Drawing {
    let radius = token.radius.max(0.4);
    match token.kind {
        TokenKind::Mine => mine(token.at, radius, false),
        TokenKind::LitMine => mine(token.at, radius, true),
        TokenKind::Note => pin(token.at),
        TokenKind::Crater => crater(token.at, radius),
        TokenKind::Dummy(side) => dummy(token.at, radius, scenario.side(side).colour.into()),
        // It is a miniature, and stands among the troops.
        TokenKind::AbandonedGun => Drawing::default(),
        TokenKind::Fire => {
            let mut drawing = Drawing::default();
            drawing.soft(token.at, Point::splat(radius * 1.1), SOOT.faded(0.5));
            drawing.edge(disc(token.at, radius), Rgba::hex(0xd1451b).faded(0.8), 0.07);
            drawing.add(flames(token.at, radius * 0.8));
            drawing
        }
    }
}

/// A map pin, with its point on the spot.
fn pin(place: Point) -> Drawing {
    let head = at(0.12, 0.55);
    let mut drawing = Drawing::default();
    drawing.fill(disc(Point::ZERO, 0.1), Rgba::SHADOW);
    drawing.rods([vec![Point::ZERO, head]], SOOT, 0.07);
    drawing.solid(disc(head, 0.26), Rgba::GOLD, 0.05);
    drawing.placed(Pose::new(place, Heading::EAST))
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
    drawing.soft(place, Point::splat(radius * 1.1), SOOT.faded(0.6));
    for _ in 0..12 {
        let splash = place + towards(scatter.between(0.0, 360.0)) * radius * scatter.between(0.45, 0.75);
        drawing.soft(splash, Point::splat(radius * 0.3), earth.darker(0.2).faded(0.6));
    }
    // Its rim is lit towards the sun, and its bowl on the far side.
    drawing.soft(place - SUN * radius * 0.06, Point::splat(radius * 0.85), earth.lighter(0.3));
    drawing.fill(softened(&scatter.lump(place, radius * 0.54, 14, 0.16), radius), earth.darker(0.62));
    drawing.soft(place + SUN * radius * 0.17, Point::splat(radius * 0.42), earth);
    drawing.soft(place, Point::splat(radius * 0.26), SOOT.faded(0.7));
    let clod = |_| {
        let centre = place + towards(scatter.between(0.0, 360.0)) * radius * scatter.between(0.7, 0.92);
        scatter.lump(centre, (radius * 0.07).min(0.14), 5, 0.4)
    };
    drawing.fill_all((0..14).map(clod), earth.darker(0.35));
    drawing
}
