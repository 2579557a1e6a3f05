//! Movement dice, and how far they carry a unit along a route.

use adelante_engine::chance::{self, LeftOut};

use crate::sword::Haul;
use crate::sword::charts::{Drive, Movement};
use crate::sword::prelude::*;
use crate::tabletop::going::{Route, Stretch, Surface, surface_at};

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

impl MoveDice {
    pub fn of(table: &Table, troop: &Troop, formation: Formation, is_charging: bool, start: Point) -> Self {
        let chart = &table.charts.movement;
        let row = if troop.arm() == Arm::Horse { &chart.horse } else { &chart.foot };
        let count = usize::from(match formation {
            Formation::Line => row.line,
            Formation::Square => chart.square.dice,
            _ => row.loose,
        });
        Self {
            count: count + if is_charging { chart.charge_dice.into() } else { 0 },
            road: if surface_at(&table.ground, start).is_road() { chart.road_dice.into() } else { 0 },
            bad_terrain_drops: troop.profile.kind.1.bad_terrain_drops.unwrap_or(troop.class().bad_terrain_drops),
            costs_fire: false,
        }
    }

    /// For an ordinary move. A gun's order says whether it means to fire.
    pub fn ordered(table: &Table, troop: &Troop, formation: Formation, order: &Order, start: Point) -> Self {
        let (dice, guns) = (Self::of(table, troop, formation, false, start), &table.charts.movement.guns);
        match order.option().and_then(Haul::from_key) {
            Some(Haul::MoveAndFire) => Self { count: guns.move_and_fire.into(), ..dice },
            Some(Haul::MoveOnly) => Self { count: guns.move_only.into(), costs_fire: true, ..dice },
            None => dice,
        }
    }

    pub fn roll(self, hand: &mut Hand) -> (Allowance, Vec<Roll>) {
        let (faces, road) = (hand.dice.roll_many(self.count, 6), hand.dice.roll_many(self.road, 6));
        let sum = |faces: &[u8]| faces.iter().copied().map(f64::from).sum::<f64>();
        let dropped = match self.bad_terrain_drops {
            LeftOut::Highest => faces.iter().max(),
            LeftOut::Lowest => faces.iter().min(),
        };
        let open = sum(&faces);
        let allowance =
            Allowance { open, road: open + sum(&road), bad: open - dropped.copied().map_or(0.0, f64::from) };
        let mut rolls = vec![Roll::new("Move", 6, &faces, |_| true).needing(inches(open))];
        if !road.is_empty() {
            rolls.push(
                Roll::new("Road", 6, &road, |_| true).needing(format!("{} if all by road", inches(allowance.road))),
            );
        }
        (allowance, rolls)
    }

    /// The chances of each total that counts on this route.
    pub fn totals(self, route: &Route) -> Vec<f64> {
        match Terms::of(route) {
            Terms::Road => chance::total(self.count + self.road, 6),
            Terms::Open => chance::total(self.count, 6),
            Terms::Bad => chance::total_without(self.count, 6, self.bad_terrain_drops),
        }
    }

    /// The chance of getting to the end of a route.
    pub fn chance_of_covering(self, chart: &Movement, route: &Route) -> f64 {
        let totals = self.totals(route);
        let is_enough = |total: &usize| within(route.path.length(), route.walk(on_foot(chart, *total as f64)));
        (0..totals.len()).find(is_enough).map_or(0.0, |least| chance::at_least(&totals, least))
    }

    /// What an average roll allows.
    pub fn average(self) -> Allowance {
        let bad = chance::mean(&chance::total_without(self.count, 6, self.bad_terrain_drops));
        Allowance { open: 3.5 * self.count as f64, road: 3.5 * (self.count + self.road) as f64, bad }
    }

    /// The most that a roll has at least this chance of allowing.
    pub fn with_chance(self, least: f64) -> Allowance {
        let most = |totals: Vec<f64>| {
            (0..totals.len()).rfind(|total| chance::at_least(&totals, *total) >= least - 1e-12).unwrap_or(0) as f64
        };
        Allowance {
            open: most(chance::total(self.count, 6)),
            road: most(chance::total(self.count + self.road, 6)),
            bad: most(chance::total_without(self.count, 6, self.bad_terrain_drops)),
        }
    }

    /// "3D6", with the road die or the dropped one that this route calls for.
    pub fn describe(self, route: &Route) -> String {
        match (Terms::of(route), self.bad_terrain_drops) {
            (Terms::Road, _) if self.road > 0 => format!("{}D6 + {}D6 road", self.count, self.road),
            (Terms::Bad, LeftOut::Highest) => format!("{}D6 less highest", self.count),
            (Terms::Bad, LeftOut::Lowest) => format!("{}D6 less lowest", self.count),
            _ => format!("{}D6", self.count),
        }
    }
}

/// Which total of a roll a whole route is walked on.
enum Terms {
    Road,
    Open,
    Bad,
}

impl Terms {
    fn of(route: &Route) -> Self {
        match route.distance_to(|surface| surface == Surface::Bad) {
            Some(_) => Self::Bad,
            None if route.is_all_road() => Self::Road,
            None => Self::Open,
        }
    }
}

/// The inches that a roll gives, by the kind of path taken.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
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
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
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
pub fn driving(drive: Drive) -> impl Fn(&Stretch) -> Inches {
    move |stretch| match stretch.surface {
        Surface::Road | Surface::Bridge => drive.road,
        Surface::Bad => drive.rough,
        _ => drive.open,
    }
}
