//! The names of places, lettered as on a map.

use adelante_engine::{Feature, TerrainKind, View};
use adelante_geometry::{Bounds, Path, Point, Segment};

use super::layout::{Layout, room_for_building};
use super::{Face, Label, Labelling, TextStyle, Words};
use crate::shapes::{at, spaced};
use crate::{Rgba, Style, pieces};

pub fn names(view: &View, layout: &mut Layout, how: Labelling) -> Vec<Label> {
    use TerrainKind::*;
    let size = (10.0 + 0.32 / layout.pixel).min(24.0).round();
    let mut features: Vec<&Feature> = view.ground.features.iter().collect();
    features.retain(|feature| feature.outline.bounds().meets(view.ground.bounds()));
    // Small things have the fewest places to choose from, so they choose first.
    features.sort_by_key(|feature| !matches!(feature.kind, Bridge | WeakBridge | Ford | House | Tower));
    let name = |feature: &Feature| {
        let name = feature.name.as_deref()?;
        let size = if matches!(feature.kind, Village | Mountains) { size + 2.0 } else { size };
        let style = TextStyle { face: Face::SerifItalic, size };
        let colour = if how.style == Style::Plan { Rgba::INK } else { Rgba::PAPER };
        let words =
            Words { halo: Some(colour.lettering().faded(0.72)), ..Words::new(name, style, colour, how.measure) };
        let label = Label::bare(words, feature.outline.centre());
        let round = |thing: Bounds| layout.places_round(&label, &[thing], Point::NEG_Y);
        // Beside a band and never across it, and away from the bridges, which have names of their own.
        let beside = |spot: Point| {
            let bank = Bounds::of([spot]).grown(feature.outline.nearest_on_edge(spot).distance(spot));
            let is_bridged =
                view.ground.features.iter().any(|it| it.is_bridge() && it.outline.distance_to_point(spot) < 5.0);
            let half = at(label.size.x * layout.pixel / 2.0, 0.0);
            let is_clear = move |place: Point| !feature.outline.meets(Segment::new(place - half, place + half));
            let clear = round(bank).into_iter().filter(move |(place, _)| is_clear(*place));
            clear.map(move |(place, cost)| (place, cost + if is_bridged { 20.0 } else { 0.0 }))
        };
        let places = match (feature.kind, feature.line()) {
            (Road, Some(line)) => beside(gateway(view, name, line)?).collect(),
            (_, Some(line)) => {
                // Near an end for choice, since the fighting is usually in the middle.
                let spots = [(0.07, 0.0), (0.93, 2.0), (0.25, 10.0), (0.75, 10.0), (0.5, 15.0)];
                let priced = |(share, extra): (f64, f64)| {
                    beside(line.pose_at(line.length() * share).at).map(move |(place, cost)| (place, cost + extra))
                };
                spots.into_iter().flat_map(priced).collect()
            }
            (Bridge | WeakBridge | Ford | House | Tower, _) => round(room_for_building(feature, how.style)),
            _ => {
                let outside = round(feature.outline.bounds()).into_iter().map(|(place, cost)| (place, cost + 25.0));
                within(feature, view, layout).into_iter().chain(outside).collect()
            }
        };
        layout.if_room(label, &places)
    };
    features.into_iter().filter_map(name).collect()
}

/// A place just inside the end of a road that a side enters or leaves by. Other roads go unnamed.
fn gateway(view: &View, road: &str, line: &Path) -> Option<Point> {
    let scenario = &view.scenario;
    let inset = (line.length() / 2.0).min(1.5);
    if scenario.units().any(|(.., unit)| unit.escapes_by.as_deref() == Some(road)) {
        return Some(line.pose_at(line.length() - inset).at);
    }
    if scenario.sides.iter().any(|side| side.enters_by.as_deref() == Some(road)) {
        return Some(line.pose_at(inset * 2.0).at);
    }
    let exits = view.scene.score.iter().flat_map(|score| &score.exits).map(|exit| exit.line.middle());
    let ways: Vec<Point> = exits.chain(pieces::entries(view).iter().map(|entry| entry.pose.at)).collect();
    let is_used = |along: &f64| ways.iter().any(|way| way.distance(line.pose_at(*along).at) < 5.0);
    [inset * 2.0, line.length() - inset * 2.0].into_iter().find(is_used).map(|along| line.pose_at(along).at)
}

/// Places inside an area, the cheapest near its middle and away from any road.
fn within(feature: &Feature, view: &View, layout: &Layout) -> Vec<(Point, f64)> {
    let Bounds { min, max } = feature.outline.bounds();
    let step = (max - min) / 12.0;
    let middle = feature.outline.centre();
    let grid = spaced(min.y, max.y, step.y).flat_map(|y| spaced(min.x, max.x, step.x).map(move |x| at(x, y)));
    let priced = |place: Point| {
        let is_by = |road: &Feature| road.outline.distance_to_point(place) < 1.5 + 50.0 * layout.pixel;
        let is_crossed = feature.kind != TerrainKind::Village && view.ground.all(TerrainKind::Road).any(is_by);
        (place, ((place - middle) / step).length() * 2.0 + if is_crossed { 15.0 } else { 0.0 })
    };
    grid.filter(|place| feature.outline.contains(*place)).map(priced).collect()
}
