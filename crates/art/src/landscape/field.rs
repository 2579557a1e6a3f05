//! Values on a grid, read smoothly between its points: above all, how far inside a feature each spot is.

use adelante_engine::{Feature, Form, Ground};
use adelante_geometry::{Bounds, Inches, Point, Segment};
use bevy_math::Vec2;

#[derive(Clone)]
pub struct Field {
    pub min: Vec2,
    pub max: Vec2,
    pub step: f32,
    pub columns: usize,
    /// In rows from the south-west.
    pub values: Vec<f32>,
}

impl Field {
    pub fn filled(bounds: Bounds, step: Inches, value: f32) -> Self {
        let cells = ((bounds.max - bounds.min) / step).ceil().max(Point::ONE);
        let columns = cells.x as usize + 1;
        let values = vec![value; columns * (cells.y as usize + 1)];
        let max = bounds.min + cells * step;
        Self { min: bounds.min.as_vec2(), max: max.as_vec2(), step: step as f32, columns, values }
    }

    /// How far inside a feature each spot is, from `margin` outside it. Outside is negative.
    pub fn depth_in(feature: &Feature, ground: &Ground, margin: Inches, step: Inches) -> Self {
        /// Ground goes on rising no further in than this.
        const DEEPEST: Inches = 14.0;
        let bounds = on_table(feature, ground, margin);
        if let Form::Band { line, width } = &feature.form {
            let mut field = Self::distance_to(line.smoothed(0.5).legs(), bounds, width / 2.0 + margin, step);
            field.values.iter_mut().for_each(|value| *value = *width as f32 / 2.0 - *value);
            return field;
        }
        // Sides along the table's edge do not count, for the ground goes on beyond it.
        let table = ground.bounds().grown(-0.01);
        let slopes = feature.outline.edges().filter(|edge| table.meets(Bounds::around(*edge)));
        let reach = ((bounds.max - bounds.min).min_element()).clamp(margin.min(DEEPEST), DEEPEST);
        let mut field = Self::distance_to(slopes, bounds, reach, step);
        for index in 0..field.values.len() {
            if !feature.outline.contains(field.place(index).max(table.min).min(table.max)) {
                field.values[index] *= -1.0;
            }
        }
        field
    }

    fn distance_to(lines: impl Iterator<Item = Segment>, bounds: Bounds, reach: Inches, step: Inches) -> Self {
        let mut field = Self::filled(bounds, step, reach as f32);
        let counts = Point::new(field.columns as f64, field.rows() as f64);
        for line in lines {
            let near = Bounds::around(line).grown(reach);
            let [from, to] =
                [near.min, near.max + step].map(|it| ((it - bounds.min) / step).clamp(Point::ZERO, counts));
            for row in from.y as usize..to.y as usize {
                for column in from.x as usize..to.x as usize {
                    let place = bounds.min + Point::new(column as f64, row as f64) * step;
                    let value = &mut field.values[row * field.columns + column];
                    *value = value.min(line.distance_to_point(place) as f32);
                }
            }
        }
        field
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    fn place(&self, index: usize) -> Point {
        (self.min + Vec2::new((index % self.columns) as f32, (index / self.columns) as f32) * self.step).as_dvec2()
    }

    pub fn highest(&self) -> f32 {
        self.values.iter().copied().fold(0.0, f32::max)
    }

    /// Worn down over about this many inches, so that sharp ridges become round ones.
    pub fn weathered(mut self, inches: f32) -> Self {
        let passes = (2.0 * (inches / self.step).powi(2)).min(60.0) as usize;
        let last_row = self.values.len() - self.columns;
        for _ in 0..passes {
            let before = self.values.clone();
            for (index, value) in self.values.iter_mut().enumerate() {
                let column = index % self.columns;
                let west = index - usize::from(column > 0);
                let east = index + usize::from(column + 1 < self.columns);
                let south = index.checked_sub(self.columns).unwrap_or(index);
                let north = if index < last_row { index + self.columns } else { index };
                *value = (before[index] + before[west] + before[east] + before[south] + before[north]) / 5.0;
            }
        }
        self
    }

    #[inline]
    pub fn at(&self, place: Vec2) -> f32 {
        let cell = ((place.min(self.max - self.step * 0.001) - self.min) / self.step).max(Vec2::ZERO);
        let column = cell.x as usize;
        let row = cell.y as usize;
        let value = |index: usize| self.values[index.min(self.values.len() - 1)];
        let along = |index: usize| value(index) + (value(index + 1) - value(index)) * (cell.x - column as f32);
        let south = along(row * self.columns + column);
        south + (along((row + 1) * self.columns + column) - south) * (cell.y - row as f32)
    }
}

/// The part of the table within a margin of a feature's box.
pub fn on_table(feature: &Feature, ground: &Ground, margin: Inches) -> Bounds {
    let own = feature.outline.bounds().grown(margin);
    let table = ground.bounds().grown(0.5);
    Bounds { min: own.min.clamp(table.min, table.max), max: own.max.clamp(table.min, table.max) }
}
