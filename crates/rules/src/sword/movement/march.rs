//! An ordinary move: roll the dice, and go as far along the path as they allow.

use adelante_engine::UnitId;

use super::allowance::{Allowance, MoveDice, Rolled};
use super::leaderless::{leaderless_risk, obeys};
use super::travel::Arrived;
use super::vehicles;
use crate::sword::Haul;
use crate::sword::fire::arms;
use crate::sword::muster::formations;
use crate::sword::prelude::*;
use crate::tabletop::deploy::{asking_formation, formation_in};
use crate::tabletop::frontage::{asking_frontage, explain_fire};
use crate::tabletop::going::{Route, Surface};
use crate::tabletop::hindrance::slowed_by;
use crate::tabletop::journey::{Ending, Journey, Stop, advances, plan};
use crate::tabletop::marks::{ON_THE_SPOT, length_and_chance};
use crate::tabletop::routing::starting_point;
use crate::tabletop::went::entering;

pub fn plugin(world: &mut World) {
    world.add_observer(roll_first);
    world.add_observer(march);
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let drag = |help| Action::Move.choice(troop.subject(), Gesture::Drag, "Move", help).asking("To", FieldKind::Path);
    match troop.arm() {
        Arm::Gun if !troop.moves_by_hand() => Vec::new(),
        Arm::Vehicle if !vehicles::can_drive(troop) => Vec::new(),
        Arm::Vehicle => vec![drag("It drives towards the spot, as far as it can this turn.")],
        _ if let Some(rolled) = &troop.rolled => {
            let drag = drag("It goes towards the spot, as far as its roll allows.");
            vec![asking_frontage(drag, table, troop, &[rolled.formation])]
        }
        _ => {
            let roll = Action::RollFirst.button(troop.subject(), "Roll first", "See the dice, then choose the path.");
            let drag = drag("It rolls its dice, and goes as far towards the spot as they allow.");
            let drag = asking_frontage(asking_pace(table, drag, troop), table, troop, formations(table, troop));
            vec![drag, asking_pace(table, roll, troop)]
        }
    }
}

/// Adds what must be declared before the dice are rolled: a formation, or whether a gun means to fire.
fn asking_pace(table: &Table, choice: Choice, troop: &Troop) -> Choice {
    if troop.arm() != Arm::Gun {
        return asking_formation(choice, troop, formations(table, troop));
    }
    let options = vec![(Haul::MoveAndFire.key(), "Move and fire".into()), (Haul::MoveOnly.key(), "Move only".into())];
    choice.asking("Pace", FieldKind::Option { options, usual: Haul::MoveAndFire.key() })
}

/// Says what a move in square, or a gun's move, means for the rest of the turn.
fn explain_pace(troop: &Troop, formation: Formation, dice: MoveDice, preview: &mut Preview) {
    if formation == Formation::Square {
        preview.line("A square", "has no flank or rear", Rule::Squares.key());
    }
    if troop.arm() == Arm::Gun {
        let fires = !(dice.costs_fire || troop.is.hauled);
        preview.line("This turn it", if fires { "may still fire" } else { "will not fire" }, Rule::GunsByHand.key());
    }
}

fn roll(table: &Table, hand: &mut Hand, troop: &Troop, dice: MoveDice) -> (Allowance, Vec<Roll>) {
    hand.commands.entity(troop.entity).insert_if(Hauled(table.turn), || dice.costs_fire);
    dice.roll(hand)
}

