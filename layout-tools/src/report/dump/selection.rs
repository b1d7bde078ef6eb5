//! What is wanted of a dump.

use std::ops::Range;

use stridewise_core::__private::{Contents, List, Place};
use stridewise_core::layout::Kind;
use stridewise_core::value::{Key, Path, Schema};

use super::error::DumpError;
use crate::report::view::View;

/// Decodes dumps of one block.
///
/// One array gives the rows of a table or of CSV, and [`elements`](Self::elements) chooses among
/// them. It is the runtime array, or else an array that takes more than half of the block.
#[derive(Clone, Debug)]
pub struct Dump<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) schema: Schema<'a>,
    /// The block, or the member that was chosen.
    pub(super) place: Place<'a>,
    pub(super) path: Path<'a>,
    pub(super) elements: Option<Range<u64>>,
}

/// The array whose elements are rows.
pub(super) struct Rows<'a> {
    pub place: Place<'a>,
    pub list: List<'a>,
    pub path: Path<'a>,
}

impl<'a> Dump<'a> {
    /// All of the block.
    pub fn new(view: &'a View<'a>) -> Self {
        let schema = view.schema();
        let (place, path) = schema.root();
        Self { view, schema, place, path, elements: None }
    }

    /// Only the value at `path`, such as `lights` or `lights[2].color`.
    pub fn member(mut self, path: &str) -> Result<Self, DumpError> {
        (self.place, self.path) = self.schema.resolve(path)?;
        Ok(self)
    }

    /// Only these elements of the array. The range may end past the array's end.
    #[must_use]
    pub fn elements(mut self, range: Range<u64>) -> Self {
        self.elements = Some(range);
        self
    }

    /// The path of the array that gives the rows, if there is one.
    pub fn array(&self) -> Option<String> {
        self.rows().map(|rows| rows.path.to_string())
    }

    /// Whether the array has other members beside it, which CSV leaves out.
    pub fn has_header(&self) -> bool {
        self.rows().is_some() && self.place.layout.members().len() > 1
    }

    pub(super) fn rows(&self) -> Option<Rows<'a>> {
        let array = |place: Place<'a>, path| match (place.layout.kind, place.contents()) {
            (Kind::Array { .. }, Contents::List(list)) => Some(Rows { place, list, path }),
            _ => None,
        };
        let whole = self.place.layout;
        let index = match whole.members() {
            [] => return array(self.place, self.path.clone()),
            members if whole.runtime_array().is_some() => members.len() - 1,
            members => members.iter().position(|member| member.layout.size > whole.size / 2)?,
        };
        let member = &whole.members()[index];
        array(self.place.member(member), self.path.with(Key::Member(member.name, index)))
    }
}

impl<'a> Rows<'a> {
    /// An element, in bytes of its own.
    pub fn element(&self) -> Place<'a> {
        Place { offset: 0, ..self.list.first }
    }

    pub fn is(&self, place: Place<'_>) -> bool {
        std::ptr::eq(place.layout, self.place.layout) && place.offset == self.place.offset
    }
}
