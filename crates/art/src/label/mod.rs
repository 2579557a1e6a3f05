//! Text as data: what to write, where, and in which face. The renderer sets the type.

mod icons;
mod layout;
mod places;
mod units;

use adelante_engine::{Mark, TokenKind, UnitId, View};
use adelante_geometry::{Base, Bounds, Point, Segment};

use crate::pen::pixel;
use crate::shapes::rounded_rect;
use crate::{Drawing, Rgba, Style, landscape};
use layout::Layout;
pub use layout::room_of;
pub use units::name_tag;

/// Longer text is cut short, or one name could cover the table.
const MAX_LETTERS: usize = 72;

/// The bytes of the font files, one for each [`Face`].
#[derive(Clone, Copy)]
pub struct Fonts {
    /// Inter Regular.
    pub sans: &'static [u8],
    /// Inter SemiBold.
    pub sans_bold: &'static [u8],
    /// EB Garamond Regular.
    pub serif: &'static [u8],
    /// EB Garamond Italic.
    pub serif_italic: &'static [u8],
}

impl Fonts {
    /// The file of one face.
    pub fn bytes(&self, face: Face) -> &'static [u8] {
        match face {
            Face::Sans => self.sans,
            Face::SansBold => self.sans_bold,
            Face::Serif => self.serif,
            Face::SerifItalic => self.serif_italic,
        }
    }
}

/// One of the [`Fonts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// Small print.
    Sans,
    /// Units and measurements.
    SansBold,
    /// Titles.
    Serif,
    /// Places.
    SerifItalic,
}

impl Face {
    /// Every face.
    pub const ALL: [Self; 4] = [Self::Sans, Self::SansBold, Self::Serif, Self::SerifItalic];
}

/// A face at a size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The face.
    pub face: Face,
    /// The font size, in pixels.
    pub size: f64,
}

/// The renderer's answer to "how many pixels wide is this line of text?".
pub type Measure<'a> = &'a dyn Fn(&str, TextStyle) -> f64;

/// What a unit's label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Only its shield and its icons.
    Shields,
    /// Its name and its state in words as well.
    Names,
}

/// How labels are to be laid out.
#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    /// How the table is drawn, which decides how much room its troops take.
    pub style: Style,
    /// What units' labels say.
    pub naming: Naming,
    /// The scale.
    pub pixels_per_inch: f64,
    /// The width of text.
    pub measure: Measure<'a>,
}

/// One upright line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    /// What it says.
    pub text: String,
    /// Its face and size.
    pub style: TextStyle,
    /// Its colour.
    pub colour: Rgba,
    /// The colour of a glow about a pixel wide round it.
    pub halo: Option<Rgba>,
    /// Its middle, in pixels east and north of its label's.
    pub offset: Point,
    /// In pixels.
    pub width: f64,
}

impl Words {
    fn new(text: &str, style: TextStyle, colour: Rgba, measure: Measure) -> Self {
        let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let mut text: String = letters.by_ref().take(MAX_LETTERS).collect();
        text.extend(letters.next().map(|_| '…'));
        Self { width: measure(&text, style), text, style, colour, halo: None, offset: Point::ZERO }
    }
}

/// Something that keeps its size at any zoom. Draw its leader, then its plate, then its words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// Its middle, in inches.
    pub centre: Point,
    /// The width and height of the room that it takes, in pixels.
    pub size: Point,
    /// Its shield, icons or backing, in pixels east and north of its middle. Every fill is convex.
    pub plate: Drawing,
    /// What is written on it.
    pub words: Vec<Words>,
    /// A line [`Label::LINE`] wide, in inches, to what it names, if it stands off.
    pub leader: Option<Segment>,
    /// The unit that it names, so that a click on it can select that unit.
    pub unit: Option<UnitId>,
}

impl Label {
    /// The radius of a plate's corners, in pixels.
    pub const CORNER: f64 = 4.0;
    /// The width of a rim or a leader, in pixels.
    pub const LINE: f64 = 1.1;
    /// How much wider and higher a plate is than its text, in pixels.
    const PADDING: Point = Point::new(11.0, 4.0);

    /// The part of the table that it covers, at the scale that it was laid out for.
    pub fn bounds(&self, pixels_per_inch: f64) -> Bounds {
        let half = self.size * pixel(pixels_per_inch) / 2.0;
        Bounds { min: self.centre - half, max: self.centre + half }
    }

    /// Its leader, and the colour to draw that in.
    pub fn leader_line(&self) -> Option<(Segment, Rgba)> {
        self.leader.zip(self.plate.shapes.first().map(|shape| shape.paint.colour()))
    }

    /// Whether it is only lettering on the table: the name of a place, or a number on the frame.
    pub fn is_lettering(&self) -> bool {
        self.plate.is_empty()
    }

    /// All that it says.
    pub fn text(&self) -> String {
        Vec::from_iter(self.words.iter().map(|words| words.text.as_str())).join(" ")
    }

    /// Bare text with the room that it needs.
    fn bare(words: Words, centre: Point) -> Self {
        Self { centre, size: Point::new(words.width, words.style.size), words: vec![words], ..Self::default() }
    }

