//! One jointed man, about an inch and a third tall, dressed from his uniform.

use adelante_engine::Hat;

use super::hats::head;
use super::materials::{BRASS, HIDE, LEATHER, PIPECLAY};
use super::stance::{Joints, Stance};
use super::uniform::Uniform;
use super::weapons::{self, Weapon};
use crate::Rgba;
use crate::solid::{Solid, Vec3, both_sides, xyz};

/// From the hip to the shoulders.
const BACK: f64 = 0.36;
const SHOULDER: f64 = 0.165;
/// An arm at full stretch.
const ARM: f64 = 0.46;

/// `fly` is the way that a flag streams on the table: 1 for east, and -1 for west.
pub fn man(uniform: &Uniform, weapon: Weapon, stance: Stance, fly: f64) -> Solid {
    let joints = stance.on_foot();
    let mut man = upper_body(uniform, weapon, stance, &joints, fly, Pack::Worn);
    for side in 0..2 {
        man.group(leg(uniform, &joints, side, stance)).sorted_at(joints.legs[side][0].with_x(0.0).with_z(-0.4));
    }
    match stance {
        Stance::Fallen => man.leaning(-90.0).moved(xyz(0.65, 0.0, 0.1)),
        Stance::Prone => man.moved(xyz(-0.1, 0.0, 0.0)),
        _ => man,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pack {
    Worn,
    OnTheSaddle,
}

/// `side` is 0 for the left leg.
pub fn leg(uniform: &Uniform, joints: &Joints, side: usize, stance: Stance) -> Solid {
    let [knee, ankle] = joints.legs[side];
    let hip = joints.hip + xyz(0.0, both_sides()[side] * 0.07, -0.03);
    let toe = ankle + if stance == Stance::Prone { xyz(-0.07, 0.0, -0.02) } else { xyz(0.1, 0.0, -0.025) };
    let boot = if uniform.shield.is_some() { uniform.skin } else { LEATHER };
    let mut leg = Solid::default();
    leg.rod([ankle.lerp(knee, 0.2), ankle, toe], 0.095, boot);
    leg.rod([hip, knee, ankle.lerp(knee, 0.3)], 0.135, uniform.trousers).attached();
    leg
}

/// Everything above the legs, and what he carries.
pub fn upper_body(uniform: &Uniform, weapon: Weapon, stance: Stance, joints: &Joints, fly: f64, pack: Pack) -> Solid {
    let spine = xyz(joints.lean.to_radians().sin(), 0.0, joints.lean.to_radians().cos());
    let chest = joints.hip + spine * BACK;
    // Everything is sorted as if at one height, so that only what is nearer covers.
    let level = |point: Vec3| point.with_z(joints.hip.z);
    let mut body = Solid::default();
    body.group(torso(uniform, weapon, pack).leaning(joints.lean).moved(joints.hip)).sorted_at(level(chest));
    let neck = chest + spine * 0.08 + xyz(0.015, 0.0, 0.1);
    body.group(head(uniform, weapon == Weapon::Sword).moved(neck)).attached();

    let grip = weapons::grip(uniform, weapon, stance, fly);
    for (side, hand) in both_sides().into_iter().zip(grip.hands) {
        let shoulder = chest + xyz(0.0, side * SHOULDER, 0.0);
        let hand = chest + hand;
        let arm = arm(uniform, shoulder, hand, weapon == Weapon::Sword);
        body.group(arm).sorted_at(level(shoulder.lerp(hand, 0.25)).with_y(shoulder.y * 1.2));
    }
    body.group(grip.held.moved(chest)).sorted_at(level(chest + xyz(0.14, -0.12, 0.0)));
    if let Some(colour) = uniform.shield.filter(|_| weapon != Weapon::Nothing) {
        body.group(weapons::shield(colour).moved(chest + grip.hands[0])).sorted_at(level(chest + xyz(0.25, 0.25, 0.0)));
    }
    body
}

fn arm(uniform: &Uniform, shoulder: Vec3, hand: Vec3, has_epaulette: bool) -> Solid {
    let slack = (ARM * ARM - shoulder.distance_squared(hand)).max(0.0).sqrt() / 2.0;
    let elbow = shoulder.midpoint(hand) + xyz(-0.4, shoulder.y.signum() * 0.4, -0.7) * slack;
    let wrist = hand.move_towards(elbow, 0.06);
    let mut arm = Solid::default();
    arm.rod([shoulder, elbow, wrist], 0.105, uniform.coat);
    if uniform.is_regular() {
        arm.lines([[wrist.move_towards(elbow, 0.02), wrist]], 0.1, uniform.facings).attached();
    }
    arm.lines([[hand, hand.move_towards(elbow, 0.01)]], 0.085, uniform.skin).attached();
    let top = shoulder + xyz(0.0, 0.0, 0.025);
    if has_epaulette {
        arm.ball(top, 0.06, BRASS).attached();
    } else if uniform.is_regular() {
        arm.lines([[top, top.with_y(top.y * 0.8)]], 0.075, uniform.facings).attached();
    }
    arm
}

/// Upright, with its hip at the origin.
fn torso(uniform: &Uniform, weapon: Weapon, pack: Pack) -> Solid {
    let across =
        |half_width: f64, z: f64, radius: f64| both_sides().map(|side| (xyz(0.0, side * half_width, z), radius));
    let is_soldier = matches!(weapon, Weapon::LongArm | Weapon::Bomb);
    let strap = if uniform.hat == Hat::Shako { PIPECLAY } else { LEATHER.lighter(0.08) };
    let mut torso = Solid::default();
    let coat = [across(0.045, -0.02, 0.115), across(0.06, 0.29, 0.118)].concat();
    torso.lump(coat, uniform.coat).sorted_at(Vec3::ZERO);

    let belt = match weapon {
        Weapon::Sword => Rgba::hex(0xb82a30),
        _ if uniform.is_regular() => strap,
        _ => uniform.facings,
    };
    for (normal, along) in [(Vec3::X, Vec3::Y), (Vec3::NEG_X, Vec3::Y), (Vec3::Y, Vec3::X), (Vec3::NEG_Y, Vec3::X)] {
        let radii = xyz(0.1, 0.135, 0.0);
        let waist = [along, normal, -along].map(|way| way * radii + Vec3::Z * 0.09);
        torso.lines([waist], 0.05, belt).attached().seen_from(normal - Vec3::Z);
    }
    for front in both_sides() {
        let across_chest = |side: f64| [xyz(front * 0.07, side * 0.1, 0.37), xyz(front * 0.1, side * -0.1, 0.12)];
        let count = if uniform.hat == Hat::Shako { 2 } else { 1 };
        if is_soldier && uniform.shield.is_none() {
            let straps = both_sides().into_iter().take(count).map(across_chest);
            torso.lines(straps, 0.036, strap).attached().seen_from(xyz(front, 0.0, -0.8));
        }
    }
    let buttons = [0.17, 0.24, 0.31].map(|z| [xyz(0.118, 0.0, z), xyz(0.118, 0.001, z)]);
    if uniform.is_regular() {
        torso.lines(buttons, 0.026, BRASS).attached().seen_from(xyz(1.0, 0.0, -0.5));
    }
    torso.rod([xyz(0.01, 0.035, 0.41), xyz(0.01, -0.035, 0.41)], 0.1, uniform.facings).attached();

    if is_soldier && pack == Pack::Worn && uniform.is_regular() {
        let corners = [(0.06, 0.17), (-0.06, 0.17), (0.06, 0.3), (-0.06, 0.3)];
        let mut pack = Solid::default();
        pack.lump(corners.map(|(y, z)| (xyz(-0.15, y, z), 0.06)), HIDE);
        pack.rod([xyz(-0.15, 0.1, 0.39), xyz(-0.15, -0.1, 0.39)], 0.08, Rgba::hex(0x9a9a94)).attached();
        torso.group(pack).sorted_at(xyz(-0.15, 0.0, -0.02));
    } else if is_soldier && uniform.shield.is_none() {
        torso.ball(xyz(-0.07, -0.14, 0.02), 0.065, HIDE).sorted_at(xyz(-0.07, -0.14, 0.0));
    }
    torso
}
