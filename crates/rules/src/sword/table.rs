//! The umpire's survey of a battle under these rules.

use std::sync::Arc;

use adelante_engine::components::Token;
use bevy_ecs::system::SystemParam;

use super::charts::Charts;
use super::explosives::{Blaze, Crater, HumanBomb, Mine};
use super::prelude::*;
use super::reserves::Replacements;
use super::sequence::{Go, Stage};
use super::set_up::{SetUp, Stock};
use super::troop::TroopData;
use crate::tabletop::board::{Drill, Surveyor, sorted};
use crate::tabletop::body::FigureData;
use crate::tabletop::charts::Book;
use crate::tabletop::macros::extends;
use crate::tabletop::referee::{Survey, survey_by};

/// The space between skirmishers.
const SKIRMISH_SPACING: Inches = 0.6;

/// Read-only access to the whole battle.
#[derive(SystemParam)]
pub struct Umpire<'w, 's> {
    surveyor: Surveyor<'w, 's, Troop>,
    book: Res<'w, Book<Charts>>,
    stage: Res<'w, Stage>,
    go: Option<Res<'w, Go>>,
    set_up: Res<'w, SetUp>,
    replacements: Res<'w, Replacements>,
    troops: Query<'w, 's, TroopData>,
    figures: Query<'w, 's, FigureData>,
    carriers: Query<'w, 's, Entity, With<Molotov>>,
    mines: Query<'w, 's, (Entity, &'static Token, &'static Mine)>,
    blazes: Query<'w, 's, (&'static Token, &'static Blaze)>,
    craters: Query<'w, 's, (&'static Token, &'static Crater)>,
    bombs: Query<'w, 's, (Entity, &'static HumanBomb)>,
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
            spacing: [SKIRMISH_SPACING; 2],
        };
        let troop = |unit| Some(Troop::gather(self.troops.get(unit).ok()?, &self.figures, &self.carriers));
        let blazes = sorted(self.blazes.iter().map(|(token, blaze)| (*token, *blaze)), |blaze| blaze.0.id);
        let fires = blazes.iter().map(|(token, blaze)| (token.at, blaze.radius)).collect();
        Table {
            board: Board { fires, ..self.surveyor.board(drill, troop) },
            charts,
            stage: *self.stage,
            go: self.go.as_deref().copied(),
            set_up: self.set_up.clone(),
            replacements: *self.replacements,
            mines: sorted(self.mines.iter().map(|(entity, token, mine)| (entity, *token, *mine)), |mine| mine.1.id),
            blazes,
            craters: sorted(self.craters.iter().map(|(token, crater)| (*token, *crater)), |crater| crater.0.id),
            bombs: sorted(self.bombs.iter().map(|(entity, bomb)| (entity, *bomb)), |bomb| bomb.1.side),
        }
    }
}

/// The board, with all else that these rules measure by.
pub struct Table {
    board: Board<Troop>,
    pub charts: Arc<Charts>,
    pub stage: Stage,
    pub go: Option<Go>,
    pub set_up: SetUp,
    pub replacements: Replacements,
    pub mines: Vec<(Entity, Token, Mine)>,
    pub blazes: Vec<(Token, Blaze)>,
    pub craters: Vec<(Token, Crater)>,
    pub bombs: Vec<(Entity, HumanBomb)>,
}

extends!(Table, board: Board<Troop>);

impl Table {
    pub fn stock(&self, side: SideId) -> &Stock {
        &self.set_up.stocks[side.index()]
    }

    /// Whether a side draws defence cards, and so has secrets.
    pub fn draws_defence_cards(&self, side: SideId) -> bool {
        self.field.side(side).has_special(super::set_up::DEFENCE_CARDS)
    }

    /// Whether a side has nowhere to run.
    pub fn makes_last_stand(&self, side: SideId) -> bool {
        self.field.side(side).has_special(super::victory::LAST_STAND)
    }

    /// Where a side may lay mines.
    pub fn minefield(&self, side: SideId) -> Option<&adelante_geometry::Outline> {
        let camp = self.field.side(side);
        camp.areas.get(super::set_up::MINES).or(camp.zone.as_ref())
    }
}
