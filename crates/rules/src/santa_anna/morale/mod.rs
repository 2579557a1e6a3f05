//! Morale: a turn's casualties against the leaders' rating give disorder, wavering, a break or a rout.

pub mod rally;
mod ring;
mod running;
mod search;
mod withdrawal;

use adelante_engine::chance;
pub use running::{gives_up, routers_run, surrender};
use withdrawal::{Retreat, Withdrawal};

use super::casualties::Attack;
use super::charts::Shelter;
use super::fire::shelter;
use super::movement::rate::full_rate;
use super::prelude::*;
use crate::tabletop::quarry::Quarry;

/// A state less likely than this would show as 0%.
const WORTH_TELLING: f64 = 0.005;

/// A withdrawal less likely than this is not drawn before the shot.
const WORTH_SHOWING: f64 = 0.05;

/// A straight run that is not a matter of morale: from a melee, or an irregular's dodge.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub distance: Inches,
    /// Whether it leaves the unit disordered and in a mob.
    pub is_headlong: bool,
}

/// A unit has just taken hits, and its casualties are off the table.
#[derive(Event)]
pub struct Tested {
    pub unit: UnitId,
    pub hits: usize,
    pub attack: Attack,
    pub flight: Option<Flight>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(test);
    running::plugin(world);
    rally::plugin(world);
}

/// The least immediate casualties for disorder, wavering and a break.
pub fn thresholds(troop: &Troop) -> [usize; 3] {
    [troop.rating() / 2 + 1, troop.rating() + 1, troop.rating() * 2]
}

/// The state that so many casualties bring, this turn and in all.
fn state_at(troop: &Troop, immediate: usize, total: usize) -> Nerve {
    let [disorder, waver, breaks] = thresholds(troop);
    let is_spent = !troop.has_leader()
        || total * 100 > usize::from(troop.profile.class.1.rout_level) * troop.profile.full_strength;
    match immediate {
        _ if immediate >= breaks && is_spent => Nerve::Routed,
        _ if immediate >= breaks => Nerve::Broken,
        _ if immediate >= waver => Nerve::Wavering,
        _ if immediate >= disorder => Nerve::Disordered,
        _ => Nerve::Steady,
    }
}

/// The part of an enemy that a unit runs from: the nearest that it can be seen by.
pub fn danger_point(table: &Table, enemy: &Troop, troop: &Troop) -> Point {
    let marks = Quarry::standing(table, enemy).map(|quarry| quarry.marks).unwrap_or_default();
    min_by_score(marks.iter().map(Base::at), |at| at.distance(troop.centre())).unwrap_or(enemy.centre())
}

/// How much of a step back in good order a unit has room for.
pub fn room_to_fall_back(table: &Table, troop: &Troop, danger: Point, distance: Inches) -> Inches {
    let flight = Flight { distance, is_headlong: false };
    match Withdrawal::find(table, troop, danger, Nerve::Steady, Some(flight), true).retreat {
        Retreat::Goes { path, .. } => path.length().min(distance),
        _ => 0.0,
    }
}

/// Adds to a shot's preview what it would take to shake the target, and where the target would then go.
pub fn add_to_preview(table: &Table, firer: &Troop, target: &Troop, hits: &[f64], preview: &mut Preview) {
    let most =
        if target.has(Trait::Irregular) { table.charts.casualties.irregular_cap.into() } else { target.men.len() };
    let state =
        |hits: usize| state_at(target, target.this_turn.immediate_casualties + hits, target.tally.total() + hits);
    let mut likely = None;
    for (nerve, verb) in [
        (Nerve::Disordered, "Disordered"),
        (Nerve::Wavering, "Wavers"),
        (Nerve::Broken, "Breaks"),
        (Nerve::Routed, "Routs"),
    ] {
        let Some(needed) = (1..=most).find(|hits| state(*hits) == nerve).filter(|_| nerve > target.nerve()) else {
            continue;
        };
        let chance = chance::at_least(hits, needed);
        if chance >= WORTH_TELLING {
            preview.line(
                format!("{verb} at {}, if its leaders live", counted(needed, "hit")),
                percent(chance),
                Rule::Morale.key(),
            );
        }
        if nerve >= Nerve::Wavering && chance >= if likely.is_none() { WORTH_SHOWING } else { 0.5 } {
            likely = Some((nerve, verb));
        }
    }
    if let Some((nerve, verb)) = likely {
        let withdrawal = Withdrawal::find(table, target, danger_point(table, firer, target), nerve, None, false);
        preview.marks.extend(withdrawal.marks(target, verb));
    }
}

