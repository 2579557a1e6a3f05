//! A list that can also be searched by place.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Inches, Point};

/// The tree cannot sort infinite boxes, so each is cut down to this. It is far beyond any table.
const MAX_COORDINATE: Inches = 1e9;

/// A list of no more items than this is quicker to look through than to search by a tree. Each has a bit of a `u64`.
const MAX_SHORT_LIST: usize = u64::BITS as usize;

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
    index: OnceLock<Index>,
}

#[derive(Clone, Debug)]
enum Index {
    Boxes(Vec<Bounds>),
    Tree(RTree<Entry>),
}

/// Places in a list, in order.
enum Places {
    Bits(u64),
    Listed(std::vec::IntoIter<usize>),
}

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        match self {
            Self::Bits(0) => None,
            Self::Bits(bits) => {
                let place = bits.trailing_zeros();
                *bits &= !(1 << place);
                Some(place as usize)
            }
            Self::Listed(places) => places.next(),
        }
    }
}

impl<T: Bounded> Indexed<T> {
    /// Every item whose box meets an area. They come in the list's order, since which is first decides rulings.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &T> {
        self.index().meeting(area).map(|place| &self.items[place])
    }

    /// Whether any of those passes a test. It stops at the first, so it is quick where there are many.
    pub fn any_near(&self, area: Bounds, test: impl Fn(&T) -> bool) -> bool {
        let Index::Tree(tree) = self.index() else { return self.near(area).any(test) };
        tree.locate_in_envelope_intersecting(envelope(area)).any(|entry| test(&self.items[entry.data]))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.items.iter().map(T::bounds).collect()))
    }
}

impl Index {
    fn of(boxes: Vec<Bounds>) -> Self {
        if boxes.len() <= MAX_SHORT_LIST {
            return Self::Boxes(boxes);
        }
        let entries = boxes.into_iter().enumerate().map(|(place, bounds)| Entry::new(envelope(bounds).into(), place));
        Self::Tree(RTree::bulk_load(entries.collect()))
    }

    #[inline]
    fn meeting(&self, area: Bounds) -> Places {
        match self {
            Self::Boxes(boxes) => {
                Places::Bits(boxes.iter().rev().fold(0, |bits, bounds| bits << 1 | u64::from(bounds.meets(area))))
            }
            Self::Tree(tree) => {
                let found = tree.locate_in_envelope_intersecting(envelope(area));
                let mut places: Vec<usize> = found.map(|entry| entry.data).collect();
                places.sort_unstable();
                Places::Listed(places.into_iter())
            }
        }
    }
}

fn envelope(bounds: Bounds) -> AABB<[f64; 2]> {
    #[expect(clippy::manual_clamp, reason = "`clamp` would keep a NaN")]
    let finite = |corner: Point| corner.to_array().map(|inches| inches.max(-MAX_COORDINATE).min(MAX_COORDINATE));
    AABB::from_corners(finite(bounds.min), finite(bounds.max))
}

impl<T> From<Vec<T>> for Indexed<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, index: OnceLock::new() }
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
        self.index.take();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_lists_give_what_meets_an_area_in_their_own_order() {
        for count in [0, 1, MAX_SHORT_LIST, MAX_SHORT_LIST + 1, 500] {
            // An inch square at each whole x, listed from east to west.
            let square = |x: usize| Bounds::of([Point::new(x as f64, 0.0), Point::new(x as f64 + 1.0, 1.0)]);
            let list: Indexed<Bounds> = (0..count).rev().map(square).collect();
            let touching_a_corner = Bounds::of([Point::new(-5.0, 1.0), Point::new(2.0, 9.0)]);
            let found: Vec<Bounds> = list.near(touching_a_corner).copied().collect();
            assert_eq!(found, Vec::from_iter((0..count.min(3)).rev().map(square)));
            assert_eq!(list.any_near(touching_a_corner, |item| *item == square(2)), count > 2);
            assert!(!list.any_near(touching_a_corner, |item| *item == square(3)));
            assert_eq!(list.near(square(0).grown(1000.0)).count(), count);
        }
    }
}
