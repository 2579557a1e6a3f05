//! Miniatures: men, horses, guns and vehicles, each from any side.

mod baggage;
mod flags;
mod guns;
mod hats;
mod horse;
mod man;
mod materials;
mod ranks;
mod stance;
mod uniform;
mod vehicles;
mod weapons;

use adelante_geometry::{Bounds, Heading, Inches, Point, Segment};
pub use ranks::{Activity, Figure, abandoned_gun, fallen, figures, is_in_sight, portrait, usual_height};
use stance::Stance;
pub use uniform::Uniform;
use weapons::Weapon;

use crate::solid::{Foreshortening, Projection, Solid};
use crate::{Drawing, Rgba, Style};

/// A miniature faces one of so many ways, and a man of half as many.
const HEADINGS: f64 = 32.0;
const GHOST: Rgba = Rgba::hex(0xd5dccf);
const SOOT: Rgba = Rgba::hex(0x2a221e);
const DUST: Rgba = Rgba::hex(0x8d7d66);

/// All that decides how a miniature looks. Equal keys draw alike, so they can share one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Miniature {
    subject: Subject,
    stance: Stance,
    uniform: Uniform,
    finish: Finish,
    /// Of [`HEADINGS`], anticlockwise from east.
    heading: u8,
    /// Its size against the usual one.
    percent: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Man(Weapon),
    Horseman(Weapon),
    FieldGun,
    Howitzer,
    MachineGun,
    Limber,
    Truck,
    ArmouredCar,
    Tank,
    Wagon,
    Mule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Finish {
    Painted,
    /// Its own side sees a hidden unit so.
    Ghost,
    Wreck,
}

impl Subject {
    fn is_soldier(self) -> bool {
        matches!(self, Self::Man(_) | Self::Horseman(_))
    }

    fn height(self, stance: Stance) -> Inches {
        match self {
            Self::Man(_) if stance.is_down() => 0.35,
            Self::Man(_) if stance == Stance::Kneeling => 1.05,
            Self::Man(_) => 1.35,
            Self::Horseman(_) => 1.85,
            Self::MachineGun => 0.6,
            Self::FieldGun | Self::Howitzer => 0.9,
            Self::Limber | Self::Mule => 1.1,
            Self::Truck | Self::ArmouredCar | Self::Tank | Self::Wagon => 1.5,
        }
    }
}

impl Miniature {
    fn new(subject: Subject, stance: Stance, uniform: Uniform, facing: Heading) -> Self {
        let step = if subject.is_soldier() { 2.0 } else { 1.0 };
        let heading = ((facing.degrees() / 360.0 * HEADINGS / step).round() * step).rem_euclid(HEADINGS) as u8;
        Self { subject, stance, uniform, finish: Finish::Painted, heading, percent: 100 }
    }

    pub(crate) fn facing(&self) -> Heading {
        Heading::from_degrees(f64::from(self.heading) * 360.0 / HEADINGS)
    }

    fn scale(&self) -> f64 {
        f64::from(self.percent) / 100.0
    }

    /// The miniature and its shadow, standing at the origin.
    pub fn drawing(&self, style: Style, pixels_per_inch: f64) -> Drawing {
        let projection = Projection::new(style, self.facing(), self.foreshortening());
        let solid = self.solid().scaled(self.scale());
        let body = solid.drawing(&projection, pixels_per_inch);
        let mut drawing = solid.shadow(&projection);
        match self.finish {
            Finish::Painted if self.stance == Stance::Fallen => drawing.add(body.recoloured(|it| it.mixed(DUST, 0.42))),
            Finish::Painted => drawing.add(body),
            Finish::Ghost => drawing = body.recoloured(|colour| colour.mixed(GHOST, 0.45)),
            Finish::Wreck => drawing.add(body.recoloured(|colour| colour.mixed(SOOT, 0.66))),
        }
        drawing
    }

    /// With no shadow.
    pub(crate) fn body(&self, style: Style, pixels_per_inch: f64) -> Drawing {
        let projection = Projection::new(style, self.facing(), self.foreshortening());
        self.solid().scaled(self.scale()).drawing(&projection, pixels_per_inch)
    }

    fn solid(&self) -> Solid {
        let uniform = &self.uniform;
        // A flag streams behind whoever carries it.
        let fly = if self.facing().vector().x > 0.01 { -1.0 } else { 1.0 };
        let solid = match self.subject {
            Subject::Man(weapon) => man::man(uniform, weapon, self.stance, fly),
            Subject::Horseman(weapon) => horse::horseman(uniform, weapon, self.stance, fly),
            Subject::FieldGun => guns::field_gun(uniform),
            Subject::Howitzer => guns::howitzer(uniform),
            Subject::MachineGun => guns::machine_gun(),
            Subject::Limber => guns::limber(uniform, self.stance),
            Subject::Truck => vehicles::truck(uniform),
            Subject::ArmouredCar => vehicles::armoured_car(uniform),
            Subject::Tank => vehicles::tank(uniform),
            Subject::Wagon => baggage::wagon(uniform, self.stance),
            Subject::Mule => baggage::pack_mule(self.stance),
        };
        if self.finish == Finish::Wreck { vehicles::wrecked(solid) } else { solid }
    }

    /// Men are seen almost level, like painted flats. What is long or lies down must still fill its base.
    fn foreshortening(&self) -> Foreshortening {
        match self.subject {
            Subject::Man(_) if self.stance.is_down() => Foreshortening { length: 0.75, width: 0.7 },
            Subject::Man(_) => Foreshortening { length: 0.42, width: 0.36 },
            Subject::Horseman(_) | Subject::Mule => Foreshortening { length: 0.55, width: 0.4 },
            _ => Foreshortening { length: 0.85, width: 0.55 },
        }
    }

    /// How far it rises above the table.
    pub(crate) fn height(&self) -> Inches {
        self.subject.height(self.stance) * self.scale()
    }

    /// A box that holds it with its weapon, its flag and its shadow, in either style.
    pub(crate) fn bounds(&self) -> Bounds {
        let reach = 1.15 * self.scale();
        let body = Bounds::around(self.spine().0).grown(reach);
        // A flag is held up even by a man who is lying down.
        let standing = Self { stance: Stance::Standing, ..*self };
        let height = standing.height() + 0.3 * self.scale();
        Bounds { min: body.min - Point::Y * height * 0.2, max: body.max + Point::new(0.6, 1.0) * height }
    }

    /// The line along the middle of the ground that it stands on, and how far its body reaches to either side.
    pub(crate) fn spine(&self) -> (Segment, Inches) {
        let (half_length, girth) = match self.subject {
            Subject::Man(_) if self.stance.is_down() => (0.4, 0.2),
            Subject::Man(_) => (0.0, 0.24),
            Subject::Horseman(_) | Subject::Mule => (0.45, 0.25),
            Subject::MachineGun => (0.25, 0.25),
            Subject::FieldGun | Subject::Howitzer => (0.5, 0.4),
            Subject::Limber => (1.4, 0.45),
            Subject::Truck | Subject::ArmouredCar | Subject::Tank | Subject::Wagon => (0.9, 0.5),
        };
        let half: Point = self.facing().vector() * half_length * self.scale();
        (Segment::new(-half, half), girth * self.scale())
    }
}
