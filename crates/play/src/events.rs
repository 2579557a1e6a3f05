//! Which events leave something to see on the table.

use adelante_engine::{Event, Happening, Mark};

pub fn is_drawn(event: &Event) -> bool {
    use Happening::{Blast, Clashed, Fired, Lost, Moved};
    matches!(event.happening, Moved { .. } | Fired { .. } | Lost { .. } | Blast { .. } | Clashed { .. })
        || !event.marks.is_empty()
}

/// The lettering of an event's measurements.
pub fn tags_of(event: &Event) -> impl Iterator<Item = &Mark> {
    event.marks.iter().filter(|mark| matches!(mark, Mark::Tag(..)))
}
