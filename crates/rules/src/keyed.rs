//! Enums whose variants go by fixed keys in orders and views.

/// Declares a plain enum with `ALL`, `key` and `from_key`.
macro_rules! keyed_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident = $key:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $key, "`")] #[serde(rename = $key)] $variant,)*
        }

        impl From<$name> for adelante_engine::Key {
            fn from(variant: $name) -> Self {
                variant.key()
            }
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
            #[allow(dead_code, reason = "only enums that orders carry are read back")]
            pub fn from_key(key: &adelante_engine::Key) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == key.as_str())
            }
        }
    };
}

pub(crate) use keyed_enum;

/// Lets a rule set's actions make orders and choices, and its rules make events.
macro_rules! vocabulary {
    ($action:ident, $rule:ident) => {
        const _: () = {
            use adelante_engine::{Choice, Event, Gesture, Order, Subject, Value};

            impl $action {
                /// The order to do this.
                pub fn order(self, subject: Subject, values: Vec<Value>) -> Order {
                    Order { action: self.key(), subject, values }
                }

                pub(crate) fn choice(
                    self,
                    of: Subject,
                    by: Gesture,
                    label: impl Into<String>,
                    help: &'static str,
                ) -> Choice {
                    Choice::new(self.key(), of, by, label, help)
                }

                pub(crate) fn button(self, of: Subject, label: impl Into<String>, help: &'static str) -> Choice {
                    self.choice(of, Gesture::Button, label, help)
                }
            }

            impl $rule {
                /// An event under this rule.
                pub(crate) fn says(self, text: impl Into<String>) -> Event {
                    Event::new(self.key(), text)
                }
            }
        };
    };
}

pub(crate) use vocabulary;
