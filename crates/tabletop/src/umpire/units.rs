//! Moving whole units and single figures, and putting units into the battle or out of it.

use adelante_engine::components::{FigurePosition, Unit};
use adelante_engine::scenario::limits::MAX_UNITS;
use adelante_engine::{Clock, Log, Mark, UnitId};
use adelante_geometry::{Base, Inches, Pose, min_by_score};

use super::troops::origins_among;
use super::{Act, CannotRule, Ruling, measure, offers};
use crate::components::{AddedByUmpire, Concealed, Due, Gone, JustArrived, Limbered, Queued, SetUpByUmpire};
use crate::deploy::coming_on::is_allowed;
use crate::deploy::formation_in;
use crate::goals::Deeds;
use crate::placing::footing::{faults_in_footing, new_fault};
use crate::placing::{Obstacle, Placing, Relocated, Stance, formation_at, stand};
use crate::sequence::Activity;
use crate::special::Roused;
use crate::special::hidden::{Exposure, Revealed};
use crate::table::{Body, Table, UnitIndex, box_round};
use crate::wording::Objection;

/// How near a figure a click must be to pick it.
const GRIP: Inches = 0.5;

pub fn shift(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let formation = formation_in(act.order, &unit);
    let stance = Stance { frontage: act.order.frontage(), ..Stance::desperate(act.order.placement()?, formation) };
    let placing = measure(act.world, |table| place(table, &unit, stance))?;
    let is_newcomer = act.world.entity(unit.entity).contains::<Due>();
    if !unit.is_baggage {
        act.rules.disengage(act.world, &unit);
    }
    act.world.entity_mut(unit.entity).remove::<(Due, JustArrived)>();
    put_down(act, &unit, &placing);

    let new_formation = Some(placing.formation).filter(|formation| *formation != unit.formation);
    act.announce(
        Ruling::Placed { unit: unit.id, from: unit.pose, to: placing.pose, new_formation },
        vec![placing.ghost()],
    );
    note_scouting(act, &unit);
    if is_newcomer && !unit.is_baggage {
        act.world.trigger(Roused(unit.id));
    }
    Ok(())
}

/// It may be right up against the enemy, and outside any ground that the scenario keeps it to.
fn place(table: &Table, unit: &Body, mut stance: Stance) -> Result<Placing, Objection> {
    stance.formation = formation_at(table, unit, stance.formation, stance.front.at);
    let placing = stand(table, unit, &stance)?;
    let formed = Body { formation: placing.formation, ..unit.clone() };
    if is_allowed(table, &formed, &placing) { Ok(placing) } else { Err(CannotRule::PlaceForbidden.into()) }
}

fn put_down(act: &mut Act, unit: &Body, placing: &Placing) {
    if act.world.resource::<Clock>().turn == 0 {
        act.world.entity_mut(unit.entity).insert(SetUpByUmpire);
    }
    act.world.trigger(Relocated(placing.clone()));
    act.world.trigger(Activity);
}

/// Troops spot from wherever they are put, so putting them there cannot be undone without a trace.
fn note_scouting(act: &mut Act, unit: &Body) {
    let may_spot = measure(act.world, |table| {
        table.units_and_baggage().any(|other| other.side != unit.side && other.is_concealed)
    });
    if let Some(mut log) = act.world.get_resource_mut::<Log>().filter(|_| may_spot) {
        log.note_scouting();
    }
}

pub fn nudge(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let [from, to] = act.order.points().collect::<Vec<_>>()[..] else { return Err(CannotRule::NotNow.into()) };
    let mut nudged = unit.clone();
    let near = nudged
        .piece
        .iter_mut()
        .chain(&mut nudged.men)
        .filter(|man| man.base.is_some_and(|base| base.gap_to_point(from) <= GRIP));
    let man = min_by_score(near, |man| man.base.map_or(0.0, |base| base.at().distance(from)));
    let man = man.ok_or(CannotRule::NoFigureThere)?;
    let Some(stood) = man.base else { return Err(CannotRule::NoFigureThere.into()) };
    let base = Base::new(Pose::new(to, stood.pose.facing), stood.size);
    man.base = Some(base);
    let (figure, position) = (man.entity, FigurePosition { base, rank: man.rank });
    nudged.bounds = box_round(nudged.bases());

    if unit.bases().any(|comrade| comrade != stood && comrade.overlaps(&base)) {
        return Err(CannotRule::OnComrade.into());
    }
    let fault = |table: &Table| new_fault(&faults_in_footing(table, &unit), faults_in_footing(table, &nudged));
    match measure(act.world, fault) {
        Some(Obstacle::NoRoom) => return Err(CannotRule::Straggles.into()),
        Some(obstacle) => return Err(obstacle.into()),
        None => {}
    }
    act.world.entity_mut(figure).insert(position);
    act.announce(Ruling::Nudged(unit.id), vec![Mark::Ghost(vec![base])]);
    note_scouting(act, &unit);
    Ok(())
}

