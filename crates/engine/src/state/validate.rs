//! Whether a value from a save could have come from a real battle, before anything indexes or measures by it.
//!
//! A type that can tell for itself does so as it is read, as `Heading` and `Path` do. An id cannot, since it depends on
//! the battle. So a serialiser that writes nothing visits every id, whichever rule set or player it belongs to.

use std::convert::identity;
use std::fmt::Display;

use adelante_scenario::{FeatureId, UnitId};
use serde::ser::{self, Error as _, Serialize};
use serde_json::Error;

/// Far beyond any table, and beyond any count of men, dice or points.
const MAX_LENGTH: f64 = 20_000.0;
const MAX_COUNT: f64 = 1_000_000.0;

/// What a battle has, for its state and its events to refer to.
#[derive(Clone, Copy, Debug)]
pub struct IdBounds {
    pub(crate) units: usize,
    pub(crate) features: usize,
}

impl IdBounds {
    /// Refuses a value that names a unit or terrain that is not there, or holds a wild number.
    pub fn check(self, value: &impl Serialize) -> Result<(), String> {
        value.serialize(self).map_err(|error| error.to_string())
    }
}

fn unless(is_sound: bool, what: impl Display) -> Result<(), Error> {
    if is_sound { Ok(()) } else { Err(Error::custom(format_args!("it has {what}"))) }
}

fn pass(_: IdBounds) {}

fn as_number(value: &(impl Serialize + ?Sized)) -> Result<usize, Error> {
    serde_json::from_value(serde_json::to_value(value)?)
}

macro_rules! numbers {
    ($($method:ident($type:ty) up to $largest:expr;)*) => {
        $(fn $method(self, number: $type) -> Result<(), Error> {
            unless((number as f64).abs() <= $largest, format_args!("the impossible number {number:?}"))
        })*
    };
}

macro_rules! anything {
    ($($method:ident($($type:ty),*) -> $result:ty = $value:expr;)*) => {
        $(fn $method(self, $(_: $type),*) -> Result<$result, Error> {
            Ok($value(self))
        })*
    };
}

type Name = &'static str;

impl ser::Serializer for IdBounds {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers! {
        serialize_i32(i32) up to MAX_COUNT;
        serialize_i64(i64) up to MAX_COUNT;
        serialize_u32(u32) up to MAX_COUNT;
        serialize_u64(u64) up to MAX_COUNT;
        serialize_f32(f32) up to MAX_LENGTH;
        serialize_f64(f64) up to MAX_LENGTH;
    }

    anything! {
        serialize_bool(bool) -> () = pass;
        serialize_i8(i8) -> () = pass;
        serialize_i16(i16) -> () = pass;
        serialize_u8(u8) -> () = pass;
        serialize_u16(u16) -> () = pass;
        serialize_char(char) -> () = pass;
        serialize_str(&str) -> () = pass;
        serialize_bytes(&[u8]) -> () = pass;
        serialize_none() -> () = pass;
        serialize_unit() -> () = pass;
        serialize_unit_struct(Name) -> () = pass;
        serialize_unit_variant(Name, u32, Name) -> () = pass;
        serialize_seq(Option<usize>) -> Self = identity;
        serialize_tuple(usize) -> Self = identity;
        serialize_tuple_struct(Name, usize) -> Self = identity;
        serialize_tuple_variant(Name, u32, Name, usize) -> Self = identity;
        serialize_map(Option<usize>) -> Self = identity;
        serialize_struct(Name, usize) -> Self = identity;
        serialize_struct_variant(Name, u32, Name, usize) -> Self = identity;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<(), Error> {
        match name {
            UnitId::TAG => unless(as_number(value)? < self.units, "a unit that is not in the battle"),
            FeatureId::TAG => unless(as_number(value)? < self.features, "terrain that is not on the table"),
            _ => value.serialize(self),
        }
    }
}

macro_rules! compounds {
    ($($kind:ident { $($method:ident($($key:ty)?))* })*) => {
        $(impl ser::$kind for IdBounds {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                value.serialize(*self)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        })*
    };
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}
