//! A map's key: a cutting of each kind of thing on its table, and what the table cannot show of each army.

use adelante_art::{self as art, Drawing, Rgba, Scenery, Style};
use adelante_engine::{Feature, Presence, Scene, SideId, TerrainKind, UnitView, View, Wall, words};
use adelante_geometry::{Bounds, Point, min_by_score};

use crate::battlefield::{Battlefield, colour, set_up_zone};
use crate::canvas::Stamps;
use crate::raster::Raster;

/// A cutting is this many pixels across, which is enough to print.
const PIXELS: f64 = 114.0;

/// A square of the table, and what it shows.
pub struct Cutting {
    pub name: String,
    pub picture: Raster,
}

pub fn cuttings(view: &View, battlefield: &Battlefield) -> Vec<Cutting> {
    let ground = &view.ground;
    let style = battlefield.style;
    let bare = View { scene: Scene::default(), fallen: Vec::new(), ..view.clone() };
    let scenery = Scenery::new(ground, view.scenario.climate).arrange(&bare, &[], style);
    let mut subjects: Vec<(String, Point, f64)> = Vec::new();
    for feature in ground
        .features
        .iter()
        .filter(|it| !it.ruined && !matches!(it.kind, TerrainKind::WallLine | TerrainKind::Cleared))
    {
        let (centre, reach) = likeness(feature, view, style);
        subjects.push((kind_name(feature).into(), centre, reach));
    }
    let wall = |wall: &Wall| (words::capitalised(wall.kind.name()), wall.line.middle(), 1.2);
    subjects.extend(ground.walls.iter().map(wall));
    let mut cuttings: Vec<Cutting> = Vec::new();
    let mut cut = |name: String, centre: Point, reach: f64, sign: &Drawing| {
        if cuttings.iter().all(|other| other.name != name) {
            let reach = reach.min(ground.size.min_element() / 2.0);
            let part = Bounds::of([centre.min(ground.size - reach).max(Point::splat(reach))]).grown(reach);
            let picture = Raster::paint(Rgba::ROOM, part, PIXELS / 2.0 / reach, |canvas, projection| {
                canvas.landscape(&battlefield.landscape, projection);
                for layer in [&scenery.lying, &scenery.standing] {
                    canvas.sprites(layer, style, projection, &mut Stamps::new());
                }
                canvas.drawing(sign, projection);
            });
            cuttings.extend(picture.map(|picture| Cutting { name, picture }));
        }
    };
    subjects.into_iter().for_each(|(name, centre, reach)| cut(name, centre, reach, &Drawing::default()));
    let signs = art::signs(view);
    for side in SideId::BOTH {
        let Some(zone) = set_up_zone(view, side) else { continue };
        let spots = zone.edges().flat_map(|edge| [0.5, 0.25, 0.75].map(|share| edge.at(share)));
        let Some(spot) = min_by_score(spots, |spot| -room(*spot, None, view)) else { continue };
        let marked = art::zone(&zone, colour(view, side), 14.0);
        cut(format!("Set-up: {}", view.scenario.side(side).name), spot, 1.2, &marked);
    }
    for (name, sign) in signs {
        let Bounds { min, max } = sign.bounds();
        cut(name.into(), min.midpoint(max), (max - min).max_element() * 0.6, &sign);
    }
    cuttings
}

/// The middle and the half-width of the square that shows a feature best.
fn likeness(feature: &Feature, view: &View, style: Style) -> (Point, f64) {
    let Bounds { min, max } = feature.outline.bounds();
    let Some(line) = feature.line() else {
        return match feature.kind {
            TerrainKind::Village => {
                let corners = feature.outline.corners().iter().copied();
                (min_by_score(corners, |corner| -room(*corner, Some(feature), view)).unwrap_or(min), 1.2)
            }
            TerrainKind::Mountains
            | TerrainKind::Wood
            | TerrainKind::Rough
            | TerrainKind::Marsh
            | TerrainKind::Crops
            | TerrainKind::Camp => (clear_spot(feature, view), 2.5),
            TerrainKind::House | TerrainKind::Tower => {
                let top = max + style.lift(if feature.kind == TerrainKind::Tower { 3.0 } else { 1.4 });
                (min.midpoint(top), (top - min).max_element() * 0.56)
            }
            _ => (min.midpoint(max), (max - min).max_element() * 0.56),
        };
    };
    let spots = line.stations((line.length() / 16.0).max(1.0)).map(|pose| pose.at);
    (min_by_score(spots, |spot| -room(*spot, Some(feature), view)).unwrap_or(min), 2.6)
}

