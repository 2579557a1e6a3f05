//! Where a unit stands or might stand, and what the ground there does for it.

use adelante_engine::{Ground, TerrainKind};
use adelante_geometry::{Base, Heading, Inches, Point, Segment, centroid, min_by_score};
use adelante_rules::mexican_war::Formation;
use adelante_rules::mexican_war::particulars::Particulars;

#[derive(Clone, Copy, PartialEq)]
pub enum Shelter {
    Open,
    Ravine(Heading),
    Thicket,
    Village,
}

#[derive(Clone, Copy)]
pub struct Post {
    pub at: Point,
    pub facing: Heading,
    pub formation: Formation,
    /// From the middle of its first stand to the middle of its last.
    pub front: Segment,
    pub shelter: Shelter,
    /// On a hill, from which it sees and is seen over troops below.
    pub is_high: bool,
}

/// The ground, as this battle's house rules have it.
#[derive(Clone, Copy)]
pub struct Country<'a> {
    pub ground: &'a Ground,
    pub numbers: &'a Particulars,
}

impl Country<'_> {
    pub fn post(self, at: Point, facing: Heading, formation: Formation, stands: u32) -> Post {
        let (mut shelter, mut is_high, mut is_on_road) = (Shelter::Open, false, false);
        let underfoot = self.ground.features.iter().filter(|it| it.outline.bounds().contains(at));
        for feature in underfoot.filter(|it| it.outline.contains(at)) {
            match (feature.kind, feature.line()) {
                (TerrainKind::Hill, _) => is_high = true,
                (TerrainKind::Road, _) => is_on_road = true,
                (TerrainKind::Village | TerrainKind::House, _) => shelter = Shelter::Village,
                (TerrainKind::Riverbed, Some(course)) => shelter = Shelter::Ravine(course.nearest(at).facing),
                (TerrainKind::Wood, _) => shelter = Shelter::Thicket,
                (TerrainKind::Rough, _) if self.numbers.is_rough_cover => shelter = Shelter::Thicket,
                _ => {}
            }
        }
        if is_on_road && shelter != Shelter::Village {
            shelter = Shelter::Open;
        }
        let length = f64::from(stands.max(1) - 1) * self.numbers.stand;
        let front = match formation {
            Formation::Line => Segment::centred(at, facing.left(), length.max(0.1)),
            _ => Segment::centred(at, facing.left(), (length / 4.0).max(0.1)),
        };
        Post { at, facing, formation, front, shelter, is_high }
    }

    pub fn is_covered(self, post: &Post, from: Point) -> bool {
        let line = Segment::new(from, post.at);
        let is_walled = || {
            let mut near = self.ground.walls.iter().filter(|wall| wall.line.distance_to_point(post.at) < 1.9);
            near.any(|wall| wall.line.crossing(line).is_some())
        };
        match post.shelter {
            Shelter::Open => is_walled(),
            Shelter::Ravine(course) => {
                !course.or_reversed_towards(line.heading()).is_within(self.numbers.enfilade_arc, line.heading())
            }
            Shelter::Thicket | Shelter::Village => true,
        }
    }

    fn is_slow(self, at: Point) -> bool {
        let is_in = |kind| self.ground.all(kind).any(|it| it.outline.bounds().contains(at) && it.outline.contains(at));
        [TerrainKind::Rough, TerrainKind::Wood, TerrainKind::Riverbed].into_iter().any(is_in)
            && !is_in(TerrainKind::Road)
    }

    /// About how many inches of a move the straight way takes.
    pub fn effort(self, from: Point, to: Point) -> Inches {
        let slow = [0.17, 0.5, 0.83].into_iter().filter(|part| self.is_slow(from.lerp(to, *part))).count();
        from.distance(to) * (1.0 + slow as f64 / 3.0 * (1.0 / self.numbers.rough - 1.0))
    }

    /// Spots near one that give cover from `danger`.
    pub fn shelters(self, near: Point, within: Inches, danger: Point) -> Vec<Point> {
        let walls = self.ground.walls.iter().map(|wall| wall.line.nearest(near).move_towards(danger, -0.8));
        let features = self.ground.features.iter().filter(|it| it.outline.bounds().grown(within).contains(near));
        let features = features.filter_map(|feature| {
            let edge = || feature.outline.nearest_on_edge(near).move_towards(feature.outline.centre(), 1.3);
            match feature.kind {
                TerrainKind::Riverbed => Some(feature.line()?.nearest(near).at),
                TerrainKind::House => Some(feature.outline.centre()),
                TerrainKind::Wood | TerrainKind::Village => Some(edge()),
                TerrainKind::Rough if self.numbers.is_rough_cover => Some(edge()),
                _ => None,
            }
        });
        walls.chain(features).filter(|at| at.distance(near) <= within).collect()
    }
}

impl Post {
    /// About the gap between two units' nearest bases.
    pub fn gap_to(&self, other: &Self) -> Inches {
        (self.front.distance_to(other.front) - 1.0).max(0.0)
    }

    pub fn faces(&self, point: Point, degrees: f64) -> bool {
        Heading::between(self.at, point).is_none_or(|bearing| self.facing.is_within(degrees, bearing))
    }
}

/// The point that stands for some bases: a battery is where its gun is.
pub fn middle(bases: impl Iterator<Item = Base>, is_gun: bool) -> Option<Point> {
    match is_gun {
        true => min_by_score(bases, |base| -base.size.reach()).map(|gun| gun.at()),
        false => centroid(bases.map(|base| base.at())),
    }
}
