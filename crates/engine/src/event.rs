//! What happened, told so that it explains itself.

use std::fmt;

use adelante_geometry::{Inches, Path, Point, Segment};
use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::{Audience, Card, Duel, FeatureId, Gist, Key, Mark, Roll, SideId, UnitId};

/// The part of an event that can be drawn or counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// A new turn: a heading in the log.
    TurnBegan,
    /// A new phase: a lesser heading.
    PhaseBegan,
    /// A unit moved.
    Moved {
        /// Who.
        unit: UnitId,
        /// The way it went.
        path: Path,
        /// Whether it had no choice, as in a retreat.
        is_forced: bool,
    },
    /// A unit fired.
    Fired {
        /// Who.
        unit: UnitId,
        /// Its lines of fire.
        lines: Vec<Segment>,
        /// Its hits.
        hits: u32,
        /// The hits that it would make on average.
        expected: f64,
    },
    /// A unit lost figures.
    Lost {
        /// Who.
        unit: UnitId,
        /// How many.
        figures: u32,
        /// To what.
        cause: LossCause,
        /// Where those on the table fell.
        at: Vec<Point>,
        /// For each of them who began the battle in another unit, that unit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        origins: Vec<UnitId>,
    },
    /// Something blew up.
    Blast {
        /// Where.
        centre: Point,
        /// How far its danger reached.
        radius: Inches,
    },
    /// Men who were lost came back to a unit.
    Rejoined {
        /// Who.
        unit: UnitId,
        /// How many.
        figures: u32,
        /// For each of them who began the battle in another unit, that unit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        origins: Vec<UnitId>,
    },
    /// A side took control of an objective.
    PlaceTaken {
        /// Which.
        place: FeatureId,
    },
    /// Two units fought hand to hand.
    Clashed {
        /// The attacker, and the defender.
        units: [UnitId; 2],
    },
    /// A side scored a goal for good.
    Scored,
    /// The battle is over.
    Ended,
    /// Anything else. The event's kind says what.
    Other,
}

/// What figures were lost to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LossCause {
    /// Shot or shell that was aimed at them, or went through them.
    Fire,
    /// An explosion, or burning.
    Blast,
    /// Hand-to-hand fighting.
    Melee,
    /// They ran, straggled or gave themselves up.
    Flight,
    /// Anything else, such as a fall.
    Accident,
}

/// One entry in the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// What sort of event it is, by its rule set's own name for that: `rallied`.
    pub kind: Key,
    /// Who may know of it.
    pub audience: Audience,
    /// Whose deed or misfortune it was.
    pub side: Option<SideId>,
    /// The unit that did it, or that it befell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<UnitId>,
    /// The unit that it was done to or with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<UnitId>,
    /// What happened, as a sentence. It is only ever shown.
    pub text: String,
    /// The sentence without the umpire's working, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brief: Option<String>,
    /// The key of its rule in the manual.
    pub rule: Key,
    /// The dice rolled for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    /// The cards drawn for it, each with what it meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(Card, String)>,
    /// Whether it makes a secret known, so that the order which led to it cannot be undone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reveal: bool,
    /// Whether it could have come upon hidden troops, so that its order cannot be undone even if it did not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_scouting: bool,
    /// What can be drawn or counted.
    pub happening: Happening,
    /// If it is a phase's heading, that phase's place among those of the scene.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<usize>,
    /// What it means to the story.
    #[serde(default, skip_serializing_if = "is_detail")]
    pub gist: Gist,
    /// The pairs of men who fought in it, under rules that fight man by man.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub duels: Vec<Duel>,
    /// What the umpire measured for it, such as a line of retreat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

fn is_detail(gist: &Gist) -> bool {
    *gist == Gist::Detail
}

