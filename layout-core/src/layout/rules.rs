//! The size and alignment of each kind of type. Rule numbers are those of OpenGL 4.6 §7.6.2.2.

use super::align::{span, sum};
use super::{Align, Component, Kind, Layout, LayoutError, Matrix, Member, StructBuilder};

/// A set of rules that assigns offsets and strides.
///
/// ```
/// use stridewise::layout::{Component, RuleSet};
///
/// let float = RuleSet::Std140.scalar(Component::F32)?;
/// assert_eq!(RuleSet::Std140.stride(&float)?, 16);
/// assert_eq!(RuleSet::Std430.stride(&float)?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleSet {
    /// GLSL's default for uniform blocks.
    Std140,
    /// GLSL's default for storage blocks and push constants, and all of WGSL.
    Std430,
    /// `GL_EXT_scalar_block_layout`, as glslang and Slang assign it.
    Scalar,
    /// Direct3D constant buffers.
    Cbuffer,
    /// The Metal Shading Language.
    Metal,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: [Self; 5] =
        [Self::Std140, Self::Std430, Self::Scalar, Self::Cbuffer, Self::Metal];

    /// The name in lower case, as GLSL spells it: `std430`.
    pub const fn name(self) -> &'static str {
        ["std140", "std430", "scalar", "cbuffer", "metal"][self as usize]
    }

    /// The name of the derive: `Std430`.
    pub const fn derive_name(self) -> &'static str {
        ["Std140", "Std430", "Scalar", "Cbuffer", "Metal"][self as usize]
    }

    /// `==` for const functions.
    pub(crate) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    /// The least alignment of an array, matrix or struct: all that sets std140 apart from std430.
    pub(crate) const fn aggregate_align(self) -> Align {
        match self {
            Self::Std140 | Self::Cbuffer => Align::ROW,
            Self::Std430 | Self::Scalar | Self::Metal => Align::ONE,
        }
    }

    /// Whether a member may sit in the tail padding of the array, matrix or struct before it.
    pub(super) const fn reuses_tail_padding(self) -> bool {
        matches!(self, Self::Scalar | Self::Cbuffer)
    }

    /// The bytes of one scalar.
    pub const fn component_size(self, component: Component) -> u64 {
        match component {
            Component::Bool if self.is(Self::Metal) => 1,
            _ => component.size(),
        }
    }

    /// A scalar (rule 1).
    pub const fn scalar(self, component: Component) -> Result<Layout<'static>, LayoutError> {
        match (self, component) {
            (Self::Metal, Component::F64) => return Err(self.lacks("64-bit floats")),
            (Self::Cbuffer, Component::I8 | Component::U8) => {
                return Err(self.lacks("8-bit integers"));
            }
            _ => {}
        }
        let size = self.component_size(component);
        Ok(Layout { size, align: attempt!(Align::new(size)), kind: Kind::Scalar(component) })
    }

    /// A vector of 2, 3 or 4 components (rules 2 and 3).
    pub const fn vector(
        self,
        component: Component,
        len: u64,
    ) -> Result<Layout<'static>, LayoutError> {
        attempt!(check_dimension(len));
        let scalar = attempt!(self.scalar(component));
        let tight_size = attempt!(span(0, len, scalar.size));
        let whole = attempt!(Align::new(tight_size.next_power_of_two()));
        let (size, align) = match self {
            Self::Std140 | Self::Std430 => (tight_size, whole),
            Self::Scalar | Self::Cbuffer => (tight_size, scalar.align),
            Self::Metal => (whole.get(), whole),
        };
        Ok(Layout { size, align, kind: Kind::Vector { component, len } })
    }

    /// A matrix: an array of its columns (rule 5) or of its rows (rule 7).
    pub const fn matrix(self, matrix: Matrix) -> Result<Layout<'static>, LayoutError> {
        if !matrix.component.is_float() {
            return Err(LayoutError::NonFloatMatrix);
        }
        if matrix.row_major && self.is(Self::Metal) {
            return Err(self.lacks("row-major matrices"));
        }
        let (count, len) = matrix.stored_vectors();
        attempt!(check_dimension(count));
        let vector = attempt!(self.vector(matrix.component, len));
        let array = attempt!(self.array(&vector, count));
        let stride = attempt!(self.stride(&vector));
        Ok(Layout { size: array.size, align: array.align, kind: Kind::Matrix { matrix, stride } })
    }

    /// The bytes from one `element` of an array to the next.
    pub const fn stride(self, element: &Layout<'_>) -> Result<u64, LayoutError> {
        element.align.stricter(self.aggregate_align()).round_up(element.size)
    }

    /// An array of `len` elements (rules 4, 6, 8 and 10).
    pub const fn array<'a>(
        self,
        element: &'a Layout<'a>,
        len: u64,
    ) -> Result<Layout<'a>, LayoutError> {
        let align = attempt!(self.runtime_array(element)).align;
        let stride = attempt!(self.stride(element));
        let Some(all_but_last) = len.checked_sub(1) else {
            return Err(LayoutError::EmptyArray);
        };
        let mut size = attempt!(span(0, len, stride));
        if self.reuses_tail_padding() {
            size = attempt!(sum(attempt!(span(0, all_but_last, stride)), element.size));
        }
        Ok(Layout { size, align, kind: Kind::Array { element, len: Some(len), stride } })
    }

    /// An array whose length comes from the bound range.
    pub const fn runtime_array<'a>(
        self,
        element: &'a Layout<'a>,
    ) -> Result<Layout<'a>, LayoutError> {
        if element.runtime_array().is_some() {
            return Err(LayoutError::RuntimeArrayInElement);
        }
        let stride = attempt!(self.stride(element));
        let align = element.align.stricter(self.aggregate_align());
        Ok(Layout { size: 0, align, kind: Kind::Array { element, len: None, stride } })
    }

    pub(crate) const fn any_array<'a>(
        self,
        element: &'a Layout<'a>,
        len: Option<u64>,
    ) -> Result<Layout<'a>, LayoutError> {
        match len {
            Some(len) => self.array(element, len),
            None => self.runtime_array(element),
        }
    }

    /// A struct (rule 9). Assigns the offset of each of `members`.
    ///
    /// To learn which member an error is about, place them one by one with a [`StructBuilder`].
    pub const fn structure<'a>(
        self,
        name: &'a str,
        members: &'a mut [Member<'a>],
    ) -> Result<Layout<'a>, LayoutError> {
        let mut builder = StructBuilder::new(self);
        let mut unplaced = &mut *members;
        while let [member, rest @ ..] = unplaced {
            member.offset = attempt!(builder.place(member.layout, member.placement));
            unplaced = rest;
        }
        builder.finish(name, members)
    }

    const fn lacks(self, what: &'static str) -> LayoutError {
        LayoutError::Unsupported { rules: self, what }
    }
}

const fn check_dimension(len: u64) -> Result<(), LayoutError> {
    if matches!(len, 2..=4) { Ok(()) } else { Err(LayoutError::BadDimension { len }) }
}
