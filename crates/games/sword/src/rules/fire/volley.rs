//! Volleys at men: a D20 a shot, rolling low.

use adelante_engine::chance;
use adelante_tabletop::sight::target::Target;

use super::aim::LineOfFire;
use super::cover::TargetClass;
use crate::charts::{Band, D20};
use crate::rules::casualties::Hits;
use crate::rules::prelude::*;
use crate::rules::troop::reveal;

#[derive(Event, Clone)]
pub struct Volley {
    pub firer: UnitId,
    pub target: UnitId,
    pub class: TargetClass,
    pub is_in_passing: bool,
    /// Whether the class is that of the cover which the target went on to reach.
    pub is_class_at_end_of_move: bool,
    pub pools: Vec<Pool>,
    /// One for each figure that fires.
    pub lines: Vec<Segment>,
    /// The shortest of them, and its range.
    pub nearest: Segment,
    pub range: Inches,
}

pub struct VolleyFired<'a> {
    pub volley: &'a Volley,
    pub rolls: Vec<Roll>,
    pub hits: usize,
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

/// What sets one pool apart from the others. It is displayed as the pool's label.
#[derive(PartialEq)]
pub struct PoolName<'a> {
    pub weapon: &'a str,
    pub band: Option<&'a str>,
    /// The firers' class, if it is their marksmanship that gives the score.
    pub class: Option<&'a str>,
}

/// The chances of each number of hits.
pub fn hit_chances(pools: &[Pool]) -> Vec<f64> {
    let each_die = |pool: &Pool| f64::from(pool.needed.min(D20)) / f64::from(D20);
    chance::successes(pools.iter().flat_map(|pool| std::iter::repeat_n(each_die(pool), pool.dice)))
}

impl Volley {
    /// `lines` is never empty.
    pub(super) fn new(
        table: &Table,
        charts: &Charts,
        firer: Troop,
        target: Troop,
        place: &Target,
        lines: &[LineOfFire],
        nearest: &LineOfFire,
    ) -> Self {
        let row = firer.hits_in(band(&lines[0]));
        let kind = lines[0].with.weapon.kind;
        let judge = |place: &Target| TargetClass::judge(table, charts, firer, target, place, kind, row);
        let mut class = judge(place);

        // Men caught in passing have the better of the cover that they had there and the cover that they have reached.
        let mut is_class_at_end_of_move = false;
        if place.is_in_passing
            && let Some(standing) = Target::standing(table, target.body)
        {
            let reached = judge(&standing);
            if reached.needed(row) < class.needed(row) {
                class = reached;
                is_class_at_end_of_move = true;
            }
        }

        Self {
            firer: firer.id,
            target: target.id,
            class,
            is_in_passing: place.is_in_passing,
            is_class_at_end_of_move,
            pools: pools(charts, firer, class, lines),
            lines: lines.iter().map(|shot| shot.line).collect(),
            nearest: nearest.line,
            range: nearest.range,
        }
    }

    /// Of at least one hit.
    pub fn chance(&self) -> f64 {
        chance::at_least(&hit_chances(&self.pools), 1)
    }

    pub fn expected_hits(&self) -> f64 {
        self.pools.iter().map(|pool| pool.dice as f64 * f64::from(pool.needed) / f64::from(D20)).sum()
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(fire);
}

/// The nearest band that reaches, which is also the best.
fn band<'a>(shot: &LineOfFire<'a>) -> &'a Band {
    let bands = &shot.with.weapon.bands;
    min_by_score(bands.iter().filter(|band| within(shot.range, band.range)), |band| band.range).unwrap_or(&bands[0])
}

fn pools(charts: &Charts, firer: Troop, class: TargetClass, shots: &[LineOfFire]) -> Vec<Pool> {
    let mut kinds = Vec::new();
    let mut pools: Vec<Pool> = Vec::new();
    for shot in shots {
        let band = band(shot);
        let is_by_class = band.name.is_none() && band.hits.is_none();
        let name = PoolName {
            weapon: &shot.with.weapon.name,
            band: band.name.as_deref(),
            class: is_by_class.then_some(firer.class_name()),
        };
        let row = firer.hits_in(band);
        // Bands with no name may still need different scores.
        if let Some(place) = kinds.iter().position(|(other, other_row)| *other == name && *other_row == row) {
            pools[place].dice += shot.with.dice;
            continue;
        }
        pools.push(Pool {
            label: name.to_string(),
            dice: shot.with.dice,
            printed: row[class.column],
            needed: class.needed(row),
        });
        kinds.push((name, row));
    }

    if firer.arm == Arm::Horse {
        for pool in &mut pools {
            pool.dice = (pool.dice / usize::from(charts.fire.riders_to_a_shot)).max(1);
        }
    }
    pools
}

fn fire(volley: On<Volley>, table: Table, mut commands: RuleCommands) {
    let mut rolls = Vec::new();
    for pool in &volley.pools {
        let throw = Throw::new(&pool.label, pool.dice, D20).at_most(pool.needed, "hits").hoped_for(Purpose::Fire);
        rolls.push(commands.roll(volley.firer, throw.modified(Vec::from_iter(volley.class.wall_modifier()))));
    }
    let hits = rolls.iter().map(Roll::successes).sum();
    commands.log(&VolleyFired { volley: &volley, rolls, hits });
    reveal(&table, &mut commands, table.unit(volley.firer));
    commands.trigger(Hits { unit: volley.target, count: hits });
}
