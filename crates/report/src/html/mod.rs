//! The report: one web page, with no script and no request for anything outside it.

mod chart;
mod highlight;
mod map;
mod tables;

use adelante_art::Rgba;
use adelante_engine::{SideId, View, Viewer, words};

use crate::battlefield::colour;
use crate::chronicle::{Chronicle, Entry};
use crate::markup::{escaped, hex};
use crate::story::{self, Passage, Stretch};
use crate::svg::Svg;
use crate::typeset::Typesetter;
use crate::{Error, log};
use highlight::coloured;
use map::Maps;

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

    let (last, mut svg, mut maps) = (&chronicle.last, Svg::new(2), Maps::new(typesetter));
    let forces = tables::forces(&mut svg, &ends);
    let mut turns = String::new();
    for (number, chapter) in chapters.iter().enumerate() {
        turns += &write_up(chronicle, number, chapter, &maps.draw(&mut svg, chapter));
    }
    let body = [
        masthead(chronicle, &chapters),
        section("The situation", &(paragraphs(&last.scenario.briefing) + &forces)),
        section("The battle", &(map::key(last) + &turns)),
        section(if last.outcome.is_some() { "The result" } else { "As it stands" }, &standing(chronicle)),
        section("Strength", &chart::strength(&ends)),
        section("Luck", &tables::luck(chronicle)),
        section("Losses", &tables::losses(chronicle, &ends)),
        full_log(chronicle),
        colophon(chronicle),
    ];
    let (title, style, shared) = (escaped(&last.scenario.title), include_str!("style.css"), svg.definitions());
    let colours = SideId::BOTH.map(|side| {
        // A pale side's colour would not read as text on paper.
        let paint = colour(last, side);
        let ink = paint.darker(if paint.lettering() == Rgba::INK { 0.55 } else { 0.15 });
        format!(".{}{{--side:{};--side-ink:{}}}", class(side), hex(paint), hex(ink))
    });
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: battle report</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{style}{}\n</style>\n\
         </head>\n<body>\n<svg class=\"shared\" aria-hidden=\"true\">{shared}</svg>\n\
         <main>\n{}\n</main>\n</body>\n</html>\n",
        colours.concat(),
        body.join("\n"),
    ))
}

fn class(side: SideId) -> &'static str {
    ["first", "second"][side.index()]
}

fn side_name(view: &View, side: SideId) -> String {
    format!(r#"<b class="{}">{}</b>"#, class(side), escaped(&view.scenario.side(side).name))
}

fn section(heading: &str, body: &str) -> String {
    format!("<section>\n<h2>{heading}</h2>\n{body}\n</section>")
}

fn paragraphs(text: &str) -> String {
    text.split("\n\n").filter(|it| !it.trim().is_empty()).map(|it| format!("<p>{}</p>", escaped(it))).collect()
}

fn masthead(chronicle: &Chronicle, chapters: &[Chapter]) -> String {
    let (last, turn) = (&chronicle.last, chronicle.last.scene.turn_word.0);
    let [first, second] = SideId::BOTH.map(|side| side_name(last, side));
    let state = match last.result() {
        Some(result) => format!("{} in {}", escaped(&result), words::counted(chapters.len() - 1, turn)),
        None if last.turn == 0 => "Still at the set-up".into(),
        None => format!("Unfinished, in {turn} {} of {}", last.turn, last.scenario.turns),
    };
    let eyes = match last.viewer {
        Viewer::Side(side) => format!(", as {} saw it", escaped(&last.scenario.side(side).name)),
        Viewer::Public | Viewer::Umpire => String::new(),
    };
    let link = |number: usize| format!(r##"<a href="#turn-{number}">{number}</a>"##);
    let links: Vec<String> = (1..chapters.len()).map(link).collect();
    let nav = if links.is_empty() {
        String::new()
    } else {
        format!("<nav>{} {}</nav>", words::capitalised(turn), links.join(" "))
    };
    format!(
        "<header><p class=\"kicker\">Battle report{eyes}</p><h1>{}</h1>\
         <p class=\"standfirst\">{first} against {second}<br>{state}</p>{nav}</header>",
        escaped(&last.scenario.title)
    )
}

fn write_up(chronicle: &Chronicle, number: usize, chapter: &Chapter, map: &str) -> String {
    let headline = match story::weightiest(&chapter.story) {
        _ if number == 0 => "The table is laid",
        Some(passage) => &passage.headline,
        None => "A lull",
    };
    let length = chapter.story.len().div_ceil(chapter.story.len().div_ceil(PARAGRAPH_LENGTH).max(1)).max(1);
    let paragraph = |passages: &[Passage]| {
        let sentences: Vec<String> = passages.iter().map(|passage| coloured(&chronicle.last, &passage.text)).collect();
        format!("<p>{}</p>", sentences.join(" "))
    };
    let account: String = chapter.story.chunks(length).map(paragraph).collect();
    let score = SideId::BOTH.map(|side| {
        let [had, has] = [chapter.before, chapter.after].map(|view| view.strength(side));
        let change = i32::try_from(i64::from(has) - i64::from(had)).ok().filter(|change| *change != 0 && number > 0);
        let change = change.map(|change| format!(" ({})", words::signed(change))).unwrap_or_default();
        format!("{} {has}{change}", side_name(chapter.after, side))
    });
    format!(
        "<article id=\"turn-{number}\"><h3><span class=\"kicker\">{}</span> {}</h3>\n\
         <figure class=\"map\">{map}<figcaption>Strength: {}</figcaption></figure>\n{account}</article>\n",
        escaped(chapter.title),
        escaped(headline),
        score.join(" · "),
    )
}

fn standing(chronicle: &Chronicle) -> String {
    let last = &chronicle.last;
    let verdict = match last.result().zip(last.outcome.as_ref()) {
        Some((result, outcome)) => {
            let (class, reason) = (outcome.winner.map_or("", class), coloured(&chronicle.last, &outcome.reason));
            format!(r#"<p class="result {class}">{}</p><p>{reason}</p>"#, escaped(&result))
        }
        None => "<p>The battle is not over.</p>".into(),
    };
    verdict + &tables::objectives(last)
}

fn full_log(chronicle: &Chronicle) -> String {
    let entries: Vec<String> = chronicle.entries.iter().map(|entry| log::entry(&entry.event)).collect();
    let lines: Vec<String> = entries.join("\n").trim_start().lines().map(escaped).collect();
    let summary = "<summary>The umpire's full log, with every die and card</summary>";
    format!("<details>{summary}\n<pre>{}</pre></details>", lines.join("\n"))
}

fn colophon(chronicle: &Chronicle) -> String {
    let seed = chronicle.seed.map(|seed| format!(", from seed {seed}")).unwrap_or_default();
    let credit = paragraphs(&chronicle.last.scenario.credit);
    format!("<footer>{credit}<p>Umpired and written up by Adelante{seed}. Adelante is unofficial.</p></footer>")
}
