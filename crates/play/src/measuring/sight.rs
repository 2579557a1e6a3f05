//! What can be seen from a unit or a spot, by the umpire's own lines of sight.

use std::sync::Arc;

use adelante_engine::{Ground, Screen, Sightlines, TerrainKind, UnitId, View, Viewpoint};
use adelante_geometry::{Base, Bounds, Point, Region, Segment, min_by_score};

use super::anchor::{Anchor, Eyes};

/// About how many spots are tried over the whole table.
const SPOTS: f64 = 6000.0;

/// All that sight from one place depends on, apart from the view so that a background task can shade it.
pub struct Lookout {
    ground: Arc<Ground>,
    eyes: Eyes,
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
        let eyes: Vec<Viewpoint> = self.eyes.viewpoints().collect();
        let is_blocked =
            |eye, at| sight.blocker_among(eye, Viewpoint::man_at(at), self.troops.iter().copied()).is_some();
        let is_hidden = |at: Point| !eyes.is_empty() && eyes.iter().all(|eye| is_blocked(*eye, at));
        let step = (self.ground.size.element_product() / SPOTS).sqrt();
        Region::nested(table, step, 1, |at| is_hidden(at).then_some(0)).pop().unwrap_or_default()
    }

    pub fn look_at(&self, view: &View, target: Anchor) -> Option<Sighting> {
        let marks = target.eyes(view);
        let area = Bounds::of(self.eyes.viewpoints().chain(marks.viewpoints()).map(|end| end.at())).grown(0.5);
        let between = self.troops.iter().copied().filter(|(unit, _)| Some(*unit) != target.unit());
        let sight = Sightlines::new(&self.ground, area);
        let mut clear = Vec::new();
        let mut blocked = Vec::new();
        for eye in self.eyes.viewpoints() {
            for mark in marks.viewpoints() {
                let line = Segment::new(eye.at(), mark.at());
                match sight.blocker_among(eye, mark, between.clone()) {
                    Some(screen) => blocked.push((line, screen)),
                    None => {
                        clear.push(line);
                        break;
                    }
                }
            }
        }
        if let Some(line) = min_by_score(&clear, |line| line.length()) {
            let words = match (clear.len(), self.eyes.viewpoints().count()) {
                (some, all) if some < all => format!("In sight of {some} of {all}"),
                _ => "In sight".into(),
            };
            return Some(Sighting { line: *line, is_clear: true, words });
        }
        let (line, screen) = min_by_score(blocked, |(line, _)| line.length())?;
        let screen = match screen {
            Screen::Terrain(feature) => feature.title().to_owned(),
            Screen::Wall(wall) => format!("the {}", wall.kind.name()),
            Screen::Troops(unit) => view.unit(unit)?.name.clone(),
        };
        Some(Sighting { line, is_clear: false, words: format!("Hidden by {screen}") })
    }

    /// The high ground that it stands on, if any.
    pub fn height(&self) -> Option<&str> {
        let under = |kind| self.eyes.viewpoints().find_map(|eye| self.ground.find(kind, eye.at()));
        under(TerrainKind::Hill).or_else(|| under(TerrainKind::Dune)).map(|rise| rise.title())
    }
}
