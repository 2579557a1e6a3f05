//! Volleys at men: a D20 a shot, rolling low.

use adelante_engine::{Distribution, Modifier, UnitId, chance};

use super::aim::LineOfFire;
use super::cover::TargetClass;
use crate::sword::casualties::Hits;
use crate::sword::charts::Band;
use crate::sword::prelude::*;
use crate::tabletop::hand::{hits_scored, span};
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;

pub fn plugin(world: &mut World) {
    world.add_observer(fire_volley);
}

/// Dice that all hit on the same score.
#[derive(Clone, Debug)]
pub struct Pool {
    pub label: String,
    pub dice: usize,
    /// What the chart asks, before any wall.
    pub printed: u8,
    pub needed: u8,
}

/// Adds each pool and the odds to a preview, and returns the chance of at least one hit.
pub fn explain(pools: &[Pool], preview: &mut Preview) -> f64 {
    // The main weapon's line comes last, as the result of the sum.
    for pool in pools.iter().rev() {
        preview.line(&pool.label, format!("{} D20 on {}", pool.dice, span(1, pool.needed)), Rule::Weapons.key());
    }
    let dice = pools.iter().flat_map(|pool| std::iter::repeat_n(f64::from(pool.needed.min(20)) / 20.0, pool.dice));
    let chances = chance::successes(dice);
    let any_hit = chance::at_least(&chances, 1);
    preview.odds = Some(Odds::new("At least one hit", any_hit));
    preview.distribution = Some(Distribution { noun: "hit", chances });
    any_hit
}

#[derive(Event)]
struct Volley {
    firer: UnitId,
    target: UnitId,
    /// "at 14.2″, class II: behind a tall wall".
    setting: String,
    pools: Vec<Pool>,
    wall: Option<Modifier>,
    lines: Vec<Segment>,
}

/// The nearest band that reaches, which is also the best.
fn band<'a>(shot: &LineOfFire<'a>) -> &'a Band {
    let bands = &shot.with.weapon.bands;
    min_by_score(bands.iter().filter(|band| within(shot.range, band.range)), |band| band.range).unwrap_or(&bands[0])
}

fn row(firer: &Troop, shot: &LineOfFire) -> [u8; 4] {
    band(shot).hits.unwrap_or(firer.class().marksmanship)
}

fn pools(firer: &Troop, class: &TargetClass, shots: &[LineOfFire]) -> Vec<Pool> {
    let mut pools: Vec<Pool> = Vec::new();
    for shot in shots {
        let label = match (&band(shot).name, band(shot).hits) {
            (Some(band), _) => format!("{}, {band}", shot.with.weapon.name),
            (None, None) => format!("{} {}", firer.class_name(), shot.with.weapon.name),
            (None, Some(_)) => shot.with.weapon.name.clone(),
        };
        let (label, row) = (adelante_engine::words::capitalised(&label), row(firer, shot));
        match pools.iter_mut().find(|pool| pool.label == label) {
            Some(pool) => pool.dice += shot.with.dice,
            None => {
                pools.push(Pool { label, dice: shot.with.dice, printed: row[class.column], needed: class.needed(row) })
            }
        }
    }
    if firer.arm() == Arm::Horse {
        pools.iter_mut().for_each(|pool| pool.dice = (pool.dice / 2).max(1));
    }
    pools
}

/// Men caught in passing have the better of the cover that they had there and the cover that they have reached.
fn target_class(table: &Table, firer: &Troop, target: &Troop, quarry: &Quarry, shot: &LineOfFire) -> TargetClass {
    let row = row(firer, shot);
    let judge = |quarry: &Quarry| TargetClass::judge(table, firer, target, quarry, shot.with.weapon.kind, row);
    let here = judge(quarry);
    if quarry.is_in_passing
        && let Some(standing) = Quarry::standing(table, target)
    {
        let reached = judge(&standing);
        if reached.needed(row) < here.needed(row) {
            return TargetClass { reason: format!("ending its move {}", reached.reason), ..reached };
        }
    }
    here
}

/// `shots` is never empty.
pub fn check(table: &Table, firer: &Troop, target: &Troop, quarry: &Quarry, shots: &[LineOfFire]) -> Checked {
    let nearest = min_by_score(shots, |shot| shot.range).unwrap_or(&shots[0]);
    let class = target_class(table, firer, target, quarry, &shots[0]);
    let pools = pools(firer, &class, shots);

    let mut preview = Preview::new(format!("Fire at {}", target.name));
    preview.line("Range", inches(nearest.range), Rule::Measuring.key());
    if firer.is_body_of_men() {
        preview.line("Figures with a clear shot", format!("{} of {}", shots.len(), firer.men.len()), Rule::Fire.key());
    }
    if firer.arm() == Arm::Horse {
        preview.line("From the saddle", "half the dice", Rule::Fire.key());
    }
    preview.line(format!("Target {}", class.reason), format!("class {}", class.numeral()), Rule::Cover.key());
    if let Some(wall) = &class.wall {
        preview.line(
            format!("The class needs {}; the cover adds", span(1, pools[0].printed)),
            format!("{} to the roll", signed(wall.amount)),
            Rule::Cover.key(),
        );
    }
    let any_hit = explain(&pools, &mut preview);
    preview.marks.extend(shots.iter().map(|shot| Mark::Shot(shot.line)));
    preview.marks.push(shot_tag(nearest.line, nearest.range, any_hit));

    let passing = if quarry.is_in_passing { " in passing" } else { "" };
    let setting = format!("{passing} ({}, {}, class {})", inches(nearest.range), class.reason, class.numeral());
    let lines = shots.iter().map(|shot| shot.line).collect();
    Checked::new(preview).then(Volley { firer: firer.id, target: target.id, setting, pools, wall: class.wall, lines })
}

fn fire_volley(volley: On<Volley>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (firer, target) = (table.troop(volley.firer), table.troop(volley.target));
    let roll = |pool: &Pool| {
        hand.roll_up_to(&pool.label, pool.dice, 20, pool.needed, "hits").modified(volley.wall.iter().cloned().collect())
    };
    let rolls: Vec<Roll> = volley.pools.iter().map(roll).collect();
    let hits = rolls.iter().map(Roll::successes).sum();
    let result = hits_scored(hits);
    let deed = format!("fired at {}{}: {result}", target.name, volley.setting);
    let expected = volley.pools.iter().map(|pool| pool.dice as f64 * f64::from(pool.needed.min(20)) / 20.0).sum();
    let fired = Happening::Fired { unit: firer.id, lines: volley.lines.clone(), hits: hits as u32, expected };
    hand.tell(Rule::Fire.deed(firer, deed).rolling(rolls).showing(fired));
    super::reveal(&table, &mut hand, firer);
    hand.commands.trigger(Hits { unit: target.id, count: hits });
}
