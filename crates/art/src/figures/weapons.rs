//! What a man holds, and how.

use super::flags::flag;
use super::materials::{BRASS, HIDE, IRON, STEEL, WOOD};
use super::stance::Stance;
use super::uniform::Uniform;
use crate::shapes::{at, points};
use crate::solid::{Solid, Vec3, ring, xyz};
use crate::{Drawing, Rgba};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weapon {
    /// A musket or a rifle; or a spear, for a man with a shield.
    LongArm,
    /// An officer's.
    Sword,
    /// A trooper's.
    Sabre,
    Lance,
    Flag,
    Rammer,
    Bomb,
    /// His hands are before him, tied or on the reins.
    Nothing,
}

/// Measured from between the shoulders.
pub struct Grip {
    /// The left, and then the right.
    pub hands: [Vec3; 2],
    pub held: Solid,
}

const AT_HIS_SIDE: Vec3 = xyz(0.05, 0.21, -0.38);

pub fn grip(uniform: &Uniform, weapon: Weapon, stance: Stance, fly: f64) -> Grip {
    let empty = |hands| Grip { hands, held: Solid::default() };
    match (weapon, stance) {
        (_, Stance::Fallen) => {
            let held = musket(uniform, xyz(-0.06, -0.42, -0.7), xyz(0.0, -0.2, 1.0));
            Grip { hands: [xyz(0.0, 0.42, 0.26), xyz(0.0, -0.34, -0.32)], held }
        }
        (Weapon::Flag, _) => colours(uniform, stance, fly),
        (Weapon::Nothing, _) => empty([xyz(0.22, 0.04, -0.26), xyz(0.22, -0.04, -0.26)]),
        (_, Stance::Running(_)) => empty([xyz(0.3, 0.22, 0.24), xyz(-0.3, -0.26, 0.0)]),
        (Weapon::LongArm, _) => long_arm(uniform, stance),
        (Weapon::Sword | Weapon::Sabre, _) => blade(weapon, stance),
        (Weapon::Lance, _) => lance(uniform, stance, fly),
        (Weapon::Rammer, _) => rammer(stance),
        (Weapon::Bomb, _) => bomb(),
    }
}

fn long_arm(uniform: &Uniform, stance: Stance) -> Grip {
    let (butt, way) = match stance {
        Stance::Firing | Stance::Kneeling | Stance::Prone => (xyz(0.02, -0.11, 0.04), xyz(1.0, 0.06, 0.04)),
        Stance::Charging(_) => (xyz(-0.24, -0.18, -0.3), xyz(1.0, 0.14, 0.2)),
        Stance::Marching(_) => (xyz(0.2, -0.19, -0.36), xyz(-0.34, 0.0, 1.0)),
        _ => (xyz(-0.03, -0.2, -0.44), xyz(0.56, 0.26, 0.8)),
    };
    let along = |distance: f64| butt + way.normalize() * distance;
    let hands = match stance {
        Stance::Marching(_) => [AT_HIS_SIDE.with_x(-0.12), along(0.04)],
        _ if uniform.shield.is_some() => [xyz(0.22, 0.18, -0.2), along(0.25)],
        _ => [along(0.44), along(0.2)],
    };
    Grip { hands, held: musket(uniform, butt, way) }
}

fn musket(uniform: &Uniform, butt: Vec3, way: Vec3) -> Solid {
    let along = |distance: f64| butt + way.normalize() * distance;
    let mut musket = Solid::default();
    if uniform.shield.is_some() {
        musket.rod([along(-0.2), along(0.85)], 0.034, WOOD);
        musket.rod([along(0.85), along(1.0)], 0.048, STEEL).attached();
        return musket;
    }
    musket.rod([along(0.3), along(0.82)], 0.034, IRON);
    musket.lump([(along(0.02), 0.04), (along(0.62), 0.016)], WOOD).attached();
    if uniform.is_regular() {
        musket.lines([[along(0.82), along(1.0)]], 0.024, STEEL).attached();
    }
    musket
}

