//! The outer walls of a building, with their doors and windows.

use adelante_engine::{Building, Material};
use adelante_geometry::{Inches, Point};

use crate::Rgba;
use crate::scatter::Scatter;
use crate::shapes::{spaced, towards};
use crate::solid::{Solid, Vec3, xyz};

pub const TIMBER: Rgba = Rgba::hex(0x7a5632);
pub const DARK: Rgba = Rgba::hex(0x2a2420);

/// How one building is finished.
#[derive(Clone, Copy)]
pub struct Finish {
    pub material: Material,
    pub building: Building,
    pub wall: Rgba,
    /// Of shutters and doors.
    pub trim: Rgba,
}

impl Finish {
    /// Neighbours are washed in different colours, by where they stand.
    pub fn new(material: Material, building: Building, place: Point) -> Self {
        let mut scatter = Scatter::at(place);
        let mut pick = |colours: &[u32]| Rgba::hex(colours[scatter.between(0.0, colours.len() as f64) as usize]);
        let wall = match material {
            Material::Adobe => pick(&[0xf2e6cc, 0xe2c69a, 0xe8d4ac]),
            Material::Tile => pick(&[0xf8f1e0, 0xf0dcb4, 0xf2e4d4]),
            Material::Iron => pick(&[0xa08c70, 0x98907e]),
            Material::Timber => pick(&[0xa8845a, 0xb8a488, 0x9c6c48]),
        };
        Self { material, building, wall, trim: pick(&[0x3f6f86, 0x4f7a58, 0x8a4630]) }
    }
}

/// One side of a box, seen from outside.
#[derive(Clone, Copy)]
pub struct Facade {
    /// The middle of its foot.
    foot: Vec3,
    pub normal: Vec3,
    pub half_length: Inches,
}

impl Facade {
    /// The right side first, which faces south.
    pub fn all(half: Point) -> [Self; 4] {
        [Vec3::NEG_Y, Vec3::X, Vec3::Y, Vec3::NEG_X].map(|normal| Self {
            foot: normal * half.extend(0.0),
            normal,
            half_length: if normal.x == 0.0 { half.x } else { half.y },
        })
    }

    pub fn point(self, along: Inches, z: Inches) -> Vec3 {
        self.foot + xyz(-self.normal.y, self.normal.x, 0.0) * along + Vec3::Z * z
    }

    pub fn panel(self, middle: Inches, width: Inches, bottom: Inches, top: Inches) -> Vec<Vec3> {
        let corners = [(-0.5, bottom), (0.5, bottom), (0.5, top), (-0.5, top)];
        corners.map(|(share, z)| self.point(middle + share * width, z)).to_vec()
    }

    pub fn arch(self, middle: Inches, width: Inches, bottom: Inches, top: Inches) -> Vec<Vec3> {
        let radius = width / 2.0;
        let head = (0..=8).map(|step| towards(22.5 * f64::from(step)) * radius);
        let head = head.map(|way| self.point(middle + way.x, top - radius + way.y));
        [self.point(middle - radius, bottom), self.point(middle + radius, bottom)].into_iter().chain(head).collect()
    }
}

/// Four walls of a height, with a gable rising above each end if the roof has a pitch.
pub fn walls(half: Point, height: Inches, gable: Inches, finish: Finish, scatter: &mut Scatter) -> Solid {
    let mut walls = Solid::default();
    for (index, side) in Facade::all(half).into_iter().enumerate() {
        let mut outline = side.panel(0.0, side.half_length * 2.0, 0.0, height);
        if side.normal.x != 0.0 {
            outline.insert(3, side.point(0.0, height + gable));
        }
        walls.face(outline, finish.wall).seen_from(side.normal);
        add_texture(&mut walls, side, height, finish, scatter);
        if side.half_length > 0.5 && height > 1.0 {
            // Whichever way it is turned, a door can be seen.
            add_openings(&mut walls, side, height, finish, index != 2);
        }
    }
    walls
}

