//! Composing one frame: a bar with the title, the strengths and the turn, then the table, then a caption.

use adelante_art::{
    self as art, Activity, Drawing, Face, Label, Labelling, Landscape, Naming, Paint, Rgba, Style, TextStyle,
};
use adelante_engine::{SideId, UnitId, View};
use adelante_geometry::{Bounds, Point};
use adelante_story::SET_UP;
use resvg::tiny_skia::Pixmap;

use crate::battlefield::{KeptScenery, colour};
use crate::canvas::{Canvas, Stamps};
use crate::projection::{Anchor, Projection};
use crate::typeset::Typesetter;
use crate::{Error, GIF_WIDTH};

/// A wider or narrower animation is this page scaled.
const WIDTH: f64 = GIF_WIDTH as f64;
pub const STYLE: Style = Style::Modelled;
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
    /// What some of them are doing.
    pub doing: Vec<(UnitId, Activity)>,
    pub under: Drawing,
    pub over: Drawing,
    pub turn: &'a str,
    pub caption: &'a str,
    pub banner: Option<&'a str>,
}

impl<'a> Shot<'a> {
    pub fn still(view: &'a View, turn: &'a str, caption: &'a str) -> Self {
        Self {
            view,
            troops: None,
            doing: Vec::new(),
            under: Drawing::default(),
            over: Drawing::default(),
            turn,
            caption,
            banner: None,
        }
    }
}

pub struct Camera<'a> {
    pub pixels_per_inch: f64,
    title: &'a str,
    first: &'a View,
    typesetter: &'a Typesetter,
    landscape: Landscape,
    /// The part of the table that it is aimed at.
    part: Option<Bounds>,
    projection: Projection,
    page: Point,
    /// The names of places and the scale's numbers, laid out once for each aim so that they keep still.
    lettering: Vec<Label>,
    /// The ground and that lettering.
    backdrop: Canvas,
    scenery: KeptScenery,
    stamps: Stamps,
    frame: Canvas,
}

impl<'a> Camera<'a> {
    /// It is aimed at the whole table.
    pub fn new(first: &'a View, title: &'a str, typesetter: &'a Typesetter, width: u32) -> Result<Self, Error> {
        let bounds = art::table_bounds(&first.ground);
        let pixels_per_inch = WIDTH / (bounds.max - bounds.min).max_element();
        let page = Point::new(WIDTH, HEADER + (bounds.max.y - bounds.min.y) * pixels_per_inch + FOOTER);
        let frame = Canvas::new(page, f64::from(width) / WIDTH).ok_or(Error::painting("it has no area"))?;
        let mut camera = Self {
            pixels_per_inch,
            title,
            first,
            typesetter,
            landscape: Landscape::new(&first.ground, first.scenario.climate, STYLE),
            part: None,
            projection: Projection::of(bounds, Point::ZERO, pixels_per_inch),
            page,
            lettering: Vec::new(),
            backdrop: frame.clone(),
            scenery: KeptScenery::default(),
            stamps: Stamps::new(),
            frame,
        };
        camera.aim(bounds);
        Ok(camera)
    }

    /// How many times wider than tall its picture of the table is.
    pub fn shape(&self) -> f64 {
        WIDTH / (self.page.y - HEADER - FOOTER)
    }

    /// Cuts to a part of the table.
    pub fn aim(&mut self, part: Bounds) {
        if self.part.replace(part) == Some(part) {
            return;
        }
        let room = Point::new(WIDTH, self.page.y - HEADER - FOOTER);
        let pixels_per_inch = (room / (part.max - part.min)).min_element();
        let corner = (room - (part.max - part.min) * pixels_per_inch) / 2.0 + Point::Y * HEADER;
        self.pixels_per_inch = pixels_per_inch;
        self.projection = Projection::of(part, corner, pixels_per_inch);
        let measure = &|text: &str, style| self.typesetter.width(text, style);
        let how = Labelling { style: STYLE, naming: Naming::Shields, pixels_per_inch, measure };
        self.lettering = art::labels(self.first, how);
        self.lettering.retain(Label::is_lettering);
        self.stamps.clear();
        self.backdrop.plate(self.page / 2.0, self.page + MARGIN, Rgba::ROOM, None);
        self.backdrop.landscape(&self.landscape, self.projection);
        self.backdrop.drawing(&self.landscape.frame, self.projection);
        self.backdrop.labels(self.typesetter, &self.lettering, self.projection);
    }

    /// The width and height of a frame.
    pub fn size(&self) -> [u16; 2] {
        [self.frame.pixels.width() as u16, self.frame.pixels.height() as u16]
    }

    /// The labels of a table's troops.
    pub fn labels(&self, view: &View) -> Vec<Label> {
        let measure = &|text: &str, style| self.typesetter.width(text, style);
        let how = Labelling { style: STYLE, naming: Naming::Shields, pixels_per_inch: self.pixels_per_inch, measure };
        art::unit_labels(view, &self.lettering, how)
    }

    pub fn take(&mut self, shot: &Shot) -> &Pixmap {
        let (view, labels) = shot.troops.clone().unwrap_or_else(|| (shot.view, self.labels(shot.view)));
        let table = view.ground.bounds();
        let activity = |unit| shot.doing.iter().find(|(doer, _)| *doer == unit).map(|(_, activity)| *activity);
        let sprites = self.scenery.of(view).arrange(view, &art::troops(view, activity), STYLE);
        let frame = &mut self.frame;
        frame.pixels.data_mut().copy_from_slice(self.backdrop.pixels.data());
        frame.sprites(&sprites.lying, STYLE, self.projection, &mut self.stamps);
        for layer in
            [art::under_troops(view), shot.under.clone().clipped(table), art::trays(view, STYLE, self.pixels_per_inch)]
        {
            frame.drawing(&layer, self.projection);
        }
        frame.sprites(&sprites.standing, STYLE, self.projection, &mut self.stamps);
        frame.drawing(&art::over_troops(view, STYLE), self.projection);
        frame.drawing(&shot.over.clone().clipped(table), self.projection);
        frame.labels(self.typesetter, &labels, self.projection);
        self.letter(shot);
        &self.frame.pixels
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
        let title = typesetter.shortened(self.title, TITLE, 390.0);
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
