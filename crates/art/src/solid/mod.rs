//! Things with height, made of a few rods, lumps and faces. One solid gives a thing's side, front, back, plan and shadow.
//!
//! In a solid x is ahead, y is to the left and z is up, in inches.

mod forms;
mod painting;
mod projection;

use std::hash::{Hash, Hasher};

use adelante_geometry::{Inches, Pose};
use bevy_math::DAffine3;
pub use bevy_math::DVec3 as Vec3;
pub use forms::{both_sides, ring};
pub use projection::{Foreshortening, Projection};

use crate::{Drawing, Rgba};

/// A point, briefly: solids are long lists of them.
pub const fn xyz(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Its parts are painted from the furthest to the nearest.
#[derive(Clone, Debug, Default)]
pub struct Solid {
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub struct Part {
    form: Form,
    colour: Rgba,
    /// The way that it faces, if it can be seen from one side only.
    normal: Option<Vec3>,
    /// Whether it is painted straight after the part before it, and not in its own turn.
    is_attached: bool,
    /// The point that decides its turn, if that is not its middle.
    sort_point: Option<Vec3>,
}

#[derive(Clone, Debug)]
enum Form {
    /// A limb or a pole: round, shaded and outlined.
    Rod(Vec<Vec3>, Inches),
    /// All that lies between some balls, each a centre and a radius: shaded and outlined.
    Lump(Vec<(Vec3, Inches)>),
    /// A flat side: lit by the way that it faces, and outlined.
    Face(Vec<Vec3>),
    /// The same with no outline.
    Patches(Vec<Vec<Vec3>>),
    /// Plain strokes.
    Lines(Vec<Vec<Vec3>>, Inches),
    /// A drawing that always faces the viewer.
    Cutout(Vec3, Drawing),
    /// Another solid, which takes one turn as a whole.
    Group(Solid),
}

impl Part {
    /// Paints it straight after the part before it, and only if that is seen.
    pub fn attached(&mut self) -> &mut Self {
        self.is_attached = true;
        self
    }

    pub fn seen_from(&mut self, normal: Vec3) -> &mut Self {
        self.normal = Some(normal.normalize_or_zero());
        self
    }

    pub fn sorted_at(&mut self, point: Vec3) -> &mut Self {
        self.sort_point = Some(point);
        self
    }

    /// Each of its points, with how far it reaches round that.
    fn visit(&self, see: &mut impl FnMut(Vec3, Inches)) {
        match &self.form {
            Form::Rod(points, width) => points.iter().for_each(|point| see(*point, width / 2.0)),
            Form::Lump(balls) => balls.iter().for_each(|(centre, radius)| see(*centre, *radius)),
            Form::Face(corners) => corners.iter().for_each(|corner| see(*corner, 0.0)),
            Form::Patches(paths) | Form::Lines(paths, _) => paths.iter().flatten().for_each(|point| see(*point, 0.0)),
            Form::Cutout(anchor, _) => see(*anchor, 0.0),
            Form::Group(solid) => solid.parts.iter().for_each(|part| part.visit(see)),
        }
    }

    fn transform(&mut self, change: DAffine3, scale: f64) {
        let shift = |point: &mut Vec3| *point = change.transform_point3(*point);
        self.normal = self.normal.map(|normal| change.transform_vector3(normal).normalize_or_zero());
        self.sort_point.iter_mut().for_each(shift);
        match &mut self.form {
            Form::Rod(points, width) => {
                points.iter_mut().for_each(shift);
                *width *= scale;
            }
            Form::Lump(balls) => {
                for (centre, radius) in balls {
                    shift(centre);
                    *radius *= scale;
                }
            }
            Form::Face(corners) => corners.iter_mut().for_each(shift),
            Form::Patches(rings) => rings.iter_mut().flatten().for_each(shift),
            Form::Lines(paths, width) => {
                paths.iter_mut().flatten().for_each(shift);
                *width *= scale;
            }
            Form::Cutout(anchor, drawing) => {
                shift(anchor);
                *drawing = std::mem::take(drawing).scaled(scale);
            }
            Form::Group(solid) => solid.parts.iter_mut().for_each(|part| part.transform(change, scale)),
        }
    }
}

impl Solid {
    fn push(&mut self, form: Form, colour: Rgba) -> &mut Part {
        self.parts.push_mut(Part { form, colour, normal: None, is_attached: false, sort_point: None })
    }

    pub fn rod(&mut self, points: impl Into<Vec<Vec3>>, width: Inches, colour: Rgba) -> &mut Part {
        self.push(Form::Rod(points.into(), width), colour)
    }

    pub fn lump(&mut self, balls: impl IntoIterator<Item = (Vec3, Inches)>, colour: Rgba) -> &mut Part {
        self.push(Form::Lump(balls.into_iter().collect()), colour)
    }

    pub fn face(&mut self, corners: impl Into<Vec<Vec3>>, colour: Rgba) -> &mut Part {
        self.push(Form::Face(corners.into()), colour)
    }

    pub fn patches(&mut self, rings: impl IntoIterator<Item = impl Into<Vec<Vec3>>>, colour: Rgba) -> &mut Part {
        self.push(Form::Patches(rings.into_iter().map(Into::into).collect()), colour)
    }

    pub fn lines(
        &mut self,
        paths: impl IntoIterator<Item = impl Into<Vec<Vec3>>>,
        width: Inches,
        colour: Rgba,
    ) -> &mut Part {
        self.push(Form::Lines(paths.into_iter().map(Into::into).collect(), width), colour)
    }

    pub fn cutout(&mut self, anchor: Vec3, drawing: Drawing) -> &mut Part {
        self.push(Form::Cutout(anchor, drawing), Rgba::INK)
    }

    pub fn group(&mut self, solid: Solid) -> &mut Part {
        self.push(Form::Group(solid), Rgba::INK)
    }

    /// Takes in another's parts, each to have its own turn.
    pub fn add(&mut self, other: Solid) {
        self.parts.extend(other.parts);
    }

    fn transformed(mut self, change: DAffine3, scale: f64) -> Self {
        self.parts.iter_mut().for_each(|part| part.transform(change, scale));
        self
    }

    pub fn moved(self, step: Vec3) -> Self {
        self.transformed(DAffine3::from_translation(step), 1.0)
    }

    pub fn scaled(self, factor: f64) -> Self {
        self.transformed(DAffine3::from_scale(Vec3::splat(factor)), factor)
    }

    /// Turned to the left about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        self.transformed(DAffine3::from_rotation_z(degrees.to_radians()), 1.0)
    }

    /// With its top tipped forward about the origin.
    pub fn leaning(self, degrees: f64) -> Self {
        self.transformed(DAffine3::from_rotation_y(degrees.to_radians()), 1.0)
    }

    /// With its top tipped to the right about the origin.
    pub fn listing(self, degrees: f64) -> Self {
        self.transformed(DAffine3::from_rotation_x(degrees.to_radians()), 1.0)
    }

    pub fn placed(self, pose: Pose) -> Self {
        self.turned(pose.facing.degrees()).moved(pose.at.extend(0.0))
    }

    /// Equal for solids that are alike.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.hash_into(&mut hasher);
        hasher.finish()
    }

    fn hash_into(&self, hasher: &mut impl Hasher) {
        for part in &self.parts {
            part.colour.hash(hasher);
            match &part.form {
                Form::Group(solid) => solid.hash_into(hasher),
                _ => part.visit(&mut |point, reach| point.extend(reach).to_array().map(f64::to_bits).hash(hasher)),
            }
        }
    }
}
