//! Moves, ladders and captured guns.

use std::fmt;

use adelante_geometry::within;
use adelante_tabletop::movement::ON_THE_SPOT;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::text::fire::explain_fire;
use adelante_tabletop::text::marks;
use adelante_tabletop::text::movement::{entering, explain_hindrances, hindrances};

use super::lanes;
use super::prelude::*;
use crate::components::Aimed;
use crate::rules::fire::Gunnery;
use crate::rules::movement::capture::GunCaptured;
use crate::rules::movement::ladders::{Scale, TooFewPointsToScale};
use crate::rules::movement::march::{CannotMove, Move, ReachLimit};
use crate::rules::movement::rate::Pace;

fn explain_going(pace: &Pace, route: &Route, preview: &mut Preview) {
    preview.line("One point moves it", inches(pace.each), Rule::Movement);
    let slow_going = route.stretches.iter().filter(|stretch| !stretch.is_over_wall && pace.over(stretch) < pace.each);
    let rough: f64 = slow_going.map(|stretch| stretch.length).sum();
    if rough > ON_THE_SPOT {
        preview.line(format!("Rough ground, {}", inches(rough)), format!("× {}", pace.in_rough), Rule::Terrain);
    }
    if route.stretches.iter().any(|stretch| stretch.is_over_wall) {
        preview.line("A low wall", "a whole move", Rule::Terrain);
    }
}

pub fn preview_move(
    InRef(order): InRef<Move>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    gunnery: Gunnery,
    held: PerUnit<Points>,
    aimed: Marked<Aimed>,
) -> Preview {
    let Move { moved, stop, pace, cost, .. } = order;
    let unit = table.unit(moved.unit);
    let verb = if order.is_on_the_spot { "turn or re-form" } else { "move" };
    let mut preview = Preview::new(format!("{}: {verb}", names.unit(unit.id)));
    preview.line("Path", inches(stop.distance), Rule::Measuring);
    explain_going(pace, &Route::new(&table, moved.path.clone()), &mut preview);
    if let Some(formation) = order.new_formation {
        preview.line(format!("Forming {}", formation.phrase()), points(1), Rule::Formations);
    }
    if within(pace.cap_left, stop.distance) {
        preview.line("Left of this turn's cap", inches(pace.cap_left), Rule::Movement);
    }
    explain_hindrances(stop, &names, Rule::Formations, &mut preview);

    let mut arrived = unit.clone();
    moved.placing.apply_to(&mut arrived);
    explain_fire(&table, &names, &arrived, &gunnery.arms(&table, &arrived), Rule::Formations, &mut preview);
    explain_cost(*cost, held.of(unit), Rule::Movement, &mut preview);
    if aimed.includes(unit) {
        preview.risks.push(Odds::new("Loses its aim", 1.0));
    }
    let tag = format!("{} · {}", inches(stop.distance), points(*cost));
    preview.prospects.extend(lanes::wedges_near(&table, &charts, &gunnery, &arrived));
    preview.prospects.extend(lanes::canister_near(&table, &charts, &gunnery, &arrived));
    preview.destination = moved.placing.bases();
    preview.marks = marks::of_move(&order.whole_path, &moved.path, &moved.placing, tag);
    preview
}

impl Loggable for Move {
    fn entry(&self, names: &Names) -> Event {
        let distance = self.stop.distance;
        let deed = match (self.moved.placing.house, self.new_formation) {
            (_, Some(formation)) if self.is_on_the_spot => format!("formed {}", formation.phrase()),
            (_, None) if self.is_on_the_spot => "turned".into(),
            (Some(house), _) => entering(house, distance, names),
            (None, Some(formation)) => format!("moved {} and formed {}", inches(distance), formation.phrase()),
            (None, None) => format!("moved {}", inches(distance)),
        };
        let deed = format!("{deed}{}, for {}", hindrances(&self.stop, names), points(self.cost));
        names.deed("moved", Rule::Movement, self.moved.unit, deed).showing(self.moved.willingly())
    }
}

impl fmt::Display for ReachLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(count) => f.write_str(&points(*count)),
            Self::Cap => f.write_str("This turn's cap"),
        }
    }
}

impl Worded for CannotMove {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::LastPointToForm => "Changing formation takes its last point, so it can only do that on the spot.",
            Self::AtCap => "It has moved as far as it may in one turn.",
            Self::NowhereToStop => "There is nowhere to stop.",
            Self::TowardsTheEnemy => "It will not move towards the enemy until it is steadied.",
        };
        reason.into()
    }
}

pub fn preview_scale(InRef(order): InRef<Scale>, names: Names) -> Preview {
    let mut preview = Preview::new(format!("{}: scale the wall", names.unit(order.moved.unit)));
    preview.line("Costs", points(order.cost), Rule::Terrain);
    preview.marks = vec![Mark::Route(order.moved.path.clone(), Tone::Plan), order.moved.placing.ghost()];
    preview
}

impl Loggable for Scale {
    fn entry(&self, names: &Names) -> Event {
        names
            .deed("scaled-wall", Rule::Terrain, self.moved.unit, "went over the wall by ladder")
            .showing(self.moved.willingly())
    }
}

impl Worded for TooFewPointsToScale {
    fn words(&self, _: &Names) -> String {
        format!("Scaling a wall takes {}.", points(self.cost))
    }
}

impl Loggable for GunCaptured {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("{} captured {}.", names.side(names.unit(self.captor).side), names.unit(self.gun));
        about(names, "captured", Rule::Guns, self.captor, text).with_target(self.gun).meaning(Gist::Captured)
    }
}
