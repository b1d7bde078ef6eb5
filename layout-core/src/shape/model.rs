//! The data of a shape. The other files of this module fill it in.

use crate::layout::{Align, Component, Kind, Layout, LayoutError, Placement, RuleSet};

/// A Rust type under one rule set.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) layout: &'static Layout<'static>,
    pub(crate) parts: Parts,
    pub(crate) host: Host,
    /// `None` if the type's `Mirror` is `NoMirror`, or holds one.
    pub(crate) mirror: Option<Footprint>,
    pub(crate) has_enum: bool,
    /// How many numbers, vectors and matrices its code moves once it is all inlined.
    pub(crate) weight: u32,
    /// How many shapes it leads to without passing a `static`, each once for each way there.
    pub(super) paths: u32,
    pub(super) fault: Option<Fault>,
    /// It is a number, or plain arrays of one, which could mean a vector or a matrix.
    pub(super) is_plain: bool,
    /// The alignment of an `exact` struct if its plain arrays are vectors, where that is larger.
    pub(super) wider_align: Option<Align>,
    /// For a derived struct itself, as opposed to a pointer to one or an array of them.
    pub(super) owner: Option<Struct>,
    /// Somewhere it has an array of structs that may be cast to other bytes than we write.
    pub(super) has_loose_elements: bool,
    /// It is a `Pointer`, or has one inside.
    pub(super) holds_pointer: bool,
    /// It is a slice or a `Vec`, even if a fault leaves it no layout to say so.
    pub(super) is_runtime_array: bool,
}

/// What a type is made of in Rust.
#[derive(Clone, Copy)]
pub(crate) enum Parts {
    /// Numbers of `lane_size` bytes each, in columns that are `column_stride` bytes apart.
    Lanes {
        lane_size: usize,
        column_stride: usize,
        /// Rust spells them as plain arrays, whatever an attribute makes of those.
        is_array: bool,
        /// Them as they lie in memory.
        memory: Layout<'static>,
    },
    Enum {
        name: &'static str,
        values: &'static [i64],
    },
    Elements(&'static Shape),
    Fields(&'static Fields),
    /// The first bytes of its memory, as many as its layout has.
    Bytes,
}

/// A type's own memory.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub size: usize,
    pub access: Access,
    /// Every number lies where the GPU has it.
    pub coincides: bool,
    /// It coincides, and its numbers cover every byte on both sides, so one memcpy moves it.
    pub is_dense: bool,
    /// All its bytes are initialised, and any bytes are a valid value.
    pub is_pod: bool,
    /// Where its numbers lie, if that is known. For `Parts::Lanes`, ask [`Shape::memory`].
    pub(super) memory: Option<&'static Layout<'static>>,
}

/// Whether a value may be moved as bytes, at the places that its `Parts` give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    None,
    /// Its numbers are initialised bytes inside the value.
    Write,
    /// Also, any bits in the numbers, with zeros in all other bytes, are a valid value.
    ReadWrite,
}

#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub size: u64,
    pub align: u64,
}

/// What the derive knows of a struct as a whole.
#[derive(Clone, Copy)]
pub struct Struct {
    pub(super) name: &'static str,
    pub(super) rules: RuleSet,
    /// `None` if it may be unsized.
    pub(super) host_size: Option<usize>,
    /// `#[layout(exact)]`, or `exact = false`.
    pub(super) exact: Option<bool>,
    /// If a shader has these rules for it, its alignment there.
    pub(super) shader_align: Option<u64>,
    pub(super) names_shader: bool,
    pub(super) is_compared_by_bytes: bool,
    pub(super) is_pod: bool,
    /// bytemuck or a library like it can cast it.
    pub(super) is_castable: bool,
    pub(super) is_for_encase: bool,
    /// It has `skip` or `padding` fields.
    pub(super) skips: bool,
    /// encase writes fields that we skip.
    pub(super) hides_from_encase: bool,
    pub(super) is_packed: bool,
    pub(super) is_generic: bool,
    pub(super) is_newtype: bool,
    pub(super) has_mirror: bool,
    pub(super) holds_pointer: bool,
    /// It gives `Gpu::TARGETS`.
    pub(super) lists_targets: bool,
}

/// One field, with its attributes and its place.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) shape: &'static Shape,
    pub(crate) host_offset: usize,
    pub(crate) offset: u64,
    /// The padding between this field and the one before it.
    pub(crate) gap: usize,
    /// It is moved as the bytes of its memory, which the rules would lay out otherwise.
    pub(crate) is_verbatim: bool,
    /// It may be unaligned in memory.
    pub(crate) is_packed: bool,
    /// The index of the derive's field that it is, or that it was flattened out of.
    pub(super) source: usize,
    pub(super) is_flattened: bool,
    pub(super) placement: Placement,
    pub(super) means_array: bool,
    /// If its plain arrays stand for something else in the shader, that thing's alignment.
    pub(super) regrouped: Option<Align>,
    /// The bytes of `padding` fields after it that the shader has room for.
    pub(super) reserve: u64,
    /// The alignment and size that encase's attributes give, or 0.
    pub(super) encase_wish: Footprint,
    pub(super) encase_offset: u64,
}

