//! Close combat, stand against stand.

pub mod charge;
pub mod factors;

use super::casualties::{Hit, Removed};
use super::morale::FellBack;
use super::prelude::*;
use factors::{Factor, Fighter, Pair};

/// It is this charger's turn to fight, if its charge still holds.
#[derive(Event)]
struct Joined(UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(fight);
    charge::plugin(world);
}

/// A unit charged by several fights each in turn, and carries its losses forward.
pub fn resolve(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let is_engaged = |troop: &&Troop| troop.charging.is_some_and(|charge| table.troop(charge.target).is_present());
    let chargers: Vec<&Troop> = table.troops.iter().filter(is_engaged).collect();
    if !chargers.is_empty() {
        table.stage.announce(&mut hand);
    }
    chargers.into_iter().for_each(|charger| hand.commands.trigger(Joined(charger.id)));
}

fn fighter(table: &Table, troop: &Troop, is_hit_in_flank: bool) -> Fighter {
    let in_village = troop.bases().filter(|base| table.is_in_village(base)).count();
    let situations = [
        (in_village * 2 >= troop.bases().count(), Factor::Village),
        (troop.is_in_square(), Factor::Square),
        (is_hit_in_flank, Factor::Flank),
        (troop.is.falling_back, Factor::FallingBack),
    ];
    Fighter {
        nation: troop.profile.nation,
        kind: troop.profile.kind,
        is_regular: troop.profile.class.1.is_regular,
        is_horse: troop.arm() == Arm::Horse,
        situations: those_that_hold(situations).collect(),
    }
}

/// As many pairs as the smaller unit has stands. The larger puts in its freshest.
pub fn pairs(table: &Table, charger: &Troop, target: &Troop, is_in_flank: bool) -> Vec<Pair> {
    let (attacker, defender) = (fighter(table, charger, false), fighter(table, target, is_in_flank));
    let pair = |(own, theirs)| {
        Pair([attacker.score(&table.charts, &defender, own), defender.score(&table.charts, &attacker, theirs)])
    };
    charger.stands().into_iter().zip(target.stands()).map(pair).collect()
}

/// Rolls one pair, and says whether the attacker won it. If the ties never end, the defender has it.
fn roll(table: &Table, pair: &Pair, names: [&str; 2], hand: &mut Hand) -> (bool, [Roll; 2]) {
    let mut throws: Vec<[u8; 2]> = Vec::new();
    let result = (0..=table.charts.combat.most_rerolls).find_map(|_| {
        let faces = [hand.dice.roll(6), hand.dice.roll(6)];
        throws.push(faces);
        pair.attacker_wins(faces)
    });
    let has_won = result.unwrap_or(false);
    let rolls = [0, 1].map(|side| {
        let (faces, modifiers): (Vec<u8>, _) = (throws.iter().map(|it| it[side]).collect(), &pair.0[side].modifiers);
        let score = i32::from(faces[faces.len() - 1]) + adelante_engine::Modifier::total(modifiers);
        let again = if faces.len() > 1 { "tied and rolled again, " } else { "" };
        let mut roll = Roll::new(names[side], 6, &faces, |_| false).needing(format!("{again}scores {score}"));
        roll.faces[faces.len() - 1].1 = has_won == (side == 0);
        roll.modified(modifiers.clone())
    });
    (has_won, rolls)
}

fn fight(joined: On<Joined>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let charger = table.troop(joined.0);
    let Some(charge) = charger.charging.filter(|charge| table.troop(charge.target).is_present()) else { return };
    let target = table.troop(charge.target);
    hand.commands.entity(charger.entity).remove::<Charging>();

    let pairs = pairs(&table, charger, target, charge.is_in_flank);
    let (results, rolls): (Vec<bool>, Vec<[Roll; 2]>) =
        pairs.iter().map(|pair| roll(&table, pair, [&charger.name, &target.name], &mut hand)).unzip();
    let won = results.iter().filter(|has_won| **has_won).count();
    let lost = results.len() - won;
    // On level pairs the attack has failed.
    let (winner, loser) = if won > lost { (charger, target) } else { (target, charger) };
    let verb = if won > lost { "beat" } else { "threw back" };
    let deed = format!("{verb} {}, {} to {}", loser.name, counted(won.max(lost), "pair"), won.min(lost));
    let clash = Happening::Clashed { units: [charger.id, target.id] };
    hand.tell(Rule::Combat.deed(winner, deed).rolling(rolls.into_iter().flatten()).showing(clash));

    hand.commands.trigger(Hit { unit: charger.id, count: lost as u32 });
    if loser.arm() == Arm::Gun {
        let deed = format!("was captured by {}", winner.name);
        return hand.commands.trigger(Removed { unit: loser.id, rule: Rule::Guns, deed });
    }
    hand.commands.trigger(Hit { unit: target.id, count: won as u32 });
    let cost = table.charts.morale.falling_back_costs;
    hand.commands.trigger(FellBack { unit: loser.id, danger: Some(winner.centre()), cost });
}
