//! What the table shows to have changed: objectives, commands, and units that broke or got away.

use adelante_engine::{Badge, CommandView, Happening, MarkerView, ObjectiveView, Presence, UnitView, words};

use super::{Passage, Stretch};
use crate::chronicle::Entry;
use crate::tally::men;

pub fn passages(stretch: &Stretch, is_told: &mut [bool]) -> Vec<Passage> {
    let (before, after) = (&stretch.before.scene, &stretch.after.scene);
    let objectives = before.objectives.iter().zip(&after.objectives);
    let mut passages: Vec<Passage> = objectives.filter_map(|(was, is)| seizure(stretch, was, is, is_told)).collect();
    passages.extend(before.commands.iter().zip(&after.commands).filter_map(|(was, is)| wear(stretch, was, is)));
    passages.extend(after.units.iter().filter_map(|unit| departure(stretch, unit, is_told)));
    passages.extend(trouble(stretch));
    passages
}

fn seizure(stretch: &Stretch, was: &ObjectiveView, is: &ObjectiveView, is_told: &mut [bool]) -> Option<Passage> {
    let holder = stretch.side_name(is.holder.filter(|_| is.holder != was.holder)?);
    let tells_of_it = |Entry { event, .. }: &Entry| {
        event.happening == Happening::Told && event.text.starts_with(holder) && event.text.contains(&is.name)
    };
    let at = stretch.entries.iter().rposition(tells_of_it);
    at.into_iter().for_each(|at| is_told[at] = true);
    let text = at.map_or_else(|| format!("{holder} took {}.", is.name), |at| stretch.words(at));
    let at = at.unwrap_or(stretch.entries.len());
    Some(Passage { at, weight: 8.0, headline: format!("{holder} takes {}", is.name), text })
}

/// What a command lost, where losses fall on commands.
fn wear(stretch: &Stretch, was: &CommandView, is: &CommandView) -> Option<Passage> {
    let ((had, full), (has, _), name) = (was.gauge?, is.gauge?, &is.name);
    let share = f64::from(had.checked_sub(has).filter(|lost| *lost > 0)?) / f64::from(full.max(1));
    let (weight, headline, text) = match has {
        0 => (9.0, format!("The end of {name}"), format!("{name} lost the last of its strength.")),
        _ => (2.5 + 12.0 * share, format!("{name} worn down"), format!("{name} was worn down from {had} to {has}.")),
    };
    Some(Passage { at: stretch.entries.len(), weight, headline, text })
}

/// A unit that left the table on purpose, or a gun or vehicle that was wrecked.
fn departure(stretch: &Stretch, unit: &UnitView, is_told: &mut [bool]) -> Option<Passage> {
    let was = stretch.before.unit(unit.id)?;
    let is_wreck = |unit: &UnitView| unit.figures.iter().any(|figure| figure.is_wreck);
    let (headline, text) = match unit.presence {
        Presence::Left if was.presence != Presence::Left && men(unit) > 0 => ("leaves the field", "left the table"),
        _ if is_wreck(unit) && !is_wreck(was) => ("wrecked", "was left a wreck"),
        _ => return None,
    };
    let names_it = |entry: &Entry| entry.mentions.iter().any(|mention| mention.unit == unit.id);
    let at = stretch.entries.iter().rposition(names_it).unwrap_or(stretch.entries.len());
    if is_wreck(unit) {
        is_told.get_mut(at).into_iter().for_each(|is_told| *is_told = true);
    }
    Some(Passage {
        at,
        weight: 6.0,
        headline: format!("{} {headline}", was.name),
        text: format!("{} {text}.", was.name),
    })
}

/// The units that have picked up a marker of disaster.
fn trouble(stretch: &Stretch) -> Option<Passage> {
    let stricken = stretch.after.scene.units.iter().filter(|unit| men(unit) > 0).filter_map(|unit| {
        let is_new = |marker: &&MarkerView| !stretch.before.unit(unit.id).is_some_and(|was| was.has(&marker.key));
        let is_grave = |marker: &&MarkerView| matches!(marker.badge, Badge::Alarm | Badge::Fire | Badge::Red);
        let marker = unit.markers.iter().filter(is_new).filter(is_grave).find(|marker| !marker.label.is_empty())?;
        Some((&unit.name, &marker.label))
    });
    let stricken: Vec<_> = stricken.collect();
    let headline = format!("{} in trouble", stricken.first()?.0);
    let each = stricken.iter().map(|(name, label)| format!("{name} ({label})"));
    let text =
        format!("By then {} {} in trouble.", words::listed(each), if stricken.len() == 1 { "was" } else { "were" });
    Some(Passage { at: stretch.entries.len(), weight: 3.0 + stricken.len().min(4) as f64 * 0.5, headline, text })
}
