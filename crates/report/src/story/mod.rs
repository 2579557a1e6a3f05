//! What mattered in a stretch of a battle, in a few sentences.
//!
//! No rule set is known here. Weight comes from what can be counted: losses, objectives, markers,
//! and how seldom such a thing happens.

mod causes;
mod fighting;
mod fortunes;
mod manoeuvre;

use adelante_engine::{Audience, Happening, SideId, TerrainKind, UnitId, UnitView, View, words};
use adelante_geometry::{Point, min_by_score};

use crate::chronicle::Entry;

/// Anything lighter is routine.
const MIN_WEIGHT: f64 = 1.2;

/// One thing that happened.
pub struct Passage {
    /// The event that it begins with, counted from the start of the stretch.
    at: usize,
    /// About 1 for a scratch, 5 for a heavy blow and 10 for a turning point.
    pub weight: f64,
    /// A few words, with no full stop.
    pub headline: String,
    pub text: String,
}

/// Some events in a row, and the table on either side of them.
pub struct Stretch<'a> {
    pub entries: &'a [Entry],
    pub before: &'a View,
    pub after: &'a View,
}

impl Stretch<'_> {
    /// The weightiest passages, in the order that they happened.
    pub fn story(&self, most: usize) -> Vec<Passage> {
        let mut is_told = vec![false; self.entries.len()];
        let mut passages = fighting::passages(self, &mut is_told);
        passages.extend(fortunes::passages(self, &mut is_told));
        passages.extend(manoeuvre::passages(self));
        passages.extend((0..self.entries.len()).filter(|at| !is_told[*at]).filter_map(|at| self.curiosity(at)));
        passages.retain(|passage| passage.weight >= MIN_WEIGHT);
        passages.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let mut story: Vec<Passage> = Vec::new();
        for passage in passages {
            if story.len() < most && story.iter().all(|other| other.text != passage.text) {
                story.push(passage);
            }
        }
        story.sort_by_key(|passage| passage.at);
        story
    }

    /// An event that is worth quoting because it is rare, or because the enemy did not know of it.
    fn curiosity(&self, at: usize) -> Option<Passage> {
        let Entry { event, likes, .. } = &self.entries[at];
        let scale = match event.happening {
            Happening::Other if event.rolls.is_empty() => 1.7,
            Happening::Other | Happening::Clashed { .. } => 2.2,
            Happening::Moved { is_forced: true, .. } => 1.7,
            Happening::Rejoined { .. } => 3.0,
            _ => return None,
        };
        let passage = self.quoted(at, scale / (*likes as f64).sqrt() + if event.is_reveal { 1.0 } else { 0.0 });
        Some(match event.audience {
            Audience::Only(side) if self.after.turn > 0 => {
                let text = format!("{} ({} did not know.)", passage.text, self.side_name(side.enemy()));
                Passage { weight: passage.weight + 1.0, text, ..passage }
            }
            Audience::Only(_) => Passage { weight: passage.weight + 1.0, ..passage },
            Audience::Everyone => passage,
        })
    }

    /// An event in the umpire's own words.
    fn quoted(&self, at: usize, weight: f64) -> Passage {
        let text = self.words(at);
        Passage { at, weight, headline: text.trim_end_matches('.').into(), text }
    }

    fn words(&self, at: usize) -> String {
        self.entries[at].event.in_brief().into()
    }

    /// A unit as it began the stretch, or as it ended it if it is new.
    fn unit(&self, id: UnitId) -> Option<&UnitView> {
        self.before.unit(id).or(self.after.unit(id))
    }

    fn name(&self, id: UnitId) -> &str {
        self.unit(id).map_or("A unit", |unit| &unit.name)
    }

    fn side_name(&self, side: SideId) -> &str {
        &self.after.scenario.side(side).name
    }

    /// "A, B and C", or "A, B and 4 other units".
    fn list(&self, units: &[UnitId]) -> String {
        let named = if units.len() > 3 { 2 } else { 3 };
        let names = units.iter().take(named).map(|unit| self.name(*unit).to_owned());
        words::listed(names.chain((units.len() > named).then(|| words::counted(units.len() - named, "other unit"))))
    }

    /// The named place that a point is at or near. Long things name a spot poorly, so they come last.
    fn landmark(&self, point: Point) -> Option<String> {
        let places = self.after.ground.features.iter().filter(|feature| feature.kind != TerrainKind::Road);
        let distances = places.filter_map(|feature| {
            let vagueness = if feature.line().is_some() { 3.0 } else { 0.0 };
            Some((feature.name.as_deref()?, feature.outline.distance_to_point(point) + vagueness))
        });
        let (name, _) = min_by_score(distances.filter(|(_, distance)| *distance < 6.0), |(_, distance)| *distance)?;
        Some(name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}")))
    }
}

/// The passage that stands for a whole story.
pub fn weightiest(story: &[Passage]) -> Option<&Passage> {
    min_by_score(story, |passage| -passage.weight)
}
