//! Refusing a history or a state that no battle could have had. A save's checksum catches accidents; this catches
//! what is sealed up again, so that the rules need never doubt their own components.

use bevy_ecs::prelude::*;

use super::components::{Figure, FigurePosition, MemberOf, Position, Token, Unit};
use super::numbering::{LastNumber, NUMBERS_TO_A_RANGE, Numbered};
use super::registry::Registry;
use super::{Change, IdBounds};
use crate::scenario::limits::{LARGEST_BUILDING, MAX_TURNS, OVERHANG};
use crate::{Amendments, Clock, Dice, Terrain};

/// A rule set's own demands of a restored world.
pub type Audit = fn(&mut World) -> Result<(), String>;

/// Raw random words and a running count, which may be any size.
const UNBOUNDED: [&str; 2] = [Dice::SAVED_AS, LastNumber::SAVED_AS];

/// From now on, a restored state must have every saved resource that the world has now.
pub(crate) fn require_present_resources(world: &mut World) {
    world.resource_scope(|world, mut registry: Mut<Registry>| {
        registry.kinds.values_mut().for_each(|kind| kind.require_if_present(world));
    });
}

/// Whether each fact that a change sets could be true of the battle.
pub(crate) fn validate_change(world: &World, change: &Change, bounds: IdBounds) -> Result<(), String> {
    let name = change.name.as_ref();
    let Some(kind) = world.resource::<Registry>().kinds.get(name) else { return Ok(()) };
    if UNBOUNDED.contains(&name) {
        return Ok(());
    }
    let checked = change.facts().iter().try_for_each(|(_, fact)| kind.validate(fact, bounds));
    checked.map_err(|problem| format!("\"{name}\": {problem}"))
}

/// Whether the parts of a restored world fit together.
pub(crate) fn audit(world: &mut World, scenarios_last_turn: u32) -> Result<(), String> {
    let unless = |is_sound: bool, problem: &str| if is_sound { Ok(()) } else { Err(problem.to_owned()) };
    let amendments = world.get_resource::<Amendments>();
    let last_turn = amendments.and_then(|amendments| amendments.last_turn).unwrap_or(scenarios_last_turn);
    unless((1..=MAX_TURNS).contains(&last_turn), "it has no possible last turn")?;
    unless(world.resource::<Clock>().turn <= last_turn, "it is past its last turn")?;
    let mut numbers = world.query::<&Numbered>();
    let public = numbers.iter(world).map(|numbered| numbered.0).filter(|number| *number < NUMBERS_TO_A_RANGE);
    let possible = public.max().unwrap_or(0)..NUMBERS_TO_A_RANGE / 2;
    unless(possible.contains(&world.resource::<LastNumber>().0), "its figures are miscounted")?;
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
        Option<&FigurePosition>,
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
    let audits = world.resource::<Registry>().audits.clone();
    audits.into_iter().try_for_each(|audit| audit(world))
}
