//! Cutting a turn into beats. In a beat all march together and then all fire, so a new one must
//! begin where a unit moves that has already fought.

use std::ops::Range;

use adelante_engine::{Event, Happening, UnitId};
use adelante_geometry::min_by_score;
use adelante_story::Journey;

pub fn cut(events: &[Event], turn: Range<usize>, most: usize) -> Vec<Range<usize>> {
    let (mut starts, mut fought): (Vec<usize>, Vec<UnitId>) = (vec![turn.start], Vec::new());
    for at in turn.clone() {
        let happening = &events[at].happening;
        let moves_on = Journey::of(&events[at]).is_some_and(|journey| fought.contains(&journey.unit));
        // A blast that is a phase apart from the shooting gets a beat, and so a caption, of its own.
        let is_new_act = !fought.is_empty() && *happening == Happening::PhaseBegan;
        let rest = events[at + 1..turn.end].iter().map(|event| &event.happening);
        if moves_on || is_new_act && rest.take_while(|it| **it != Happening::PhaseBegan).any(is_blast) {
            starts.push(at);
            fought.clear();
        }
        if let Happening::Fired { unit, .. } | Happening::Lost { unit, .. } = happening {
            fought.push(*unit);
        }
    }
    starts.push(turn.end);
    while starts.len() > most + 1 {
        let least_missed = min_by_score(1..starts.len() - 1, |at| (starts[at + 1] - starts[at - 1]) as f64);
        starts.remove(least_missed.unwrap_or(1));
    }
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn is_blast(happening: &Happening) -> bool {
    matches!(happening, Happening::Blast { .. })
}
