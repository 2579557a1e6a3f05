//! Who holds what, and how a battle ends.

use adelante_engine::{Clock, Feature, Outcome, words};

use super::field::{Field, Goal};
use super::prelude::*;
use super::sequence::{Go, Stage};

/// Who holds each of the goal's places.
#[derive(Resource, Clone, Debug)]
pub struct Control(pub Vec<SideId>);

/// The last turn in which anything moved or was lost.
#[derive(Resource, Default)]
pub struct LastStirred(u32);

/// Something moved or was lost.
#[derive(Event)]
pub struct Stirred;

/// The attacker stops with a victory, or plays on.
#[derive(Event)]
struct Claimed(bool);

pub fn plugin(world: &mut World) {
    let goal = world.resource::<Field>().goal.clone();
    world.insert_resource(Control(goal.map_or(Vec::new(), |goal| vec![goal.attacker.enemy(); goal.places.len()])));
    world.init_resource::<LastStirred>();
    world.add_observer(|_: On<Stirred>, clock: Res<Clock>, mut last: ResMut<LastStirred>| last.0 = clock.turn);
    world.add_observer(claim);
}

/// Inside a village or a hill; touching anything else.
fn is_at(table: &Table, troop: &Troop, place: &Feature) -> bool {
    match place.form {
        adelante_engine::Form::Area if place.kind != TerrainKind::Tower => {
            troop.bases().any(|base| place.outline.contains(base.at()))
        }
        _ => is_near(troop, place, table.charts.movement.contact),
    }
}

fn is_near(troop: &Troop, place: &Feature, limit: Inches) -> bool {
    place.outline.bounds().grown(limit + 0.1).meets(troop.bounds)
        && troop.bases().any(|base| within(place.outline.gap_to(&base), limit))
}

/// A place goes to a side with a steady unit there and no steady enemy near, and stays with it until then.
pub fn take_places(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some(goal) = &table.field.goal else { return };
    let mut control = table.control.clone();
    for (place, holder) in goal.places.iter().map(|id| table.ground.feature(*id)).zip(&mut control.0) {
        let steady = |side| table.army(side).filter(|troop| troop.is_steady());
        if steady(holder.enemy()).any(|troop| is_at(&table, troop, place))
            && !steady(*holder).any(|troop| is_near(troop, place, table.charts.victory.contested_within))
        {
            *holder = holder.enemy();
            hand.tell(
                Rule::Objectives
                    .says(format!("{} took control of {}.", table.side_name(*holder), place.title()))
                    .by(*holder),
            );
        }
    }
    hand.commands.insert_resource(control);
}

/// Who has a prize; nobody, if it is a wreck.
pub fn prize_holder(prize: &Troop) -> Option<SideId> {
    (!prize.is.wrecked && prize.gone != Some(Gone::Lost)).then_some(prize.side)
}

fn places(table: &Table, goal: &Goal, holder: SideId) -> String {
    let held = goal.places.iter().zip(&table.control.0).filter(|(_, side)| **side == holder);
    words::listed(held.map(|(place, _)| table.ground.feature(*place).title()))
}

fn won(winner: SideId, grade: &str, reason: String) -> Outcome {
    Outcome { winner: Some(winner), grade: grade.into(), reason }
}

fn drawn(reason: String) -> Outcome {
    Outcome { winner: None, grade: "Draw".into(), reason }
}

/// The attacker's result, if it holds every place.
fn attackers_win(table: &Table, goal: &Goal) -> Option<Outcome> {
    let holds = format!("{} holds {}", table.side_name(goal.attacker), places(table, goal, goal.attacker));
    let prizes = || goal.prizes.iter().map(|id| table.troop(*id));
    let is_total = !goal.prizes.is_empty() && prizes().all(|prize| prize_holder(prize) == Some(goal.attacker));
    table.control.0.iter().all(|holder| *holder == goal.attacker).then(|| match is_total {
        true => won(
            goal.attacker,
            "Total victory",
            format!("{holds}, and has captured {}.", words::listed(prizes().map(|p| &p.name))),
        ),
        false => won(goal.attacker, "Victory", format!("{holds}.")),
    })
}

