//! Moves, a point each, and scaling a wall by ladder.

use adelante_engine::Reach;
use adelante_engine::components::Unit;

use super::rate::Pace;
use crate::santa_anna::fire::shot::arms;
use crate::santa_anna::prelude::*;
use crate::tabletop::deploy::{asking_formation, formation_in};
use crate::tabletop::frontage::{asking_frontage, explain_fire};
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Journey, advances, plan};
use crate::tabletop::marks::{self, ON_THE_SPOT};
use crate::tabletop::placing::Placing;
use crate::tabletop::reach::Allowed;
use crate::tabletop::walls::{over_the_wall, tall_wall_beside};
use crate::tabletop::went::{Went, entering};

/// How many of a move's first points have a reach of their own, besides its last.
const POINTS_SHOWN: usize = 2;

/// A move that costs no points, and does not count against the cap.
#[derive(Event)]
pub struct Forced(pub Went);

#[derive(Event)]
struct Halted(UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(march);
    world.add_observer(force);
    world.add_observer(capture_guns);
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let help = "It spends as many points as the path needs, and one more to change formation.";
    let choice = Action::Move.choice(troop.subject(), Gesture::Drag, "Move", help).asking("To", FieldKind::Path);
    let mut allowed = troop.formations();
    allowed.extend((troop.formation == Formation::Mob).then_some(Formation::Mob));
    let can_form = troop.nerve() < Nerve::Broken && !troop.is_only_leaders();
    let forming = |choice| asking_frontage(asking_formation(choice, troop, &allowed), table, troop, &allowed);
    let mut choices = vec![if can_form { forming(choice) } else { choice }];
    if troop.has(Trait::Ladders) && troop.nerve() < Nerve::Wavering && tall_wall_beside(table, troop).is_some() {
        choices.push(Action::Scale.button(
            troop.subject(),
            "Scale the wall",
            "Over by ladder, where nobody defends it.",
        ));
    }
    choices
}

/// A wavering or broken unit may not come nearer to the enemy.
fn check_not_advancing(table: &Table, troop: &Troop, path: &Path) -> Result<(), Refusal> {
    match troop.nerve() >= Nerve::Wavering && advances(table, troop.side, path) {
        true => Err("It will not move towards the enemy until it is steadied.".into()),
        false => Ok(()),
    }
}

/// A move in words. It has no `distance` if it is on the spot.
fn deed(table: &Table, placing: &Placing, distance: Option<Inches>, formed: Option<Formation>) -> String {
    match (distance, placing.house, formed.map(Formation::phrase)) {
        (None, _, Some(formation)) => format!("formed {formation}"),
        (None, _, None) => "turned".into(),
        (Some(distance), Some(house), _) => entering(table.ground.feature(house), distance),
        (Some(distance), None, Some(formation)) => format!("moved {} and formed {formation}", inches(distance)),
        (Some(distance), None, None) => format!("moved {}", inches(distance)),
    }
}

pub fn check(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let (pace, formation) = (Pace::of(table, troop), formation_in(order, troop));
    let journey = plan(table, troop, order.path()?, formation, |route| pace.moves(route))?;
    let journey = Journey { frontage: order.frontage(), ..journey };
    let (route, reforming) = (&journey.route, usize::from(formation != troop.formation));
    let points = troop.points.count - reforming;
    let reach = if points == 0 { 0.0 } else { pace.reach(route, points) };
    if reach < ON_THE_SPOT && route.path.length() >= ON_THE_SPOT {
        return Err(match points {
            0 => "Changing formation takes its last point, so it can only do that on the spot.",
            _ => "It has moved as far as it may in one turn.",
        }
        .into());
    }
    let stop = journey.stop_within(table, reach)?;
    let placing = stop.placing.clone().ok_or("There is nowhere to stop.")?;
    let gone = Route::new(table, route.path.truncated(stop.distance));
    check_not_advancing(table, troop, &gone.path)?;
    let is_on_the_spot = stop.distance < ON_THE_SPOT && placing.house == troop.house;
    let cost = if is_on_the_spot { 1 } else { (pace.cost(&gone) + reforming).min(troop.points.count) };

    let deed = deed(table, &placing, (!is_on_the_spot).then_some(stop.distance), (reforming > 0).then_some(formation));
    let mut preview =
        Preview::new(format!("{}: {}", troop.name, if is_on_the_spot { "turn or re-form" } else { "move" }));
    preview.line("Path", inches(stop.distance), Rule::Measuring.key());
    pace.explain(&gone, &mut preview);
    if reforming > 0 {
        preview.line(format!("Forming {}", formation.phrase()), "1 point", Rule::Formations.key());
    }
    if within(pace.cap_left, stop.distance) {
        preview.line("Left of this turn's cap", inches(pace.cap_left), Rule::Movement.key());
    }
    stop.explain(table, Rule::Formations.key(), &mut preview);
    let mut arrived = troop.clone();
    placing.apply_to(&mut arrived.body);
    explain_fire(table, &arrived, arms(table, &arrived), Rule::Formations.key(), &mut preview);
    preview.line("Costs", format!("{cost} of {}", counted(troop.points.count, "point")), Rule::Movement.key());
    preview.risks.extend(troop.is.aimed.then(|| Odds::new("Loses its aim", 1.0)));
    let tag = format!("{} · {}", inches(stop.distance), counted(cost, "point"));
    preview.marks = marks::of_move(&route.path, &gone.path, &placing, tag);
    let account =
        Rule::Movement.deed(troop, format!("{deed}{}, for {}", stop.hindrances(table), counted(cost, "point")));
    let went = Went { unit: troop.id, path: gone.path, placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, cost)).then(went))
}

