//! The printable page: a title, the table, and under it a scale, a key and the two armies.

use adelante_art::{self as art, Drawing, Face, Labelling, Naming, Rgba, Style, TextStyle};
use adelante_engine::{SideId, View, Viewer, words};
use adelante_geometry::Point;

use crate::battlefield::{Battlefield, colour};
use crate::key;
use crate::projection::{Anchor, Projection};
use crate::svg::Svg;
use crate::typeset::Typesetter;

const MARGIN: f64 = 24.0;
const HEADER: f64 = 64.0;
const LINE_HEIGHT: f64 = 20.0;
/// The ground has this many pixels to each of the picture's, since it is resampled to be shown.
const SHARPNESS: f64 = 1.4;
const CUTTING: f64 = 38.0;
/// The most lines in one paragraph, so that no army makes the page endless.
const MAX_LINES: usize = 8;

const TITLE: TextStyle = TextStyle { face: Face::Serif, size: 32.0 };
const HEADING: TextStyle = TextStyle { face: Face::SansBold, size: 15.0 };
const BODY: TextStyle = TextStyle { face: Face::Sans, size: 13.0 };
const WHITE: Rgba = Rgba::hex(0xffffff);
const MUTED: Rgba = Rgba::hex(0x5c5145);

struct Page<'a> {
    svg: Svg<'a>,
    view: &'a View,
    typesetter: &'a Typesetter,
    /// The width between the margins.
    inner: f64,
    /// The foot of what is drawn so far.
    foot: f64,
}

