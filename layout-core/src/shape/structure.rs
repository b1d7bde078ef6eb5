//! The shape of a derived struct. The derive lists the fields, and these functions fold them.

use super::fault::{Fault, Problem};
use super::{Access, Footprint, Host, Parts, Shape, VectorReading};
use crate::layout::{Kind, Layout, LayoutError, Member, Placement, RuleSet, StructBuilder};

/// What the derive knows of a struct as a whole.
#[derive(Clone, Copy)]
pub struct Struct {
    name: &'static str,
    rules: RuleSet,
    host: Host,
    is_exact: bool,
    is_verified: bool,
    mirror: MirrorUse,
}

#[derive(Clone, Copy)]
enum MirrorUse {
    Fields,
    Bytes,
    None,
}

/// One field, with its attributes.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    pub(crate) shape: &'static Shape,
    pub(crate) host_offset: usize,
    /// The padding between this field and the one before it.
    pub(crate) gap: usize,
    placement: Placement,
    means_array: bool,
}

/// The placed fields of a struct, which its shape borrows.
pub struct Fields<const N: usize> {
    owner: Struct,
    fields: [Field; N],
    members: [Member<'static>; N],
    builder: StructBuilder,
    fault: Option<Fault>,
}

/// A field at `host_offset` in the Rust struct.
pub const fn field(name: &'static str, shape: &'static Shape, host_offset: usize) -> Field {
    Field { name, shape, host_offset, gap: 0, placement: Placement::NATURAL, means_array: false }
}

impl Field {
    /// `#[layout(offset = …)]`.
    pub const fn offset(mut self, offset: u64) -> Self {
        self.placement.offset = Some(offset);
        self
    }

    /// `#[layout(align = …)]`.
    pub const fn align(mut self, align: u64) -> Self {
        self.placement.align = Some(align);
        self
    }

    /// `#[layout(size = …)]`.
    pub const fn size(mut self, size: u64) -> Self {
        self.placement.size = Some(size);
        self
    }

    /// `#[layout(relaxed)]` on the struct.
    pub const fn relaxed(mut self) -> Self {
        self.placement.relaxed = true;
        self
    }

    /// `#[layout(array)]`, or a shader check that settles what a plain array means.
    pub const fn array(mut self) -> Self {
        self.means_array = true;
        self
    }
}

impl Struct {
    /// A concrete struct of `host_size` bytes, with a mirror.
    pub const fn new(name: &'static str, rules: RuleSet, host_size: usize) -> Self {
        let host =
            Host { size: host_size, access: Access::ReadWrite, coincides: true, is_dense: true };
        Self { name, rules, host, is_exact: false, is_verified: true, mirror: MirrorUse::Fields }
    }

    /// Its size or its fields' offsets in Rust are not known.
    pub const fn indirect(mut self) -> Self {
        self.host = Host::ELSEWHERE;
        self
    }

    /// It has `skip` or `padding` fields, so that bytes alone cannot make a value.
    pub const fn skips(mut self) -> Self {
        self.host.access = self.host.access.weaker(Access::Write);
        self
    }

    /// `#[layout(exact)]`.
    pub const fn exact(mut self) -> Self {
        self.is_exact = true;
        self
    }

    /// Another struct's mirror holds it as plain bytes.
    pub const fn no_mirror(mut self) -> Self {
        self.mirror = MirrorUse::Bytes;
        self
    }

    /// It has type or const parameters: no mirror can hold it, and no derive verifies it.
    pub const fn generic(mut self) -> Self {
        self.mirror = MirrorUse::None;
        self.is_verified = false;
        self
    }

    /// Assigns the offsets.
    pub const fn place<const N: usize>(self, mut fields: [Field; N]) -> Fields<N> {
        let mut members = [Member::new("", &fields[0].shape.layout); N];
        let mut builder = StructBuilder::new(self.rules);
        let fault = place_all(&mut builder, &mut fields, &mut members);
        Fields { owner: self, fields, members, builder, fault }
    }

    /// A tuple struct around one field, which is laid out as that field alone.
    pub const fn newtype(self, field: &'static [Field; 1]) -> Shape {
        let [Field { shape: inner, means_array, .. }] = *field;
        let is_ambiguous = match inner.as_vector {
            Some(VectorReading::SameBytes(vector)) => {
                vector.size != inner.layout.size || vector.align.get() != inner.layout.align.get()
            }
            reading => matches!(reading, Some(VectorReading::Differs)),
        };
        let checked = match inner.fault {
            Some(fault) => Err(fault.inside(0)),
            None if is_ambiguous && !means_array => Err(Fault::at(0, Problem::Ambiguous)),
            None => self.check_exact(&inner.layout, &[Member::new("", &inner.layout)], field),
        };
        if let Err(fault) = checked {
            return self.faulty(fault, field);
        }
        // At the same size, the field is all of the struct.
        let host = match self.host.size == inner.host.size {
            true => Host { access: inner.host.access.weaker(self.host.access), ..inner.host },
            false => Host::ELSEWHERE,
        };
        Shape { host, as_vector: None, ..*inner }
    }

    const fn faulty(&self, fault: Fault, fields: &'static [Field]) -> Shape {
        let mut shape = Shape::faulty(fault.verified_if(self.is_verified), Parts::Fields(fields));
        shape.layout.kind = Kind::Struct { name: self.name, members: &[] };
        shape
    }

