//! The umpire's survey of a battle under these rules.

use std::sync::Arc;

use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::charts::{Charts, Weapon};
use super::prelude::*;
use super::sequence::{Go, Interrupt, Stage};
use crate::tabletop::board::{Drill, Surveyor};
use crate::tabletop::body::{BodyData, FigureData};
use crate::tabletop::charts::Book;
use crate::tabletop::macros::{extends, flags};
use crate::tabletop::referee::{Survey, survey_by};

#[derive(QueryData)]
struct TroopData {
    body: BodyData,
    profile: &'static Profile,
    corporals: &'static Corporals,
    points: &'static Points,
    this_turn: &'static ThisTurn,
    tally: &'static Tally,
    attacked_by: &'static AttackedBy,
    routed: Option<&'static Routed>,
    dismayed: Option<&'static Dismayed>,
    flags: FlagData,
}

flags! {
    disordered: Disordered,
    wavering: Wavering,
    broken: Broken,
    disordered_for_good: DisorderedForGood,
    rallying: RallyOrder,
    unloaded: Unloaded,
    aimed: Aimed,
    has_fired: HasFired,
    has_been_shelled: HasBeenShelled,
    prone: Prone,
    hitched: Hitched,
    dismounted: Dismounted,
    has_colours: Colours,
    has_won_melee: WonMelee,
}

/// One unit as the umpire finds it.
#[derive(Clone, Debug)]
pub struct Troop {
    pub body: Body,
    pub profile: Arc<Establishment>,
    /// Its leaders' figures, best first.
    pub officers: Vec<(Entity, Officer)>,
    companies: Vec<(Entity, Company)>,
    pub corporals: usize,
    pub points: Points,
    pub this_turn: ThisTurn,
    pub tally: Tally,
    pub attacked_by: Vec<(UnitId, u32)>,
    pub routed: Option<Routed>,
    pub dismayed: Option<Dismayed>,
    pub is: Flags,
}

extends!(Troop, body: Body);

impl Troop {
    pub fn has(&self, quality: Trait) -> bool {
        self.profile.traits.contains(&quality)
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        self.profile.weapon.as_ref()
    }

    pub fn company_of(&self, figure: Entity) -> Option<Company> {
        self.companies.iter().find(|(other, _)| *other == figure).map(|(_, company)| *company)
    }

    /// Has men of two or more companies.
    pub fn is_massed(&self) -> bool {
        self.companies.windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    pub fn rank_and_file(&self) -> impl Iterator<Item = &Man> {
        self.men.iter().filter(|man| !man.is_leader)
    }

    /// Leaders who have no men, and serve no gun.
    pub fn is_only_leaders(&self) -> bool {
        self.is_body_of_men() && self.rank_and_file().next().is_none()
    }

    /// In line, column or square, or limbered.
    pub fn is_formed(&self) -> bool {
        self.house.is_none() && (self.formation.is_close_order() && !self.is_only_leaders() || self.is.hitched)
    }

    pub fn nerve(&self) -> Nerve {
        match self.is {
            _ if self.routed.is_some() => Nerve::Routed,
            Flags { broken: true, .. } => Nerve::Broken,
            Flags { wavering: true, .. } => Nerve::Wavering,
            Flags { disordered: true, .. } => Nerve::Disordered,
            _ => Nerve::Steady,
        }
    }
}

/// Read-only access to the whole battle.
#[derive(SystemParam)]
pub struct Umpire<'w, 's> {
    surveyor: Surveyor<'w, 's, Troop>,
    book: Res<'w, Book<Charts>>,
    stage: Res<'w, Stage>,
    go: Res<'w, Go>,
    interrupt: Option<Res<'w, Interrupt>>,
    troops: Query<'w, 's, TroopData>,
    figures: Query<'w, 's, FigureData>,
    officers: Query<'w, 's, (Entity, &'static Officer)>,
    companies: Query<'w, 's, (Entity, &'static Company)>,
    battered: Query<'w, 's, (Entity, &'static Battered)>,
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
            spacing: [charts.movement.open_order, charts.movement.skirmish_order],
        };
        Table {
            board: self.surveyor.board(drill, |unit| self.troops.get(unit).ok().map(|data| self.troop(data))),
            charts,
            stage: *self.stage,
            go: *self.go,
            interrupt: self.interrupt.as_deref().copied(),
            battered: self.battered.iter().map(|(entity, section)| (entity, *section)).collect(),
        }
    }

    fn troop(&self, data: TroopDataItem) -> Troop {
        let (mut body, is) = (Body::gather(data.body, &self.figures), Flags::from(data.flags));
        (body.is_running, body.is_prone) = (is.broken, is.prone);
        let figures = || body.men.iter().map(|man| man.entity);
        let mut officers: Vec<_> =
            self.officers.iter_many(figures()).map(|(entity, officer)| (entity, officer.clone())).collect();
        officers.sort_by_key(|(_, officer)| std::cmp::Reverse((officer.rating.dice(), officer.rating.red)));
        Troop {
            officers,
            companies: self.companies.iter_many(figures()).map(|(entity, company)| (entity, *company)).collect(),
            body,
            profile: data.profile.0.clone(),
            corporals: data.corporals.0,
            points: *data.points,
            this_turn: data.this_turn.clone(),
            tally: data.tally.clone(),
            attacked_by: data.attacked_by.0.clone(),
            routed: data.routed.copied(),
            dismayed: data.dismayed.copied(),
            is,
        }
    }
}

/// The board, with all else that these rules measure by.
pub struct Table {
    board: Board<Troop>,
    pub charts: Arc<Charts>,
    pub stage: Stage,
    pub go: Go,
    pub interrupt: Option<Interrupt>,
    pub battered: Vec<(Entity, Battered)>,
}

extends!(Table, board: Board<Troop>);

/// The areas that a scenario can name.
pub const FORT: &str = "fort";
pub const SMOKE: &str = "smoke";
pub const BURNING: &str = "burning";

impl Table {
    /// The areas of one name, whichever side lists them.
    pub fn areas(&self, name: &str) -> impl Iterator<Item = &adelante_geometry::Outline> {
        SideId::BOTH.into_iter().filter_map(move |side| self.field.side(side).areas.get(name))
    }

    pub fn is_in_area(&self, name: &str, troop: &Troop) -> bool {
        self.areas(name).any(|area| area.contains(troop.centre()))
    }
}