/// The whole picture as SVG.
pub fn page<'a>(svg: Svg<'a>, view: &'a View, style: Style, width: u32, typesetter: &'a Typesetter) -> String {
    // A smaller or larger picture is this page scaled, so that its text keeps in proportion.
    let page_width = f64::from(width.clamp(1100, 1600));
    let mut page = Page { svg, view, typesetter, inner: page_width - 2.0 * MARGIN, foot: HEADER };
    page.svg.raw(r##"<rect width="100%" height="100%" fill="#fff"/>"##.into());
    page.heading();
    let bounds = art::table_bounds(&view.ground);
    let pixels_per_inch = page.inner / (bounds.max - bounds.min).max_element();
    let mut battlefield = Battlefield::new(view, style, pixels_per_inch * f64::from(width) / page_width * SHARPNESS);
    page.table(&mut battlefield, pixels_per_inch);
    page.scale(pixels_per_inch);
    page.key(&battlefield);
    page.armies();
    page.svg.finish(&view.scenario.title, Point::new(page_width, (page.foot + MARGIN / 2.0).ceil()), width)
}

impl Page<'_> {
    fn heading(&mut self) {
        let status = self.typesetter.shortened(&status(self.view), BODY, self.inner / 2.0);
        let room = self.inner - self.typesetter.width(&status, BODY) - MARGIN;
        let title = self.typesetter.shortened(&self.view.scenario.title, TITLE, room);
        self.svg.text(&title, TITLE, Rgba::INK, Point::new(MARGIN, HEADER / 2.0 + 4.0), Anchor::Start);
        self.svg.text(&status, BODY, MUTED, Point::new(MARGIN + self.inner, HEADER / 2.0 + 8.0), Anchor::End);
    }

    fn table(&mut self, battlefield: &mut Battlefield, pixels_per_inch: f64) {
        let view = self.view;
        let bounds = battlefield.landscape.bounds;
        let size = (bounds.max - bounds.min) * pixels_per_inch;
        let corner = Point::new(MARGIN + (self.inner - size.x) / 2.0, self.foot);
        let projection = Projection::of(bounds, corner, pixels_per_inch);
        self.svg
            .on_table(projection, |svg| battlefield.draw(svg, view, &Drawing::default(), |_| None, pixels_per_inch));
        let measure = &|text: &str, style| self.typesetter.width(text, style);
        let labels =
            art::labels(view, Labelling { style: battlefield.style, naming: Naming::Names, pixels_per_inch, measure });
        self.svg.labels(&labels, projection);
        self.foot += size.y;
    }

    /// A bar in six parts, and which way is north.
    fn scale(&mut self, pixels_per_inch: f64) {
        let fits = |part: &f64| 6.0 * part * pixels_per_inch <= self.inner / 3.0;
        let part = [24.0, 12.0, 6.0, 2.0, 1.0].into_iter().find(fits).unwrap_or(0.5);
        let step = part * pixels_per_inch;
        let y = self.foot + 18.0;
        for index in 0..6 {
            let x = MARGIN + f64::from(index) * step;
            let fill = crate::markup::hex([Rgba::INK, WHITE][index as usize % 2]);
            let place = format!(r#"x="{x:.1}" y="{:.1}" width="{step:.1}" height="6""#, y - 3.0);
            self.svg.raw(format!(r##"<rect {place} fill="{fill}" stroke="#261d16"/>"##));
        }
        let legend = format!("Scale: {}″ on the table. North is at the top.", 6.0 * part);
        self.svg.text(&legend, BODY, MUTED, Point::new(MARGIN + 6.0 * step + 10.0, y), Anchor::Start);
        self.foot += 38.0;
    }

    fn key(&mut self, battlefield: &Battlefield) {
        let cuttings = key::cuttings(self.view, battlefield);
        let mut corner = Point::new(MARGIN, self.foot);
        for cutting in &cuttings {
            let name = self.typesetter.shortened(&cutting.name, BODY, 200.0);
            let width = CUTTING + 8.0 + self.typesetter.width(&name, BODY);
            if corner.x + width > MARGIN + self.inner {
                corner = Point::new(MARGIN, corner.y + CUTTING + 8.0);
            }
            let part = cutting.picture.part;
            let picture = self.svg.keep_picture(&cutting.picture);
            self.svg
                .on_table(Projection::of(part, corner, CUTTING / (part.max - part.min).x), |svg| svg.repeat(picture));
            self.svg.plate(corner + CUTTING / 2.0, Point::splat(CUTTING + 1.0), WHITE.faded(0.0), Some(MUTED));
            self.svg.text(&name, BODY, Rgba::INK, corner + Point::new(CUTTING + 8.0, CUTTING / 2.0), Anchor::Start);
            corner.x += width + 22.0;
            self.foot = corner.y + CUTTING + 8.0;
        }
    }

    fn armies(&mut self) {
        let top = self.foot + 20.0;
        let room = self.inner / 2.0 - 2.0 * MARGIN;
        for side in SideId::BOTH {
            let left = MARGIN + side.index() as f64 * self.inner / 2.0;
            let mut at = Point::new(left + 22.0, top);
            self.svg.plate(Point::new(left + 7.0, top), Point::splat(14.0), colour(self.view, side), None);
            let name = self.typesetter.shortened(&self.view.scenario.side(side).name, HEADING, room);
            self.svg.text(&name, HEADING, Rgba::INK, at, Anchor::Start);
            for pieces in key::army(self.view, side) {
                for line in self.typesetter.wrapped(pieces.iter().map(String::as_str), BODY, room, MAX_LINES) {
                    at.y += LINE_HEIGHT;
                    self.svg.text(&line, BODY, MUTED, at, Anchor::Start);
                }
            }
            self.foot = self.foot.max(at.y + LINE_HEIGHT / 2.0);
        }
    }
}

/// "Set-up · 20 turns · 72″ × 48″ · as Chile sees it".
fn status(view: &View) -> String {
    let moment = match view.turn {
        0 => format!("Set-up · {}", words::counted(view.scenario.turns as usize, view.scene.turn_word.0)),
        _ => view.clock(),
    };
    let result = view.result().map(|result| format!("{result} · ")).unwrap_or_default();
    let eyes = match view.viewer {
        Viewer::Side(side) => format!(" · as {} sees it", view.scenario.side(side).name),
        Viewer::Public | Viewer::Umpire => String::new(),
    };
    format!("{result}{moment} · {}″ × {}″{eyes}", view.ground.size.x, view.ground.size.y)
}
