//! The table between two moments: each figure on its way from where it stood to where it stands or fell.

use adelante_art::{Label, Manoeuvre};
use adelante_engine::{Event, Happening, Presence, UnitId, UnitView, View};
use adelante_geometry::{Inches, Point, centroid};
use adelante_story::Journey;

/// All the moves of a beat.
pub struct March<'a> {
    before: &'a View,
    columns: Vec<Column>,
}

/// One unit's move.
struct Column {
    unit: UnitId,
    way: Manoeuvre,
}

impl<'a> March<'a> {
    pub fn new(events: &[Event], before: &'a View, after: &View) -> Self {
        let column = |was: &UnitView| Column::new(events, was, after.unit(was.id)?);
        Self { before, columns: before.scene.units.iter().filter_map(column).collect() }
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.columns.iter().map(|column| column.unit)
    }

    pub fn longest(&self) -> Inches {
        self.columns.iter().map(|column| column.way.path().length()).fold(0.0, f64::max)
    }

    /// The table when everyone has gone this share of the way.
    pub fn table(&self, share: f64) -> View {
        let mut view = self.before.clone();
        for unit in &mut view.scene.units {
            let Some(column) = self.columns.iter().find(|column| column.unit == unit.id) else { continue };
            unit.figures = column.way.figures(share);
            unit.presence = Presence::OnTable(column.way.pose(share));
        }
        view
    }

    /// The labels that go with [`Self::table`], from those laid out for the march's start and its end.
    pub fn labels(&self, [start, end]: &[Vec<Label>; 2], share: f64) -> Vec<Label> {
        let carried = |label: &Label| {
            let earlier = start.iter().find(|other| other.unit.is_some() && other.unit == label.unit);
            let centre = match (self.columns.iter().find(|column| Some(column.unit) == label.unit), earlier) {
                (Some(column), Some(earlier)) => column.carry(earlier.centre, label.centre, share),
                (Some(column), None) => column.carry(label.centre - column.shift(), label.centre, share),
                (None, Some(earlier)) => earlier.centre.lerp(label.centre, share),
                (None, None) => label.centre,
            };
            let leader = label.leader.filter(|_| centre.distance(label.centre) < 0.05);
            self.before.ground.bounds().contains(centre).then(|| Label { centre, leader, ..label.clone() })
        };
        end.iter().filter_map(carried).collect()
    }
}

impl Column {
    fn new(events: &[Event], was: &UnitView, is: &UnitView) -> Option<Self> {
        let legs = events.iter().filter_map(Journey::of).filter(|journey| journey.unit == was.id);
        let path = legs.map(|journey| journey.path.clone()).reduce(|path, next| path.then(&next))?;
        let fallen = events.iter().flat_map(|event| match &event.happening {
            Happening::Lost { unit, at, .. } if *unit == was.id => at.as_slice(),
            _ => &[],
        });
        let mut fallen: Vec<Point> = fallen.copied().collect();
        // Those who fell before the move march on with the rest until the beat's end.
        if centroid(fallen.iter().copied()).is_some_and(|at| at.distance(path.start()) < at.distance(path.end())) {
            fallen.clear();
        }
        Some(Self { unit: was.id, way: Manoeuvre::new(path, was, is, &fallen) })
    }

    fn shift(&self) -> Point {
        self.way.path().end() - self.way.path().start()
    }

    /// A point that goes from one place to another by way of the unit's path.
    fn carry(&self, from: Point, to: Point, share: f64) -> Point {
        let path = self.way.path();
        self.way.pose(share).at + (from - path.start()).lerp(to - path.end(), share)
    }
}
