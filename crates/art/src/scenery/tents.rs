//! A camp: tents in lines, with here and there a fire.

use adelante_engine::{Feature, Ground};
use adelante_geometry::Point;

use super::facades::{DARK, TIMBER};
use super::ruins::stones;
use super::{Piece, Prop};
use crate::Rgba;
use crate::plot::{Plot, has_room};
use crate::scatter::Scatter;
use crate::shapes::{at, towards};
use crate::solid::{Solid, Vec3, both_sides, xyz};

const CANVAS: Rgba = Rgba::hex(0xe9dfc4);

pub fn pitch(camp: &Feature, ground: &Ground) -> Vec<Piece> {
    let plot = Plot::of(camp).lengthwise();
    // Askew, so that a door and a side both show.
    let tent = Prop::new(tent().turned(-24.0));
    let fire = Prop::new(camp_fire());
    let places = plot.grid(at(1.7, 2.1)).into_iter().filter(|place| has_room(camp, ground, *place, 0.7));
    places
        .map(|place| Piece::stock(if Scatter::at(place).chance(0.16) { &fire } else { &tent }.clone(), place))
        .collect()
}

fn tent() -> Solid {
    let mut tent = Solid::default();
    tent.prism(&[(-0.5, 0.0), (0.5, 0.0), (0.0, 0.85)], 0.5, CANVAS);
    for side in both_sides() {
        let door = [(-0.17, 0.0), (0.17, 0.0), (0.0, 0.62)].map(|(x, z)| xyz(x, side * 0.5, z));
        tent.patches([door], DARK.lighter(0.15)).attached().seen_from(Vec3::Y * side);
        tent.lines([[0.85, 0.98].map(|z| xyz(0.0, side * 0.5, z))], 0.035, TIMBER).attached();
    }
    tent
}

fn camp_fire() -> Solid {
    let hearth: Vec<Point> = (0..7).map(|stone| towards(51.4 * f64::from(stone)) * at(0.27, 0.2)).collect();
    let mut fire = stones(&hearth, 0.1, Rgba::hex(0x8d857a));
    fire.lump([(Vec3::Z * 0.08, 0.11), (xyz(0.03, 0.0, 0.36), 0.01)], Rgba::hex(0xf5902a)).sorted_at(Vec3::ZERO);
    for foot in [xyz(-0.36, 0.1, 0.0), xyz(0.36, 0.1, 0.0), xyz(0.1, -0.3, 0.0)] {
        fire.rod([foot, Vec3::Z * 0.7], 0.03, TIMBER);
    }
    fire
}
