//! The `normal` player of the `mexican-war` rule set. It reads objectives and terrain, never a scenario's name.

mod officers;
mod troops;

use adelante_engine::{Order, Player, Preview, Seat, Subject, Value};
use adelante_geometry::{Heading, Point};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use crate::appraisal::{Appraisal, Force};
use crate::luck::Luck;
use crate::view::{filled, towards};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct General {
    luck: Luck,
}

impl General {
    pub fn new(luck: Luck) -> Self {
        Self { luck }
    }
}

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

impl Player for General {
    /// Units nearest the enemy move first, and officers then follow them. Everyone who can fire does.
    fn choose(&mut self, seat: &Seat) -> Order {
        let view = seat.view();
        let field = Appraisal::new(seat, &view);
        if let Some(fire) = field.choice(Subject::Side, Action::FireAtWill) {
            return fire.order(Vec::new());
        }
        let can_act = |force: &&Force| {
            !seat.decision.is_set_up && seat.decision.choices_of(Subject::Unit(force.unit.id)).next().is_some()
        };
        let place = |force: &Force| field.urgency(force.unit) + f64::from(has(force, Marker::Officer)) * 1e4;
        let mut forces: Vec<&Force> = field.friends.iter().filter(can_act).collect();
        forces.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let order = forces.into_iter().map(|force| Turn { field: &field, force }).find_map(|turn| {
            if has(turn.force, Marker::Officer) { officers::follow(&turn) } else { troops::act(&turn, &mut self.luck) }
        });
        order.unwrap_or_else(|| seat.pass())
    }
}