/// Where its first few points take it, and where all that it can use do.
pub fn reach(table: &Table, unit: UnitId, order: &Order) -> Vec<Reach> {
    let troop = table.troop(unit);
    let (pace, reforming) = (Pace::of(table, troop), usize::from(formation_in(order, troop) != troop.formation));
    let most = troop.points.count.saturating_sub(reforming);
    let is_short_of_cap = |points: &usize| *points <= POINTS_SHOWN && pace.each * (*points as f64) < pace.cap_left;
    let points: Vec<usize> = (1..=most).filter(|points| *points == most || is_short_of_cap(points)).collect();
    let longest = (pace.each * most as f64).min(pace.cap_left);
    let label = |points: usize| match pace.each * points as f64 > pace.cap_left {
        true => "This turn's cap".into(),
        false => counted(points + reforming, "point"),
    };
    let allowed = Allowed {
        terms: points.iter().map(|points| (label(*points), 1.0)).collect(),
        longest,
        enters_houses: true,
        turns: &|route| pace.moves(route),
        goes: &|route, terms| pace.reach(route, points[terms]),
        may_only_retire: troop.nerve() >= Nerve::Wavering,
    };
    if longest < ON_THE_SPOT { Vec::new() } else { allowed.chart(table, troop) }
}

pub fn check_scale(table: &Table, troop: &Troop) -> Ruling {
    let cost = usize::from(table.charts.movement.ladder_points);
    if troop.points.count < cost {
        return Err(format!("Scaling a wall takes {}.", counted(cost, "point")).into());
    }
    let (placing, path) = over_the_wall(table, troop)?;
    let mut preview = Preview::new(format!("{}: scale the wall", troop.name));
    preview.line("Costs", counted(cost, "point"), Rule::Terrain.key());
    preview.marks = vec![Mark::Route(path.clone(), Tone::Plan), placing.ghost()];
    let account = Rule::Terrain.deed(troop, "went over the wall by ladder");
    let went = Went { unit: troop.id, path, placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, cost)).then(went))
}

fn march(went: On<Went>, umpire: Umpire, mut hand: Hand) {
    go(&umpire.table(), &mut hand, &went, went.path.length());
}

fn force(forced: On<Forced>, umpire: Umpire, mut hand: Hand) {
    go(&umpire.table(), &mut hand, &forced.0, 0.0);
}

/// Any move spoils an aim, and gets men to their feet. `marched` is how much of it counts against the cap.
fn go(table: &Table, hand: &mut Hand, went: &Went, marched: Inches) {
    let (troop, travelled) = (table.troop(went.unit), went.path.length());
    went.carry_out(hand);
    hand.commands.entity(troop.entity).remove::<(Aimed, Prone)>();
    hand.change(troop.entity, move |turn: &mut ThisTurn| {
        turn.travelled += travelled;
        turn.marched += marched;
    });
    hand.commands.trigger(Halted(troop.id));
}

/// A gun with no crew falls to any steady unit that touches it.
fn capture_guns(halted: On<Halted>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(halted.0);
    let abandoned = table.army(troop.side.enemy()).filter(|gun| gun.is_abandoned() && troop.is_steady());
    for gun in abandoned.filter(|gun| troop.touches(&table.ground, table.drill.contact, gun)) {
        capture(&table, &mut hand, gun);
    }
}

pub fn capture(table: &Table, hand: &mut Hand, gun: &Troop) {
    let side = gun.side.enemy();
    hand.change(gun.entity, move |unit: &mut Unit| unit.side = side);
    hand.tell(Rule::Guns.says(format!("{} captured {}.", table.side_name(side), gun.name)).by(side));
}
