//! Melee: both sides roll, and the loser takes the difference in sixes and runs.

pub mod charge;
pub mod reply;
pub mod sum;
pub mod ties;

use charge::{CROWDED_OUT, Charges};
use sum::MeleeDice;

use super::casualties::{Attack, Hit};
use super::morale::running::Surrender;
use super::morale::withdrawal::{Flight, Withdrawals};
use super::movement::capture::capture;
use super::pool::{Pool, Rolled};
use super::prelude::*;
use super::sequence::Interrupt;

/// A charger that a volley has left further off than this does not fight.
const STILL_IN_CONTACT: Inches = CROWDED_OUT + 1.0;
/// A blow comes from at least this far off, so that it has a direction.
const MIN_BLOW_DISTANCE: Inches = 1.0;

/// A charge that has reached its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub charger: UnitId,
    pub defender: UnitId,
    /// Where the charge began, which decides front, flank or rear.
    pub from: Point,
    /// Whether the target then lay to the charger's own front.
    pub is_straight_ahead: bool,
    /// Whether the charger fights from the foot of a wall.
    pub is_by_ladder: bool,
}

/// The melee is fought, if the two are still in contact.
#[derive(Event)]
struct Fight(Clash);

/// The beaten unit has gone, so the winner takes its gun or may follow it.
#[derive(Event)]
struct Won {
    winner: UnitId,
    loser: UnitId,
}

pub struct ChargeStopped(pub Clash);

pub struct MeleeFought<'a> {
    pub charger: &'a Fighter<'a>,
    pub defender: &'a Fighter<'a>,
}

/// One side of a melee.
pub struct Fighter<'a> {
    pub unit: &'a Body,
    pub pool: Pool,
    pub rolled: Rolled,
    /// The enemy's attack on it.
    attack: Attack,
    towards_enemy: Heading,
}

impl<'a> Fighter<'a> {
    fn roll(unit: &'a Body, enemy: &Body, towards_enemy: Heading, pool: Pool, commands: &mut RuleCommands) -> Self {
        let ahead = towards_enemy.vector();
        let from = unit.centre() + ahead * (enemy.centre() - unit.centre()).dot(ahead).max(MIN_BLOW_DISTANCE);
        let attack = Attack { by: enemy.id, from, is_melee: true, is_in_contact: true };
        Self { unit, rolled: pool.roll(unit.id, commands), pool, attack, towards_enemy }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(fight);
    world.add_observer(follow_up);
    charge::plugin(world);
    reply::plugin(world);
    ties::plugin(world);
}

fn fight(
    fight: On<Fight>,
    table: Table,
    charts: Res<Charts>,
    nerves: Nerves,
    dice: MeleeDice,
    withdrawals: Withdrawals,
    mut commands: RuleCommands,
) {
    let Fight(clash) = *fight;
    let charger = table.unit(clash.charger);
    let defender = table.unit(clash.defender);
    let comes_on = charger.is_present() && nerves.of(charger) < Nerve::Wavering;
    if !comes_on || !charger.is_near(&table.ground, STILL_IN_CONTACT, defender) {
        return commands.log(&ChargeStopped(clash));
    }
    if withdrawals.gives_up(defender) {
        commands.trigger(Surrender(defender.id));
        return commands.trigger(Won { winner: charger.id, loser: defender.id });
    }

    let [chargers_pool, defenders_pool] = dice.pools(&table, clash, charger);
    let onward = line_of_charge(charger, defender);
    let attack = Fighter::roll(charger, defender, onward, chargers_pool, &mut commands);
    let defence = Fighter::roll(defender, charger, onward.reversed(), defenders_pool, &mut commands);
    commands.log(&MeleeFought { charger: &attack, defender: &defence });
    commands.change(charger.entity, move |turn: &mut ThisTurn| turn.fought.push(clash.defender));
    commands.change(defender.entity, move |turn: &mut ThisTurn| turn.fought.push(clash.charger));

    let margin = attack.rolled.hits.abs_diff(defence.rolled.hits);
    if margin == 0 {
        ties::part(&table, &charts, &withdrawals, &attack, &defence, &mut commands);
        return ties::part(&table, &charts, &withdrawals, &defence, &attack, &mut commands);
    }
    let [winner, loser] = if attack.rolled.hits > defence.rolled.hits { [attack, defence] } else { [defence, attack] };
    let flight = Some(Flight { distance: charts.melee.flight, is_headlong: true });
    commands.entity(winner.unit.entity).insert(WonMelee);
    commands.trigger(Hit { flight, ..Hit::new(loser.unit.id, margin, loser.attack) });
    commands.trigger(Won { winner: winner.unit.id, loser: loser.unit.id });
}

/// In contact the two middles are too close to give a direction, so troops part along this.
fn line_of_charge(charger: &Body, defender: &Body) -> Heading {
    let facing = charger.pose.map_or(Heading::EAST, |pose| pose.facing);
    facing.or_reversed_towards(Segment::new(charger.centre(), defender.centre()).heading())
}

fn follow_up(won: On<Won>, table: Table, charges: Charges, mut commands: RuleCommands) {
    let winner = table.unit(won.winner);
    let loser = table.unit(won.loser);
    if loser.is_abandoned() {
        capture(loser, winner, &mut commands);
    } else if charges.can_charge(winner) && charges.measure(&table, winner, loser).is_ok() {
        commands.insert_resource(Interrupt::Pursuit { winner: winner.id, loser: loser.id });
    }
}
