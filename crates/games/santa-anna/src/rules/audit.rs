//! What these rules take for granted of their own state, checked when it is read from a save.

use adelante_tabletop::audit::{require, run_audit};

use super::prelude::*;
use super::sequence::{Go, PASSES_TO_END, Stage};

pub fn plugin(world: &mut World) {
    world.register_audit(|world| run_audit(world, audit));
}

fn audit(
    table: Table,
    charts: Res<Charts>,
    go: Res<Go>,
    _: Res<Stage>,
    leaders: Leaders,
    records: Query<(&Profile, &Tally), (With<Corporals>, With<Points>, With<ThisTurn>, With<AttackedBy>)>,
) -> Result<(), String> {
    require(go.passes_in_a_row <= PASSES_TO_END, "a side has passed too often")?;
    for unit in table.units() {
        let (Profile(profile), tally) = records.get(unit.entity).map_err(|_| "part of a unit is missing")?;
        let has_class = charts.classes.get(profile.class_name()) == Some(&profile.class());
        let has_weapon = profile.weapon.as_ref().is_none_or(|weapon| charts.weapons.values().any(|row| row == weapon));
        require(has_class && has_weapon, "a unit is of no kind that its charts have")?;

        let enrolled = unit.men.iter().map(|man| leaders.company_of(man));
        let mut companies = enrolled.chain(tally.missing.iter().copied()).flatten();
        require(companies.all(|company| company.0 < profile.companies.len()), "a man is in no company of his unit")?;
    }
    Ok(())
}
