//! Fire by both sides at once: every shot is rolled, then the casualties fall, then morale is tested.

pub mod chart;
pub mod declare;
pub mod shot;

use super::casualties::Hit;
use super::morale::{Cause, Tested};
use super::prelude::*;
use crate::tabletop::hand::hits_scored;
use shot::Shot;

/// The two fire phases, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Salvo {
    Artillery,
    SmallArms,
}

impl Salvo {
    /// The one that a unit fires in.
    pub fn of(troop: &Troop) -> Self {
        if troop.arm() == Arm::Gun { Self::Artillery } else { Self::SmallArms }
    }
}

/// The shots declared so far. Nobody moves while they wait, so they measure as they did.
pub fn declared(table: &Table) -> impl Iterator<Item = Shot<'_>> {
    table.troops.iter().filter_map(|firer| Shot::measure(table, firer, table.troop(firer.declared?.0?)).ok())
}

pub fn resolve(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let shots: Vec<Shot> = declared(&table).collect();
    if !shots.is_empty() {
        table.stage.announce(&mut hand);
    }
    let rolled: Vec<(&Shot, u32)> = shots.iter().map(|shot| (shot, roll(shot, &mut hand))).collect();
    let mut tests = Vec::new();
    for troop in table.troops.iter() {
        hand.commands.entity(troop.entity).remove::<Declared>();
        let at_it = || rolled.iter().filter(|(shot, hits)| shot.target.id == troop.id && *hits > 0);
        // It flees whoever hit it most, and of those the nearest.
        if let Some((worst, _)) = min_by_score(at_it(), |(shot, hits)| shot.range - f64::from(*hits) * 1e4) {
            hand.commands.trigger(Hit { unit: troop.id, count: at_it().map(|(_, hits)| hits).sum() });
            tests.push(Tested { unit: troop.id, cause: Cause::Casualties, danger: Some(worst.firer.centre()) });
        }
    }
    tests.into_iter().for_each(|test| hand.commands.trigger(test));
}

fn roll(shot: &Shot, hand: &mut Hand) -> u32 {
    let (roll, firer) = (shot.throw.roll(hand), shot.firer);
    let hits = roll.successes();
    let result = hits_scored(hits);
    let deed = format!("fired {} ({}): {result}", shot.aim(), inches(shot.range));
    let (hits, lines, expected) = (hits as u32, shot.lines.clone(), shot.throw.mean());
    let fired = Happening::Fired { unit: firer.id, lines, hits, expected };
    hand.tell(Rule::Fire.deed(firer, deed).rolling([roll]).showing(fired));
    hits
}
