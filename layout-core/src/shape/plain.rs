//! What a plain array such as `[f32; 4]` may mean.

use super::model::Shape;
use crate::layout::{Kind, Layout, Matrix, RuleSet};

/// What a type would be if its innermost plain arrays were vectors.
#[derive(Clone, Copy)]
pub(super) enum AsVectors {
    /// They cannot be.
    Impossible,
    /// Some number would move.
    Differs,
    /// Every number would stay. The size and alignment may still change.
    SameBytes(Layout<'static>),
}

impl Shape {
    /// [`form`] in fewer tokens, for a struct without an adapter.
    pub const fn form(&self, dimensions: u32, sides: (u64, u64, bool), is_for_encase: bool) -> u8 {
        form(Some(self), dimensions, sides, is_for_encase)
    }

    /// The other reading of its layout.
    pub(super) const fn as_vectors(&self, rules: RuleSet) -> AsVectors {
        match self.wider_align {
            Some(align) => AsVectors::SameBytes(Layout { align, ..*self.layout }),
            None if self.is_plain => as_vectors(rules, self.layout, false),
            None => AsVectors::Impossible,
        }
    }
}

/// `array` is plain. With `may_be_matrix`, sixteen floats in a row may be a `mat4`.
pub(super) const fn as_vectors(
    rules: RuleSet,
    array: &Layout<'static>,
    may_be_matrix: bool,
) -> AsVectors {
    let Kind::Array { element, len, stride } = array.kind else { return AsVectors::Impossible };
    let (reading, own_stride) = match (element.kind, len) {
        (Kind::Scalar(component), Some(len @ 2..=4)) => {
            (rules.vector(component, len), element.size)
        }
        (Kind::Scalar(component), Some(16)) if may_be_matrix => {
            let matrix = Matrix { component, columns: 4, rows: 4, row_major: false };
            if !component.is_float() || component.size() < 4 {
                return AsVectors::Impossible;
            }
            (rules.matrix(matrix), element.size)
        }
        _ => {
            let inner = match as_vectors(rules, element, may_be_matrix) {
                AsVectors::SameBytes(inner) => inner,
                other => return other,
            };
            let (Ok(Layout { size, align, .. }), Ok(stride)) =
                (rules.any_array(&inner, len), rules.stride(&inner))
            else {
                return AsVectors::Differs;
            };
            (Ok(Layout { size, align, kind: array.kind }), stride)
        }
    };
    match reading {
        Ok(layout) if own_stride == stride => AsVectors::SameBytes(layout),
        _ => AsVectors::Differs,
    }
}

/// What [`form`] chooses from.
pub(crate) mod forms {
    pub const OWN: u8 = 0;
    pub const ADAPTER: u8 = 1;
    pub const VECTOR: u8 = 2;
    pub const MATRIX: u8 = 3;
    pub const ROW_MAJOR: u8 = 4;
    pub const PADDED: u8 = 5;
    pub const PADDED_ROW_MAJOR: u8 = 6;
    pub const FLAT: u8 = 7;
    pub const FLAT_ROW_MAJOR: u8 = 8;
}

/// The attribute that a field would need to be the shader's member, which is an array of
/// `dimensions` dimensions, of matrices or (with no `columns`) vectors. A type without a `shape` of
/// its own takes the struct's adapter.
pub const fn form(
    shape: Option<&Shape>,
    dimensions: u32,
    (columns, rows, row_major): (u64, u64, bool),
    is_for_encase: bool,
) -> u8 {
    let Some(shape) = shape else { return forms::ADAPTER };
    let (mut layout, mut depth, mut lens) = (shape.layout, 0_u32, (0, 0));
    while let Kind::Array { element, len, .. } = layout.kind {
        lens = (lens.1, if let Some(len) = len { len } else { 0 });
        (layout, depth) = (element, depth + 1);
    }
    let (Kind::Scalar(component), true) = (layout.kind, shape.is_plain) else { return forms::OWN };
    let (matrix, padded, flat) = if row_major {
        (forms::ROW_MAJOR, forms::PADDED_ROW_MAJOR, forms::FLAT_ROW_MAJOR)
    } else {
        (forms::MATRIX, forms::PADDED, forms::FLAT)
    };
    let chosen = match (depth.checked_sub(dimensions), lens) {
        (Some(1), (_, len)) if columns == 0 && len == rows && rows != 0 => forms::VECTOR,
        _ if columns == 0 || !component.is_float() => forms::OWN,
        (Some(1), (_, len)) if columns == rows && len == columns * rows => flat,
        (Some(1), (_, 12)) if columns == 3 && rows == 3 => flat,
        (Some(2), (outer, inner)) if outer == columns && inner == rows => matrix,
        (Some(2), (outer, inner)) if row_major && outer == rows && inner == columns => {
            forms::VECTOR
        }
        (Some(2), (outer, 4)) if outer == columns && rows == 3 => padded,
        _ => forms::OWN,
    };
    // encase writes plain arrays as arrays, so it is those that must be in the right place.
    if is_for_encase
        && (matches!(chosen, forms::VECTOR | forms::MATRIX) || (chosen == forms::FLAT && rows != 3))
    {
        forms::OWN
    } else {
        chosen
    }
}
