//! What any player can read off the sheets and the charts, as numbers for the computer. None of it is secret.

use super::charts::factor;
use super::fire::{crew_factor, marksmanship};
use super::movement::rate::{Pace, full_rate};
use super::prelude::*;

/// The numbers of one moment of a battle, with its house rules.
pub struct Particulars {
    /// Every unit, in id order.
    pub units: Vec<Sheet>,
    /// The limit of short range.
    pub short_range: Inches,
    /// The limit of medium range.
    pub medium_range: Inches,
    /// How far canister carries.
    pub canister_range: Inches,
    /// The most shots that a unit may fire in a turn.
    pub shots_a_turn: usize,
    /// The most men who fire or fight from one face of a house.
    pub figures_a_face: u8,
    /// A steady unit this near a place denies it to the enemy.
    pub contested_within: Inches,
}

/// One unit's numbers.
pub struct Sheet {
    /// How it is drawn up, if it is a body of men in the open.
    pub formation: Option<Formation>,
    /// How far one point takes it.
    pub pace: Inches,
    /// How far it may go in a turn.
    pub cap: Inches,
    /// Its leaders' rating.
    pub rating: usize,
    /// Whether they are in front of it.
    pub is_led_from_front: bool,
    /// The casualties that count towards this turn's morale.
    pub lost_this_turn: usize,
    /// The dice of each man, or of the gun, at short and at medium range.
    pub dice: [f64; 2],
    /// What its marksmanship multiplies them by.
    pub marksmanship: f64,
}

impl Particulars {
    pub(super) fn of(table: &Table) -> Self {
        let fire = &table.charts.fire;
        Self {
            units: table.troops.iter().map(|troop| Sheet::of(table, troop)).collect(),
            short_range: fire.bands[0],
            medium_range: fire.bands[1],
            canister_range: fire.canister_range,
            shots_a_turn: fire.shots_a_turn.into(),
            figures_a_face: fire.figures_a_face,
            contested_within: table.charts.victory.contested_within,
        }
    }
}

impl Sheet {
    fn of(table: &Table, troop: &Troop) -> Self {
        let is_drawn_up = troop.house.is_none() && troop.is_body_of_men() && !troop.is_only_leaders();
        let crew = crew_factor(table, troop).map_or(1.0, |(share, _)| share.of(1.0));
        Self {
            formation: is_drawn_up.then_some(troop.formation),
            pace: Pace::of(table, troop).each,
            cap: full_rate(&table.charts.movement, troop).cap,
            rating: troop.rating(),
            is_led_from_front: troop.is_led_from(Post::Front),
            lost_this_turn: troop.this_turn.immediate_casualties,
            dice: [0, 1].map(|band| troop.weapon().map_or(0.0, |weapon| weapon.dice[band].of(crew))),
            marksmanship: factor(&table.charts.fire.multipliers, marksmanship(troop).name()).0.of(1.0),
        }
    }
}
