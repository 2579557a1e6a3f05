//! Composing one frame: a bar with the title, the strengths and the turn, then the table, then a caption.

use std::collections::HashMap;
use std::sync::Arc;

use adelante_art::{self as art, Drawing, Face, Label, Miniature, Paint, Rgba, TextStyle};
use adelante_engine::{Ground, SideId, View};
use adelante_geometry::{Heading, Point, Pose};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use crate::battlefield::colour;
use crate::canvas::Canvas;
use crate::chronicle::SET_UP;
use crate::projection::{Anchor, Projection};
use crate::typeset::Typesetter;
use crate::{Error, GIF_WIDTH};

/// A wider or narrower animation is this page scaled.
const WIDTH: f64 = GIF_WIDTH as f64;
const MARGIN: f64 = 12.0;
const HEADER: f64 = 44.0;
const FOOTER: f64 = 56.0;

const TITLE: TextStyle = TextStyle { face: Face::Serif, size: 25.0 };
const BANNER: TextStyle = TextStyle { face: Face::Serif, size: 40.0 };
const COUNTER: TextStyle = TextStyle { face: Face::SansBold, size: 14.0 };
const CAPTION: TextStyle = TextStyle { face: Face::Sans, size: 15.0 };

/// What one frame shows.
pub struct Shot<'a> {
    pub view: &'a View,
    /// The troops and their labels, if they are not as in `view`.
    pub troops: Option<(&'a View, Vec<Label>)>,
    pub under: Drawing,
    pub over: Drawing,
    pub turn: &'a str,
    pub caption: &'a str,
    pub banner: Option<&'a str>,
}

impl<'a> Shot<'a> {
    pub fn still(view: &'a View, turn: &'a str, caption: &'a str) -> Self {
        Self { view, troops: None, under: Drawing::default(), over: Drawing::default(), turn, caption, banner: None }
    }
}

pub struct Camera<'a> {
    pub pixels_per_inch: f64,
    typesetter: &'a Typesetter,
    projection: Projection,
    page: Point,
    /// The names of places and the scale's numbers, laid out once so that they keep still.
    lettering: Vec<Label>,
    /// Each state of the terrain that has been needed.
    terrains: Vec<(Arc<Ground>, Canvas)>,
    /// One of those with all that lies under the troops: which, what lies on it, and the result.
    backdrop: Option<(usize, Drawing, Canvas)>,
    /// Each miniature at each heading and half-pixel offset that has been needed.
    sprites: HashMap<(Miniature, i32, [i32; 2]), Option<Pixmap>>,
    frame: Canvas,
}

impl<'a> Camera<'a> {
    pub fn new(first: &View, typesetter: &'a Typesetter, width: u32) -> Result<Self, Error> {
        let bounds = art::table_bounds(&first.ground);
        let pixels_per_inch = WIDTH / (bounds.max - bounds.min).max_element();
        let table = (bounds.max - bounds.min) * pixels_per_inch;
        let projection = Projection::of(bounds, Point::new((WIDTH - table.x) / 2.0, HEADER), pixels_per_inch);
        let page = Point::new(WIDTH, HEADER + table.y + FOOTER);
        let frame = Canvas::new(page, f64::from(width) / WIDTH).ok_or(Error::painting("it has no area"))?;
        let mut lettering = art::labels(first, pixels_per_inch, &|text, style| typesetter.width(text, style));
        lettering.retain(|label| label.plate.is_none());
        let terrains = Vec::new();
        let sprites = HashMap::new();
        Ok(Self { pixels_per_inch, typesetter, projection, page, lettering, terrains, backdrop: None, sprites, frame })
    }

    /// The width and height of a frame.
    pub fn size(&self) -> [u16; 2] {
        [self.frame.pixels.width() as u16, self.frame.pixels.height() as u16]
    }

    /// The labels of a table's troops.
    pub fn labels(&self, view: &View) -> Vec<Label> {
        art::unit_labels(view, &self.lettering, self.pixels_per_inch, &|text, style| self.typesetter.width(text, style))
    }

    pub fn take(&mut self, shot: &Shot) -> &Pixmap {
        self.lay_backdrop(shot.view);
        let table = shot.view.ground.bounds();
        self.frame.drawing(&shot.under.clone().clipped(table), self.projection);
        let (troops, labels) = shot.troops.clone().unwrap_or_else(|| (shot.view, self.labels(shot.view)));
        for unit in &troops.scene.units {
            let side = troops.scenario.side(unit.side).colour;
            for figure in unit.figures.iter().filter(|figure| table.grown(0.5).contains(figure.base.at())) {
                self.stamp(Miniature::new(figure, unit, side), figure.base.pose, figure.base.size.reach());
            }
        }
        self.frame.drawing(&art::over_troops(troops), self.projection);
        self.frame.drawing(&shot.over.clone().clipped(table), self.projection);
        self.frame.labels(self.typesetter, &labels, self.projection);
        self.letter(shot);
        &self.frame.pixels
    }