pub fn check_move(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let path = order.path()?;
    if let Some(drive) = troop.drive() {
        return vehicles::check_drive(table, troop, drive, path);
    }
    let chart = &table.charts.movement;
    let formation = troop.rolled.as_ref().map_or(formation_in(order, troop), |rolled| rolled.formation);
    let dice = MoveDice::ordered(table, troop, formation, order, starting_point(table, troop, path.0[0]));
    let likely = troop.rolled.as_ref().map_or(dice.average(), |rolled| rolled.allowance);
    let journey = plan(table, troop, path, formation, |route| likely.turns(chart, route))?;
    let journey = Journey { frontage: order.frontage(), ..journey };
    check_pinned(table, troop, &journey.route)?;

    let route = &journey.route;
    let most = troop.rolled.as_ref().map_or(f64::INFINITY, |rolled| rolled.allowance.reach(chart, route));
    let stop = journey.stop_within(table, most)?;
    let mut preview = preview_of(table, troop, &journey, &stop);
    explain_pace(troop, formation, dice, &mut preview);
    let tag = match &troop.rolled {
        Some(_) => {
            preview.line("Goes", inches(stop.distance), Rule::MovementDice.key());
            inches(stop.distance)
        }
        None if stop.distance < ON_THE_SPOT && troop.house.is_none() => {
            preview.headline = format!("{}: turn or re-form on the spot", troop.name);
            preview.risks.extend(leaderless_risk(troop));
            "on the spot".into()
        }
        None => {
            let chance = dice.chance_of_covering(chart, &Route::new(table, route.path.truncated(stop.distance)));
            let average = likely.reach(chart, route).min(stop.distance);
            preview.line("Dice", dice.describe(route), Rule::MovementDice.key());
            preview.line("An average roll goes", inches(average), Rule::MovementDice.key());
            let goal = if stop.stopped_by.is_some() { "Gets as far as it can" } else { "Gets all the way" };
            preview.odds = Some(Odds::new(goal, chance));
            preview.risks.extend(leaderless_risk(troop));
            preview.risks.extend(traffic_risk(table, troop, &journey, dice));
            preview.marks.retain(|mark| !matches!(mark, Mark::Route(_, Tone::Plan)));
            preview.marks.insert(0, Mark::Route(route.path.clone(), Tone::Beyond));
            preview.marks.insert(1, Mark::Route(route.path.truncated(average), Tone::Plan));
            length_and_chance(stop.distance, chance)
        }
    };
    preview.marks.push(Mark::Tag(route.path.pose_at(stop.distance / 2.0).at, tag));
    let allowance = troop.rolled.as_ref().map(|rolled| rolled.allowance);
    Ok(Checked::new(preview).then(March { journey, dice, allowance }).then(GoUsed::by(troop)))
}

/// The part of a move's preview that does not depend on how its length is found.
pub fn preview_of(table: &Table, troop: &Troop, journey: &Journey, stop: &Stop) -> Preview {
    let route = &journey.route;
    let mut preview = Preview::new(match (journey.ending, stop.placing.as_ref().and_then(|placing| placing.house)) {
        (Ending::Exit, _) => format!("{}: make for the table's edge", troop.name),
        (_, Some(house)) => format!("{}: move into {}", troop.name, table.ground.feature(house).title()),
        _ if troop.is_body_of_men() => format!("{}: move in {}", troop.name, journey.formation.phrase()),
        _ => format!("{}: move", troop.name),
    });
    preview.line(
        if route.is_all_road() { "Path, all by road" } else { "Path" },
        inches(route.path.length()),
        Rule::Measuring.key(),
    );
    let mut going = |label: &str, effect: &str, rule: Rule, length: Inches| {
        if length > ON_THE_SPOT {
            preview.line(format!("{label}, {}", inches(length)), effect, rule.key());
        }
    };
    going("Dunes or hills", "half speed", Rule::Terrain, route.length_over(|surface| surface == Surface::Slope));
    going("Riverbed", "a move to cross", Rule::Riverbeds, route.length_over(|s| matches!(s, Surface::Riverbed(_))));
    let past_wrecks = route.stretches.iter().filter(|stretch| stretch.is_past_wreck).map(|stretch| stretch.length);
    going("Past a wreck", "half speed", Rule::Wrecks, past_wrecks.filter(|_| troop.drive().is_none()).sum());
    stop.explain(table, Rule::Formations.key(), &mut preview);
    if let Some(placing) = &stop.placing {
        let mut arrived = troop.clone();
        placing.apply_to(&mut arrived.body);
        explain_fire(table, &arrived, arms(table, &arrived), Rule::Formations.key(), &mut preview);
    }
    preview.risks = super::travel::risks(journey, table, stop.distance);
    if !within(route.path.length(), stop.distance) {
        preview.marks.push(Mark::Route(route.path.clone(), Tone::Beyond));
    }
    preview.marks.push(Mark::Route(route.path.truncated(stop.distance), Tone::Plan));
    preview.marks.extend(stop.placing.as_ref().map(|placing| placing.ghost()));
    preview
}

