//! Colours, shapes and text as SVG and HTML write them.

use adelante_art::{Cap, Paint, Rgba, Shape};
use adelante_geometry::{Bounds, Point};

use crate::path_data::path_data;

pub fn path(shape: &Shape, places: u32) -> String {
    let look = match shape.paint {
        Paint::Fill(colour) => paint("fill", colour),
        Paint::Soft(colour) => return shape.paths.iter().map(|ring| cloud(ring, colour)).collect(),
        Paint::Stroke { colour, width, cap } => {
            let cap = if cap == Cap::Round { r#" stroke-linecap="round""# } else { "" };
            format!(r#" fill="none"{}{cap}"#, stroke(colour, width))
        }
    };
    format!(r#"<path d="{}"{look}/>"#, path_data(&shape.paths, shape.closed, places))
}

/// It needs the [`gradient`] of its colour.
fn cloud(ring: &[Point], colour: Rgba) -> String {
    let Bounds { min, max } = Bounds::of(ring.iter().copied());
    let Point { x, y } = min.midpoint(max);
    let radii = (max - min) / 2.0;
    let look = format!(r#"fill="url({})" opacity="{:.2}""#, gradient_link(colour), f64::from(colour.0[3]) / 255.0);
    format!(r#"<ellipse cx="{x:.2}" cy="{y:.2}" rx="{:.2}" ry="{:.2}" {look}/>"#, radii.x, radii.y)
}

fn gradient_link(colour: Rgba) -> String {
    hex(colour).replace('#', "#g")
}

pub fn gradient(colour: Rgba) -> String {
    let stop = |(out, share)| format!(r#"<stop offset="{out}" stop-color="{}" stop-opacity="{share}"/>"#, hex(colour));
    format!(
        r#"<radialGradient id="{}">{}</radialGradient>"#,
        &gradient_link(colour)[1..],
        Paint::FALLOFF.map(stop).concat()
    )
}

pub fn stroke(colour: Rgba, width: f64) -> String {
    format!(r#"{} stroke-width="{}""#, paint("stroke", colour), number(width))
}

/// A colour as SVG and CSS write it, less its opacity.
pub fn hex(Rgba([red, green, blue, _]): Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn paint(attribute: &str, colour: Rgba) -> String {
    let opacity = colour.0[3];
    let colour = format!(r#" {attribute}="{}""#, hex(colour));
    if opacity == u8::MAX {
        return colour;
    }
    format!(r#"{colour} {attribute}-opacity="{}""#, number(f64::from(opacity) / 255.0))
}

pub fn pair(point: Point) -> String {
    format!("{} {}", number(point.x), number(point.y))
}

/// To three places, with no trailing zeros and no "-0".
fn number(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

/// Text that cannot become markup, even in an attribute, less the characters that XML or HTML forbids.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\t' | '\n' | '\r' => safe.push(' '),
            _ if is_allowed(letter) => safe.push(letter),
            _ => {}
        }
    }
    safe
}

/// Whether XML and HTML allow a character.
pub fn is_allowed(letter: char) -> bool {
    matches!(letter, '\t' | '\n') || !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')
}
