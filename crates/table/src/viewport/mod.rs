//! The one place where inches become points on the screen, and back.
//!
//! A point is egui's unit: the display scale times a point is a pixel. Nothing here needs that scale.

mod scrolling;

use adelante_geometry::{Bounds, Inches, Point};
use bevy::camera::ScalingMode;
use bevy::prelude::{OrthographicProjection, Resource, Transform};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

pub use scrolling::{Scroll, Scrolling};

/// Room for the table's frame and ruler.
const MARGIN: Inches = 1.7;
/// In points: how far the table's edge can be pulled into the window.
const OVERSHOOT: f32 = 180.0;
const MAX_POINTS_PER_INCH: f64 = 160.0;

/// Which part of the table is on screen, and where.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    table: Point,
    /// The part of the window that the panels leave free.
    area: Rect,
    /// The spot in the middle of that area.
    focus: Point,
    /// 1 when the whole table just fits.
    zoom: f64,
}

/// Where the camera looks, and how closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub focus: Point,
    pub zoom: f64,
}

impl Framing {
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self { focus: self.focus.lerp(other.focus, share), zoom: self.zoom + (other.zoom - self.zoom) * share }
    }
}

impl Viewport {
    pub fn new(table: Point) -> Self {
        Self { table, area: Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)), focus: table / 2.0, zoom: 1.0 }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn set_area(&mut self, area: Rect) {
        self.area = Rect::from_min_size(area.min, area.size().max(Vec2::splat(50.0)));
    }

    pub fn points_per_inch(&self) -> f64 {
        // A zoom that was set in a tiny window would be enormous in a large one.
        self.fitted_scale() * self.zoom.min(self.max_zoom())
    }

    /// The points to the inch at which the whole table just fits.
    fn fitted_scale(&self) -> f64 {
        let room = Point::new(self.area.width().into(), self.area.height().into());
        (room / (self.table + 2.0 * MARGIN)).min_element()
    }

    fn max_zoom(&self) -> f64 {
        (MAX_POINTS_PER_INCH / self.fitted_scale()).max(1.0)
    }

    pub fn to_screen(self, spot: Point) -> Pos2 {
        let step = (spot - self.focus) * self.points_per_inch();
        self.area.center() + vec2(step.x as f32, -step.y as f32)
    }

    pub fn to_table(self, position: Pos2) -> Point {
        self.focus + self.step_of(position - self.area.center())
    }

    /// The length on the table of so many points.
    pub fn inches(&self, points: f32) -> Inches {
        f64::from(points) / self.points_per_inch()
    }

    pub fn fit(&mut self) {
        self.focus = self.table / 2.0;
        self.zoom = 1.0;
    }

    /// Slides the table across the screen, never out of sight.
    pub fn pan(&mut self, by: Vec2) {
        self.look_at(self.focus - self.step_of(by));
    }

    /// Zooms, keeping the spot under `anchor` where it is.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f64) {
        let spot = self.to_table(anchor);
        self.zoom = (self.zoom.min(self.max_zoom()) * factor).clamp(0.7, self.max_zoom());
        self.look_at(spot - self.step_of(anchor - self.area.center()));
    }

    /// Pans to a spot if it is off screen, or so near the edge that what stands there may be.
    pub fn reveal(&mut self, spot: Point) {
        let margin = if self.zoom > 1.0 { self.area.size() * 0.15 } else { Vec2::ZERO };
        if !self.area.shrink2(margin).contains(self.to_screen(spot)) {
            self.look_at(spot);
        }
    }

    pub fn framing(&self) -> Framing {
        Framing { focus: self.focus, zoom: self.zoom }
    }

    pub fn frame(&mut self, Framing { focus, zoom }: Framing) {
        self.zoom = zoom;
        self.look_at(focus);
    }

    /// The closest framing that has some ground in sight, up to a zoom. It shows no more beyond the table than its frame.
    pub fn framing_of(&self, bounds: Bounds, closest: f64) -> Framing {
        let room = Point::new(self.area.width().into(), self.area.height().into()) / self.fitted_scale();
        let zoom = (room / (bounds.max - bounds.min)).min_element().min(closest).max(1.0);
        let play = ((self.table - room / zoom) / 2.0 + MARGIN).max(Point::ZERO);
        Framing { focus: bounds.min.midpoint(bounds.max).clamp(self.table / 2.0 - play, self.table / 2.0 + play), zoom }
    }

    /// What lies off the table is not counted.
    pub fn has_in_sight(&self, Bounds { min, max }: Bounds) -> bool {
        [min, max].into_iter().all(|corner| self.area.contains(self.to_screen(corner.clamp(Point::ZERO, self.table))))
    }

    /// The camera that draws the table this way in a window that covers `window`.
    pub fn camera(&self, window: Rect) -> (Transform, OrthographicProjection) {
        let width = self.inches(window.width()) as f32;
        let height = self.inches(window.height()) as f32;
        let scaling_mode = ScalingMode::Fixed { width, height };
        let transform = Transform::from_translation(self.to_table(window.center()).as_vec2().extend(0.0));
        (transform, OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() })
    }

    fn look_at(&mut self, spot: Point) {
        let in_sight = self.step_of(self.area.size()).abs();
        let reach = ((self.table - in_sight) / 2.0).max(Point::ZERO) + self.inches(OVERSHOOT);
        self.focus = spot.clamp(self.table / 2.0 - reach, self.table / 2.0 + reach);
    }

    fn step_of(&self, step: Vec2) -> Point {
        Point::new(self.inches(step.x), -self.inches(step.y))
    }
}

