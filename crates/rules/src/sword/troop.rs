//! One unit as the umpire finds it: its components gathered for measuring.

use adelante_engine::components::{Figure, Leader, Members, Piece, Position, Standing, Unit};
use adelante_engine::{Dress, FeatureId, Model, UnitId};
use adelante_geometry::{BaseSize, Bounds, Outline};
use bevy_ecs::query::QueryData;

use super::charts::{Class, Drive, PieceType, Weapon};
use super::movement::Rolled;
use super::prelude::*;

#[derive(QueryData)]
pub struct UnitData {
    entity: Entity,
    unit: &'static Unit,
    profile: &'static Profile,
    formation: &'static Formation,
    members: Option<&'static Members>,
    position: Option<&'static Position>,
    queued: Option<&'static Queued>,
    gone: Option<&'static Gone>,
    garrison: Option<&'static Garrison>,
    moved: Option<&'static Moved>,
    trail: Option<&'static Trail>,
    rolled: Option<&'static Rolled>,
    charging: Option<&'static Charging>,
    routed: Option<&'static Routed>,
    limbered: Option<&'static Limbered>,
    burning: Option<&'static Burning>,
    flags: FlagData,
}

/// Declares `Flags`, with a field for each marker whose presence is all that matters.
macro_rules! flags {
    ($($field:ident: $marker:ty,)*) => {
        #[derive(QueryData)]
        pub struct FlagData { $($field: Has<$marker>,)* }

        #[derive(Clone, Copy, Debug)]
        pub struct Flags { $(pub $field: bool,)* }

        impl From<FlagDataItem<'_, '_>> for Flags {
            fn from(item: FlagDataItem) -> Self {
                Self { $($field: item.$field,)* }
            }
        }
    };
}

flags! {
    acted: Acted,
    pinned: Pinned,
    major_morale_tested: MajorMoraleTested,
    wrecked: Wrecked,
    immobile: Immobile,
    forward_only: ForwardOnly,
    disarmed: Disarmed,
    charged: Charged,
    atop_wall: AtopWall,
    hitching: Hitching,
    revealed: Revealed,
    gun_jammed: GunJammed,
    stalled: Stalled,
    reversing: Reversing,
    stunned: Stunned,
}

pub type FigureData = (Entity, &'static Figure, Option<&'static Standing>, Has<Leader>, Has<Piece>, Has<Molotov>);

/// One figure of a troop.
#[derive(Clone, Copy, Debug)]
pub struct Man {
    pub entity: Entity,
    number: u32,
    pub model: Model,
    pub size: BaseSize,
    /// Absent while he rides in a vehicle or waits off the table.
    pub base: Option<Base>,
    pub rank: u8,
    pub is_leader: bool,
    pub has_molotov: bool,
}

/// A unit with its figures and markers.
#[derive(Clone, Debug)]
pub struct Troop {
    pub entity: Entity,
    pub id: UnitId,
    pub side: SideId,
    pub name: String,
    pub dress: Dress,
    pub profile: Profile,
    pub formation: Formation,
    /// Front to back, with the leader last.
    pub men: Vec<Man>,
    /// Its gun or vehicle.
    pub piece: Option<Man>,
    pub pose: Option<Pose>,
    pub queued: Option<usize>,
    pub gone: Option<Gone>,
    pub house: Option<FeatureId>,
    pub moved: Option<Path>,
    pub trail: Option<Path>,
    pub rolled: Option<Rolled>,
    pub charging: Option<Charging>,
    pub routed: Option<Routed>,
    pub towed_by: Option<UnitId>,
    pub burns_out: Option<u32>,
    pub is: Flags,
    /// The box round its bases.
    pub bounds: Bounds,
}

