//! A move, for one low die.

use adelante_engine::Reach;

use super::dice::{self, Deed, Spent};
use super::muster::FORMATIONS;
use super::prelude::*;
use super::towns::{halt, town_under};
use super::victory::Shifted;
use crate::tabletop::deploy::{asking_formation, formation_in};
use crate::tabletop::frontage::asking_frontage;
use crate::tabletop::going::{Route, Stretch, Surface};
use crate::tabletop::journey::{Journey, plan};
use crate::tabletop::marks::{self, ON_THE_SPOT};
use crate::tabletop::reach::Allowed;
use crate::tabletop::routing::door;
use crate::tabletop::went::Went;

pub fn plugin(world: &mut World) {
    world.add_observer(go);
}

fn is_bad_going(surface: Surface) -> bool {
    matches!(surface, Surface::Bad | Surface::Slope | Surface::Riverbed(_))
}

/// How far a whole move goes over one kind of ground.
pub fn pace(charts: &Charts) -> impl Fn(&Stretch) -> Inches + Copy {
    let (distance, cost) = (charts.movement.distance, charts.movement.bad_going_cost);
    move |stretch| if is_bad_going(stretch.surface) { distance / cost } else { distance }
}

/// Adds a route's length and going to a preview.
pub fn explain(charts: &Charts, route: &Route, preview: &mut Preview) {
    let (length, bad) = (route.path.length(), route.length_over(is_bad_going));
    preview.line("Path", format!("{} of {}", inches(length), inches(charts.movement.distance)), Rule::Measuring.key());
    if bad >= ON_THE_SPOT {
        preview.line(format!("Bad going, × {}", charts.movement.bad_going_cost), inches(bad), Rule::Movement.key());
    }
}

pub fn offer(table: &Table, troop: &Troop) -> Choice {
    let help = "It takes one of its brigade's low dice, and may end on any facing.";
    let choice = Action::Move.choice(troop.subject(), Gesture::Drag, "Move", help).asking("To", FieldKind::Path);
    let choice = asking_frontage(asking_formation(choice, troop, FORMATIONS), table, troop, FORMATIONS);
    Choice { ration: dice::ration(table, troop, Deed::Move), ..choice }
}

pub fn check(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let (ground, pace, formation) = (&table.ground, pace(&table.charts), formation_in(order, troop));
    let (waypoints, facing) = order.path()?;
    // Nobody enters a single house, so a click on one means beside it.
    let outdoors =
        |at: &Point| ground.find(TerrainKind::House, *at).map_or(*at, |house| door(ground, house, troop.centre()));
    let waypoints: Vec<Point> = waypoints.iter().map(outdoors).collect();
    let journey = plan(table, troop, (&waypoints, facing), formation, |route| route.turns(pace))?;
    let journey = Journey { frontage: order.frontage(), ..journey };
    let (stop, placing) = halt(table, &journey, journey.route.walk(pace))?;
    let distance = stop.distance;
    let gone = Route::new(table, journey.route.path.truncated(distance));
    let town = town_under(ground, &placing.bases());
    let entered = town.filter(|_| town != troop.town).map(|town| ground.feature(town).title());

    let mut preview = Preview::new(match entered {
        Some(town) => format!("{}: move into {town}", troop.name),
        None if distance < ON_THE_SPOT => format!("{}: turn or re-form", troop.name),
        None => format!("{}: move", troop.name),
    });
    explain(&table.charts, &gone, &mut preview);
    stop.explain(table, Rule::Movement.key(), &mut preview);
    dice::explain(table, troop, Deed::Move, &mut preview);
    let left = troop.town.filter(|_| town != troop.town).map(|town| ground.feature(town).title());
    preview.risks.extend(left.map(|town| Odds::new(format!("Leaves {town}"), 1.0)));
    preview.marks = marks::of_move(&journey.route.path, &gone.path, &placing, inches(distance));
    let deed = match entered {
        Some(town) => format!("moved {} into {town}", inches(distance)),
        None if distance >= ON_THE_SPOT => format!("moved {}", inches(distance)),
        None if placing.formation != troop.formation => format!("formed {}", placing.formation.phrase()),
        None => "turned".into(),
    };
    let account = Rule::Movement.deed(troop, deed + &stop.hindrances(table));
    let went = Went { unit: troop.id, path: gone.path, placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, Deed::Move)).then(went))
}

pub fn reach(table: &Table, unit: UnitId, _: &Order) -> Vec<Reach> {
    let pace = pace(&table.charts);
    let allowed = Allowed {
        terms: Allowed::one_move(),
        longest: table.charts.movement.distance,
        enters_houses: false,
        turns: &|route| route.turns(pace),
        goes: &|route, _| route.walk(pace),
        may_only_retire: false,
    };
    allowed.chart(table, table.troop(unit))
}

fn go(went: On<Went>, mut hand: Hand) {
    went.carry_out(&mut hand);
    hand.commands.trigger(Shifted);
}
