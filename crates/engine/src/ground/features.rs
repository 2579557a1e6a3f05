//! A table's terrain as a list that can also be searched by place.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use adelante_geometry::{Bounds, BoxIndex};
use serde::{Deserialize, Serialize};

use crate::Feature;

/// Terrain, in the scenario's order. Changing it drops its index, which is made again when it is next needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Features {
    all: Vec<Feature>,
    #[serde(skip)]
    index: OnceLock<BoxIndex>,
}

impl Features {
    /// Every feature whose box meets an area, and a few that nearly do, in order.
    #[inline]
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &Feature> {
        let boxes = || Vec::from_iter(self.all.iter().map(|feature| feature.outline.bounds()));
        self.index.get_or_init(|| BoxIndex::new(&boxes())).near(area).map(|place| &self.all[place])
    }
}

impl Deref for Features {
    type Target = Vec<Feature>;

    fn deref(&self) -> &Vec<Feature> {
        &self.all
    }
}

impl DerefMut for Features {
    fn deref_mut(&mut self) -> &mut Vec<Feature> {
        self.index.take();
        &mut self.all
    }
}

impl PartialEq for Features {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl<'a> IntoIterator for &'a Features {
    type Item = &'a Feature;
    type IntoIter = std::slice::Iter<'a, Feature>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.iter()
    }
}
