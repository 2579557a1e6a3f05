//! Morale: a turn's casualties against the leaders' rating give disorder, wavering, a break or a rout.

pub mod rally;
mod ring;
mod withdrawal;

use adelante_engine::chance;
use withdrawal::{Retreat, Withdrawal};

use super::casualties::Attack;
use super::charts::Shelter;
use super::fire::shelter;
use super::movement::march::Went;
use super::movement::rate::full_rate;
use super::prelude::*;
use crate::tabletop::objectives::Stirred;
use crate::tabletop::quarry::Quarry;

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

#[derive(Event)]
struct RunsAgain(UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(test);
    world.add_observer(run_again);
    rally::plugin(world);
}

/// The least immediate casualties for disorder, wavering and a break.
pub fn thresholds(troop: &Troop) -> [usize; 3] {
    [troop.ulr() / 2 + 1, troop.ulr() + 1, troop.ulr() * 2]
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
    least(marks.iter().map(Base::at), |at| at.distance(troop.centre())).unwrap_or(enemy.centre())
}

/// Adds to a shot's preview what it would take to shake the target, and where the target would then go.
pub fn foretell(table: &Table, firer: &Troop, target: &Troop, hits: &[f64], preview: &mut Preview) {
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
        if chance >= 0.005 {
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

/// Whether a unit that is already routing surrenders as soon as it is in contact.
pub fn gives_up(troop: &Troop) -> bool {
    troop.nerve() == Nerve::Routed && !troop.has_leader() && !troop.profile.class.1.fights_on_in_contact
}

/// A router that [`gives_up`] has been caught.
pub fn surrender(table: &Table, hand: &mut Hand, troop: &Troop) {
    let withdrawal = Withdrawal::find(table, troop, troop.centre(), Nerve::Routed, None, true);
    withdraw(table, hand, troop, withdrawal, Rule::Surrender);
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
    let immediate = troop.this_turn.immediate_casualties;
    let result = state_at(troop, immediate, troop.tally.total());
    let dodge = dodge(&table, troop, &tested);
    let flight = least(tested.flight.into_iter().chain(dodge), |flight| -flight.distance);
    let is_scattered = tested.flight.into_iter().chain(dodge).any(|flight| flight.is_headlong);
    let nerve = result.max(if is_scattered { Nerve::Disordered } else { Nerve::Steady });
    if nerve > troop.nerve() {
        let why = match result {
            _ if result < nerve => "put to flight".into(),
            Nerve::Routed if !troop.has_leader() => format!("{immediate} lost this turn, and no leader"),
            Nerve::Routed => format!(
                "{immediate} lost this turn against a rating of {}, and {} of {} in all",
                troop.ulr(),
                troop.tally.total(),
                troop.profile.full_strength
            ),
            _ => format!("{immediate} lost this turn against a rating of {}", troop.ulr()),
        };
        let state = ["steady", "disordered", "wavering", "broken", "routed"][nerve as usize];
        hand.tell(Rule::Morale.says(format!("{}: {state} ({why}).", troop.name)).by(troop.side));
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
    withdraw(&table, &mut hand, troop, withdrawal, rule);
}

/// Lays the markers of a state. A broken unit keeps a yellow one for when it rallies.
fn mark(hand: &mut Hand, troop: &Troop, nerve: Nerve, rout: Routed) {
    let mut unit = hand.commands.entity(troop.entity);
    unit.insert(Disordered).remove::<Wavering>().insert_if(Wavering, || nerve == Nerve::Wavering);
    unit.insert_if(Broken, || nerve >= Nerve::Broken).insert_if((rout, DisorderedForGood), || nerve == Nerve::Routed);
    unit.insert_if(Formation::Mob, || nerve >= Nerve::Broken && troop.is_body_of_men());
}

fn withdraw(table: &Table, hand: &mut Hand, troop: &Troop, withdrawal: Withdrawal, rule: Rule) {
    let says = |rule: Rule| rule.deed(troop, format!("{}", withdrawal.deed));
    let measured = Happening::Measured(withdrawal.marks(troop, ""));
    match &withdrawal.retreat {
        Retreat::Goes { path, placing, meets_edge } => {
            let mut account = says(rule).showing(measured);
            account
                .text
                .extend(withdrawal.gap.map(|gap| format!(" Its way out was a gap of {}.", inches(gap.length()))));
            hand.commands.trigger(Went {
                unit: troop.id,
                path: path.clone(),
                placing: placing.clone(),
                is_forced: true,
                account,
            });
            let at_edge = meets_edge.then_some(table.turn);
            hand.change(troop.entity, move |routed: &mut Routed| {
                routed.at_edge_since = at_edge.map(|now| routed.at_edge_since.unwrap_or(now))
            });
        }
        Retreat::Stays => {
            hand.tell(says(rule).showing(measured));
            hand.commands.entity(troop.entity).insert_if(Prone, || withdrawal.goes_prone);
        }
        Retreat::Surrenders => {
            hand.tell(says(Rule::Surrender).showing(measured));
            disband(hand, troop, Rule::Surrender, format!("{} of {} became prisoners.", troop.men.len(), troop.name));
            let men = troop.men.len();
            hand.change(troop.entity, move |tally: &mut Tally| tally.captured += men);
        }
        Retreat::Abandons => disband(hand, troop, rule, format!("The crew of {} abandoned it.", troop.name)),
    }
}

/// Whoever is left of a unit takes no more part. A gun stays on the table.
fn disband(hand: &mut Hand, troop: &Troop, rule: Rule, text: String) {
    hand.tell(rule.says(text).by(troop.side).showing(troop.loses_all()));
    if troop.piece.is_none() {
        troop.take_off_table(&mut hand.commands, Gone::Lost);
    }
    troop.despawn_men(&mut hand.commands);
    hand.commands.entity(troop.entity).remove::<Colours>();
    hand.commands.trigger(Stirred);
}

/// A unit that has had a command roll and is still routed runs again, or leaves if it is at the edge.
pub fn routers_run(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for troop in table
        .troops
        .iter()
        .filter(|troop| troop.is_present() && troop.routed.is_some_and(|routed| routed.since < table.turn))
    {
        commands.trigger(RunsAgain(troop.id));
    }
}

fn run_again(runs: On<RunsAgain>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(runs.0);
    match troop.routed {
        Some(Routed { at_edge_since: Some(turn), .. }) if turn < table.turn => {
            disband(
                &mut hand,
                troop,
                Rule::Withdrawals,
                format!("{} fled the field: {} lost.", troop.name, troop.men.len()),
            );
            troop.take_off_table(&mut hand.commands, Gone::Lost);
        }
        Some(routed) => {
            let withdrawal = Withdrawal::find(&table, troop, routed.from, Nerve::Routed, None, false);
            withdraw(&table, &mut hand, troop, withdrawal, Rule::Withdrawals);
        }
        None => {}
    }
}
