//! Line of sight over terrain and troops. It is the same in both directions.

use adelante_geometry::{Base, Bounds, Inches, Point, Segment, formation::ELBOW_ROOM, within};

use crate::{Feature, Features, Ground, TerrainKind, UnitId};

/// Troops this near a wood's edge see out and are seen.
const WOOD_EDGE: Inches = 2.0;

/// Figures whose centres are this near a fort's wall see over it and are seen.
const FIRING_STEP: Inches = 1.6;

/// How high things stand, in steps. Anyone who stands higher than a thing sees over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Flat,
    Low,
    High,
    Towering,
}

impl Level {
    fn of(feature: &Feature) -> Self {
        match feature.kind {
            _ if feature.ruined => Self::Flat,
            TerrainKind::Dune | TerrainKind::House | TerrainKind::Tower | TerrainKind::Wood => Self::Low,
            TerrainKind::Hill => Self::High,
            TerrainKind::Mountains => Self::Towering,
            _ => Self::Flat,
        }
    }
}

/// What stands in the way of a line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen<'a> {
    /// A piece of terrain.
    Terrain(&'a Feature),
    /// A fort's wall.
    Wall,
    /// A body of troops.
    Troops(UnitId),
}

/// The ground that could block sight within one part of the table, gathered once for many lines.
pub struct Sightlines<'a> {
    features: &'a Features,
    ramparts: Vec<Segment>,
}

impl<'a> Sightlines<'a> {
    /// For lines that stay inside `area`.
    pub fn new(ground: &'a Ground, area: Bounds) -> Self {
        Self {
            features: &ground.features,
            ramparts: ground
                .walls
                .iter()
                .filter(|wall| wall.kind.is_fort() && Bounds::around(wall.line).meets(area))
                .map(|wall| wall.line)
                .collect(),
        }
    }

    /// The height of the ground at a point.
    fn level_at(&self, point: Point) -> Level {
        let rises =
            self.features.near(Bounds::of([point])).filter(|f| matches!(f.kind, TerrainKind::Hill | TerrainKind::Dune));
        rises.filter(|f| f.outline.contains(point)).map(Level::of).max().unwrap_or(Level::Flat)
    }

    /// The terrain or wall that blocks sight between two points, if any does.
    pub fn blocker(&self, a: Point, b: Point) -> Option<Screen<'a>> {
        self.blocker_among(a, b, std::iter::empty())
    }

    /// The same, or else one of these troops. The rule set says which troops block sight.
    pub fn blocker_among(
        &self,
        a: Point,
        b: Point,
        mut troops: impl Iterator<Item = (UnitId, Base)>,
    ) -> Option<Screen<'a>> {
        // Always drawn the same way round, so that a grazed corner cannot be seen past from one end only.
        let line = if (a.x, a.y) <= (b.x, b.y) { Segment::new(a, b) } else { Segment::new(b, a) };
        let eye = self.level_at(a).max(self.level_at(b));
        let is_high_enough = |feature: &Feature| Level::of(feature) >= eye.max(Level::Low);
        let terrain = self.features.near(Bounds::around(line)).find(|it| is_high_enough(it) && screens(it, line));
        let is_manned = |wall: &Segment| within(wall.distance_to_point(a).min(wall.distance_to_point(b)), FIRING_STEP);
        let rampart =
            || self.ramparts.iter().any(|wall| eye <= Level::Low && line.crossing(*wall).is_some() && !is_manned(wall));
        terrain.map(Screen::Terrain).or_else(|| rampart().then_some(Screen::Wall)).or_else(|| {
            let in_the_way = |(_, base): &(UnitId, Base)| {
                Bounds::of([base.at()]).grown(base.size.reach() + ELBOW_ROOM).is_crossed_by(line)
                    && base.gap_to_segment(line) < ELBOW_ROOM
                    && self.level_at(base.at()) >= eye
            };
            troops.find(in_the_way).map(|(unit, _)| Screen::Troops(unit))
        })
    }
}

fn screens(feature: &Feature, line: Segment) -> bool {
    let outline = &feature.outline;
    if !outline.meets(line) {
        return false;
    }
    let has_an_end = outline.contains(line.from) || outline.contains(line.to);
    match feature.kind {
        TerrainKind::Hill | TerrainKind::Dune => !has_an_end,
        TerrainKind::Wood => {
            let mut cuts: Vec<f64> = outline.crossings(line).chain([0.0, 1.0]).collect();
            cuts.sort_by(f64::total_cmp);
            let under_trees = cuts.windows(2).filter(|span| outline.contains(line.at(span[0].midpoint(span[1]))));
            !has_an_end || !within(under_trees.map(|span| span[1] - span[0]).sum::<f64>() * line.length(), WOOD_EDGE)
        }
        _ => true,
    }
}
