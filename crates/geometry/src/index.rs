//! Finding which of many boxes lie near a place, without looking at the rest.

use crate::{Bounds, Point};

/// How many strips the boxes' extent is cut into, each way.
const STRIPS: usize = 64;

/// For each strip of the table, a bit for every box that has begun by it and for every box that has not yet ended.
///
/// A tree would serve too, but would not give boxes back in their own order, and which comes first decides rulings.
#[derive(Clone, Debug)]
pub struct BoxIndex {
    origin: Point,
    strips_to_the_inch: Point,
    /// A block for each 64 boxes.
    blocks: Vec<Block>,
}

/// By axis, and then by strip.
#[derive(Clone, Debug)]
struct Block {
    begun: [[u64; STRIPS]; 2],
    not_ended: [[u64; STRIPS]; 2],
}

impl BoxIndex {
    /// An index of these boxes.
    pub fn new(boxes: &[Bounds]) -> Self {
        let extent = Bounds::of(boxes.iter().flat_map(|bounds| [bounds.min, bounds.max]));
        let strips_to_the_inch = STRIPS as f64 / (extent.max - extent.min).max(Point::ONE);
        let mut index = Self { origin: extent.min, strips_to_the_inch, blocks: Vec::new() };
        index.blocks = boxes.chunks(u64::BITS as usize).map(|boxes| index.block(boxes)).collect();
        index
    }

    fn block(&self, boxes: &[Bounds]) -> Block {
        let mut block = Block { begun: [[0; STRIPS]; 2], not_ended: [[0; STRIPS]; 2] };
        for (bit, bounds) in boxes.iter().enumerate() {
            let (first, last) = (self.strips(bounds.min), self.strips(bounds.max));
            for axis in 0..2 {
                let strips =
                    block.begun[axis][first[axis]..].iter_mut().chain(&mut block.not_ended[axis][..=last[axis]]);
                strips.for_each(|strip| *strip |= 1 << bit);
            }
        }
        block
    }

    #[inline]
    fn strips(&self, point: Point) -> [usize; 2] {
        ((point - self.origin) * self.strips_to_the_inch)
            .to_array()
            .map(|strip| (strip as u32 as usize).min(STRIPS - 1))
    }

    /// The places in the list, in order, of every box that meets an area, and of a few that nearly do.
    #[inline]
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = usize> + '_ {
        let (first, last) = (self.strips(area.min), self.strips(area.max));
        let (mut blocks, mut bits, mut first_place) = (self.blocks.iter().enumerate(), 0_u64, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                let (block, Block { begun, not_ended }) = blocks.next()?;
                bits = begun[0][last[0]] & begun[1][last[1]] & not_ended[0][first[0]] & not_ended[1][first[1]];
                first_place = block * u64::BITS as usize;
            }
            let place = first_place + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(place)
        })
    }
}
