//! How far one point moves a unit, and how far it may go in a turn.

use adelante_engine::Wall;

use crate::santa_anna::charts::{GunWeight, Movement, Rate};
use crate::santa_anna::prelude::*;
use crate::tabletop::going::{Route, Stretch, Surface};
use crate::tabletop::marks::ON_THE_SPOT;

/// A unit's rate when in good order.
pub fn full_rate(chart: &Movement, troop: &Troop) -> Rate {
    match (troop.arm(), troop.weapon().and_then(|weapon| weapon.gun)) {
        (Arm::Gun, Some(weight)) => {
            let row = if weight == GunWeight::Light { &chart.light_gun } else { &chart.heavy_gun };
            let rate = match troop.is.hitched {
                true => Rate { each: row.limbered, cap: chart.limbered_cap },
                false => {
                    Rate { each: row.a_man * troop.men.len().min(row.most_men.into()) as f64, cap: chart.by_hand_cap }
                }
            };
            let is_slow = weight == GunWeight::Siege || troop.has(Trait::OxDrawn) || troop.has(Trait::Improvised);
            if is_slow { Rate { each: chart.slow_gun.of(rate.each), cap: chart.slow_gun_cap } } else { rate }
        }
        (Arm::Horse, _) if troop.has(Trait::Irregular) => chart.irregular_horse,
        (Arm::Horse, _) => chart.horse,
        _ => chart.foot,
    }
}

/// A unit's means of getting along a route.
pub struct Pace<'a> {
    chart: &'a Movement,
    /// One move, in its present state.
    pub each: Inches,
    /// What is left of its cap for the turn.
    pub cap_left: Inches,
}

impl<'a> Pace<'a> {
    pub fn of(table: &'a Table, troop: &Troop) -> Self {
        let chart = &table.charts.movement;
        let Rate { each, cap } = full_rate(chart, troop);
        let each = match troop.nerve() {
            Nerve::Steady => each,
            Nerve::Wavering => chart.wavering.of(each),
            _ => chart.disordered.of(each),
        };
        Self { chart, each, cap_left: (cap - troop.this_turn.marched).max(0.0) }
    }

    /// The inches that one move covers. Getting over a low wall takes a whole one.
    fn over(&self, stretch: &Stretch) -> Inches {
        match stretch.surface {
            _ if stretch.is_over_wall => Wall::THICKNESS,
            Surface::Bad | Surface::Riverbed(_) => self.chart.rough.of(self.each),
            _ => self.each,
        }
    }

    pub fn moves(&self, route: &Route) -> f64 {
        route.turns(|stretch| self.over(stretch))
    }

    /// The points that a whole route costs: at least one.
    pub fn cost(&self, route: &Route) -> usize {
        (self.moves(route) - 1e-4).ceil().max(1.0) as usize
    }

    /// How far along a route some points go.
    pub fn reach(&self, route: &Route, points: usize) -> Inches {
        route.walk(|stretch| self.over(stretch) * points as f64).min(self.cap_left)
    }

    /// Adds the going to a preview.
    pub fn explain(&self, route: &Route, preview: &mut Preview) {
        preview.line("One point moves it", inches(self.each), Rule::Movement.key());
        let is_rough = |stretch: &&Stretch| !stretch.is_over_wall && self.over(stretch) < self.each;
        let rough: Inches = route.stretches.iter().filter(is_rough).map(|stretch| stretch.length).sum();
        if rough > ON_THE_SPOT {
            preview.line(
                format!("Rough ground, {}", inches(rough)),
                format!("× {}", self.chart.rough),
                Rule::Terrain.key(),
            );
        }
        if route.stretches.iter().any(|stretch| stretch.is_over_wall) {
            preview.line("A low wall", "a whole move", Rule::Terrain.key());
        }
    }
}
