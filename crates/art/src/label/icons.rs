//! The small signs on a unit's label. Each has a shape of its own, so that none rests on colour alone.

use adelante_engine::{Badge, Model, UnitState, UnitView};
use adelante_geometry::Point;

use super::rounded_plate;
use crate::pieces::{RED, YELLOW};
use crate::shapes::{arc, disc, looped, points, rect};
use crate::{Drawing, Rgba};

/// An icon's width and height, in pixels.
pub const ICON: f64 = 13.0;

/// In pixels, about the origin: round for a plain state, and square for a bad one.
pub fn state_icon(state: UnitState, badge: Badge) -> Drawing {
    let (ground, corner) = match badge {
        Badge::Warning | Badge::Yellow => (YELLOW, 2.0),
        Badge::Alarm | Badge::Red | Badge::Fire => (RED.darker(0.12), 2.0),
        Badge::Plain | Badge::Quiet => (Rgba::PAPER, ICON / 2.0),
    };
    let outline = rounded_plate(Point::splat(ICON / 2.0), corner);
    let mut icon = Drawing::default();
    icon.fill(outline.clone(), ground);
    icon.edge(outline, Rgba::INK, 1.0);
    icon.add(glyph(state, ground.lettering()).scaled(ICON * 0.29));
    icon
}

/// Within 1 of the origin.
fn glyph(state: UnitState, ink: Rgba) -> Drawing {
    let circle = |radius: f64| looped(&disc(Point::ZERO, radius));
    let dot = |x: f64, y: f64| disc(Point::new(x, y), 0.3);
    let cross = || vec![points(&[(-0.9, -0.9), (0.9, 0.9)]), points(&[(-0.9, 0.9), (0.9, -0.9)])];
    let (lines, fills) = match state {
        UnitState::Running => {
            ([-0.9, 0.1].map(|x| points(&[(x + 0.8, 0.9), (x, 0.0), (x + 0.8, -0.9)])).to_vec(), vec![])
        }
        UnitState::Shaken => (vec![points(&[(0.0, 1.1), (0.0, -0.25)])], vec![dot(0.0, -0.85)]),
        UnitState::Pinned => {
            (vec![points(&[(-1.0, -0.9), (1.0, -0.9)])], vec![points(&[(-0.9, 0.9), (0.0, -0.5), (0.9, 0.9)])])
        }
        UnitState::Charging => {
            (vec![points(&[(-0.8, -0.8), (0.3, 0.3)])], vec![points(&[(0.9, 0.9), (-0.4, 0.7), (0.7, -0.4)])])
        }
        UnitState::Engaged => (cross(), vec![dot(-0.8, -0.8), dot(0.8, -0.8)]),
        UnitState::Wrecked => (cross(), vec![]),
        UnitState::Leaderless => (vec![circle(0.75), points(&[(-1.0, -1.0), (1.0, 1.0)])], vec![]),
        UnitState::Crewless => (vec![circle(0.8)], vec![]),
        UnitState::Halted => (vec![], vec![points(&[(-1.0, -0.3), (1.0, -0.3), (1.0, 0.3), (-1.0, 0.3)])]),
        UnitState::Silent => ([-0.45, 0.45].map(|x| points(&[(x, -0.9), (x, 0.9)])).to_vec(), vec![]),
        UnitState::Unloaded => (vec![points(&[(-0.55, 0.9), (-0.55, -0.8), (0.55, -0.8), (0.55, 0.9)])], vec![]),
        UnitState::Firing => (vec![circle(0.9)], vec![dot(0.0, 0.0)]),
        UnitState::Prone => (vec![points(&[(-1.1, -0.4), (0.3, -0.4)])], vec![dot(0.8, -0.1)]),
        UnitState::Burning => {
            (vec![], vec![points(&[(0.1, 1.2), (-0.7, -0.3), (-0.4, -0.9), (0.4, -0.9), (0.7, -0.3)])])
        }
        UnitState::Captured => {
            (vec![points(&[(-0.6, -1.0), (-0.6, 1.0)])], vec![points(&[(-0.6, 1.0), (-0.6, -0.1), (1.0, 0.45)])])
        }
        UnitState::Rallying => (vec![points(&[(-1.0, 0.0), (1.0, 0.0)]), points(&[(0.0, -1.0), (0.0, 1.0)])], vec![]),
        UnitState::Hidden => {
            let hook = [arc(Point::new(0.0, 0.5), 0.55, 170.0, -60.0), points(&[(0.0, -0.3)])].concat();
            (vec![hook], vec![dot(0.0, -0.9)])
        }
        UnitState::Busy => (vec![], [1.0, -1.0].map(|y| points(&[(0.0, 0.0), (0.7, y), (-0.7, y)])).to_vec()),
        UnitState::Marching | UnitState::Other => (vec![], vec![dot(0.0, 0.0)]),
    };
    let mut glyph = Drawing::default();
    glyph.lines(lines, ink, 0.38);
    glyph.fill_all(fills, ink);
    glyph
}

/// Within 1 of the origin: a man, a horse's head, a gun, a cart, or a diamond for an officer.
pub fn arm_icon(unit: &UnitView, ink: Rgba) -> Drawing {
    let ball = |x: f64, y: f64, radius: f64| disc(Point::new(x, y), radius);
    let parts = match unit.model {
        Model::Rider | Model::Foot if is_one_man(unit) => {
            vec![points(&[(0.0, 1.1), (-0.85, 0.0), (0.0, -1.1), (0.85, 0.0)])]
        }
        Model::Rider | Model::Lancer | Model::HorseStand(_) | Model::LancerStand(_) => vec![
            points(&[(-1.0, -1.1), (0.35, -1.1), (0.1, 1.1), (-0.6, 0.5)]),
            points(&[(-0.2, 0.9), (-0.1, 0.1), (1.0, -0.35), (1.2, 0.1)]),
        ],
        Model::FieldGun | Model::Howitzer | Model::MachineGun | Model::Limber => {
            vec![ball(-0.2, -0.45, 0.65), points(&[(-1.2, 0.3), (-1.0, -0.25), (1.3, 0.45), (1.2, 0.85)])]
        }
        Model::Truck | Model::ArmouredCar | Model::Tank | Model::Wagon | Model::Mule => {
            vec![rect(Point::new(-1.2, -0.1), Point::new(1.2, 0.8)), ball(-0.65, -0.55, 0.42), ball(0.65, -0.55, 0.42)]
        }
        _ => vec![ball(0.0, 0.6, 0.5), points(&[(-0.9, -1.1), (0.9, -1.1), (0.65, -0.1), (-0.65, -0.1)])],
    };
    let mut icon = Drawing::default();
    icon.fill_all(parts, ink);
    icon
}

fn is_one_man(unit: &UnitView) -> bool {
    matches!(unit.figures[..], [only] if only.model.stand().is_none())
}
