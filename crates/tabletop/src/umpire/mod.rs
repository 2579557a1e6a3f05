//! The umpire's hand: changing a battle outside its rules.
//!
//! An act changes the world directly, and may be refused half way: the engine then puts everything back. A preview is
//! the same act, made on a copy.

pub mod amendments;
mod battle;
pub(crate) mod offers;
mod ruling;
mod terms;
mod terrain;
mod troops;
mod units;
pub(crate) mod write_up;

use adelante_engine::{Log, Mark, Order, Preview, Refusal, Scenario, UmpireAct};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
pub use ruling::{CannotRule, Ruling};
pub use terms::{Adjustable, Counter, Switch, UmpireRules, amended_row, call_off, switch};
pub use troops::set_figures;

use crate::table::{Body, Table};
use crate::wording::{Names, Objection, Worded};
use amendments::ChartAmender;

const READY: &str = "the plugins insert all that it reads";

/// One act, while it is being carried out.
pub(crate) struct Act<'a> {
    pub kind: UmpireAct,
    pub order: &'a Order,
    pub world: &'a mut World,
    pub scenario: &'a Scenario,
    pub rules: &'a dyn UmpireRules,
    pub charts: &'a mut ChartAmender,
    /// What it has been announced as.
    pub preview: Preview,
}

impl Act<'_> {
    pub fn carry_out(mut self) -> Result<Preview, Refusal> {
        let done = match self.kind {
            UmpireAct::Move => units::shift(&mut self),
            UmpireAct::Nudge => units::nudge(&mut self),
            UmpireAct::AddUnit => units::add(&mut self),
            UmpireAct::RemoveUnit => units::remove(&mut self),
            UmpireAct::Reveal => units::reveal(&mut self),
            UmpireAct::SetStrength => troops::set_strength(&mut self),
            UmpireAct::SetCounter => troops::set_counter(&mut self),
            UmpireAct::SwitchMarker => troops::switch_marker(&mut self),
            UmpireAct::AddLeader => troops::add_leader(&mut self),
            UmpireAct::RemoveLeader => troops::remove_leader(&mut self),
            UmpireAct::AddTerrain => terrain::add(&mut self),
            UmpireAct::AddLine => terrain::add_line(&mut self),
            UmpireAct::ClearTerrain => terrain::clear(&mut self),
            UmpireAct::RuinOrRepair => terrain::ruin_or_repair(&mut self),
            UmpireAct::SetHolder => battle::set_holder(&mut self),
            UmpireAct::SetLastTurn => battle::set_last_turn(&mut self),
            UmpireAct::GiveGo => battle::give_go(&mut self),
            UmpireAct::SetHouseRule => battle::set_house_rule(&mut self),
            UmpireAct::PinNote => battle::pin_note(&mut self),
            UmpireAct::RemoveNote => battle::remove_note(&mut self),
            UmpireAct::ShowSecrets => battle::show_secrets(&mut self),
            UmpireAct::DeclareResult => battle::declare_result(&mut self),
            UmpireAct::TakeBack => Err(CannotRule::NotNow.into()),
        };
        self.world.flush();
        match done {
            Ok(()) => Ok(self.preview),
            Err(objection) => Err(Refusal(with_names(self.world, |names| objection.words(names)))),
        }
    }

    /// The unit that it is about, as it stands now.
    fn unit(&mut self) -> Result<Body, Objection> {
        let order = self.order;
        Ok(measure(self.world, |table| table.actor_of(order).cloned())?)
    }

    /// The place of its first option, where options are numbered.
    fn option_number(&self) -> Result<usize, Objection> {
        Ok(self.order.option().and_then(|key| key.as_str().parse().ok()).ok_or(CannotRule::NotNow)?)
    }

    /// Logs it, ahead of anything that follows from it.
    fn announce(&mut self, ruling: Ruling, marks: Vec<Mark>) {
        self.world.flush();
        let (headline, side) =
            with_names(self.world, |names| (ruling.words(names), ruling.unit().map(|unit| names.unit(unit).side)));
        let mut event = self.kind.entry(&headline).showing(ruling.happening());
        event.side = side;
        event.actor = ruling.unit();
        event.is_reveal = matches!(ruling, Ruling::SecretsShown);
        if let Some(mut log) = self.world.get_resource_mut::<Log>() {
            log.push(event);
        }
        self.preview = Preview { marks, ..Preview::new(adelante_engine::words::capitalised(&headline)) };
    }
}

/// Asks the table something, outside any system.
pub fn measure<T>(world: &mut World, ask: impl FnOnce(&Table) -> T) -> T {
    world.flush();
    ask(&SystemState::<Table>::new(world).get(world).expect(READY))
}

fn with_names<T>(world: &mut World, word: impl FnOnce(&Names) -> T) -> T {
    word(&SystemState::<Names>::new(world).get(world).expect(READY))
}
