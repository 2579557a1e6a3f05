//! Who can shoot at what: range, arc and sight, measured figure by figure.

use std::cell::Cell;

use adelante_engine::{FeatureId, Ground, Mark, Screen, Threat, Tone, UnitId, Wall, WallKind};
use adelante_geometry::{Base, BaseSize, Bounds, Inches, Point, Pose, Segment, min_by_score, within};
use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::line_of_sight::{Sight, is_roughly_within};
use super::target::Target;
use crate::components::Formation;
use crate::table::{BOX_SLACK, Body, Man, Table};
use crate::terrain::going::is_in_mountains;

/// Men no further than this behind the first are drawn as the front of an arc.
const FRONT_RANK: Inches = 0.7;

/// What a unit can bring to bear. `W` is whatever its rule set needs to know of each weapon.
#[derive(Clone)]
pub struct Arms<W> {
    /// Each shooter's base, his range and his weapon, front rank first.
    pub shooters: Vec<(Option<Base>, Inches, W)>,
    /// Degrees to either side of each figure's facing; `None` for all round.
    pub half_arc: Option<f64>,
    /// How many can fire from one face of a house.
    pub to_a_face: usize,
}

impl<W> Arms<W> {
    /// The longest of them.
    pub fn range(&self) -> Inches {
        self.shooters.iter().map(|(_, range, _)| *range).fold(0.0, f64::max)
    }

    fn bears_on(&self, from: &Base, reach: Inches, ring: Ring) -> bool {
        from.at().distance(ring.centre) <= reach + ring.radius + from.size.reach()
            && self.half_arc.is_none_or(|arc| from.pose.has_in_arc(arc, ring.centre, ring.radius))
    }

    /// Whether anyone who is out of doors has any of a ring in range and in arc.
    pub fn could_hit(&self, ring: Ring) -> bool {
        self.shooters.iter().any(|(base, reach, _)| base.is_some_and(|from| self.bears_on(&from, *reach, ring)))
    }

    /// The ground that these arms cover out to `range`, to draw.
    pub fn field_of_fire(&self, ground: &Ground, unit: &Body, range: Inches) -> Vec<Mark> {
        let arc = |half_angle, firers: &[Base]| {
            let facing = firers.first()?.pose.facing;
            let leftness = |base: &&Base| facing.vector().perp_dot(base.at());
            let front =
                Segment::new(min_by_score(firers, |base| -leftness(base))?.at(), min_by_score(firers, leftness)?.at());
            let range = range + firers[0].size.depth / 2.0;
            Some(Mark::Arc { front, origin: Pose::new(front.middle(), facing), half_angle, range })
        };
        match (self.half_arc, unit.house) {
            (Some(half_angle), Some(house)) => {
                let loopholes: Vec<Base> = ground
                    .feature(house)
                    .loopholes(self.to_a_face)
                    .map(|pose| Base::new(pose, BaseSize::POINT))
                    .collect();
                loopholes.chunks(self.to_a_face.max(1)).filter_map(|face| arc(half_angle, face)).collect()
            }
            (Some(half_angle), None) if unit.formation != Formation::Square => {
                let bases: Vec<Base> = self.shooters.iter().filter_map(|(base, ..)| *base).collect();
                let ahead = |base: &Base| bases[0].pose.facing.vector().dot(base.at() - bases[0].at());
                let front: Vec<Base> = bases.iter().filter(|base| ahead(base) > -FRONT_RANK).copied().collect();
                arc(half_angle, &front).into_iter().collect()
            }
            _ => {
                let own = unit
                    .piece
                    .map_or((unit.bounds.max - unit.bounds.min).min_element() / 2.0, |piece| piece.size.radius());
                vec![Mark::Circle { centre: unit.centre(), radius: range + own, tone: Tone::Guide }]
            }
        }
    }
}

/// A circle round a target. Whoever cannot bear on it need not be measured against each figure.
#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Point,
    pub radius: Inches,
}

