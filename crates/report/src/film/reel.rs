//! Writing frames as a GIF, each as only what differs from the one before.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use super::palette::{CLEAR, Palette};
use crate::Error;

pub struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    width: usize,
    /// What a viewer sees once every frame so far is shown.
    shown: Vec<u8>,
    /// The last frame, which stays longer if the next is the same.
    held: Option<Frame<'static>>,
}

impl Reel {
    pub fn new([width, height]: [u16; 2], palette: Palette) -> Result<Self, Error> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.bytes()).map_err(Error::painting)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::painting)?;
        let shown = vec![CLEAR; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, palette, width: width.into(), shown, held: None })
    }

    /// Adds a frame that stays for `time` hundredths of a second.
    pub fn add(&mut self, pixels: &Pixmap, time: u16) -> Result<(), Error> {
        let next = self.palette.indices(pixels);
        let mut rows = None::<(usize, usize)>;
        let mut left = self.width;
        let mut right = 0;
        for (row, (old, new)) in self.shown.chunks(self.width).zip(next.chunks(self.width)).enumerate() {
            if old != new {
                let pairs = || old.iter().zip(new);
                left = left.min(pairs().position(|(old, new)| old != new).unwrap_or(left));
                right = right.max(pairs().rposition(|(old, new)| old != new).unwrap_or(right));
                rows = Some((rows.map_or(row, |(top, _)| top), row));
            }
        }
        let Some((top, foot)) = rows else {
            self.held.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add(time));
            return Ok(());
        };
        let places = (top..=foot).flat_map(|row| row * self.width + left..=row * self.width + right);
        let changes: Vec<u8> = places.map(|at| if next[at] == self.shown[at] { CLEAR } else { next[at] }).collect();
        let [left, top, width, height] = [left, top, right + 1 - left, foot + 1 - top].map(|length| length as u16);
        let dispose = DisposalMethod::Keep;
        let transparent = Some(CLEAR);
        let buffer = changes.into();
        self.flush()?;
        self.held =
            Some(Frame { delay: time, dispose, transparent, left, top, width, height, buffer, ..Frame::default() });
        self.shown = next;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.held.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame).map_err(Error::painting))
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.flush()?;
        self.encoder.into_inner().map_err(Error::painting)
    }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Color;

    use super::super::palette::ColourCounts;
    use super::*;

    #[test]
    fn a_frame_holds_only_what_changed_and_a_repeat_only_lengthens_it() {
        let mut plain = Pixmap::new(8, 6).unwrap();
        plain.fill(Color::from_rgba8(200, 180, 120, 255));
        let mut spotted = plain.clone();
        for (x, y) in [(2, 1), (4, 2)] {
            spotted.data_mut()[4 * (8 * y + x)..][..3].copy_from_slice(&[10, 20, 30]);
        }
        let mut counts = ColourCounts::default();
        counts.count(&spotted);
        let mut reel = Reel::new([8, 6], counts.palette()).unwrap();
        [(&plain, 5), (&spotted, 7), (&spotted, 9)].into_iter().for_each(|(it, time)| reel.add(it, time).unwrap());

        let bytes = reel.finish().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<Frame> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
        let shapes: Vec<_> = frames.iter().map(|it| (it.left, it.top, it.width, it.height, it.delay)).collect();
        assert_eq!(shapes, [(0, 0, 8, 6, 5), (2, 1, 3, 2, 16)]);
        assert_eq!(frames[0].buffer[..], *plain.data());
        assert_eq!((&frames[1].buffer[..4], frames[1].buffer[7]), (&[10, 20, 30, 255][..], 0));
    }
}
