//! `Debug` for whatever is at a place, without its padding.

use core::fmt::{self, Debug, Formatter};

use super::{Contents, Place};
use crate::layout::Kind;

#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub place: Place<'a>,
    /// The whole buffer, which must hold the place.
    pub bytes: &'a [u8],
    /// Says whether a row-major matrix goes by rows or by columns.
    pub contents: fn(Place<'a>) -> Contents<'a>,
}

impl Debug for Shown<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Self { place, bytes, contents } = *self;
        match contents(place) {
            Contents::Number(format) => format.read(&bytes[place.offset as usize..]).fmt(formatter),
            Contents::List(list) => {
                let elements = list.elements(bytes.len() as u64);
                formatter
                    .debug_list()
                    .entries(elements.map(|place| Self { place, ..*self }))
                    .finish()
            }
            Contents::Struct(members) => {
                let name =
                    if let Kind::Struct { name, .. } = place.layout.kind { name } else { "" };
                let mut fields = formatter.debug_struct(name);
                for member in members {
                    fields.field(member.name, &Self { place: place.member(member), ..*self });
                }
                fields.finish()
            }
        }
    }
}
