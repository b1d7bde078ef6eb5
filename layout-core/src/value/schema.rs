//! A block's layout, as something to find values in.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::error::{Error, ErrorKind};
use super::path::{self, Key, Path, Step};
use crate::layout::{Kind, Language, Layout, Member};
use crate::place::{Contents, Place};

/// The layout of a block, by which its bytes are read and written.
///
/// A path is spelled as in the shader: `layers[2].tint`. `tint.x` or `tint[0]` is a vector's
/// component, `pose[1]` is a matrix's column, and `#2` is the third member, for stripped SPIR-V.
/// The empty path is the block. In a buffer that is a bare array, a path may start at the index.
///
/// ```
/// use stridewise::reflect::Reader;
///
/// let source = b"struct Fog { color: vec3f, density: f32 }
///                @group(0) @binding(0) var<uniform> fog: Fog;";
/// let shader = Reader::new().read_bytes("fog.wgsl", source)?;
/// let fog = shader.schema("Fog")?;
///
/// let mut bytes = fog.zeroed(0)?;
/// fog.set(&mut bytes, "density", &0.5_f32)?;
/// assert_eq!(fog.get::<f32>(&bytes, "density")?, 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Schema<'a> {
    layout: &'a Layout<'a>,
    pub(super) language: Language,
    /// What a bare array or value goes by.
    variable: &'a str,
}

impl<'a> Schema<'a> {
    /// Errors spell types as `language` does.
    pub const fn new(layout: &'a Layout<'a>, language: Language) -> Self {
        let variable = if let Kind::Struct { name, .. } = layout.kind { name } else { "" };
        Self { layout, language, variable }
    }

    /// Sets the name that paths start with if the buffer is a bare array or value. It is
    /// otherwise that of the block.
    #[must_use]
    pub const fn variable(mut self, name: &'a str) -> Self {
        self.variable = name;
        self
    }

    /// The bytes of a block that is all zeros, with `len` elements if it has a runtime array.
    pub fn zeroed(&self, len: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.resize(&mut bytes, len)?;
        Ok(bytes)
    }

    /// To as many bytes as a derived type writes.
    pub(super) fn resize(&self, bytes: &mut Vec<u8>, len: u64) -> Result<(), Error> {
        let size = match self.layout.runtime_array() {
            Some(array) => array.range_for_len(len).unwrap_or(u64::MAX),
            None => self.layout.padded_size(),
        };
        let wanted = usize::try_from(size).unwrap_or(usize::MAX);
        if bytes.try_reserve_exact(wanted.saturating_sub(bytes.len())).is_err() {
            return Err(Error::new(
                ErrorKind::OutOfMemory,
                "",
                format!("cannot allocate {size} bytes"),
            ));
        }
        bytes.resize(wanted, 0);
        Ok(())
    }

    /// The block, or the one value of a buffer that is no struct, and its path.
    #[doc(hidden)]
    pub fn root(&self) -> (Place<'a>, Path<'a>) {
        let block = Place::new(self.layout);
        match self.layout.members() {
            [only @ Member { name: "", .. }] => {
                let name = (!self.variable.is_empty()).then_some(Key::Member(self.variable, 0));
                (block.member(only), Path(name.into_iter().collect()))
            }
            _ => (block, Path::default()),
        }
    }

    /// The place that `text` names, and its path as we spell it.
    #[doc(hidden)]
    pub fn resolve(&self, text: &str) -> Result<(Place<'a>, Path<'a>), Error> {
        let (mut place, mut found) = self.root();
        let mut rest = text;
        if let Some((Step::Name(first), after)) = path::split(text, true)
            && !core::ptr::eq(place.layout, self.layout)
            && (first == self.variable || first == "#0")
            && path::member(place.layout.members(), first).is_none()
        {
            rest = after;
        }
        while !rest.is_empty() {
            let Some((step, after)) = path::split(rest, rest.len() == text.len()) else {
                let reason = "this is no path; write one as `layers[2].tint`";
                return Err(Error::new(ErrorKind::NotFound, text, reason));
            };
            rest = after;
            let (inner, key) = self.step(place, step).map_err(|reason| {
                Error::new(ErrorKind::NotFound, &text[..text.len() - rest.len()], reason)
            })?;
            place = inner;
            found.0.push(key);
        }
        Ok((place, found))
    }

    fn step(&self, place: Place<'a>, step: Step<'_>) -> Result<(Place<'a>, Key<'a>), String> {
        let owner = || place.type_name(self.language);
        let (list, index) = match (place.contents(), step) {
            (Contents::Struct(members), Step::Name(name)) => {
                let index = path::member(members, name)
                    .ok_or_else(|| path::no_such_member(&owner(), members))?;
                return Ok((
                    place.member(&members[index]),
                    Key::Member(members[index].name, index),
                ));
            }
            (Contents::List(list), Step::Index(index)) => (list, index),
            (Contents::List(list), Step::Name(name)) => {
                let is_array = matches!(place.layout.kind, Kind::Array { .. });
                let has_numbers = matches!(list.first.contents(), Contents::Number(_));
                let index = path::component(name).filter(|_| has_numbers && !is_array);
                (list, index.ok_or_else(|| format!("`{}` has no such member", owner()))?)
            }
            (_, Step::Name(_)) => return Err(format!("`{}` has no members", owner())),
            (_, Step::Index(_)) => return Err(format!("`{}` has no elements", owner())),
        };
        let element = list.get(index).map_err(|error| error.to_string())?;
        let element = element.ok_or_else(|| format!("`{}` has no element {index}", owner()))?;
        Ok((element, Key::element(place, index)))
    }
}