    fn lay_backdrop(&mut self, view: &View) {
        let known = self.terrains.iter().position(|(ground, _)| ground.features == view.ground.features);
        let terrain = known.unwrap_or_else(|| {
            let mut canvas = self.frame.clone();
            canvas.plate(self.page / 2.0, self.page + MARGIN, Rgba::ROOM, None);
            canvas.drawing(&art::table(&view.scenario, &view.ground), self.projection);
            canvas.labels(self.typesetter, &self.lettering, self.projection);
            self.terrains.push((view.ground.clone(), canvas));
            self.terrains.len() - 1
        });
        // The backdrop keeps still, so it must have no ring for a leader to walk out of.
        let mut view = view.clone();
        view.scene.units.iter_mut().flat_map(|unit| &mut unit.figures).for_each(|figure| figure.is_leader = false);
        let pieces: Drawing = [art::walls(&view.ground), art::under_troops(&view)].into_iter().collect();
        self.backdrop.take_if(|(under, drawn, _)| *under != terrain || *drawn != pieces);
        let (.., backdrop) = self.backdrop.get_or_insert_with(|| {
            let mut canvas = self.terrains[terrain].1.clone();
            canvas.drawing(&pieces, self.projection);
            (terrain, pieces, canvas)
        });
        self.frame.pixels.data_mut().copy_from_slice(backdrop.pixels.data());
    }

    fn stamp(&mut self, miniature: Miniature, pose: Pose, reach: f64) {
        const DEGREES: f64 = 3.0;
        let scale = self.pixels_per_inch * self.frame.zoom;
        // A weapon or a flag may overhang its base.
        let half = ((reach + 1.2) * scale).ceil();
        let at = (self.projection.page(pose.at) * self.frame.zoom * 2.0).round() / 2.0;
        let turn = (pose.facing.degrees() / DEGREES).round();
        let nudge = at - at.floor();
        let key = (miniature, turn as i32, (nudge * 2.0).to_array().map(|halves| halves as i32));
        let sprite = self.sprites.entry(key).or_insert_with(|| {
            let mut canvas = Canvas::new(Point::splat(2.0 * half), 1.0)?;
            let turned = miniature.drawing().placed(Pose::new(Point::ZERO, Heading::from_degrees(turn * DEGREES)));
            canvas.drawing(&turned, Projection { origin: nudge + half, pixels_per_inch: scale });
            Some(canvas.pixels)
        });
        let Some(sprite) = sprite else { return };
        let [x, y] = (at.floor() - half).to_array().map(|pixels| pixels as i32);
        self.frame.pixels.draw_pixmap(
            x,
            y,
            Pixmap::as_ref(sprite),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }

    fn letter(&mut self, shot: &Shot) {
        let typesetter = self.typesetter;
        let frame = &mut self.frame;
        let scenario = &shot.view.scenario;
        let write = |frame: &mut Canvas, text: &str, style: TextStyle, colour: Rgba, (x, y): (f64, f64), anchor| {
            frame.text(&typesetter.line(text, style), Paint::Fill(colour), Point::new(x, y), anchor);
        };
        // The label of a unit that is leaving the table must not stray into the lettering.
        for (middle, height) in [(HEADER / 2.0 - MARGIN, HEADER), (self.page.y - FOOTER / 2.0 + MARGIN, FOOTER)] {
            frame.plate(Point::new(WIDTH / 2.0, middle), Point::new(WIDTH, height) + 2.0 * MARGIN, Rgba::ROOM, None);
        }
        let title = typesetter.shortened(&scenario.title, TITLE, 390.0);
        write(frame, &title, TITLE, Rgba::PAPER, (MARGIN, HEADER / 2.0), Anchor::Start);
        let counter = if shot.turn == SET_UP { SET_UP.into() } else { format!("{} of {}", shot.turn, scenario.turns) };
        let counter = typesetter.shortened(&counter, COUNTER, 125.0);
        write(frame, &counter, COUNTER, Rgba::GOLD, (WIDTH - MARGIN, HEADER / 2.0), Anchor::End);
        for side in SideId::BOTH {
            let middle = 500.0 + 158.0 * side.index() as f64;
            let paint = colour(shot.view, side);
            let name = typesetter.shortened(&scenario.side(side).name, COUNTER, 100.0);
            let strength = shot.view.strength(side).to_string();
            frame.plate(Point::new(middle, HEADER / 2.0), Point::new(150.0, 24.0), paint, None);
            write(frame, &name, COUNTER, paint.lettering(), (middle - 67.0, HEADER / 2.0), Anchor::Start);
            write(frame, &strength, COUNTER, paint.lettering(), (middle + 67.0, HEADER / 2.0), Anchor::End);
        }
        let lines = typesetter.wrapped(shot.caption.split_whitespace(), CAPTION, WIDTH - 2.0 * MARGIN, 2);
        for (index, line) in lines.iter().enumerate() {
            let y = self.page.y - FOOTER / 2.0 + 20.0 * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            write(frame, line, CAPTION, Rgba::PAPER, (WIDTH / 2.0, y), Anchor::Middle);
        }
        if let Some(banner) = shot.banner {
            let banner = typesetter.shortened(banner, BANNER, WIDTH * 0.8);
            let y = self.page.y - FOOTER - 62.0;
            let size = Point::new(typesetter.width(&banner, BANNER) + 56.0, 64.0);
            frame.plate(Point::new(WIDTH / 2.0, y), size, Rgba::ROOM, Some(Rgba::GOLD));
            write(frame, &banner, BANNER, Rgba::PAPER, (WIDTH / 2.0, y), Anchor::Middle);
        }
    }
}
