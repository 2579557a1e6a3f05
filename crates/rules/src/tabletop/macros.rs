//! The declarations that every rule set makes of its components and its survey.

/// Declares components that are plain data, and can be saved.
macro_rules! components {
    ($($component:item)*) => {
        $(#[derive(bevy_ecs::prelude::Component, Clone, Copy, Debug, serde::Serialize, serde::Deserialize, PartialEq)]
        #[component(immutable)]
        $component)*
    };
}
pub(crate) use components;

/// Declares `Flags`, with a field for each marker whose presence is all that matters, and `FlagData` to query it.
macro_rules! flags {
    ($($field:ident: $marker:ty,)*) => {
        #[derive(bevy_ecs::query::QueryData)]
        pub struct FlagData { $($field: Has<$marker>,)* }

        #[derive(Clone, Copy, Debug)]
        pub struct Flags { $(pub $field: bool,)* }

        impl From<FlagDataItem<'_, '_>> for Flags {
            fn from(item: FlagDataItem) -> Self {
                Self { $($field: item.$field,)* }
            }
        }
    };
}

pub(crate) use flags;

/// Lets a rule set's own `Troop` or `Table` be read as the shared `Body` or `Board` that it holds.
macro_rules! extends {
    ($own:ty, $field:ident: $shared:ty) => {
        impl std::ops::Deref for $own {
            type Target = $shared;

            fn deref(&self) -> &$shared {
                &self.$field
            }
        }
    };
}
pub(crate) use extends;
