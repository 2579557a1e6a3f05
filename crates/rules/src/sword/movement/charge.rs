//! Charges: name the target, roll an extra die, and go the whole distance.

use adelante_engine::UnitId;

use super::allowance::MoveDice;
use super::leaderless::{leaderless_risk, obeys};
use super::storm::escalade;
use super::travel::Arrived;
use crate::sword::melee;
use crate::sword::muster::FORMATIONS;
use crate::sword::prelude::*;
use crate::tabletop::approach::{approach, is_parted_by_wall};
use crate::tabletop::deploy::{asking_formation, formation_in};
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey, Stop};
use crate::tabletop::marks;
use crate::tabletop::placing::Obstacle;

/// A charger that the ground or other troops hold back by more than this has not reached.
const CROWDED_OUT: Inches = 3.0;

pub fn plugin(world: &mut World) {
    world.add_observer(charge);
}

/// The longest charge that any roll could give a unit.
fn longest(table: &Table, troop: &Troop) -> Inches {
    let dice = FORMATIONS.map(|formation| MoveDice::of(table, troop, formation, true, troop.centre()));
    dice.iter().map(|dice| (dice.count + dice.road) * 6).max().unwrap_or(0) as f64
}

/// In words that can follow the target's name.
fn why_not(table: &Table, troop: &Troop, target: &Troop, longest: Inches) -> Option<&'static str> {
    match target.arm() {
        _ if target.side == troop.side => Some("that is your own side."),
        _ if !target.is_present() => Some("nobody is there to charge. Move up to it to capture it."),
        _ if target.towed_by.is_some() => Some("its crew is aboard the vehicle."),
        Arm::Vehicle if target.is_armoured() => Some("men cannot hurt an armoured vehicle."),
        _ if target.house.is_some() && troop.arm() == Arm::Horse => Some("horse cannot charge a house."),
        _ if !troop.is_near(&table.ground, longest, target) => Some("too far for any roll to reach."),
        _ => None,
    }
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let longest = (troop.is_body_of_men() && !troop.is.pinned).then(|| longest(table, troop))?;
    let targets = table.enemies_of(troop.side).filter(|target| why_not(table, troop, target, longest).is_none());
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    let help = "It rolls an extra die and runs at the enemy. It does not fire this turn.";
    let choice = Action::Charge.choice(troop.subject(), Gesture::Attack, "Charge", help);
    (!targets.is_empty())
        .then(|| asking_formation(choice.asking("Target", FieldKind::Unit(targets)), troop, &FORMATIONS))
}

