//! The names that WGSL and naga declare.

use stridewise_core::layout::Component;

/// The component, columns and rows of a scalar, or of a vector or matrix with a suffix. Without a
/// suffix, as in `vec3`, the component is left to a template.
pub(super) fn numeric(name: &str) -> Option<(Option<Component>, u8, u8)> {
    use Component::{Bool, F16, F32, F64, I16, I32, I64, U16, U32, U64};
    let (columns, rows, suffix) = match name.as_bytes() {
        [b'v', b'e', b'c', rows @ b'2'..=b'4', suffix @ ..] => (b'1', *rows, suffix),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4', suffix @ ..] => {
            (*columns, *rows, suffix)
        }
        scalar => {
            let component = match scalar {
                b"bool" => Bool,
                b"i16" => I16,
                b"u16" => U16,
                b"i32" => I32,
                b"u32" => U32,
                b"i64" => I64,
                b"u64" => U64,
                b"f16" => F16,
                b"f32" => F32,
                b"f64" => F64,
                _ => return None,
            };
            return Some((Some(component), 1, 1));
        }
    };
    let component = match (suffix, columns) {
        (b"", _) => None,
        (b"f", _) => Some(F32),
        (b"h", _) => Some(F16),
        (b"i", b'1') => Some(I32),
        (b"u", b'1') => Some(U32),
        _ => return None,
    };
    Some((component, columns - b'0', rows - b'0'))
}

/// The types that have no layout in a buffer.
pub(super) fn is_opaque(name: &str) -> bool {
    name.starts_with("texture_")
        || name.starts_with("coop_mat")
        || matches!(
            name,
            "sampler"
                | "sampler_comparison"
                | "acceleration_structure"
                | "ptr"
                | "ray_query"
                | "hit_object"
                | "RayDesc"
                | "RayIntersection"
        )
}

/// The words of statements, which no declaration can be named.
pub(super) fn is_keyword(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"_" | b"break"
            | b"case"
            | b"const_assert"
            | b"continue"
            | b"continuing"
            | b"default"
            | b"discard"
            | b"else"
            | b"false"
            | b"if"
            | b"loop"
            | b"return"
            | b"switch"
            | b"true"
            | b"while"
    )
}

/// Families of built-in functions and constants, which extensions keep adding to.
const PREFIXES: [&str; 19] = [
    "texture",
    "atomic",
    "subgroup",
    "quad",
    "pack",
    "unpack",
    "dpd",
    "fwidth",
    "dot4",
    "rayQuery",
    "RAY_",
    "getCommitted",
    "getCandidate",
    "hitObject",
    "coop",
    "reorder",
    "traceRay",
    "debug",
    "workgroup",
];

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "abs", "acos", "acosh", "all", "any", "array", "arrayLength", "asin", "asinh", "atan", "atan2",
    "atanh", "binding_array", "bitcast", "ceil", "clamp", "cos", "cosh", "countLeadingZeros",
    "countOneBits", "countTrailingZeros", "cross", "degrees", "determinant", "distance", "dot",
    "exp", "exp2", "extractBits", "faceForward", "firstLeadingBit", "firstTrailingBit", "floor",
    "fma", "fract", "frexp", "function", "insertBits", "inverseSqrt", "ldexp", "length", "log",
    "log2", "max", "min", "mix", "modf", "normalize", "pow", "private", "quantizeToF16", "radians",
    "read", "read_write", "reflect", "refract", "reverseBits", "round", "saturate", "select",
    "sign", "sin", "sinh", "smoothstep", "sqrt", "step", "storage", "storageBarrier", "tan", "tanh",
    "transpose", "trunc", "uniform", "vertex_return", "write",
];

/// Whether a function body may use this name without declaring it.
pub(super) fn is_known(name: &str) -> bool {
    numeric(name).is_some()
        || NAMES.binary_search(&name).is_ok()
        || is_opaque(name)
        || PREFIXES.iter().any(|prefix| {
            // A variable may well be called `texture` or `atomic_counts`.
            name.strip_prefix(prefix).is_some_and(|rest| match rest.as_bytes().first() {
                None => *prefix != "texture",
                Some(b'_') => false,
                Some(next) => !next.is_ascii_lowercase() || *prefix == "dpd",
            })
        })
}

#[test]
fn the_names_are_sorted() {
    assert!(NAMES.is_sorted());
}
