//! How far one point moves a unit, and how far it may go in a turn.

use adelante_engine::Wall;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::terrain::going::{Stretch, Surface};

use crate::charts::{Fraction, GunWeight, Rate};
use crate::rules::prelude::*;

/// A route that is over a whole number of moves by less than this costs no more.
const ROUNDING: f64 = 1e-4;

/// A unit's rate when in good order.
pub fn full_rate(charts: &Charts, profiles: &Profiles, unit: &Body) -> Rate {
    let chart = &charts.movement;
    match unit.arm {
        Arm::Gun if let Some(weight) = profiles.weapon(unit).and_then(|weapon| weapon.gun) => {
            gun_rate(charts, profiles, unit, weight)
        }
        Arm::Horse if profiles.has(unit, Trait::Irregular) => chart.irregular_horse,
        Arm::Horse => chart.horse,
        _ => chart.foot,
    }
}

fn gun_rate(charts: &Charts, profiles: &Profiles, gun: &Body, weight: GunWeight) -> Rate {
    let chart = &charts.movement;
    let row = if weight == GunWeight::Light { &chart.light_gun } else { &chart.heavy_gun };
    let rate = if profiles.is_hitched(gun) {
        Rate { each: row.limbered, cap: chart.limbered_cap }
    } else {
        Rate { each: row.a_man * gun.men.len().min(row.most_men.into()) as f64, cap: chart.by_hand_cap }
    };
    let is_slow =
        weight == GunWeight::Siege || profiles.has(gun, Trait::OxDrawn) || profiles.has(gun, Trait::Improvised);
    if is_slow { Rate { each: chart.slow_gun.of(rate.each), cap: chart.slow_gun_cap } } else { rate }
}

/// Answers how fast a unit goes now.
#[derive(SystemParam)]
pub struct Paces<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    nerves: Nerves<'w, 's>,
    turns: PerUnit<'w, 's, ThisTurn>,
}

impl Paces<'_, '_> {
    pub fn full_rate(&self, unit: &Body) -> Rate {
        full_rate(&self.charts, &self.profiles, unit)
    }

    pub fn of(&self, unit: &Body) -> Pace {
        let chart = &self.charts.movement;
        let Rate { each, cap } = self.full_rate(unit);
        let each = match self.nerves.of(unit) {
            Nerve::Steady => each,
            Nerve::Wavering => chart.wavering.of(each),
            _ => chart.disordered.of(each),
        };
        Pace { each, cap_left: (cap - self.turns.of(unit).marched).max(0.0), in_rough: chart.rough }
    }
}

/// A unit's means of getting along a route.
#[derive(Clone, Copy)]
pub struct Pace {
    /// One move, in its present state.
    pub each: Inches,
    /// What is left of its cap for the turn.
    pub cap_left: Inches,
    /// The share of a move that it makes in rough ground.
    pub in_rough: Fraction,
}

impl Pace {
    /// The inches that one move covers. Getting over a low wall takes a whole one.
    pub fn over(&self, stretch: &Stretch) -> Inches {
        match stretch.surface {
            _ if stretch.is_over_wall => Wall::THICKNESS,
            Surface::Bad | Surface::Riverbed(_) => self.in_rough.of(self.each),
            _ => self.each,
        }
    }

    pub fn moves(&self, route: &Route) -> f64 {
        route.turns(|stretch| self.over(stretch))
    }

    /// The points that a whole route costs: at least one.
    pub fn cost(&self, route: &Route) -> usize {
        (self.moves(route) - ROUNDING).ceil().max(1.0) as usize
    }

    /// How far along a route some points go.
    pub fn reach(&self, route: &Route, points: usize) -> Inches {
        route.walk(|stretch| self.over(stretch) * points as f64).min(self.cap_left)
    }

    /// How far they go over open ground.
    pub fn furthest(&self, points: usize) -> Inches {
        (self.each * points as f64).min(self.cap_left)
    }
}
