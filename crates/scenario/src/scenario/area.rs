//! Zones, described the way a scenario's author would say them.

use adelante_geometry::{Inches, Outline, Point};
use serde::{Deserialize, Serialize};

use super::{Compass, Problem, Shape};
use crate::{Feature, Form, Ground, words};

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
    pub(super) fn point_count(&self) -> usize {
        if let Self::Outline(corners) = self { corners.len() } else { 2 }
    }

    /// The terrain that it is measured from.
    pub(super) fn terrain(&self) -> Option<&str> {
        match self {
            Self::Within(_, name) | Self::Beside(name, _) => Some(name),
            _ => None,
        }
    }

    fn outline(&self, ground: &Ground) -> Result<Outline, Problem> {
        let drawn = |shape: Shape| shape.check(ground.size).map(|()| shape.outline());
        match self {
            Self::Rect { from, to } => drawn(Shape::Rect { from: *from, to: *to }),
            Self::Outline(corners) => drawn(Shape::Outline(corners.clone())),
            Self::Within(distance, name) if (0.0..=ground.size.length()).contains(distance) => {
                Ok(Outline::hull(named(ground, name)?.outline.corners().iter().copied(), *distance, 72))
            }
            Self::Within(distance, _) => {
                Err(format!("{} is not a distance on this table", words::number(*distance)).into())
            }
            Self::Beside(name, side) => {
                let Form::Band { line, width } = &named(ground, name)?.form else {
                    return Err(format!("\"{name}\" is not a road or a riverbed, so it has no sides").into());
                };
                if let Compass::Degrees(degrees) = side {
                    super::terrain::check_degrees(*degrees)?;
                }
                let far = ground.size.length() * 2.0;
                let out = side.heading().vector();
                let is_left = (line.end() - line.start()).perp_dot(out) > 0.0;
                let bank = line.shifted_left(if is_left { *width } else { -*width } / 2.0);
                // Run the bank on past both ends, then close the shape far out on the chosen side.
                let along = (bank.end() - bank.start()).normalize_or_zero() * far;
                let before = bank.start() - along;
                let after = bank.end() + along;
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

pub(super) fn named<'a>(ground: &'a Ground, name: &str) -> Result<&'a Feature, Problem> {
    let names = || ground.features.iter().filter_map(|feature| feature.name.as_deref());
    let found = ground.features.iter().find(|feature| feature.name.as_deref() == Some(name));
    found.ok_or_else(|| match Problem::unknown("terrain", name, names()) {
        problem if names().next().is_none() => problem.suggest("give that `name` to an entry of `terrain`"),
        problem => problem,
    })
}

/// The part of the table that all of `areas` share.
pub fn resolve_area(areas: &[Area], ground: &Ground) -> Result<Outline, Problem> {
    let table = Shape::Rect { from: Point::ZERO, to: ground.size }.outline();
    areas.iter().enumerate().try_fold(table, |shared, (item, area)| {
        let outline = area.outline(ground).map_err(|problem| problem.item(item))?;
        if !outline.is_simple() {
            return Err(Problem::new("an outline crosses itself or encloses nothing").item(item));
        }
        shared.shared_with(&outline).ok_or_else(|| match item {
            0 => Problem::new("it is off the table").item(item),
            _ => Problem::new("its areas have no ground in common")
                .suggest("each part narrows it down, and does not add to it")
                .item(item),
        })
    })
}