/// The placed fields of a struct, with those of a flattened struct in its stead.
pub struct Fields<List: ?Sized = [Field]> {
    pub(super) owner: Struct,
    pub(super) extent: Result<Extent, Fault>,
    /// As encase writes it, if it may.
    pub(super) encase: Option<Footprint>,
    pub(crate) list: List,
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub size: u64,
    pub align: Align,
    pub wider_align: Option<Align>,
}

/// Why a type has no layout.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    /// The field to blame.
    pub field: Option<usize>,
    pub problem: Problem,
    pub raiser: Raiser,
}

#[derive(Clone, Copy)]
pub(super) enum Problem {
    Layout(LayoutError),
    TooLarge(u64),
    Ambiguous,
    /// The fault of the field's or element's own type.
    Inside,
    NotAStruct,
    HostOffset {
        host: u64,
        gpu: u64,
    },
    HostSize {
        host: u64,
        gpu: u64,
    },
    NotInPlace,
    Reordered,
}

/// Who reports a fault.
#[derive(Clone, Copy)]
pub(super) enum Raiser {
    /// The type's own derive.
    Derive,
    /// The derive of a type inside it, so this one stays quiet.
    Inside,
    /// Whatever needs its layout. No derive can see an array's fault, or a generic struct's.
    Use,
    /// The same, because a struct that is only ever cast needs no layout by the rules.
    UseUnlessCast,
}

/// Stands in for the layout of a type that has none.
pub(crate) const NOTHING: Layout<'static> =
    Layout { size: 1, align: Align::ONE, kind: Kind::Scalar(Component::U8) };

impl Host {
    pub(super) const ELSEWHERE: Self = Self {
        size: 0,
        access: Access::None,
        coincides: false,
        is_dense: false,
        is_pod: false,
        memory: None,
    };
}

impl Access {
    pub(super) const fn weaker(self, other: Self) -> Self {
        if (self as u8) < other as u8 { self } else { other }
    }
}

impl Fault {
    pub(super) const fn of(problem: Problem) -> Self {
        Self { field: None, problem, raiser: Raiser::Use }
    }

    pub(super) const fn at(field: usize, problem: Problem) -> Self {
        Self { field: Some(field), ..Self::of(problem) }
    }

    /// The fault of a type that holds the faulty one.
    pub(super) const fn inside(self, field: usize) -> Self {
        let raiser = if let Raiser::Derive = self.raiser { Raiser::Inside } else { self.raiser };
        Self { raiser, ..Self::at(field, Problem::Inside) }
    }
}

impl Struct {
    /// Whether its memory must be right, as well as what we write.
    pub(super) const fn is_cast(&self) -> bool {
        if let Some(exact) = self.exact { exact } else { self.is_castable }
    }

    /// Whether its fields are laid out where they lie in memory.
    pub(super) const fn is_in_place(&self) -> bool {
        matches!(self.exact, Some(true)) || (self.is_cast() && self.shader_align.is_some())
    }
}

impl Field {
    /// What it is in its struct's layout.
    pub(crate) const fn layout(&self) -> &'static Layout<'static> {
        if self.is_verbatim
            && let Some(memory) = self.shape.memory()
        {
            return memory;
        }
        self.shape.layout
    }
}

/// The index in `list` of the derive's field `source`, or of the first that is flattened out of it.
pub(crate) const fn position(list: &[Field], source: usize) -> usize {
    let mut index = source;
    while index < list.len() && list[index].source < source {
        index += 1;
    }
    index
}

impl Shape {
    /// For a type whose derive has already failed the build.
    pub const REJECTED: &'static Self = &Self::faulty(
        Fault { raiser: Raiser::Derive, ..Fault::of(Problem::Layout(LayoutError::EmptyStruct)) },
        Parts::Bytes,
    );

    pub(super) const fn new(layout: &'static Layout<'static>, parts: Parts) -> Self {
        Self {
            layout,
            parts,
            host: Host::ELSEWHERE,
            mirror: None,
            has_enum: false,
            weight: 1,
            paths: 1,
            fault: None,
            is_plain: false,
            wider_align: None,
            owner: None,
            has_loose_elements: false,
            holds_pointer: false,
            is_runtime_array: false,
        }
    }

    pub(super) const fn faulty(fault: Fault, parts: Parts) -> Self {
        Self { fault: Some(fault), ..Self::new(&NOTHING, parts) }
    }

    /// Its numbers as they lie in its own memory, where that is known.
    pub(crate) const fn memory(&'static self) -> Option<&'static Layout<'static>> {
        match (&self.parts, self.host.memory) {
            (Parts::Lanes { memory, .. }, Some(_)) => Some(memory),
            (_, memory) => memory,
        }
    }

    /// Whether it can be moved as the bytes of its memory.
    pub(super) const fn can_be_verbatim(&self) -> bool {
        self.host.is_pod
            && self.host.memory.is_some()
            && matches!(self.fault, None | Some(Fault { raiser: Raiser::UseUnlessCast, .. }))
    }

    /// Whether its code is too long to be repeated in each struct that holds it.
    pub(crate) const fn is_heavy(&self) -> bool {
        self.weight > 64
    }

    /// The fields of a derived struct itself.
    pub(crate) const fn own_fields(&self) -> Option<&'static Fields> {
        match (&self.owner, self.parts) {
            (Some(Struct { is_newtype: false, .. }), Parts::Fields(fields)) => Some(fields),
            _ => None,
        }
    }
}
