//! One unit as a physical thing: its figures and where they stand.

use adelante_engine::components::{FigurePosition, Members, Position, Unit};
use adelante_engine::{Dress, FeatureId, FigureView, Model, Presence, UnitId, UnitView};
use adelante_geometry::{Bounds, Outline};
use bevy_ecs::query::QueryData;

use super::frontage::Frontage;
use super::gait::Gait;
use super::manning::{AtWall, manned_walls};
use super::men::{self, box_round};
pub use super::men::{FigureData, Man};
use super::prelude::*;

/// What a rough test adds to a limit, so that it never refuses what the exact one would allow.
pub const BOX_SLACK: Inches = 0.1;

/// What a unit is, as far as the ground is concerned.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Arm {
    Foot,
    Horse,
    MachineGun,
    Gun,
    Vehicle,
}

/// Waiting off the table, at this place in the order of march.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Queued(pub usize);

/// Out of the battle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Gone {
    /// Wiped out, or fled.
    Lost,
    /// Driven off the table at this point, or merged there into another unit.
    Left(Point),
}

/// The ground that a column or a towed gun has just come over, which its tail still follows.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Trail(pub Path);

/// In a house.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Garrison(pub FeatureId);

/// A gun, and the vehicle that tows it and carries its crew.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Limbered(pub UnitId);

/// A destroyed gun or vehicle.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Wrecked;

pub fn plugin(world: &mut World) {
    world.register_saved::<Arm>("arm");
    world.register_saved::<Formation>("formation");
    world.register_saved::<Post>("post");
    world.register_saved::<Trail>("trail");
    world.register_saved::<Queued>("queued");
    world.register_saved::<Gone>("gone");
    world.register_saved::<Garrison>("garrison");
    world.register_saved::<Limbered>("limbered");
    world.register_saved::<Wrecked>("wrecked");
    world.register_saved::<Frontage>("frontage");
    world.register_saved::<AtWall>("at-wall");
}

#[derive(QueryData)]
pub struct BodyData {
    entity: Entity,
    unit: &'static Unit,
    arm: &'static Arm,
    gait: Option<&'static Gait>,
    formation: &'static Formation,
    post: Option<&'static Post>,
    frontage: Option<&'static Frontage>,
    at_wall: Option<&'static AtWall>,
    members: Option<&'static Members>,
    position: Option<&'static Position>,
    queued: Option<&'static Queued>,
    gone: Option<&'static Gone>,
    garrison: Option<&'static Garrison>,
    trail: Option<&'static Trail>,
    limbered: Option<&'static Limbered>,
    is_wrecked: Has<Wrecked>,
}

/// A unit with its figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub entity: Entity,
    pub id: UnitId,
    pub side: SideId,
    pub name: String,
    pub dress: Dress,
    pub(crate) arm: Arm,
    pub gait: Gait,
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
    pub trail: Option<Path>,
    pub towed_by: Option<UnitId>,
    pub is_wrecked: bool,
    /// Set by the rule set, from its own markers.
    pub is_running: bool,
    /// Set by the rule set, from its own markers.
    pub is_prone: bool,
    /// The box round its bases.
    pub bounds: Bounds,
}

impl Body {
    pub fn gather(data: BodyDataItem, figures: &Query<FigureData>) -> Self {
        let (men, piece) = men::gather(data.members, figures);
        let bounds = box_round(piece.iter().chain(&men).filter_map(|man| man.base));
        Self {
            entity: data.entity,
            id: data.unit.id,
            side: data.unit.side,
            name: data.unit.name.clone(),
            dress: data.unit.dress,
            arm: *data.arm,
            gait: data.gait.copied().unwrap_or_default(),
            formation: *data.formation,
            post: data.post.copied().unwrap_or(Post::Ranks),
            frontage: data.frontage.copied(),
            at_wall: data.at_wall.copied(),
            bounds,
            men,
            piece,
            pose: data.position.map(|position| position.0),
            queued: data.queued.map(|queued| queued.0),
            gone: data.gone.copied(),
            house: data.garrison.map(|garrison| garrison.0),
            trail: data.trail.map(|trail| trail.0.clone()),
            towed_by: data.limbered.map(|limbered| limbered.0),
            is_wrecked: data.is_wrecked,
            is_running: false,
            is_prone: false,
        }
    }

