//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::prelude::*;
use super::sequence::{Go, Interrupt, Stage};
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.audit_by(audit);
    world.keep::<Profile>("profile");
    world.keep::<Company>("company");
    world.keep::<Officer>("officer");
    world.keep::<Corporals>("corporals");
    world.keep::<Points>("points");
    world.keep::<ThisTurn>("this-turn");
    world.keep::<Tally>("tally");
    world.keep::<AttackedBy>("attacked-by");
    world.keep::<Routed>("routed");
    world.keep::<Dismayed>("dismayed");
    world.keep::<Battered>("battered");
    world.keep::<Disordered>("disordered");
    world.keep::<Wavering>("wavering");
    world.keep::<Broken>("broken");
    world.keep::<DisorderedForGood>("disordered-for-good");
    world.keep::<RallyOrder>("rally-order");
    world.keep::<Unloaded>("unloaded");
    world.keep::<Aimed>("aimed");
    world.keep::<HasFired>("has-fired");
    world.keep::<HasBeenShelled>("has-been-shelled");
    world.keep::<Prone>("prone");
    world.keep::<Hitched>("hitched");
    world.keep::<Dismounted>("dismounted");
    world.keep::<Colours>("colours");
    world.keep::<WonMelee>("won-melee");
    world.keep::<Merged>("merged");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Go>("go");
    world.keep_resource::<Interrupt>("interrupt");
}

/// What these rules take for granted of their own state.
fn audit(world: &mut World) -> Result<(), String> {
    let table = surveyed::<Umpire, _, _>(world, |umpire| umpire.table())?;
    unless(table.go.passes_in_a_row <= 2, "a side has passed too often")?;
    table.troops.iter().try_for_each(|troop| {
        let Establishment { class, companies, .. } = &*troop.profile;
        let is_charted = table.charts.classes.get(&class.0) == Some(&class.1)
            && troop.weapon().is_none_or(|weapon| table.charts.weapons.values().any(|row| row == weapon));
        unless(is_charted, "a unit is of no kind that its charts have")?;
        let enrolled = troop.men.iter().map(|man| troop.company_of(man.entity));
        let mut named = enrolled.chain(troop.tally.missing.iter().copied()).flatten();
        unless(named.all(|company| company.0 < companies.len()), "a man is in no company of his unit")
    })
}
