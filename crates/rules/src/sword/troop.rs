//! One unit as the umpire finds it: its body, its rows from the charts and its markers.

use bevy_ecs::query::QueryData;

use super::charts::{Class, Drive, Game, PieceType, Weapon};
use super::movement::Rolled;
use super::prelude::*;
use crate::tabletop::body::{BodyData, FigureData};
use crate::tabletop::macros::{extends, flags};

#[derive(QueryData)]
pub struct TroopData {
    body: BodyData,
    profile: &'static Profile,
    moved: Option<&'static Moved>,
    rolled: Option<&'static Rolled>,
    charging: Option<&'static Charging>,
    routed: Option<&'static Routed>,
    breaks: Option<&'static Breaks>,
    burning: Option<&'static Burning>,
    due: Option<&'static Due>,
    flags: FlagData,
}

flags! {
    acted: Acted,
    pinned: Pinned,
    major_morale_tested: MajorMoraleTested,
    critical_morale_tested: CriticalMoraleTested,
    rallied: Rallied,
    immobile: Immobile,
    forward_only: ForwardOnly,
    disarmed: Disarmed,
    has_charged: HasCharged,
    atop_wall: AtopWall,
    hauled: Hauled,
    hitching: Hitching,
    revealed: Revealed,
    gun_jammed: GunJammed,
    stalled: Stalled,
    reversing: Reversing,
    backed: Backed,
    stunned: Stunned,
}

#[derive(Clone, Debug)]
pub struct Troop {
    pub body: Body,
    pub profile: Profile,
    /// The men who carry Molotovs.
    carriers: Vec<Entity>,
    pub moved: Option<Path>,
    pub rolled: Option<Rolled>,
    pub charging: Option<Charging>,
    pub routed: Option<Routed>,
    pub times_broken: u8,
    pub burns_out: Option<u32>,
    pub due: Option<Due>,
    pub is: Flags,
}

extends!(Troop, body: Body);

impl Troop {
    pub fn gather(data: TroopDataItem, figures: &Query<FigureData>, carriers: &Query<Entity, With<Molotov>>) -> Self {
        let (mut body, is) = (Body::gather(data.body, figures), Flags::from(data.flags));
        body.is_running = data.routed.is_some();
        body.is_prone = is.pinned && body.arm() == Arm::Foot;
        Self {
            carriers: carriers.iter_many(body.men.iter().map(|man| man.entity)).collect(),
            body,
            profile: data.profile.clone(),
            moved: data.moved.map(|moved| moved.0.clone()),
            rolled: data.rolled.cloned(),
            charging: data.charging.copied(),
            routed: data.routed.copied(),
            times_broken: data.breaks.map_or(0, |breaks| breaks.0),
            burns_out: data.burning.map(|burning| burning.0),
            due: data.due.copied(),
            is,
        }
    }

    pub fn class(&self) -> &Class {
        &self.profile.class.1
    }

    /// "French", "veteran".
    pub fn class_name(&self) -> &str {
        self.class().called(&self.profile.class.0)
    }

    pub fn game(&self) -> Game {
        self.class().game
    }

    /// Under half strength.
    pub fn is_remnant(&self) -> bool {
        self.men.len() * 2 < self.profile.full_strength
    }

    pub fn is_dismounted(&self) -> bool {
        self.profile.kind.1.arm == Arm::Horse && self.arm() == Arm::Foot
    }

    /// Men who are running, lying down or indoors are no square.
    pub fn is_in_square(&self) -> bool {
        self.formation == Formation::Square && self.house.is_none() && self.is_steady() && !self.is_prone
    }

    /// Whether it is a gun that needs no vehicle.
    pub fn moves_by_hand(&self) -> bool {
        self.arm() == Arm::Gun && self.profile.kind.1.moves_by_hand
    }

    /// A copy of its body as another arm, for measuring what would follow.
    pub fn body_as(&self, arm: Arm) -> Body {
        Body { arm, ..self.body.clone() }
    }

    /// A copy of it with another body, for measuring what would follow.
    pub fn with_body(&self, body: Body) -> Self {
        Self { body, ..self.clone() }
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

    pub fn has_molotov(&self) -> bool {
        !self.carriers.is_empty()
    }

    /// Whether one of its men has a Molotov in place of a gun.
    pub fn is_carrier(&self, man: &Man) -> bool {
        self.carriers.contains(&man.entity)
    }

    /// Lifts it from the table, with the markers that only make sense there.
    pub fn leave(&self, commands: &mut Commands, how: Gone) {
        self.take_off_table(commands, how);
        commands.entity(self.entity).remove::<(Moved, Charging, Pinned, Routed)>();
        // With none of its old men left, whatever is formed under its name starts afresh.
        if self.men.is_empty() {
            commands.entity(self.entity).remove::<Breaks>();
        }
    }
}
