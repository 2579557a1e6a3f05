//! What single events say by themselves: how much each matters, where it happened, and a turn's sum.

use adelante_engine::words::{capitalised, counted};
use adelante_engine::{Event, Gist, Happening, Mark, SideId, UnitId, View};
use adelante_geometry::{Bounds, Point};

use crate::names::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// A card, a pass, a march or a miss.
    Routine,
    /// Somebody was hurt or shaken.
    Highlight,
    /// A moment to look back for.
    Great,
}

pub fn importance(event: &Event) -> Importance {
    use Gist::{BombBlew, Captured, Demolished, GaveWay, MineBlew, Surrendered, Won, Wrecked};
    match (event.gist, &event.happening) {
        (Won | GaveWay | Surrendered | Captured | Wrecked | Demolished | MineBlew | BombBlew, _) => Importance::Great,
        (_, Happening::PlaceTaken { .. } | Happening::Scored) => Importance::Great,
        (Gist::Fortified | Gist::MineLaid, _) => Importance::Routine,
        (Gist::Detail, Happening::Fired { hits: 0, .. } | Happening::Lost { figures: 0, .. }) => Importance::Routine,
        (Gist::Detail, Happening::Moved { is_forced: false, .. }) => Importance::Routine,
        (Gist::Detail, Happening::Rejoined { figures: 0, .. }) => Importance::Routine,
        (Gist::Detail, Happening::Other | Happening::PhaseBegan) => Importance::Routine,
        _ => Importance::Highlight,
    }
}

/// The box round where some events took place. A unit that only has something done to it is where the view has it.
pub fn scene_of<'a>(events: impl IntoIterator<Item = &'a Event>, view: &View) -> Option<Bounds> {
    let stands = |unit| view.unit(unit).and_then(|unit| unit.pose()).map(|pose| pose.at);
    let mut spots: Vec<Point> = Vec::new();
    for event in events {
        spots.extend(event.marks.iter().filter_map(spot_of));
        match &event.happening {
            _ if !event.duels.is_empty() => spots.extend(event.duels.iter().flat_map(|duel| duel.at)),
            Happening::Moved { path, .. } => spots.extend([path.start(), path.end()]),
            Happening::Fired { lines, .. } => spots.extend(lines.iter().flat_map(|line| [line.from, line.to])),
            Happening::Lost { at, .. } if !at.is_empty() => spots.extend(at),
            Happening::Blast { centre, radius } => spots.extend([*centre - *radius / 2.0, *centre + *radius / 2.0]),
            Happening::PlaceTaken { place } => spots.push(view.ground.feature(*place).outline.centre()),
            _ if importance(event) > Importance::Routine => spots.extend(event.actor.and_then(stands)),
            _ => {}
        }
    }
    (!spots.is_empty()).then(|| Bounds::of(spots))
}

fn spot_of(mark: &Mark) -> Option<Point> {
    match mark {
        Mark::Tag(at, _) | Mark::Circle { centre: at, .. } => Some(*at),
        Mark::Route(path, _) => Some(path.end()),
        _ => None,
    }
}

/// What the turn that some events end with came to, unless they are only the set-up.
pub fn last_turn_in_brief(events: &[Event], view: &View) -> Option<String> {
    let start = events.iter().rposition(|event| event.happening == Happening::TurnBegan)?;
    Some(turn_in_brief(&events[start..], view))
}

/// What a turn's events came to, in a line or two.
fn turn_in_brief(events: &[Event], view: &View) -> String {
    let names = Names::new(view);
    let mut sentences = Vec::from_iter(toll(events, view, &names));
    let deeds: [(&[Gist], &str); 4] = [
        (&[Gist::Won], "won hand to hand"),
        (&[Gist::Broke, Gist::GaveWay], "gave way"),
        (&[Gist::Fled, Gist::Surrendered, Gist::Wrecked], "went out of the battle"),
        (&[Gist::Arrived], "arrived"),
    ];
    for (gists, deed) in deeds {
        let mut units: Vec<UnitId> =
            events.iter().filter(|it| gists.contains(&it.gist)).filter_map(|it| it.actor).collect();
        units.sort();
        units.dedup();
        if !units.is_empty() {
            sentences.push(format!("{} {deed}.", names.units(&units)));
        }
    }
    for event in events {
        if let (Happening::PlaceTaken { place }, Some(side)) = (&event.happening, event.side) {
            sentences.push(format!("{} took {}.", names.side(side), names.place(*place)));
        }
    }
    if sentences.is_empty() {
        return "Nobody was hurt.".into();
    }
    sentences.iter().map(|sentence| capitalised(sentence)).collect::<Vec<_>>().join(" ")
}

/// Men lost, or hits taken where losses fall on commands.
fn toll(events: &[Event], view: &View, names: &Names) -> Option<String> {
    let is_gauged = SideId::BOTH.into_iter().any(|side| view.is_gauged(side));
    let suffered = |side: SideId| {
        let of_event = |event: &Event| match event.happening {
            Happening::Fired { hits, .. } if is_gauged && event.side == Some(side.enemy()) => hits as usize,
            Happening::Lost { figures, .. } if !is_gauged && event.side == Some(side) => figures as usize,
            _ => 0,
        };
        events.iter().map(of_event).sum::<usize>()
    };
    let [first, second] = SideId::BOTH.map(suffered);
    let amount = match (is_gauged, first) {
        (true, 0) => "took no hits".into(),
        (true, _) => format!("took {}", counted(first, "hit")),
        (false, 0) => "lost nobody".into(),
        (false, 1) => "lost a man".into(),
        (false, _) => format!("lost {first} men"),
    };
    let other = if second == 0 { "none".into() } else { second.to_string() };
    let [one, another] = SideId::BOTH.map(|side| names.side(side));
    (first + second > 0).then(|| format!("{one} {amount}, and {another} {other}."))
}
