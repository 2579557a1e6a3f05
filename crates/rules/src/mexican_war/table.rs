//! The umpire's survey of a battle under these rules.

use std::sync::Arc;

use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::brigades::{Brigade, BrigadeId, OrderOfBattle};
use super::charts::{Army, Charts, Weapon};
use super::command::Undrawn;
use super::prelude::*;
use super::profile::Profile;
use super::sequence::Stage;
use crate::tabletop::board::{Drill, Surveyor};
use crate::tabletop::body::{BodyData, FigureData};
use crate::tabletop::charts::Book;
use crate::tabletop::macros::{extends, flags};
use crate::tabletop::placing::Placing;
use crate::tabletop::referee::{Survey, survey_by};

#[derive(QueryData)]
struct TroopData {
    body: BodyData,
    profile: &'static Profile,
    strength: &'static Strength,
    rating: Option<&'static Rating>,
    bonus: Option<&'static Bonus>,
    orders: Option<&'static Orders>,
    charging: Option<&'static Charging>,
    declared: Option<&'static Declared>,
    flags: FlagData,
}

flags! {
    falling_back: FallingBack,
    staying_put: StaysPut,
    has_moved: HasMoved,
    has_charged: HasCharged,
    hitched: Hitched,
}

/// One unit or officer as the umpire finds it.
#[derive(Clone, Debug)]
pub struct Troop {
    pub body: Body,
    pub profile: Profile,
    pub strength: u32,
    pub rating: u8,
    pub bonus: Option<u8>,
    pub orders: Option<Orders>,
    pub charging: Option<Charging>,
    pub declared: Option<Declared>,
    pub is: Flags,
}

extends!(Troop, body: Body);

impl Troop {
    pub fn is_officer(&self) -> bool {
        self.profile.kind.is_officer()
    }

    pub fn weapon(&self) -> Option<Weapon> {
        self.profile.weapon.as_ref().map(|(_, weapon)| *weapon)
    }

    pub fn is_dismounted(&self) -> bool {
        self.arm() != self.profile.arm()
    }

    pub fn is_in_square(&self) -> bool {
        self.formation == Formation::Square
    }

    /// The casualties that each of its stands carries, freshest first. A gun and its crew are one stand.
    pub fn stands(&self) -> Vec<u32> {
        let full = if self.arm() == Arm::Gun { self.profile.full_strength } else { self.profile.men_a_base.into() };
        (1..=self.strength.div_ceil(full)).map(|count| (count * full).saturating_sub(self.strength)).collect()
    }

    /// A copy of it that stands somewhere else, for measuring what would follow.
    pub fn placed(&self, placing: &Placing) -> Self {
        let mut copy = self.clone();
        placing.apply_to(&mut copy.body);
        copy
    }
}

/// Read-only access to the whole battle.
#[derive(SystemParam)]
pub struct Umpire<'w, 's> {
    surveyor: Surveyor<'w, 's, Troop>,
    book: Res<'w, Book<Charts>>,
    brigades: Res<'w, OrderOfBattle>,
    stage: Res<'w, Stage>,
    undrawn: Res<'w, Undrawn>,
    troops: Query<'w, 's, TroopData>,
    figures: Query<'w, 's, FigureData>,
}

pub fn survey(world: &mut World) -> Survey<Table> {
    survey_by::<Umpire, _>(world, |umpire| umpire.table())
}

impl Umpire<'_, '_> {
    pub fn table(&self) -> Table {
        let (charts, brigades) = (self.book.0.clone(), self.brigades.0.clone());
        let drill = Drill {
            keep_off: charts.movement.keep_off,
            contact: charts.movement.contact,
            behind_wall: charts.fire.behind_wall,
            spacing: [0.0; 2],
        };
        let board = self.surveyor.board(drill, |unit| self.troops.get(unit).ok().map(|data| self.troop(data)));
        Table { board, charts, brigades, stage: *self.stage, undrawn: self.undrawn.0.clone() }
    }

    fn troop(&self, data: TroopDataItem) -> Troop {
        let (mut body, is) = (Body::gather(data.body, &self.figures), Flags::from(data.flags));
        // Like running troops, an officer neither takes ground nor holds it.
        body.is_running = is.falling_back || data.profile.kind.is_officer();
        Troop {
            body,
            profile: data.profile.clone(),
            strength: data.strength.0,
            rating: data.rating.map_or(0, |rating| rating.0),
            bonus: data.bonus.map(|bonus| bonus.0),
            orders: data.orders.copied(),
            charging: data.charging.copied(),
            declared: data.declared.copied(),
            is,
        }
    }
}

/// The board, with all else that these rules measure by.
#[derive(Clone)]
pub struct Table {
    board: Board<Troop>,
    pub charts: Arc<Charts>,
    pub brigades: Arc<[Brigade]>,
    pub stage: Stage,
    pub undrawn: Vec<BrigadeId>,
}

extends!(Table, board: Board<Troop>);

impl Table {
    /// The charts of a unit's nation.
    pub fn charts_of(&self, troop: &Troop) -> &Army {
        self.charts.army(troop.profile.nation)
    }

    pub fn brigade(&self, id: BrigadeId) -> &Brigade {
        &self.brigades[id.0]
    }

    /// The troops and officers of a brigade that are still on the table.
    pub fn members<'a>(&'a self, brigade: &'a Brigade) -> impl Iterator<Item = &'a Troop> {
        brigade.members.iter().map(|id| self.troop(*id)).filter(|troop| troop.is_present())
    }

    /// A side's officers who are near enough to a unit to command it.
    pub fn officers_near<'a>(&'a self, troop: &'a Troop) -> impl Iterator<Item = &'a Troop> {
        let officers = self.army(troop.side).filter(|other| other.is_officer() && other.is_present());
        officers.filter(|officer| officer.is_within(self.charts.officers_reach, troop))
    }

    pub fn is_charged(&self, troop: &Troop) -> bool {
        self.enemies_of(troop.side).any(|enemy| enemy.charging.is_some_and(|charge| charge.target == troop.id))
    }

    /// Within a village's bounds, or in any house.
    pub fn is_in_village(&self, base: &Base) -> bool {
        [TerrainKind::Village, TerrainKind::House].into_iter().any(|kind| self.ground.find(kind, base.at()).is_some())
    }

    /// Puts a changed copy of a unit in its place, for measuring what would follow.
    pub fn suppose(&mut self, troop: Troop) {
        self.board.troops.suppose(troop);
    }
}
