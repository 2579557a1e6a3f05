//! Who holds what, and how a battle ends. Every manual has the two sections that these events cite.

use adelante_engine::{Clock, Feature, Key, ObjectiveView, Outcome, TurnWord, words};

use super::field::{Field, Goal};
use super::prelude::*;
use super::routing::is_walled_off;

const OBJECTIVES: Key = Key::new("objectives");
const VICTORY: Key = Key::new("victory");

/// Who holds each of the goal's places.
#[derive(Resource, Clone, Debug, Serialize, Deserialize, PartialEq)]
pub struct Control(pub Vec<SideId>);

/// The last turn in which anything moved or was lost.
#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
pub struct LastStirred(pub u32);

/// Something moved or was lost.
#[derive(Event)]
pub struct Stirred;

pub fn plugin(world: &mut World) {
    let goal = world.resource::<Field>().goal.clone();
    world.insert_resource(Control(goal.map_or(Vec::new(), |goal| vec![goal.attacker.enemy(); goal.places.len()])));
    world.register_saved_resource::<Control>("control");
    world.register_saved_resource::<LastStirred>("last-stirred");
    world.init_resource::<LastStirred>();
    world.add_observer(|_: On<Stirred>, clock: Res<Clock>, mut last: ResMut<LastStirred>| last.0 = clock.turn);
}

/// Inside a village or a hill; touching anything else.
fn is_at(table: &Board<impl Mustered>, troop: &Body, place: &Feature) -> bool {
    match place.form {
        adelante_engine::Form::Area if place.kind != TerrainKind::Tower => {
            troop.bases().any(|base| place.outline.contains(base.at()))
        }
        _ => is_near(table, troop, place, table.drill.contact),
    }
}

/// Nothing is touched or contested through a tall wall.
pub fn is_near(table: &Board<impl Mustered>, troop: &Body, place: &Feature, limit: Inches) -> bool {
    let reaches =
        |base: Base| within(place.outline.gap_to(&base), limit) && !is_walled_off(&table.ground, place, base.at());
    place.outline.bounds().grown(limit + 0.1).meets(troop.bounds) && troop.bases().any(reaches)
}

/// A place goes to a side with a steady unit there and no steady enemy near, and stays with it until then.
/// A leader on his own is not a unit.
pub fn take_places(table: &Board<impl Mustered>, hand: &mut Hand, contested_within: Inches) {
    let steady = |side| table.army(side).filter(|troop| troop.is_fighting_force());
    hand_over_places(table, hand, |place, holder| {
        steady(holder.enemy()).any(|troop| is_at(table, troop, place))
            && !steady(holder).any(|troop| is_near(table, troop, place, contested_within))
    });
}

/// Gives the enemy each place that its holder has lost.
pub fn hand_over_places(table: &Board<impl Mustered>, hand: &mut Hand, has_lost: impl Fn(&Feature, SideId) -> bool) {
    let Some(goal) = &table.field.goal else { return };
    let mut control = table.control.clone();
    for (place, holder) in goal.places.iter().map(|id| table.ground.feature(*id)).zip(&mut control.0) {
        if has_lost(place, *holder) {
            *holder = holder.enemy();
            let text = format!("{} took control of {}.", table.side_name(*holder), place.title());
            hand.tell(adelante_engine::Event::new("told", OBJECTIVES, text).by(*holder));
        }
    }
    hand.commands.insert_resource(control);
}

/// Who has a prize; nobody, if it is a wreck.
pub fn prize_holder(prize: &Body) -> Option<SideId> {
    (!prize.is_wrecked && prize.gone != Some(Gone::Lost)).then_some(prize.side)
}

fn places(table: &Board<impl Mustered>, goal: &Goal, holder: SideId) -> String {
    let held = goal.places.iter().zip(&table.control.0).filter(|(_, side)| **side == holder);
    words::listed(held.map(|(place, _)| table.ground.feature(*place).title()))
}