/// One hit makes irregulars retire a move, and two scatter them for two. In full cover they stay.
fn dodge(table: &Table, troop: &Troop, tested: &Tested) -> Option<Flight> {
    let dodges = troop.has(Trait::Irregular)
        && troop.is_body_of_men()
        && shelter(table, troop, tested.attack.from) < Shelter::Full;
    let moves = tested.hits.min(2);
    dodges.then(|| Flight {
        distance: full_rate(&table.charts.movement, troop).each * moves as f64,
        is_headlong: moves > 1,
    })
}

fn test(tested: On<Tested>, umpire: Umpire, mut hand: Hand) {
    let (table, attack) = (umpire.table(), tested.attack);
    let troop = table.troop(tested.unit);
    if !troop.is_present() {
        return;
    }
    if attack.is_in_contact && gives_up(troop) {
        return surrender(&table, &mut hand, troop);
    }
    let result = state_at(troop, troop.this_turn.immediate_casualties, troop.tally.total());
    let dodge = dodge(&table, troop, &tested);
    let flight = min_by_score(tested.flight.into_iter().chain(dodge), |flight| -flight.distance);
    let is_scattered = tested.flight.into_iter().chain(dodge).any(|flight| flight.is_headlong);
    let nerve = result.max(if is_scattered { Nerve::Disordered } else { Nerve::Steady });
    if nerve > troop.nerve() {
        let why = if result < nerve { "put to flight".into() } else { reckoning(troop, result) };
        hand.tell(Rule::Morale.says(format!("{}: {} ({why}).", troop.name, nerve.name())).by(troop.side));
        mark(&mut hand, troop, nerve, Routed { from: attack.from, since: table.turn, at_edge_since: None });
    }

    // A state causes one run a turn, and a unit that is already in a worse one has done its running.
    let is_new = result >= Nerve::Wavering && result >= troop.nerve() && result > troop.this_turn.withdrew_for;
    if !is_new && flight.is_none() {
        return;
    }
    let cause = if is_new { result } else { Nerve::Steady };
    hand.change(troop.entity, move |turn: &mut ThisTurn| turn.withdrew_for = turn.withdrew_for.max(cause));
    if cause == Nerve::Routed && attack.is_in_contact && troop.is.has_colours {
        hand.tell(Rule::CommandDice.deed(troop, "lost the colours"));
        hand.commands.entity(troop.entity).remove::<Colours>().insert(Dismayed::ColoursLost);
        hand.change(troop.entity, |points: &mut Points| points.count /= 4);
    }
    let withdrawal = Withdrawal::find(&table, troop, attack.from, cause, flight, attack.is_in_contact);
    let runs = matches!(withdrawal.retreat, Retreat::Goes { .. }) && (cause >= Nerve::Broken || is_scattered);
    if runs && troop.arm() == Arm::Foot && table.troop(attack.by).arm() == Arm::Horse {
        hand.commands.entity(troop.entity).insert_if_new(Dismayed::RunningFromHorse);
    }
    let rule = if !is_new && tested.flight.is_none() { Rule::Irregulars } else { Rule::Withdrawals };
    running::withdraw(&table, &mut hand, troop, withdrawal, rule);
}

/// The figures that have brought a unit to a state.
fn reckoning(troop: &Troop, nerve: Nerve) -> String {
    let (lost, rating) = (format!("{} lost this turn", troop.this_turn.immediate_casualties), troop.rating());
    let (total, strength) = (troop.tally.total(), troop.profile.full_strength);
    match nerve {
        Nerve::Routed if !troop.has_leader() => format!("{lost}, and no leader"),
        Nerve::Routed => format!("{lost} against a rating of {rating}, and {total} of {strength} in all"),
        _ => format!("{lost} against a rating of {rating}"),
    }
}

/// Lays the markers of a state. A broken unit keeps a yellow one for when it rallies.
fn mark(hand: &mut Hand, troop: &Troop, nerve: Nerve, rout: Routed) {
    let mut unit = hand.commands.entity(troop.entity);
    unit.insert(Disordered).remove::<Wavering>().insert_if(Wavering, || nerve == Nerve::Wavering);
    unit.insert_if(Broken, || nerve >= Nerve::Broken).insert_if((rout, DisorderedForGood), || nerve == Nerve::Routed);
    unit.insert_if(Formation::Mob, || nerve >= Nerve::Broken && troop.is_body_of_men());
}
