//! A shot at a unit, with small arms, canister or roundshot.

use std::collections::BTreeMap;

use adelante_engine::chance;
use adelante_tabletop::sight::aim::{Aim, LineOfFire};
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::special::waiting::Attacked;

use super::canister::{self, Bystander, Spread};
use super::flanks::Flanks;
use super::roundshot::{self, Ball, UnitBehind};
use super::sum::roundshot_rolls;
use super::{CannotFire, Gunnery};
use crate::charts::Multiplier;
use crate::rules::casualties::{Attack, Hit};
use crate::rules::morale::withdrawal::danger_point;
use crate::rules::pool::{Pool, Rolled, total_hits};
use crate::rules::prelude::*;
use crate::rules::sequence::Yielded;

/// Why a unit is firing.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Guns then fire canister as far as it reaches, and roundshot beyond.
    Ordered,
    OrderedRoundshot,
    /// At a charger in contact.
    Charged,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    SmallArms,
    Canister,
    Roundshot,
}

#[derive(Event, Clone)]
pub struct Volley {
    pub firer: UnitId,
    pub target: UnitId,
    pub load: Load,
    pub nearest: LineOfFire<()>,
    pub lines: Vec<Segment>,
    pub pool: Pool,
    /// How many times the pool is rolled.
    pub rolls: usize,
    pub flanks: Option<Flanks>,
    pub spread: Option<Spread>,
    pub ball: Option<Ball>,
    pub behind: Vec<UnitBehind>,
    is_in_contact: bool,
}

impl Volley {
    pub fn is_enfilade(&self) -> bool {
        self.flanks.is_some_and(Flanks::is_enfilade)
    }

    pub fn bystanders(&self) -> &[Bystander] {
        self.spread.as_ref().map_or(&[], |spread| &spread.caught)
    }

    /// The chances of each number of hits on its target.
    pub fn chances(&self) -> Vec<f64> {
        self.pool.chances_over(self.rolls)
    }

    pub fn expected_hits(&self) -> f64 {
        chance::mean(&self.chances())
    }

    /// The greatest of the chances that its spread or its ball hits the firer's own side.
    pub fn worst_risk_to_friends(&self, table: &Table) -> f64 {
        let side = table.unit(self.firer).side;
        let from_spread = self.spread.as_ref().map_or(0.0, |spread| spread.chance_of_hitting(table, side));
        let friends_behind = self.behind.iter().filter(|behind| table.unit(behind.unit).side == side);
        friends_behind.map(UnitBehind::chance_of_a_hit).fold(from_spread, f64::max)
    }
}

/// A volley in a unit's own go, which it ends.
#[derive(Event)]
pub struct FireOrder(pub Volley);

pub struct VolleyFired<'a> {
    pub volley: &'a Volley,
    pub rolled: &'a [Rolled],
}

/// The way that a shot went: along the ranks, through them, or in a spread.
pub struct ShotTraced<'a> {
    pub volley: &'a Volley,
    /// One for each bystander.
    pub rolled: &'a [Rolled],
}

pub struct BallWentOn<'a> {
    pub gun: UnitId,
    pub into: &'a UnitBehind,
    pub rolled: &'a [Rolled],
}

pub fn plugin(world: &mut World) {
    world.add_observer(obey);
    world.add_observer(fire);
}

pub fn check(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery) -> Result<FireOrder, Objection> {
    let occasion = if order.action == Action::Roundshot.key() { Occasion::OrderedRoundshot } else { Occasion::Ordered };
    measure(&table, &gunnery, table.actor_of(order)?, table.target_of(order)?, occasion).map(FireOrder)
}

