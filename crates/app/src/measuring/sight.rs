//! What can be seen from a unit or a spot, by the umpire's own lines of sight.

use std::sync::Arc;

use adelante_engine::{Ground, Screen, Sightlines, TerrainKind, UnitId, View};
use adelante_geometry::{Base, Bounds, Point, Region, Segment, least};

use super::Anchor;

/// About how many spots are tried over the whole table.
const SPOTS: f64 = 6000.0;

/// All that sight from one place depends on, apart from the view so that another thread can shade it.
pub struct Lookout {
    ground: Arc<Ground>,
    eyes: Vec<Point>,
    troops: Vec<(UnitId, Base)>,
}

/// Whether one thing is seen from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    /// The shortest clear line, or else the shortest of all.
    pub line: Segment,
    pub is_clear: bool,
    pub words: String,
}

impl Lookout {
    pub fn new(view: &View, eye: Anchor) -> Self {
        let screens = view.scene.units.iter().filter(|unit| unit.blocks_sight && Some(unit.id) != eye.unit());
        let troops = screens.flat_map(|unit| unit.figures.iter().map(|figure| (unit.id, figure.base))).collect();
        Self { ground: view.ground.clone(), eyes: eye.eyes(view), troops }
    }

    /// The ground that none of its eyes can see.
    pub fn dead_ground(&self) -> Region {
        let table = self.ground.bounds();
        let sight = Sightlines::new(&self.ground, table);
        let is_blocked = |eye: Point, at| sight.blocker_among(eye, at, self.troops.iter().copied()).is_some();
        let is_hidden = |at: Point| !self.eyes.is_empty() && self.eyes.iter().all(|eye| is_blocked(*eye, at));
        let step = (self.ground.size.element_product() / SPOTS).sqrt();
        Region::nested(table, step, 1, |at| is_hidden(at).then_some(0)).pop().unwrap_or_default()
    }

    pub fn look_at(&self, view: &View, target: Anchor) -> Option<Sighting> {
        let marks = target.eyes(view);
        let area = Bounds::of(self.eyes.iter().chain(&marks).copied()).grown(0.5);
        let between = self.troops.iter().copied().filter(|(unit, _)| Some(*unit) != target.unit());
        let sight = Sightlines::new(&self.ground, area);
        let blocker = |line: &Segment| sight.blocker_among(line.from, line.to, between.clone());
        let lines_from = |eye: Point| marks.iter().map(move |mark| Segment::new(eye, *mark));
        let is_clear = |line: &Segment| blocker(line).is_none();
        let clear: Vec<Segment> = self.eyes.iter().filter_map(|eye| lines_from(*eye).find(is_clear)).collect();
        if let Some(line) = least(&clear, |line| line.length()) {
            let words = match (clear.len(), self.eyes.len()) {
                (some, all) if some < all => format!("In sight of {some} of {all}"),
                _ => "In sight".into(),
            };
            return Some(Sighting { line: *line, is_clear: true, words });
        }
        let line = least(self.eyes.iter().flat_map(|eye| lines_from(*eye)), |line| line.length())?;
        let screen = match blocker(&line)? {
            Screen::Terrain(feature) => feature.title(),
            Screen::Wall => "the fort's wall",
            Screen::Troops(unit) => &view.unit(unit)?.name,
        };
        Some(Sighting { line, is_clear: false, words: format!("Hidden by {screen}") })
    }

    /// The high ground that it stands on, if any.
    pub fn height(&self) -> Option<&str> {
        let under = |kind| self.eyes.iter().find_map(|eye| self.ground.find(kind, *eye));
        under(TerrainKind::Hill).or_else(|| under(TerrainKind::Dune)).map(|rise| rise.title())
    }
}
