//! Casualties, which fill one stand before they start on the next, and units that leave the table whole.

use adelante_engine::components::Figure;

use super::prelude::*;
use crate::tabletop::closing_up::close_up;
use crate::tabletop::objectives::Stirred;

/// A unit takes casualties. Any beyond its strength are discarded.
#[derive(Event)]
pub struct Hit {
    pub unit: UnitId,
    pub count: u32,
}

/// A unit routs or is captured, and all its men are lost.
#[derive(Event)]
pub struct Removed {
    pub unit: UnitId,
    pub rule: Rule,
    /// What befell it, in words that follow its name.
    pub deed: String,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_hits);
    world.add_observer(remove);
}

/// "1 man", "3 men".
pub fn men(count: u32) -> String {
    if count == 1 { "1 man".into() } else { format!("{count} men") }
}

fn take_hits(hit: On<Hit>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(hit.unit);
    let count = hit.count.min(troop.strength);
    if count == 0 {
        return;
    }
    let left = troop.strength - count;
    let men = men(count);
    let text = match left {
        _ if troop.is_officer() => format!("{} fell.", troop.name),
        0 => format!("{} lost {men}, and nobody is left.", troop.name),
        _ => format!("{} lost {men}; {left} left.", troop.name),
    };
    let stand_of = |man: u32| troop.men.get((man / u32::from(troop.profile.men_a_base)) as usize)?.base;
    let at = (left..troop.strength).filter_map(stand_of).map(|base| base.at()).collect();
    hand.tell(Rule::Casualties.says(text).by(troop.side).showing(Happening::Lost {
        cause: adelante_engine::LossCause::Fire,
        unit: troop.id,
        figures: count,
        at,
        origins: Vec::new(),
    }));
    reduce(&table, troop, left, &mut hand.commands);
}

fn remove(removed: On<Removed>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(removed.unit);
    let lost = Happening::Lost {
        cause: adelante_engine::LossCause::Fire,
        unit: troop.id,
        figures: troop.strength,
        at: Vec::new(),
        origins: Vec::new(),
    };
    let deed = format!("{}: {} lost", removed.deed, men(troop.strength));
    hand.tell(removed.rule.deed(troop, deed).showing(lost));
    reduce(&table, troop, 0, &mut hand.commands);
}

/// Leaves a unit with the stands that so many men fill. A gun goes with its last gunner.
fn reduce(table: &Table, troop: &Troop, strength: u32, commands: &mut Commands) {
    commands.entity(troop.entity).insert(Strength(strength));
    if strength == 0 {
        commands.entity(troop.entity).remove::<(Orders, Charging, FallingBack)>();
        troop.take_off_table(commands, Gone::Lost);
    }
    let bases = troop.profile.bases(&table.charts, troop.arm(), strength);
    let (kept, emptied) = troop.men.split_at(bases.len().min(troop.men.len()));
    for (stand, (model, size)) in kept.iter().zip(bases) {
        commands.entity(stand.entity).insert(Figure { number: stand.number, model, size });
    }
    emptied.iter().for_each(|stand| commands.entity(stand.entity).despawn());
    close_up(table, troop, &kept.iter().collect::<Vec<_>>(), commands);
    commands.trigger(Stirred);
}