pub fn add(act: &mut Act) -> Result<(), Objection> {
    let (like, side, spec) = act.scenario.units().nth(act.option_number()?).ok_or(CannotRule::NotNow)?;
    let index = act.world.resource::<UnitIndex>();
    let id = UnitId(index.ids().len() as u32);
    if id.index() >= MAX_UNITS {
        return Err(CannotRule::TooManyUnits.into());
    }
    let name = free_name(index, act.order.text(0), &spec.name)?;
    let dress = index.unit(like).ok_or(CannotRule::NotNow)?.dress;
    act.rules.spawn(act.world, act.scenario, Unit { id, side, name, dress }, spec)?;

    let unit = measure(act.world, |table| table.unit(id).clone());
    act.world.entity_mut(unit.entity).insert(AddedByUmpire { id, like });
    let stance = Stance::desperate(act.order.placement()?, unit.formation);
    let placing = measure(act.world, |table| place(table, table.unit(id), stance))?;
    put_down(act, &unit, &placing);
    if let Some(mut deeds) = act.world.get_resource_mut::<Deeds>() {
        deeds.enlarge(side, unit.men.len() as u32);
    }
    act.announce(Ruling::Added { unit: id, at: placing.pose.at }, vec![placing.ghost()]);
    note_scouting(act, &unit);
    act.world.trigger(Roused(id));
    Ok(())
}

/// The name that was typed, or else the model's with a number.
fn free_name(index: &UnitIndex, typed: String, models: &str) -> Result<String, CannotRule> {
    let is_free = |name: &String| index.ids().filter_map(|id| index.unit(id)).all(|unit| unit.name != *name);
    if typed.is_empty() {
        return (2..=MAX_UNITS)
            .map(|number| format!("{models} ({number})"))
            .find(is_free)
            .ok_or(CannotRule::TooManyUnits);
    }
    if is_free(&typed) { Ok(typed) } else { Err(CannotRule::NameTaken(typed)) }
}

/// A gun in tow goes with its vehicle, since its crew is aboard.
pub fn remove(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let tow = measure(act.world, |table| table.tow_of(&unit).cloned());
    for unit in tow.iter().chain([&unit]) {
        let counted = if unit.is_baggage { Some(unit.men.len() as u32) } else { men_of(act, unit) };
        let mut commands = act.world.commands();
        unit.take_off_table(&mut commands, Gone::Lost);
        commands.entity(unit.entity).remove::<(Limbered, Queued)>();
        if counted.is_some() {
            unit.despawn_men(&mut commands);
        }
        act.world.flush();
        if !unit.is_baggage {
            act.rules.disengage(act.world, unit);
            act.rules.write_off(act.world, unit);
        }
        act.world.trigger(Activity);
        let origins = origins_among(unit, &unit.men);
        let ruling = Ruling::Removed { unit: unit.id, men: counted.unwrap_or(0), origins };
        act.announce(ruling, vec![Mark::Ghost(unit.bases().collect())]);
    }
    Ok(())
}

fn men_of(act: &Act, unit: &Body) -> Option<u32> {
    offers::adjustable(act.world, act.rules, unit).men.map(|men| men.left)
}

pub fn reveal(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    act.announce(Ruling::Revealed(unit.id), Vec::new());
    act.world.trigger(Revealed { unit: unit.id, exposure: Exposure::BrokeCover });
    act.world.flush();
    if act.world.entity(unit.entity).contains::<Concealed>() { Err(CannotRule::NoRoomToShow.into()) } else { Ok(()) }
}
