//! Tactics for the `sword` rule set. It reads objectives and terrain, never a scenario's name.

mod drill;
mod driving;
mod firing;
mod forts;
mod gunnery;
mod marching;
mod set_up;

use crate::appraisal::Appraisal;
use adelante_engine::{Gesture, Order, Subject, UnitView};
use adelante_rules::sword::Action;

use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;

/// The most turns that it will risk a won battle for, to make the victory total.
const MOST_EXTRA_TURNS: u32 = 6;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {
    engineer: set_up::Engineer,
    extra_turns: u32,
}

impl Tactician {
    fn claim_or_play_on(&mut self, field: &Appraisal) -> Option<Order> {
        let play_on = field.choice(Subject::Side, Action::PlayOn)?;
        self.extra_turns += 1;
        let is_safe = field.enemies.iter().filter(|enemy| enemy.is_steady).map(|enemy| enemy.weight).sum::<f64>() * 3.0
            < field.friends.iter().map(|friend| friend.weight).sum::<f64>();
        Some(if is_safe && self.extra_turns <= MOST_EXTRA_TURNS {
            play_on.order(Vec::new())
        } else {
            field.seat.pass()
        })
    }

    /// The unit nearest the enemy goes first, so that it clears the way and shoots before it is shot.
    fn act(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        let can_act = |unit: &&UnitView| field.seat.decision.choices_of(Subject::Unit(unit.id)).next().is_some();
        let unit = adelante_geometry::least(field.view.scene.units.iter().filter(can_act), |unit| field.urgency(unit))?;
        let of = Subject::Unit(unit.id);
        let order = firing::choose(field, unit).or_else(|| gunnery::choose(field, unit));
        let order = order.or_else(|| driving::choose(field, unit));
        let order = order.or_else(|| marching::choose(field, unit, luck));
        let hold = field.seat.decision.choices_of(of).find(|choice| choice.gesture == Gesture::Pass);
        order.or(hold.map(|choice| choice.order(Vec::new())))
    }
}

impl Tactics for Tactician {
    const STRIDE: f64 = 10.0;
    const FORESIGHT: usize = 1200;

    fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        self.order(field, luck).map(|order| order.because("follows the plan"))
    }
}

impl Tactician {
    fn order(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        let seat = field.seat;
        let order = match seat.decision.is_set_up {
            true => self.engineer.choose(field, luck),
            false => self.claim_or_play_on(field).or_else(|| self.act(field, luck)),
        };
        order
    }
}