    /// What a view shows of it, less what only its rule set can say.
    pub fn view(&self, table: &Board<impl Mustered>) -> UnitView {
        let entry = table.field.side(self.side).entry.as_ref();
        let figure = |man: &Man| {
            let Man { base, model, is_leader, .. } = *man;
            Some(FigureView {
                base: base?,
                model,
                is_leader,
                is_prone: self.is_prone,
                has_bomb: false,
                is_wreck: self.is_wrecked,
            })
        };
        let men = if self.arm == Arm::Horse { Model::Rider } else { Model::Foot };
        UnitView {
            id: self.id,
            side: self.side,
            name: self.name.clone(),
            dress: self.dress,
            model: self.piece.map_or(men, |piece| piece.model),
            presence: match (self.pose, self.gone) {
                (Some(pose), _) => Presence::OnTable(pose),
                (_, Some(Gone::Left(_))) => Presence::Left,
                (_, Some(Gone::Lost)) => Presence::Lost,
                (None, None) => entry.map_or(Presence::Lost, |road| Presence::Waiting(road.pose_at(0.0))),
            },
            strength: self.men.len() as u32,
            full_strength: self.men.len() as u32,
            figures: self.piece.iter().chain(&self.men).filter_map(figure).collect(),
            inside: self.house,
            blocks_sight: self.blocks_sight(),
            manned_walls: manned_walls(table, self),
            summary: String::new(),
            sheet: Vec::new(),
            markers: Vec::new(),
            marks: Vec::new(),
            why_idle: None,
        }
    }

    /// A copy of it on other bases, its piece's first, for measuring what would follow.
    pub fn standing_on(&self, ground: &adelante_engine::Ground, bases: &[Base]) -> Option<Self> {
        let (mut copy, lead) = (self.clone(), bases.first()?);
        copy.piece.iter_mut().chain(&mut copy.men).zip(bases).for_each(|(man, base)| man.base = Some(*base));
        let (bounds, house) =
            (box_round(copy.bases()), ground.find(TerrainKind::House, lead.at()).map(|house| house.id));
        Some(Self { pose: Some(lead.pose), queued: None, house, bounds, ..copy })
    }

    /// Lifts it from the table.
    pub fn take_off_table(&self, commands: &mut Commands, how: Gone) {
        commands.entity(self.entity).insert(how).remove::<(Position, Garrison, Frontage, AtWall)>();
        for figure in self.piece.iter().chain(&self.men) {
            if let Ok(mut figure) = commands.get_entity(figure.entity) {
                figure.try_remove::<FigurePosition>();
            }
        }
    }

    pub fn subject(&self) -> Subject {
        Subject::Unit(self.id)
    }

    pub fn arm(&self) -> Arm {
        self.arm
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
        self.is_steady() && (self.piece.is_some() || self.men.iter().any(|man| !man.is_leader))
    }

    /// The front that it has been told to keep, which lapses in any other formation.
    pub fn frontage_in(&self, formation: Formation) -> Option<Frontage> {
        self.frontage.filter(|_| formation == self.formation)
    }

    /// Formed troops and vehicles do, when they are out of doors.
    pub fn blocks_sight(&self) -> bool {
        let is_formed = self.formation.is_close_order() && !self.is_prone || self.arm == Arm::Vehicle;
        is_formed && self.is_present() && self.house.is_none() && self.towed_by.is_none()
    }

    /// A sound gun or vehicle on the table with nobody to work it.
    pub fn is_abandoned(&self) -> bool {
        self.pose.is_some() && self.men.is_empty() && !self.is_wrecked
    }

    /// The box round all that it fires from and is fired at: its bases, or its house.
    pub fn extent(&self, ground: &adelante_engine::Ground) -> Bounds {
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
        self.bases().fold(f64::INFINITY, |least, base| base.gap_under(least, &Base::spot(point)))
    }

    /// From nearest base to nearest base; infinite if either is off the table.
    pub fn gap_to(&self, other: &Self) -> Inches {
        self.bases().fold(f64::INFINITY, |least, mine| {
            other.bases().fold(least, |least, theirs| mine.gap_under(least, &theirs))
        })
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
            let (spine, radius) = (base.spine(), base.size.radius() + margin);
            [spine.from, spine.to].into_iter().flat_map(move |end| [local(end) - radius, local(end) + radius])
        });
        let Bounds { min, max } = Bounds::of(corners);
        let (middle, size) = (min.midpoint(max), max - min);
        size.is_finite().then(|| Outline::rectangle(pose.shifted(middle.x, middle.y), size.x, size.y))
    }
}
