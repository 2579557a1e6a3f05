//! The account of the battle: a chapter for each turning point, and one for the end.

use std::ops::Range;

use adelante_engine::{View, words};
use adelante_story::{Chronicle, Incident, Names, Narrator, Stretch, TurningPoint};
use maud::{Markup, PreEscaped, html};

use super::highlight::coloured;
use super::map::Maps;
use super::{class, side_name};
use crate::Error;
use crate::svg::Svg;

/// The most incidents that are told of a turning point's turn, and of the turns between two such.
const TOLD_OF_A_TURNING_POINT: usize = 5;
const TOLD_BETWEEN: usize = 5;
/// An incident that is this much lighter than its turn's turning point would only clutter it.
const SLIGHT: f64 = 0.25;

pub struct Account<'a, 'b, 'c> {
    pub chronicle: &'a Chronicle<'c>,
    pub maps: Maps<'a>,
    pub svg: &'a mut Svg<'b>,
    pub narrator: Narrator,
}

impl Account<'_, '_, '_> {
    pub fn set_up(&mut self) -> Markup {
        let Chronicle { events, turns, ends, last, .. } = self.chronicle;
        let preparations = Narrator::preparations(&events[turns[0].events.clone()], &Names::new(last));
        html! {
            figure.map { (PreEscaped(self.maps.whole_table(self.svg, &ends[0], "The table at the start"))) }
            @if !preparations.is_empty() { p { (preparations.join(" ")) } }
        }
    }

    pub fn chapters(&mut self, turning_points: &[TurningPoint]) -> Result<Markup, Error> {
        let mut chapters = Vec::new();
        let mut untold = 1;
        for (place, point) in turning_points.iter().enumerate() {
            chapters.push(self.between(untold..point.turn));
            chapters.push(self.turning_point(place + 1, point)?);
            untold = point.turn + 1;
        }
        chapters.push(self.between(untold..self.chronicle.turns.len()));
        Ok(html! { @for chapter in chapters { (chapter) } })
    }

    pub fn last_picture(&mut self) -> Markup {
        let last = &self.chronicle.ends[self.chronicle.ends.len() - 1];
        html! { figure.map { (PreEscaped(self.maps.whole_table(self.svg, last, "The table at the end"))) } }
    }

    /// Some turns on which nothing turned, in one paragraph.
    fn between(&mut self, turns: Range<usize>) -> Markup {
        if turns.is_empty() {
            return html! {};
        }
        let stretch = Stretch::of_turns(self.chronicle, turns.clone());
        let incidents = stretch.account(TOLD_BETWEEN.min(2 + turns.len()));
        let turn = words::capitalised(self.chronicle.last.scene.turn_word.0);
        let when = match turns.len() {
            1 => format!("{turn} {}", turns.start),
            _ => format!("{turn}s {} to {}", turns.start, turns.end - 1),
        };
        html! { @if !incidents.is_empty() { p.between { span.kicker { (when) } (self.tell(&stretch, &incidents)) } } }
    }

    fn turning_point(&mut self, number: usize, point: &TurningPoint) -> Result<Markup, Error> {
        let turn = &self.chronicle.turns[point.turn];
        let stretch = Stretch::of_turns(self.chronicle, point.turn..point.turn + 1);
        let mut incidents = stretch.account(TOLD_OF_A_TURNING_POINT);
        let matters =
            |other: &Incident| stretch.changes_an_objective(other) || other.weight() > SLIGHT * point.incident.weight();
        incidents.retain(|other| other.events != point.incident.events && matters(other));
        incidents.insert(incidents.partition_point(|other| other.at <= point.incident.at), point.incident.clone());
        let view = self.chronicle.table(turn.events.start + point.incident.at + 1)?;
        let picture = self.maps.close_up(self.svg, &stretch, &point.incident, &view, &point.headline);
        Ok(html! {
            article id={ "point-" (number) } {
                h3 { span.kicker { (turn.title) } span.number { (number) } " " (point.headline) }
                figure.map { (PreEscaped(picture)) figcaption { (figures(&stretch, point)) } }
                p { (self.tell(&stretch, &incidents)) }
            }
        })
    }

    fn tell(&mut self, stretch: &Stretch, incidents: &[Incident]) -> Markup {
        let sentences: Vec<String> = incidents.iter().map(|incident| self.narrator.tell(stretch, incident)).collect();
        coloured(&self.chronicle.last, &sentences.join(" "))
    }
}

/// What the turn did to the chance of winning, and to each side's strength.
fn figures(stretch: &Stretch, point: &TurningPoint) -> Markup {
    let view: &View = stretch.after;
    html! {
        @if let Some(swing) = point.swing {
            "Chance for " b class=(class(swing.gainer())) { (view.scenario.side(swing.gainer()).name) } ": " (swing.in_words()) " · "
        }
        "Strength:"
        @for side in adelante_engine::SideId::BOTH {
            @let [had, has] = [stretch.before, view].map(|view| view.strength(side));
            " " (side_name(view, side)) " " @if had != has { (had) " to " } (has)
            @if side.index() == 0 { "," }
        }
    }
}
