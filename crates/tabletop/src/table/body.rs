//! One unit as a physical thing: its figures and where they stand.

use super::Man;
use adelante_engine::components::{FigurePosition, Position, Unit};
use adelante_engine::{FeatureId, Ground, Model, SideId, Subject, TerrainKind, UnitId};
use adelante_geometry::{Base, Bounds, Inches, Outline, Path, Point, Pose, within};
use bevy_ecs::prelude::*;

use super::men::Figures;
use super::{TableRules, box_round};
use crate::components::{
    Arm, AtWall, Baggage, Concealed, Due, Formation, Frontage, Garrison, Gone, Hiding, JustArrived, Limbered,
    MovementClass, Post, Queued, SetUpByUmpire, Trail, Waiting, Working, Wrecked,
};

/// What a rough test adds to a limit, so that it never refuses what the exact one would allow.
pub const BOX_SLACK: Inches = 0.1;

/// A unit with its figures. It is worked out from their components, and kept until one of those changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub entity: Entity,
    pub id: UnitId,
    pub side: SideId,
    pub arm: Arm,
    pub movement_class: MovementClass,
    pub formation: Formation,
    pub post: Post,
    pub frontage: Option<Frontage>,
    pub at_wall: Option<AtWall>,
    /// Front to back, with the leaders last.
    pub men: Vec<Man>,
    /// Its gun or vehicle.
    pub piece: Option<Man>,
    pub pose: Option<Pose>,
    pub queued: Option<usize>,
    pub gone: Option<Gone>,
    pub house: Option<FeatureId>,
    /// The town that its middle is in, under rules that let a unit hold one.
    pub town: Option<FeatureId>,
    pub trail: Option<Path>,
    pub towed_by: Option<UnitId>,
    /// Whether each of its `men` is a stand of several.
    pub is_on_stands: bool,
    pub is_wrecked: bool,
    pub is_running: bool,
    pub is_prone: bool,
    pub is_baggage: bool,
    /// Whether it is off the table because it is hidden.
    pub is_concealed: bool,
    /// Whether it is waiting, as its scenario says, or at work on terrain.
    pub takes_no_orders: bool,
    pub is_set_up_by_umpire: bool,
    /// The box round its bases.
    pub bounds: Bounds,
}

impl Body {
    /// `None` if the entity is not a whole unit, as in a damaged save.
    pub(super) fn gather(unit: EntityRef, figures: Figures, rules: &TableRules, ground: &Ground) -> Option<Self> {
        let &Unit { id, side, .. } = unit.get()?;
        let arm: Arm = *unit.get()?;
        let posture = (rules.posture)(unit);
        let is_baggage = unit.contains::<Baggage>();
        let are_wagons = figures.men.first().is_some_and(|man| man.model == Model::Wagon);
        let mut body = Self {
            entity: unit.id(),
            id,
            side,
            arm,
            movement_class: unit.get().copied().unwrap_or_default(),
            formation: *unit.get()?,
            post: unit.get().copied().unwrap_or(Post::Ranks),
            frontage: unit.get().copied(),
            at_wall: unit.get().copied(),
            bounds: box_round(figures.piece.iter().chain(&figures.men).filter_map(|man| man.base)),
            men: figures.men,
            piece: figures.piece,
            pose: unit.get::<Position>().map(|position| position.0),
            queued: unit.get::<Queued>().map(|queued| queued.0),
            gone: unit.get().copied(),
            house: unit.get::<Garrison>().map(|garrison| garrison.0),
            town: None,
            trail: unit.get::<Trail>().map(|trail| trail.0.clone()),
            towed_by: unit.get::<Limbered>().map(|limbered| limbered.0),
            is_on_stands: are_wagons || rules.has_stands && matches!(arm, Arm::Foot | Arm::Horse) && !is_baggage,
            is_wrecked: unit.contains::<Wrecked>(),
            is_running: posture.is_running,
            is_prone: posture.is_prone,
            is_baggage,
            is_concealed: unit.contains::<Concealed>(),
            takes_no_orders: unit.contains::<Waiting>() || unit.contains::<Working>(),
            is_set_up_by_umpire: unit.contains::<SetUpByUmpire>(),
        };
        if rules.has_town_garrisons && body.is_present() && !is_baggage {
            body.town = ground.find(TerrainKind::Village, body.centre()).map(|town| town.id);
        }
        Some(body)
    }

    /// A copy of it on other bases, its piece's first, for measuring what would follow.
    pub fn standing_on(&self, ground: &Ground, bases: &[Base]) -> Option<Self> {
        let lead = bases.first()?;
        let mut copy = self.clone();
        for (man, base) in copy.piece.iter_mut().chain(&mut copy.men).zip(bases) {
            man.base = Some(*base);
        }
        let house = ground.find(TerrainKind::House, lead.at()).map(|house| house.id);
        Some(Self { pose: Some(lead.pose), queued: None, house, bounds: box_round(copy.bases()), ..copy })
    }

