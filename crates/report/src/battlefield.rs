//! The table's layers, in order, as SVG.

use std::sync::Arc;

use adelante_art::{self as art, Drawing, Miniature, Rgba};
use adelante_engine::scenario::resolve_area;
use adelante_engine::{Ground, SideId, View};
use adelante_geometry::Outline;

use crate::svg::Svg;

pub fn colour(view: &View, side: SideId) -> Rgba {
    view.scenario.side(side).colour.into()
}

/// Where a side may set up, if the battle has not begun and its scenario sets a limit.
pub fn set_up_zone(view: &View, side: SideId) -> Option<Outline> {
    let areas = &view.scenario.side(side).zone;
    (view.turn == 0 && !areas.is_empty()).then(|| resolve_area(areas, &view.ground).ok())?
}

/// Draws tables, and the terrain afresh only when it has changed.
#[derive(Default)]
pub struct Battlefield(Option<(Arc<Ground>, usize)>);

impl Battlefield {
    /// Everything but the labels, with `signs` on the ground under the troops.
    pub fn draw(&mut self, svg: &mut Svg, view: &View, signs: &Drawing, pixels_per_inch: f64) {
        self.0.take_if(|(ground, _)| ground.features != view.ground.features);
        let fresh = || (view.ground.clone(), svg.keep(&art::table(&view.scenario, &view.ground)));
        let terrain = self.0.get_or_insert_with(fresh).1;
        svg.repeat(terrain);
        for side in SideId::BOTH {
            if let Some(zone) = set_up_zone(view, side) {
                svg.drawing(&art::zone(&zone, colour(view, side), pixels_per_inch));
            }
        }
        for layer in [art::walls(&view.ground), art::under_troops(view)] {
            let kept = svg.keep(&layer);
            svg.repeat(kept);
        }
        svg.drawing(signs);
        for unit in &view.scene.units {
            let side = view.scenario.side(unit.side).colour;
            unit.figures.iter().for_each(|figure| svg.stamp(Miniature::new(figure, unit, side), figure.base.pose));
        }
        svg.drawing(&art::over_troops(view));
    }
}
