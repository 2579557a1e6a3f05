//! Fighting as it happens. Each drawing is one moment of something, `age` seconds after it began.

use adelante_geometry::{Inches, Point, Pose, Segment};

use crate::overlay::burst;
use crate::pen::Pen;
use crate::scatter::Scatter;
use crate::shapes::{SUN, disc, eased, softened, towards};
use crate::{Drawing, Miniature, Rgba};

const FLAME: Rgba = Rgba::hex(0xff9d21);
const FLASH: Rgba = Rgba::hex(0xfff4bd);
const SMOKE: Rgba = Rgba::hex(0xfbfaf4);
const SOOT: Rgba = Rgba::hex(0x3d342c);
const DUST: Rgba = Rgba::hex(0xb9a27a);
/// How far smoke drifts in a second.
const WIND: Point = Point::new(0.35, 0.18);
/// More lines of fire than this would be a solid band.
const MAX_SHOTS: usize = 16;

/// Something that plays out on the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Small arms, along these lines of fire.
    Volley(Vec<Segment>),
    /// A gun's shot, and its burst.
    Shell(Segment),
    /// An explosion, with its centre and its reach.
    Blast(Point, Inches),
    /// Blows, at each of these places.
    Clash(Vec<Point>),
    /// Figures that are knocked over. A stand that only loses a man has no miniature here.
    Fall(Vec<(Pose, Option<Miniature>)>),
    /// A marker is laid on a unit, which has this middle and this reach.
    Marked(Point, Inches, Rgba),
}

impl Action {
    /// The seconds until it has done its work, and whatever comes of it may begin.
    pub fn impact(&self) -> f64 {
        match self {
            Self::Volley(_) => 0.5,
            Self::Shell(line) => 0.2 + (line.length() / 70.0).min(0.55),
            Self::Blast(..) => 0.25,
            Self::Clash(_) => 0.6,
            Self::Fall(_) => 0.35,
            Self::Marked(..) => 0.15,
        }
    }

    /// The seconds until nothing is left of it.
    pub fn life(&self) -> f64 {
        match self {
            Self::Volley(_) | Self::Blast(..) => 1.7,
            Self::Shell(_) => self.impact() + 1.2,
            Self::Clash(_) => 1.0,
            Self::Fall(_) | Self::Marked(..) => 0.65,
        }
    }

    /// Empty before it begins and once it is over.
    pub fn drawing(&self, age: f64, pixels_per_inch: f64) -> Drawing {
        let mut pen = Pen::new(pixels_per_inch);
        let share = age / self.life();
        match self {
            _ if !(0.0..1.0).contains(&share) => {}
            Self::Volley(lines) => {
                for line in lines.iter().step_by(lines.len().div_ceil(MAX_SHOTS).max(1)) {
                    // A volley ripples, since no two men fire at quite the same moment.
                    musket(&mut pen, *line, age - Scatter::at(line.from).between(0.0, 0.18));
                }
            }
            Self::Shell(line) => {
                muzzle(&mut pen.drawing, *line, 2.3, age);
                ball(&mut pen, *line, age / self.impact());
                explosion(&mut pen, line.to, 1.1, (age - self.impact()) / 1.2);
            }
            Self::Blast(centre, radius) => explosion(&mut pen, *centre, radius.max(0.8), share),
            Self::Clash(places) => places.iter().for_each(|place| blows(&mut pen, *place, share)),
            Self::Fall(figures) => figures.iter().for_each(|(pose, figure)| topple(&mut pen, *pose, *figure, share)),
            Self::Marked(centre, reach, colour) => {
                let ring = disc(*centre, reach + 1.2 * (1.0 - eased(share * 2.0)));
                pen.drawing.edge(ring.clone(), Rgba::INK.faded(0.4 * waning(share)), 4.5 * pen.pixel);
                pen.drawing.edge(ring, colour.faded(waning(share)), 2.5 * pen.pixel);
            }
        }
        pen.drawing
    }
}

/// Full at first, and nothing at the end.
fn waning(share: f64) -> f64 {
    1.0 - eased((share - 0.3) / 0.7)
}

/// Quick at first, and slowing.
fn spreading(share: f64) -> f64 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(3)
}

fn puff(centre: Point, radius: Inches, scatter: &mut Scatter) -> Vec<Point> {
    softened(&scatter.lump(centre, radius, 10, 0.3), radius)
}

fn musket(pen: &mut Pen, line: Segment, age: f64) {
    muzzle(&mut pen.drawing, line, 1.0, age);
    let flown = age / 0.3;
    let settled = (age - 0.3) / 0.45;
    if (0.0..1.0).contains(&flown) {
        let streak = vec![line.at((flown - 0.25).max(0.0)), line.at(flown)];
        pen.drawing.lines([streak.clone()], Rgba::BLOOD.faded(0.45), 2.4 * pen.pixel);
        pen.drawing.lines([streak], FLASH, pen.pixel);
    } else if (0.0..1.0).contains(&settled) {
        let dust = puff(line.to, 0.15 + 0.35 * spreading(settled), &mut Scatter::at(line.from));
        pen.drawing.fill(dust, DUST.faded(0.7 * waning(settled)));
    }
}

