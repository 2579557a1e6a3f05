//! What changed hands, came, went or wore away.

use adelante_engine::{Event, Gist, Happening, SideId};
use adelante_geometry::min_by_score;

use super::Stretch;
use crate::incident::{Deed, Incident};

pub fn incidents(stretch: &Stretch) -> Vec<Incident> {
    let mut incidents: Vec<Incident> = Vec::new();
    for (at, event) in stretch.events.iter().enumerate() {
        let Some(deed) = deed_in(stretch, event) else { continue };
        if !incidents.iter_mut().any(|earlier| join(earlier, at, &deed, event.side)) {
            let is_good = !matches!(deed, Deed::Quoted(_)) || event.happening == Happening::Scored;
            incidents.push(Incident::new(at, deed, event.side.filter(|_| is_good)));
        }
    }
    incidents.extend(SideId::BOTH.into_iter().filter_map(|side| wear(stretch, side)));
    incidents
}

fn deed_in(stretch: &Stretch, event: &Event) -> Option<Deed> {
    Some(match (event.gist, &event.happening) {
        (_, Happening::PlaceTaken { place }) => Deed::PlaceTaken { side: event.side?, place: *place, times: 1 },
        (_, Happening::Scored) if !event.text.is_empty() => Deed::Quoted(6.5),
        // What troops set out to destroy is a great moment. What falls by the way is less than its cause.
        (Gist::Demolished, _) if event.actor.is_some() => Deed::Quoted(7.0),
        (Gist::Demolished, _) => Deed::Quoted(3.9),
        (Gist::Notable, _) => Deed::Quoted(4.0),
        (Gist::Captured, _) => Deed::Captured { by: event.actor?, prize: event.target? },
        (Gist::Arrived, _) => Deed::Arrived(vec![event.actor?]),
        (Gist::Revealed, _) => Deed::Revealed(vec![event.actor?]),
        (Gist::Rallied, _) => Deed::Rallied(vec![event.actor?]),
        (Gist::Left, _) => {
            let is_prize = stretch.before.scene.objectives.iter().any(|objective| objective.prize == event.actor);
            Deed::Left { unit: event.actor?, is_prize }
        }
        _ => return None,
    })
}

/// Makes a deed part of an earlier one of its kind, and says whether it could.
fn join(earlier: &mut Incident, at: usize, deed: &Deed, side: Option<SideId>) -> bool {
    match (&mut earlier.deed, deed) {
        (Deed::Arrived(units), Deed::Arrived(more))
        | (Deed::Revealed(units), Deed::Revealed(more))
        | (Deed::Rallied(units), Deed::Rallied(more))
            if earlier.gainer == side =>
        {
            units.extend(more.iter().filter(|unit| !units.contains(unit)).collect::<Vec<_>>());
        }
        (Deed::PlaceTaken { side: holder, place, times }, Deed::PlaceTaken { side: taker, place: same, .. })
            if place == same =>
        {
            *holder = *taker;
            *times += 1;
            earlier.at = at;
            earlier.gainer = side;
        }
        _ => return false,
    }
    earlier.events.push(at);
    true
}

/// Where losses fall on commands, the one that lost most and is still in the field.
fn wear(stretch: &Stretch, side: SideId) -> Option<Incident> {
    let commands = stretch.before.scene.commands.iter().zip(&stretch.after.scene.commands).enumerate();
    let own = commands.filter(|(_, (was, _))| was.side == side);
    let gauges = own.filter_map(|(command, (was, is))| Some((command, was.gauge?.left, is.gauge?.left)));
    let worn = gauges.filter(|(_, had, has)| (1..*had).contains(has));
    let (command, had, has) = min_by_score(worn, |(_, had, has)| -f64::from(had - has))?;
    let at = stretch.events.len().checked_sub(1)?;
    Some(Incident::new(at, Deed::WornDown { command, had, has }, Some(side.enemy())))
}
