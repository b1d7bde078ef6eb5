//! What a vertex shader reads from vertex buffers.

use stridewise_core::layout::{Component, Kind, Matrix};

use crate::{EntryPoint, Error, Shader, Stage, StageInput};

const WHAT: &str = "for the vertex stage";

/// A GLSL file that does not show its stage counts if it has inputs.
fn is_vertex(entry: &EntryPoint<'_>) -> bool {
    match entry.stage {
        Some(stage) => stage == Stage::Vertex,
        None => !entry.vertex_inputs.as_ref().is_ok_and(Vec::is_empty),
    }
}

impl Shader {
    /// The inputs of the vertex entry point of that name, or of the only one, under
    /// [its own variant](Self::variant).
    ///
    /// ```
    /// let source = "#version 450\nlayout(location = 2) in mat3 turn;";
    /// let shader = stridewise_reflect::Reader::new().read_bytes("a.vert", source.as_bytes())?;
    /// assert!(shader.vertex_inputs(None)?[0].locations().eq([2, 3, 4]));
    /// # Ok::<(), stridewise_reflect::Error>(())
    /// ```
    pub fn vertex_inputs(&self, entry: Option<&str>) -> Result<&[StageInput<'_>], Error> {
        let found = self.vertex_entry_point(entry)?;
        let found = found.ok_or_else(|| self.no_entry_point(entry, WHAT, is_vertex))?;
        self.check_slips(&|other| {
            let theirs = other.vertex_entry_point(entry).ok().flatten();
            theirs.is_some_and(|theirs| theirs.vertex_inputs != found.vertex_inputs)
        })?;
        found.vertex_inputs.as_deref().map_err(Error::clone)
    }

    /// The entry point that [`Self::vertex_inputs`] reads.
    #[doc(hidden)]
    pub fn vertex_entry_point(&self, name: Option<&str>) -> Result<Option<&EntryPoint<'_>>, Error> {
        self.entry_point(name, WHAT, is_vertex)
    }
}

impl StageInput<'_> {
    /// The location of each of its vectors: one for each column of a matrix, and for each element of
    /// an array. There are none if the linker chooses them.
    pub fn locations(&self) -> impl Iterator<Item = u32> + use<> {
        let (mut layout, mut count) = (self.layout, self.element().stored_vectors().0);
        while let Kind::Array { element, len, .. } = layout.kind {
            (layout, count) = (element, count * len.unwrap_or(0));
        }
        let (first, step) = (self.location, if self.is_wide { 2 } else { 1 });
        (0..count as u32).filter_map(move |index| Some(first?.saturating_add(index * step)))
    }

    /// Its type inside any arrays. A scalar or vector has one column.
    #[doc(hidden)]
    pub fn element(&self) -> Matrix {
        let (component, rows) = match self.layout.innermost().kind {
            Kind::Matrix { matrix, .. } => return matrix,
            Kind::Vector { component, len } => (component, len),
            Kind::Scalar(component) => (component, 1),
            _ => unreachable!("an input is made of numbers"),
        };
        Matrix { component, columns: 1, rows, row_major: false }
    }

    /// Whether each of its numbers takes two of a location's four components.
    #[doc(hidden)]
    pub fn is_64_bit(&self) -> bool {
        matches!(self.element().component, Component::F64 | Component::I64 | Component::U64)
    }
}
