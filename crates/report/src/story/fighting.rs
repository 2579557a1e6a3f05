//! Fire, blasts and melees, each told together with what it cost.

use adelante_engine::{Happening, UnitId, words};
use adelante_geometry::centroid;

use super::causes::{Cause, Fight, fights};
use super::{Passage, Stretch};
use crate::chronicle::Entry;
use crate::tally::Luck;

pub fn passages(stretch: &Stretch, is_told: &mut [bool]) -> Vec<Passage> {
    let fights = fights(stretch.entries);
    fights.iter().flat_map(|fight| fight.deeds.iter().chain(&fight.losses)).for_each(|at| is_told[*at] = true);
    let tell = |fight: &Fight| match fight.cause {
        Cause::FireAt(target) => fire(stretch, fight, target),
        Cause::Alone(at) => incident(stretch, fight, at),
        Cause::Clash(one, other) => clash(stretch, fight, one, other),
    };
    fights.iter().map(tell).collect()
}

/// What one unit lost in one fight.
struct Toll {
    unit: UnitId,
    figures: u32,
    is_wiped_out: bool,
}

fn tolls(stretch: &Stretch, fight: &Fight) -> Vec<Toll> {
    let mut tolls: Vec<Toll> = Vec::new();
    for at in &fight.losses {
        let Happening::Lost { unit, figures, .. } = stretch.entries[*at].event.happening else { continue };
        let is_wiped_out = is_last_of(stretch, unit, *at);
        match tolls.iter_mut().find(|toll| toll.unit == unit) {
            Some(toll) => *toll = Toll { unit, figures: toll.figures.saturating_add(figures), is_wiped_out },
            None => tolls.push(Toll { unit, figures, is_wiped_out }),
        }
    }
    tolls.sort_by_key(|toll| std::cmp::Reverse(toll.figures));
    tolls
}

/// Whether this loss took a unit's last man.
fn is_last_of(stretch: &Stretch, id: UnitId, at: usize) -> bool {
    let is_its = |it: &Entry| matches!(it.event.happening, Happening::Lost { unit, figures: 1.., .. } if unit == id);
    stretch.after.unit(id).is_some_and(|unit| unit.men() == 0) && !stretch.entries[at + 1..].iter().any(is_its)
}

fn is_spent(stretch: &Stretch, unit: UnitId) -> bool {
    let commands = &stretch.after.scene.commands;
    commands.iter().any(|command| command.gauge.is_some_and(|gauge| gauge.left == 0) && command.units.contains(&unit))
}

fn weight(tolls: &[Toll]) -> f64 {
    tolls.iter().map(|toll| f64::from(toll.figures) / 4.0 + if toll.is_wiped_out { 2.5 } else { 0.0 }).sum()
}

/// " A lost 6, B 2 and C 1. That was the end of B."
fn cost(stretch: &Stretch, tolls: &[Toll]) -> String {
    let item = |(index, toll): (usize, &Toll)| {
        format!("{}{} {}", stretch.name(toll.unit), if index == 0 { " lost" } else { "" }, toll.figures)
    };
    let gone: Vec<UnitId> = tolls.iter().filter(|toll| toll.is_wiped_out).map(|toll| toll.unit).collect();
    let losses = words::listed(tolls.iter().enumerate().map(item));
    match (tolls, gone.is_empty()) {
        ([], _) => String::new(),
        (_, true) => format!(" {losses}."),
        ([_], false) => format!(" {losses}, and nobody was left."),
        (_, false) => format!(" {losses}. That was the end of {}.", stretch.list(&gone)),
    }
}

