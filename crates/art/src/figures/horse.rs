//! Horses and mules, and the men who ride them.

use super::man::{Pack, leg, upper_body};
use super::materials::{BRASS, LEATHER};
use super::stance::{Stance, Stride};
use super::uniform::Uniform;
use super::weapons::Weapon;
use crate::Rgba;
use crate::solid::{Solid, Vec3, both_sides, xyz};

/// An officer is known by his grey.
const GREY: Rgba = Rgba::hex(0xece8de);
/// Parts are sorted as if at this height, so that only what is nearer covers.
const LEVEL: f64 = 0.8;

pub fn horseman(uniform: &Uniform, weapon: Weapon, stance: Stance, fly: f64) -> Solid {
    let is_officer = weapon == Weapon::Sword;
    let joints = stance.in_the_saddle();
    let mut horseman = horse(if is_officer { GREY } else { uniform.horse }, stance);
    for (index, side) in both_sides().into_iter().enumerate() {
        let corners = [(0.12, 0.96), (-0.3, 0.96), (-0.36, 0.66), (0.1, 0.7)];
        let cloth = corners.map(|(x, z)| xyz(x, side * (0.08 + (0.96 - z) * 0.45), z));
        let mut flank = Solid::default();
        flank.patches([cloth], uniform.facings);
        flank.lines([&cloth[1..]], 0.028, if is_officer { BRASS } else { uniform.coat }).attached();
        flank.group(leg(uniform, &joints, index, stance)).attached();
        horseman.group(flank).sorted_at(xyz(0.0, side * 0.2, LEVEL + 0.05));
    }
    let roll = [xyz(-0.28, 0.13, 1.0), xyz(-0.28, -0.13, 1.0)];
    horseman.rod(roll, 0.11, uniform.coat).sorted_at(xyz(-0.28, 0.0, LEVEL + 0.2));
    let rider = upper_body(uniform, weapon, stance, &joints, fly, Pack::OnTheSaddle);
    horseman.group(rider).sorted_at(xyz(0.0, 0.0, LEVEL + 0.35));
    horseman
}

/// About an inch and a half from nose to tail.
pub fn horse(hide: Rgba, stance: Stance) -> Solid {
    let mane = hide.darker(if hide == GREY { 0.35 } else { 0.7 });
    let is_galloping = matches!(stance, Stance::Charging(_) | Stance::Running(_));
    let mut horse = Solid::default();
    for side in both_sides() {
        let is_leading = (side > 0.0) == (stance.stride() != Some(Stride::Right));
        // The knee and the hoof, as x and z from under the shoulder and from under the hip.
        let (fore, hind) = match (stance.stride(), is_leading) {
            (Some(_), true) if is_galloping => ([(0.26, 0.46), (0.48, 0.3)], [(-0.26, 0.4), (-0.46, 0.2)]),
            (Some(_), false) if is_galloping => ([(0.2, 0.4), (0.08, 0.18)], [(-0.14, 0.34), (-0.24, 0.04)]),
            (Some(_), true) => ([(0.17, 0.38), (0.1, 0.13)], [(-0.14, 0.34), (-0.2, 0.04)]),
            (Some(_), false) => ([(-0.02, 0.33), (-0.1, 0.04)], [(-0.02, 0.34), (0.1, 0.04)]),
            (None, true) => ([(0.04, 0.33), (0.05, 0.04)], [(-0.1, 0.34), (-0.1, 0.04)]),
            (None, false) => ([(-0.01, 0.33), (-0.03, 0.04)], [(-0.05, 0.34), (0.0, 0.04)]),
        };
        for (x, joints, thigh) in [(0.28, fore, 0.085), (-0.36, hind, 0.115)] {
            let [knee, hoof] = joints.map(|(ahead, z)| xyz(x + ahead, side * 0.11, z));
            let mut leg = Solid::default();
            leg.rod([knee, hoof], 0.062, hide.darker(0.3));
            leg.lines([[hoof, hoof + xyz(0.015, 0.0, -0.01)]], 0.075, LEATHER).attached();
            leg.lump([(xyz(x, side * 0.1, 0.66), thigh), (knee, 0.04)], hide).attached();
            horse.group(leg).sorted_at(xyz(x * 0.3, side * 0.1, LEVEL - 0.6));
        }
    }
    horse.lump([(xyz(0.24, 0.0, 0.76), 0.205), (xyz(-0.32, 0.0, 0.78), 0.21)], hide).sorted_at(Vec3::Z * LEVEL);
    let tip = if is_galloping { xyz(-0.82, 0.0, 0.8) } else { xyz(-0.66, 0.0, 0.48) };
    horse.lump([(xyz(-0.55, 0.0, 0.88), 0.035), (tip, 0.06)], mane).sorted_at(xyz(-0.6, 0.0, LEVEL - 0.01));
    horse.group(neck_and_head(hide, mane, is_galloping)).sorted_at(xyz(0.55, 0.0, LEVEL + 0.01));
    horse
}

fn neck_and_head(hide: Rgba, mane: Rgba, is_galloping: bool) -> Solid {
    let poll = if is_galloping { xyz(0.64, 0.0, 1.12) } else { xyz(0.55, 0.0, 1.22) };
    let muzzle = poll + xyz(0.2, 0.0, -0.18);
    let mut head = Solid::default();
    head.lump([(xyz(0.33, 0.0, 0.86), 0.14), (poll, 0.07)], hide).sorted_at(Vec3::ZERO);
    head.rod([xyz(0.22, 0.0, 1.0), poll + xyz(-0.15, 0.0, -0.03), poll + xyz(-0.03, 0.0, 0.06)], 0.06, mane).attached();
    let mut face = Solid::default();
    face.lines(both_sides().map(|side| [poll, poll + xyz(-0.02, side * 0.06, 0.14)]), 0.04, hide.darker(0.45));
    face.lump([(poll + xyz(0.02, 0.0, -0.02), 0.085), (muzzle, 0.052)], hide).attached();
    face.lines([[muzzle, muzzle + xyz(0.01, 0.0, -0.01)]], 0.075, hide.darker(0.45)).attached();
    for side in both_sides() {
        let eye = poll + xyz(0.07, side * 0.05, -0.01);
        let rein = [muzzle + xyz(-0.04, side * 0.05, 0.02), xyz(0.2, side * 0.1, 1.08)];
        face.lines([[eye, eye + Vec3::Z * 0.004]], 0.028, Rgba::INK).attached().seen_from(xyz(0.5, side, 0.0));
        face.lines([rein], 0.016, LEATHER).attached().seen_from(Vec3::Y * side);
    }
    head.group(face).sorted_at(xyz(0.1, 0.0, 0.02));
    head
}
