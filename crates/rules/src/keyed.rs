//! Enums whose variants go by fixed keys in orders and views.

/// Declares a plain enum with `ALL`, `name`, `key` and `from_key`.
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

        #[allow(dead_code, reason = "only some enums are named in files or on the command line")]
        impl $name {
            pub(crate) fn names() -> Vec<&'static str> {
                vec![$($key,)*]
            }

            /// Each variant with its name, as the odds tables take them.
            pub(crate) fn options() -> Vec<(&'static str, Self)> {
                vec![$(($key, Self::$variant),)*]
            }

            /// The variant that a scenario names, in any letter case. `what` is its noun, for the error.
            pub(crate) fn named(what: &str, name: &str) -> Result<Self, adelante_engine::Problem> {
                let found = Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name));
                found.ok_or_else(|| adelante_engine::Problem::unknown(what, name, Self::names()))
            }
        }
    };
}

pub(crate) use keyed_enum;

/// Lets a rule set's actions make orders and choices, its markers make views, and its rules make events.
macro_rules! vocabulary {
    ($action:ident, $marker:ident, $rule:ident) => {
        const _: () = {
            use adelante_engine::{Badge, Choice, Event, Gesture, MarkerView, Order, Subject, Value};
            use $crate::tabletop::body::Body;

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

            impl $marker {
                /// The views of those that are on, from rows of: the marker, whether it is on, its look and its meaning.
                pub(crate) fn views(
                    rows: impl IntoIterator<Item = (Self, bool, Badge, &'static str)>,
                ) -> Vec<MarkerView> {
                    let view = |(marker, is_on, badge, meaning): (Self, bool, Badge, &'static str)| {
                        is_on.then(|| MarkerView {
                            key: marker.key(),
                            label: marker.name().replace('-', " "),
                            meaning,
                            badge,
                        })
                    };
                    rows.into_iter().filter_map(view).collect()
                }
            }

            impl $rule {
                /// An event under this rule.
                pub(crate) fn says(self, text: impl Into<String>) -> Event {
                    Event::new("told", self.key(), text)
                }

                /// What a unit did under this rule, in the words that follow its name: "unlimbered".
                pub(crate) fn deed(self, unit: &Body, deed: impl std::fmt::Display) -> Event {
                    self.says(format!("{} {deed}.", unit.name)).by(unit.side).with_actor(unit.id)
                }
            }
        };
    };
}

pub(crate) use vocabulary;
