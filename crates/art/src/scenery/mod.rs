//! What is built or grows on the ground: buildings, walls, bridges, trees and tents, whole or ruined.

mod bridges;
mod buildings;
mod facades;
mod landmarks;
mod roofs;
mod ruins;
mod tents;
mod trees;
mod walls;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use adelante_engine::{Climate, Feature, FeatureId, Ground, TerrainKind};
use adelante_geometry::{Bounds, Heading, Outline, Point};
pub use walls::wall_from_above;

use crate::palette::Palette;
use crate::solid::{Foreshortening, Projection, Solid};
use crate::{Drawing, Style};

/// One piece of scenery, already turned as it stands on the table. Equal ones draw alike.
#[derive(Clone, Debug)]
pub struct Prop(Arc<Shaped>);

#[derive(Debug)]
struct Shaped {
    solid: Solid,
    fingerprint: u64,
    silhouette: Outline,
    bounds: Bounds,
}

impl PartialEq for Prop {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Prop {}

impl Hash for Prop {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.fingerprint.hash(hasher);
    }
}

fn projection(style: Style) -> Projection {
    Projection::new(style, Heading::EAST, Foreshortening::NONE)
}

impl Prop {
    fn new(solid: Solid) -> Self {
        let silhouette = solid.silhouette(&projection(Style::Modelled));
        Self(Arc::new(Shaped { fingerprint: solid.fingerprint(), bounds: solid.bounds(), solid, silhouette }))
    }

    pub(crate) fn drawing(&self, style: Style, pixels_per_inch: f64) -> Drawing {
        let projection = projection(style);
        [self.0.solid.shadow(&projection), self.0.solid.drawing(&projection, pixels_per_inch)].into_iter().collect()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// The line round all that it covers when it stands upright.
    pub(crate) fn silhouette(&self) -> &Outline {
        &self.0.silhouette
    }
}

/// A prop in its place.
pub struct Piece {
    pub prop: Prop,
    /// Where its origin is. That of a piece which is like no other is the table's own.
    pub at: Point,
    /// How far north it stands.
    pub northing: f64,
    /// The ground that it takes, if troops beside it may be either before it or behind it.
    pub footprint: Option<Outline>,
    /// Whether troops can be seen through it.
    pub is_openwork: bool,
    /// What takes its place while it has a garrison, if it is a house.
    pub opened: Option<Box<Opened>>,
}

/// A house with its roof lifted off.
pub struct Opened {
    pub house: FeatureId,
    pub floor: Prop,
    pub far_walls: Piece,
}

impl Piece {
    /// One of many alike.
    fn stock(prop: Prop, at: Point) -> Self {
        Self { prop, at, northing: at.y, footprint: None, is_openwork: false, opened: None }
    }

    /// One that is modelled where it stands.
    fn unique(solid: Solid, northing: f64) -> Self {
        Self { northing, ..Self::stock(Prop::new(solid), Point::ZERO) }
    }

    fn on_footprint(solid: Solid, footprint: Outline) -> Self {
        let piece = Self::unique(solid, footprint.centre().y);
        Self { footprint: Some(footprint), ..piece }
    }
}

fn house(house: &Feature) -> Piece {
    let far_walls = Piece::on_footprint(buildings::far_walls(house), house.outline.clone());
    let opened = Opened { house: house.id, floor: Prop::new(buildings::floor(house)), far_walls };
    Piece { opened: Some(Box::new(opened)), ..Piece::on_footprint(buildings::house(house), house.outline.clone()) }
}

/// All of one table's scenery.
pub struct Scenery {
    /// What troops stand on: bridge decks, ruins and rubble.
    pub(crate) lying: Vec<Prop>,
    /// What they stand before or behind.
    pub(crate) standing: Vec<Piece>,
}

impl Scenery {
    /// It is worth keeping until the ground changes.
    pub fn new(ground: &Ground, climate: Climate) -> Self {
        let mut lying = Vec::new();
        let mut standing = Vec::new();
        let nursery = trees::Nursery::new(Palette::of(climate));
        for feature in ground.features.iter().filter(|it| it.outline.bounds().meets(ground.bounds())) {
            match feature.kind {
                TerrainKind::House | TerrainKind::Tower if feature.ruined => lying.push(ruins::ruin(feature)),
                TerrainKind::House => standing.push(house(feature)),
                TerrainKind::Tower => {
                    lying.push(landmarks::footing(feature));
                    standing.push(Piece::on_footprint(landmarks::water_tower(feature), feature.outline.clone()));
                }
                TerrainKind::Bridge | TerrainKind::WeakBridge => {
                    lying.push(bridges::deck(feature));
                    standing.extend(bridges::sides(feature));
                }
                TerrainKind::Wood => standing.extend(nursery.plant(feature, ground)),
                TerrainKind::Camp => standing.extend(tents::pitch(feature, ground)),
                _ => {}
            }
        }
        lying.extend(ground.breaches.iter().map(ruins::breach));
        standing.extend(ground.walls.iter().flat_map(|wall| walls::pieces(wall, ground)));
        Self { lying: lying.into_iter().map(Prop::new).collect(), standing }
    }
}
