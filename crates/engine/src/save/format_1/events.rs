//! Format 1's events, and what each becomes.

use adelante_geometry::{Inches, Path, Point, Segment};
use serde::Deserialize;

use super::names::Names;
use crate::{Audience, Card, Event, FeatureId, Happening, Key, LossCause, Mark, Roll, Scenario, SideId, Tone, UnitId};

/// The rules under which a move was no choice of the unit's.
const RETREAT_RULES: [&str; 5] = ["irregulars", "running", "retreats", "falling-back", "withdrawals"];

#[derive(Deserialize)]
pub struct OldEvent {
    audience: Audience,
    side: Option<SideId>,
    text: String,
    rule: Key,
    #[serde(default)]
    rolls: Vec<Roll>,
    #[serde(default)]
    cards: Vec<(Card, String)>,
    #[serde(default)]
    is_reveal: bool,
    happening: OldHappening,
}

#[derive(Deserialize)]
enum OldHappening {
    TurnBegan,
    PhaseBegan,
    Moved { unit: UnitId, path: Path },
    Fired { unit: UnitId, lines: Vec<Segment>, hits: u32, expected: f64 },
    Lost { unit: UnitId, figures: u32, at: Vec<Point> },
    Blast { centre: Point, radius: Inches },
    Rejoined { unit: UnitId, figures: u32 },
    Measured(Vec<Mark>),
    Clashed { units: [UnitId; 2] },
    Ended,
    Told,
}

/// Goes through one battle's events in order.
pub struct Migration {
    pub names: Names,
    /// Each objective, and how the sentence ends that tells of its taking.
    takings: Vec<(FeatureId, String)>,
    /// What would be to blame for a loss now.
    danger: LossCause,
}

impl Migration {
    pub fn new(scenario: &Scenario) -> Self {
        let ground = scenario.ground();
        let held = scenario.victory.iter().flat_map(|victory| &victory.hold);
        let places = held.filter_map(|name| ground.named(name).ok());
        let takings = places.map(|place| (place.id, format!(" took control of {}.", place.title()))).collect();
        Self { names: Names::default(), takings, danger: LossCause::Fire }
    }

    pub fn event(&mut self, old: OldEvent) -> Event {
        let named = self.names.units_in(&old.text);
        let brief = self.names.without_brackets(&old.text);
        let marks = if let OldHappening::Measured(marks) = &old.happening { marks.clone() } else { Vec::new() };
        let happening = self.happening(old.happening, &old.rule, &old.text, named.first().copied());
        let event = Event {
            kind: old.rule.clone(),
            audience: old.audience,
            side: old.side,
            rolls: old.rolls,
            cards: old.cards,
            is_reveal: old.is_reveal,
            marks,
            ..Event::new("", old.rule, old.text)
        };
        let mut event = event.briefly(brief).showing(happening);
        event.actor = event.actor.or(named.first().copied());
        event.target = event.target.or(named.into_iter().find(|unit| Some(*unit) != event.actor));
        event
    }

    fn happening(&mut self, old: OldHappening, rule: &Key, text: &str, first_named: Option<UnitId>) -> Happening {
        match old {
            OldHappening::Fired { .. } => self.danger = LossCause::Fire,
            OldHappening::Blast { .. } => self.danger = LossCause::Blast,
            OldHappening::Clashed { .. } => self.danger = LossCause::Melee,
            _ => {}
        }
        match old {
            OldHappening::TurnBegan => Happening::TurnBegan,
            OldHappening::PhaseBegan => Happening::PhaseBegan,
            OldHappening::Ended => Happening::Ended,
            OldHappening::Blast { centre, radius } => Happening::Blast { centre, radius },
            OldHappening::Clashed { units } => Happening::Clashed { units },
            OldHappening::Fired { unit, lines, hits, expected } => Happening::Fired { unit, lines, hits, expected },
            OldHappening::Rejoined { unit, figures } => Happening::Rejoined { unit, figures, origins: Vec::new() },
            OldHappening::Moved { unit, path } => {
                Happening::Moved { unit, path, is_forced: RETREAT_RULES.contains(&rule.as_str()) }
            }
            OldHappening::Lost { unit, figures, at } => {
                // Those who fled left nobody lying on the table.
                let cause = if at.is_empty() { LossCause::Flight } else { self.danger };
                Happening::Lost { unit, figures, cause, at, origins: Vec::new() }
            }
            OldHappening::Measured(marks) => match first_named.zip(line_of_retreat(marks)) {
                Some((unit, path)) => Happening::Moved { unit, path, is_forced: true },
                None => Happening::Other,
            },
            OldHappening::Told => match self.takings.iter().find(|(_, ending)| text.ends_with(ending)) {
                Some((place, _)) => Happening::PlaceTaken { place: *place },
                None => Happening::Other,
            },
        }
    }
}

fn line_of_retreat(marks: Vec<Mark>) -> Option<Path> {
    marks.into_iter().find_map(|mark| if let Mark::Route(path, Tone::Beyond) = mark { Some(path) } else { None })
}