impl Ring {
    /// Centred on the middle of the bases.
    fn round(bases: &[Base]) -> Self {
        let bounds = Bounds::of(bases.iter().map(Base::at));
        Self::about(bounds.min.midpoint(bounds.max), bases.iter().copied())
    }

    /// With a given centre, and large enough to hold the bases.
    pub fn about(centre: Point, bases: impl Iterator<Item = Base>) -> Self {
        let radius = bases.map(|base| base.at().distance(centre) + base.size.reach()).fold(0.0, f64::max);
        Self { centre, radius: radius + BOX_SLACK }
    }
}

/// The men of a unit who stand far enough forward to fire: one rank of a column or of stands, two of a line or a square.
pub fn firing_ranks(unit: &Body) -> impl Iterator<Item = &Man> {
    let front = unit.men.iter().map(|man| man.rank).min().unwrap_or(0);
    let ranks = match unit.formation {
        Formation::Column => 1,
        _ if unit.is_on_stands => 1,
        Formation::Line | Formation::Square => 2,
        _ => u8::MAX,
    };
    unit.men.iter().filter(move |man| man.rank - front < ranks)
}

/// One figure's shot.
#[derive(Clone, Copy, Debug)]
pub struct LineOfFire<W> {
    pub line: Segment,
    /// From base edge to base edge.
    pub range: Inches,
    pub with: W,
}

/// Why nobody in a unit has a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoShot {
    NoShooters,
    InMountains,
    OutOfRange { range: Inches, reach: Inches },
    OutOfArc { half_arc: f64 },
    PastTerrain(FeatureId),
    OverWall(WallKind),
    PastTroops(UnitId),
}

/// The nearest that any figure came to having a shot.
#[derive(Clone, Copy)]
enum Failure<'a> {
    Nothing,
    OutOfRange(Inches),
    OutOfArc,
    Blocked(Screen<'a>),
}

/// One unit taking aim at one target.
pub struct Aim<'a, W> {
    table: &'a Table<'a, 'a>,
    firer: &'a Body,
    target: &'a Target,
    arms: Arms<W>,
    sight: std::cell::OnceCell<Sight<'a>>,
    failure: Cell<Failure<'a>>,
    /// Whether the firer needs to see what it aims at.
    is_direct: bool,
}

impl<'a, W: Copy> Aim<'a, W> {
    pub fn new(table: &'a Table<'a, 'a>, firer: &'a Body, target: &'a Target, arms: Arms<W>) -> Self {
        Self {
            table,
            firer,
            target,
            arms,
            sight: Default::default(),
            failure: Cell::new(Failure::Nothing),
            is_direct: true,
        }
    }

    /// Needs range and arc, but no sight.
    pub fn indirect(self) -> Self {
        Self { is_direct: false, ..self }
    }

    /// For a firer that shoots from other places than its bases, and mans these walls from them.
    pub fn manning(self, walls: Vec<Wall>) -> Self {
        Self { sight: Sight::new(self.table, self.firer, self.target, true).manning(walls).into(), ..self }
    }

    /// Whether anyone has a shot.
    pub fn is_possible(&self) -> bool {
        self.threat().is_some()
    }

    /// The first shot that anyone has.
    pub fn threat(&self) -> Option<Threat> {
        let is_near = is_roughly_within(self.table, self.firer, self.arms.range(), self.target);
        let ring = is_near.then(|| Ring::round(&self.target.marks))?;
        let shot = self.shots(1, |from, reach| self.arms.bears_on(from, reach, ring)).pop()?;
        Some(Threat { unit: self.firer.id, line: shot.line })
    }

    /// Every figure's shot, or why there is none.
    pub fn lines(&self) -> Result<Vec<LineOfFire<W>>, NoShot> {
        let lines = self.shots(usize::MAX, |_, _| true);
        if !lines.is_empty() {
            return Ok(lines);
        }
        Err(match self.failure.get() {
            Failure::Nothing if self.arms.shooters.is_empty() => NoShot::NoShooters,
            Failure::Nothing => NoShot::InMountains,
            Failure::OutOfRange(range) => NoShot::OutOfRange { range, reach: self.arms.range() },
            Failure::OutOfArc => NoShot::OutOfArc { half_arc: self.arms.half_arc.unwrap_or(180.0) },
            Failure::Blocked(Screen::Terrain(feature)) => NoShot::PastTerrain(feature.id),
            Failure::Blocked(Screen::Wall(wall)) => NoShot::OverWall(wall.kind),
            Failure::Blocked(Screen::Troops(unit)) => NoShot::PastTroops(unit),
        })
    }