/// Degrees for each notch of the wheel or press of a key.
pub const TURN_STEP: f64 = 15.0;

/// How much nearer each notch or press brings the table.
pub const ZOOM_STEP: f64 = 1.2;

#[cfg(test)]
mod tests {
    use bevy::camera::CameraProjection;
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn zooming_in_a_tiny_window_does_not_make_the_picture_huge_in_a_large_one() {
        let mut viewport = Viewport::new(Point::new(72.0, 48.0));
        viewport.set_area(Rect::ZERO);
        viewport.zoom_at(Pos2::ZERO, 1e6);
        viewport.set_area(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        assert!(viewport.points_per_inch() < MAX_POINTS_PER_INCH + 1e-6);
    }

    const PIXELS: Vec2 = vec2(2400.0, 1350.0);

    fn viewport_in(window: Rect) -> Viewport {
        let mut viewport = Viewport::new(Point::new(72.0, 48.0));
        viewport.set_area(Rect::from_min_max(pos2(0.0, 46.0), window.max - vec2(340.0, 0.0)));
        viewport
    }

    /// The pixel where Bevy's camera draws a spot.
    fn drawn_at(viewport: &Viewport, window: Rect, spot: Point) -> Pos2 {
        let (transform, mut projection) = viewport.camera(window);
        projection.update(window.width(), window.height());
        let clip = projection.get_clip_from_view().project_point3(spot.as_vec2().extend(0.0) - transform.translation);
        pos2((1.0 + clip.x) / 2.0 * PIXELS.x, (1.0 - clip.y) / 2.0 * PIXELS.y)
    }

    #[test]
    fn a_click_lands_on_what_is_drawn_there_and_a_six_inch_drag_is_six_inches() {
        for scale in [1.0, 1.5, 2.0] {
            for zoom in [0.7, 1.0, 2.5, 6.0] {
                let window = Rect::from_min_size(Pos2::ZERO, PIXELS / scale);
                let mut viewport = viewport_in(window);
                viewport.zoom_at(pos2(300.0, 200.0), zoom);
                viewport.pan(vec2(17.0, -40.0));
                let from = Point::new(20.0, 30.0);
                let to = Point::new(23.6, 34.8);
                let [pressed, released] =
                    [from, to].map(|spot| viewport.to_table(drawn_at(&viewport, window, spot) / scale));
                assert!(pressed.distance(from) < 1e-3, "scale {scale}, zoom {zoom}: {pressed}");
                assert!((pressed.distance(released) - 6.0).abs() < 1e-3);
                assert!((viewport.to_screen(to) * scale).distance(drawn_at(&viewport, window, to)) < 0.05);
            }
        }
    }

    #[test]
    fn zooming_keeps_the_spot_under_the_cursor_and_fitting_shows_every_corner() {
        let mut viewport = viewport_in(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let cursor = pos2(700.0, 250.0);
        let spot = viewport.to_table(cursor);
        viewport.zoom_at(cursor, 3.0);
        assert!(viewport.to_table(cursor).distance(spot) < 1e-3);
        assert!(!viewport.area().contains(viewport.to_screen(Point::ZERO)));
        viewport.fit();
        assert!(
            [Point::ZERO, viewport.table].iter().all(|corner| viewport.area().contains(viewport.to_screen(*corner)))
        );
    }
}
