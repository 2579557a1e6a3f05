//! Choosing 255 colours for a whole animation. Nothing is dithered: flat colour packs far smaller.

use adelante_geometry::min_by_score;
use resvg::tiny_skia::Pixmap;

/// The index that lets the frame before show through.
pub const CLEAR: u8 = 255;

/// Colours are told apart by six bits of each channel.
const CELLS: usize = 1 << 18;

fn cell([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

fn colours(pixels: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    pixels.data().as_chunks::<4>().0.iter().map(|[red, green, blue, _]| [*red, *green, *blue])
}

/// How many pixels fell in each cell, and the sum of their colours.
pub struct ColourCounts(Vec<(u64, [u64; 3])>);

impl Default for ColourCounts {
    fn default() -> Self {
        Self(vec![(0, [0; 3]); CELLS])
    }
}

/// A colour, and how much it matters.
type Sample = ([f64; 3], f64);

impl ColourCounts {
    pub fn count(&mut self, pixels: &Pixmap) {
        for colour in colours(pixels) {
            let (count, sums) = &mut self.0[cell(colour)];
            *count += 1;
            (0..3).for_each(|channel| sums[channel] += u64::from(colour[channel]));
        }
    }

    /// Splits the group of colours that its mean serves worst, again and again.
    pub fn palette(&self) -> Palette {
        // By the root of their number, or the mat would leave no colours for the miniatures.
        let sample =
            |(count, sums): &(u64, [u64; 3])| (sums.map(|sum| sum as f64 / *count as f64), (*count as f64).sqrt());
        let mut groups = vec![Group::new(self.0.iter().filter(|(count, _)| *count > 0).map(sample).collect())];
        while groups.len() < usize::from(CLEAR) {
            let worst = min_by_score(0..groups.len(), |index| -groups[*index].error);
            let Some(worst) = worst.filter(|index| groups[*index].error > 1e-6) else { break };
            let Group { samples, mean, widest, .. } = groups.swap_remove(worst);
            let (low, high) = samples.into_iter().partition(|(colour, _)| colour[widest] <= mean[widest]);
            groups.extend([low, high].map(Group::new));
        }
        let colours = groups.iter().map(|group| group.mean.map(|channel| channel.round() as u8)).collect();
        Palette { colours, nearest: vec![CLEAR; CELLS] }
    }
}

struct Group {
    samples: Vec<Sample>,
    mean: [f64; 3],
    /// The channel in which they differ most, and by how much.
    widest: usize,
    error: f64,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let sum = |value: &dyn Fn([f64; 3]) -> f64| samples.iter().map(|(it, weight)| value(*it) * weight).sum::<f64>();
        let mean = [0, 1, 2].map(|channel: usize| sum(&|colour| colour[channel]) / sum(&|_| 1.0));
        let errors = [0, 1, 2].map(|channel: usize| sum(&|colour| (colour[channel] - mean[channel]).powi(2)));
        let widest = min_by_score(0..3, |channel: &usize| -errors[*channel]).unwrap_or(0);
        Self { samples, mean, widest, error: errors[widest] }
    }
}

pub struct Palette {
    colours: Vec<[u8; 3]>,
    /// The index for each cell, or [`CLEAR`] until it is first needed.
    nearest: Vec<u8>,
}

impl Palette {
    /// All 256 entries, as a GIF lists them.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.colours.concat();
        bytes.resize(3 * 256, 0);
        bytes
    }

    /// The index of each pixel.
    pub fn indices(&mut self, pixels: &Pixmap) -> Vec<u8> {
        let index = |colour: [u8; 3]| {
            let known = &mut self.nearest[cell(colour)];
            if *known == CLEAR {
                let miss = |it: &[u8; 3]| (0..3).map(|at| u32::from(it[at].abs_diff(colour[at])).pow(2)).sum::<u32>();
                *known = self.colours.iter().zip(0..CLEAR).min_by_key(|(it, _)| miss(it)).map_or(0, |(_, index)| index);
            }
            *known
        };
        colours(pixels).map(index).collect()
    }
}