/// Whether every prize not yet taken still could be. One that has escaped needs a vehicle to chase it.
fn can_win_more(table: &Table, goal: &Goal) -> bool {
    let has_chaser = table
        .army(goal.attacker)
        .any(|troop| troop.drive().is_some() && troop.gone.is_none() && !troop.is.wrecked && !troop.is.immobile);
    let mut wanted = goal
        .prizes
        .iter()
        .map(|id| table.troop(*id))
        .filter(|prize| prize_holder(prize) != Some(goal.attacker))
        .peekable();
    wanted.peek().is_some() && wanted.all(|prize| prize_holder(prize).is_some() && (prize.gone.is_none() || has_chaser))
}

pub fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    let still_turns = u32::from(table.charts.victory.still_turns).max(1);
    let time_up = match table.turn {
        turn if turn >= table.field.last_turn => Some(format!("Turn {turn} is over")),
        turn if turn - last_stirred.0 >= still_turns => Some(format!("Nothing has stirred for {still_turns} turns")),
        _ => None,
    };
    let is_wiped_out = |side| !table.army(side).any(Troop::is_in_play);
    let wiped_out =
        |side: SideId| won(side.enemy(), "Victory", format!("{} has nobody left in the field.", table.side_name(side)));
    let outcome = match table.field.goal.as_deref() {
        _ if SideId::BOTH.into_iter().all(is_wiped_out) => {
            Some(drawn("Neither side has anybody left in the field.".into()))
        }
        None => (SideId::BOTH.into_iter().find(|side| is_wiped_out(*side)).map(wiped_out))
            .or(time_up.map(|why| drawn(format!("{why}, and both sides are still in the field.")))),
        Some(goal) => match attackers_win(&table, goal) {
            Some(_) if time_up.is_none() && can_win_more(&table, goal) && !is_wiped_out(goal.attacker) => {
                hand.commands.insert_resource(Go { side: goal.attacker, card: None });
                return hand.commands.insert_resource(Stage::Claim);
            }
            Some(outcome) => Some(outcome),
            None if is_wiped_out(goal.attacker) => Some(wiped_out(goal.attacker)),
            None => time_up.map(|why| {
                let defender = goal.attacker.enemy();
                won(
                    defender,
                    "Victory",
                    format!("{why}, and {} still holds {}.", table.side_name(defender), places(&table, goal, defender)),
                )
            }),
        },
    };
    conclude(&table, &mut hand, outcome);
}

/// Ends the battle, or else goes on to the next turn.
fn conclude(table: &Table, hand: &mut Hand, outcome: Option<Outcome>) {
    hand.commands.remove_resource::<Go>();
    let Some(outcome) = outcome else { return hand.commands.insert_resource(Stage::NewTurn) };
    let result =
        outcome.winner.map_or(outcome.grade.clone(), |side| format!("{} for {}", outcome.grade, table.side_name(side)));
    hand.tell(Rule::Victory.says(format!("{result}. {}", outcome.reason)).showing(Happening::Ended));
    hand.commands.insert_resource(outcome);
}

pub fn offer(attacker: &str) -> (String, Vec<Choice>) {
    let help = "Go on for the captures that would make it total. You must still hold every place at the end.";
    let choices = vec![
        Action::ClaimVictory.choice(Subject::Side, Gesture::PassAll, "Take the victory", "The battle ends now."),
        Action::PlayOn.button(Subject::Side, "Play on", help),
    ];
    (format!("{attacker} holds every objective: take the victory, or play on to make it total."), choices)
}

pub fn check_claim(stops: bool) -> Ruling {
    Ok(Checked::new(Preview::new(if stops { "End the battle with a victory" } else { "Play another turn" }))
        .then(Claimed(stops)))
}

fn claim(claimed: On<Claimed>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let outcome = table.field.goal.as_deref().filter(|_| claimed.0).and_then(|goal| attackers_win(&table, goal));
    conclude(&table, &mut hand, outcome);
}
