//! The umpire's survey of a battle under these rules.

use std::sync::Arc;

use adelante_engine::FeatureId;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::melee::Fight;
use super::pools::{Pool, Pools};
use super::prelude::*;
use super::sequence::Active;
use super::towns::town_at;
use crate::tabletop::board::{Drill, Surveyor, sorted};
use crate::tabletop::body::{BodyData, FigureData};
use crate::tabletop::charts::Book;
use crate::tabletop::macros::{extends, flags};
use crate::tabletop::referee::{Survey, survey_by};

#[derive(QueryData)]
struct TroopData {
    body: BodyData,
    brigade: &'static Brigaded,
    under_fire: Option<&'static UnderFire>,
    charging: Option<&'static Charging>,
    flags: FlagData,
}

flags! {
    fixed: Fixed,
    moved: Moved,
    fired: Fired,
}

/// One regiment or battery as the umpire finds it.
#[derive(Clone, Debug)]
pub struct Troop {
    pub body: Body,
    pub brigade: BrigadeId,
    /// The town that its middle is in.
    pub town: Option<FeatureId>,
    pub under_fire: Vec<(UnitId, Losses)>,
    pub charging: Option<Charging>,
    pub has: Flags,
}

extends!(Troop, body: Body);

impl Troop {
    pub fn is_battery(&self) -> bool {
        self.arm() == Arm::Gun
    }

    /// What this fire phase has cost it so far.
    pub fn stung(&self) -> Losses {
        self.under_fire.iter().fold(Losses::NONE, |total, (_, losses)| total + *losses)
    }
}

/// One brigade's data sheet.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub entity: Entity,
    pub id: BrigadeId,
    pub side: SideId,
    pub name: String,
    pub starting_level: u32,
    /// Its efficiency level; 0 once it has left the field.
    pub level: u32,
    pub unassessed: Losses,
    pub dice: Vec<u8>,
}

type SheetData = (Entity, &'static Brigadier, &'static Efficiency, &'static Unassessed, &'static DiceInHand);

/// Read-only access to the whole battle.
#[derive(SystemParam)]
pub struct Umpire<'w, 's> {
    surveyor: Surveyor<'w, 's, Troop>,
    book: Res<'w, Book<Charts>>,
    stage: Res<'w, Stage>,
    active: Res<'w, Active>,
    pools: Res<'w, Pools>,
    fight: Option<Res<'w, Fight>>,
    troops: Query<'w, 's, TroopData>,
    figures: Query<'w, 's, FigureData>,
    brigades: Query<'w, 's, SheetData>,
}

pub fn survey(world: &mut World) -> Survey<Table> {
    survey_by::<Umpire, _>(world, |umpire| umpire.table())
}

impl Umpire<'_, '_> {
    pub fn table(&self) -> Table {
        let charts = self.book.0.clone();
        let drill = Drill {
            keep_off: charts.movement.keep_off,
            contact: charts.movement.contact,
            behind_wall: charts.fire.behind_wall,
            spacing: [0.0; 2],
        };
        let mut board = self.surveyor.board(drill, |unit| self.troops.get(unit).ok().map(|data| self.troop(data)));
        for troop in board.troops.iter() {
            let barred = troop.town.map(|town| (troop.side.enemy(), town));
            board.barred.extend(barred.filter(|barred| !board.barred.contains(barred)));
        }
        let sheets = self.brigades.iter().map(|(entity, brigadier, level, unassessed, dice)| {
            let Brigadier { id, side, name, starting_level } = brigadier.clone();
            Sheet {
                entity,
                id,
                side,
                name,
                starting_level,
                level: level.0,
                unassessed: unassessed.0,
                dice: dice.0.clone(),
            }
        });
        Table {
            board,
            charts,
            stage: *self.stage,
            active: self.active.0,
            pools: *self.pools,
            fight: self.fight.as_deref().copied(),
            sheets: sorted(sheets, |sheet| sheet.id),
        }
    }

    fn troop(&self, data: TroopDataItem) -> Troop {
        let body = Body::gather(data.body, &self.figures);
        Troop {
            town: town_at(self.surveyor.ground(), body.centre()).filter(|_| body.is_present()),
            body,
            brigade: data.brigade.0,
            under_fire: data.under_fire.map_or(Vec::new(), |shots| shots.0.clone()),
            charging: data.charging.copied(),
            has: data.flags.into(),
        }
    }
}

/// The board, with all else that these rules measure by.
pub struct Table {
    board: Board<Troop>,
    pub charts: Arc<Charts>,
    pub stage: Stage,
    /// The side whose half-bound it is.
    pub active: SideId,
    pools: Pools,
    pub fight: Option<Fight>,
    /// Indexed by id.
    pub sheets: Vec<Sheet>,
}

extends!(Table, board: Board<Troop>);

impl Table {
    pub fn sheet_of(&self, troop: &Troop) -> &Sheet {
        &self.sheets[troop.brigade.0 as usize]
    }

    /// A side's brigades that are still in the field.
    pub fn brigades(&self, side: SideId) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(move |sheet| sheet.side == side && sheet.level > 0)
    }

    pub fn units_of(&self, brigade: BrigadeId) -> impl Iterator<Item = &Troop> {
        self.troops.iter().filter(move |troop| troop.brigade == brigade)
    }

    /// A side's units on the table.
    pub fn fielded(&self, side: SideId) -> impl Iterator<Item = &Troop> {
        self.army(side).filter(|troop| troop.is_present())
    }

    pub fn pool(&self, side: SideId) -> Pool {
        self.pools.0[side.index()]
    }
}
