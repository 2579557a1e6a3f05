//! All of a side's marching, in a sentence or two.

use adelante_engine::{Presence, SideId, UnitId, UnitView, words};
use adelante_geometry::{Inches, Point, centroid, min_by_score};

use super::{Passage, Stretch};

/// A unit that gains or gives less ground than this has only shuffled.
const STRIDE: Inches = 2.0;

pub fn passages(stretch: &Stretch) -> Vec<Passage> {
    SideId::BOTH.into_iter().flat_map(|side| [march(stretch, side), arrivals(stretch, side)]).flatten().collect()
}

fn first_move(stretch: &Stretch, units: &[UnitId]) -> Option<usize> {
    stretch.entries.iter().position(|entry| entry.journey().is_some_and(|journey| units.contains(&journey.unit)))
}

fn arrivals(stretch: &Stretch, side: SideId) -> Option<Passage> {
    let is_waiting = |unit: &UnitView| matches!(unit.presence, Presence::Waiting(_));
    let has_come = |unit: &&UnitView| is_waiting(unit) && !stretch.after.unit(unit.id).is_some_and(is_waiting);
    let army = stretch.before.scene.units.iter().filter(|unit| unit.side == side);
    let units: Vec<UnitId> = army.filter(has_come).map(|unit| unit.id).collect();
    let road = stretch.after.scenario.side(side).enters_by.as_ref();
    let way = road.map_or("onto the table".into(), |road| format!("on by {road}"));
    let headline = format!("{} marches on", stretch.side_name(side));
    let text = stretch.list(&units);
    Some(Passage { at: first_move(stretch, &units)?, weight: 3.0, headline, text: format!("{text} came {way}.") })
}

/// Where most of those who moved of their own will were going, judged by the enemy's nearest unit.
fn march(stretch: &Stretch, side: SideId) -> Option<Passage> {
    let units = |side: SideId| stretch.before.scene.units.iter().filter(move |unit| unit.side == side);
    let enemies: Vec<Point> = units(side.enemy()).filter_map(UnitView::place).map(|pose| pose.at).collect();
    let range = |from: Point| enemies.iter().map(|enemy| enemy.distance(from)).fold(1e6, f64::min);
    // Those who closed, those who moved across, and those who drew off: each with its gain and where it stopped.
    let mut ways: [Vec<(UnitId, Inches, Point)>; 3] = Default::default();
    for unit in units(side).filter(|unit| unit.pose().is_some()) {
        let journeys = stretch.entries.iter().filter_map(|entry| entry.journey());
        let paths: Vec<_> = journeys.filter(|it| it.unit == unit.id && !it.is_forced).map(|it| it.path).collect();
        let Some((from, to)) = paths.first().zip(paths.last()).map(|(a, b)| (a.start(), b.end())) else { continue };
        let gain = range(from) - range(to);
        if from.distance(to) >= STRIDE && stretch.after.unit(unit.id).is_some_and(|it| it.presence != Presence::Left) {
            ways[usize::from(gain < STRIDE) + usize::from(gain <= -STRIDE)].push((unit.id, gain, to));
        }
    }
    let (way, mut movers) = min_by_score(ways.into_iter().enumerate(), |(_, movers)| -(movers.len() as f64))?;
    movers.sort_by(|a, b| range(a.2).total_cmp(&range(b.2)));
    let ids: Vec<UnitId> = movers.iter().map(|(id, ..)| *id).collect();
    let at = first_move(stretch, &ids)?;
    let army = stretch.side_name(side);
    let who = stretch.list(&ids);
    let near = |point: Option<Point>| point.and_then(|point| stretch.landmark(point));
    let van = near(movers.first().map(|it| it.2));
    let body = near(centroid(movers.iter().map(|it| it.2)));
    let stop = |word: &str| body.as_ref().map(|place| format!(" {word} {place}")).unwrap_or_default();
    let verb = ["advanced", "pushed on"][stretch.after.turn as usize % 2];
    let (headline, text) = match (way, van) {
        (0, Some(place)) if ids.len() > 3 => {
            let count = words::counted(ids.len(), "unit");
            let leader = stretch.name(ids[0]);
            ("advances", format!("{army} pressed forward with {count}, {leader} leading the way near {place}."))
        }
        (0, _) => ("advances", format!("{who} {verb}{}.", stop("near"))),
        (1, _) => ("shifts ground", format!("{who} shifted ground{}.", stop("near"))),
        _ => ("draws off", format!("{who} drew back{}.", stop("towards"))),
    };
    let weight = if way == 1 { 1.3 } else { 1.7 } + 0.25 * ids.len().min(6) as f64;
    Some(Passage { at, weight, headline: format!("{army} {headline}"), text })
}
