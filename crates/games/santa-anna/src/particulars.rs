//! What any player can read off the sheets and the charts, as numbers for the computer. None of it is secret.

use std::any::Any;

use adelante_tabletop::components::Post;
use adelante_tabletop::prelude::*;

use crate::charts::{Charts, Factor};
use crate::components::ThisTurn;
use crate::rules::command::leaders::{Leaders, is_led_from};
use crate::rules::fire::Gunnery;
use crate::rules::movement::rate::Paces;
use crate::rules::profiles::{Profiles, is_only_leaders};
use crate::rules::queries::Record;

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

pub(crate) fn gather(
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    leaders: Leaders,
    paces: Paces,
    gunnery: Gunnery,
    turns: Record<ThisTurn>,
) -> Box<dyn Any> {
    let fire = &charts.fire;
    let sheet = |unit: &Body| {
        let is_drawn_up = unit.house.is_none() && unit.is_body_of_men() && !is_only_leaders(unit);
        let crew = gunnery.crew_factor(unit).map_or(1.0, |factor| factor.times.of(1.0));
        Sheet {
            formation: is_drawn_up.then_some(unit.formation),
            pace: paces.of(unit).each,
            cap: paces.full_rate(unit).cap,
            rating: leaders.rating(unit),
            is_led_from_front: is_led_from(unit, Post::Front),
            lost_this_turn: turns.of(unit).immediate_casualties,
            dice: [0, 1].map(|band| profiles.weapon(unit).map_or(0.0, |weapon| weapon.dice[band].of(crew))),
            marksmanship: Factor::charted(&fire.multipliers, gunnery.marksmanship(unit)).times.of(1.0),
        }
    };
    Box::new(Particulars {
        units: table.units().map(sheet).collect(),
        short_range: fire.bands[0],
        medium_range: fire.bands[1],
        canister_range: fire.canister_range,
        shots_a_turn: fire.shots_a_turn.into(),
        figures_a_face: fire.figures_a_face,
        contested_within: charts.victory.contested_within,
    })
}
