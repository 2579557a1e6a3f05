//! The table between two moments: each figure on its way from where it stood to where it stands or fell.

use adelante_art::Label;
use adelante_engine::{FigureView, Happening, Presence, UnitId, UnitView, View};
use adelante_geometry::{Heading, Inches, Path, Point, Pose, centroid, least};

use crate::chronicle::Entry;

/// All the moves of a beat.
pub struct March<'a> {
    before: &'a View,
    columns: Vec<Column>,
}

/// One unit's move.
struct Column {
    unit: UnitId,
    path: Path,
    /// Each figure as it set out, and where it stopped.
    figures: Vec<(FigureView, Pose)>,
}

impl<'a> March<'a> {
    pub fn new(entries: &[Entry], before: &'a View, after: &View) -> Self {
        let column = |was: &UnitView| Column::new(entries, was, after.unit(was.id)?);
        Self { before, columns: before.scene.units.iter().filter_map(column).collect() }
    }

    pub fn longest(&self) -> Inches {
        self.columns.iter().map(|column| column.path.length()).fold(0.0, f64::max)
    }

    /// The table when everyone has gone this share of the way.
    pub fn table(&self, share: f64) -> View {
        let mut view = self.before.clone();
        for unit in &mut view.scene.units {
            let Some(column) = self.columns.iter().find(|column| column.unit == unit.id) else { continue };
            let place = |(figure, end): &(FigureView, Pose)| {
                let (mut figure, start) = (*figure, figure.base.pose);
                let facing = Heading::along(start.facing.vector().lerp(end.facing.vector(), share));
                figure.base.pose = Pose::new(column.carry(start.at, end.at, share), facing.unwrap_or(end.facing));
                figure
            };
            unit.figures = column.figures.iter().map(place).collect();
            unit.presence = Presence::OnTable(column.path.pose_at(column.path.length() * share));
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
    fn new(entries: &[Entry], was: &UnitView, is: &UnitView) -> Option<Self> {
        let legs = entries.iter().filter_map(Entry::journey).filter(|journey| journey.unit == was.id);
        let path = legs.map(|journey| journey.path.clone()).reduce(|path, next| path.then(&next))?;
        let (shift, mut waiting) = (path.end() - path.start(), was.figures.clone());
        let mut figures = Vec::new();
        // The survivors, each taken to be whoever of its kind would have come nearest by marching straight.
        for arrived in &is.figures {
            let miss = |figure: &FigureView| {
                let is_alike = figure.model == arrived.model && figure.is_leader == arrived.is_leader;
                (figure.base.at() + shift).distance(arrived.base.at()) + if is_alike { 0.0 } else { 1e3 }
            };
            let set_out = match least(0..waiting.len(), |index| miss(&waiting[*index])) {
                Some(index) => waiting.swap_remove(index),
                None if was.figures.is_empty() => entering(arrived, &path),
                None => continue,
            };
            figures.push((set_out, arrived.base.pose));
        }
        let fallen = entries.iter().flat_map(|entry| match &entry.event.happening {
            Happening::Lost { unit, at, .. } if *unit == was.id => at.as_slice(),
            _ => &[],
        });
        let mut fallen: Vec<Point> = fallen.copied().collect();
        // Those who fell before the move march on with the rest until the beat's end.
        if centroid(fallen.iter().copied()).is_some_and(|at| at.distance(path.start()) < at.distance(path.end())) {
            fallen.clear();
        }
        let facing = is.pose().unwrap_or(path.pose_at(path.length())).facing;
        for figure in waiting {
            let straight = figure.base.at() + shift;
            let spot = least(0..fallen.len(), |index| fallen[*index].distance(straight));
            figures.push((figure, Pose::new(spot.map_or(straight, |index| fallen.swap_remove(index)), facing)));
        }
        Some(Self { unit: was.id, path, figures })
    }

    fn shift(&self) -> Point {
        self.path.end() - self.path.start()
    }

    /// A point that goes from one place to another by way of the unit's path.
    fn carry(&self, from: Point, to: Point, share: f64) -> Point {
        let offset = (from - self.path.start()).lerp(to - self.path.end(), share);
        self.path.pose_at(self.path.length() * share).at + offset
    }
}

/// A figure that comes onto the table, as it would have stood at the start of its path.
fn entering(arrived: &FigureView, path: &Path) -> FigureView {
    let mut figure = *arrived;
    figure.base.pose.at += path.start() - path.end();
    figure
}
