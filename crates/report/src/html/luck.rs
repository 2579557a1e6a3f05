//! How each side's dice fell, in all and for each purpose.

use adelante_engine::{Purpose, SideId, words};
use adelante_story::{Chronicle, Luck, Names};
use maud::{Markup, html};

use super::tables::armies;
use crate::tally::Shooting;

const PURPOSES: [(Purpose, &str); 6] = [
    (Purpose::Fire, "Fire"),
    (Purpose::Melee, "Hand to hand"),
    (Purpose::Morale, "Morale"),
    (Purpose::Movement, "Movement"),
    (Purpose::Command, "Command"),
    (Purpose::Survival, "Wounds and damage"),
];
/// In standard deviations: a bar's whole length to either side.
const FULL_BAR: f64 = 3.0;

pub fn of_both_sides(chronicle: &Chronicle) -> Markup {
    html! {
        (armies(&chronicle.last, |side| of_side(chronicle, side)))
        p.note { "A bar goes right for dice that were better than average, and left for worse." }
    }
}

fn of_side(chronicle: &Chronicle, side: SideId) -> Markup {
    let name = words::capitalised(&Names::new(&chronicle.last).side(side));
    let all = Luck::of(&chronicle.events, side, |_| true);
    let Shooting { volleys, hits, expected } = Shooting::of(chronicle, |by, _| by == Some(side));
    html! {
        p {
            @if all.dice > 0 { (name) " had " (all.verdict().word()) " dice. It" } @else { (name) }
            @if volleys == 0 { " never fired." } @else {
                " fired " (words::counted(volleys, "time")) " for " (words::counted(hits as usize, "hit"))
                ", where " (format!("{expected:.0}")) " would be usual."
            }
        }
        table.luck {
            @for (purpose, label) in PURPOSES {
                @let luck = Luck::of(&chronicle.events, side, |other| other == purpose);
                @if luck.dice > 0 {
                    tr {
                        td { (label) small { (luck.dice) @if luck.dice == 1 { " die" } @else { " dice" } } }
                        td { (bar(luck)) }
                        td.n { (luck.verdict().word()) }
                    }
                }
            }
        }
    }
}

fn bar(luck: Luck) -> Markup {
    let reach = 50.0 * (luck.surprise() / FULL_BAR).clamp(-1.0, 1.0);
    let style = format!("margin-left:{:.0}%;width:{:.0}%", 50.0 + reach.min(0.0), reach.abs().max(1.0));
    html! { span.bar { i style=(style) {} } }
}
