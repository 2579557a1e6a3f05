//! Enums whose variants go by fixed keys in orders and views.

/// Declares a plain enum with `ALL`, `key` and `from_key`.
macro_rules! keyed_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident = $key:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("`", $key, "`")] $variant,)*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its fixed name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            /// Its fixed name, as orders and views carry it.
            pub fn key(self) -> adelante_engine::Key {
                adelante_engine::Key::new(self.name())
            }

            /// The variant that goes by a key.
            pub fn from_key(key: &adelante_engine::Key) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == key.as_str())
            }
        }
    };
}

pub(crate) use keyed_enum;