    /// A copy of a concealed unit, standing where it hides.
    pub fn in_hiding(&self, hiding: &Hiding) -> Self {
        let mut copy = self.clone();
        for (man, base) in copy.piece.iter_mut().chain(&mut copy.men).zip(&hiding.bases) {
            man.base = Some(*base);
        }
        let Hiding { formation, house, .. } = *hiding;
        Self { pose: Some(hiding.pose), formation, house, bounds: box_round(copy.bases()), ..copy }
    }

    /// Lifts it from the table.
    pub fn take_off_table(&self, commands: &mut Commands, how: Gone) {
        commands.entity(self.entity).insert(how).remove::<(Position, Garrison, Frontage, AtWall)>();
        commands.entity(self.entity).remove::<(Due, Concealed, Hiding, JustArrived, Waiting, Working)>();
        for figure in self.piece.iter().chain(&self.men) {
            if let Ok(mut figure) = commands.get_entity(figure.entity) {
                figure.try_remove::<FigurePosition>();
            }
        }
    }

    pub fn subject(&self) -> Subject {
        Subject::Unit(self.id)
    }

    /// Foot or horse, as against the crew of something.
    pub fn is_body_of_men(&self) -> bool {
        matches!(self.arm, Arm::Foot | Arm::Horse)
    }

    pub fn has_leader(&self) -> bool {
        self.men.iter().any(|man| man.is_leader)
    }

    /// Has men, on the table or on their way to it.
    pub fn is_in_play(&self) -> bool {
        self.gone.is_none() && !self.men.is_empty()
    }

    /// Has men, and is on the table.
    pub fn is_present(&self) -> bool {
        self.pose.is_some() && !self.men.is_empty()
    }

    /// On the table and not running.
    pub fn is_steady(&self) -> bool {
        self.is_present() && !self.is_running
    }

    /// Steady troops, as against a leader on his own: those who hold ground, and whom the beaten keep away from.
    pub fn is_fighting_force(&self) -> bool {
        self.is_steady() && !self.is_baggage && (self.piece.is_some() || self.men.iter().any(|man| !man.is_leader))
    }

    /// The front that it has been told to keep, which lapses in any other formation.
    pub fn frontage_in(&self, formation: Formation) -> Option<Frontage> {
        self.frontage.filter(|_| formation == self.formation)
    }

    /// Formed troops and vehicles do, when they are out of doors.
    pub fn blocks_sight(&self) -> bool {
        let is_formed = self.formation.is_close_order() && !self.is_prone || self.arm == Arm::Vehicle;
        is_formed && !self.is_baggage && self.is_present() && self.house.is_none() && self.towed_by.is_none()
    }

    /// A sound gun or vehicle on the table with nobody to work it.
    pub fn is_abandoned(&self) -> bool {
        self.pose.is_some() && self.men.is_empty() && !self.is_wrecked
    }

    /// The box round all that it fires from and is fired at: its bases, or its house.
    pub fn extent(&self, ground: &Ground) -> Bounds {
        self.house.map_or(self.bounds, |house| ground.feature(house).outline.bounds())
    }

    /// Every base that it has on the table.
    pub fn bases(&self) -> impl Iterator<Item = Base> + '_ {
        self.piece.iter().chain(&self.men).filter_map(|man| man.base)
    }

    /// The middle of its bases. Meaningful only on the table.
    pub fn centre(&self) -> Point {
        adelante_geometry::centroid(self.bases().map(|base| base.at())).unwrap_or_default()
    }

    /// From its nearest base to a point; infinite off the table.
    pub fn gap_to_point(&self, point: Point) -> Inches {
        self.bases().fold(f64::INFINITY, |gap, base| base.gap_under(gap, &Base::spot(point)))
    }

    /// From nearest base to nearest base; infinite if either is off the table.
    pub fn gap_to(&self, other: &Self) -> Inches {
        self.bases()
            .fold(f64::INFINITY, |gap, mine| other.bases().fold(gap, |gap, theirs| mine.gap_under(gap, &theirs)))
    }

    /// Whether any of its bases is within `limit` of any of the other's.
    pub fn is_within(&self, limit: Inches, other: &Self) -> bool {
        let is_near =
            |mine: Base| other.bases().any(|theirs| within(mine.gap_under(limit + BOX_SLACK, &theirs), limit));
        self.bounds.grown(limit + BOX_SLACK).meets(other.bounds) && self.bases().any(is_near)
    }

    /// The rectangle round its bases, square to its facing and `margin` larger all round.
    pub fn footprint(&self, margin: Inches) -> Option<Outline> {
        let pose = self.pose?;
        let local = |point: Point| {
            Point::new(pose.facing.vector().dot(point - pose.at), pose.facing.vector().perp_dot(point - pose.at))
        };
        let corners = self.bases().flat_map(|base| {
            let spine = base.spine();
            let radius = base.size.radius() + margin;
            [spine.from, spine.to].into_iter().flat_map(move |end| [local(end) - radius, local(end) + radius])
        });
        let Bounds { min, max } = Bounds::of(corners);
        let middle = min.midpoint(max);
        let size = max - min;
        size.is_finite().then(|| Outline::rectangle(pose.shifted(middle.x, middle.y), size.x, size.y))
    }
}
