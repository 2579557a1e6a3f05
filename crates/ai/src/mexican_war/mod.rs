//! Tactics for the `mexican-war` rule set. It reads objectives and terrain, never a scenario's name.

mod officers;
mod troops;

use adelante_engine::{Order, Preview, Subject, Value};
use adelante_geometry::{Heading, Point};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use crate::appraisal::{Appraisal, Force};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::view::{filled, towards};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {}

/// One unit or officer on its brigade's card.
struct Turn<'a> {
    field: &'a Appraisal<'a>,
    force: &'a Force<'a>,
}

fn has(force: &Force, marker: Marker) -> bool {
    force.unit.has(&marker.key())
}

impl Turn<'_> {
    fn choice(&self, action: Action) -> Option<&adelante_engine::Choice> {
        self.field.choice(Subject::Unit(self.force.unit.id), action)
    }

    /// The order for a choice with no fields, if it is legal.
    fn press(&self, action: Action) -> Option<Order> {
        self.field.tried(self.choice(action)?.order(Vec::new())).map(|(order, _)| order)
    }

    fn go(&self, to: Point, facing: Option<Heading>, formation: Formation) -> Option<(Order, Preview)> {
        self.field.tried(filled(self.choice(Action::Move)?, [towards(to, facing), Value::Option(formation.key())]))
    }
}

impl Tactics for Tactician {
    const STRIDE: f64 = 6.0;
    const FORESIGHT: usize = 1200;

    fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        self.order(field, luck).map(|order| order.because("follows the plan"))
    }
}

impl Tactician {
    /// Units nearest the enemy move first, and officers then follow them. Everyone who can fire does.
    fn order(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        let seat = field.seat;
        if let Some(fire) = field.choice(Subject::Side, Action::FireAtWill) {
            return Some(fire.order(Vec::new()));
        }
        let can_act = |force: &&Force| {
            !seat.decision.is_set_up && seat.decision.choices_of(Subject::Unit(force.unit.id)).next().is_some()
        };
        let place = |force: &Force| field.urgency(force.unit) + f64::from(has(force, Marker::Officer)) * 1e4;
        let mut forces: Vec<&Force> = field.friends.iter().filter(can_act).collect();
        forces.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let order = forces.into_iter().map(|force| Turn { field: field, force }).find_map(|turn| {
            if has(turn.force, Marker::Officer) { officers::follow(&turn) } else { troops::act(&turn, luck) }
        });
        order
    }
}
