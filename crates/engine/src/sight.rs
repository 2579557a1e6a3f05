//! Line of sight over terrain and troops. It is the same in both directions.

use adelante_geometry::{Base, BaseSize, Bounds, Heading, Inches, Point, Pose, Segment, formation::ELBOW_ROOM, within};

use crate::{Feature, Ground, TerrainKind, UnitId, Wall};

/// Troops this near a wood's edge see out and are seen.
const WOOD_EDGE: Inches = 2.0;

/// Troops this near to a man mask him even from higher ground.
const MASKED_WITHIN: Inches = 3.0;

/// A line that ends this near a wall's centre line is drawn to the wall, and not through it.
const ON_THE_WALL: Inches = 0.005;

/// The base of the man who is supposed to stand at a bare spot.
const MAN: BaseSize = BaseSize { width: 0.75, depth: 0.75 };

/// A base that a line brushes may have its middle this far outside the line's area.
const OVERHANG: Inches = 4.0;

/// How high things stand, in steps. Anyone who stands higher than a thing, and than the ground under it, sees over it.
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
    /// A tall wall, a palisade or a rampart.
    Wall(Wall),
    /// A body of troops.
    Troops(UnitId),
}

/// One end of a line of sight.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint<'a> {
    base: Base,
    /// The lengths of wall that his unit mans; `None` if he may man any.
    manned: Option<&'a [Wall]>,
}

impl<'a> Viewpoint<'a> {
    /// A figure or a loophole, of a unit that mans these lengths of wall.
    pub fn new(base: Base, manned: &'a [Wall]) -> Self {
        Self { base, manned: Some(manned) }
    }

    /// A man on foot who stood here, and had any wall to himself.
    pub fn man_at(at: Point) -> Self {
        Self { base: Base::new(Pose::new(at, Heading::EAST), MAN), manned: None }
    }

    /// Where it is.
    pub fn at(&self) -> Point {
        self.base.at()
    }

    fn sees_across(&self, ground: &Ground, wall: &Wall) -> bool {
        if self.base.size == BaseSize::POINT && wall.line.distance_to_point(self.at()) < ON_THE_WALL {
            return true;
        }
        self.manned.is_none_or(|manned| manned.contains(wall))
            && within(wall.gap_to(&self.base), Wall::FIRING_STEP)
            && !ground.is_outside(wall, self.at())
    }
}

/// The ground that could block sight within one part of the table, gathered once for many lines.
pub struct Sightlines<'a> {
    ground: &'a Ground,
    tall_walls: Vec<Wall>,
    /// All that stands above the flat.
    heights: Vec<&'a Feature>,
    /// Those of them that troops can stand on.
    rises: Vec<&'a Feature>,
}

impl<'a> Sightlines<'a> {
    /// For lines that stay inside `area`.
    pub fn new(ground: &'a Ground, area: Bounds) -> Self {
        let tall = ground.walls.near(area).filter(|wall| wall.kind.is_tall());
        let near = ground.features.near(area.grown(OVERHANG));
        let heights: Vec<&Feature> = near.filter(|feature| Level::of(feature) > Level::Flat).collect();
        let rises = heights.iter().copied().filter(|it| matches!(it.kind, TerrainKind::Hill | TerrainKind::Dune));
        Self { ground, tall_walls: tall.copied().collect(), rises: rises.collect(), heights }
    }

    /// The height of the ground at a point.
    fn level_at(&self, point: Point) -> Level {
        let underfoot = self.rises.iter().filter(|rise| rise.outline.contains(point));
        underfoot.map(|rise| Level::of(rise)).max().unwrap_or(Level::Flat)
    }

    /// The terrain or wall that blocks sight between men on foot at two points, if any does.
    pub fn blocker(&self, a: Point, b: Point) -> Option<Screen<'a>> {
        self.blocker_among(Viewpoint::man_at(a), Viewpoint::man_at(b), std::iter::empty())
    }

    /// The terrain, the wall or the troops that block a line. The rule set says which troops block sight.
    pub fn blocker_among(
        &self,
        from: Viewpoint,
        to: Viewpoint,
        mut troops: impl Iterator<Item = (UnitId, Base)>,
    ) -> Option<Screen<'a>> {
        let [a, b] = [from.at(), to.at()];
        // Always drawn the same way round, so that a grazed corner cannot be seen past from one end only.
        let line = if (a.x, a.y) <= (b.x, b.y) { Segment::new(a, b) } else { Segment::new(b, a) };
        let levels = [a, b].map(|end| self.level_at(end));
        let eye = levels[0].max(levels[1]);
        let lower_end = [a, b].into_iter().zip(levels).find(|(_, level)| *level < eye).map(|(end, _)| end);
        let is_on_high_ground = |along: f64| self.level_at(line.at(along)) >= eye;
        let is_on_hill = |feature: &Feature| {
            let ends_inside = [0.0, 1.0].into_iter().filter(|end| feature.outline.contains(line.at(*end)));
            feature.outline.crossings(line).chain(ends_inside).any(is_on_high_ground)
        };
        let is_high_enough = |feature: &Feature| match Level::of(feature) {
            Level::Flat => false,
            level if level >= eye => true,
            _ => feature.kind != TerrainKind::Dune && is_on_hill(feature),
        };
        let span = Bounds::around(line);
        let mut near = self.heights.iter().copied().filter(|feature| feature.outline.bounds().meets(span));
        let terrain = near.find(|it| is_high_enough(it) && screens(it, line));
        let blocks = |wall: &&Wall| {
            line.crossing(wall.line).is_some_and(|along| eye <= Level::Low || is_on_high_ground(along))
                && !from.sees_across(self.ground, wall)
                && !to.sees_across(self.ground, wall)
        };
        let wall = || self.tall_walls.iter().find(blocks).copied().map(Screen::Wall);
        terrain.map(Screen::Terrain).or_else(wall).or_else(|| {
            let in_the_way = |(_, base): &(UnitId, Base)| {
                Bounds::of([base.at()]).grown(base.size.reach() + ELBOW_ROOM).is_crossed_by(line)
                    && base.gap_to_segment(line) < ELBOW_ROOM
                    && (eye == Level::Flat
                        || self.level_at(base.at()) >= eye
                        || lower_end.is_some_and(|end| base.gap_to_point(end) < MASKED_WITHIN))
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
