//! The charts: each side's strength, and the chance of winning.

use adelante_engine::{SideId, View};
use adelante_story::{Fortunes, Moment};
use maud::{Markup, html};

use super::{class, side_name};

const LEFT: f64 = 40.0;
const RIGHT: f64 = 486.0;
const TOP: f64 = 14.0;
const FOOT: f64 = 214.0;
const MAX_GRID_LINES: u64 = 7;
const MAX_TURNS_NUMBERED: u64 = 12;
const LINE_HEIGHT: f64 = 13.0;

/// Where a turn and a strength lie on the page.
struct Axes {
    last_turn: u64,
    top_strength: u64,
}

impl Axes {
    fn x(&self, turn: u64) -> f64 {
        tenths(LEFT + (RIGHT - LEFT) * turn as f64 / self.last_turn.max(1) as f64)
    }

    fn y(&self, strength: u64) -> f64 {
        tenths(FOOT - (FOOT - TOP) * strength as f64 / self.top_strength as f64)
    }
}

fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// `ends` is the table after the set-up and after each turn.
pub fn strength(ends: &[View]) -> Markup {
    let first = &ends[0];
    let last = &ends[ends.len() - 1];
    let strengths = ends.iter().flat_map(|view| SideId::BOTH.map(|side| view.strength(side)));
    let greatest = u64::from(strengths.max().unwrap_or(0).max(1));
    let grid_step = round_step(greatest, MAX_GRID_LINES);
    let axes = Axes { last_turn: ends.len() as u64 - 1, top_strength: greatest.div_ceil(grid_step) * grid_step };
    let in_words = SideId::BOTH.map(|side| {
        format!("{} from {} to {}", last.scenario.side(side).name, first.strength(side), last.strength(side))
    });
    let is_gauged = SideId::BOTH.into_iter().any(|side| last.is_gauged(side));
    html! {
        figure.chart {
            svg viewBox="0 0 530 240" role="img" aria-label=(in_words.join("; ")) {
                @for level in (0..=axes.top_strength).step_by(grid_step as usize) {
                    path.grid d={ "M" (LEFT) " " (axes.y(level)) "H" (RIGHT) } {}
                    text x=(LEFT - 7.0) y=(tenths(axes.y(level) + 4.0)) text-anchor="end" { (level) }
                }
                @for turn in (0..=axes.last_turn).step_by(round_step(axes.last_turn, MAX_TURNS_NUMBERED) as usize) {
                    text x=(axes.x(turn)) y=(FOOT + 19.0) text-anchor="middle" { (turn) }
                }
                @for side in SideId::BOTH { (line(&axes, ends, side)) }
            }
            figcaption {
                @if is_gauged { "The strength left in the commands" } @else { "Men in the fight" }
                " at the end of each " (last.scene.turn_word.0) ": "
                (side_name(last, SideId::First)) " and " (side_name(last, SideId::Second)) " (broken line)."
            }
        }
    }
}

fn line(axes: &Axes, ends: &[View], side: SideId) -> Markup {
    let points: Vec<(f64, f64)> =
        (0..).zip(ends).map(|(turn, view)| (axes.x(turn), axes.y(view.strength(side).into()))).collect();
    let corners: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    // Two figures that would overlap are pushed apart.
    let [own, other] = [side, side.enemy()].map(|side| u64::from(ends[ends.len() - 1].strength(side)));
    let push = (LINE_HEIGHT - (axes.y(own) - axes.y(other)).abs()).max(0.0) / 2.0;
    let is_above = (own, side.enemy()) > (other, side);
    let figure_level = axes.y(own) + 4.0 + if is_above { -push } else { push };
    html! {
        g class=(class(side)) {
            polyline points=(corners.join(" ")) {}
            @for (x, y) in &points { circle cx=(x) cy=(y) r="2.6" {} }
            text x=(tenths(axes.x(axes.last_turn) + 8.0)) y=(tenths(figure_level)) { (own) }
        }
    }
}

/// The first side's chance through the battle, with its turning points numbered. It is empty if that is not known.
pub fn chances(view: &View, fortunes: &Fortunes) -> Markup {
    const DEPTH: f64 = 130.0;
    let [first, .., last] = fortunes.moments[..] else { return html! {} };
    let x = |moment: &Moment| {
        tenths(LEFT + (RIGHT - LEFT) * (moment.step - first.step) as f64 / (last.step - first.step) as f64)
    };
    let y = |chance: f64| tenths(TOP + DEPTH * (1.0 - chance));
    // The ground between the line and evens has the colour of whoever leads.
    let lead = |side: SideId| {
        let level = |chance: f64| y(if side == SideId::First { chance.max(0.5) } else { chance.min(0.5) });
        let corners = fortunes.moments.iter().map(|moment| format!("{},{}", x(moment), level(moment.chance)));
        format!("{LEFT},{evens} {} {RIGHT},{evens}", corners.collect::<Vec<_>>().join(" "), evens = y(0.5))
    };
    let turns: Vec<&[Moment]> = fortunes.moments.chunk_by(|one, next| one.turn == next.turn).collect();
    let spacing = round_step(turns.len() as u64, MAX_TURNS_NUMBERED) as usize;
    html! {
        figure.chart {
            svg viewBox="0 0 530 170" role="img" aria-label="The chance of winning" {
                @for (chance, words) in [(1.0, "100%"), (0.5, "even"), (0.0, "100%")] {
                    path.grid d={ "M" (LEFT) " " (y(chance)) "H" (RIGHT) } {}
                    text x=(LEFT - 7.0) y=(tenths(y(chance) + 4.0)) text-anchor="end" { (words) }
                }
                @for turn in turns.iter().step_by(spacing) {
                    text x=(x(&turn[0])) y=(TOP + DEPTH + 19.0) text-anchor="middle" { (turn[0].turn) }
                }
                @for side in SideId::BOTH { polygon class=(class(side)) points=(lead(side)) {} }
                @for (number, point) in (1..).zip(&fortunes.turning_points) {
                    @let moment = fortunes.moments.iter().find(|moment| moment.step >= point.step).unwrap_or(&last);
                    circle.number cx=(x(moment)) cy=(y(moment.chance)) r="8" {}
                    text.number x=(x(moment)) y=(tenths(y(moment.chance) + 4.0)) text-anchor="middle" { (number) }
                }
            }
            figcaption {
                "The chance of winning, " (view.scene.turn_word.0) " by " (view.scene.turn_word.0) ", as the computer judges it: "
                (side_name(view, SideId::First)) " above and " (side_name(view, SideId::Second)) " below."
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in `most` steps.
fn round_step(span: u64, most: u64) -> u64 {
    let mut steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| step * most >= span).unwrap_or(span)
}
