//! How a man holds himself.

use crate::solid::{Vec3, xyz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Standing,
    Marching(Stride),
    Firing,
    Kneeling,
    Charging(Stride),
    Running(Stride),
    Prone,
    Fallen,
}

/// Which foot leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stride {
    Left,
    Right,
}

/// A body from the neck down.
pub struct Joints {
    pub hip: Vec3,
    /// How far the back is tipped forward, in degrees.
    pub lean: f64,
    /// The knee and the ankle of the left leg, and then of the right.
    pub legs: [[Vec3; 2]; 2],
}

impl Stance {
    pub fn is_down(self) -> bool {
        matches!(self, Self::Prone | Self::Fallen)
    }

    pub fn stride(self) -> Option<Stride> {
        match self {
            Self::Marching(stride) | Self::Charging(stride) | Self::Running(stride) => Some(stride),
            _ => None,
        }
    }

    /// A fallen man is posed upright, and then laid on his back.
    pub fn on_foot(self) -> Joints {
        // The hip's height and the lean; then x and z of the knee and the ankle, for the leading leg and the other.
        let (height, lean, leading, trailing) = match self {
            Self::Standing => (0.6, 2.0, [(0.08, 0.33), (0.08, 0.07)], [(-0.04, 0.33), (-0.1, 0.07)]),
            Self::Marching(Stride::Left) => (0.58, 5.0, [(0.14, 0.34), (0.2, 0.08)], [(-0.06, 0.32), (-0.22, 0.1)]),
            Self::Marching(Stride::Right) => (0.6, 5.0, [(0.17, 0.38), (0.07, 0.14)], [(-0.01, 0.33), (-0.06, 0.07)]),
            Self::Firing => (0.58, 8.0, [(0.13, 0.33), (0.13, 0.07)], [(-0.1, 0.32), (-0.22, 0.07)]),
            Self::Kneeling => (0.3, 8.0, [(0.25, 0.33), (0.23, 0.07)], [(0.02, 0.07), (-0.26, 0.09)]),
            Self::Charging(_) => (0.53, 20.0, [(0.24, 0.36), (0.2, 0.08)], [(-0.13, 0.28), (-0.38, 0.15)]),
            Self::Running(_) => (0.56, 27.0, [(0.27, 0.42), (0.22, 0.13)], [(-0.14, 0.32), (-0.4, 0.38)]),
            Self::Prone => (0.1, 72.0, [(-0.28, 0.07), (-0.52, 0.07)], [(-0.26, 0.07), (-0.5, 0.07)]),
            Self::Fallen => (0.6, 0.0, [(0.1, 0.36), (0.0, 0.12)], [(0.0, 0.33), (0.0, 0.06)]),
        };
        let spread = if self.is_down() { [0.14, 0.2] } else { [0.085, 0.1] };
        let leg = |joints: [(f64, f64); 2], side: f64| {
            [0, 1].map(|joint| xyz(joints[joint].0, side * spread[joint], joints[joint].1))
        };
        let legs = match self.stride() {
            Some(Stride::Right) => [leg(trailing, 1.0), leg(leading, -1.0)],
            _ => [leg(leading, 1.0), leg(trailing, -1.0)],
        };
        Joints { hip: xyz(0.0, 0.0, height), lean, legs }
    }

    pub fn in_the_saddle(self) -> Joints {
        let lean = match self {
            Self::Charging(_) => 18.0,
            Self::Running(_) => 38.0,
            _ => 0.0,
        };
        let leg = |side: f64| [xyz(0.15, side * 0.2, 0.82), xyz(0.09, side * 0.23, 0.55)];
        Joints { hip: xyz(-0.04, 0.0, 1.02), lean, legs: [leg(1.0), leg(-1.0)] }
    }
}