fn fire(stretch: &Stretch, fight: &Fight, target: UnitId) -> Passage {
    let mut firers = Vec::new();
    let mut marks = Vec::new();
    let mut luck = Luck::default();
    for at in &fight.deeds {
        let Happening::Fired { unit, lines, hits, expected } = &stretch.entries[*at].event.happening else { continue };
        firers.extend(Some(*unit).filter(|unit| !firers.contains(unit)));
        marks.extend(lines.iter().map(|line| line.to));
        (luck.hits, luck.expected) = (luck.hits.saturating_add(*hits), luck.expected + expected);
    }
    let tolls = tolls(stretch, fight);
    let (fell, is_wiped_out) = tolls.first().map_or((0, false), |toll| (toll.figures, toll.is_wiped_out));
    let had = stretch.unit(target).map_or(fell, |unit| unit.strength.max(fell));
    let share = f64::from(fell) / f64::from(had.max(1));
    let who = stretch.list(&firers);
    let whom = stretch.name(target);
    let at = fight.deeds[0];
    let near = centroid(marks).and_then(|mark| stretch.landmark(mark)).map(|place| format!(" near {place}"));
    let near = near.unwrap_or_default();
    // The wording varies with the event's place, so that a turn does not read as a list.
    let mut text = match (is_wiped_out, share >= 0.25, at % 2) {
        (true, _, 0) => format!("The last of {whom} fell{near}, to the fire of {who}."),
        (true, _, _) => format!("{who} finished off {whom}{near}."),
        (false, true, 0) => format!("{who} tore into {whom}{near}, and brought down {fell} of {had}."),
        (false, true, _) => format!("{whom} lost {fell} of {had}{near}, under the fire of {who}."),
        (false, false, 0) => format!("Fire from {who} cost {whom} {}.", men_counted(fell)),
        (false, false, _) => format!("{who} picked off {fell} of {whom}."),
    };
    if luck.surprise() >= 2.0 {
        text += &format!(" The dice were kind: {} hits, where {:.1} was par.", luck.hits, luck.expected);
    }
    let headline = match (is_wiped_out, share >= 0.25) {
        (true, _) => format!("The end of {whom}"),
        (false, true) => format!("{whom} badly mauled"),
        (false, false) => format!("{whom} under fire"),
    };
    Passage { at, weight: 1.0 + 2.5 * share + weight(&tolls), headline, text }
}

fn men_counted(count: u32) -> String {
    if count == 1 { "a man".into() } else { format!("{count} men") }
}

fn incident(stretch: &Stretch, fight: &Fight, at: usize) -> Passage {
    let entry = &stretch.entries[at];
    let tolls = tolls(stretch, fight);
    let rarity = 1.0 / (entry.likes as f64).sqrt();
    let mut passage = stretch.quoted(at, weight(&tolls));
    passage.text += &cost(stretch, &tolls);
    match entry.event.happening {
        Happening::Fired { unit, .. } => passage.headline = format!("{} in action", stretch.name(unit)),
        Happening::Lost { unit, .. } if is_last_of(stretch, unit, at) => {
            passage.headline = format!("The end of {}", stretch.name(unit));
        }
        _ => {}
    }
    passage.weight += match entry.event.happening {
        Happening::Fired { hits: 0, expected: expected @ 2.5.., .. } => {
            passage.text += &format!(" Par was {expected:.1}.");
            expected * 0.7
        }
        Happening::Fired { hits: 0, .. } => 2.0 * rarity,
        Happening::Fired { hits, .. } => 1.0 + f64::from(hits).min(6.0) * 0.5 + 2.5 * rarity,
        // A unit that goes with its whole command is not news of its own.
        Happening::Lost { unit, .. } if is_spent(stretch, unit) => 0.0,
        Happening::Lost { unit, figures, .. } if is_last_of(stretch, unit, at) => 4.0 + f64::from(figures) / 4.0,
        Happening::Lost { figures, .. } => 1.2 + f64::from(figures) / 4.0,
        _ => 2.0 + 3.0 * rarity,
    };
    passage
}

/// How it began and how it ended; the rounds between are left to the log.
fn clash(stretch: &Stretch, fight: &Fight, one: UnitId, other: UnitId) -> Passage {
    let first = fight.deeds[0];
    let last = fight.deeds[fight.deeds.len() - 1];
    let tolls = tolls(stretch, fight);
    let headline = match tolls.iter().find(|toll| toll.is_wiped_out) {
        Some(toll) => format!("The end of {}", stretch.name(toll.unit)),
        None => format!("{} against {}", stretch.name(one), stretch.name(other)),
    };
    let base = if tolls.is_empty() && first == last { 2.0 } else { 3.5 };
    Passage {
        at: first,
        weight: base + weight(&tolls),
        headline,
        text: exchange(stretch, first, last) + &cost(stretch, &tolls),
    }
}

/// A clash's first and last events.
fn exchange(stretch: &Stretch, first: usize, last: usize) -> String {
    if first == last {
        return stretch.words(first);
    }
    let event = &stretch.entries[first].event;
    let opening = match (&event.happening, event.target) {
        // How far it went does not matter once the ending is known.
        (Happening::Moved { unit, is_forced: false, .. }, Some(target)) => {
            format!("{} charged {}.", stretch.name(*unit), stretch.name(target))
        }
        _ => stretch.words(first),
    };
    format!("{opening} {}", stretch.words(last))
}
