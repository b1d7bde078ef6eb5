//! Values out, in any serde format.

use alloc::string::ToString;

use serde_core::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::borrowed::Value;
use super::path::Key;
use crate::layout::Component;
use crate::place::{Contents, Number};

/// A struct is a map by member name, and a matrix is a list of columns. In a human-readable format
/// the floats that are not finite are the strings `"NaN"`, `"inf"` and `"-inf"`.
impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { place, bytes } = *self;
        match place.contents() {
            Contents::Number(format) => {
                number(format.component, format.read(&bytes[place.offset as usize..]), serializer)
            }
            Contents::List(list) => {
                let size = bytes.len() as u64;
                let mut items = serializer.serialize_seq(Some(list.len_in(size) as usize))?;
                for place in list.elements(size) {
                    items.serialize_element(&Self { place, bytes })?;
                }
                items.end()
            }
            Contents::Struct(members) => {
                let mut map = serializer.serialize_map(Some(members.len()))?;
                for (index, (name, value)) in self.members().enumerate() {
                    match name {
                        "" => map.serialize_entry(&Key::Member(name, index).to_string(), &value)?,
                        _ => map.serialize_entry(name, &value)?,
                    }
                }
                map.end()
            }
        }
    }
}

fn number<S: Serializer>(component: Component, number: Number, out: S) -> Result<S::Ok, S::Error> {
    let name = |float: f64| match float {
        f64::INFINITY => "inf",
        f64::NEG_INFINITY => "-inf",
        _ => "NaN",
    };
    match (number, component) {
        (Number::Float(float), _) if !float.is_finite() && out.is_human_readable() => {
            out.serialize_str(name(float.into()))
        }
        (Number::Double(float), _) if !float.is_finite() && out.is_human_readable() => {
            out.serialize_str(name(float))
        }
        (Number::Float(float), _) => out.serialize_f32(float),
        (Number::Double(float), _) => out.serialize_f64(float),
        (Number::Bool(word), _) => out.serialize_bool(word != 0),
        (Number::Int(int), Component::I8) => out.serialize_i8(int as i8),
        (Number::Int(int), Component::I16) => out.serialize_i16(int as i16),
        (Number::Int(int), Component::I32) => out.serialize_i32(int as i32),
        (Number::Int(int), _) => out.serialize_i64(int),
        (Number::Uint(int), Component::U8) => out.serialize_u8(int as u8),
        (Number::Uint(int), Component::U16) => out.serialize_u16(int as u16),
        (Number::Uint(int), Component::U32) => out.serialize_u32(int as u32),
        (Number::Uint(int) | Number::Address(int), _) => out.serialize_u64(int),
    }
}
