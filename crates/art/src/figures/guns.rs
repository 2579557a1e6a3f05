//! Artillery, limbers and machine guns.

use super::horse::{horse, horseman};
use super::materials::{BRASS, IRON, LEATHER, WOOD};
use super::stance::Stance;
use super::uniform::Uniform;
use super::weapons::Weapon;
use crate::Rgba;
use crate::solid::{Solid, Vec3, both_sides, ring, xyz};

const WHEEL: f64 = 0.42;
const BRONZE: Rgba = Rgba::hex(0xcf9a38);

/// A long barrel, for a base an inch and a half by two.
pub fn field_gun(uniform: &Uniform) -> Solid {
    carriage(uniform, barrel(xyz(-0.2, 0.0, 0.6), xyz(1.0, 0.0, 0.72), 0.115, BRONZE))
}

/// A stubby one, cocked up.
pub fn howitzer(uniform: &Uniform) -> Solid {
    carriage(uniform, barrel(xyz(-0.08, 0.0, 0.56), xyz(0.68, 0.0, 0.9), 0.155, IRON.lighter(0.18)))
}

fn barrel(breech: Vec3, muzzle: Vec3, radius: f64, metal: Rgba) -> Solid {
    let way = (muzzle - breech).normalize();
    let mut barrel = Solid::default();
    barrel.ball(breech - way * (radius + 0.03), 0.045, metal);
    barrel.lump([(breech, radius), (muzzle - way * 0.1, radius * 0.68)], metal);
    barrel.tube((muzzle - way * 0.09, radius * 0.78), (muzzle, radius * 0.88), metal);
    barrel.patches([ring(muzzle, way, radius * 0.55)], LEATHER).attached().seen_from(way);
    barrel
}

fn woodwork(uniform: &Uniform) -> Rgba {
    uniform.side.mixed(Rgba::hex(0x7d8468), 0.62)
}

fn carriage(uniform: &Uniform, barrel: Solid) -> Solid {
    const AXLE: f64 = 0.2;
    let paint = woodwork(uniform);
    let mut body = Solid::default();
    body.rod([xyz(AXLE, 0.5, WHEEL), xyz(AXLE, -0.5, WHEEL)], 0.08, IRON);
    body.prism(&[(0.42, 0.38), (0.42, 0.56), (-0.1, 0.54), (-0.92, 0.12), (-0.92, 0.0)], 0.11, paint).attached();
    body.lines([[xyz(-0.86, 0.0, 0.15), xyz(-1.05, 0.0, 0.38)]], 0.035, WOOD).attached();
    body.group(barrel).attached();
    let mut gun = Solid::default();
    gun.group(body).sorted_at(xyz(AXLE, 0.0, WHEEL + 0.01));
    for side in both_sides() {
        gun.wheel(xyz(AXLE, side * 0.48, WHEEL), WHEEL, paint.mixed(WOOD, 0.5).lighter(0.12));
    }
    gun
}

/// A water-jacketed gun on a tripod, with its belt and box.
pub fn machine_gun() -> Solid {
    let head = xyz(0.0, 0.0, 0.42);
    let mut gun = Solid::default();
    for foot in [xyz(0.26, 0.3, 0.0), xyz(0.26, -0.3, 0.0), xyz(-0.48, 0.0, 0.0)] {
        gun.rod([head, foot], 0.045, IRON);
    }
    gun.block(xyz(-0.16, -0.42, 0.0), xyz(0.08, -0.26, 0.17), WOOD);
    gun.lines([[xyz(-0.06, -0.33, 0.17), xyz(-0.08, -0.2, 0.44), xyz(-0.1, 0.0, 0.52)]], 0.06, BRASS).attached();
    gun.block(xyz(-0.32, -0.06, 0.44), xyz(0.02, 0.06, 0.62), IRON.lighter(0.12));
    gun.rod([xyz(0.48, 0.0, 0.52), xyz(0.64, 0.0, 0.52)], 0.04, IRON);
    gun.tube((xyz(0.02, 0.0, 0.54), 0.085), (xyz(0.5, 0.0, 0.54), 0.085), BRASS);
    gun
}

/// A pair of horses with a driver, the limber, and the gun with its muzzle to the rear: four inches in all.
pub fn limber(uniform: &Uniform, stance: Stance) -> Solid {
    let paint = woodwork(uniform);
    let mut cart = Solid::default();
    cart.block(xyz(-0.2, -0.34, 0.4), xyz(0.22, 0.34, 0.74), paint).sorted_at(xyz(0.0, 0.0, 0.38));
    cart.rod([xyz(0.2, 0.0, 0.42), xyz(1.3, 0.0, 0.55)], 0.05, WOOD).sorted_at(xyz(0.3, 0.0, 0.0));
    for side in both_sides() {
        cart.wheel(xyz(0.0, side * 0.44, 0.36), 0.36, paint.mixed(WOOD, 0.5).lighter(0.12));
    }
    let mut train = Solid::default();
    train.group(field_gun(uniform).scaled(0.85).turned(180.0).moved(xyz(-1.08, 0.0, 0.0))).sorted_at(Vec3::NEG_X);
    train.group(cart).sorted_at(Vec3::ZERO);
    let team = [horseman(uniform, Weapon::Nothing, stance, 1.0), horse(uniform.horse.darker(0.15), stance)];
    for (side, horse) in both_sides().into_iter().zip(team) {
        let place = xyz(1.2, side * 0.32, 0.0);
        train.group(horse.scaled(0.92).moved(place)).sorted_at(place);
    }
    train
}
