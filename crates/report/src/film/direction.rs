//! What the animation dwells on: its turning points close up and slowly, and the turns between from afar and at speed.

use adelante_art as art;
use adelante_engine::{Event, UnitId, View};
use adelante_geometry::Bounds;
use adelante_story::{Chronicle, Fortunes, Narrator, Stretch};

use super::beats;
use crate::{Error, close_up};

/// More would be truer to the order of events, and too long to watch.
const BEATS_OF_A_TURNING_POINT: usize = 2;
/// In hundredths of a second: how long a beat's last frame stays with no caption, and for each letter of one.
const SHORTEST_PAUSE: u16 = 25;
const PAUSE_FOR_A_LETTER: u16 = 3;
const LONGEST_PAUSE: u16 = 420;
/// Between turning points, anything lighter goes by without a caption.
const WORTH_A_CAPTION: f64 = 4.0;

/// Some events that are shown at once.
pub struct Beat<'a> {
    pub turn: &'a str,
    pub events: &'a [Event],
    pub before: View,
    pub after: View,
    /// The part of the table that is shown.
    pub part: Bounds,
    pub is_close_up: bool,
    pub fighting: Vec<UnitId>,
    pub caption: String,
}

impl Beat<'_> {
    /// How long its last frame stays, in hundredths of a second.
    pub fn pause(&self) -> u16 {
        let letters = u16::try_from(self.caption.chars().count()).unwrap_or(u16::MAX);
        letters.saturating_mul(PAUSE_FOR_A_LETTER).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }
}

/// A close-up is `shape` times wider than it is tall.
pub fn direct<'a>(chronicle: &'a Chronicle, fortunes: &Fortunes, shape: f64) -> Result<Vec<Beat<'a>>, Error> {
    let whole_table = art::table_bounds(&chronicle.last.ground);
    let mut narrator = Narrator::default();
    let mut all = Vec::new();
    for (number, turn) in chronicle.turns.iter().enumerate().skip(1) {
        let point = fortunes.turning_points.iter().find(|point| point.turn == number);
        let whole_turn = Stretch::of_turns(chronicle, number..number + 1);
        let most = if point.is_some() { BEATS_OF_A_TURNING_POINT } else { 1 };
        for span in beats::cut(&chronicle.events, turn.events.clone(), most) {
            let before = chronicle.table(span.start)?;
            let after = chronicle.table(span.end)?;
            let events = &chronicle.events[span.clone()];
            let stretch = Stretch { events, before: &before, after: &after };
            let incident = point.map(|point| &point.incident).filter(|it| span.contains(&(turn.events.start + it.at)));
            let caption = match (incident, stretch.weightiest(1).first()) {
                (Some(incident), _) => narrator.tell(&whole_turn, incident),
                (None, Some(other)) if number == 1 || other.weight() >= WORTH_A_CAPTION => {
                    narrator.tell(&stretch, other)
                }
                _ => String::new(),
            };
            let part = incident.map_or(whole_table, |incident| close_up::of(&whole_turn, incident, &after, shape));
            let fighting = incident.and_then(|incident| incident.melee()).into_iter().flatten().collect();
            all.push(Beat {
                turn: &turn.title,
                events,
                before,
                after,
                part,
                is_close_up: incident.is_some(),
                fighting,
                caption,
            });
        }
    }
    Ok(all)
}