/// A pinned unit may retire or turn, and never come nearer to the nearest enemy.
fn check_pinned(table: &Table, troop: &Troop, route: &Route) -> Result<(), Refusal> {
    if troop.is.pinned && advances(table, troop.side, &route.path) {
        Err("A pinned unit may retire, but not advance.".into())
    } else {
        Ok(())
    }
}

/// The chance that a unit marching on rolls too low to get past those who block the road.
fn traffic_risk(table: &Table, troop: &Troop, journey: &Journey, dice: MoveDice) -> Option<Odds> {
    troop.queued?;
    let needed = journey.least_reach(table)?;
    let chance =
        dice.chance_of_covering(&table.charts.movement, &Route::new(table, journey.route.path.truncated(needed)));
    (chance < 1.0 - 1e-9).then(|| Odds::new("Held up behind others, and those behind it too", 1.0 - chance))
}

pub fn check_roll_first(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let formation = formation_in(order, troop);
    let dice = MoveDice::ordered(table, troop, formation, order, starting_point(table, troop, troop.centre()));
    let mut preview = Preview::new(format!("{}: roll to move", troop.name));
    explain_pace(troop, formation, dice, &mut preview);
    preview.line("Dice", format!("{}D6", dice.count), Rule::MovementDice.key());
    if dice.road > 0 {
        preview.line("If it keeps to the road", format!("+{}D6", dice.road), Rule::MovementDice.key());
    }
    preview.line("An average roll goes", inches(dice.average().open), Rule::MovementDice.key());
    preview.risks.extend(leaderless_risk(troop));
    Ok(Checked::new(preview).then(RollFirst { unit: troop.id, dice, formation }))
}

#[derive(Event)]
struct RollFirst {
    unit: UnitId,
    dice: MoveDice,
    formation: Formation,
}

fn roll_first(order: On<RollFirst>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(order.unit);
    if !obeys(&mut hand, troop) {
        return hand.commands.trigger(GoUsed::by(troop));
    }
    let (allowance, rolls) = roll(&table, &mut hand, troop, order.dice);
    hand.commands.entity(troop.entity).insert(Rolled { allowance, formation: order.formation });
    let deed = format!("rolled {} to move", inches(allowance.open));
    hand.tell(Rule::MovementDice.deed(troop, deed).rolling(rolls));
}

#[derive(Event)]
struct March {
    journey: Journey,
    dice: MoveDice,
    /// What the dice gave, if they were rolled first.
    allowance: Option<Allowance>,
}

fn march(order: On<March>, umpire: Umpire, mut hand: Hand) {
    let (table, journey) = (umpire.table(), &order.journey);
    let troop = table.troop(journey.unit);
    let (allowance, rolls) = match order.allowance {
        Some(allowance) => (allowance, Vec::new()),
        None if obeys(&mut hand, troop) => roll(&table, &mut hand, troop, order.dice),
        None => return,
    };
    let reach = allowance.reach(&table.charts.movement, &journey.route);
    super::travel::make(journey, &table, &mut hand, reach, |stop| {
        Rule::MovementDice.says(tell_move(&table, troop, stop, slowed_by(&journey.route, reach))).rolling(rolls)
    });
    hand.commands.trigger(Arrived(troop.id));
}

/// A move in a sentence, with any words on the `going`.
pub fn tell_move(table: &Table, troop: &Troop, stop: &Stop, going: &str) -> String {
    let distance = inches(stop.distance);
    let Some(placing) = &stop.placing else {
        let obstacle = stop.stopped_by.map(|obstacle| obstacle.name(table));
        return match obstacle {
            Some(obstacle) if troop.queued.is_some() => {
                format!("{} could not come on, held up by {obstacle}.", troop.name)
            }
            Some(obstacle) => format!("{} could not move, held up by {obstacle}.", troop.name),
            None => format!("{} drove {distance} and left the table.", troop.name),
        };
    };
    let deed = match placing.house {
        Some(house) => entering(table.ground.feature(house), stop.distance),
        None if troop.queued.is_some() => format!("came {distance} onto the table"),
        None if stop.distance < ON_THE_SPOT && placing.formation == Formation::Square => "formed square".into(),
        None if stop.distance < ON_THE_SPOT => "re-formed on the spot".into(),
        None if troop.is_body_of_men() => format!("moved {distance} in {}", placing.formation.phrase()),
        None => format!("moved {distance}"),
    };
    format!("{} {deed}{going}{}.", troop.name, stop.hindrances(table))
}
