//! How far one move takes a unit.

use crate::mexican_war::prelude::*;
use crate::tabletop::going::{Route, Stretch, Surface};
use crate::tabletop::marks::ON_THE_SPOT;

pub struct Pace {
    /// A whole move over open ground.
    pub full: Inches,
    rough: f64,
}

impl Pace {
    pub fn of(table: &Table, troop: &Troop, formation: Formation) -> Self {
        let chart = &table.charts.movement;
        let full = match (troop.weapon().and_then(|weapon| weapon.gun), troop.arm(), formation) {
            (Some(gun), ..) if troop.is.hitched => gun.limbered,
            (Some(_), ..) => chart.manhandled,
            (_, Arm::Horse, _) => chart.horse,
            (.., Formation::Column) => chart.column,
            (.., Formation::Square) => chart.square,
            _ => chart.line,
        };
        Self { full, rough: chart.rough }
    }

    fn over(&self, stretch: &Stretch) -> Inches {
        if is_rough(stretch.surface) { self.full * self.rough } else { self.full }
    }

    /// The share of a move that a route takes.
    pub fn moves(&self, route: &Route) -> f64 {
        route.turns(|stretch| self.over(stretch))
    }

    /// How far along a route some share of a move goes.
    pub fn reach(&self, route: &Route, share: f64) -> Inches {
        if share > 0.0 { route.walk(|stretch| self.over(stretch) * share) } else { 0.0 }
    }

    /// Adds the going to a preview.
    pub fn explain(&self, route: &Route, preview: &mut Preview) {
        preview.line("A whole move", inches(self.full), Rule::Movement.key());
        let rough = route.length_over(is_rough);
        if rough > ON_THE_SPOT {
            preview.line(format!("Rough ground, {}", inches(rough)), format!("× {}", self.rough), Rule::Movement.key());
        }
    }
}

fn is_rough(surface: Surface) -> bool {
    matches!(surface, Surface::Bad | Surface::Riverbed(_))
}
