//! Checks every id and every length in any saved value, by walking it as a serializer would. A
//! new event or step is then checked without anyone's having to remember it.

use std::fmt::Display;

use serde::{Serialize, Serializer, ser};

use super::Unsound;
use crate::{
    ensure,
    table::{OfficerId, Side},
    umpire::{BattleTypes, Setup},
};

/// No place or length on any table comes near this, in inches.
const FURTHEST: f32 = 5000.0;

/// Whether a value names only pieces that the scenario has, and measures only what could be.
pub fn check_references<R: BattleTypes>(
    value: &impl Serialize,
    setup: &Setup<R>,
) -> Result<(), Unsound> {
    let units: usize = setup.commands.iter().map(|command| command.units.len()).sum();
    let kinds: [Kind; 3] = [
        ("CommandId", "command", &|id| (id as usize) < setup.commands.len()),
        ("UnitId", "unit", &|id| (id as usize) < units),
        ("OfficerId", "officer", &|id| {
            (id as usize) < Side::BOTH.len() || setup.led_by(OfficerId(id)).is_some()
        }),
    ];
    value.serialize(Walk { kinds: &kinds, id: None })
}

/// The name of an id's type, what it is the id of, and whether the scenario has a given one.
type Kind<'a> = (&'static str, &'static str, &'a dyn Fn(u32) -> bool);

#[derive(Clone, Copy)]
struct Walk<'a> {
    kinds: &'a [Kind<'a>],
    /// The kind of id that the walk is inside.
    id: Option<&'a Kind<'a>>,
}

type Checked = Result<(), Unsound>;

impl ser::Error for Unsound {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

/// Methods that find nothing to check.
macro_rules! pass {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Checked {
            Ok(())
        }
    )*};
}

/// Methods that go on into the parts of a value, and the traits through which they do.
macro_rules! enter {
    ($($method:ident($($argument:ty),*) -> $parts:ident;)*) => {$(
        type $parts = Self;

        fn $method(self, $(_: $argument),*) -> Result<Self, Unsound> {
            Ok(self)
        }
    )*};
}

macro_rules! parts {
    ($($parts:ident: $($method:ident($($name:ty)?)),*;)*) => {$(
        impl ser::$parts for Walk<'_> {
            type Ok = ();
            type Error = Unsound;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $name,)? part: &T) -> Checked {
                part.serialize(*self)
            })*

            fn end(self) -> Checked {
                Ok(())
            }
        }
    )*};
}

type Name = &'static str;

impl Serializer for Walk<'_> {
    type Ok = ();
    type Error = Unsound;

    fn serialize_u32(self, number: u32) -> Checked {
        if let Some(&(_, kind, exists)) = self.id {
            ensure!(exists(number), "it names {kind} {number}, and there is none");
        }
        Ok(())
    }

    fn serialize_f32(self, number: f32) -> Checked {
        ensure!(number.abs() < FURTHEST, "it has a place or a length of {number}");
        Ok(())
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, name: Name, inner: &T) -> Checked {
        inner.serialize(Self { id: self.kinds.iter().find(|kind| kind.0 == name), ..self })
    }

    fn serialize_some<T: ?Sized + Serialize>(self, inner: &T) -> Checked {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        _: Name,
        _: u32,
        _: Name,
        inner: &T,
    ) -> Checked {
        inner.serialize(self)
    }

    pass! {
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64);
        serialize_u8(u8); serialize_u16(u16); serialize_u64(u64); serialize_f64(f64);
        serialize_none(); serialize_unit(); serialize_unit_struct(Name);
        serialize_unit_variant(Name, u32, Name);
    }

    enter! {
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(Name, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct(Name, usize) -> SerializeStruct;
        serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant;
    }
}

parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
