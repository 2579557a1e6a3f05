//! The report's tables: forces, luck, losses and objectives.

use adelante_art::Miniature;
use adelante_engine::{Badge, CommandView, ObjectiveView, Presence, SideId, UnitView, View, words};
use adelante_geometry::{Heading, Point, Pose};

use super::{class, paragraphs, side_name};
use crate::chronicle::Chronicle;
use crate::markup::escaped;
use crate::projection::Projection;
use crate::svg::Svg;
use crate::tally::{Luck, Toll};

fn armies(view: &View, mut each: impl FnMut(SideId) -> String) -> String {
    let army = |side: SideId| {
        format!(r#"<div class="{}"><h3>{}</h3>{}</div>"#, class(side), side_name(view, side), each(side))
    };
    format!(r#"<div class="armies">{}</div>"#, SideId::BOTH.map(army).concat())
}

/// Each side's orders, and its units as they stood after the set-up.
pub fn forces(svg: &mut Svg, ends: &[View]) -> String {
    let start = &ends[0];
    armies(start, |side| {
        let command_of = |unit: &UnitView| start.scene.commands.iter().position(|it| it.units.contains(&unit.id));
        let mut units: Vec<&UnitView> = start.scene.units.iter().filter(|unit| unit.side == side).collect();
        units.sort_by_key(|unit| command_of(unit));
        let (mut rows, mut command) = (String::new(), None);
        for unit in units {
            if let Some(index) = command_of(unit).filter(|index| command.replace(*index) != Some(*index)) {
                let CommandView { name, gauge, .. } = &start.scene.commands[index];
                let strength = gauge.map(|(_, full)| full.to_string()).unwrap_or_default();
                rows += &format!(r#"<tr><th colspan="2">{}<th class="n">{strength}"#, escaped(name));
            }
            let men = if start.is_gauged(side) { String::new() } else { unit.strength.to_string() };
            let (icon, name, summary) = (icon(svg, unit, ends), escaped(&unit.name), escaped(&unit.summary));
            rows += &format!(r#"<tr><td class="icon">{icon}<td>{name}<small>{summary}</small><td class="n">{men}"#);
        }
        let total = format!(r#"<tr class="total"><td><td>In all<td class="n">{}"#, start.strength(side));
        format!("{}<table>{rows}{total}</table>", paragraphs(&start.scenario.side(side).briefing))
    })
}

/// The miniature that stands for a unit, from the first turn that ends with it on the table.
fn icon(svg: &mut Svg, unit: &UnitView, ends: &[View]) -> String {
    let figures = || ends.iter().filter_map(|view| view.unit(unit.id)).flat_map(|unit| &unit.figures);
    let typical = figures().find(|figure| figure.model == unit.model && !figure.is_leader);
    // One that never ended a turn on the table borrows a base from its like.
    let mut all = ends.iter().flat_map(|view| &view.scene.units).flat_map(|unit| &unit.figures);
    let borrowed = || all.find(|figure| figure.model == unit.model && !figure.is_leader);
    let Some(figure) = typical.or(figures().next()).or_else(borrowed) else { return String::new() };
    let pixels_per_inch = 16.0 / figure.base.size.reach().max(0.62);
    let miniature = Miniature::new(figure, unit, ends[0].scenario.side(unit.side).colour);
    let projection = Projection { origin: Point::splat(18.0), pixels_per_inch };
    svg.on_table(projection, |svg| svg.stamp(miniature, Pose::new(Point::ZERO, Heading::EAST)));
    svg.take("", Point::splat(36.0))
}

fn bar(class: &str, share: f64) -> String {
    format!(r#"<span class="bar {class}"><i style="width:{:.0}%"></i></span>"#, (share * 100.0).clamp(0.0, 100.0))
}

pub fn luck(chronicle: &Chronicle) -> String {
    let lucks = SideId::BOTH.map(|side| Luck::of(chronicle, |by, _| by == Some(side)));
    let most = lucks.iter().map(|luck| luck.expected.max(luck.hits.into())).fold(1.0, f64::max);
    let sides = armies(&chronicle.last, |side| {
        let luck @ Luck { volleys, hits, expected } = &lucks[side.index()];
        let (name, verdict) = (escaped(&chronicle.last.scenario.side(side).name), luck.verdict());
        if *volleys == 0 {
            return format!("<p>{name} {verdict}.</p>");
        }
        let gain = words::signed(((f64::from(*hits) / expected.max(1.0) - 1.0) * 100.0).round() as i32);
        let gain = if *expected >= 1.0 { format!(": {gain}% against the average") } else { String::new() };
        let (actual, average) = (bar("", f64::from(*hits) / most), bar("par", expected / most));
        format!(
            "<p>{name} fired {} and {verdict}{gain}.</p><table class=\"luck\">\
             <tr><td>Hits<td>{actual}<td class=\"n\">{hits}\
             <tr><td>Expected<td>{average}<td class=\"n\">{expected:.1}</table>",
            words::counted(*volleys, "time"),
        )
    });
    sides + "<p class=\"note\">Expected hits are what the same shots would make on average. Only fire is counted.</p>"
}

/// A row for each unit, or for each command where losses fall on those.
pub fn losses(chronicle: &Chronicle, ends: &[View]) -> String {
    let (last, owner) = (&chronicle.last, |unit| chronicle.last.original_side(unit));
    let row = |name: &str, fate: &str, began: u32, lost: u32, left: u32, hits: u32| {
        let (name, fate, bar) = (escaped(name), escaped(fate), bar("", f64::from(left) / f64::from(began.max(1))));
        let figures = [began, lost, left, hits].map(|figure| format!(r#"<td class="n">{figure}"#));
        format!("<tr><td>{name} <small>{fate}</small>{bar}{}", figures.concat())
    };
    let unit_row = |unit: &UnitView| {
        let toll = Toll::of(unit.id, chronicle.entries.iter().map(|entry| &entry.event), last);
        let hits = Luck::of(chronicle, |by, firer| firer == unit.id && by == owner(firer)).hits;
        match ends[0].unit(unit.id) {
            Some(first) => {
                let left = toll.left_of(first.strength);
                let mut fate = fate(chronicle, unit, left);
                if toll.replaced > 0 {
                    fate += if fate.is_empty() { "took in " } else { "; took in " };
                    fate += &words::counted(toll.replaced as usize, "replacement");
                }
                row(&first.name, &fate, first.strength, toll.lost, left, hits)
            }
            None => row(&unit.name, "formed in the battle, from another unit's men", 0, toll.lost, 0, hits),
        }
    };
    let command_row = |command: &CommandView| {
        let (left, full) = command.gauge?;
        let hits = Luck::of(chronicle, |_, firer| command.units.contains(&firer)).hits;
        let units = command.units.iter().filter_map(|id| last.unit(*id));
        let gone = units.filter(|unit| unit.presence == Presence::Lost).count();
        let fate = if gone > 0 { format!("{} gone", words::counted(gone, "unit")) } else { String::new() };
        Some(row(&command.name, &fate, full, full.saturating_sub(left), left, hits))
    };
    let sides = armies(last, |side| {
        let rows: String = match last.is_gauged(side) {
            true => last.scene.commands.iter().filter(|it| it.side == side).filter_map(command_row).collect(),
            false => last.scene.units.iter().filter(|it| owner(it.id) == Some(side)).map(unit_row).collect(),
        };
        let heads = ["Began", "Lost", "Left", "Hits"].map(|head| format!(r#"<th class="n">{head}"#)).concat();
        format!(r#"<table class="losses"><tr><th>{heads}{rows}</table>"#)
    });
    sides
        + "<p class=\"note\">Losses include those who fled or were taken. A man counts with the unit \
             that he began in, wherever he served. Hits are those made by fire.</p>"
}

/// `left` is how many of its own men live, in it or in other units.
fn fate(chronicle: &Chronicle, unit: &UnitView, left: u32) -> String {
    let markers = unit.markers.iter().filter(|marker| !matches!(marker.badge, Badge::Quiet | Badge::Plain));
    match unit.presence {
        _ if chronicle.last.original_side(unit.id) != Some(unit.side) => "captured".into(),
        _ if unit.is_wrecked() => "wrecked".into(),
        Presence::Waiting(_) => "not yet on".into(),
        _ if unit.men() == 0 && left > 0 => "joined another unit".into(),
        Presence::Left if unit.men() > 0 => "left the table".into(),
        _ if unit.men() == 0 => "gone".into(),
        _ => words::listed(markers.map(|marker| &marker.label).filter(|label| !label.is_empty())),
    }
}

pub fn objectives(view: &View) -> String {
    let row = |objective: &ObjectiveView| {
        let holder = objective.holder.map_or("nobody".into(), |side| side_name(view, side));
        format!("<tr><td>{}<td>{holder}", escaped(&objective.name))
    };
    let rows: String = view.scene.objectives.iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("<table><tr><th>Objective<th>Held by{rows}</table>") }
}