impl Event {
    /// A public event with nothing but its words.
    pub fn new(kind: &'static str, rule: impl Into<Key>, text: impl Into<String>) -> Self {
        Self {
            kind: Key::new(kind),
            audience: Audience::Everyone,
            side: None,
            actor: None,
            target: None,
            text: text.into(),
            brief: None,
            rule: rule.into(),
            rolls: Vec::new(),
            cards: Vec::new(),
            is_reveal: false,
            is_scouting: false,
            happening: Happening::Other,
            phase: None,
            gist: Gist::Detail,
            duels: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// What happened, without the umpire's working.
    pub fn in_brief(&self) -> &str {
        self.brief.as_ref().unwrap_or(&self.text)
    }

    /// Its actor and its target.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        self.actor.into_iter().chain(self.target)
    }

    /// Says which unit did it.
    pub fn with_actor(self, unit: UnitId) -> Self {
        Self { actor: Some(unit), ..self }
    }

    /// Says which unit it was done to or with.
    pub fn with_target(self, unit: impl Into<Option<UnitId>>) -> Self {
        Self { target: unit.into(), ..self }
    }

    /// Gives the sentence without the umpire's working, for a report to quote.
    pub fn briefly(self, brief: impl Into<String>) -> Self {
        Self { brief: Some(brief.into()).filter(|brief| *brief != self.text), ..self }
    }

    /// Adds what the umpire measured.
    pub fn marking(self, marks: Vec<Mark>) -> Self {
        Self { marks, ..self }
    }

    /// Says what it means to the story.
    pub fn meaning(self, gist: Gist) -> Self {
        Self { gist, ..self }
    }

    /// The same, if something holds.
    pub fn meaning_if(self, holds: bool, gist: Gist) -> Self {
        if holds { self.meaning(gist) } else { self }
    }

    /// Says whose it is.
    pub fn by(self, side: SideId) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Makes it one side's secret.
    pub fn secret_of(self, side: SideId) -> Self {
        Self { audience: Audience::Only(side), ..self.by(side) }
    }

    /// Says that it makes a secret known.
    pub fn revealing(self) -> Self {
        Self { is_reveal: true, ..self }
    }

    /// Adds dice.
    pub fn rolling(mut self, rolls: impl IntoIterator<Item = Roll>) -> Self {
        self.rolls.extend(rolls);
        self
    }

    /// Adds cards.
    pub fn drawing(mut self, cards: impl IntoIterator<Item = (Card, String)>) -> Self {
        self.cards.extend(cards);
        self
    }

    /// Adds what can be drawn. The units in it become the actor and the target, unless those have been given.
    pub fn showing(mut self, happening: Happening) -> Self {
        match happening {
            Happening::Moved { unit, .. }
            | Happening::Fired { unit, .. }
            | Happening::Lost { unit, .. }
            | Happening::Rejoined { unit, .. } => self.actor = self.actor.or(Some(unit)),
            Happening::Clashed { units: [attacker, defender] } => {
                let actor = *self.actor.get_or_insert(attacker);
                self.target = self.target.or(Some(if actor == attacker { defender } else { attacker }));
            }
            _ => {}
        }
        Self { happening, ..self }
    }
}

/// The event as lines of a text log. Dice that counted are in brackets.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.happening {
            Happening::TurnBegan | Happening::Ended => write!(f, "\n== {} ==", self.text)?,
            Happening::PhaseBegan => write!(f, "-- {} --", self.text)?,
            _ if self.audience != Audience::Everyone => write!(f, "(secret) {}", self.text)?,
            _ => f.write_str(&self.text)?,
        }
        self.rolls.iter().try_for_each(|roll| write!(f, "\n    {roll}"))?;
        let cards: Vec<String> = self.cards.iter().map(|(card, meaning)| format!("{card} {meaning}")).collect();
        if cards.is_empty() { Ok(()) } else { write!(f, "\n    {}", cards.join(", ")) }
    }
}

/// The events of the order in hand, which rule systems add to. A world that keeps no history has none.
#[derive(Resource, Debug, Default)]
pub struct Log(pub(crate) Vec<Event>);

impl Log {
    /// Records an event.
    pub fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    /// How many events it has.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Says that the last public event could have come upon hidden troops.
    pub fn note_scouting(&mut self) {
        if let Some(event) = self.0.iter_mut().rfind(|event| event.audience == Audience::Everyone) {
            event.is_scouting = true;
        }
    }
}
