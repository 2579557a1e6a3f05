//! Fighting as it happens. Each drawing is one moment of something, `age` seconds after it began.

use adelante_engine::{FigureView, Model};
use adelante_geometry::{Heading, Inches, Point, Pose, Segment};

use crate::clouds::{DUST, FLAME, FLASH, POWDER, SOOT, WIND, puff};
use crate::overlay::burst;
use crate::pen::Pen;
use crate::scatter::{Scatter, swell};
use crate::shapes::{at, disc, eased, towards};
use crate::{Drawing, Figure, Rgba, Style};

/// How high a man holds his musket, and a gun its muzzle.
const SHOULDER: Inches = 0.9;
const MUZZLE: Inches = 0.7;
/// In seconds: how long powder smoke hangs, and the cloud of a shell's burst.
const SMOKE_LIFE: f64 = 2.8;
const BURST_LIFE: f64 = 1.8;
const FUSE_LIFE: f64 = 1.3;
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
    /// A fuse burns down to a mine at this spot.
    Fuse(Point),
    /// Masonry or timber comes down, at each of these places.
    Collapse(Vec<Point>),
    /// Blows, at each of these places.
    Clash(Vec<Point>),
    /// Where men are hit, each with his miniature if it is knocked over.
    Fall(Vec<(Point, Option<Figure>)>),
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
            Self::Fuse(_) => FUSE_LIFE,
            Self::Clash(_) | Self::Collapse(_) => 0.6,
            Self::Fall(_) => 0.35,
            Self::Marked(..) => 0.15,
        }
    }

    /// The seconds until nothing is left of it.
    pub fn life(&self) -> f64 {
        match self {
            Self::Volley(_) | Self::Blast(..) | Self::Shell(_) | Self::Collapse(_) => SMOKE_LIFE,
            Self::Fuse(_) => FUSE_LIFE,
            Self::Clash(_) => 1.0,
            Self::Fall(_) | Self::Marked(..) => 0.65,
        }
    }

    /// Empty before it begins and once it is over.
    pub fn drawing(&self, age: f64, style: Style, pixels_per_inch: f64) -> Drawing {
        let mut pen = Pen::new(pixels_per_inch);
        let share = age / self.life();
        match self {
            _ if !(0.0..1.0).contains(&share) => {}
            Self::Volley(lines) => {
                for line in lines.iter().step_by(lines.len().div_ceil(MAX_SHOTS).max(1)) {
                    // A volley ripples, since no two men fire at quite the same moment.
                    musket(&mut pen, *line, style, age - Scatter::at(line.from).between(0.0, 0.18));
                }
            }
            Self::Shell(line) => {
                let from = line.from + style.lift(MUZZLE);
                muzzle(&mut pen.drawing, Pose::new(from, line.heading()), 2.2, age);
                ball(&mut pen, Segment::new(from, line.to), age / self.impact());
                explosion(&mut pen, line.to, 1.1, style, (age - self.impact()) / BURST_LIFE);
            }
            Self::Blast(centre, radius) => explosion(&mut pen, *centre, radius.max(0.8), style, share),
            Self::Fuse(mine) => fuse(&mut pen, *mine, share),
            Self::Collapse(places) => places.iter().for_each(|place| collapse(&mut pen, *place, style, share)),
            Self::Clash(places) => places.iter().for_each(|place| blows(&mut pen, *place, style, share)),
            Self::Fall(hits) => {
                for (spot, figure) in hits {
                    topple(&mut pen, *spot, *figure, style, share);
                }
            }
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

fn musket(pen: &mut Pen, line: Segment, style: Style, age: f64) {
    let flight = Segment::new(line.from + style.lift(SHOULDER), line.to + style.lift(SHOULDER * 0.7));
    let flown = age / 0.3;
    let settled = (age - 0.3) / 0.6;
    if (0.0..1.0).contains(&flown) {
        let streak = vec![flight.at((flown - 0.2).max(0.0)), flight.at(flown)];
        pen.drawing.lines([streak], FLASH.faded(0.8), pen.pixel);
    } else if (0.0..1.0).contains(&settled) {
        let kicked = Scatter::at(line.from).near(line.to, 0.5) + style.lift(0.3 * settled);
        pen.drawing.soft(kicked, Point::splat(0.15 + 0.4 * spreading(settled)), DUST.faded(0.9 * waning(settled)));
    }
    muzzle(&mut pen.drawing, Pose::new(flight.from, line.heading()), 1.0, age);
}

/// The flash at a muzzle, and the smoke that rolls out from it and drifts away.
fn muzzle(drawing: &mut Drawing, firer: Pose, size: f64, age: f64) {
    const FLASH_LIFE: f64 = 0.16;
    // It is gone a little before its volley is, since some men fire late.
    let share = age / (SMOKE_LIFE - 0.2);
    let mut scatter = Scatter::at(firer.at);
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let mouth = firer.shifted(0.7 * size.sqrt(), 0.0);
    let blown = spreading(share * 2.5);
    for (ahead, girth) in [(0.25, 0.3), (0.7, 0.44), (1.2, 0.52)] {
        let out = mouth.offset(size * ahead * (0.25 + blown), size * scatter.between(-0.25, 0.25) * blown);
        let radius = size * girth * (0.35 + 0.65 * blown + 0.8 * share);
        puff(drawing, out + WIND * age, radius, POWDER.faded(0.9 * (1.0 - eased(share))));
    }
    if age < FLASH_LIFE {
        drawing.soft(mouth.offset(0.3 * size, 0.0), Point::splat(0.55 * size), FLAME.faded(0.6));
        for (length, colour) in [(0.85, FLAME), (0.55, FLASH)] {
            let tongue = [(0.0, 0.0), (0.3, 0.2), (1.0, 0.0), (0.3, -0.2)];
            drawing.fill(tongue.map(|(x, y)| mouth.offset(x * length * size, y * length * size)).to_vec(), colour);
        }
    }
}

/// It rises from its shadow and comes down to it again.
fn ball(pen: &mut Pen, line: Segment, flown: f64) {
    if !(0.0..1.0).contains(&flown) {
        return;
    }
    let aloft = |share: f64| line.at(share) + Point::Y * (line.length() * 0.25).min(6.0) * share * (1.0 - share);
    let radius = (2.5 * pen.pixel).max(0.1);
    pen.drawing.fill(disc(line.at(flown), radius), Rgba::SHADOW);
    let trail = (0..=6).map(|step| aloft((flown - 0.04 * f64::from(step)).max(0.0))).collect();
    pen.drawing.lines([trail], POWDER.faded(0.55), radius);
    pen.drawing.fill(disc(aloft(flown), radius), Rgba::INK);
}

/// Dust along the ground, earth thrown up, and a ball of fire that turns to smoke as it rises.
fn explosion(pen: &mut Pen, centre: Point, radius: Inches, style: Style, share: f64) {
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let mut scatter = Scatter::at(centre);
    let spread = spreading(share * 3.0);
    let fire = share * 4.5;
    let left = 1.0 - eased(share);
    for step in 0..12 {
        let out = towards(30.0 * f64::from(step)) * radius * scatter.between(0.6, 0.85) * spread;
        puff(&mut pen.drawing, centre + out, radius * (0.12 + 0.24 * spread), DUST.faded(0.75 * left));
    }
    let billows = Vec::from_iter((0..26).map(|step| {
        let rise = f64::from(step) / 25.0;
        let out = scatter.near(Point::ZERO, radius * (0.68 - 1.2 * rise * (1.0 - rise))) * at(1.0, 0.7) * spread;
        let place = centre + out + style.lift(radius * rise * (0.9 * spread + 0.6 * share)) + WIND * share * 3.0 * rise;
        (place, radius * scatter.between(0.6, 1.15))
    }));
    for ((place, size), paleness) in billows.iter().zip([0.1, 0.45, 0.0, 0.3].into_iter().cycle()) {
        let smoke = SOOT.mixed(DUST, paleness + 0.45 * share).faded(0.92 * left);
        puff(&mut pen.drawing, *place, size * (0.12 + 0.18 * spread + 0.16 * share), smoke);
    }
    if fire < 1.0 {
        let heat = waning(fire);
        pen.drawing.soft(centre, Point::splat(radius * 1.3), FLASH.faded(0.6 * (1.0 - spreading(fire))));
        for _ in 0..14 {
            let way = towards(scatter.between(-15.0, 195.0));
            let tip = way * radius * scatter.between(0.5, 1.25) * spreading(fire * 3.0);
            let root = way.perp() * radius * 0.07;
            pen.drawing.fill(vec![centre + root, centre - root, centre + tip], FLAME.faded(waning(fire * 1.8)));
        }
        for (reach, colour, count) in [(0.3, Rgba::hex(0xd0401a), 18), (0.21, FLAME, 15), (0.12, FLASH, 9)] {
            for (place, size) in &billows[..count] {
                pen.drawing.soft(
                    *place,
                    Point::splat(size * reach * (0.5 + 0.6 * spreading(fire * 2.0))),
                    colour.faded(heat),
                );
            }
        }
    }
    let flown = share * 2.2;
    let clod = |_| {
        let thrown = scatter.near(Point::ZERO, radius * 1.4) * flown.sqrt();
        let height = radius * scatter.between(2.0, 6.0) * flown * (1.0 - flown);
        scatter.lump(centre + thrown + style.lift(height), (radius * 0.04).min(0.08), 5, 0.4)
    };
    if flown < 1.0 {
        pen.drawing.fill_all((0..22).map(clod), SOOT.faded(waning(flown * flown)));
    }
}

/// A spark runs along a winding cord to the mine.
fn fuse(pen: &mut Pen, mine: Point, share: f64) {
    let cord = |left: f64| mine + at(4.0 * left, 0.5 * (left * 9.0).sin());
    let spark = cord(1.0 - share);
    let unburnt = (0..=16).map(|step| cord((1.0 - share) * f64::from(step) / 16.0)).collect();
    pen.drawing.lines([unburnt], Rgba::INK, 2.0 * pen.pixel);
    puff(&mut pen.drawing, spark + at(0.4, 0.5), 0.5, POWDER.faded(0.6));
    pen.drawing.soft(spark, Point::splat(0.9), FLAME.faded(0.8));
    pen.drawing.fill(burst(spark, 0.4 + 0.15 * (share * 60.0).sin(), 7), FLASH);
}

/// Pieces tumble down, and dust rolls out over them.
fn collapse(pen: &mut Pen, place: Point, style: Style, share: f64) {
    let mut scatter = Scatter::at(place);
    let fallen = share * 3.0;
    for _ in 0..4 {
        let out = scatter.near(Point::ZERO, 1.2) * (0.3 + spreading(share * 2.0));
        let cloud = place + out + style.lift(share) + WIND * share;
        puff(&mut pen.drawing, cloud, 0.5 + spreading(share), DUST.faded(0.8 * waning(share)));
    }
    let piece = |_| {
        let lands = scatter.near(place, 1.0);
        scatter.lump(lands + style.lift(1.6 * (1.0 - fallen * fallen)), 0.14, 5, 0.4)
    };
    if fallen < 1.0 {
        pen.drawing.fill_all((0..6).map(piece), SOOT);
    }
}

/// Dust, and blades that cross above it three times, each time with a spark.
fn blows(pen: &mut Pen, ground: Point, style: Style, share: f64) {
    let mut scatter = Scatter::at(ground);
    puff(&mut pen.drawing, ground + style.lift(0.2), 0.4 + 0.6 * spreading(share), DUST.faded(0.6 * waning(share)));
    let beats = share * 4.0 - scatter.between(0.0, 0.6);
    if !(0.0..3.0).contains(&beats) {
        return;
    }
    let place = ground + style.lift(SHOULDER);
    let swing = beats.fract();
    let lean = 90.0 + scatter.between(-20.0, 20.0) + 25.0 * (beats.floor() - 1.0);
    let blade = |side: f64| {
        let along = towards(lean + side * (15.0 + 30.0 * eased(swing * 2.0)));
        vec![place - along * 0.35, place + along * 0.4]
    };
    pen.drawing.lines([-1.0, 1.0].map(blade), Rgba::INK, 0.04 + 1.4 * pen.pixel);
    pen.drawing.lines([-1.0, 1.0].map(blade), POWDER, 0.04 + 0.4 * pen.pixel);
    if swing > 0.4 {
        pen.drawing.soft(place, Point::splat(0.4 * swing), FLAME.faded(0.7));
        pen.drawing.fill(burst(place, 0.28 * swing, 6), FLASH);
    }
}

/// He goes over backwards, and gives place to the fallen figure that is left there.
fn topple(pen: &mut Pen, spot: Point, figure: Option<Figure>, style: Style, share: f64) {
    let over = eased(share * 1.6);
    if let Some(Figure { miniature, at }) = figure {
        let backwards = if miniature.facing().vector().x > 0.0 { 80.0 } else { -80.0 };
        let tipped = Pose::new(at, Heading::from_degrees(backwards * over));
        let body = miniature.body(style, (1.0 / pen.pixel).min(24.0));
        pen.drawing.add(body.faded(1.0 - eased(share * 2.5 - 1.2)).placed(tipped));
    }
    pen.drawing.soft(
        spot + style.lift(0.6),
        Point::splat(0.25 + 0.3 * over),
        Rgba::BLOOD.faded(0.7 * waning(share * 2.0)),
    );
    pen.drawing.edge(disc(spot, 0.2 + 0.35 * over), Rgba::BLOOD.faded(waning(share)), 2.0 * pen.pixel);
}

/// What horses and wheels raise behind them on the march.
pub fn dust(figures: &[FigureView], style: Style) -> Drawing {
    const MAX_CLOUDS: usize = 8;
    let is_afoot = |model| matches!(model, Model::Foot | Model::FootStand(_) | Model::ColourBearer | Model::Gunner);
    let mut drawing = Drawing::default();
    for figure in figures.iter().rev().step_by(figures.len().div_ceil(MAX_CLOUDS).max(1)) {
        let strength = if is_afoot(figure.model) { 0.3 } else { 0.65 };
        for step in [0.0, 1.0, 2.0] {
            let behind = figure.base.pose.offset(-figure.base.size.depth / 2.0 - 0.45 * step, 0.0);
            let centre = behind + style.lift(0.12 + 0.1 * step) + Point::Y * 0.12 * swell(behind, 0.9);
            drawing.soft(centre, at(0.4, 0.3) + 0.12 * step, DUST.lighter(0.2).faded(strength * (1.0 - 0.28 * step)));
        }
    }
    drawing
}
