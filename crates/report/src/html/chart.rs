//! The chart of each side's strength, turn by turn.

use adelante_engine::{SideId, View};

use super::{class, side_name};
use crate::markup::escaped;

const LEFT: f64 = 40.0;
const RIGHT: f64 = 486.0;
const TOP: f64 = 14.0;
const FOOT: f64 = 214.0;

/// `ends` is the table after the set-up and after each turn.
pub fn strength(ends: &[View]) -> String {
    let Some(last) = ends.last() else { return String::new() };
    let series = SideId::BOTH.map(|side| ends.iter().map(|view| view.strength(side)).collect::<Vec<_>>());
    let most = u64::from(series.iter().flatten().copied().max().unwrap_or(0).max(1));
    let (step, turns) = (round_step(most, 7), (ends.len() as u64 - 1).max(1));
    let top = most.div_ceil(step) * step;
    let x = |turn: u64| LEFT + (RIGHT - LEFT) * turn as f64 / turns as f64;
    let y = |strength: u64| FOOT - (FOOT - TOP) * strength as f64 / top as f64;

    let mut marks = String::new();
    for level in (0..=top).step_by(step as usize) {
        let (y, x) = (y(level), LEFT - 7.0);
        marks += &format!(r#"<path class="grid" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
        marks += &format!(r#"<text x="{x}" y="{:.1}" text-anchor="end">{level}</text>"#, y + 4.0);
    }
    for turn in (0..ends.len() as u64).step_by(round_step(turns, 12) as usize) {
        marks += &format!(r#"<text x="{:.1}" y="{}" text-anchor="middle">{turn}</text>"#, x(turn), FOOT + 19.0);
    }
    let finals = series.each_ref().map(|values| u64::from(values[values.len() - 1]));
    for (side, values) in SideId::BOTH.into_iter().zip(&series) {
        let points: Vec<(f64, f64)> = (0..).zip(values).map(|(turn, value)| (x(turn), y((*value).into()))).collect();
        let line: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let dots: String =
            points.iter().map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.6"/>"#)).collect();
        // Two figures that would overlap are pushed apart.
        let (own, other) = (finals[side.index()], finals[side.enemy().index()]);
        let push = (13.0 - (y(own) - y(other)).abs()).max(0.0) / 2.0;
        let level = y(own) + 4.0 + if (own, side.enemy()) > (other, side) { -push } else { push };
        let figure = format!(r#"<text x="{:.1}" y="{level:.1}">{own}</text>"#, points[points.len() - 1].0 + 8.0);
        marks += &format!(r#"<g class="{}"><polyline points="{}"/>{dots}{figure}</g>"#, class(side), line.join(" "));
    }
    let in_words = SideId::BOTH.map(|side| {
        let name = escaped(&last.scenario.side(side).name);
        format!("{name} from {} to {}", series[side.index()][0], finals[side.index()])
    });
    let is_gauged = SideId::BOTH.into_iter().any(|side| last.is_gauged(side));
    let measure = if is_gauged { "The strength left in the commands" } else { "Men in the fight" };
    let [first, second] = SideId::BOTH.map(|side| side_name(last, side));
    format!(
        "<figure class=\"chart\"><svg viewBox=\"0 0 530 240\" role=\"img\" aria-label=\"{}\">{marks}</svg>\
         <figcaption>{measure} at the end of each {turn}: {first} and {second} (broken line).</figcaption></figure>",
        in_words.join("; "),
        turn = last.scene.turn_word.0,
    )
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in `most` steps.
fn round_step(span: u64, most: u64) -> u64 {
    let mut steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| step * most >= span).unwrap_or(span)
}