fn add_texture(walls: &mut Solid, side: Facade, height: Inches, finish: Finish, scatter: &mut Scatter) {
    let half = side.half_length;
    let whole = |bottom, top| [side.panel(0.0, half * 2.0, bottom, top)];
    match finish.material {
        Material::Timber => {
            let planks = spaced(0.0, height, 0.17).map(|z| [side.point(-half, z), side.point(half, z)]);
            walls.lines(planks, 0.022, finish.wall.darker(0.35)).attached();
        }
        Material::Iron => {
            let ribs = spaced(-half, half, 0.2).map(|along| [side.point(along, 0.0), side.point(along, height)]);
            walls.lines(ribs, 0.03, finish.wall.darker(0.2)).attached();
            walls.patches(whole(0.0, height * 0.2), Rgba::hex(0x8d8474)).attached();
        }
        Material::Adobe | Material::Tile => {
            let dado =
                if finish.material == Material::Tile { finish.trim.lighter(0.3) } else { finish.wall.darker(0.16) };
            walls.patches(whole(0.0, height * 0.17), dado).attached();
            // Bricks, where the plaster has come away.
            let mut bricks = Vec::new();
            for along in spaced(-half, half, 1.3).filter(|_| half > 0.6) {
                let z = height * scatter.between(0.2, 0.7);
                let along = along + scatter.between(-0.3, 0.3);
                let courses = [(-0.09, 0.0), (0.09, 0.0), (0.0, 0.08)];
                bricks.extend(courses.map(|(aside, up)| side.panel(along + aside, 0.15, z + up, z + up + 0.06)));
            }
            walls.patches(bricks, finish.wall.mixed(Rgba::hex(0xa8683c), 0.45)).attached();
        }
    }
    if finish.material == Material::Adobe && height > 1.0 {
        let beams = spaced(-half, half, 0.42).map(|along| side.point(along, height - 0.2));
        walls.lines(beams.map(|end| [end, end + side.normal * 0.07]), 0.075, TIMBER.darker(0.2)).attached();
    } else if height > 1.0 {
        walls.patches(whole(height - 0.26, height), Rgba::SHADOW).attached();
    }
}

fn add_openings(walls: &mut Solid, side: Facade, height: Inches, finish: Finish, has_door: bool) {
    let has_door = has_door && (side.normal.x == 0.0 || finish.building == Building::Church || side.half_length > 1.2);
    let bays = ((side.half_length * 2.0 / 1.05).floor() as usize).clamp(1, 40);
    let surround = finish.wall.lighter(0.5);
    for bay in 0..bays {
        let along = ((bay as f64 + 0.5) / bays as f64 - 0.5) * side.half_length * 2.0;
        let is_door = has_door && bay == bays / 2;
        match finish.building {
            Building::Church | Building::Mine if is_door => {
                walls.patches([side.arch(along, 0.8, 0.0, height * 0.78)], finish.wall.darker(0.25)).attached();
                walls.patches([side.arch(along, 0.62, 0.0, height * 0.7)], TIMBER.darker(0.35)).attached();
                walls.lines([[side.point(along, 0.02), side.point(along, height * 0.68)]], 0.025, DARK).attached();
            }
            _ if is_door => {
                walls.patches([side.panel(along, 0.54, 0.0, 0.9)], surround).attached();
                walls.patches([side.panel(along, 0.42, 0.0, 0.83)], TIMBER.darker(0.25)).attached();
                let boards = [-0.07, 0.07].map(|aside| [0.02, 0.8].map(|z| side.point(along + aside, z)));
                walls.lines(boards, 0.018, DARK).attached();
            }
            Building::Church => {
                _ = walls.patches([side.arch(along, 0.26, height * 0.42, height * 0.78)], DARK).attached()
            }
            Building::Fort => _ = walls.patches([side.panel(along, 0.1, 0.5, 0.85)], DARK).attached(),
            _ => {
                walls.patches([side.panel(along, 0.56, 0.46, 0.84)], finish.trim).attached();
                walls.patches([side.panel(along, 0.28, 0.46, 0.84)], DARK).attached();
                walls.patches([side.panel(along, 0.4, 0.41, 0.46)], surround).attached();
                let bars = [[(0.0, 0.47), (0.0, 0.83)], [(-0.13, 0.66), (0.13, 0.66)]];
                walls.lines(bars.map(|bar| bar.map(|(x, z)| side.point(along + x, z))), 0.02, surround).attached();
            }
        }
    }
}
