//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::prelude::*;
use super::sequence::{Go, Interrupt, Stage};
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.register_audit(audit);
    world.register_saved::<Profile>("profile");
    world.register_saved::<Company>("company");
    world.register_saved::<Officer>("officer");
    world.register_saved::<Corporals>("corporals");
    world.register_saved::<Points>("points");
    world.register_saved::<ThisTurn>("this-turn");
    world.register_saved::<Tally>("tally");
    world.register_saved::<AttackedBy>("attacked-by");
    world.register_saved::<Routed>("routed");
    world.register_saved::<Dismayed>("dismayed");
    world.register_saved::<Battered>("battered");
    world.register_saved::<Disordered>("disordered");
    world.register_saved::<Wavering>("wavering");
    world.register_saved::<Broken>("broken");
    world.register_saved::<DisorderedForGood>("disordered-for-good");
    world.register_saved::<RallyOrder>("rally-order");
    world.register_saved::<Unloaded>("unloaded");
    world.register_saved::<Aimed>("aimed");
    world.register_saved::<HasFired>("has-fired");
    world.register_saved::<HasBeenShelled>("has-been-shelled");
    world.register_saved::<Prone>("prone");
    world.register_saved::<Hitched>("hitched");
    world.register_saved::<Dismounted>("dismounted");
    world.register_saved::<Colours>("colours");
    world.register_saved::<WonMelee>("won-melee");
    world.register_saved::<Merged>("merged");
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Go>("go");
    world.register_saved_resource::<Interrupt>("interrupt");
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
