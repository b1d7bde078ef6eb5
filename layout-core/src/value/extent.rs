//! What values need to know of a place, and `Part` does not.

use alloc::string::{String, ToString};

use crate::layout::{Kind, Language, Layout};
use crate::place::{Contents, List, Piece, Place};

impl<'a> Place<'a> {
    /// The first byte after its last number, with no element in a runtime array. Unlike its size,
    /// that leaves out all the padding at its end.
    pub fn end(self) -> u64 {
        match self.contents() {
            Contents::Number(format) => self.offset + format.size,
            Contents::List(list) => match list.len.and_then(|len| len.checked_sub(1)) {
                Some(last) => list.at(last).end(),
                None => self.offset,
            },
            Contents::Struct(members) => {
                let sized = members.iter().filter(|member| member.layout.runtime_array().is_none());
                let last = sized.max_by_key(|member| member.offset);
                last.map_or(self.offset, |last| self.member(last).end())
            }
        }
    }

    /// The runtime array that is here, or that ends the struct here.
    pub fn runtime_array(self) -> Option<List<'a>> {
        let tail = self.layout.members().last().map_or(self, |last| self.member(last));
        match tail.contents() {
            Contents::List(list) if list.len.is_none() => Some(list),
            _ => None,
        }
    }

    /// Whether it is a vector, rather than a matrix's column or an array.
    pub fn is_vector(self) -> bool {
        matches!((self.layout.kind, self.piece), (Kind::Vector { .. }, Piece::Whole))
    }

    /// Its type as `language` spells it.
    pub fn type_name(self, language: Language) -> String {
        let kind = match (self.piece, self.contents()) {
            (Piece::Whole, _) => self.layout.kind,
            (_, Contents::Number(format)) => Kind::Scalar(format.component),
            (_, contents) => match (contents, self.layout.kind) {
                (Contents::List(List { len: Some(len), .. }), Kind::Matrix { matrix, .. }) => {
                    Kind::Vector { component: matrix.component, len }
                }
                (_, kind) => kind,
            },
        };
        Layout { kind, ..*self.layout }.type_name(language).to_string()
    }
}
