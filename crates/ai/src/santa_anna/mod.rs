//! The `normal` player of the `santa-anna` rule set. It reads objectives and terrain, never a scenario's name.

mod fighting;
mod marching;

use std::collections::BTreeMap;

use adelante_engine::{Model, Order, Subject, UnitId};
use adelante_geometry::Point;
use adelante_rules::santa_anna::{Action, Marker};

use crate::appraisal::{Appraisal, Force};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;

/// An enemy further off than this cannot get close in one turn.
const SAFE_DISTANCE: f64 = 40.0;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {
    /// The turn in which it last posted each unit's leaders. Moving them can change its mind, so it asks only once.
    posted: BTreeMap<UnitId, u32>,
}

/// One unit at one decision.
struct Turn<'a> {
    field: &'a Appraisal<'a>,
    force: &'a Force<'a>,
    /// Where it is making for, unless it is holding its ground.
    goal: Option<Point>,
    points: usize,
}

impl Turn<'_> {
    fn has(&self, marker: Marker) -> bool {
        self.force.unit.has(&marker.key())
    }

    fn choice(&self, action: Action) -> Option<&adelante_engine::Choice> {
        self.field.choice(Subject::Unit(self.force.unit.id), action)
    }

    /// The order for a choice with no fields, if it is legal.
    fn press(&self, action: Action) -> Option<Order> {
        self.field.tried(self.choice(action)?.order(Vec::new())).map(|(order, _)| order)
    }

    fn is_gun(&self) -> bool {
        matches!(self.force.unit.model, Model::FieldGun | Model::Limber)
    }

    /// Leaders go in front only where it is safe or the need is great, since a unit that loses them soon breaks.
    fn post(&self) -> Option<Order> {
        let is_shaken = self.has(Marker::Broken) || self.has(Marker::Wavering);
        let is_safe = self.field.threat(self.force.at) < 1.0 && self.field.urgency(self.force.unit) > SAFE_DISTANCE;
        let needs_dice = is_shaken || is_safe || self.has(Marker::Prone);
        self.press(if needs_dice { Action::LeadFromFront } else { Action::LeadFromRanks })
    }

    fn act(&self, luck: &mut Luck) -> Option<Order> {
        let rally =
            self.press(Action::RallyOrder).filter(|_| self.has(Marker::Broken) && !self.has(Marker::RallyOrder));
        rally
            .or_else(|| fighting::answer(self))
            .or_else(|| self.press(Action::Steady))
            .or_else(|| {
                self.press(Action::StandUp).filter(|_| !self.has(Marker::Wavering) && !self.has(Marker::Broken))
            })
            .or_else(|| fighting::charge(self))
            .or_else(|| fighting::shoot(self))
            .or_else(|| self.press(Action::Reload))
            .or_else(|| marching::advance(self, luck))
            .or_else(|| marching::face(self))
            .or_else(|| marching::close_ranks(self))
            .or_else(|| fighting::batter(self))
            .or_else(|| {
                self.press(Action::Aim).filter(|_| {
                    self.points > 1 && self.goal.is_none() && self.field.opportunity(self.force, self.force.at) > 0.0
                })
            })
    }
}

impl Tactics for Tactician {
    const STRIDE: f64 = 10.0;
    const FORESIGHT: usize = 1500;

    /// Units nearest the enemy act first. Points that nobody has a use for are kept for firing at chargers.
    fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        let (seat, view) = (field.seat, field.view);
        let can_act = |force: &&Force| {
            !seat.decision.is_set_up && seat.decision.choices_of(Subject::Unit(force.unit.id)).next().is_some()
        };
        let mut forces: Vec<&Force> = field.friends.iter().filter(can_act).collect();
        forces.sort_by(|a, b| field.urgency(a.unit).total_cmp(&field.urgency(b.unit)));
        forces.into_iter().find_map(|force| {
            let points =
                view.scene.trays.iter().find(|tray| tray.unit == force.unit.id).map_or(0, |tray| tray.dice.len());
            let turn = Turn { field, force, goal: field.goal(force), points };
            let is_due = self.posted.insert(force.unit.id, view.turn) != Some(view.turn);
            is_due
                .then(|| turn.post())
                .flatten()
                .or_else(|| turn.act(luck))
                .map(|order| order.because(format!("acts {}", field.purpose(force))))
        })
    }
}
