//! What is under the cursor.

use adelante_engine::{Presence, Subject, TokenId, UnitId, UnitView, View};
use adelante_geometry::{Inches, Outline, Point, min_by_score};

/// How near to a token or an entry marker counts as on it.
const MARKER_RADIUS: Inches = 0.9;
/// Farther than this from every man is open ground, even inside a bent column.
const WIDEST_GAP: Inches = 1.0;

/// A spot on the table, and what stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub at: Point,
    pub unit: Option<UnitId>,
    pub token: Option<TokenId>,
}

impl Target {
    /// Looks at a spot, forgiving a miss of `slack`.
    pub fn find(view: &View, at: Point, slack: Inches) -> Self {
        let units = view.scene.units.iter().filter_map(|unit| Some((unit.id, gap_to(view, unit, at)?)));
        let tokens = view.scene.tokens.iter().map(|token| (token.id, token.at.distance(at) - MARKER_RADIUS));
        Self { at, unit: nearest(units, slack), token: nearest(tokens, 0.0) }
    }

    /// What a click here selects.
    pub fn subject(self) -> Option<Subject> {
        self.unit.map(Subject::Unit).or(self.token.map(Subject::Token))
    }
}

fn nearest<T>(gaps: impl Iterator<Item = (T, Inches)>, slack: Inches) -> Option<T> {
    min_by_score(gaps.filter(|(_, gap)| *gap <= slack), |(_, gap)| *gap).map(|(found, _)| found)
}

fn gap_to(view: &View, unit: &UnitView, at: Point) -> Option<Inches> {
    match unit.presence {
        Presence::Waiting(entry) => {
            let is_next = view.decision.as_ref()?.choices_of(Subject::Unit(unit.id)).next().is_some();
            is_next.then(|| (entry.at.distance(at) - MARKER_RADIUS).max(0.0))
        }
        _ => {
            let gap = unit.figures.iter().map(|figure| figure.base.gap_to_point(at)).min_by(f64::total_cmp)?;
            let among = || Outline::hull(unit.figures.iter().map(|figure| figure.base.at()), 0.3, 8);
            // Between the men of a loose formation is on it too, though less so than on a base.
            Some(if gap < WIDEST_GAP && among().contains(at) { gap / 100.0 } else { gap })
        }
    }
}
