//! Fire by both sides at once: every shot is rolled, then the casualties fall, then morale is tested.

mod aim;
pub mod at_will;
mod chart;
pub mod declare;
mod readiness;

use std::collections::BTreeSet;

use adelante_engine::LossCause;
use adelante_tabletop::special::waiting::Attacked;
pub use aim::{CannotFire, Gunnery, Load, Shelter, Shot, shelter, threats};
pub use chart::{FireDice, Row};
use declare::Declarations;
pub use readiness::{Readiness, Silenced};

use super::casualties::Hit;
use super::morale::{MoraleTest, Occasion};
use super::prelude::*;

/// In finding whom a unit flees, a hit counts for more than any range.
const WORTH_OF_A_HIT: Inches = 1e4;

/// The two fire phases, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Salvo {
    Artillery,
    SmallArms,
}

impl Salvo {
    /// The one that a unit fires in.
    pub fn of(unit: &Body) -> Self {
        if unit.arm == Arm::Gun { Self::Artillery } else { Self::SmallArms }
    }
}

pub struct ShotFired {
    pub shot: Shot,
    pub roll: Roll,
    pub hits: u32,
}

pub fn plugin(world: &mut World) {
    declare::plugin(world);
    at_will::plugin(world);
}

pub fn resolve(
    table: Table,
    stage: Res<Stage>,
    declarations: Declarations,
    declarers: Query<Entity, With<Declared>>,
    mut commands: RuleCommands,
) {
    let shots = declarations.shots(&table);
    if let Some(phase) = stage.phase()
        && !shots.is_empty()
    {
        commands.log(&phase.began());
    }
    for unit in &declarers {
        commands.entity(unit).remove::<Declared>();
    }

    let mut telling_shots = Vec::new();
    for shot in shots {
        let roll = commands.roll(shot.firer, shot.dice.throw());
        let fired = ShotFired { shot, hits: roll.successes() as u32, roll };
        commands.log(&fired);
        commands.trigger(Attacked::by_fire(fired.shot.target));
        if fired.hits > 0 {
            telling_shots.push(fired);
        }
    }

    let mut tests = Vec::new();
    for unit in BTreeSet::from_iter(telling_shots.iter().map(|fired| fired.shot.target)) {
        let at_it = telling_shots.iter().filter(|fired| fired.shot.target == unit);
        commands.trigger(Hit { unit, count: at_it.clone().map(|fired| fired.hits).sum(), cause: LossCause::Fire });
        // It flees whoever hit it most, and of those the nearest.
        let worst = min_by_score(at_it, |fired| fired.shot.range - f64::from(fired.hits) * WORTH_OF_A_HIT);
        let danger = worst.map(|fired| table.unit(fired.shot.firer).centre());
        tests.push(MoraleTest { unit, occasion: Occasion::Casualties, danger });
    }
    for test in tests {
        commands.trigger(test);
    }
}
