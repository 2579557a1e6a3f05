//! The colours of what is not cloth.

use crate::Rgba;

pub const WOOD: Rgba = Rgba::hex(0x7a4e28);
pub const IRON: Rgba = Rgba::hex(0x3c4044);
pub const STEEL: Rgba = Rgba::hex(0xdfe5e8);
pub const BRASS: Rgba = Rgba::hex(0xdcab3a);
pub const LEATHER: Rgba = Rgba::hex(0x2e241e);
pub const HIDE: Rgba = Rgba::hex(0x8a6238);
pub const CANVAS: Rgba = Rgba::hex(0xefe6cf);
pub const PIPECLAY: Rgba = Rgba::hex(0xf6f2e6);
pub const SKIN: Rgba = Rgba::hex(0xe0a67a);