fn blade(weapon: Weapon, stance: Stance) -> Grip {
    let (hand, way) = match stance {
        Stance::Firing | Stance::Kneeling | Stance::Prone => (xyz(0.4, -0.16, 0.04), xyz(1.0, 0.0, 0.15)),
        Stance::Charging(_) => (xyz(0.3, -0.2, 0.26), xyz(1.0, 0.0, 0.6)),
        _ if weapon == Weapon::Sword => (xyz(0.26, -0.26, 0.14), xyz(0.45, -0.15, 1.0)),
        _ => (xyz(0.2, -0.2, -0.24), xyz(-0.08, -0.05, 1.0)),
    };
    let along = |distance: f64| hand + way.normalize() * distance;
    let mut held = Solid::default();
    held.rod([along(0.05), along(0.34), along(0.56) + xyz(-0.04, 0.0, 0.03)], 0.034, STEEL);
    held.ball(along(0.05), 0.04, BRASS).attached();
    Grip { hands: [xyz(0.18, 0.12, -0.3), hand], held }
}

fn lance(uniform: &Uniform, stance: Stance, fly: f64) -> Grip {
    let hand = xyz(0.18, -0.22, -0.2);
    let way = if matches!(stance, Stance::Charging(_)) { xyz(1.0, 0.04, 0.08) } else { xyz(0.12, 0.0, 1.0) };
    let along = |distance: f64| hand + way.normalize() * distance;
    let mut pennon = Drawing::default();
    pennon.solid(points(&[(0.0, 0.0), (fly * 0.34, -0.02), (fly * 0.18, -0.09), (0.0, -0.09)]), uniform.side, 0.014);
    pennon.solid(points(&[(0.0, -0.09), (fly * 0.18, -0.09), (fly * 0.34, -0.17), (0.0, -0.18)]), Rgba::PAPER, 0.014);
    let mut held = Solid::default();
    held.rod([along(-0.55), along(1.08)], 0.032, WOOD);
    held.rod([along(1.08), along(1.2)], 0.032, STEEL).attached();
    held.cutout(along(1.06), pennon).attached();
    Grip { hands: [xyz(0.22, 0.06, -0.28), hand], held }
}

fn colours(uniform: &Uniform, stance: Stance, fly: f64) -> Grip {
    let foot = xyz(0.17, -0.1, if stance == Stance::Prone { -0.1 } else { -0.42 });
    let along = |distance: f64| foot + xyz(0.08, 0.0, 1.0) * distance;
    let mut cloth = flag(uniform.flag, at(fly * 0.74, 0.5));
    let streamer = points(&[(0.0, 0.02), (fly * -0.1, -0.1), (fly * -0.07, -0.3)]);
    cloth.rods([streamer], uniform.facings, 0.05);
    let mut held = Solid::default();
    held.rod([foot, along(1.42)], 0.034, WOOD);
    held.cutout(along(1.38), cloth).attached();
    held.ball(along(1.45), 0.04, BRASS).attached();
    Grip { hands: [along(0.42), along(0.18)], held }
}

fn rammer(stance: Stance) -> Grip {
    let (foot, way) = match stance {
        Stance::Firing | Stance::Kneeling | Stance::Prone => (xyz(-0.3, -0.18, -0.32), xyz(1.0, 0.15, 0.25)),
        _ => (xyz(0.2, -0.22, -0.85), xyz(0.02, 0.0, 1.0)),
    };
    let along = |distance: f64| foot + way.normalize() * distance;
    let mut held = Solid::default();
    held.rod([foot, along(1.05)], 0.032, HIDE);
    held.rod([along(1.05), along(1.15)], 0.085, IRON).attached();
    Grip { hands: [AT_HIS_SIDE, along(0.62)], held }
}

/// A bottle with a burning rag, held back to throw.
fn bomb() -> Grip {
    let hand = xyz(-0.14, -0.28, 0.3);
    let mut held = Solid::default();
    held.lump([(hand, 0.065), (hand + Vec3::Z * 0.2, 0.028)], Rgba::hex(0x2f8a4a));
    held.lump([(hand + Vec3::Z * 0.28, 0.07), (hand + xyz(-0.06, 0.0, 0.44), 0.01)], Rgba::hex(0xff9422)).attached();
    Grip { hands: [xyz(0.36, 0.16, -0.04), hand], held }
}

/// A tall oval of hide, turned half to the left so that it shows from the front and the side.
pub fn shield(colour: Rgba) -> Solid {
    let rim = ring(Vec3::ZERO, Vec3::X, 0.17).into_iter().map(|point| (point * xyz(1.0, 1.0, 2.0), 0.015));
    let mut shield = Solid::default();
    shield.lump(rim, colour);
    shield.lines([[Vec3::Z * 0.38, Vec3::Z * -0.36]], 0.026, colour.lettering()).attached();
    shield.turned(40.0).moved(xyz(0.04, 0.04, -0.06))
}
