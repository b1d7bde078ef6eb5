//! Values in, from any serde format. They are all checked before one is written.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::ops::Range;

use serde_core::de::{
    self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::convert;
use super::error::{Error, ErrorKind};
use super::path::{self, Key, Names, Path};
use super::schema::Schema;
use crate::layout::{Component, Kind, Language, Member};
use crate::place::{Contents, Format, List, Place};

impl<'a> Schema<'a> {
    /// The bytes of a whole block, with zeros for padding. Every member needs a value, in the form
    /// that a [`Value`](super::Value) is serialized in.
    pub fn encode<'de>(&self, values: impl Deserializer<'de>) -> Result<Vec<u8>, Error> {
        let (place, path) = self.root();
        let staged = self.stage(place, path, values, None)?;
        let mut bytes = self.zeroed(staged.runtime_len)?;
        staged.write(&mut bytes);
        Ok(bytes)
    }

    /// Writes `values` at `path`, and returns the bytes that changed. A struct's members may be
    /// left out, and then stay as they are. A runtime array keeps its length.
    pub fn update<'de>(
        &self,
        bytes: &mut [u8],
        path: &str,
        values: impl Deserializer<'de>,
    ) -> Result<Range<usize>, Error> {
        let ((place, path), size) = (self.resolve(path)?, bytes.len() as u64);
        self.require(place, &path, size)?;
        let staged = self.stage(place, path, values, Some(size))?;
        staged.write(bytes);
        let start = staged.runs.iter().map(|run| run.start).min().unwrap_or(0);
        let end = staged.runs.iter().map(|run| run.end).max().unwrap_or(0);
        Ok(start as usize..end as usize)
    }

    fn stage<'de>(
        &self,
        place: Place<'a>,
        path: Path<'a>,
        values: impl Deserializer<'de>,
        updated_size: Option<u64>,
    ) -> Result<Staged, Error> {
        let (staged, language) = (Staged::default(), self.language);
        let mut walk =
            Walk { staged, language, updated_size, path, kind: ErrorKind::Format, key: None };
        match (Seed { place, walk: &mut walk }).deserialize(values) {
            Ok(()) => Ok(walk.staged),
            Err(error) => {
                let unknown = walk.key.as_deref().map(|key| Key::Member(key, 0));
                let path = unknown.map_or(walk.path.clone(), |key| walk.path.with(key));
                Err(Error::new(walk.kind, path.to_string(), error.to_string()))
            }
        }
    }
}

/// What is to be written. Its size follows the input's, however large the block is.
#[derive(Default)]
struct Staged {
    /// Where each run of `bytes` goes.
    runs: Vec<Range<u64>>,
    bytes: Vec<u8>,
    runtime_len: u64,
}

impl Staged {
    fn add(&mut self, offset: u64, format: Format, bits: u64) {
        self.bytes.extend_from_slice(&bits.to_le_bytes()[..format.size as usize]);
        match self.runs.last_mut() {
            Some(last) if last.end == offset => last.end += format.size,
            _ => self.runs.push(offset..offset + format.size),
        }
    }

    fn write(&self, target: &mut [u8]) {
        let mut rest = &self.bytes[..];
        for run in &self.runs {
            let (bytes, after) = rest.split_at((run.end - run.start) as usize);
            target[run.start as usize..run.end as usize].copy_from_slice(bytes);
            rest = after;
        }
    }
}

struct Walk<'a> {
    staged: Staged,
    language: Language,
    /// The size of the buffer, if it already has values.
    updated_size: Option<u64>,
    /// An error leaves this at the value that it is about.
    path: Path<'a>,
    /// A key after that path, which names no member.
    key: Option<String>,
    kind: ErrorKind,
}

impl Walk<'_> {
    /// The format's own error type adds the line and column.
    fn refuse<E: de::Error>(&mut self, kind: ErrorKind, text: impl fmt::Display) -> E {
        self.kind = kind;
        E::custom(text)
    }
}

/// Reads the value for one place.
struct Seed<'w, 'a> {
    place: Place<'a>,
    walk: &'w mut Walk<'a>,
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        // Text says what it holds, and a binary format may need to be told.
        if input.is_human_readable() {
            return input.deserialize_any(self);
        }
        match self.place.contents() {
            Contents::Struct(_) => input.deserialize_map(self),
            Contents::List(_) => input.deserialize_seq(self),
            Contents::Number(format) => match format.component {
                Component::Bool => input.deserialize_bool(self),
                Component::I8 => input.deserialize_i8(self),
                Component::U8 => input.deserialize_u8(self),
                Component::I16 => input.deserialize_i16(self),
                Component::U16 => input.deserialize_u16(self),
                Component::I32 => input.deserialize_i32(self),
                Component::U32 => input.deserialize_u32(self),
                Component::I64 => input.deserialize_i64(self),
                Component::U64 | Component::Address => input.deserialize_u64(self),
                Component::F16 | Component::F32 => input.deserialize_f32(self),
                Component::F64 => input.deserialize_f64(self),
            },
        }
    }
}

