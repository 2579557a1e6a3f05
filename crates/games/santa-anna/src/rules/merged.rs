//! Units whose men have all gone into another: a leader who has joined one, or a company of a mass.

use adelante_engine::components::Unit;
use adelante_tabletop::components::Origin;

use super::prelude::*;

/// Takes a unit off the table as its men go to `host`. It stays in the lists, since their losses are still its own.
pub fn merge(unit: &Body, host: &Body, commands: &mut Commands) {
    unit.take_off_table(commands, Gone::Left(host.centre()));
    unit.note_origins(commands, &unit.men);
    commands.entity(unit.entity).insert(Merged);
}

/// A merged unit is lost with the last of its men, unless one who is missing may yet come back.
pub fn lose_with_their_men(
    merged: Query<(Entity, &Unit, &Gone), With<Merged>>,
    living: Query<&Origin>,
    tallies: Query<&Tally, Without<Gone>>,
    mut commands: Commands,
) {
    for (entity, unit, gone) in &merged {
        let has_men = living.iter().any(|origin| origin.0 == unit.id);
        let has_missing = tallies.iter().any(|tally| tally.missing_origins.contains(&unit.id));
        if *gone != Gone::Lost && !has_men && !has_missing {
            commands.entity(entity).insert(Gone::Lost);
        }
    }
}