impl Troop {
    pub fn gather(data: UnitDataItem, figures: &Query<FigureData>) -> Self {
        let (mut men, mut piece) = (Vec::new(), None);
        let members = data.members.into_iter().flat_map(|members| members.iter());
        for (entity, figure, standing, is_leader, is_piece, has_molotov) in figures.iter_many(members) {
            let (base, rank) = (standing.map(|s| s.base), standing.map_or(0, |s| s.rank));
            let Figure { number, model, size } = *figure;
            let man = Man { entity, number, model, size, base, rank, is_leader, has_molotov };
            if is_piece { piece = Some(man) } else { men.push(man) }
        }
        men.sort_by_key(|man| man.number);
        let bases = piece.iter().chain(&men).filter_map(|man| man.base);
        Self {
            entity: data.entity,
            id: data.unit.id,
            side: data.unit.side,
            name: data.unit.name.clone(),
            dress: data.unit.dress,
            profile: data.profile.clone(),
            formation: *data.formation,
            bounds: Bounds::of(bases.flat_map(|base| [base.at() - base.size.reach(), base.at() + base.size.reach()])),
            men,
            piece,
            pose: data.position.map(|position| position.0),
            queued: data.queued.map(|queued| queued.0),
            gone: data.gone.copied(),
            house: data.garrison.map(|garrison| garrison.0),
            moved: data.moved.map(|moved| moved.0.clone()),
            trail: data.trail.map(|trail| trail.0.clone()),
            rolled: data.rolled.cloned(),
            charging: data.charging.copied(),
            routed: data.routed.copied(),
            towed_by: data.limbered.map(|limbered| limbered.0),
            burns_out: data.burning.map(|burning| burning.0),
            is: data.flags.into(),
        }
    }

    pub fn subject(&self) -> Subject {
        Subject::Unit(self.id)
    }

    pub fn arm(&self) -> Arm {
        self.profile.kind.1.arm
    }

    /// Foot or horse, as against the crew of something.
    pub fn is_body_of_men(&self) -> bool {
        matches!(self.arm(), Arm::Foot | Arm::Horse)
    }

    pub fn class(&self) -> &Class {
        &self.profile.class.1
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        self.profile.weapon.as_deref()
    }

    pub fn piece_type(&self) -> Option<PieceType> {
        self.profile.kind.1.piece
    }

    pub fn drive(&self) -> Option<Drive> {
        self.profile.kind.1.drive
    }

    pub fn is_armoured(&self) -> bool {
        self.piece_type().is_some_and(|piece| piece.armoured)
    }

    pub fn has_leader(&self) -> bool {
        self.men.iter().any(|man| man.is_leader)
    }

    pub fn has_molotov(&self) -> bool {
        self.men.iter().any(|man| man.has_molotov)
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
        self.is_present() && self.routed.is_none()
    }

    /// A sound gun or vehicle on the table with nobody to work it.
    pub fn is_abandoned(&self) -> bool {
        self.pose.is_some() && self.men.is_empty() && !self.is.wrecked
    }

    pub fn is_prone(&self) -> bool {
        self.is.pinned && self.arm() == Arm::Foot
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
        self.bases().map(|base| base.gap_to_point(point)).fold(f64::INFINITY, f64::min)
    }

    /// From nearest base to nearest base; infinite if either is off the table.
    pub fn gap_to(&self, other: &Self) -> Inches {
        self.bases()
            .flat_map(|mine| other.bases().map(move |theirs| mine.gap_to(&theirs)))
            .fold(f64::INFINITY, f64::min)
    }

    /// Whether any of its bases is within `limit` of any of the other's.
    pub fn is_within(&self, limit: Inches, other: &Self) -> bool {
        self.bounds.grown(limit + 0.1).meets(other.bounds) && within(self.gap_to(other), limit)
    }

    /// The rectangle round its bases, square to its facing and `margin` larger all round.
    pub fn footprint(&self, margin: Inches) -> Option<Outline> {
        let pose = self.pose?;
        let local = |point: Point| {
            Point::new(pose.facing.vector().dot(point - pose.at), pose.facing.vector().perp_dot(point - pose.at))
        };
        let corners = self.bases().flat_map(|base| {
            let (spine, radius) = (base.spine(), base.size.radius() + margin);
            [spine.from, spine.to].into_iter().flat_map(move |end| [local(end) - radius, local(end) + radius])
        });
        let Bounds { min, max } = Bounds::of(corners);
        let (middle, size) = (min.midpoint(max), max - min);
        size.is_finite().then(|| Outline::rectangle(pose.shifted(middle.x, middle.y), size.x, size.y))
    }
}
