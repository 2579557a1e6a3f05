//! A shot: one percentile roll against the chance to hit, which always does some harm.

mod aim;
pub mod at_will;
mod hit_table;

pub use aim::{CannotFire, Gunnery, Shelter, threats};
pub use hit_table::HitTable;

use super::dice::{ActionDice, DieSpent, DieUse};
use super::prelude::*;
use adelante_tabletop::special::waiting::Attacked;

#[derive(Event, Clone)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub shelter: Option<Shelter>,
    pub hit_table: HitTable,
    pub range: Inches,
    /// What the firer's class and weapon have added to the chance.
    pub for_firer: i32,
    /// Shortest first.
    pub lines: Vec<Segment>,
    pub phase: Phase,
}

pub struct ShotFired<'a> {
    pub shot: &'a Shot,
    pub roll: Roll,
    pub losses: Losses,
    pub brigade_hit: BrigadeId,
    /// What exhaustion fire cost the firer's own brigade.
    pub own_losses: Option<Losses>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(shoot);
    at_will::plugin(world);
}

pub fn offer(table: &Table, gunnery: &Gunnery, dice: &ActionDice, firer: &Body, phase: Phase) -> Option<Choice> {
    dice.allow_fire(firer).ok()?;
    let targets: Vec<UnitId> = gunnery.targets(table, firer, phase).map(|target| target.id).collect();
    if targets.is_empty() {
        return None;
    }
    Some(Action::Fire.choice(firer.subject(), Gesture::Attack).asking("target", FieldKind::Unit(targets)))
}

pub fn check(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery, stage: Res<Stage>) -> Result<Shot, Objection> {
    let phase = stage.fire_phase().ok_or(CannotFire::NoShot)?;
    measure(&table, &gunnery, table.actor_of(order)?, table.target_of(order)?, phase)
}

pub fn measure(table: &Table, gunnery: &Gunnery, firer: &Body, target: &Body, phase: Phase) -> Result<Shot, Objection> {
    let mut lines = gunnery.lines(table, firer, target, phase)?;
    lines.sort_by(|a, b| a.range.total_cmp(&b.range));
    let nearest = lines.first().ok_or(CannotFire::NoShot)?;
    let shelter = aim::shelter(table, target, nearest.line.from);
    let chart = &gunnery.charts.fire;
    let for_cover = if shelter.is_some() { chart.cover.into() } else { 0 };
    let for_firer = gunnery.profiles.to_hit(firer);
    Ok(Shot {
        firer: firer.id,
        target: target.id,
        shelter,
        for_firer,
        hit_table: HitTable::new(&gunnery.charts, i32::from(chart.hit_chance) + for_firer, for_cover),
        range: nearest.range,
        lines: lines.iter().map(|shot| shot.line).collect(),
        phase,
    })
}

fn shoot(
    shot: On<Shot>,
    table: Table,
    charts: Res<Charts>,
    brigades: Brigades,
    under_fire: Query<&UnderFire>,
    mut commands: RuleCommands,
) {
    let firer = table.unit(shot.firer);
    let target = table.unit(shot.target);
    commands.trigger(DieSpent { unit: firer.id, die_use: DieUse::Fire });
    commands.trigger(Attacked::by_fire(target.id));

    let roll = commands.roll(firer.id, shot.hit_table.throw());
    let losses = shot.hit_table.losses(roll.face());
    let brigade_hit = brigades.of(target).id;
    commands.trigger(Suffered { brigade: brigade_hit, losses });
    let mut shots_taken = under_fire.get(target.entity).cloned().unwrap_or_default();
    shots_taken.0.push((firer.id, losses));
    commands.entity(target.entity).insert(shots_taken);

    let own_losses = (shot.phase == Phase::Exhaustion).then_some(charts.fire.exhaustion_cost);
    if let Some(losses) = own_losses {
        commands.trigger(Suffered { brigade: brigades.of(firer).id, losses });
    }
    commands.log(&ShotFired { shot: &shot, roll, losses, brigade_hit, own_losses });
}