    /// Text on a plate.
    fn pill(text: &str, style: TextStyle, colour: Rgba, centre: Point, measure: Measure) -> Self {
        let bare = Self::bare(Words::new(text, style, colour.lettering(), measure), centre);
        let size = bare.size + Self::PADDING;
        let mut plate = Drawing::default();
        plate.fill(rounded_plate(size / 2.0, Self::CORNER), colour);
        Self { size, plate, ..bare }
    }
}

/// In pixels, about the origin.
fn rounded_plate(half: Point, radius: f64) -> Vec<Point> {
    // Circles get their number of sides from their size in inches.
    const USUAL_SCALE: f64 = 20.0;
    let ring = rounded_rect(-half / USUAL_SCALE, half / USUAL_SCALE, radius / USUAL_SCALE);
    ring.into_iter().map(|point| point * USUAL_SCALE).collect()
}

/// The scale's numbers, the names of places and a shield for each unit on the table, laid out so that
/// they cover neither troops nor each other. One that has no room is left out.
pub fn labels(view: &View, how: Labelling) -> Vec<Label> {
    labels_after(&[], view, how)
}

/// The same, with each keeping its place among `earlier` while that is still a fair one, so that they do not hop about.
pub fn labels_after(earlier: &[Label], view: &View, how: Labelling) -> Vec<Label> {
    let mut layout = Layout::new(view, how.style, how.pixels_per_inch).following(earlier);
    let shields = units::shields(view, &mut layout, how);
    let names = places::names(view, &mut layout, how);
    let notes = notes(view, &mut layout, how);
    [scale_numbers(view, how.pixels_per_inch, how.measure), names, shields, notes].concat()
}

/// A slip of paper by each of the umpire's pins.
fn notes(view: &View, layout: &mut Layout, how: Labelling) -> Vec<Label> {
    let style = TextStyle { face: Face::SerifItalic, size: 14.0 };
    let mut slips = Vec::new();
    for note in view.scene.tokens.iter().filter(|token| token.kind == TokenKind::Note) {
        layout.spare(Bounds::of([note.at]).grown(2.0 * note.radius));
        slips.push(layout.near(Label::pill(&note.summary, style, Rgba::PAPER, note.at, how.measure)));
    }
    slips
}

/// Only the units' shields, kept off some lettering that cannot move out of their way.
pub fn unit_labels(view: &View, lettering: &[Label], how: Labelling) -> Vec<Label> {
    let mut layout = Layout::new(view, how.style, how.pixels_per_inch);
    lettering.iter().for_each(|label| layout.spare(label.bounds(how.pixels_per_inch)));
    units::shields(view, &mut layout, how)
}

/// The text of each [`Mark::Tag`], kept on the table and off troops, ghosts, each other and `placed`, the view's [`labels`].
/// Those are laid out first and apart, so that they keep still while tags follow the pointer.
pub fn tags(marks: &[Mark], view: &View, placed: &[Label], how: Labelling) -> Vec<Label> {
    if !marks.iter().any(|mark| matches!(mark, Mark::Tag(..))) {
        return Vec::new();
    }
    let mut layout = Layout::new(view, how.style, how.pixels_per_inch);
    placed.iter().for_each(|label| layout.reserve(label));
    for mark in marks {
        match mark {
            Mark::Ghost(bases) => bases.iter().for_each(|base| layout.spare(room_of(base))),
            Mark::Circle { centre, radius: radius @ ..1.5, .. } => layout.spare(Bounds::of([*centre]).grown(*radius)),
            _ => {}
        }
    }
    let style = TextStyle { face: Face::SansBold, size: 11.5 };
    let tag = |mark: &Mark| {
        let Mark::Tag(at, text) = mark else { return None };
        Some(layout.near(Label::pill(text, style, Rgba::INK, *at, how.measure)))
    };
    marks.iter().filter_map(tag).collect()
}

/// A blank label of this size in pixels beside some bases, clear of troops, of `placed` and of `taken`.
/// There is none if all within reach is taken.
pub fn room_beside(
    bases: &[Base],
    size: Point,
    view: &View,
    placed: &[Label],
    taken: &[Bounds],
    style: Style,
    pixels_per_inch: f64,
) -> Option<Label> {
    let mut layout = Layout::new(view, style, pixels_per_inch);
    placed.iter().for_each(|label| layout.reserve(label));
    let things: Vec<Bounds> = bases.iter().map(room_of).collect();
    taken.iter().chain(&things).for_each(|room| layout.bar(*room));
    let first = bases.first()?;
    layout.beside(Label { centre: first.at(), size, ..Label::default() }, &things, -first.pose.facing.vector())
}

/// Inches along the south and west of the frame, unless it is too narrow to hold them.
fn scale_numbers(view: &View, pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    let style = TextStyle { face: Face::Sans, size: (pixels_per_inch * 0.58).min(14.0).round() };
    if style.size < 6.0 {
        return Vec::new();
    }
    let size = view.ground.size;
    let room = 70.0 * pixel(pixels_per_inch);
    let out = landscape::FRAME * -0.64;
    let south = landscape::numbered_inches(size.x, room).map(|inch| (inch, Point::new(f64::from(inch), out)));
    let west = landscape::numbered_inches(size.y, room).skip(1).map(|inch| (inch, Point::new(out, f64::from(inch))));
    let number =
        |(inch, at): (u32, Point)| Label::bare(Words::new(&inch.to_string(), style, Rgba::hex(0xd9c291), measure), at);
    south.chain(west).map(number).collect()
}
