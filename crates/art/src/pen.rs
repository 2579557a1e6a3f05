//! The washes, lines and arrows of which measurements are made.

use adelante_engine::Tone;
use adelante_geometry::{Heading, Inches, Path, Point, Pose, Segment};

use crate::shapes::{dashes, disc, looped};
use crate::{Drawing, Rgba};

pub fn colour(tone: Tone) -> Rgba {
    match tone {
        Tone::Guide => Rgba::hex(0xffffff),
        Tone::Plan => Rgba::hex(0xffd23f),
        Tone::Beyond => Rgba::hex(0xe8e2d4),
        Tone::Danger => Rgba::hex(0xc62d1c),
    }
}

/// A drawing in hand, and the size of a pixel on it.
pub struct Pen {
    pub drawing: Drawing,
    pub pixel: Inches,
}

impl Pen {
    pub fn new(pixels_per_inch: f64) -> Self {
        Self { drawing: Drawing::default(), pixel: pixel(pixels_per_inch) }
    }

    /// A line over a dark one, so that it shows on sand and on rock alike.
    fn cased(&mut self, paths: Vec<Vec<Point>>, colour: Rgba, pixels: f64) {
        self.drawing.lines(paths.clone(), Rgba::INK.faded(0.4), (pixels + 1.6) * self.pixel);
        self.drawing.lines(paths, colour, pixels * self.pixel);
    }

    pub fn area(&mut self, ring: Vec<Point>, tone: Tone) {
        let (wash, edge) = match tone {
            Tone::Guide => (0.13, dashes(&looped(&ring), 8.0 * self.pixel, 5.0 * self.pixel)),
            Tone::Beyond => (0.06, dashes(&looped(&ring), 3.0 * self.pixel, 5.0 * self.pixel)),
            Tone::Plan | Tone::Danger => (0.16, vec![looped(&ring)]),
        };
        self.drawing.fill(ring, colour(tone).faded(wash));
        self.cased(edge, colour(tone), 1.5);
    }

    /// One of `bands` nested ranges. They share one wash, and only the outermost draws the sides.
    pub fn band(&mut self, ring: Vec<Point>, front: Segment, bands: usize, is_outermost: bool) {
        let white = colour(Tone::Guide);
        let mut edge = looped(&ring);
        if !is_outermost {
            edge.retain(|point| ![front.from, front.to].contains(point));
        }
        self.drawing.fill(ring, white.faded(if bands > 1 { 0.18 / bands as f64 } else { 0.13 }));
        self.cased(dashes(&edge, 8.0 * self.pixel, 5.0 * self.pixel), white, 1.5);
    }

    pub fn circle(&mut self, centre: Point, radius: Inches, tone: Tone) {
        // A pale line alone would not show on sand.
        if tone == Tone::Beyond {
            self.drawing.edge(disc(centre, radius), Rgba::INK.faded(0.55), 2.4 * self.pixel);
        }
        if tone != Tone::Danger {
            return self.area(disc(centre, radius), tone);
        }
        self.drawing.fill(disc(centre, radius), colour(tone).faded(0.12));
        self.drawing.edge(disc(centre, radius), Rgba::BLOOD, 2.2 * self.pixel);
    }

    /// Danger is washed in amber, since red on grass is mud and would hide the red lines within it.
    pub fn zone(&mut self, ring: Vec<Point>, tone: Tone) {
        match tone {
            Tone::Guide => {
                self.drawing.fill(ring.clone(), colour(tone).faded(0.19));
                self.drawing.edge(ring.clone(), Rgba::INK.faded(0.22), 2.6 * self.pixel);
                self.drawing.edge(ring, colour(tone), 1.3 * self.pixel);
            }
            Tone::Danger => {
                self.drawing.fill(ring.clone(), Rgba::hex(0xffc46b).faded(0.25));
                self.drawing.edge(ring.clone(), colour(tone).faded(0.75), 1.8 * self.pixel);
                let edge = dashes(&looped(&ring), 9.0 * self.pixel, 6.0 * self.pixel);
                self.drawing.lines(edge, Rgba::hex(0xfff6cf), 1.8 * self.pixel);
            }
            Tone::Plan | Tone::Beyond => self.area(ring, tone),
        }
    }

    pub fn arrow(&mut self, path: &Path, colour: Rgba, is_dashed: bool) {
        let head = (13.0 * self.pixel).min(path.length());
        let shaft = path.truncated(path.length() - head * 0.8);
        let Some(facing) = Heading::between(shaft.end(), path.end()) else { return };
        let tip = Pose::new(path.end(), facing);
        let barbs = vec![tip.at, tip.offset(-head, head * 0.5), tip.offset(-head, -head * 0.5)];
        let shaft = shaft.points().to_vec();
        self.drawing.edge(barbs.clone(), Rgba::INK.faded(0.4), 1.8 * self.pixel);
        self.cased(
            if is_dashed { dashes(&shaft, 7.0 * self.pixel, 6.0 * self.pixel) } else { vec![shaft] },
            colour,
            3.0,
        );
        self.drawing.fill(barbs, colour);
    }

    pub fn shot(&mut self, line: Segment, pixels: f64) {
        self.drawing.lines([vec![line.from, line.to]], Rgba::BLOOD.faded(0.9), pixels * self.pixel);
        self.drawing.fill(disc(line.to, (pixels + 0.8) * self.pixel), Rgba::BLOOD);
    }
}

/// The size of a pixel. A window that is shrunk to nothing still gets a finite one.
pub(crate) fn pixel(pixels_per_inch: f64) -> Inches {
    1.0 / pixels_per_inch.max(0.5)
}
