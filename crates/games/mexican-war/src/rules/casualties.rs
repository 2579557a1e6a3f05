//! Casualties, which fill one stand before they start on the next, and units that leave the table whole.

use adelante_engine::LossCause;
use adelante_engine::components::Figure;
use adelante_tabletop::goals::AbandonedGun;
use adelante_tabletop::placing::closing_up::close_up;
use adelante_tabletop::sequence::Activity;

use super::prelude::*;

/// A unit takes casualties. Any beyond its strength are discarded.
#[derive(Event)]
pub struct Hit {
    pub unit: UnitId,
    pub count: u32,
    pub cause: LossCause,
}

/// A unit leaves the table, and all its men are lost.
#[derive(Event, Clone, Copy)]
pub struct Removed {
    pub unit: UnitId,
    pub fate: Fate,
}

#[derive(Clone, Copy)]
pub enum Fate {
    Routed,
    SurrenderedTo(UnitId),
    /// A gun that lost a combat.
    CapturedBy(UnitId),
}

pub struct MenLost {
    pub unit: UnitId,
    pub is_officer: bool,
    pub count: u32,
    pub left: u32,
    pub cause: LossCause,
    /// Where each of them stood.
    pub at: Vec<Point>,
}

pub struct UnitLost {
    pub removed: Removed,
    pub men: u32,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_hits);
    world.add_observer(remove);
}

fn take_hits(
    hit: On<Hit>,
    table: Table,
    charts: Res<Charts>,
    units: Query<(&Profile, &Strength)>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(hit.unit);
    let Ok((profile, &Strength(strength))) = units.get(unit.entity) else { return };
    let count = hit.count.min(strength);
    if count == 0 {
        return;
    }
    let left = strength - count;
    let base_of = |man: u32| unit.men.get((man / u32::from(profile.men_a_base)) as usize)?.base;
    let at = (left..strength).filter_map(base_of).map(|base| base.at()).collect();
    commands.log(&MenLost { unit: unit.id, is_officer: profile.is_officer(), count, left, cause: hit.cause, at });
    reduce(&table, &charts, unit, profile, left, &mut commands);
}

fn remove(
    removed: On<Removed>,
    table: Table,
    charts: Res<Charts>,
    units: Query<(&Profile, &Strength)>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(removed.unit);
    let Ok((profile, &Strength(men))) = units.get(unit.entity) else { return };
    commands.log(&UnitLost { removed: *removed, men });
    reduce(&table, &charts, unit, profile, 0, &mut commands);
}

/// Leaves a unit with the stands that so many men fill. A gun goes with its last gunner.
fn reduce(table: &Table, charts: &Charts, unit: &Body, profile: &Profile, strength: u32, commands: &mut Commands) {
    commands.entity(unit.entity).insert(Strength(strength));
    if strength == 0 {
        if unit.arm == Arm::Gun {
            commands.trigger(AbandonedGun { gun: unit.id, at: unit.centre() });
        }
        commands.entity(unit.entity).remove::<(Orders, Charging, FallingBack)>();
        unit.take_off_table(commands, Gone::Lost);
    }
    let bases = profile.bases(charts, unit.arm, strength);
    let (kept, emptied) = unit.men.split_at(bases.len().min(unit.men.len()));
    for (stand, (model, size)) in kept.iter().zip(bases) {
        commands.entity(stand.entity).insert(Figure { number: stand.number, model, size });
    }
    for stand in emptied {
        commands.entity(stand.entity).despawn();
    }
    close_up(table, unit, &Vec::from_iter(kept), commands);
    commands.trigger(Activity);
}
