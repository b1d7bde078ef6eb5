//! All that is known of a Rust type at compile time: its GPU layout, its own memory, its mirror.
//!
//! Building a shape never panics. A type with no layout carries a [`Fault`], which `verify` raises
//! once, at the field to blame.

pub mod declare;
mod fault;
mod probe;
mod structure;
mod verify;

use fault::{Fault, Problem};
pub use probe::{Fit, MirrorOf, NoLayout, Probe};
pub use structure::{Field, Fields, Struct, field};
pub use verify::{MirrorKind, Verdict, raise, raise_at, verify, verify_shader};

use crate::layout::{Align, Component, Kind, Layout, LayoutError, RuleSet};

/// A Rust type under one rule set.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) layout: Layout<'static>,
    pub(crate) parts: Parts,
    pub(crate) host: Host,
    /// `None` if the type's `Mirror` is `NoMirror`, or holds one.
    pub(crate) mirror: Option<Footprint>,
    pub(crate) has_enum: bool,
    fault: Option<Fault>,
    as_vector: Option<VectorReading>,
}

/// What a type is made of in Rust.
#[derive(Clone, Copy)]
pub(crate) enum Parts {
    /// Numbers of `lane_size` bytes each, in columns that are `column_stride` bytes apart.
    Lanes {
        lane_size: usize,
        column_stride: usize,
    },
    Enum {
        name: &'static str,
        values: &'static [i64],
    },
    Elements(&'static Shape),
    Fields(&'static [Field]),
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

/// What a plain array such as `[f32; 3]`, or an array of those, would be if it meant a vector.
#[derive(Clone, Copy)]
enum VectorReading {
    /// A number, which a short array could turn into a vector.
    Lane(Component),
    Differs,
    /// Every number is in the same place. The size and alignment may still differ.
    SameBytes(Layout<'static>),
}

impl Host {
    const ELSEWHERE: Self =
        Self { size: 0, access: Access::None, coincides: false, is_dense: false };
}

impl Access {
    const fn weaker(self, other: Self) -> Self {
        if (self as u8) < other as u8 { self } else { other }
    }
}

impl Footprint {
    pub(crate) const fn of<T>() -> Self {
        Self { size: size_of::<T>() as u64, align: align_of::<T>() as u64 }
    }
}

impl Shape {
    /// For a type whose derive has already failed the build.
    pub const REJECTED: &'static Self = &Self::faulty(
        Fault::of(Problem::Layout(LayoutError::EmptyStruct)).verified_if(true),
        Parts::Fields(&[]),
    );

    const fn faulty(fault: Fault, parts: Parts) -> Self {
        Self {
            layout: Layout { size: 1, align: Align::ONE, kind: Kind::Scalar(Component::U8) },
            parts,
            host: Host::ELSEWHERE,
            mirror: None,
            has_enum: false,
            fault: Some(fault),
            as_vector: None,
        }
    }

    /// A scalar, vector or matrix, held as a `Lane` or as plain arrays of them.
    pub(crate) const fn numbers<Lane, Mirror>(
        layout: Result<Layout<'static>, LayoutError>,
        access: Access,
    ) -> Self {
        let lane_size = size_of::<Lane>();
        let layout = match layout {
            Ok(layout) => layout,
            Err(error) => {
                return Self::faulty(Fault::of(Problem::Layout(error)), Parts::Fields(&[]));
            }
        };
        let (columns, rows, as_vector) = match layout.kind {
            Kind::Matrix { matrix, .. } => (matrix.columns as usize, matrix.rows as usize, None),
            Kind::Vector { len, .. } => (1, len as usize, None),
            Kind::Scalar(component) => (1, 1, Some(VectorReading::Lane(component))),
            _ => unreachable!(),
        };
        let shape = Self {
            layout,
            parts: Parts::Lanes { lane_size, column_stride: 0 },
            host: Host { access, ..Host::ELSEWHERE },
            mirror: Some(Footprint::of::<Mirror>()),
            has_enum: false,
            fault: None,
            as_vector,
        };
        Self { as_vector, ..shape.in_columns(columns * rows * lane_size, rows * lane_size) }
    }

    /// The same vector or matrix in a type of `size` bytes, which starts with its columns,
    /// `column_stride` bytes apart, and accepts zeros in the rest.
    pub(crate) const fn in_columns(&self, size: usize, column_stride: usize) -> Self {
        let Parts::Lanes { lane_size, .. } = self.parts else { return *self };
        let (columns, rows, coincides) = match self.layout.kind {
            Kind::Matrix { matrix, stride } => {
                (matrix.columns, matrix.rows, !matrix.row_major && stride == column_stride as u64)
            }
            Kind::Vector { len, .. } => (1, len, true),
            _ => (1, 1, true),
        };
        assert!((columns as usize - 1) * column_stride + rows as usize * lane_size <= size);
        // A bool is one byte in Rust, and mostly four on the GPU.
        let is_widened = matches!(self.mirror, Some(mirror) if mirror.align > lane_size as u64);
        let coincides = coincides && !is_widened;
        let is_dense = coincides
            && columns * rows * lane_size as u64 == size as u64
            && self.layout.size == size as u64;
        Self {
            parts: Parts::Lanes { lane_size, column_stride },
            host: Host { size, access: self.host.access, coincides, is_dense },
            as_vector: None,
            ..*self
        }
    }

    /// The same layout, for a type that points to the value or converts to it.
    pub const fn indirect(&self) -> Self {
        let as_vector = match self.as_vector {
            Some(VectorReading::Lane(_)) => None,
            other => other,
        };
        Self { host: Host::ELSEWHERE, as_vector, ..*self }
    }

    /// A fieldless enum of `size` bytes, whose `repr` has this shape.
    pub const fn enumeration(
        &self,
        size: usize,
        name: &'static str,
        values: &'static [i64],
    ) -> Self {
        assert!(size == self.host.size);
        let host = Host { access: Access::Write, ..self.host };
        Self { parts: Parts::Enum { name, values }, host, has_enum: true, as_vector: None, ..*self }
    }

    /// `[T; len]`, or `[T]` without a length, where `Element` is the mirror of a padded `T`.
    pub(crate) const fn array<Element>(
        rules: RuleSet,
        element: &'static Self,
        len: Option<usize>,
    ) -> Self {
        let parts = Parts::Elements(element);
        if let Some(fault) = element.fault {
            return Self::faulty(fault.inside(0), parts);
        }
        let (layout, stride) = match array_layout(rules, &element.layout, len) {
            Ok(placed) => placed,
            Err(error) => return Self::faulty(Fault::of(Problem::Layout(error)), parts),
        };
        if layout.padded_size() > isize::MAX as u64 {
            return Self::faulty(Fault::of(Problem::TooLarge(layout.size)), parts);
        }
        let count = match len {
            Some(len) => len,
            None => 1,
        };
        let mirror = match element.mirror {
            Some(_) if size_of::<Element>() as u64 == stride => {
                Some(Footprint { size: stride * count as u64, align: align_of::<Element>() as u64 })
            }
            _ => None,
        };
        let coincides = element.host.coincides && element.host.size as u64 == stride;
        let host = match len {
            Some(len) => Host {
                size: element.host.size * len,
                access: element.host.access,
                coincides,
                is_dense: coincides && element.host.is_dense,
            },
            None => Host::ELSEWHERE,
        };
        let as_vector = vector_reading(rules, element, &layout, len, stride);
        Self { layout, parts, host, mirror, has_enum: element.has_enum, fault: None, as_vector }
    }

    /// The length of the padding before field `index` of a mirror, or after its last field.
    pub const fn mirror_pad(&self, index: usize) -> usize {
        let (Parts::Fields(fields), members @ [_, ..]) = (self.parts, self.layout.members()) else {
            return 0;
        };
        let start =
            if index < members.len() { members[index].offset } else { self.layout.padded_size() };
        if index == 0 {
            return start as usize;
        }
        match fields[index - 1].shape.mirror {
            Some(before) => start.saturating_sub(members[index - 1].offset + before.size) as usize,
            None => 0,
        }
    }

    /// The bytes of a struct from field `index` on.
    #[inline(always)]
    pub fn field<'a>(&self, bytes: &'a [u8], index: usize) -> &'a [u8] {
        &bytes[self.layout.members()[index].offset as usize..]
    }

    /// The size of a concrete struct's mirror.
    pub const fn padded_size(&self) -> usize {
        self.layout.padded_size() as usize
    }

    /// Raises a fault that no derive could: one of an array, or of a generic struct.
    pub(crate) const fn faultless(&self) -> &Self {
        match self.fault {
            Some(fault) if !fault.is_raised_by_a_derive() => fault.describe(self).raise(),
            _ => self,
        }
    }

    /// The shape of a value that is written or read alone, with no attribute to explain it.
    pub(crate) const fn standalone(&self) -> &Self {
        if let Some(VectorReading::Differs) = self.faultless().as_vector {
            message!(
                "`",
                self.layout.glsl_name(),
                "` could hold vectors or plain numbers, and their bytes \
                 differ; use `Vector` or `Matrix`, a slice, or a struct field with an attribute"
            )
            .raise();
        }
        self
    }
}

const fn array_layout<'a>(
    rules: RuleSet,
    element: &'a Layout<'a>,
    len: Option<usize>,
) -> Result<(Layout<'a>, u64), LayoutError> {
    let layout = attempt!(match len {
        Some(len) => rules.array(element, len as u64),
        None => rules.runtime_array(element),
    });
    let Kind::Array { stride, .. } = layout.kind else { unreachable!() };
    Ok((layout, stride))
}

const fn vector_reading(
    rules: RuleSet,
    element: &Shape,
    array: &Layout<'static>,
    len: Option<usize>,
    stride: u64,
) -> Option<VectorReading> {
    match (element.as_vector, len) {
        (Some(VectorReading::Lane(component)), Some(len @ 2..=4)) => match rules
            .vector(component, len as u64)
        {
            Ok(vector) if stride == element.layout.size => Some(VectorReading::SameBytes(vector)),
            _ => Some(VectorReading::Differs),
        },
        (Some(VectorReading::SameBytes(inner)), _) => match array_layout(rules, &inner, len) {
            Ok((Layout { size, align, .. }, other_stride)) if other_stride == stride => {
                Some(VectorReading::SameBytes(Layout { size, align, kind: array.kind }))
            }
            _ => Some(VectorReading::Differs),
        },
        (Some(VectorReading::Differs), _) => Some(VectorReading::Differs),
        (Some(VectorReading::Lane(_)) | None, _) => None,
    }
}