pub fn measure(
    table: &Table,
    gunnery: &Gunnery,
    firer: &Body,
    target: &Body,
    occasion: Occasion,
) -> Result<Volley, Objection> {
    gunnery.allow(table, firer, target)?;
    let chart = &gunnery.charts.fire;
    let weapon = gunnery.profiles.weapon(firer).ok_or(CannotFire::NoWeapon)?;
    let marks = Target::standing(table, target).ok_or(CannotFire::NotOnTable)?;
    let shots = Aim::new(table, firer, &marks, gunnery.arms(table, firer)).lines()?;
    let nearest = *min_by_score(&shots, |shot| shot.range).ok_or(CannotFire::NoShot)?;
    let load = if weapon.gun.is_none() {
        Load::SmallArms
    } else if occasion != Occasion::OrderedRoundshot && within(nearest.range, chart.canister_range) {
        Load::Canister
    } else {
        Load::Roundshot
    };

    let is_in_contact = occasion == Occasion::Charged;
    let mut multipliers = gunnery.targets_multipliers(table, firer, target, is_in_contact);
    if load == Load::Roundshot {
        multipliers.push(Multiplier::Roundshot);
    }
    let ranges: Vec<Inches> = shots.iter().map(|shot| shot.range).collect();
    let pool = gunnery.pool(table, firer, weapon, &ranges, &multipliers);
    if pool.is_empty() {
        return Err(CannotFire::NoDice.into());
    }

    let mut volley = Volley {
        firer: firer.id,
        target: target.id,
        load,
        nearest,
        lines: shots.iter().map(|shot| shot.line).collect(),
        pool,
        rolls: 1,
        flanks: Flanks::of(&gunnery.charts, target, firer),
        spread: None,
        ball: None,
        behind: Vec::new(),
        is_in_contact,
    };
    match load {
        Load::SmallArms => {}
        Load::Canister => volley.spread = Some(canister::spread(table, gunnery, firer, target, nearest.line)),
        Load::Roundshot => {
            volley.ball = roundshot::best_line(table, &gunnery.profiles, firer, target, nearest.line.from);
            if let Some(ball) = &volley.ball {
                volley.rolls = roundshot_rolls(chart, ball.ranks.len());
                volley.lines = vec![ball.line];
            }
            volley.behind = roundshot::units_behind(table, gunnery, firer, weapon, target, volley.lines[0]);
        }
    }
    Ok(volley)
}

fn obey(order: On<FireOrder>, mut commands: Commands) {
    let FireOrder(volley) = &*order;
    commands.trigger(Spent::a_point(volley.firer));
    commands.trigger(volley.clone());
    commands.trigger(Yielded::Stop);
}

fn fire(volley: On<Volley>, table: Table, mut commands: RuleCommands) {
    let firer = table.unit(volley.firer);
    let target = table.unit(volley.target);
    let at_target = volley.pool.roll_times(firer.id, volley.rolls, &mut commands);
    commands.log(&VolleyFired { volley: &volley, rolled: &at_target });
    super::discharge(firer, &mut commands);
    commands.trigger(Attacked::by_fire(target.id));

    let at_bystanders: Vec<Rolled> =
        volley.bystanders().iter().map(|man| man.pool.roll(firer.id, &mut commands)).collect();
    if volley.is_enfilade() || volley.spread.is_some() || volley.ball.is_some() || !volley.behind.is_empty() {
        commands.log(&ShotTraced { volley: &volley, rolled: &at_bystanders });
    }

    let stray =
        Attack { by: firer.id, from: danger_point(&table, firer, target), is_melee: false, is_in_contact: false };
    commands.trigger(Hit::new(
        target.id,
        total_hits(&at_target),
        Attack { is_in_contact: volley.is_in_contact, ..stray },
    ));
    for behind in &volley.behind {
        let rolled = behind.pool.roll_times(firer.id, behind.rolls, &mut commands);
        commands.log(&BallWentOn { gun: firer.id, into: behind, rolled: &rolled });
        let hits = total_hits(&rolled);
        if hits > 0 {
            commands.trigger(Hit::new(behind.unit, hits, stray));
        }
    }

    let mut struck: BTreeMap<UnitId, Vec<Entity>> = BTreeMap::new();
    for (man, rolled) in volley.bystanders().iter().zip(&at_bystanders) {
        if rolled.hits > 0 {
            struck.entry(man.unit).or_default().push(man.figure);
        }
    }
    for (unit, chosen) in struck {
        commands.trigger(Hit { unit, count: chosen.len(), chosen, attack: stray, flight: None });
    }
}
