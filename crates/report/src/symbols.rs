//! The characters of a wargame that the fonts lack: card suits, and the fractions of dice pools.

use resvg::tiny_skia::{Path, PathBuilder, Transform};

/// How wide a suit is, in ems, with the room on either side of it.
pub const SUIT_WIDTH: f64 = 0.86;

/// A character that is drawn and not set from a font.
#[derive(Clone, Copy)]
pub enum Symbol {
    Heart,
    Diamond,
    Spade,
    Club,
    Fraction(u8, u8),
}

impl Symbol {
    pub fn of(letter: char) -> Option<Self> {
        const FRACTIONS: [(u8, u8); 12] =
            [(1, 3), (2, 3), (1, 5), (2, 5), (3, 5), (4, 5), (1, 6), (5, 6), (1, 8), (3, 8), (5, 8), (7, 8)];
        Some(match letter {
            '♥' => Self::Heart,
            '♦' => Self::Diamond,
            '♠' => Self::Spade,
            '♣' => Self::Club,
            _ => ('⅓'..='⅞').zip(FRACTIONS).find(|(it, _)| *it == letter).map(|(_, (a, b))| Self::Fraction(a, b))?,
        })
    }

    /// A suit's outline, or a fraction's bar, from x = 0 and about y = 0.
    pub fn outline(self, size: f64) -> Option<Path> {
        let mut path = PathBuilder::new();
        let mut polygon = |corners: &[(f32, f32)]| {
            path.move_to(corners[0].0, corners[0].1);
            corners[1..].iter().for_each(|(x, y)| path.line_to(*x, *y));
            path.close();
        };
        // All run clockwise, so that parts which overlap leave no hole.
        match self {
            Self::Heart => {}
            Self::Diamond => polygon(&[(0.0, -1.05), (0.8, 0.0), (0.0, 1.05), (-0.8, 0.0)]),
            Self::Spade | Self::Club => polygon(&[(0.0, -0.2), (0.12, 0.6), (0.36, 1.0), (-0.36, 1.0), (-0.12, 0.6)]),
            Self::Fraction(..) => polygon(&[(0.55, -1.0), (0.75, -1.0), (-0.55, 1.0), (-0.75, 1.0)]),
        }
        match self {
            Self::Heart => lobes(&mut path, 1.0, 0.0),
            Self::Spade => lobes(&mut path, -0.85, -0.2),
            Self::Club => {
                [(0.0, -0.56), (-0.52, 0.2), (0.52, 0.2)].into_iter().for_each(|(x, y)| path.push_circle(x, y, 0.45))
            }
            Self::Diamond | Self::Fraction(..) => {}
        }
        let scale = size as f32 * 0.37;
        let middle = (size * SUIT_WIDTH / 2.0) as f32;
        path.finish()?.transform(Transform::from_scale(scale, scale).post_translate(middle, 0.0))
    }
}

/// A heart, turned over if `scale` is negative.
fn lobes(path: &mut PathBuilder, scale: f32, drop: f32) {
    let curves = [[(-1.6, -0.35), (-0.6, -1.45), (0.0, -0.5)], [(0.6, -1.45), (1.6, -0.35), (0.0, 1.0)]];
    path.move_to(0.0, scale + drop);
    for curve in curves {
        let [a, b, c] = curve.map(|(x, y): (f32, f32)| (x * scale.signum(), y * scale + drop));
        path.cubic_to(a.0, a.1, b.0, b.1, c.0, c.1);
    }
    path.close();
}
