//! Several men glued to one base.

use adelante_engine::Model;
use adelante_geometry::{Heading, Point, Pose};

use super::{Miniature, colours, men};
use crate::Drawing;
use crate::shapes::at;

/// Men stand shoulder to shoulder in one rank. A leader's stand carries the colours, or is led by the officer.
pub fn stand(stand: &Miniature) -> (Drawing, [Point; 2]) {
    let (model, count) = stand.model.stand().unwrap_or((Model::Foot, 1));
    let (step, length) = if model == Model::Foot { (0.66, 0.4) } else { (0.7, 0.92) };
    // The places of the fallen are left bare, so the rest keep their size.
    let places = count.max(if model == Model::Foot { 3 } else { 2 });
    let half_width = f64::from(places - 1) * step / 2.0;
    let man = |place: u8| {
        let is_first = stand.is_leader && place == 0;
        let drawing = match model {
            Model::Foot if is_first => {
                colours::bearer(&Miniature { model: Model::ColourBearer, is_leader: false, ..*stand })
            }
            Model::Foot => men::standing(&Miniature { model, is_leader: false, ..*stand }),
            _ => men::rider(&Miniature { model, is_leader: is_first, ..*stand }),
        };
        drawing.placed(Pose::new(at(0.0, f64::from((place + places / 2) % places) * step - half_width), Heading::EAST))
    };
    ((0..count).rev().map(man).collect(), [at(length, half_width), at(0.0, half_width + 0.3)])
}
