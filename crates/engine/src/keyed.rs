//! Enums whose variants go by fixed names in orders, views and files.

use strum::VariantArray;

use crate::{Key, Problem};

/// An enum with a fixed name for each variant. It derives strum's `IntoStaticStr` and `VariantArray`.
pub trait Keyed: Copy + Into<&'static str> + VariantArray {
    /// Its fixed name.
    fn name(self) -> &'static str {
        self.into()
    }

    /// Its fixed name, as orders and views carry it.
    fn key(self) -> Key {
        Key::new(self.name())
    }

    /// The variant that goes by a key.
    fn from_key(key: &Key) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|variant| variant.name() == key.as_str())
    }

    /// Every variant's name.
    fn names() -> Vec<&'static str> {
        Self::VARIANTS.iter().map(|variant| variant.name()).collect()
    }

    /// Each variant with its name, as the odds tables take them.
    fn options() -> Vec<(&'static str, Self)> {
        Self::VARIANTS.iter().map(|variant| (variant.name(), *variant)).collect()
    }

    /// The variant that a scenario names, in any letter case. `what` is its noun, for the error.
    fn named(what: &str, name: &str) -> Result<Self, Problem> {
        let found = Self::VARIANTS.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::unknown(what, name, Self::names()))
    }
}

impl<T: Keyed> From<T> for Key {
    fn from(variant: T) -> Self {
        variant.key()
    }
}
