//! Text as data: what to write, where, and in which face. The renderer sets the type.

mod layout;
mod places;
mod units;

use adelante_engine::{Mark, UnitId, View};
use adelante_geometry::{Base, Bounds, Point, Segment};

use crate::pen::pixel;
use crate::shapes::{at, rounded_rect};
use crate::{Rgba, terrain};
use layout::Layout;
pub use layout::room_of;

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

/// How the ends of a plate are cut. A side's labels are shaped like its bases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Square, but for the corners: a measurement.
    Square,
    /// Round: the first side.
    Round,
    /// To a point: the second side.
    Pointed,
}

/// One upright line of text. Draw its leader, then its plate and rim, then its text, centred.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Its face and size.
    pub style: TextStyle,
    /// The colour of the text.
    pub colour: Rgba,
    /// Its middle, in inches.
    pub centre: Point,
    /// The width and height of its plate, or of the room that it takes, in pixels.
    pub size: Point,
    /// The colour of the plate behind it, if it has one.
    pub plate: Option<Rgba>,
    /// The shape of that plate, which [`Label::outline`] gives.
    pub cut: Cut,
    /// The colour of a line [`Label::LINE`] wide round the plate.
    pub rim: Option<Rgba>,
    /// The colour of a glow about a pixel wide round text with no plate.
    pub halo: Option<Rgba>,
    /// A line [`Label::LINE`] wide, in inches, to what it names, if it stands off.
    pub leader: Option<Segment>,
    /// The unit that it names, so that a click on it can select that unit.
    pub unit: Option<UnitId>,
}

impl Label {
    /// The radius of a plate's corners, in pixels.
    pub const CORNER: f64 = 4.0;
    /// How much wider and higher a plate is than its text, in pixels.
    pub const PADDING: Point = Point::new(11.0, 4.0);
    /// The width of a rim or a leader, in pixels.
    pub const LINE: f64 = 1.1;

    /// The part of the table that it covers, at the scale that it was laid out for.
    pub fn bounds(&self, pixels_per_inch: f64) -> Bounds {
        let half = self.size * pixel(pixels_per_inch) / 2.0;
        Bounds { min: self.centre - half, max: self.centre + half }
    }

    /// Its leader, and the colour to draw that in.
    pub fn leader_line(&self) -> Option<(Segment, Rgba)> {
        self.leader.zip(self.rim.or(self.plate))
    }

    /// The edge of its plate, in pixels from its middle. It is convex, and runs clockwise on a page.
    pub fn outline(&self) -> Vec<Point> {
        let half = self.size / 2.0;
        let radius = match self.cut {
            Cut::Square => Self::CORNER.min(half.min_element()),
            Cut::Round => half.min_element(),
            Cut::Pointed => {
                let shoulder = (half.x - half.y * 0.65).max(0.0);
                let end = [at(shoulder, -half.y), at(half.x, 0.0), at(shoulder, half.y)];
                return [end, end.map(|corner| -corner)].concat();
            }
        };
        // Circles get their number of sides from their size in inches.
        rounded_rect(-half / 20.0, half / 20.0, radius / 20.0).into_iter().map(|point| point * 20.0).collect()
    }

    /// Bare text with the room that it needs.
    fn new(text: &str, style: TextStyle, colour: Rgba, centre: Point, measure: Measure) -> Self {
        let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let mut text: String = letters.by_ref().take(MAX_LETTERS).collect();
        text.extend(letters.next().map(|_| '…'));
        let size = Point::new(measure(&text, style), style.size);
        Self {
            text,
            style,
            colour,
            centre,
            size,
            plate: None,
            cut: Cut::Square,
            rim: None,
            halo: None,
            leader: None,
            unit: None,
        }
    }

    /// Text on a plate.
    fn pill(text: &str, style: TextStyle, plate: Rgba, centre: Point, measure: Measure) -> Self {
        let bare = Self::new(text, style, plate.lettering(), centre, measure);
        Self { size: bare.size + Self::PADDING, plate: Some(plate), ..bare }
    }
}

/// The scale's numbers, the names of places and a pill for each unit on the table, laid out so that
/// they cover neither troops nor each other. One that has no room is left out.
pub fn labels(view: &View, pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    labels_after(&[], view, pixels_per_inch, measure)
}

/// The same, with each keeping its place among `earlier` while that is still a fair one, so that they do not hop about.
pub fn labels_after(earlier: &[Label], view: &View, pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    let mut layout = Layout::new(view, pixels_per_inch).following(earlier);
    let pills = units::pills(view, &mut layout, measure);
    let names = places::names(view, &mut layout, measure);
    [scale_numbers(view, pixels_per_inch, measure), names, pills].concat()
}

/// Only the units' pills, kept off some lettering that cannot move out of their way.
pub fn unit_labels(view: &View, lettering: &[Label], pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    let mut layout = Layout::new(view, pixels_per_inch);
    lettering.iter().for_each(|label| layout.spare(label.bounds(pixels_per_inch)));
    units::pills(view, &mut layout, measure)
}

/// The text of each [`Mark::Tag`], kept on the table and off troops, ghosts, each other and `placed`, the view's [`labels`].
/// Those are laid out first and apart, so that they keep still while tags follow the pointer.
pub fn tags(marks: &[Mark], view: &View, placed: &[Label], pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    if !marks.iter().any(|mark| matches!(mark, Mark::Tag(..))) {
        return Vec::new();
    }
    let mut layout = Layout::new(view, pixels_per_inch);
    placed.iter().for_each(|label| layout.reserve(label));
    for mark in marks {
        match mark {
            Mark::Ghost(bases) => bases.iter().for_each(|base| layout.spare(room_of(base))),
            Mark::Circle { centre, radius: radius @ ..1.5, .. } => layout.spare(Bounds::of([*centre]).grown(*radius)),
            _ => {}
        }
    }
    let tag = |mark: &Mark| {
        let Mark::Tag(at, text) = mark else { return None };
        Some(layout.near(Label::pill(text, TextStyle { face: Face::SansBold, size: 11.5 }, Rgba::INK, *at, measure)))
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
    pixels_per_inch: f64,
) -> Option<Label> {
    let mut layout = Layout::new(view, pixels_per_inch);
    placed.iter().for_each(|label| layout.reserve(label));
    let things: Vec<Bounds> = bases.iter().map(room_of).collect();
    taken.iter().chain(&things).for_each(|room| layout.bar(*room));
    let blank = Label::new("", TextStyle { face: Face::Sans, size: 0.0 }, Rgba::INK, bases.first()?.at(), &|_, _| 0.0);
    let behind = -bases.first()?.pose.facing.vector();
    layout.beside(Label { size, ..blank }, &things, behind)
}

/// Inches along the south and west of the frame, unless it is too narrow to hold them.
fn scale_numbers(view: &View, pixels_per_inch: f64, measure: Measure) -> Vec<Label> {
    let style = TextStyle { face: Face::Sans, size: (pixels_per_inch * 0.58).min(14.0).round() };
    if style.size < 6.0 {
        return Vec::new();
    }
    let size = view.ground.size;
    let room = 70.0 * pixel(pixels_per_inch);
    let out = terrain::FRAME * -0.64;
    let south = terrain::numbered_inches(size.x, room).map(|inch| (inch, Point::new(f64::from(inch), out)));
    let west = terrain::numbered_inches(size.y, room).skip(1).map(|inch| (inch, Point::new(out, f64::from(inch))));
    let number = |(inch, at): (u32, Point)| Label::new(&inch.to_string(), style, Rgba::hex(0xd9c291), at, measure);
    south.chain(west).map(number).collect()
}
