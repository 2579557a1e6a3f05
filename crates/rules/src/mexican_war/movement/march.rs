//! One unit's move, with any change of formation.

use adelante_engine::Reach;

use super::pace::Pace;
use super::{Spent, check_square, lost_shot};
use crate::mexican_war::fire::shot::arms;
use crate::mexican_war::muster::formations;
use crate::mexican_war::prelude::*;
use crate::tabletop::deploy::{asking_formation, formation_in};
use crate::tabletop::frontage::{asking_frontage, explain_fire};
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Journey, plan};
use crate::tabletop::marks::{self, ON_THE_SPOT};
use crate::tabletop::placing::Placing;
use crate::tabletop::reach::Allowed;
use crate::tabletop::went::{Went, entering};

/// Slack on a share of a move, so that exactly half a move leaves exactly half.
pub const SHARE_SLACK: f64 = 1e-4;

pub fn offer(table: &Table, troop: &Troop) -> Choice {
    let help = match troop.arm() {
        _ if troop.is_officer() => "Units near him move more readily, and have his bonus to their morale.",
        Arm::Gun if !table.charts_of(troop).guns_move_and_fire => "If it moves or turns, it cannot fire this turn.",
        Arm::Gun => "It may still fire this turn, if it ends unlimbered.",
        _ => "One move a turn, of which a change of formation takes a share.",
    };
    let choice = Action::Move.choice(troop.subject(), Gesture::Drag, "Move", help).asking("To", FieldKind::Path);
    let formations = formations(troop.profile.kind);
    asking_frontage(asking_formation(choice, troop, formations), table, troop, formations)
}

/// A move as measured.
pub struct March {
    pub preview: Preview,
    pub spent: Spent,
    pub went: Went,
}

pub fn check(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let March { preview, spent, went } =
        measure(table, troop, order.path()?, formation_in(order, troop), order.frontage())?;
    Ok(Checked::new(preview).then(spent).then(went))
}

/// The share of a move that it takes to get into a formation.
fn cost_of_forming(table: &Table, troop: &Troop, formation: Formation) -> f64 {
    if formation == troop.formation { 0.0 } else { table.charts.movement.formation_change }
}

/// A move in words.
fn deed(table: &Table, troop: &Troop, placing: &Placing, distance: Inches, formed: Option<Formation>) -> String {
    let entered = placing.house.filter(|_| placing.house != troop.house);
    match (entered, formed.map(Formation::phrase), inches(distance)) {
        (Some(house), ..) => entering(table.ground.feature(house), distance),
        (None, Some(formation), _) if distance < ON_THE_SPOT => format!("formed {formation}"),
        (None, None, _) if distance < ON_THE_SPOT => "turned".into(),
        (None, Some(formation), far) => format!("formed {formation} and moved {far}"),
        (None, None, far) => format!("moved {far}"),
    }
}

/// A unit changes formation first, and moves at its new rate.
pub fn measure(
    table: &Table,
    troop: &Troop,
    path: (&[Point], Option<Heading>),
    formation: Formation,
    frontage: Option<u32>,
) -> Result<March, Refusal> {
    let (orders, pace) = (troop.orders.ok_or("It may not move now.")?, Pace::of(table, troop, formation));
    let change = cost_of_forming(table, troop, formation);
    let share = orders.left - change;
    if share < -SHARE_SLACK {
        return Err("It has too little of its move left to change formation.".into());
    }
    let journey = plan(table, troop, path, formation, |route| pace.moves(route))?;
    let journey = Journey { frontage, ..journey };
    let stop = journey.stop_within(table, pace.reach(&journey.route, share))?;
    let placing = stop.placing.clone().ok_or("There is nowhere to stop.")?;
    check_square(table, placing.formation, &placing.bases())?;
    let gone = Route::new(table, journey.route.path.truncated(stop.distance));

    let distance = inches(stop.distance);
    let deed = deed(table, troop, &placing, stop.distance, (change > 0.0).then_some(formation));
    let mut preview = Preview::new(format!("{}: move", troop.name));
    pace.explain(&gone, &mut preview);
    if orders.left < 1.0 {
        preview.line("Left of its move", percent(orders.left), Rule::Movement.key());
    }
    if change > 0.0 {
        preview.line(
            format!("Forming {}", formation.phrase()),
            format!("{} of it", percent(change)),
            Rule::Movement.key(),
        );
    }
    preview.line("Moves", &distance, Rule::Measuring.key());
    stop.explain(table, Rule::Movement.key(), &mut preview);
    let arrived = troop.placed(&placing);
    if troop.weapon().is_some() {
        explain_fire(table, &arrived, arms(table, &arrived), Rule::Fire.key(), &mut preview);
    }
    preview.risks.extend(lost_shot(table, troop));
    preview.marks = marks::of_move(&journey.route.path, &gone.path, &placing, distance);
    if troop.is_officer() {
        preview.marks.push(reach_of(table, &arrived));
    }

    let left = Orders { left: share - pace.moves(&gone), has_marched: true };
    let account = Rule::Movement.deed(troop, deed + &stop.hindrances(table));
    let went = Went { unit: troop.id, path: gone.path, placing, account };
    Ok(March { preview, spent: Spent(troop.entity, Some(left)), went })
}

/// Where what is left of its move takes it, after any change of formation.
pub fn reach(table: &Table, unit: UnitId, order: &Order) -> Vec<Reach> {
    let troop = table.troop(unit);
    let formation = formation_in(order, troop);
    let change = cost_of_forming(table, troop, formation);
    let (pace, share) = (Pace::of(table, troop, formation), troop.orders.map_or(0.0, |orders| orders.left - change));
    let allowed = Allowed {
        terms: Allowed::one_move(),
        longest: pace.full * share,
        enters_houses: formation != Formation::Square,
        turns: &|route| pace.moves(route),
        goes: &|route, _| pace.reach(route, share),
        may_only_retire: false,
    };
    if allowed.longest < ON_THE_SPOT { Vec::new() } else { allowed.chart(table, troop) }
}

/// The ground that an officer commands, measured from the edge of his base.
pub fn reach_of(table: &Table, officer: &Troop) -> Mark {
    let Some(base) = officer.bases().next() else { return Mark::Ghost(Vec::new()) };
    let (spine, reach) = (base.spine(), table.charts.officers_reach + base.size.radius());
    Mark::Area(adelante_geometry::Outline::hull([spine.from, spine.to], reach, 72), Tone::Guide)
}
