//! Writing shapes and text as SVG.

use std::collections::{BTreeSet, HashMap};

use adelante_art::{Drawing, Face, Label, Paint, Placed, Rgba, Sprite, Style, TextStyle};
use adelante_geometry::{Bounds, Point};

use crate::markup::{escaped, gradient, paint, pair, path, stroke};
use crate::path_data::curve_data;
use crate::projection::{Anchor, Projection};
use crate::raster::Raster;
use crate::shaper::baseline_drop;
use crate::typeset::Typesetter;

const SANS: &str = r#"font-family="Inter, 'Helvetica Neue', 'Segoe UI', Arial, sans-serif""#;
const SERIF: &str = r#"font-family="'EB Garamond', Garamond, Georgia, 'Times New Roman', serif""#;

/// One or more pictures, and the drawings that they share.
pub struct Svg<'a> {
    /// The picture in hand, bottom first.
    elements: Vec<String>,
    /// The markup of each shared group, with its number.
    shared: HashMap<String, usize>,
    sprites: HashMap<Sprite, usize>,
    /// The markup of each gradient that a cloud needs.
    gradients: BTreeSet<String>,
    /// The decimal places of an inch that are kept.
    places: u32,
    /// Who turns its text into shapes, if it is to be painted and not kept as text.
    outliner: Option<&'a Typesetter>,
}

impl<'a> Svg<'a> {
    pub fn new(places: u32) -> Self {
        Self {
            elements: Vec::new(),
            shared: HashMap::new(),
            sprites: HashMap::new(),
            gradients: BTreeSet::new(),
            places,
            outliner: None,
        }
    }

    /// A picture whose text is shapes, so that it needs no font.
    pub fn outlined(self, typesetter: &'a Typesetter) -> Self {
        Self { outliner: Some(typesetter), ..self }
    }

    /// Whatever `draw` adds is in inches on the table.
    pub fn on_table(&mut self, projection: Projection, draw: impl FnOnce(&mut Self)) {
        let Projection { origin: Point { x, y }, pixels_per_inch: scale } = projection;
        self.elements.push(format!(
            r#"<g transform="matrix({scale:.5} 0 0 -{scale:.5} {x:.2} {y:.2})" stroke-linejoin="round">"#
        ));
        draw(self);
        self.elements.push("</g>".into());
    }

    pub fn drawing(&mut self, drawing: &Drawing) {
        let paths = self.paths(drawing);
        self.elements.extend(paths);
    }

    fn paths(&mut self, drawing: &Drawing) -> Vec<String> {
        let clouds = drawing.shapes.iter().filter(|shape| matches!(shape.paint, Paint::Soft(_)));
        self.gradients.extend(clouds.map(|shape| gradient(shape.paint.colour())));
        drawing.shapes.iter().map(|shape| path(shape, self.places)).collect()
    }

