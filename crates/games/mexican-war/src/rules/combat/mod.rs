//! Close combat, stand against stand.

pub mod charge;
pub mod factors;

use adelante_engine::LossCause;
use adelante_tabletop::goals::GunOverrun;
use adelante_tabletop::wording::Names;
use charge::Charges;
use factors::{Fighters, Pair, Score};

use super::casualties::{Fate, Hit, Removed};
use super::morale::FallBack;
use super::prelude::*;
use super::sequence::Phase;

/// It is this charger's turn to fight, if its charge still holds.
#[derive(Event)]
struct Fight(UnitId);

pub struct CombatFought {
    pub charger: UnitId,
    pub target: UnitId,
    pub pairs: Vec<PairFought>,
}

pub struct PairFought {
    pub pair: Pair,
    /// Each side's faces. All but the last were ties.
    pub attacker_faces: Vec<u8>,
    pub defender_faces: Vec<u8>,
    pub attacker_won: bool,
}

impl CombatFought {
    pub fn pairs_won(&self) -> usize {
        self.pairs.iter().filter(|pair| pair.attacker_won).count()
    }

    pub fn pairs_lost(&self) -> usize {
        self.pairs.len() - self.pairs_won()
    }

    /// On level pairs the attack has failed.
    pub fn charger_won(&self) -> bool {
        self.pairs_won() > self.pairs_lost()
    }

    pub fn winner(&self) -> UnitId {
        if self.charger_won() { self.charger } else { self.target }
    }

    pub fn loser(&self) -> UnitId {
        if self.charger_won() { self.target } else { self.charger }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(fight);
    charge::plugin(world);
}

/// A unit charged by several fights each in turn, and carries its losses forward.
pub fn resolve(table: Table, charges: Charges, mut commands: RuleCommands) {
    let mut chargers = charges.all();
    chargers.retain(|(_, charging)| table.unit(charging.target).is_present());
    if !chargers.is_empty() {
        commands.log(&Phase::Combat.began());
    }
    for (charger, _) in chargers {
        commands.trigger(Fight(charger));
    }
}

fn fight(
    fight: On<Fight>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    fighters: Fighters,
    chargers: Query<&Charging>,
    mut commands: RuleCommands,
) {
    let charger = table.unit(fight.0);
    let Ok(&charging) = chargers.get(charger.entity) else { return };
    let target = table.unit(charging.target);
    if !target.is_present() {
        return;
    }
    commands.entity(charger.entity).remove::<Charging>();

    let mut combat = CombatFought { charger: charger.id, target: target.id, pairs: Vec::new() };
    for pair in fighters.pairs(&table, charger, charging) {
        let attack = throw_for(&names.unit(charger.id).name, &pair.attacker);
        let defence = throw_for(&names.unit(target.id).name, &pair.defender);
        let fought = roll_pair(&charts, &combat, pair, [&attack, &defence], &mut commands);
        combat.pairs.push(fought);
    }
    commands.log(&combat);

    let winner = table.unit(combat.winner());
    let loser = table.unit(combat.loser());
    commands.trigger(Hit { unit: charger.id, count: combat.pairs_lost() as u32, cause: LossCause::Melee });
    if loser.arm == Arm::Gun {
        commands.trigger(GunOverrun(loser.id));
        return commands.trigger(Removed { unit: loser.id, fate: Fate::CapturedBy(winner.id) });
    }
    commands.trigger(Hit { unit: target.id, count: combat.pairs_won() as u32, cause: LossCause::Melee });
    commands.trigger(FallBack {
        unit: loser.id,
        danger: Some(winner.centre()),
        cost: charts.morale.falling_back_costs,
    });
}

/// One stand's die.
pub fn throw_for(unit_name: &str, score: &Score) -> Throw {
    Throw::new(unit_name, 1, D6).staking(Purpose::Melee, Hope::High).modified(score.modifiers())
}

/// If the ties never end, the defender has it.
fn roll_pair(
    charts: &Charts,
    combat: &CombatFought,
    pair: Pair,
    [attack, defence]: [&Throw; 2],
    commands: &mut RuleCommands,
) -> PairFought {
    let mut fought = PairFought { pair, attacker_faces: Vec::new(), defender_faces: Vec::new(), attacker_won: false };
    for _ in 0..=charts.combat.most_rerolls {
        let attacker_face = commands.roll(combat.charger, attack.clone()).face();
        let defender_face = commands.roll(combat.target, defence.clone()).face();
        fought.attacker_faces.push(attacker_face);
        fought.defender_faces.push(defender_face);
        if let Some(attacker_won) = fought.pair.attacker_wins(attacker_face, defender_face) {
            fought.attacker_won = attacker_won;
            break;
        }
    }
    fought
}
