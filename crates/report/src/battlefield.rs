//! The table's layers, in order, as SVG.

use std::sync::Arc;

use adelante_art::{self as art, Activity, Drawing, Landscape, Rgba, Scenery, Style};
use adelante_engine::scenario::resolve_area;
use adelante_engine::{Ground, SideId, UnitId, View};
use adelante_geometry::Outline;

use crate::raster::Raster;
use crate::svg::Svg;

pub fn colour(view: &View, side: SideId) -> Rgba {
    view.scenario.side(side).colour.into()
}

/// Where a side may set up, if the battle has not begun and its scenario sets a limit.
pub fn set_up_zone(view: &View, side: SideId) -> Option<Outline> {
    let areas = &view.scenario.side(side).zone;
    (view.turn == 0 && !areas.is_empty()).then(|| resolve_area(areas, &view.ground).ok())?
}

/// The ground is a picture of at most this many pixels.
const MAX_GROUND_PIXELS: f64 = 12e6;

/// The scenery of the last ground that was asked for.
#[derive(Default)]
pub struct KeptScenery(Option<(Arc<Ground>, Scenery)>);

impl KeptScenery {
    pub fn of(&mut self, view: &View) -> &Scenery {
        self.0.take_if(|(ground, _)| *ground != view.ground);
        let fresh = || (view.ground.clone(), Scenery::new(&view.ground, view.scenario.climate));
        &self.0.get_or_insert_with(fresh).1
    }
}

/// Draws one battle's table at any of its moments. They all share one picture of the ground.
pub struct Battlefield {
    pub style: Style,
    pub landscape: Landscape,
    /// The scale that the pictures are to be sharp at.
    detail: f64,
    ground: Option<[usize; 2]>,
    scenery: KeptScenery,
}

impl Battlefield {
    pub fn new(view: &View, style: Style, pixels_per_inch: f64) -> Self {
        let landscape = Landscape::new(&view.ground, view.scenario.climate, style);
        Self { style, landscape, detail: pixels_per_inch, ground: None, scenery: KeptScenery::default() }
    }

    /// Everything but the labels, with `signs` on the ground under the troops.
    pub fn draw(
        &mut self,
        svg: &mut Svg,
        view: &View,
        signs: &Drawing,
        activity: impl Fn(UnitId) -> Option<Activity>,
        pixels_per_inch: f64,
    ) {
        let ground = self.ground.unwrap_or_else(|| [self.keep_ground(svg, view), svg.keep(&self.landscape.frame)]);
        self.ground = Some(ground);
        ground.into_iter().for_each(|kept| svg.repeat(kept));
        let sprites = self.scenery.of(view).arrange(view, &art::troops(view, activity), self.style);
        svg.sprites(&sprites.lying, self.style, self.detail);
        svg.drawing(&set_up_zones(view, pixels_per_inch));
        let pieces = svg.keep(&art::under_troops(view));
        svg.repeat(pieces);
        svg.drawing(signs);
        svg.drawing(&art::trays(view, self.style, pixels_per_inch));
        svg.sprites(&sprites.standing, self.style, self.detail);
        svg.drawing(&art::over_troops(view, self.style));
    }

    fn keep_ground(&self, svg: &mut Svg, view: &View) -> usize {
        let pixels_per_inch = self.detail.min((MAX_GROUND_PIXELS / view.ground.size.element_product()).sqrt());
        let paint = || {
            Raster::paint(Rgba::ROOM, view.ground.bounds(), pixels_per_inch, |canvas, projection| {
                canvas.landscape(&self.landscape, projection);
            })
        };
        match self.landscape.has_relief().then(paint).flatten() {
            Some(raster) => svg.keep_picture(&raster),
            None => svg.keep(&self.landscape.markings),
        }
    }
}

pub fn set_up_zones(view: &View, pixels_per_inch: f64) -> Drawing {
    let zone = |side| Some(art::zone(&set_up_zone(view, side)?, colour(view, side), pixels_per_inch));
    SideId::BOTH.into_iter().filter_map(zone).collect()
}
