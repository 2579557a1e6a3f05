//! The report's tables: forces, losses and objectives.

use adelante_art as art;
use adelante_engine::{CommandView, Gauge, Presence, SideId, UnitView, View, words};
use adelante_geometry::Point;
use adelante_story::Chronicle;
use maud::{Markup, PreEscaped, html};

use super::{class, paragraphs, side_name};
use crate::projection::Projection;
use crate::svg::Svg;
use crate::tally::{Shooting, Toll};

pub fn armies(view: &View, mut each: impl FnMut(SideId) -> Markup) -> Markup {
    html! {
        div.armies {
            @for side in SideId::BOTH {
                div class=(class(side)) { h3 { (side_name(view, side)) } (each(side)) }
            }
        }
    }
}

/// Each side's orders, and its units as they stood after the set-up.
pub fn forces(svg: &mut Svg, ends: &[View]) -> Markup {
    let start = &ends[0];
    let command_of = |unit: &UnitView| start.scene.commands.iter().position(|it| it.units.contains(&unit.id));
    armies(start, |side| {
        let mut units: Vec<&UnitView> = start.scene.units.iter().filter(|unit| unit.side == side).collect();
        units.sort_by_key(|unit| command_of(unit));
        html! {
            (paragraphs(&start.scenario.side(side).briefing))
            ul { @for task in start.scenario.tasks_of(side) { li { (task) } } }
            table {
                @for comrades in units.chunk_by(|one, other| command_of(one) == command_of(other)) {
                    @if let Some(command) = command_of(comrades[0]).map(|place| &start.scene.commands[place]) {
                        tr { th colspan="2" { (command.name) } th.n { @if let Some(gauge) = command.gauge { (gauge.full) } } }
                    }
                    @for unit in comrades {
                        tr {
                            td.icon { (PreEscaped(icon(svg, unit, ends))) }
                            td { (unit.name) small { (unit.summary) } }
                            td.n { @if !start.is_gauged(side) { (unit.strength) } }
                        }
                    }
                }
                tr.total { td {} td { "In all" } td.n { (start.strength(side)) } }
            }
        }
    })
}

/// The miniatures that stand for a unit.
fn icon(svg: &mut Svg, unit: &UnitView, ends: &[View]) -> String {
    const SIZE: f64 = 36.0;
    let picture = art::portrait(unit, &ends[0], SIZE / 2.0);
    let bounds = picture.bounds();
    let pixels_per_inch = SIZE / (bounds.max - bounds.min).max_element();
    let corner = (Point::splat(SIZE) - (bounds.max - bounds.min) * pixels_per_inch) / 2.0;
    svg.on_table(Projection::of(bounds, corner, pixels_per_inch), |svg| svg.drawing(&picture));
    svg.take("", Point::splat(SIZE))
}

fn bar(share: f64) -> Markup {
    let width = format!("width:{:.0}%", (share * 100.0).clamp(0.0, 100.0));
    html! { span.bar { i style=(width) {} } }
}

/// One row of the table of losses.
struct Losses<'a> {
    name: &'a str,
    fate: String,
    began: u32,
    lost: u32,
    left: u32,
    hits: u32,
}

/// A row for each unit, or for each command where losses fall on those.
pub fn losses(chronicle: &Chronicle, ends: &[View]) -> Markup {
    let last = &chronicle.last;
    let of_side = |side| {
        let rows: Vec<Losses> = if last.is_gauged(side) {
            let commands = last.scene.commands.iter().filter(|command| command.side == side);
            commands.filter_map(|command| losses_of_command(chronicle, command)).collect()
        } else {
            let units = last.scene.units.iter().filter(|unit| last.original_side(unit.id) == Some(side));
            units.map(|unit| losses_of_unit(chronicle, &ends[0], unit)).collect()
        };
        html! {
            table.losses {
                tr { th {} @for heading in ["Began", "Lost", "Left", "Hits"] { th.n { (heading) } } }
                @for row in rows {
                    tr {
                        td { (row.name) " " small { (row.fate) } (bar(f64::from(row.left) / f64::from(row.began.max(1)))) }
                        @for figure in [row.began, row.lost, row.left, row.hits] { td.n { (figure) } }
                    }
                }
            }
        }
    };
    html! {
        (armies(last, of_side))
        p.note {
            "Losses include those who fled or were taken. A man counts with the unit that he began in, "
            "wherever he served. Hits are those made by fire."
        }
    }
}

fn losses_of_unit<'a>(chronicle: &Chronicle, start: &'a View, unit: &'a UnitView) -> Losses<'a> {
    let last = &chronicle.last;
    let toll = Toll::of(unit.id, &chronicle.events, last);
    let hits = Shooting::of(chronicle, |by, firer| firer == unit.id && by == last.original_side(firer)).hits;
    // A unit that was hidden at the start is in the scenario, but not in the first view.
    let was_hidden = unit.id.index() < last.scenario.units().count();
    let first = start.unit(unit.id).map(|first| (&first.name, first.strength));
    let Some((name, began)) = first.or(was_hidden.then_some((&unit.name, unit.full_strength))) else {
        let fate = "formed in the battle, from another unit's men".into();
        return Losses { name: &unit.name, fate, began: 0, lost: toll.lost, left: 0, hits };
    };
    let left = toll.left_of(began);
    let mut fate = fate(chronicle, unit, left);
    if toll.replaced > 0 {
        fate += if fate.is_empty() { "took in " } else { "; took in " };
        fate += &words::counted(toll.replaced as usize, "replacement");
    }
    Losses { name, fate, began, lost: toll.lost, left, hits }
}

fn losses_of_command<'a>(chronicle: &Chronicle, command: &'a CommandView) -> Option<Losses<'a>> {
    let Gauge { left, full: began } = command.gauge?;
    let hits = Shooting::of(chronicle, |_, firer| command.units.contains(&firer)).hits;
    let units = command.units.iter().filter_map(|id| chronicle.last.unit(*id));
    let gone = units.filter(|unit| unit.presence == Presence::Lost).count();
    let fate = if gone > 0 { format!("{} gone", words::counted(gone, "unit")) } else { String::new() };
    Some(Losses { name: &command.name, fate, began, lost: began.saturating_sub(left), left, hits })
}

/// `left` is how many of its own men live, in it or in other units.
fn fate(chronicle: &Chronicle, unit: &UnitView, left: u32) -> String {
    let markers = unit.markers.iter().filter(|marker| marker.badge.is_bad());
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

/// Each goal, and whether it counts.
pub fn score(view: &View) -> Markup {
    let Some(score) = &view.scene.score else { return html! {} };
    let of_side = |side: SideId| {
        html! {
            table {
                @for goal in score.goals.iter().filter(|goal| goal.side == side) {
                    tr {
                        td { (goal.text) " " small { (goal.state(view.outcome.is_some())) } }
                        td.n { (if goal.standing.counts() { goal.points } else { 0 }) }
                    }
                }
                tr.total { td { "Points" } td.n { (score.points[side.index()]) } }
            }
        }
    };
    html! {
        (armies(view, of_side))
        p.note { (view.scenario.results_in_words().join(" ")) }
    }
}

pub fn objectives(view: &View) -> Markup {
    html! {
        @if !view.scene.objectives.is_empty() {
            table {
                tr { th { "Objective" } th { "Held by" } }
                @for objective in &view.scene.objectives {
                    tr {
                        td { (objective.name) }
                        td { @if let Some(side) = objective.holder { (side_name(view, side)) } @else { "nobody" } }
                    }
                }
            }
        }
    }
}
