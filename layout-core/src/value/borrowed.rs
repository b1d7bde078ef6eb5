//! A value of any type, read where it lies.

use core::fmt::{self, Debug, Formatter};

use super::error::Error;
use super::schema::Schema;
use crate::place::{Contents, Number, Place, Shown};

/// A value of any type, in the bytes that it was found in. `Debug` prints it, and with the `serde`
/// feature it is `Serialize`.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) place: Place<'a>,
    /// The whole buffer, which holds all of `place`.
    pub(super) bytes: &'a [u8],
}

impl<'a> Schema<'a> {
    /// The value at `path`. A runtime array has as many elements as the shader would see.
    pub fn value(&self, bytes: &'a [u8], path: &str) -> Result<Value<'a>, Error> {
        let (place, path) = self.resolve(path)?;
        self.require(place, &path, bytes.len() as u64)?;
        Ok(Value { place, bytes })
    }
}

impl<'a> Value<'a> {
    /// `bytes` must hold all of `place`, or else using the value panics.
    #[doc(hidden)]
    pub fn at(place: Place<'a>, bytes: &'a [u8]) -> Self {
        Self { place, bytes }
    }

    /// The number, if this is one.
    pub fn number(self) -> Option<Number> {
        let Contents::Number(format) = self.place.contents() else { return None };
        Some(format.read(&self.bytes[self.place.offset as usize..]))
    }

    /// An array's elements, a matrix's columns or a vector's components. Other types have none.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let list = if let Contents::List(list) = self.place.contents() { Some(list) } else { None };
        let places = list.into_iter().flat_map(move |list| list.elements(self.bytes.len() as u64));
        places.map(move |place| Self { place, ..self })
    }

    /// A struct's members, each with its name. Other types have none.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let members = self.place.layout.members().iter();
        members.map(move |member| (member.name, Self { place: self.place.member(member), ..self }))
    }
}

impl Debug for Value<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Shown { place: self.place, bytes: self.bytes, contents: Place::contents }.fmt(formatter)
    }
}
