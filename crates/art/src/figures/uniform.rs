//! A unit's dress, with whatever the scenario leaves out filled in.

use adelante_engine::{Colour, Dress, Flag, Hat, UnitView, View};

use super::materials::SKIN;
use crate::Rgba;

/// Units with no facings of their own take these in turn.
const FACINGS: [u32; 7] = [0xc8352b, 0xe8c33c, 0xf1ede0, 0x3f8a4c, 0x7fb0dd, 0xe0802c, 0x8b4a9a];
/// Each unit's horses match: bay, black, chestnut or dun.
const HORSES: [u32; 4] = [0x8a5228, 0x3d322c, 0xa8622c, 0xa88a5c];
const GOLD: Colour = Colour([0xe8, 0xc3, 0x4a]);

/// Every colour that a unit's miniatures are painted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uniform {
    pub(crate) coat: Rgba,
    pub(crate) trousers: Rgba,
    pub(crate) facings: Rgba,
    pub(crate) hat: Hat,
    pub(crate) hat_colour: Rgba,
    pub(crate) shield: Option<Rgba>,
    pub(crate) skin: Rgba,
    pub(crate) horse: Rgba,
    pub(crate) flag: Flag,
    pub(crate) side: Rgba,
}

impl Uniform {
    /// What a unit of a view wears.
    pub fn of(unit: &UnitView, view: &View) -> Self {
        let side = view.scenario.side(unit.side);
        Self::new(unit.dress, unit.id.index(), side.colour, side.flag)
    }

    /// `number` is the unit's place among all of its scenario's.
    pub fn new(dress: Dress, number: usize, side: Colour, side_flag: Option<Flag>) -> Self {
        let coat = Rgba::from(dress.coat);
        let is_warrior = dress.hat == Hat::Bare && dress.shield.is_some();
        let usual_trousers = match dress.hat {
            _ if is_warrior => coat,
            Hat::Brimmed | Hat::Bare | Hat::Turban => coat.mixed(Rgba::hex(0xb8a888), 0.6),
            Hat::Shako => Rgba::hex(0xe6dfcc),
            Hat::Kepi | Hat::Cap | Hat::Helmet => coat.mixed(Rgba::hex(0x8c9099), 0.4),
        };
        Self {
            coat,
            trousers: dress.trousers.map_or(usual_trousers, Rgba::from),
            facings: dress.facings.map_or(Rgba::hex(FACINGS[number % FACINGS.len()]), Rgba::from),
            hat: dress.hat,
            hat_colour: dress.hat_colour.into(),
            shield: dress.shield.map(Rgba::from),
            skin: if is_warrior { coat.brighter(1.15) } else { SKIN },
            horse: Rgba::hex(HORSES[number % HORSES.len()]),
            flag: dress.flag.or(side_flag).unwrap_or(Flag::Star(side, GOLD, GOLD)),
            side: side.into(),
        }
    }

    /// The colours of its trousers and its facings, whether the scenario gave them or not.
    pub fn trousers_and_facings(&self) -> [Colour; 2] {
        [self.trousers, self.facings].map(|Rgba([red, green, blue, _])| Colour([red, green, blue]))
    }

    /// Whether its men wear packs and belts, as regulars do.
    pub(super) fn is_regular(&self) -> bool {
        !matches!(self.hat, Hat::Brimmed | Hat::Bare) && self.shield.is_none()
    }
}