pub fn won(winner: SideId, reason: String) -> Outcome {
    Outcome { winner: Some(winner), grade: "Victory".into(), reason }
}

pub fn drawn(reason: String) -> Outcome {
    Outcome { winner: None, grade: "Draw".into(), reason }
}

/// The attacker's result, if it holds every place.
pub fn attackers_win(table: &Board<impl Mustered>, goal: &Goal) -> Option<Outcome> {
    let holds = format!("{} holds {}", table.side_name(goal.attacker), places(table, goal, goal.attacker));
    let prizes = || goal.prizes.iter().map(|id| table.troop(*id));
    let is_total = !goal.prizes.is_empty() && prizes().all(|prize| prize_holder(prize) == Some(goal.attacker));
    table.control.0.iter().all(|holder| *holder == goal.attacker).then(|| match is_total {
        true => {
            let reason = format!("{holds}, and has captured {}.", words::listed(prizes().map(|prize| &prize.name)));
            Outcome { grade: "Total victory".into(), ..won(goal.attacker, reason) }
        }
        false => won(goal.attacker, format!("{holds}.")),
    })
}

/// Why there is no more time, if there is none.
pub fn time_up(
    table: &Board<impl Mustered>,
    word: TurnWord,
    last_stirred: &LastStirred,
    still_turns: u8,
) -> Option<String> {
    match table.turn {
        turn if turn >= table.field.last_turn => Some(format!("{} {turn} is over", words::capitalised(word.0))),
        turn if turn - last_stirred.0 >= still_turns.max(1).into() => {
            Some(format!("Nothing has stirred for {}", counted(still_turns.into(), word.0)))
        }
        _ => None,
    }
}

pub fn is_wiped_out(table: &Board<impl Mustered>, side: SideId) -> bool {
    !table.army(side).any(|troop| troop.is_in_play())
}

/// The result at the end of a turn, if there is one.
pub fn verdict(table: &Board<impl Mustered>, time_up: Option<String>) -> Option<Outcome> {
    let is_gone = |side: &SideId| is_wiped_out(table, *side);
    let wiped_out =
        |side: SideId| won(side.enemy(), format!("{} has nobody left in the field.", table.side_name(side)));
    match table.field.goal.as_deref() {
        _ if SideId::BOTH.iter().all(is_gone) => Some(drawn("Neither side has anybody left in the field.".into())),
        None => (SideId::BOTH.into_iter().find(is_gone).map(wiped_out))
            .or(time_up.map(|why| drawn(format!("{why}, and both sides are still in the field.")))),
        Some(goal) => attackers_win(table, goal).or(Some(goal.attacker).filter(is_gone).map(wiped_out)).or_else(|| {
            let defender = goal.attacker.enemy();
            let holds = format!("{} holds {}", table.side_name(defender), places(table, goal, defender));
            time_up.map(|why| won(defender, format!("{why}, and {holds}.")))
        }),
    }
}

pub fn end_battle(table: &Board<impl Mustered>, hand: &mut Hand, outcome: Outcome) {
    let result =
        outcome.winner.map_or(outcome.grade.clone(), |side| format!("{} for {}", outcome.grade, table.side_name(side)));
    hand.tell(
        adelante_engine::Event::new("told", VICTORY, format!("{result}. {}", outcome.reason)).showing(Happening::Ended),
    );
    hand.commands.insert_resource(outcome);
}

pub fn views(table: &Board<impl Mustered>) -> Vec<ObjectiveView> {
    let Some(goal) = &table.field.goal else { return Vec::new() };
    let places = goal.places.iter().zip(&table.control.0).map(|(place, holder)| ObjectiveView {
        name: table.ground.feature(*place).title().into(),
        place: Some(*place),
        prize: None,
        holder: Some(*holder),
    });
    let prizes = goal.prizes.iter().map(|id| table.troop(*id)).map(|prize| ObjectiveView {
        name: prize.name.clone(),
        place: None,
        prize: Some(prize.id),
        holder: prize_holder(prize),
    });
    places.chain(prizes).collect()
}
