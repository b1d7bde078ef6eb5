//! From a byte back to a path.

use alloc::format;
use alloc::string::{String, ToString};
use core::ops::Range;

use super::error::{Error, ErrorKind};
use super::path::{Key, Path};
use super::schema::Schema;
use crate::layout::Kind;
use crate::place::{Contents, Place};

/// The scalar, vector or matrix that a byte belongs to, or that it is padding after.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Located {
    /// `lights[2].color`. Empty for padding before the first member.
    pub path: String,
    /// That value's bytes.
    pub range: Range<u64>,
    /// The one number that holds the byte: `lights[2].color.y`. `None` for padding.
    pub number: Option<String>,
}

impl<'a> Schema<'a> {
    /// What lies at `byte`. Past the end of a block without a runtime array, it is padding.
    pub fn locate(&self, byte: u64) -> Located {
        let (value, mut path) = self.value_at(byte);
        let Some(value) = value else {
            return Located { path: String::new(), range: 0..0, number: None };
        };
        let text = path.to_string();
        let number = find_number(value, byte, &mut path).then(|| path.to_string());
        Located { path: text, range: value.offset..value.end(), number }
    }

    /// The last scalar, vector or matrix that starts at or before `byte`.
    #[doc(hidden)]
    pub fn value_at(&self, byte: u64) -> (Option<Place<'a>>, Path<'a>) {
        let (root, mut path) = self.root();
        (last_started(root, byte, &mut path), path)
    }

    /// Refuses a buffer of `size` bytes that ends before the value at `place` does.
    #[doc(hidden)]
    pub fn require(&self, place: Place<'a>, path: &Path<'a>, size: u64) -> Result<(), Error> {
        if place.end() <= size || place.end() == place.offset {
            return Ok(());
        }
        let mut path = path.clone();
        let cut = first_cut(place, size, &mut path);
        let mut text = too_short(cut.offset..cut.end(), size);
        if cut.end() < place.end() {
            text += &format!("; it needs {}", place.end());
        }
        Err(Error::new(ErrorKind::TooShort, path.to_string(), text))
    }
}

pub(super) fn too_short(range: Range<u64>, size: u64) -> String {
    format!("it lies at bytes {range:?}, but the buffer has only {size}")
}

fn last_started<'a>(place: Place<'a>, byte: u64, path: &mut Path<'a>) -> Option<Place<'a>> {
    let within = byte.checked_sub(place.offset)?;
    let mut enter = |key, inner| {
        path.0.push(key);
        let found = last_started(inner, byte, path);
        if found.is_none() {
            path.0.pop();
        }
        found
    };
    // A struct may start with padding, which then follows the value before that struct.
    match (place.layout.kind, place.contents()) {
        (_, Contents::Struct(members)) => {
            let before = |end: u64| {
                let earlier = members.iter().enumerate().filter(|(_, it)| it.offset <= end);
                earlier.max_by_key(|(_, member)| member.offset)
            };
            let last = before(within)?;
            let previous = last.1.offset.checked_sub(1).and_then(before);
            [Some(last), previous].into_iter().flatten().find_map(|(index, member)| {
                enter(Key::Member(member.name, index), place.member(member))
            })
        }
        (Kind::Array { .. }, Contents::List(list)) => {
            let last = list.len.unwrap_or(u64::MAX).saturating_sub(1);
            let index = (within / list.stride.max(1)).min(last);
            (index.saturating_sub(1)..=index)
                .rev()
                .find_map(|index| enter(Key::Index(index), list.get(index).ok()??))
        }
        _ => Some(place),
    }
}

/// Searches a scalar, vector or matrix.
fn find_number<'a>(place: Place<'a>, byte: u64, path: &mut Path<'a>) -> bool {
    let Contents::List(list) = place.contents() else {
        return (place.offset..place.end()).contains(&byte);
    };
    for index in 0..list.len_in(0) {
        path.0.push(Key::element(place, index));
        if find_number(list.at(index), byte, path) {
            return true;
        }
        path.0.pop();
    }
    false
}

/// The first scalar, vector or matrix that ends past `size`, given that one does.
fn first_cut<'a>(place: Place<'a>, size: u64, path: &mut Path<'a>) -> Place<'a> {
    let inner = match (place.layout.kind, place.contents()) {
        (_, Contents::Struct(members)) => {
            let cut = members.iter().enumerate().filter(|(_, it)| place.member(it).end() > size);
            let first = cut.min_by_key(|(_, member)| member.offset);
            first.map(|(index, member)| (Key::Member(member.name, index), place.member(member)))
        }
        (Kind::Array { .. }, Contents::List(list)) => {
            let whole = size.checked_sub(list.first.end());
            let index = whole.map_or(0, |rest| rest / list.stride.max(1) + 1);
            Some((Key::Index(index), list.at(index)))
        }
        _ => None,
    };
    let Some((key, inner)) = inner else { return place };
    path.0.push(key);
    first_cut(inner, size, path)
}
