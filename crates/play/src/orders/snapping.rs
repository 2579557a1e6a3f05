//! Keeps a move that ends a hair outside a reach from costing the next one's price.

use adelante_engine::Reach;
use adelante_geometry::{Inches, Point, min_by_score};

use super::draft::{Draft, Mode};
use crate::target::Target;

/// A reach's edge is only traced, so a spot must be this far inside it to be sure.
const MARGIN: Inches = 0.06;
/// However far off the table is seen from, no move is shortened by more.
const LONGEST_PULL: Inches = 0.5;

impl Draft {
    /// The target, shifted to bring the move inside a reach that it misses by no more than `slack`.
    pub fn snapped(&self, target: Target, reaches: &[Reach], slack: Inches) -> Target {
        if self.mode == Mode::Pointing && target.subject().is_some() {
            return target;
        }
        let spot = self.spot(target);
        let inside = reaches.iter().find_map(|reach| pulled_into(reach, spot, slack.min(LONGEST_PULL)));
        Target { at: target.at + (inside.unwrap_or(spot) - spot), ..target }
    }
}

fn pulled_into(reach: &Reach, spot: Point, slack: Inches) -> Option<Point> {
    let edge = min_by_score(reach.region.rings.iter().map(|ring| ring.nearest_on_edge(spot)), |at| at.distance(spot))?;
    let gap = edge.distance(spot);
    let is_inside = reach.region.contains(spot);
    if is_inside && gap >= MARGIN {
        return Some(spot);
    }
    let inwards = if is_inside { spot - edge } else { edge - spot }.try_normalize()?;
    Some(edge + inwards * MARGIN).filter(|at| gap <= slack && reach.region.contains(*at))
}

#[cfg(test)]
mod tests {
    use adelante_geometry::{Bounds, Region};

    use super::*;

    #[test]
    fn only_a_near_miss_is_pulled_inside_a_reach() {
        let band = |at: Point| [6.0, 12.0].into_iter().position(|radius| at.length() <= radius);
        let regions = Region::nested(Bounds::of([Point::ZERO]).grown(13.0), 1.0, 2, band);
        let reaches =
            Vec::from_iter(regions.into_iter().map(|region| Reach { label: String::new(), chance: 1.0, region }));
        let length = |inches: f64| {
            let target = Target { at: Point::new(0.6, 0.8) * inches, unit: None, token: None };
            Draft::default().snapped(target, &reaches, 0.3).at.length()
        };
        assert!((11.8..=12.0).contains(&length(12.1)) && (5.8..=6.0).contains(&length(6.2)));
        assert!([3.0, 6.5, 11.8, 12.5].into_iter().all(|inches| (length(inches) - inches).abs() < 1e-9));
    }
}