    fn shots(&self, most: usize, is_worth_trying: impl Fn(&Base, Inches) -> bool) -> Vec<LineOfFire<W>> {
        let shot = |from: Base, reach, with| is_worth_trying(&from, reach).then(|| self.shot(from, reach, with))?;
        let arms = self.arms.shooters.iter().copied();
        let Some(house) = self.firer.house else {
            return arms.filter_map(|(base, reach, with)| shot(base?, reach, with)).take(most).collect();
        };
        // A garrison sends each man in turn to the next loophole that bears.
        let mut loopholes = self.table.ground.feature(house).loopholes(self.arms.to_a_face);
        let at_loophole =
            |(_, reach, with)| loopholes.find_map(|pose| shot(Base::new(pose, BaseSize::POINT), reach, with));
        arms.map_while(at_loophole).take(most).collect()
    }

    /// The shot at the nearest mark that is in range, in arc and in sight.
    fn shot(&self, from: Base, reach: Inches, with: W) -> Option<LineOfFire<W>> {
        if is_in_mountains(&self.table.ground, from.at()) {
            return None;
        }
        let mut marks: SmallVec<[(Inches, &Base); 24]> =
            self.target.marks.iter().map(|mark| (from.gap_to(mark), mark)).collect();
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (range, mark) in marks {
            if !within(range, reach) {
                self.fail(Failure::OutOfRange(range));
                return None;
            }
            if self.arms.half_arc.is_some_and(|arc| !from.pose.has_in_arc(arc, mark.at(), mark.size.radius())) {
                self.fail(Failure::OutOfArc);
                continue;
            }
            let sight = || self.sight.get_or_init(|| Sight::new(self.table, self.firer, self.target, true));
            let blocker = match self.failure.get() {
                _ if !self.is_direct => None,
                // Only the first thing that blocks a shot is named to the player.
                Failure::Blocked(_) => sight().any_blocker(&from, mark),
                _ => sight().blocker(&from, mark),
            };
            match blocker {
                Some(screen) => self.fail(Failure::Blocked(screen)),
                None => return Some(LineOfFire { line: Segment::new(from.at(), mark.at()), range, with }),
            }
        }
        None
    }

    fn fail(&self, new: Failure<'a>) {
        self.failure.set(match (self.failure.get(), new) {
            (Failure::OutOfRange(old), Failure::OutOfRange(range)) => Failure::OutOfRange(old.min(range)),
            (old @ Failure::Blocked(_), _) | (old @ Failure::OutOfArc, Failure::OutOfRange(_)) => old,
            _ => new,
        });
    }
}

/// Some of the enemies nearest to a unit that may be in its range, each with how many of its men could fire at it.
pub fn nearest_shots<'a, W: Copy>(
    table: &'a Table,
    firer: &Body,
    arms: &Arms<W>,
    most: usize,
) -> Vec<(&'a Body, usize)> {
    let in_range = firer.extent(&table.ground).grown(arms.range());
    let enemies = table.enemies_near(firer.side, in_range).filter(|enemy| in_range.meets(enemy.extent(&table.ground)));
    let mut enemies: Vec<(Inches, &Body)> = enemies.map(|it| (it.gap_to_point(firer.centre()), it)).collect();
    enemies.sort_by(|a, b| a.0.total_cmp(&b.0));
    let firers_at = |enemy: &Body| {
        let Some(target) = Target::standing(table, enemy) else { return 0 };
        Aim::new(table, firer, &target, arms.clone()).lines().map_or(0, |lines| lines.len())
    };
    enemies.into_iter().take(most).map(|(_, enemy)| (enemy, firers_at(enemy))).collect()
}