impl<'a> Seed<'_, 'a> {
    fn type_name(&self) -> String {
        self.place.type_name(self.walk.language)
    }

    fn wrong_type<E: de::Error>(self, given: Unexpected<'_>) -> E {
        self.walk.kind = ErrorKind::WrongType;
        E::invalid_type(given, &self)
    }

    fn number<E: de::Error>(
        self,
        given: Unexpected<'_>,
        convert: impl FnOnce(Format) -> Option<Result<u64, String>>,
    ) -> Result<(), E> {
        let Contents::Number(format) = self.place.contents() else {
            return Err(self.wrong_type(given));
        };
        match convert(format) {
            Some(Ok(bits)) => self.walk.staged.add(self.place.offset, format, bits),
            Some(Err(reason)) => {
                let given = match given {
                    Unexpected::Float(float) => format!("{float:?}"),
                    Unexpected::Signed(int) => int.to_string(),
                    Unexpected::Unsigned(int) => int.to_string(),
                    _ => given.to_string(),
                };
                let text = format!("`{}` cannot hold {given} ({reason})", self.type_name());
                return Err(self.walk.refuse(ErrorKind::OutOfRange, text));
            }
            None => return Err(self.wrong_type(given)),
        }
        Ok(())
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: List<'a>, mut items: A) -> Result<(), A::Error> {
        let wanted = list.len.or(self.walk.updated_size.map(|size| list.len_in(size)));
        let mut count = 0;
        while wanted != Some(count) {
            let place = list.get(count).ok().flatten();
            let place =
                place.ok_or_else(|| self.walk.refuse(ErrorKind::WrongLength, "too long"))?;
            self.walk.path.0.push(Key::element(self.place, count));
            let item = items.next_element_seed(Seed { place, walk: self.walk })?;
            self.walk.path.0.pop();
            if item.is_none() {
                break;
            }
            count += 1;
        }
        let Some(wanted) = wanted else {
            self.walk.staged.runtime_len = count;
            return Ok(());
        };
        if count == wanted {
            // A format that cannot skip a value still shows that there is one.
            loop {
                match items.next_element::<de::IgnoredAny>() {
                    Ok(Some(_)) => count += 1,
                    Ok(None) => break,
                    Err(_) if items.size_hint().is_some() => {
                        count += 1 + items.size_hint().unwrap_or(0) as u64;
                        break;
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        if count != wanted {
            let text = format!("`{}` takes {wanted} items, but got {count}", self.type_name());
            return Err(self.walk.refuse(ErrorKind::WrongLength, text));
        }
        Ok(())
    }

    fn structure<'de, A: MapAccess<'de>>(
        self,
        members: &'a [Member<'a>],
        mut entries: A,
    ) -> Result<(), A::Error> {
        let (names, mut is_given) = (Names::new(members), vec![false; members.len()]);
        while let Some(found) = entries.next_key_seed(Name(&names))? {
            let index = match found {
                Ok(index) => index,
                Err(unknown) => {
                    self.walk.key = Some(if unknown.is_empty() { "\"\"".into() } else { unknown });
                    let text = path::no_such_member(&self.type_name(), members);
                    return Err(self.walk.refuse(ErrorKind::NotFound, text));
                }
            };
            self.walk.path.0.push(Key::Member(members[index].name, index));
            if core::mem::replace(&mut is_given[index], true) {
                return Err(self.walk.refuse(ErrorKind::WrongMembers, "it is given twice"));
            }
            let place = self.place.member(&members[index]);
            entries.next_value_seed(Seed { place, walk: self.walk })?;
            self.walk.path.0.pop();
        }
        match is_given.iter().position(|&is_given| !is_given) {
            Some(index) if self.walk.updated_size.is_none() => {
                self.walk.path.0.push(Key::Member(members[index].name, index));
                Err(self.walk.refuse(ErrorKind::WrongMembers, "its value is missing"))
            }
            _ => Ok(()),
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match (self.place.contents(), self.place.layout.kind) {
            (Contents::Struct(_), _) => " as an object by member name",
            (Contents::List(list), Kind::Matrix { .. })
                if matches!(list.first.contents(), Contents::List(_)) =>
            {
                " as a list of columns"
            }
            (Contents::List(_), _) => " as a list",
            (Contents::Number(_), _) => "",
        };
        write!(formatter, "`{}`{form}", self.type_name())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.number(Unexpected::Bool(value), |format| {
            (format.component == Component::Bool).then_some(Ok(value.into()))
        })
    }

    fn visit_i64<E: de::Error>(self, int: i64) -> Result<(), E> {
        self.number(Unexpected::Signed(int), |format| Some(convert::integer(format, int.into())))
    }

    fn visit_u64<E: de::Error>(self, int: u64) -> Result<(), E> {
        self.number(Unexpected::Unsigned(int), |format| Some(convert::integer(format, int.into())))
    }

    fn visit_f32<E: de::Error>(self, float: f32) -> Result<(), E> {
        // Widening may change the bits of a NaN.
        self.number(Unexpected::Float(float.into()), |format| match format.component {
            Component::F32 => Some(Ok(float.to_bits().into())),
            _ => Some(convert::float(format, float.into())),
        })
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<(), E> {
        self.number(Unexpected::Float(float), |format| Some(convert::float(format, float)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.number(Unexpected::Str(text), |format| {
            let float = match text {
                "NaN" => f64::NAN,
                "inf" => f64::INFINITY,
                "-inf" => f64::NEG_INFINITY,
                _ => return None,
            };
            format.component.is_float().then(|| convert::float(format, float))
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Err(self.wrong_type(Unexpected::Unit))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        match self.place.contents() {
            Contents::List(list) => self.list(list, items),
            _ => Err(self.wrong_type(Unexpected::Other("a list"))),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        match self.place.contents() {
            Contents::Struct(members) => self.structure(members, entries),
            _ => Err(self.wrong_type(Unexpected::Other("an object"))),
        }
    }
}

/// Reads a key as the index of its member, or else as it is.
struct Name<'n, 'a>(&'n Names<'a>);

impl<'de> DeserializeSeed<'de> for Name<'_, '_> {
    type Value = Result<usize, String>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_str(self)
    }
}

impl Visitor<'_> for Name<'_, '_> {
    type Value = Result<usize, String>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a member's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.find(name).ok_or_else(|| name.into()))
    }
}