/// The flash at a muzzle, and the smoke that rolls out from it.
fn muzzle(drawing: &mut Drawing, line: Segment, size: f64, age: f64) {
    let share = age / 1.5;
    let mut scatter = Scatter::at(line.from);
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let mouth = Pose::new(line.from, line.heading()).shifted(0.45 * size.sqrt(), 0.0);
    for (ahead, girth) in [(0.35, 0.36), (0.8, 0.5), (1.3, 0.56)] {
        let out = mouth.offset(size * ahead * (0.3 + spreading(share)), size * scatter.between(-0.25, 0.25));
        let centre = out + WIND * age;
        let radius = size * girth * (0.3 + 0.9 * spreading(share));
        drawing.fill(puff(centre + SUN * radius * 0.3, radius, &mut scatter), SOOT.faded(0.16 * waning(share)));
        drawing.fill(puff(centre, radius, &mut scatter), SMOKE.faded(0.8 * waning(share)));
    }
    if age < 0.16 {
        for (length, colour) in [(1.0, FLAME), (0.6, FLASH)] {
            let tongue = [(0.0, 0.0), (0.3, 0.24), (1.0, 0.0), (0.3, -0.24)];
            drawing.fill(tongue.map(|(x, y)| mouth.offset(x * length * size, y * length * size)).to_vec(), colour);
        }
    }
}

/// It rises from its shadow and comes down to it again.
fn ball(pen: &mut Pen, line: Segment, flown: f64) {
    if !(0.0..1.0).contains(&flown) {
        return;
    }
    let aloft = |share: f64| line.at(share) - SUN * (line.length() * 0.2).min(5.0) * share * (1.0 - share);
    let radius = (3.0 * pen.pixel).max(0.15);
    pen.drawing.fill(disc(line.at(flown), radius), Rgba::SHADOW);
    let trail = (0..=6).map(|step| aloft((flown - 0.04 * f64::from(step)).max(0.0))).collect();
    pen.drawing.lines([trail], SMOKE.faded(0.7), radius);
    pen.drawing.fill(disc(aloft(flown), radius), Rgba::INK);
}

fn explosion(pen: &mut Pen, centre: Point, radius: Inches, share: f64) {
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let mut scatter = Scatter::at(centre);
    let spread = spreading(share * 1.6);
    let fire = share * 3.2;
    let shock = disc(centre, radius * (0.3 + 0.9 * spreading(fire)));
    pen.drawing.edge(shock, SMOKE.faded(0.8 * waning(fire)), 2.5 * pen.pixel);
    for (step, smoke) in (0..9).zip([SOOT, DUST, SOOT.lighter(0.35)].into_iter().cycle()) {
        let out = towards(137.5 * f64::from(step)) * radius * scatter.between(0.2, 0.62) * spread;
        let cloud = puff(centre + out + WIND * share, radius * (0.15 + 0.33 * spread), &mut scatter);
        pen.drawing.fill(cloud, smoke.faded(0.75 * waning(share)));
    }
    for (part, colour, rays) in [(0.95, Rgba::hex(0xd1451b), 13), (0.7, FLAME, 11), (0.4, FLASH, 9)] {
        let reach = radius * part * (0.35 + 0.65 * spreading(fire * 2.0));
        pen.drawing.fill(burst(centre, reach, rays), colour.faded(waning(fire)));
    }
    let clod = |_| {
        let thrown = towards(scatter.between(0.0, 360.0)) * radius * scatter.between(0.7, 1.35);
        scatter.lump(centre + thrown * spread, (radius * 0.07).min(0.16), 5, 0.4)
    };
    pen.drawing.fill_all((0..12).map(clod), SOOT.faded(waning(share * 1.5)));
}

/// Dust, and blades that cross in it three times, each time with a spark.
fn blows(pen: &mut Pen, place: Point, share: f64) {
    let mut scatter = Scatter::at(place);
    pen.drawing
        .fill(puff(place, 0.4 + 0.6 * spreading(share), &mut scatter), DUST.lighter(0.3).faded(0.5 * waning(share)));
    let beats = share * 4.0 - scatter.between(0.0, 0.6);
    if !(0.0..3.0).contains(&beats) {
        return;
    }
    let swing = beats.fract();
    let lean = scatter.between(0.0, 360.0) + 70.0 * beats.floor();
    let blade = |side: f64| {
        let along = towards(lean + side * (15.0 + 30.0 * eased(swing * 2.0)));
        vec![place - along * 0.5, place + along * 0.6]
    };
    pen.drawing.lines([-1.0, 1.0].map(blade), Rgba::INK, 0.07 + 1.6 * pen.pixel);
    pen.drawing.lines([-1.0, 1.0].map(blade), SMOKE, 0.07);
    if swing > 0.4 {
        pen.drawing.fill(burst(place, 0.5 * swing, 6), FLAME);
        pen.drawing.fill(burst(place, 0.3 * swing, 6), FLASH);
    }
}

fn topple(pen: &mut Pen, pose: Pose, figure: Option<Miniature>, share: f64) {
    let over = spreading(share * 1.4);
    if let Some(figure) = figure {
        let spin = Scatter::at(pose.at).between(-80.0, 80.0) * over;
        let knocked = Pose::new(pose.offset(-0.25 * over, 0.0), pose.facing.turned(spin));
        pen.drawing.add(figure.drawing().scaled(1.0 - 0.35 * over).faded(1.0 - eased(share * 1.4)).placed(knocked));
    }
    pen.drawing.fill(burst(pose.at, 0.35 + 0.3 * over, 7), Rgba::BLOOD.lighter(0.1).faded(0.8 * waning(share * 2.5)));
    pen.drawing.edge(disc(pose.at, 0.2 + 0.35 * over), Rgba::BLOOD.faded(waning(share)), 2.0 * pen.pixel);
}
