//! A list that can also be searched by place.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Bounds, Inches, Point};

/// The tree cannot sort infinite boxes, so each is cut down to this. It is far beyond any table.
const MAX_COORDINATE: Inches = 1e9;

/// Something that covers part of the table.
pub trait Bounded {
    /// A box that holds it.
    fn bounds(&self) -> Bounds;
}

/// An item's box, and its place in the list.
type Entry = GeomWithData<Rectangle<[f64; 2]>, usize>;

/// A list with a spatial index. Changing the list drops the index, which is made again when it is next needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Indexed<T> {
    items: Vec<T>,
    #[serde(skip)]
    tree: OnceLock<RTree<Entry>>,
}

impl<T: Bounded> Indexed<T> {
    /// Every item whose box meets an area. They come in the list's order, since which is first decides rulings.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &T> {
        let tree = self.tree.get_or_init(|| self.build_tree());
        let mut places = SmallVec::<[usize; 16]>::new();
        places.extend(tree.locate_in_envelope_intersecting(envelope(area)).map(|entry| entry.data));
        places.sort_unstable();
        places.into_iter().map(|place| &self.items[place])
    }

    fn build_tree(&self) -> RTree<Entry> {
        let mut entries = Vec::new();
        for (place, item) in self.items.iter().enumerate() {
            entries.push(Entry::new(envelope(item.bounds()).into(), place));
        }
        RTree::bulk_load(entries)
    }
}

fn envelope(bounds: Bounds) -> AABB<[f64; 2]> {
    #[expect(clippy::manual_clamp, reason = "`clamp` would keep a NaN")]
    let finite = |corner: Point| corner.to_array().map(|inches| inches.max(-MAX_COORDINATE).min(MAX_COORDINATE));
    AABB::from_corners(finite(bounds.min), finite(bounds.max))
}

impl<T> From<Vec<T>> for Indexed<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, tree: OnceLock::new() }
    }
}

impl<T> FromIterator<T> for Indexed<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Default for Indexed<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> Deref for Indexed<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Indexed<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        self.tree.take();
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for Indexed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<'a, T> IntoIterator for &'a Indexed<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl Bounded for Bounds {
    fn bounds(&self) -> Bounds {
        *self
    }
}
