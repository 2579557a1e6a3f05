//! Writing shapes and text as SVG.

use adelante_art::{Cap, Drawing, Face, Label, Paint, Rgba, Shape, TextStyle};
use adelante_geometry::{Point, Pose};

/// Which part of a line of text is at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Where the table lies on the page, whose y runs down.
#[derive(Clone, Copy)]
pub struct Projection {
    /// The table's south-west corner, in pixels.
    pub origin: Point,
    pub pixels_per_inch: f64,
}

impl Projection {
    fn page(self, point: Point) -> Point {
        self.origin + Point::new(point.x, -point.y) * self.pixels_per_inch
    }
}

/// The elements of a picture, bottom first.
#[derive(Default)]
pub struct Svg(Vec<String>);

impl Svg {
    /// Whatever `draw` adds is in inches on the table.
    pub fn on_table(&mut self, projection: Projection, draw: impl FnOnce(&mut Self)) {
        let Projection { origin: Point { x, y }, pixels_per_inch: scale } = projection;
        self.0.push(format!(
            r#"<g transform="matrix({scale:.5} 0 0 -{scale:.5} {x:.2} {y:.2})" stroke-linejoin="round">"#
        ));
        draw(self);
        self.0.push("</g>".into());
    }

    pub fn drawing(&mut self, drawing: &Drawing) {
        self.0.extend(drawing.shapes.iter().map(path));
    }

