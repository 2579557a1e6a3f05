//! How far one move takes a unit.

use adelante_tabletop::movement::route::Route;
use adelante_tabletop::terrain::going::{Stretch, Surface};

use crate::rules::prelude::*;

#[derive(Clone, Copy)]
pub struct Pace {
    /// A whole move over open ground.
    pub full: Inches,
    /// What rough ground leaves of it.
    pub rough: f64,
}

/// Answers how fast each unit is.
#[derive(SystemParam)]
pub struct Paces<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    hitched: Query<'w, 's, (), With<Hitched>>,
}

impl Paces<'_, '_> {
    /// As it is now drawn up.
    pub fn of(&self, unit: &Body) -> Pace {
        self.in_formation(unit, unit.formation)
    }

    pub fn in_formation(&self, unit: &Body, formation: Formation) -> Pace {
        let chart = &self.charts.movement;
        let full = match self.profiles.of(unit).gun() {
            Some(gun) if self.hitched.contains(unit.entity) => gun.limbered,
            Some(_) => chart.manhandled,
            None if unit.arm == Arm::Horse => chart.horse,
            None if formation == Formation::Column => chart.column,
            None if formation == Formation::Square => chart.square,
            None => chart.line,
        };
        Pace { full, rough: chart.rough }
    }

    /// No unit's move is longer than this.
    pub fn longest(&self) -> Inches {
        let chart = &self.charts.movement;
        let limbered = self.charts.weapons.values().filter_map(|weapon| weapon.gun).map(|gun| gun.limbered);
        limbered.chain([chart.line, chart.column, chart.square, chart.horse, chart.manhandled]).fold(0.0, f64::max)
    }
}

impl Pace {
    /// The share of a move that a route takes.
    pub fn share_for(self, route: &Route) -> f64 {
        route.turns(|stretch| self.over(stretch))
    }

    /// How far along a route some share of a move goes.
    pub fn reach(self, route: &Route, share: f64) -> Inches {
        if share > 0.0 { route.walk(|stretch| self.over(stretch) * share) } else { 0.0 }
    }

    fn over(self, stretch: &Stretch) -> Inches {
        if is_rough(stretch.surface) { self.full * self.rough } else { self.full }
    }
}

pub fn is_rough(surface: Surface) -> bool {
    matches!(surface, Surface::Bad | Surface::Riverbed(_))
}
