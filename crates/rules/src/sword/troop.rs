//! One unit as the umpire finds it: its body, its rows from the charts and its markers.

use bevy_ecs::query::QueryData;

use super::charts::{Class, Drive, PieceType, Weapon};
use super::movement::Rolled;
use super::prelude::*;
use crate::tabletop::body::{BodyData, FigureData};
use crate::tabletop::flags;

#[derive(QueryData)]
pub struct TroopData {
    body: BodyData,
    profile: &'static Profile,
    moved: Option<&'static Moved>,
    rolled: Option<&'static Rolled>,
    charging: Option<&'static Charging>,
    routed: Option<&'static Routed>,
    burning: Option<&'static Burning>,
    flags: FlagData,
}

flags! {
    acted: Acted,
    pinned: Pinned,
    major_morale_tested: MajorMoraleTested,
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
    backed: Backed,
    stunned: Stunned,
}

#[derive(Clone, Debug)]
pub struct Troop {
    body: Body,
    pub profile: Profile,
    /// The men who carry Molotovs.
    carriers: Vec<Entity>,
    pub moved: Option<Path>,
    pub rolled: Option<Rolled>,
    pub charging: Option<Charging>,
    pub routed: Option<Routed>,
    pub burns_out: Option<u32>,
    pub is: Flags,
}

impl std::ops::Deref for Troop {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.body
    }
}

impl Troop {
    pub fn gather(data: TroopDataItem, figures: &Query<FigureData>, carriers: &Query<(), With<Molotov>>) -> Self {
        let (mut body, is) = (Body::gather(data.body, figures), Flags::from(data.flags));
        body.is_running = data.routed.is_some();
        body.is_prone = is.pinned && body.arm() == Arm::Foot;
        Self {
            carriers: body.men.iter().map(|man| man.entity).filter(|man| carriers.contains(*man)).collect(),
            body,
            profile: data.profile.clone(),
            moved: data.moved.map(|moved| moved.0.clone()),
            rolled: data.rolled.cloned(),
            charging: data.charging.copied(),
            routed: data.routed.copied(),
            burns_out: data.burning.map(|burning| burning.0),
            is,
        }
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
    }
}
