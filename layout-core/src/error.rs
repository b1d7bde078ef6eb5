use alloc::string::String;
use core::fmt;

use crate::layout::{Kind, Language, Layout, LayoutError};

/// Why bytes could not be written, read or viewed. Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Error {
    /// The buffer has `available` bytes, fewer than the `needed`.
    TooShort { needed: u64, available: usize },
    /// A view needs `align`, but the bytes start `excess` bytes past a multiple of it.
    Misaligned { align: usize, excess: usize },
    /// Rust rounds the mirror's `size` up to `rounded`, which is more than is `available`.
    MirrorRounding { size: usize, rounded: usize, available: usize },
    /// The enum `name` at `path` holds a `value` that is none of its variants.
    UnknownVariant { path: String, name: &'static str, value: i64 },
    /// The GPU's `counter` is above the `capacity` of the bound range, so elements were lost.
    CounterOverflow { counter: u64, capacity: usize },
    /// An iterator gives no upper bound on its length.
    UnboundedIterator,
    /// An iterator gave more than the `promised` upper bound of its `size_hint`.
    IteratorOverran { promised: usize },
    /// `within` has no field called `name`.
    NoSuchField { name: String, within: &'static Layout<'static> },
    /// `within` is no array, or has no element at `index`.
    NoSuchElement { index: usize, within: &'static Layout<'static> },
    /// A value laid out as `given` was used for a place that holds `expected`.
    WrongType { expected: &'static Layout<'static>, given: &'static Layout<'static> },
    /// A dynamic `offset` does not fit in 32 bits.
    OffsetTooLarge { offset: u64 },
    /// A `Pointer`'s `address` is not a multiple of its `align`.
    MisalignedAddress { address: u64, align: u64 },
    /// A value at `address`, or a step from it, leaves the 64-bit address space.
    AddressOverflow { address: u64 },
    /// `needed` bytes cannot be allocated.
    OutOfMemory { needed: u64 },
    /// A size overflows, or an alignment or range is not valid.
    Layout(LayoutError),
}

impl Error {
    /// The bounds check of every write, read and view.
    #[inline(always)]
    pub(crate) fn require(needed: u64, available: usize) -> Result<(), Self> {
        if needed > available as u64 { Err(Self::TooShort { needed, available }) } else { Ok(()) }
    }
}

impl From<LayoutError> for Error {
    fn from(error: LayoutError) -> Self {
        Self::Layout(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name_of = |layout: &Layout<'_>| layout.type_name(Language::Glsl);
        match self {
            Self::TooShort { needed, available: 0 } => write!(
                f,
                "the buffer has 0 bytes, but {needed} are needed; a `Vec` that is written to grows only in `Refill`"
            ),
            Self::TooShort { needed, available } => {
                write!(f, "the buffer has {available} bytes, but {needed} are needed")
            }
            Self::Misaligned { align, excess } => write!(
                f,
                "a view needs bytes aligned to {align}, but these start {excess} past a multiple of \
                 {align}; use `read`, which takes any alignment"
            ),
            Self::MirrorRounding { size, rounded, available } => write!(
                f,
                "Rust rounds this mirror's {size} bytes up to {rounded}, but the buffer has \
                 {available}; use `tail_from_bytes` or `read`"
            ),
            Self::UnknownVariant { path, name, value } => {
                write!(f, "`{path}` holds {value}, which is no variant of `{name}`")
            }
            Self::CounterOverflow { counter, capacity } => {
                write!(
                    f,
                    "the counter says {counter} elements, but the buffer holds only {capacity}"
                )
            }
            Self::UnboundedIterator => {
                write!(f, "the iterator's length has no upper bound; give it one with `.take(n)`")
            }
            Self::IteratorOverran { promised } => {
                write!(f, "the iterator promised at most {promised} items and gave more")
            }
            Self::NoSuchField { name, within } => {
                write!(f, "`{}` has no field `{name}`", name_of(within))?;
                within.members().iter().enumerate().try_for_each(|(index, member)| {
                    write!(f, "{} `{}`", if index == 0 { "; it has" } else { "," }, member.name)
                })
            }
            Self::NoSuchElement { index, within } => {
                write!(f, "`{}` has no element {index}", name_of(within))
            }
            Self::WrongType { expected, given } => write!(
                f,
                "the place holds `{}`, but the value is laid out as `{}`; {}",
                name_of(expected),
                name_of(given),
                match (given.kind, expected.innermost().kind) {
                    (Kind::Scalar(_), Kind::Scalar(_)) =>
                        "a literal needs its suffix, as in `1.0_f32`",
                    (_, Kind::Vector { .. } | Kind::Matrix { .. }) => {
                        "`Vector`, `Matrix` and `RowMajor` stand in for a field's attributes"
                    }
                    _ => "pass a value of the field's own type",
                },
            ),
            Self::OffsetTooLarge { offset } => {
                write!(f, "dynamic offset {offset} does not fit in 32 bits")
            }
            Self::MisalignedAddress { address, align } => write!(
                f,
                "address {address:#x} is {} past a multiple of {align}, which its `Pointer` needs; \
                 move the value, or lower the `Pointer`'s third parameter as far as the shader allows",
                address % align
            ),
            Self::AddressOverflow { address } => {
                write!(f, "going on from address {address:#x} leaves the 64-bit address space")
            }
            Self::OutOfMemory { needed } => write!(f, "cannot allocate {needed} bytes"),
            Self::Layout(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
