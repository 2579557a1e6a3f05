//! Movement dice, and how far they carry a unit along a route.

use adelante_engine::chance::{self, LeftOut};
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::terrain::going::{Stretch, Surface, surface_at};

use crate::charts::{Drive, Movement};
use crate::keys::Haul;
use crate::rules::prelude::*;

/// What a D6 shows on average.
pub const AVERAGE_FACE: f64 = 3.5;

/// The dice that a unit is about to roll for a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveDice {
    pub count: usize,
    /// Rolled apart, and only by a unit that starts on a road.
    pub road: usize,
    pub bad_terrain_drops: LeftOut,
    /// Whether a gun gives up its fire for them.
    pub costs_fire: bool,
}

/// Those dice as they fell.
pub struct MoveRoll {
    pub dice: Roll,
    pub road: Roll,
    pub allowance: Allowance,
}

impl MoveDice {
    fn new(table: &Table, chart: &Movement, troop: Troop, formation: Formation, start: Point) -> Self {
        let row = if troop.arm == Arm::Horse { &chart.horse } else { &chart.foot };
        let count = match formation {
            Formation::Line => row.line,
            Formation::Square => chart.square.dice,
            _ => row.loose,
        };
        Self {
            count: count.into(),
            road: if surface_at(&table.ground, start).is_road() { chart.road_dice.into() } else { 0 },
            bad_terrain_drops: troop.profile.kind().bad_terrain_drops.unwrap_or(troop.class().bad_terrain_drops),
            costs_fire: false,
        }
    }

    pub fn for_charge(table: &Table, chart: &Movement, troop: Troop, formation: Formation, start: Point) -> Self {
        let dice = Self::new(table, chart, troop, formation, start);
        Self { count: dice.count + usize::from(chart.charge_dice), ..dice }
    }

    /// For an ordinary move. A gun's order says whether it means to fire.
    pub fn for_move(
        table: &Table,
        chart: &Movement,
        troop: Troop,
        formation: Formation,
        order: &Order,
        start: Point,
    ) -> Self {
        let dice = Self::new(table, chart, troop, formation, start);
        match order.option().and_then(Haul::from_key) {
            Some(Haul::MoveAndFire) => Self { count: chart.guns.move_and_fire.into(), ..dice },
            Some(Haul::MoveOnly) => Self { count: chart.guns.move_only.into(), costs_fire: true, ..dice },
            None => dice,
        }
    }

    pub fn roll(self, unit: UnitId, commands: &mut RuleCommands) -> MoveRoll {
        let dice = commands.roll(unit, Throw::new("Move", self.count, D6).staking(Purpose::Movement, Hope::High));
        let road = commands.roll(unit, Throw::new("Road", self.road, D6).staking(Purpose::Movement, Hope::High));
        let dropped = match self.bad_terrain_drops {
            LeftOut::Highest => dice.values().max(),
            LeftOut::Lowest => dice.values().min(),
        };
        let open = f64::from(dice.total());
        let allowance =
            Allowance { open, road: open + f64::from(road.total()), bad: open - dropped.map_or(0.0, f64::from) };
        MoveRoll { dice, road, allowance }
    }

    /// The chances of each total, on some terms.
    fn totals(self, terms: Terms) -> Vec<f64> {
        match terms {
            Terms::Road => chance::total(self.count + self.road, D6),
            Terms::Open => chance::total(self.count, D6),
            Terms::Bad => chance::total_without(self.count, D6, self.bad_terrain_drops),
        }
    }

    /// The chance of getting to the end of a route.
    pub fn chance_of_covering(self, chart: &Movement, route: &Route) -> f64 {
        let totals = self.totals(Terms::of(route));
        let is_enough = |total: &usize| within(route.path.length(), route.walk(on_foot(chart, *total as f64)));
        (0..totals.len()).find(is_enough).map_or(0.0, |least| chance::at_least(&totals, least))
    }

    /// What an average roll allows.
    pub fn average(self) -> Allowance {
        Allowance {
            open: AVERAGE_FACE * self.count as f64,
            road: AVERAGE_FACE * (self.count + self.road) as f64,
            bad: chance::mean(&self.totals(Terms::Bad)),
        }
    }

    /// The most that a roll has at least this chance of allowing.
    pub fn with_chance(self, least: f64) -> Allowance {
        let most = |terms| {
            let totals = self.totals(terms);
            (0..totals.len()).rfind(|total| chance::at_least(&totals, *total) >= least - 1e-12).unwrap_or(0) as f64
        };
        Allowance { open: most(Terms::Open), road: most(Terms::Road), bad: most(Terms::Bad) }
    }
}

/// Which total of a roll a whole route is walked on.
pub enum Terms {
    Road,
    Open,
    Bad,
}

impl Terms {
    pub fn of(route: &Route) -> Self {
        match route.distance_to(|surface| surface == Surface::Bad) {
            Some(_) => Self::Bad,
            None if route.is_all_road() => Self::Road,
            None => Self::Open,
        }
    }
}

/// The inches that a roll gives, by the kind of path taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    pub open: Inches,
    /// For a move wholly on roads.
    pub road: Inches,
    /// For a move that enters bad terrain.
    bad: Inches,
}

impl Allowance {
    /// The same distance on any path, as for troops who are running.
    pub fn flat(distance: Inches) -> Self {
        Self { open: distance, road: distance, bad: distance }
    }

    /// How far along a route it goes. A unit always gets as far as the road's end or the bad terrain's edge
    /// if the better total would take it there.
    pub fn reach(self, chart: &Movement, route: &Route) -> Inches {
        let up_to =
            |total, limit: Option<Inches>| route.walk(on_foot(chart, total)).min(limit.unwrap_or(f64::INFINITY));
        let by_road = up_to(self.road, route.distance_to(|surface| !surface.is_road()));
        let in_the_open = up_to(self.open, route.distance_to(|surface| surface == Surface::Bad));
        by_road.max(in_the_open).max(up_to(self.bad, None))
    }

    /// How many such moves a whole route takes.
    pub fn turns(self, chart: &Movement, route: &Route) -> f64 {
        let total = match Terms::of(route) {
            Terms::Road => self.road,
            Terms::Open => self.open,
            Terms::Bad => self.bad,
        };
        route.turns(on_foot(chart, total))
    }
}

/// Dice rolled before the path is chosen, and the formation that they were rolled for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Rolled {
    pub allowance: Allowance,
    pub formation: Formation,
}

/// The inches that men cover in one move. Crossing a riverbed takes the whole move, whatever was rolled.
fn on_foot(chart: &Movement, total: Inches) -> impl Fn(&Stretch) -> Inches {
    move |stretch| {
        let pace = match stretch.surface {
            Surface::Riverbed(width) => width,
            Surface::Slope => total / chart.slope_cost,
            _ => total,
        };
        if stretch.is_past_wreck { pace / chart.wreck_cost } else { pace }
    }
}

/// The inches that a vehicle covers in one move.
pub fn on_wheels(drive: Drive) -> impl Fn(&Stretch) -> Inches {
    move |stretch| match stretch.surface {
        Surface::Road | Surface::Bridge => drive.road,
        Surface::Bad => drive.rough,
        _ => drive.open,
    }
}
