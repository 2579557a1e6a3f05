//! Copies of a scenario's table and armies, laid from south to north as one battle.

use adelante_engine::Scenario;
use adelante_engine::scenario::{Shape, TerrainSpec, UnitSpec};
use adelante_geometry::Point;

/// Where an army that marches on stands instead, since a side has only one road to enter by.
fn post(place: usize) -> Point {
    Point::new(if place.is_multiple_of(2) { 24.0 } else { 17.0 }, 4.0 + 4.0 * place as f64)
}

/// One copy: how far it is shifted, and what its names end in.
#[derive(Clone, Copy)]
struct Tile {
    number: u32,
    shift: Point,
}

/// Everyone starts on the table and there is no set-up, so that one copy and many are the same game.
pub fn tiled(original: &Scenario, copies: u32) -> Scenario {
    let tiles = (0..copies).map(|number| Tile { number, shift: Point::Y * original.table.y * f64::from(number) });
    let mut scenario = original.clone();
    scenario.table.y *= f64::from(copies);
    scenario.terrain =
        tiles.clone().flat_map(|tile| original.terrain.iter().map(move |spec| tile.terrain(spec.clone()))).collect();
    for side in &mut scenario.sides {
        let units = side.units.iter().enumerate();
        side.units =
            tiles.clone().flat_map(|tile| units.clone().map(move |(place, unit)| tile.unit(place, unit))).collect();
        (side.enters_by, side.zone, side.areas, side.special) = Default::default();
    }
    for names in scenario.victory.iter_mut().flat_map(|victory| [&mut victory.hold, &mut victory.capture]) {
        *names = tiles.clone().flat_map(|tile| names.iter().map(move |name| tile.named(name))).collect();
    }
    scenario
}

impl Tile {
    fn named(self, name: &str) -> String {
        format!("{name} {}", self.number + 1)
    }

    fn unit(self, place: usize, unit: &UnitSpec) -> UnitSpec {
        let at = Some(unit.at.unwrap_or(post(place)) + self.shift);
        UnitSpec { name: self.named(&unit.name), at, tows: None, escapes_by: None, ..unit.clone() }
    }

    fn terrain(self, mut spec: TerrainSpec) -> TerrainSpec {
        use TerrainSpec::*;
        let (name, points): (Option<&mut String>, Vec<&mut Point>) = match &mut spec {
            Mountains(it) | Hill(it) | Dune(it) | Wood(it) | Rough(it) | Pond(it) | Village(it) | Tower(it) => {
                let points = match &mut it.shape {
                    Shape::Oval { at, .. } => vec![at],
                    Shape::Rect { from, to } => vec![from, to],
                    Shape::Outline(corners) => corners.iter_mut().collect(),
                };
                (it.name.as_mut(), points)
            }
            Riverbed(it) | Stream(it) | Road(it) => (it.name.as_mut(), it.through.iter_mut().collect()),
            Bridge(it) | WeakBridge(it) | House(it) => (it.name.as_mut(), vec![&mut it.at]),
            Wall(it) => (None, it.through.iter_mut().collect()),
        };
        name.into_iter().for_each(|name| *name = self.named(name));
        points.into_iter().for_each(|point| *point += self.shift);
        spec
    }
}