pub fn check(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let (target, formation) = (table.named_in(order)?, formation_in(order, troop));
    if let Some(reason) = why_not(table, troop, target, longest(table, troop)) {
        return Err(format!("{}: {reason}", target.name).into());
    }
    let dice_from = |start| MoveDice::of(table, troop, formation, true, start);
    let turns = |route: &Route| dice_from(route.path.start()).average().turns(&table.charts.movement, route);
    let by_ground = approach(table, troop, target, turns).map(|route| (route, None));
    let by_wall = escalade(table, troop, target, turns).map(|(route, top)| (route, Some(top)));
    let (route, over_wall) = min_by_score(by_ground.into_iter().chain(by_wall), |(route, _)| turns(route))
        .ok_or_else(|| format!("There is no way through to {}.", target.name))?;
    let (dice, length) = (dice_from(route.path.start()), route.path.length());
    let chance = dice.chance_of_covering(&table.charts.movement, &route);
    if chance <= 0.0 {
        return Err(format!("The way to {} is {} long: no roll can reach.", target.name, inches(length)).into());
    }
    let facing = if formation == Formation::Column { Facing::Onward } else { Facing::Towards(target.centre()) };
    let journey = Journey::new(troop, route, formation, facing);
    let halt = halting_distance(table, &journey);
    // A unit already at the enemy's throat charges from where it stands.
    let stop = journey.stop_within(table, halt).or_else(|refusal| match within(length, CROWDED_OUT) {
        true => Ok(Stop::standstill(None)),
        false => Err(refusal),
    })?;
    let arrives_on = stop.placing.as_ref().map_or_else(|| troop.bases().collect(), |placing| placing.bases());
    let is_walled_off = over_wall.is_none() && is_parted_by_wall(&table.ground, &arrives_on, target);
    if !within(halt - stop.distance, CROWDED_OUT) || is_walled_off {
        return Err(format!("There is no room to get at {}.", target.name).into());
    }

    let mut preview = Preview::new(format!("{}: charge {}", troop.name, target.name));
    match over_wall {
        Some(_) => preview.line("To the foot of the wall", inches(length), Rule::Storming.key()),
        None => preview.line("To contact", inches(length), Rule::Charges.key()),
    }
    preview.line("Dice", dice.describe(&journey.route), Rule::Charges.key());
    if troop.arm() == Arm::Foot {
        preview.line("Stragglers", "1D6", Rule::Charges.key());
    }
    stop.reached().explain(table, Rule::Formations.key(), &mut preview);
    preview.risks = super::travel::risks(&journey, table, stop.distance);
    preview.risks.extend(leaderless_risk(troop));
    let charging = Charging { target: target.id, from: troop.centre(), stragglers: 0, over_wall };
    // The ground may not let it form as it was ordered to.
    let arrives_in = stop.placing.as_ref().map_or(troop.formation, |placing| placing.formation);
    melee::add_to_preview(table, troop, arrives_in, charging, &mut preview);
    preview.odds = Some(Odds::new("Reaches", chance));
    preview.marks = marks::of_charge(&journey.route.path, stop.placing.as_ref(), length, chance);
    Ok(Checked::new(preview).then(Charge { journey, dice, charging }).then(GoUsed::by(troop)))
}

/// A charger that reaches halts just short until the melee phase.
fn halting_distance(table: &Table, journey: &Journey) -> Inches {
    (journey.route.path.length() - table.charts.movement.keep_off).max(0.0)
}

#[derive(Event)]
struct Charge {
    journey: Journey,
    dice: MoveDice,
    /// What it will be doing if it reaches, before any stragglers are counted.
    charging: Charging,
}

fn charge(order: On<Charge>, umpire: Umpire, mut hand: Hand) {
    let (table, journey) = (umpire.table(), &order.journey);
    let (troop, target) = (table.troop(journey.unit), table.troop(order.charging.target));
    if !obeys(&mut hand, troop) {
        return;
    }
    let (allowance, mut rolls) = order.dice.roll(&mut hand);
    let (reach, needed) = (allowance.reach(&table.charts.movement, &journey.route), journey.route.path.length());
    let reaches = within(needed, reach);
    let mut stragglers = 0;
    if reaches && troop.arm() == Arm::Foot {
        let face = hand.dice.roll(6);
        stragglers = usize::from(face).min(troop.men.len() - 1);
        rolls.push(Roll::new("Stragglers", 6, &[face], |_| true).needing(format!("{stragglers} will miss the melee")));
    }
    let crossed =
        super::travel::make(journey, &table, &mut hand, reach.min(halting_distance(&table, journey)), |stop| {
            let result =
                if reaches { "and reached".into() } else { format!("and fell {} short", inches(needed - reach)) };
            let (rule, deed) = match order.charging.over_wall {
                Some(_) => (Rule::Storming, "stormed the wall held by"),
                None => (Rule::Charges, "charged"),
            };
            let is_at_target = reaches || stop.stopped_by == Some(Obstacle::Enemy(target.id));
            let hindrances = if is_at_target { stop.reached().hindrances(&table) } else { stop.hindrances(&table) };
            let deed = format!("{deed} {}, {} off, {result}{hindrances}", target.name, inches(needed));
            rule.deed(troop, deed).rolling(rolls)
        });
    hand.commands.entity(troop.entity).insert(HasCharged(table.turn));
    if reaches && (crossed.is_some() || within(needed, CROWDED_OUT)) {
        hand.commands.entity(troop.entity).insert(Charging { stragglers, ..order.charging });
    }
    hand.commands.trigger(Arrived(troop.id));
}
