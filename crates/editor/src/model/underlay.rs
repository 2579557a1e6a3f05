//! A picture of a map, laid on the table to trace over.

use std::path::PathBuf;

use adelante_geometry::{Point, rounded};
use serde::{Deserialize, Serialize};

use super::footprint::{Footprint, Style};

/// Which picture, and where it lies. It is no part of the scenario's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Underlay {
    pub path: PathBuf,
    pub at: Point,
    pub size: Point,
    pub degrees: f64,
    /// From 0 to 1.
    pub opacity: f64,
}

impl Underlay {
    pub fn footprint(&self) -> Footprint {
        Footprint::Boxed { style: Style::Block, at: self.at, size: self.size, degrees: self.degrees }
    }

    pub fn reshape(&mut self, footprint: &Footprint) {
        if let Footprint::Boxed { at, size, degrees, .. } = *footprint {
            self.at = at;
            self.size = size;
            self.degrees = degrees;
        }
    }

    /// As large as it can be on the table, in these proportions.
    pub fn fit(&mut self, shape: Point, table: Point) {
        self.at = table / 2.0;
        self.size = rounded(shape * (table / shape).min_element());
        self.degrees = 0.0;
    }
}
