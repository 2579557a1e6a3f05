//! Zones, described the way a scenario's author would say them.

use adelante_geometry::{Inches, Outline, Point};
use serde::{Deserialize, Serialize};

use super::{Compass, Shape};
use crate::{Form, Ground};

/// Part of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Area {
    /// No further than this from the named terrain.
    Within(Inches, String),
    /// To one side of the named road or riverbed, and clear of it.
    Beside(String, Compass),
    /// A rectangle.
    Rect {
        /// One corner.
        from: Point,
        /// The opposite corner.
        to: Point,
    },
    /// Any shape, by its corners.
    Outline(Vec<Point>),
}

impl Area {
    fn outline(&self, ground: &Ground) -> Result<Outline, String> {
        let drawn = |shape: Shape| {
            super::check::check_numbers(&shape.numbers(), ground.size)?;
            Ok(shape.outline())
        };
        match self {
            Self::Rect { from, to } => drawn(Shape::Rect { from: *from, to: *to }),
            Self::Outline(corners) => drawn(Shape::Outline(corners.clone())),
            Self::Within(distance, name) if (0.0..=ground.size.length()).contains(distance) => {
                Ok(Outline::hull(ground.named(name)?.outline.corners().iter().copied(), *distance, 72))
            }
            Self::Within(distance, _) => Err(format!("{distance} is not a distance on this table")),
            Self::Beside(name, side) => {
                let Form::Band { line, width } = &ground.named(name)?.form else {
                    return Err(format!("\"{name}\" is not a road or a riverbed, so it has no sides"));
                };
                let far = ground.size.length() * 2.0;
                let out = side.heading().vector();
                let is_left = (line.end() - line.start()).perp_dot(out) > 0.0;
                let bank = line.shifted_left(if is_left { *width } else { -*width } / 2.0);
                // Run the bank on past both ends, then close the shape far out on the chosen side.
                let along = (bank.end() - bank.start()).normalize_or_zero() * far;
                let (before, after) = (bank.start() - along, bank.end() + along);
                Ok(bank
                    .points()
                    .iter()
                    .copied()
                    .chain([after, after + out * far, before + out * far, before])
                    .collect())
            }
        }
    }
}

/// The part of the table that all of `areas` share.
pub fn resolve_area(areas: &[Area], ground: &Ground) -> Result<Outline, String> {
    let table = Shape::Rect { from: Point::ZERO, to: ground.size }.outline();
    areas.iter().try_fold(table, |shared, area| {
        let outline = area.outline(ground)?;
        if !outline.is_simple() {
            return Err("an outline crosses itself or encloses nothing".into());
        }
        shared.shared_with(&outline).ok_or_else(|| "its areas have no ground in common".into())
    })
}
