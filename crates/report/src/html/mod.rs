//! The report: one web page, with no script and no request for anything outside it.

mod chart;
mod highlight;
mod map;
mod tables;

use adelante_art::Rgba;
use adelante_engine::{SideId, View, Viewer, words};

use crate::battlefield::colour;
use crate::chronicle::{Chronicle, Entry};
use crate::markup::{hex, is_allowed};
use crate::story::{self, Passage, Stretch};
use crate::svg::Svg;
use crate::typeset::Typesetter;
use crate::{Error, log};
use highlight::coloured;
use map::Maps;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The most passages in the account of one turn, and in one paragraph of it.
const TURN_LENGTH: usize = 7;
const PARAGRAPH_LENGTH: usize = 4;

/// One turn, ready to be written up.
struct Chapter<'a> {
    title: &'a str,
    entries: &'a [Entry],
    story: Vec<Passage>,
    before: &'a View,
    after: &'a View,
}

pub fn report(chronicle: &Chronicle, typesetter: &Typesetter) -> Result<String, Error> {
    let opening = chronicle.table(0)?;
    let ends = chronicle.turns.iter().map(|turn| chronicle.table(turn.entries.end)).collect::<Result<Vec<_>, _>>()?;
    let chapters = chronicle.turns.iter().zip([&opening].into_iter().chain(&ends).zip(&ends));
    let chapters = chapters.map(|(turn, (before, after))| {
        let entries = &chronicle.entries[turn.entries.clone()];
        let story = Stretch { entries, before, after }.story(TURN_LENGTH);
        Chapter { title: &turn.title, entries, story, before, after }
    });
    let chapters: Vec<Chapter> = chapters.collect();

    let last = &chronicle.last;
    let mut svg = Svg::new(2);
    let mut maps = Maps::new(last, typesetter);
    let body = html! {
        (masthead(chronicle, &chapters))
        section { h2 { "The situation" } (paragraphs(&last.scenario.briefing)) (tables::forces(&mut svg, &ends)) }
        section {
            h2 { "The battle" }
            (map::key(last))
            @for (number, chapter) in chapters.iter().enumerate() {
                (write_up(last, number, chapter, PreEscaped(maps.draw(&mut svg, chapter))))
            }
        }
        section { h2 { @if last.outcome.is_some() { "The result" } @else { "As it stands" } } (result(last)) }
        section { h2 { "Strength" } (chart::strength(&ends)) }
        section { h2 { "Luck" } (tables::luck(chronicle)) }
        section { h2 { "Losses" } (tables::losses(chronicle, &ends)) }
        (full_log(chronicle))
        (colophon(chronicle))
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (last.scenario.title) ": battle report" }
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
        @for paragraph in text.split("\n\n").filter(|it| !it.trim().is_empty()) {
            p { (paragraph) }
        }
    }
}

fn masthead(chronicle: &Chronicle, chapters: &[Chapter]) -> Markup {
    let last = &chronicle.last;
    let turn = last.scene.turn_word.0;
    let turns_begun = chapters.len() - 1;
    let state = match last.result() {
        Some(result) => format!("{result} in {}", words::counted(turns_begun, turn)),
        None if last.turn == 0 => "Still at the set-up".into(),
        None => format!("Unfinished, in {turn} {} of {}", last.turn, last.scenario.turns),
    };
    html! {
        header {
            p.kicker {
                "Battle report"
                @if let Viewer::Side(side) = last.viewer { ", as " (last.scenario.side(side).name) " saw it" }
            }
            h1 { (last.scenario.title) }
            p.standfirst { (side_name(last, SideId::First)) " against " (side_name(last, SideId::Second)) br; (state) }
            @if turns_begun > 0 {
                nav {
                    (words::capitalised(turn))
                    @for number in 1..=turns_begun { " " a href={ "#turn-" (number) } { (number) } }
                }
            }
        }
    }
}

fn write_up(last: &View, number: usize, chapter: &Chapter, map: Markup) -> Markup {
    let headline = match story::weightiest(&chapter.story) {
        _ if number == 0 => "The table is laid",
        Some(passage) => &passage.headline,
        None => "A lull",
    };
    let paragraphs = chapter.story.len().div_ceil(PARAGRAPH_LENGTH).max(1);
    let paragraph_length = chapter.story.len().div_ceil(paragraphs).max(1);
    let score = |side| {
        let [had, has] = [chapter.before, chapter.after].map(|view| view.strength(side));
        let change = i32::try_from(i64::from(has) - i64::from(had)).unwrap_or(0);
        html! {
            (side_name(last, side)) " " (has)
            @if change != 0 && number > 0 { " (" (words::signed(change)) ")" }
        }
    };
    html! {
        article id={ "turn-" (number) } {
            h3 { span.kicker { (chapter.title) } " " (headline) }
            figure.map { (map) figcaption { "Strength: " (score(SideId::First)) " · " (score(SideId::Second)) } }
            @for passages in chapter.story.chunks(paragraph_length) {
                p {
                    @for (place, passage) in passages.iter().enumerate() {
                        @if place > 0 { " " }
                        (coloured(last, &passage.text))
                    }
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

fn full_log(chronicle: &Chronicle) -> Markup {
    let entries: Vec<String> = chronicle.entries.iter().map(|entry| log::entry(&entry.event)).collect();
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
                ". Adelante is unofficial."
            }
        }
    }
}
