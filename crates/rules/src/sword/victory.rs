//! The end of a turn, and the attacker's choice to play on for a total victory.

use adelante_engine::Outcome;

use super::prelude::*;
use super::sequence::{Go, Stage, TURN};
use crate::tabletop::field::Goal;
use crate::tabletop::objectives::{
    self, LastStirred, attackers_win, end_battle, is_wiped_out, prize_holder, time_up, verdict, won,
};

/// The special rule of a side that has nowhere to run, and is beaten when its last man falls.
pub const LAST_STAND: &str = "last-stand";

/// The attacker stops with a victory, or plays on.
#[derive(Event)]
struct Claimed(bool);

pub fn plugin(world: &mut World) {
    world.add_observer(claim);
}

/// Whether every prize not yet taken still could be. One that has escaped needs a vehicle to chase it.
fn can_win_more(table: &Table, goal: &Goal) -> bool {
    let has_chaser = table
        .army(goal.attacker)
        .any(|troop| troop.drive().is_some() && troop.gone.is_none() && !troop.is_wrecked && !troop.is.immobile);
    let mut wanted = goal
        .prizes
        .iter()
        .map(|id| table.troop(*id))
        .filter(|prize| prize_holder(prize) != Some(goal.attacker))
        .peekable();
    wanted.peek().is_some() && wanted.all(|prize| prize_holder(prize).is_some() && (prize.gone.is_none() || has_chaser))
}

pub fn take_places(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    objectives::take_places(&table, &mut hand, table.charts.victory.contested_within);
}

pub fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    let time_up = time_up(&table, TURN, &last_stirred, table.charts.victory.still_turns);
    let may_play_on = |goal: &&Goal| {
        time_up.is_none()
            && attackers_win(&table, goal).is_some()
            && can_win_more(&table, goal)
            && !is_wiped_out(&table, goal.attacker)
    };
    if let Some(outcome) = overwhelmed(&table) {
        return conclude(&table, &mut hand, Some(outcome));
    }
    match table.field.goal.as_deref().filter(may_play_on) {
        Some(goal) => {
            hand.commands.insert_resource(Go { side: goal.attacker, card: None });
            hand.commands.insert_resource(Stage::Claim);
        }
        None => conclude(&table, &mut hand, verdict(&table, time_up)),
    }
}

/// The result if a last stand has fallen, whoever holds the ground.
fn overwhelmed(table: &Table) -> Option<Outcome> {
    let has_fallen = |side: &SideId| {
        table.makes_last_stand(*side) && is_wiped_out(table, *side) && !is_wiped_out(table, side.enemy())
    };
    SideId::BOTH
        .into_iter()
        .find(has_fallen)
        .map(|side| won(side.enemy(), format!("The last stand of {} is over.", table.side_name(side))))
}

/// Ends the battle, or else goes on to the next turn.
fn conclude(table: &Table, hand: &mut Hand, outcome: Option<Outcome>) {
    hand.commands.remove_resource::<Go>();
    match outcome {
        Some(outcome) => end_battle(table, hand, outcome),
        None => hand.commands.insert_resource(Stage::NewTurn),
    }
}

pub fn offer(attacker: &str) -> (String, Vec<Choice>) {
    let help = "Go on for the captures that would make it total. You must still hold every place at the end.";
    let choices = vec![
        Action::ClaimVictory.choice(Subject::Side, Gesture::PassAll, "Take the victory", "The battle ends now."),
        Action::PlayOn.button(Subject::Side, "Play on", help).answering("With a victory in hand"),
    ];
    (format!("{attacker} holds every objective: take the victory, or play on to make it total."), choices)
}

pub fn check_claim(stops: bool) -> Ruling {
    let mut preview = Preview::new(if stops { "End the battle with a victory" } else { "Play another turn" });
    preview.risks.extend(stops.then(|| Odds::new("Gives up the chance of a total victory", 1.0)));
    Ok(Checked::new(preview).then(Claimed(stops)))
}

fn claim(claimed: On<Claimed>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let outcome = table.field.goal.as_deref().filter(|_| claimed.0).and_then(|goal| attackers_win(&table, goal));
    conclude(&table, &mut hand, outcome);
}