    /// Keeps a drawing for [`Self::stamp`] to repeat.
    pub fn define(&mut self, id: usize, drawing: &Drawing) {
        self.0.push(format!(r#"<defs><g id="m{id}">"#));
        self.drawing(drawing);
        self.0.push("</g></defs>".into());
    }

    pub fn stamp(&mut self, id: usize, pose: Pose) {
        let (at, degrees) = (pair(pose.at), number(pose.facing.degrees()));
        self.0.push(format!(r##"<use xlink:href="#m{id}" transform="translate({at}) rotate({degrees})"/>"##));
    }

    /// A box about a centre, with round corners.
    pub fn plate(&mut self, centre: Point, size: Point, colour: Rgba, rim: Option<Rgba>) {
        let (Point { x, y }, Point { x: width, y: height }) = (centre - size / 2.0, size);
        let (fill, rim) = (paint("fill", colour), rim.map(|rim| stroke(rim, Label::LINE)).unwrap_or_default());
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.0.push(format!(r#"<rect {place} rx="{}"{fill}{rim}/>"#, Label::CORNER));
    }

    /// One line of text, with the middle of its height at `at`.
    pub fn text(&mut self, text: &str, style: TextStyle, colour: Rgba, at: Point, anchor: Anchor) {
        self.lettering(text, style, at, anchor, &paint("fill", colour));
    }

    pub fn labels(&mut self, labels: &[Label], projection: Projection) {
        for (leader, colour) in labels.iter().filter_map(|label| label.leader.zip(label.plate)) {
            let [from, to] = [leader.from, leader.to].map(|end| pair(projection.page(end)));
            self.0.push(format!(r#"<path d="M{from} {to}"{}/>"#, stroke(colour, Label::LINE)));
        }
        for label in labels {
            let (centre, mut look) = (projection.page(label.centre), paint("fill", label.colour));
            if let Some(plate) = label.plate {
                self.plate(centre, label.size, plate, label.rim);
                // A fallback font may be wider than the one that the plate was measured for.
                let width = (label.size.x - Label::PADDING.x).max(1.0);
                look += &format!(r#" textLength="{width:.1}" lengthAdjust="spacingAndGlyphs""#);
            }
            if let Some(halo) = label.halo {
                look += &format!(r#"{} stroke-linejoin="round" paint-order="stroke""#, stroke(halo, 2.4));
            }
            self.lettering(&label.text, label.style, centre, Anchor::Middle, &look);
        }
    }

    fn lettering(&mut self, text: &str, style: TextStyle, at: Point, anchor: Anchor, look: &str) {
        const SANS: &str = r#"font-family="Inter, 'Helvetica Neue', 'Segoe UI', Arial, sans-serif""#;
        const SERIF: &str = r#"font-family="'EB Garamond', Garamond, Georgia, 'Times New Roman', serif""#;
        // Viewers disagree about `dominant-baseline`, so the baseline is worked out here.
        let (family, variant, drop) = match style.face {
            Face::Sans => (SANS, "", 0.36),
            Face::SansBold => (SANS, r#" font-weight="600""#, 0.36),
            Face::Serif => (SERIF, "", 0.28),
            Face::SerifItalic => (SERIF, r#" font-style="italic""#, 0.26),
        };
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (x, y, size, text) = (at.x, at.y + style.size * drop, style.size, escaped(text));
        let font = format!(r#"{family}{variant} font-size="{size}""#);
        self.0.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {font} text-anchor="{anchor}"{look}>{text}</text>"#));
    }

    /// The file: a page of this size, shown `width` pixels wide.
    pub fn finish(self, title: &str, page: Point, width: u32) -> String {
        let height = (page.y * f64::from(width) / page.x).round().max(1.0);
        let spaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {}""#, pair(page));
        let (title, body) = (escaped(title), self.0.join("\n"));
        format!("<svg {spaces} {size} preserveAspectRatio=\"none\">\n<title>{title}</title>\n{body}\n</svg>\n")
    }
}

fn path(shape: &Shape) -> String {
    let end = if shape.closed { "Z" } else { "" };
    let run = |path: &Vec<Point>| format!("M{}{end}", path.iter().copied().map(pair).collect::<Vec<_>>().join(" "));
    let look = match shape.paint {
        Paint::Fill(colour) => paint("fill", colour),
        Paint::Stroke { colour, width, cap } => {
            let cap = if cap == Cap::Round { r#" stroke-linecap="round""# } else { "" };
            format!(r#" fill="none"{}{cap}"#, stroke(colour, width))
        }
    };
    format!(r#"<path d="{}"{look}/>"#, shape.paths.iter().map(run).collect::<String>())
}

fn stroke(colour: Rgba, width: f64) -> String {
    format!(r#"{} stroke-width="{}""#, paint("stroke", colour), number(width))
}

fn paint(attribute: &str, Rgba([red, green, blue, opacity]): Rgba) -> String {
    let colour = format!(r##" {attribute}="#{red:02x}{green:02x}{blue:02x}""##);
    if opacity == u8::MAX {
        return colour;
    }
    format!(r#"{colour} {attribute}-opacity="{}""#, number(f64::from(opacity) / 255.0))
}

fn pair(point: Point) -> String {
    format!("{} {}", number(point.x), number(point.y))
}

/// To three places, with no trailing zeros and no "-0".
fn number(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

/// Text that cannot become markup, less the characters that XML forbids.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '\t' | '\n' | '\r' => safe.push(' '),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {}
            _ => safe.push(letter),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use resvg::usvg::roxmltree::Document;

    use super::*;

    #[test]
    fn any_text_reads_back_less_what_xml_forbids() {
        let written = "<a b=\"c\">&amp; ]]> ¡Peña!\n\0\u{b}\u{1b}\u{ffff}½″";
        let mut svg = Svg::default();
        svg.text(written, TextStyle { face: Face::Sans, size: 12.0 }, Rgba::INK, Point::ZERO, Anchor::Start);
        let source = svg.finish(written, Point::splat(100.0), 100);
        let document = Document::parse(&source).unwrap();
        let elements = document.root_element().descendants().skip(1).filter(|node| node.is_element());
        let read: Vec<_> = elements.map(|node| (node.tag_name().name(), node.text().unwrap())).collect();
        let kept = "<a b=\"c\">&amp; ]]> ¡Peña! ½″";
        assert_eq!(read, [("title", kept), ("text", kept)]);
    }
}
