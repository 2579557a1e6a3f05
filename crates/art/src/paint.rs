//! Colours, and the few that every part of the picture shares.

use adelante_engine::Colour;

/// Red, green, blue and opacity: sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// The dark of outlines, tags and lettering.
    pub const INK: Self = Self::hex(0x261d16);
    /// The light of lettering and guide lines.
    pub const PAPER: Self = Self::hex(0xfbf5e4);
    /// Leaders, the selection and what is planned.
    pub const GOLD: Self = Self::hex(0xf2bb45);
    /// Lines of fire and danger.
    pub const BLOOD: Self = Self::hex(0x9c1f14);
    /// The room round the table.
    pub const ROOM: Self = Self::hex(0x1a1511);
    /// What tall things cast on the ground.
    pub(crate) const SHADOW: Self = Self::hex(0x20141a).faded(0.32);

    /// An opaque colour, written `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The same colour with this share of its opacity.
    pub const fn faded(self, share: f64) -> Self {
        let [red, green, blue, opacity] = self.0;
        Self([red, green, blue, (opacity as f64 * share) as u8])
    }

    /// This share of the way to another colour, as opaque as before.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |i: usize| (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8;
        Self([mix(0), mix(1), mix(2), self.0[3]])
    }

    /// In shade, which is warm on a painted table.
    pub fn darker(self, share: f64) -> Self {
        self.mixed(Self::hex(0x1c1008), share)
    }

    /// In sunlight.
    pub fn lighter(self, share: f64) -> Self {
        self.mixed(Self::hex(0xfffaea), share)
    }

    /// Stronger by a factor, and no paler.
    pub(crate) fn brighter(self, factor: f64) -> Self {
        let raised = |i: usize| (f64::from(self.0[i]) * factor) as u8;
        Self([raised(0), raised(1), raised(2), self.0[3]])
    }

    /// Ink or paper, whichever reads better on this colour.
    pub fn lettering(self) -> Self {
        let [red, green, blue, _] = self.0.map(f64::from);
        if 0.299 * red + 0.587 * green + 0.114 * blue > 150.0 { Self::INK } else { Self::PAPER }
    }
}

impl From<Colour> for Rgba {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self([red, green, blue, 255])
    }
}
