//! Tactics for the `mexican-war` rule set. It reads objectives and terrain, never a scenario's name.
//!
//! Everything is weighed in one coin, of which an ordinary unit is worth about 1: see `troop` for what a unit is
//! worth, `odds` for what a volley or a charge takes off that, and `prospect` for what that makes of a spot.

mod aim;
mod charging;
mod firing;
mod guns;
mod marching;
mod odds;
mod officers;
mod post;
mod prospect;
mod set_up;
mod spots;
mod table;
mod troop;
mod weights;

use std::collections::{BTreeMap, BTreeSet};

use adelante_engine::{Model, Subject, UnitId};
use adelante_geometry::Point;
use adelante_rules::mexican_war::particulars::Particulars;
use adelante_rules::mexican_war::{Action, Marker};

use crate::appraisal::{Appraisal, Force, Role};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::plan::Bent;
use table::Table;
use troop::Troop;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {
    turn: u32,
    /// The units that need no more thought this turn.
    settled: BTreeSet<UnitId>,
    /// Where each limbered gun is bound.
    sites: BTreeMap<UnitId, Point>,
    /// The targets picked in this fire phase and not yet named.
    volleys: Vec<firing::Volley>,
}

impl Tactics for Tactician {
    type Particulars = Particulars;

    const STRIDE: f64 = 6.0;
    const BENTS: [Bent; 2] = weights::BENTS;

    fn size_up<'a>(force: Force<'a>, _: &Particulars) -> Force<'a> {
        match force.unit.model {
            _ if force.unit.has(&Marker::Officer.key()) => Force { role: Role::Staff, weight: 0.0, ..force },
            Model::Limber => Force { firepower: 0.0, ..force },
            _ => force,
        }
    }

    fn choose(&mut self, field: &Appraisal, numbers: &Particulars, luck: &mut Luck) -> Option<Idea> {
        if self.turn != field.view.turn {
            (self.turn, self.settled, self.volleys) = (field.view.turn, BTreeSet::new(), Vec::new());
        }
        if field.seat.decision.choices.iter().any(|choice| choice.action == Action::Fire.key()) {
            return firing::next(field, numbers, &mut self.volleys);
        }
        let is_due = |id: UnitId| {
            !self.settled.contains(&id) && field.seat.decision.choices_of(Subject::Unit(id)).next().is_some()
        };
        if !field.friends.iter().any(|force| is_due(force.unit.id)) {
            return done(field);
        }
        let table = Table::read(field, numbers);
        // Those nearest the enemy move first, and the officers then follow them, seniors first.
        let place = |it: &Troop| if it.is_officer() { 1e4 - it.bonus } else { field.urgency(it.force.unit) };
        let mut troops: Vec<&Troop> = table.friends.iter().filter(|troop| is_due(troop.id)).collect();
        troops.sort_by(|a, b| place(a).total_cmp(&place(b)));
        troops.into_iter().find_map(|troop| self.order(&table, troop, luck)).or_else(|| done(field))
    }
}

fn done(field: &Appraisal) -> Option<Idea> {
    let why = if field.seat.decision.is_set_up { "is ready" } else { "leaves the rest of the brigade where it stands" };
    Some(field.choice(Subject::Side, Action::Done)?.order(Vec::new()).because(why))
}

impl Tactician {
    fn order(&mut self, table: &Table, troop: &Troop, luck: &mut Luck) -> Option<Idea> {
        let is_set_up = table.field.seat.decision.is_set_up;
        let idea = match troop.role() {
            Role::Staff if !is_set_up && officers::should_wait(table, troop) => return None,
            Role::Staff => officers::place(table, troop),
            _ if is_set_up => set_up::place(table, troop),
            Role::Guns => guns::serve(table, troop, &mut self.sites, luck),
            _ => marching::act(table, troop, luck),
        };
        if idea.is_none() || is_set_up {
            self.settled.insert(troop.id);
        }
        idea
    }
}