fn clear_spot(feature: &Feature, view: &View) -> Point {
    let centre = feature.outline.centre();
    let spots = feature.outline.corners().iter().map(|corner| centre.lerp(*corner, 0.4)).chain([centre]);
    min_by_score(spots, |spot| -room(*spot, Some(feature), view)).unwrap_or(centre)
}

/// How clear a spot is of the table's edge and of all other terrain.
fn room(spot: Point, own: Option<&Feature>, view: &View) -> f64 {
    let others = view.ground.features.iter().filter(|other| own.is_none_or(|own| own.id != other.id));
    let edge = spot.min(view.ground.size - spot).min_element();
    others.map(|other| other.outline.distance_to_point(spot)).chain([edge]).map(|gap| gap.min(3.0)).sum()
}

fn kind_name(feature: &Feature) -> &'static str {
    match feature.kind {
        TerrainKind::Mountains => "Mountains",
        TerrainKind::Hill => "Hill",
        TerrainKind::Dune => "Dune",
        TerrainKind::Wood => "Wood",
        TerrainKind::Rough => "Rough ground",
        TerrainKind::Marsh => "Marsh",
        TerrainKind::Crops => "Crops",
        TerrainKind::Camp => "Camp",
        TerrainKind::River => "River",
        TerrainKind::Ford => "Ford",
        TerrainKind::WallLine => "Wall",
        TerrainKind::Pond => "Pond",
        TerrainKind::Riverbed if feature.is_wet => "Stream",
        TerrainKind::Riverbed => "Riverbed",
        TerrainKind::Road => "Road",
        TerrainKind::Bridge => "Bridge",
        TerrainKind::WeakBridge => "Weak bridge",
        TerrainKind::House => "Building",
        TerrainKind::Tower => "Tower",
        TerrainKind::Village => "Village limit",
        TerrainKind::Cleared => "Open ground",
    }
}

/// Paragraphs about one army, each in pieces that are not to be broken across lines.
pub fn army(view: &View, side: SideId) -> Vec<Vec<String>> {
    let sentence = |text: String| text.split(' ').map(String::from).collect::<Vec<_>>();
    let units = || view.scene.units.iter().filter(|unit| unit.side == side);
    let is_waiting = |unit: &UnitView| matches!(unit.presence, Presence::Waiting(_));
    let mut paragraphs = Vec::new();
    if view.scene.score.is_some() {
        paragraphs.push(sentence(view.scenario.tasks_of(side).join(". ") + "."));
        paragraphs.extend(view.scenario.results_for(side).into_iter().map(sentence));
    }
    if set_up_zone(view, side).is_some() {
        paragraphs.push(sentence("Sets up inside the dashed line of its colour.".into()));
    }
    if let Some(road) = view.scenario.side(side).enters_by.as_ref().filter(|_| units().any(is_waiting)) {
        paragraphs.push(sentence(format!("Enters by {road}, at the chevrons.")));
    }
    let heading = |unit: &UnitView| match unit.presence {
        Presence::OnTable(_) if unit.is_hidden => "Hidden:",
        Presence::OnTable(_) => "On the table:",
        Presence::Waiting(_) => "Waiting to enter:",
        Presence::Left if crate::tally::has_merged(unit, view) => "With another unit:",
        Presence::Left => "Left the table:",
        Presence::Lost => "Gone:",
    };
    for group in ["On the table:", "Hidden:", "With another unit:", "Waiting to enter:", "Left the table:", "Gone:"] {
        let item = |unit: &UnitView| match unit.men() {
            // Where losses fall on the brigade, a unit's own count never changes.
            men @ 1.. if unit.full_strength > 1 && !view.is_gauged(side) => format!("{} ({men}),", unit.name),
            _ => format!("{},", unit.name),
        };
        let mut pieces: Vec<String> = units().filter(|unit| heading(unit) == group).map(item).collect();
        let Some(last) = pieces.last_mut() else { continue };
        last.replace_range(last.len() - 1.., ".");
        pieces.insert(0, group.into());
        paragraphs.push(pieces);
    }
    let unseen = view.scenario.units().filter(|(id, owner, _)| *owner == side && view.unit(*id).is_none());
    let unseen = words::listed(unseen.map(|(.., unit)| &unit.name));
    if !unseen.is_empty() {
        paragraphs.push(sentence(format!("Hidden somewhere: {unseen}.")));
    }
    paragraphs
}
