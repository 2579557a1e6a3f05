//! The report: one web page, with no script and no request for anything outside it.

mod account;
mod chart;
mod highlight;
mod luck;
mod map;
mod tables;

use adelante_art::Rgba;
use adelante_engine::{Event, Gist, SideId, View, Viewer, words};
use adelante_story::{Chronicle, Fortunes, Narrator};

use crate::battlefield::colour;
use crate::markup::{hex, is_allowed};
use crate::svg::Svg;
use crate::typeset::Typesetter;
use crate::{Error, Telling, log};
use account::Account;
use highlight::coloured;
use map::Maps;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn report(
    chronicle: &Chronicle,
    fortunes: &Fortunes,
    telling: &Telling,
    typesetter: &Typesetter,
) -> Result<String, Error> {
    let last = &chronicle.last;
    let mut svg = Svg::new(2);
    let forces = tables::forces(&mut svg, &chronicle.ends);
    let mut account =
        Account { chronicle, maps: Maps::new(last, typesetter), svg: &mut svg, narrator: Narrator::default() };
    let has_begun = chronicle.turns.len() > 1;
    let body = html! {
        (masthead(chronicle, fortunes, telling))
        @if !telling.notes.trim().is_empty() { section.notes { (paragraphs(&telling.notes)) } }
        section { h2 { "The situation" } (paragraphs(&last.scenario.briefing)) (account.set_up()) (forces) }
        @if has_begun {
            section { h2 { "The battle" } (chart::chances(last, fortunes)) (account.chapters(&fortunes.turning_points)?) }
        }
        section {
            h2 { @if last.outcome.is_some() { "The result" } @else { "As it stands" } }
            @if has_begun { (account.last_picture()) }
            (result(last))
        }
        section { h2 { "Strength" } (chart::strength(&chronicle.ends)) }
        section { h2 { "Luck" } (luck::of_both_sides(chronicle)) }
        section { h2 { "Losses" } (tables::losses(chronicle, &chronicle.ends)) }
        (umpires_acts(chronicle))
        (full_log(chronicle))
        (colophon(chronicle))
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (telling.title_for(last)) ": battle report" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(side_colours(last))) }
            }
            body {
                svg.shared aria-hidden="true" { (PreEscaped(svg.definitions())) }
                main { (body) }
            }
        }
    };
    let mut page = page.into_string() + "\n";
    page.retain(is_allowed);
    Ok(page)
}

fn side_colours(view: &View) -> String {
    let rule = |side| {
        // A pale side's colour would not read as text on paper.
        let paint = colour(view, side);
        let ink = paint.darker(if paint.lettering() == Rgba::INK { 0.55 } else { 0.15 });
        format!(".{}{{--side:{};--side-ink:{}}}", class(side), hex(paint), hex(ink))
    };
    SideId::BOTH.map(rule).concat()
}

fn class(side: SideId) -> &'static str {
    ["first", "second"][side.index()]
}

fn side_name(view: &View, side: SideId) -> Markup {
    html! { b class=(class(side)) { (view.scenario.side(side).name) } }
}

fn paragraphs(text: &str) -> Markup {
    html! {
        @for paragraph in text.replace("\r\n", "\n").split("\n\n").filter(|it| !it.trim().is_empty()) {
            p { (paragraph) }
        }
    }
}

fn masthead(chronicle: &Chronicle, fortunes: &Fortunes, telling: &Telling) -> Markup {
    let last = &chronicle.last;
    let turn = last.scene.turn_word.0;
    let turns_begun = chronicle.turns.len() - 1;
    let state = match last.result() {
        Some(result) => format!("{result} in {}", words::counted(turns_begun, turn)),
        None if last.turn == 0 => "Still at the set-up".into(),
        None => format!("Unfinished, in {turn} {} of {}", last.turn, last.scenario.turns),
    };
    html! {
        header {
            p.kicker {
                "Battle report"
                @if telling.title_for(last) != last.scenario.title { ": " (last.scenario.title) }
                @if let Viewer::Side(side) = last.viewer { ", as " (last.scenario.side(side).name) " saw it" }
            }
            h1 { (telling.title_for(last)) }
            p.standfirst { (side_name(last, SideId::First)) " against " (side_name(last, SideId::Second)) br; (state) }
            @if chronicle.events.iter().any(is_umpires) { p { a href="#umpire" { (chronicle.provenance) } } }
            nav {
                @for (number, point) in (1..).zip(&fortunes.turning_points) {
                    " " a href={ "#point-" (number) } { (point.headline) }
                }
            }
        }
    }
}

fn result(last: &View) -> Markup {
    html! {
        @if let Some((result, outcome)) = last.result().zip(last.outcome.as_ref()) {
            p class={ "result " (outcome.winner.map_or("", class)) } { (result) }
            p { (coloured(last, &outcome.reason)) }
        } @else {
            p { "The battle is not over." }
        }
        (tables::score(last))
        (tables::objectives(last))
    }
}

fn is_umpires(event: &Event) -> bool {
    event.gist == Gist::Umpired
}

fn umpires_acts(chronicle: &Chronicle) -> Markup {
    html! {
        @if chronicle.events.iter().any(is_umpires) {
            section #umpire {
                h2 { "The umpire's hand" }
                ul {
                    @for turn in &chronicle.turns {
                        @for act in chronicle.events[turn.events.clone()].iter().filter(|event| is_umpires(event)) {
                            li { b { (turn.title) "." } " " (act.text) }
                        }
                    }
                }
            }
        }
    }
}

fn full_log(chronicle: &Chronicle) -> Markup {
    let entries: Vec<String> = chronicle.events.iter().map(log::entry).collect();
    html! {
        details {
            summary { "The umpire's full log, with every die and card" }
            pre { (entries.join("\n").trim_start()) }
        }
    }
}

fn colophon(chronicle: &Chronicle) -> Markup {
    html! {
        footer {
            (paragraphs(&chronicle.last.scenario.credit))
            p {
                "Umpired and written up by Adelante"
                @if let Some(seed) = chronicle.seed { ", from seed " (seed) }
                ". " (chronicle.provenance) " Adelante is unofficial."
            }
        }
    }
}