    /// Keeps some opaque pixels for [`Self::repeat`].
    pub fn keep_picture(&mut self, raster: &Raster) -> usize {
        let Bounds { min, max } = raster.part;
        let size = format!(r#"width="{:.3}" height="{:.3}" preserveAspectRatio="none""#, max.x - min.x, max.y - min.y);
        let place = format!(r#"transform="matrix(1 0 0 -1 {:.3} {:.3})""#, min.x, max.y);
        self.share(raster.data_url().map(|url| format!(r#"<image href="{url}" {size} {place}/>"#)).unwrap_or_default())
    }

    /// Keeps a drawing for [`Self::repeat`]. It is cut into runs where its own shapes say, so two
    /// drawings that differ by a crater or one unit share all the other runs.
    pub fn keep(&mut self, drawing: &Drawing) -> usize {
        let paths = self.paths(drawing);
        let ends_run = |path: &String| path.len() > 2000 || path.bytes().map(usize::from).sum::<usize>() % 13 == 0;
        let runs: String = paths.split_inclusive(ends_run).map(|run| repeated(self.share(run.concat()), "")).collect();
        self.share(runs)
    }

    pub fn repeat(&mut self, kept: usize) {
        self.elements.push(repeated(kept, ""));
    }

    fn share(&mut self, markup: String) -> usize {
        let next = self.shared.len();
        *self.shared.entry(markup).or_insert(next)
    }

    /// Each is drawn once, in the detail of the scale that it is first asked for at.
    pub fn sprites(&mut self, sprites: &[Placed], style: Style, pixels_per_inch: f64) {
        for Placed { sprite, at: Point { x, y }, opacity } in sprites {
            let id = self.sprites.get(sprite).copied().unwrap_or_else(|| {
                let markup = self.paths(&sprite.drawing(style, pixels_per_inch)).concat();
                // Sprites are most of a page, so they say only once what most of their strokes share.
                let markup = markup.replace(r#" fill="none""#, "").replace(r#" stroke-linecap="round""#, "");
                let id = self.share(format!(r#"<g fill="none" stroke-linecap="round">{markup}</g>"#));
                self.sprites.insert(sprite.clone(), id);
                id
            });
            let faded = if *opacity < 1.0 { format!(r#" opacity="{opacity}""#) } else { String::new() };
            self.elements.push(repeated(id, &format!(r#" x="{x:.2}" y="{y:.2}"{faded}"#)));
        }
    }

    /// A box about a centre, with round corners.
    pub fn plate(&mut self, centre: Point, size: Point, colour: Rgba, rim: Option<Rgba>) {
        let (Point { x, y }, Point { x: width, y: height }) = (centre - size / 2.0, size);
        let fill = paint("fill", colour);
        let rim = rim.map(|rim| stroke(rim, Label::LINE)).unwrap_or_default();
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.elements.push(format!(r#"<rect {place} rx="{}"{fill}{rim}/>"#, Label::CORNER));
    }

    /// Markup as it is.
    pub fn raw(&mut self, markup: String) {
        self.elements.push(markup);
    }

    /// One line of text, with the middle of its height at `at`.
    pub fn text(&mut self, text: &str, style: TextStyle, colour: Rgba, at: Point, anchor: Anchor) {
        self.lettering(text, style, at, anchor, &paint("fill", colour));
    }

    pub fn labels(&mut self, labels: &[Label], projection: Projection) {
        for (leader, colour) in labels.iter().filter_map(Label::leader_line) {
            let [from, to] = [leader.from, leader.to].map(|end| pair(projection.page(end)));
            self.elements.push(format!(r#"<path d="M{from} {to}"{}/>"#, stroke(colour, Label::LINE)));
        }
        for label in labels {
            let own = Projection { origin: projection.page(label.centre), pixels_per_inch: 1.0 };
            if !label.is_lettering() {
                self.on_table(own, |svg| svg.drawing(&label.plate));
            }
            for words in &label.words {
                let mut look = paint("fill", words.colour);
                if !label.is_lettering() {
                    // A fallback font may be wider than the one that the room was measured for.
                    look += &format!(r#" textLength="{:.1}" lengthAdjust="spacingAndGlyphs""#, words.width.max(1.0));
                }
                if let Some(halo) = words.halo {
                    look += &format!(r#"{} stroke-linejoin="round" paint-order="stroke""#, stroke(halo, 2.4));
                }
                self.lettering(&words.text, words.style, own.page(words.offset), Anchor::Middle, &look);
            }
        }
    }

    fn lettering(&mut self, text: &str, style: TextStyle, at: Point, anchor: Anchor, look: &str) {
        if let Some(line) = self.outliner.map(|typesetter| typesetter.line(text, style)) {
            let x = at.x - line.width * anchor.share();
            let y = at.y;
            let data = line.outline.as_ref().map(curve_data);
            let data = data.unwrap_or_default();
            return self.raw(format!(r#"<path transform="translate({x:.1} {y:.1})" d="{data}"{look}/>"#));
        }
        // Viewers disagree about `dominant-baseline`, so the baseline is worked out here.
        let (family, variant) = match style.face {
            Face::Sans => ("", ""),
            Face::SansBold => ("", r#"font-weight="600""#),
            Face::Serif => (SERIF, ""),
            Face::SerifItalic => (SERIF, r#" font-style="italic""#),
        };
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let x = at.x;
        let y = at.y + style.size * baseline_drop(style.face);
        let size = style.size;
        let text = escaped(text);
        let font = format!(r#"{family}{variant} font-size="{size}""#);
        self.elements.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {font} text-anchor="{anchor}"{look}>{text}</text>"#));
    }

    /// Takes the picture in hand, as an element of an HTML page that also holds [`Self::definitions`].
    pub fn take(&mut self, description: &str, size: Point) -> String {
        let label = escaped(description);
        let body = std::mem::take(&mut self.elements).concat();
        let role = if label.is_empty() {
            r#"aria-hidden="true""#.into()
        } else {
            format!(r#"role="img" aria-label="{label}""#)
        };
        format!(r#"<svg viewBox="0 0 {}" {role} {SANS}>{body}</svg>"#, pair(size))
    }

    /// What the pictures share.
    pub fn definitions(&self) -> String {
        let mut groups: Vec<_> = self.shared.iter().collect();
        groups.sort_by_key(|(_, id)| **id);
        let groups: Vec<String> = groups.iter().map(|(markup, id)| format!(r#"<g id="a{id}">{markup}</g>"#)).collect();
        format!("<defs>{}{}</defs>", String::from_iter(self.gradients.iter().cloned()), groups.join("\n"))
    }

    /// The file: a page of this size, shown `width` pixels wide.
    pub fn finish(self, title: &str, page: Point, width: u32) -> String {
        let height = (page.y * f64::from(width) / page.x).round().max(1.0);
        let spaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {}""#, pair(page));
        let shared = if self.shared.is_empty() { String::new() } else { self.definitions() };
        // Older drawing programs know only the long form. No text can match, since its quotes are escaped.
        let body = (shared + &self.elements.join("\n")).replace(" href=\"", " xlink:href=\"");
        let title = escaped(title);
        format!("<svg {spaces} {size} preserveAspectRatio=\"none\" {SANS}>\n<title>{title}</title>\n{body}\n</svg>\n")
    }
}

fn repeated(id: usize, attributes: &str) -> String {
    format!(r##"<use href="#a{id}"{attributes}/>"##)
}

#[cfg(test)]
mod tests {
    use resvg::usvg::roxmltree::Document;

    use super::*;

    #[test]
    fn any_text_reads_back_less_what_xml_forbids() {
        let written = "<a b=\"c\">&amp; ]]> ¡Peña!\n\0\u{b}\u{1b}\u{ffff}½″";
        let mut svg = Svg::new(3);
        svg.text(written, TextStyle { face: Face::Sans, size: 12.0 }, Rgba::INK, Point::ZERO, Anchor::Start);
        let source = svg.finish(written, Point::splat(100.0), 100);
        let document = Document::parse(&source).unwrap();
        let elements = document.root_element().descendants().skip(1).filter(|node| node.is_element());
        let read: Vec<_> = elements.map(|node| (node.tag_name().name(), node.text().unwrap())).collect();
        let kept = "<a b=\"c\">&amp; ]]> ¡Peña! ½″";
        assert_eq!(read, [("title", kept), ("text", kept)]);
    }
}
