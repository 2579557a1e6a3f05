//! Refusing a history or a state that no battle could have had. A save's checksum catches accidents; this catches
//! what is sealed up again, so that the rules need never doubt their own components.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::{LastNumber, Ledger, Numbered};
use crate::components::{Figure, MemberOf, Position, Standing, Token, Unit};
use crate::save::Census;
use crate::scenario::limits::{LARGEST_BUILDING, OVERHANG};
use crate::{Clock, Dice, Record, Terrain};

/// A rule set's own demands of a restored world.
pub type Audit = fn(&mut World) -> Result<(), String>;

/// Raw random words and a running count, which may be any size.
const UNBOUNDED: [&str; 2] = [Dice::KEPT_AS, "last-number"];

/// From now on, a restored state must have every kept resource that the world has now.
pub(crate) fn require_present_resources(world: &mut World) {
    world.resource_scope(|world, mut ledger: Mut<Ledger>| {
        ledger.kinds.values_mut().for_each(|kind| kind.require_if_present(world));
    });
}

/// Looks over every event and change of a record, once, when it is opened.
pub(crate) fn check_history(world: &World, record: &Record) -> Result<(), String> {
    let (ledger, features) = (world.resource::<Ledger>(), world.resource::<Terrain>().0.features.len());
    let (mut units, mut turn) = (BTreeSet::new(), 0);
    for step in &record.steps {
        if !(turn..=record.scenario.turns).contains(&step.turn) {
            return Err("its turns are out of order".into());
        }
        turn = step.turn;
        let new_units = step.changes.iter().filter(|change| change.name == "unit").flat_map(|change| change.facts());
        units.extend(new_units.map(|(number, _)| *number));
        let census = Census { units: units.len(), features };
        census.check(&step.events).map_err(|problem| format!("an event: {problem}"))?;
        for change in step.changes.iter().filter(|change| !UNBOUNDED.contains(&change.name.as_ref())) {
            let Some(kind) = ledger.kinds.get(change.name.as_ref()) else { continue };
            let checked = change.facts().iter().try_for_each(|(_, fact)| kind.check(fact, census));
            checked.map_err(|problem| format!("\"{}\": {problem}", change.name))?;
        }
    }
    Ok(())
}

/// Whether the parts of a restored world fit together.
pub(crate) fn audit(world: &mut World, last_turn: u32) -> Result<(), String> {
    let unless = |is_sound: bool, problem: &str| if is_sound { Ok(()) } else { Err(problem.to_owned()) };
    unless(world.resource::<Clock>().turn <= last_turn, "it is past its last turn")?;
    let highest = world.query::<&Numbered>().iter(world).map(|numbered| numbered.0).max().unwrap_or(0);
    unless((highest..u32::MAX / 2).contains(&world.resource::<LastNumber>().0), "its figures are miscounted")?;
    let mut ids: Vec<u32> = world.query::<&Unit>().iter(world).map(|unit| unit.id.0).collect();
    ids.sort_unstable();
    unless(ids.into_iter().zip(0..).all(|(id, place)| id == place), "its units are misnumbered")?;

    // A garrison fills its house, however far that hangs over the edge.
    let table = world.resource::<Terrain>().0.bounds().grown(OVERHANG + LARGEST_BUILDING);
    let is_a_base = |size: adelante_geometry::BaseSize| size.radius() > 0.0 && size.reach() < OVERHANG;
    let mut things = world.query_filtered::<(
        Has<Unit>,
        Option<&Figure>,
        Option<&MemberOf>,
        Option<&Position>,
        Option<&Standing>,
        Option<&Token>,
    ), With<Numbered>>();
    for (is_unit, figure, of, position, standing, token) in things.iter(world) {
        let is_enrolled = of.is_some_and(|of| world.get::<Unit>(of.0).is_some());
        unless(figure.is_some() == is_enrolled && !(is_unit && of.is_some()), "a figure belongs to no unit")?;
        let mut sizes = figure.map(|it| it.size).into_iter().chain(standing.map(|it| it.base.size));
        unless(sizes.all(is_a_base), "a base is of no possible size")?;
        let places = [position.map(|it| it.0.at), standing.map(|it| it.base.at()), token.map(|it| it.at)];
        unless(places.into_iter().flatten().all(|at| table.contains(at)), "something is far off the table")?;
    }
    let audits = world.resource::<Ledger>().audits.clone();
    audits.into_iter().try_for_each(|audit| audit(world))
}