    const fn shape(
        &self,
        layout: Layout<'static>,
        fields: &'static [Field],
    ) -> Result<Shape, Fault> {
        if layout.padded_size() > isize::MAX as u64 {
            return Err(Fault::of(Problem::TooLarge(layout.size)));
        }
        let members = layout.members();
        let (mut host, mut has_enum, mut covered) = (self.host, false, 0);
        let mut index = 0;
        while index < fields.len() {
            let Field { shape, host_offset, means_array, .. } = fields[index];
            if !means_array
                && shape.as_vector.is_some()
                && is_ambiguous(self.rules, &layout, shape, index)
            {
                return Err(Fault::at(index, Problem::Ambiguous));
            }
            host.access = host.access.weaker(shape.host.access);
            host.coincides &= shape.host.coincides && host_offset as u64 == members[index].offset;
            host.is_dense &= shape.host.is_dense;
            has_enum |= shape.has_enum;
            covered += shape.layout.size;
            index += 1;
        }
        host.is_dense &= host.coincides && covered == layout.size && covered == host.size as u64;
        attempt!(self.check_exact(&layout, members, fields));
        let mirror = match self.mirror {
            MirrorUse::Fields => {
                Some(Footprint { size: layout.padded_size(), align: mirror_align(fields) })
            }
            MirrorUse::Bytes => Some(Footprint { size: layout.padded_size(), align: 1 }),
            MirrorUse::None => None,
        };
        Ok(Shape {
            layout,
            parts: Parts::Fields(fields),
            host,
            mirror,
            has_enum,
            fault: None,
            as_vector: None,
        })
    }

    const fn check_exact(
        &self,
        layout: &Layout<'_>,
        members: &[Member<'_>],
        fields: &[Field],
    ) -> Result<(), Fault> {
        if !self.is_exact {
            return Ok(());
        }
        if layout.runtime_array().is_some() {
            return Err(Fault::at(fields.len() - 1, Problem::NotInPlace));
        }
        let mut index = 0;
        while index < fields.len() {
            let (host, gpu) = (fields[index].host_offset as u64, members[index].offset);
            if host != gpu {
                return Err(Fault::at(index, Problem::HostOffset { host, gpu, rules: self.rules }));
            }
            if !fields[index].shape.host.coincides {
                return Err(Fault::at(index, Problem::NotInPlace));
            }
            index += 1;
        }
        let (host, gpu) = (self.host.size as u64, layout.padded_size());
        if host != gpu {
            return Err(Fault::of(Problem::HostSize { host, gpu, rules: self.rules }));
        }
        Ok(())
    }
}

impl<const N: usize> Fields<N> {
    /// The struct's shape.
    pub const fn shape(&'static self) -> Shape {
        let shape = match (self.fault, self.builder.finish(self.owner.name, &self.members)) {
            (Some(fault), _) => Err(fault),
            (None, Err(error)) => Err(Fault::of(Problem::Layout(error))),
            (None, Ok(layout)) => self.owner.shape(layout, &self.fields),
        };
        match shape {
            Ok(shape) => shape,
            Err(fault) => self.owner.faulty(fault, &self.fields),
        }
    }
}

const fn place_all(
    builder: &mut StructBuilder,
    fields: &mut [Field],
    members: &mut [Member<'static>],
) -> Option<Fault> {
    let (mut index, mut end) = (0, 0);
    while index < fields.len() {
        let Field { name, shape, placement, .. } = fields[index];
        if let Some(fault) = shape.fault {
            return Some(fault.inside(index));
        }
        let offset = match builder.place(&shape.layout, placement) {
            Ok(offset) => offset,
            Err(error @ LayoutError::RuntimeArrayNotLast) => {
                return Some(Fault::at(index - 1, Problem::Layout(error)));
            }
            Err(error) => return Some(Fault::at(index, Problem::Layout(error))),
        };
        let member = &mut members[index];
        (member.name, member.offset, member.layout, member.placement) =
            (name, offset, &shape.layout, placement);
        fields[index].gap = (offset - end) as usize;
        end = offset + shape.layout.size;
        index += 1;
    }
    None
}

/// Whether the struct would differ if the plain arrays of field `doubtful` meant vectors.
const fn is_ambiguous(
    rules: RuleSet,
    layout: &Layout<'static>,
    shape: &Shape,
    doubtful: usize,
) -> bool {
    let vector = match &shape.as_vector {
        Some(VectorReading::SameBytes(vector)) => vector,
        reading => return matches!(reading, Some(VectorReading::Differs)),
    };
    let members = layout.members();
    let mut builder = StructBuilder::new(rules);
    let mut index = 0;
    while index < members.len() {
        let member = &members[index];
        let reading = if index == doubtful { vector } else { member.layout };
        if !matches!(builder.place(reading, member.placement), Ok(offset) if offset == member.offset)
        {
            return true;
        }
        index += 1;
    }
    let Ok(other) = builder.finish("", members) else { return true };
    // A struct with a runtime array cannot be nested, so its alignment does not count.
    other.size != layout.size
        || (other.align.get() != layout.align.get() && layout.runtime_array().is_none())
}

const fn mirror_align(mut fields: &[Field]) -> u64 {
    let mut align = 1;
    while let [field, rest @ ..] = fields {
        if let Some(mirror) = field.shape.mirror
            && mirror.align > align
        {
            align = mirror.align;
        }
        fields = rest;
    }
    align
}
