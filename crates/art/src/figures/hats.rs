//! Heads, and the hats on them. They are larger than life, as on any miniature.

use adelante_engine::Hat;

use super::materials::{BRASS, LEATHER, PIPECLAY};
use super::uniform::Uniform;
use crate::Rgba;
use crate::solid::{Solid, Vec3, both_sides, ring, xyz};

const HEAD: f64 = 0.1;
const HAIR: Rgba = Rgba::hex(0x3d2a1c);

/// With its middle at the origin.
pub fn head(uniform: &Uniform, is_officer: bool) -> Solid {
    let hair = if uniform.hat == Hat::Bare { uniform.hat_colour } else { HAIR };
    let mut head = Solid::default();
    head.ball(xyz(-0.025, 0.0, 0.015), HEAD * 0.97, hair).sorted_at(xyz(-0.025, 0.0, 0.0));
    head.ball(xyz(0.015, 0.0, -0.005), HEAD * 0.95, uniform.skin).sorted_at(xyz(0.015, 0.0, 0.02));
    for side in both_sides() {
        let eye = xyz(0.085, side * 0.038, 0.03);
        let moustache = [xyz(0.105, 0.0, -0.015), xyz(0.085, side * 0.04, -0.028)];
        let outwards = xyz(1.0, side * 0.7, -0.3);
        head.lines([[eye, eye + Vec3::Z * 0.004]], 0.022, Rgba::INK).attached().seen_from(outwards);
        head.lines([moustache], 0.02, HAIR).attached().seen_from(outwards);
    }
    let mut whole = Solid::default();
    whole.group(head);
    whole.group(hat(uniform, is_officer).leaning(-10.0).moved(xyz(0.0, 0.0, 0.075))).attached();
    whole
}

/// With the middle of its band at the origin.
fn hat(uniform: &Uniform, is_officer: bool) -> Solid {
    let colour = uniform.hat_colour;
    let band = if is_officer { BRASS } else { uniform.facings };
    let up = |z: f64| xyz(0.0, 0.0, z);
    let mut hat = Solid::default();
    let mut crown = Solid::default();
    let mut has_peak = true;
    match uniform.hat {
        Hat::Kepi => {
            crown.tube((up(0.0), 0.1), (up(0.04), 0.096), band);
            crown.tube((up(0.045), 0.094), (xyz(0.025, 0.0, 0.135), 0.074), colour).attached();
        }
        Hat::Shako => {
            let top = ring(up(0.215), Vec3::Z, 0.112);
            crown.tube((up(0.0), 0.096), (up(0.21), 0.116), colour);
            crown.lines([[&top[..], &top[..1]].concat()], 0.03, band).attached();
            crown.ball(xyz(0.105, 0.0, 0.1), 0.036, BRASS).attached().seen_from(xyz(1.0, 0.0, 0.2));
            crown.lump([(xyz(0.07, 0.0, 0.26), 0.036), (xyz(0.08, 0.0, 0.32), 0.046)], uniform.facings).attached();
        }
        Hat::Cap => {
            crown.tube((up(0.0), 0.1), (up(0.05), 0.1), band);
            crown.tube((up(0.065), 0.122), (up(0.095), 0.118), colour).attached();
        }
        Hat::Helmet => {
            has_peak = false;
            crown.tube((xyz(-0.01, 0.0, -0.01), 0.15), (up(0.04), 0.1), colour);
            crown.tube((up(0.035), 0.104), (up(0.06), 0.1), band).attached();
            let rim = ring(up(0.07), Vec3::Z, 0.1).into_iter().map(|point| (point, 0.0));
            crown.lump(rim.chain([(up(0.115), 0.078)]), colour).attached();
            crown.lines([[up(0.19), up(0.22)]], 0.032, BRASS).attached();
        }
        Hat::Brimmed => {
            has_peak = false;
            crown.tube((up(0.015), 0.2), (up(0.025), 0.2), colour);
            crown.tube((up(0.025), 0.096), (up(0.055), 0.092), band).attached();
            crown.tube((up(0.06), 0.09), (up(0.14), 0.066), colour).attached();
        }
        Hat::Turban => {
            has_peak = false;
            crown.lump(ring(up(0.03), Vec3::Z, 0.075).into_iter().map(|point| (point, 0.052)), colour);
            crown.ball(up(0.09), 0.06, band).attached();
        }
        Hat::Bare => {
            has_peak = false;
            crown.lump([(xyz(0.03, 0.0, 0.0), 0.05), (xyz(-0.04, 0.0, -0.01), 0.065)], colour);
        }
    }
    if is_officer && uniform.hat != Hat::Bare {
        let foot = if uniform.hat == Hat::Shako { 0.3 } else { 0.14 };
        crown.lump([(xyz(0.05, 0.0, foot), 0.025), (xyz(0.0, 0.0, foot + 0.14), 0.05)], PIPECLAY).attached();
    }
    if has_peak {
        hat.tube((xyz(0.085, 0.0, -0.005), 0.078), (xyz(0.085, 0.0, 0.005), 0.078), LEATHER).sorted_at(up(-1.0));
    }
    hat.group(crown);
    hat
}
