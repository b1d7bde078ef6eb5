//! The shape of a struct whose fields are placed.

use super::model::{Access, Field, Fields, Footprint, Host, NOTHING, Parts, Shape, position};
use crate::layout::{Align, Kind, Layout, Member};

impl Fields {
    pub(crate) const fn members<const N: usize>(&self) -> [Member<'static>; N] {
        let mut members = [Member::new("", &NOTHING); N];
        let (mut fields, mut rest): (&[Field], &mut [Member<'static>]) = (&self.list, &mut members);
        while let ([field, later @ ..], [member, others @ ..]) = (fields, rest) {
            (member.name, member.offset) = (field.name, field.offset);
            (member.layout, member.placement) = (field.layout(), field.placement);
            (fields, rest) = (later, others);
        }
        members
    }

    pub(crate) const fn layout(&self, members: &'static [Member<'static>]) -> Layout<'static> {
        let name = self.owner.name;
        match self.extent {
            Ok(extent) => Layout {
                size: extent.size,
                align: extent.align,
                kind: Kind::Struct { name, members },
            },
            Err(_) => Layout { kind: Kind::Struct { name, members: &[] }, ..NOTHING },
        }
    }

    /// The members as they lie in memory, for a struct that may be cast.
    pub(crate) const fn members_in_memory<const N: usize>(&self) -> Option<[Member<'static>; N]> {
        if !self.owner.is_castable && !self.is_pod() {
            return None;
        }
        let (mut members, mut index) = ([Member::new("", &NOTHING); N], 0);
        while index < N {
            let Field { name, shape, host_offset, .. } = self.list[index];
            let Some(layout) = shape.memory() else { return None };
            if index > 0 && host_offset < self.list[index - 1].host_offset {
                return None;
            }
            members[index] = Member { offset: host_offset as u64, ..Member::new(name, layout) };
            index += 1;
        }
        Some(members)
    }

    pub(crate) const fn memory<const N: usize>(
        &self,
        members: &'static Option<[Member<'static>; N]>,
    ) -> Option<Layout<'static>> {
        let (Some(members), Some(size)) = (members, self.owner.host_size) else { return None };
        let kind = Kind::Struct { name: self.owner.name, members };
        Some(Layout { size: size as u64, align: Align::ONE, kind })
    }

    /// Whether bytemuck says so, or its fields are `Pod` and leave no gap.
    const fn is_pod(&self) -> bool {
        let (mut fields, mut covered): (&[Field], _) = (&self.list, 0);
        while let [field, rest @ ..] = fields
            && field.shape.host.is_pod
        {
            (fields, covered) = (rest, covered + field.shape.host.size);
        }
        let is_full = matches!(self.owner.host_size, Some(size) if size == covered);
        self.owner.is_pod || (fields.is_empty() && is_full && !self.owner.skips)
    }

    /// The shape of a struct with named fields.
    pub(crate) const fn shape(
        &'static self,
        layout: &'static Layout<'static>,
        memory: &'static Option<Layout<'static>>,
    ) -> Shape {
        let mut shape =
            Shape { owner: Some(self.owner), ..Shape::new(layout, Parts::Fields(self)) };
        shape.holds_pointer = self.owner.holds_pointer;
        if let Some(size) = self.owner.host_size {
            shape.host =
                Host { size, is_pod: self.is_pod(), memory: memory.as_ref(), ..shape.host };
        }
        let extent = match self.extent {
            Ok(extent) => extent,
            Err(fault) => return Shape { fault: Some(fault), ..shape },
        };
        let mut access = if self.owner.skips { Access::Write } else { Access::ReadWrite };
        let (mut coincides, mut is_dense, mut covered) = (true, true, 0);
        let mut fields: &[Field] = &self.list;
        while let [field, rest @ ..] = fields {
            let inner = field.shape;
            coincides &= field.host_offset as u64 == field.offset;
            covered += field.layout().size;
            shape.paths = shape.paths.saturating_add(inner.paths);
            if !field.is_verbatim {
                access = access.weaker(inner.host.access);
                coincides &= inner.host.coincides;
                is_dense &= inner.host.is_dense;
                shape.has_enum |= inner.has_enum;
                shape.has_loose_elements |= inner.has_loose_elements;
                shape.weight += if inner.is_heavy() { 1 } else { inner.weight };
            }
            fields = rest;
        }
        if self.owner.host_size.is_some() {
            (shape.host.access, shape.host.coincides) = (access, coincides);
            shape.host.is_dense = is_dense
                && coincides
                && covered == extent.size
                && covered == shape.host.size as u64;
        }
        shape.wider_align = extent.wider_align;
        if !self.owner.is_generic {
            let align = if self.mirrors_fields() { self.mirror_align() } else { 1 };
            shape.mirror = Some(Footprint { size: layout.padded_size(), align });
        }
        shape
    }

    /// The shape of a tuple struct around one field.
    pub const fn newtype(&'static self) -> Shape {
        let field = &self.list[0];
        let inner = field.shape;
        let host = match self.owner.host_size {
            Some(size) if field.host_offset == 0 => {
                let access = if self.owner.skips { Access::Write } else { Access::ReadWrite };
                Host {
                    size,
                    access: inner.host.access.weaker(access),
                    is_dense: inner.host.is_dense && size == inner.host.size,
                    is_pod: self.is_pod(),
                    memory: inner.memory(),
                    ..inner.host
                }
            }
            _ => Host::ELSEWHERE,
        };
        let shape = match self.extent {
            Err(fault) => {
                let host = Host { access: Access::None, coincides: false, is_dense: false, ..host };
                Shape { host, ..Shape::faulty(fault, Parts::Fields(self)) }
            }
            Ok(_) if field.is_verbatim => Shape {
                host: Host { coincides: true, ..host },
                ..Shape::new(field.layout(), Parts::Bytes)
            },
            Ok(_) => Shape { host, ..inner.indirect() },
        };
        let wider_align = match self.extent {
            Ok(extent) if self.owner.is_in_place() && extent.wider_align.is_none() => {
                let is_wider = extent.align.get() > shape.layout.align.get();
                if is_wider && self.owner.shader_align.is_none() {
                    Some(extent.align)
                } else {
                    None
                }
            }
            Ok(extent) if self.owner.is_in_place() => extent.wider_align,
            _ => None,
        };
        Shape { owner: Some(self.owner), wider_align, holds_pointer: inner.holds_pointer, ..shape }
    }

    /// Whether a mirror can name the fields. Otherwise it is only bytes, or an error.
    const fn mirrors_fields(&self) -> bool {
        self.owner.has_mirror && self.extent.is_ok() && self.first_unmirrored().is_none()
    }

    /// The first field that a `repr(C)` mirror cannot hold at its offset.
    pub(super) const fn first_unmirrored(&self) -> Option<usize> {
        let (mut index, mut end) = (0, 0);
        while index < self.list.len() {
            let field = &self.list[index];
            match field.shape.mirror {
                _ if field.is_flattened && field.offset >= end => {}
                Some(mirror)
                    if !field.is_verbatim
                        && field.offset >= end
                        && field.offset.is_multiple_of(mirror.align) =>
                {
                    end = field.offset + mirror.size;
                }
                _ => return Some(index),
            }
            index += 1;
        }
        match self.extent {
            Ok(extent) if self.owner.is_in_place() => match extent.align.round_up(extent.size) {
                Ok(size) if end <= size && size.is_multiple_of(self.mirror_align()) => None,
                _ => Some(index - 1),
            },
            _ => None,
        }
    }

    const fn mirror_align(&self) -> u64 {
        let (mut fields, mut align): (&[Field], _) = (&self.list, 1);
        while let [field, rest @ ..] = fields {
            if let Some(mirror) = field.shape.mirror
                && mirror.align > align
                && !field.is_flattened
            {
                align = mirror.align;
            }
            fields = rest;
        }
        align
    }
}

/// What a derived struct's mirror is made from.
#[derive(Clone, Copy)]
pub struct MirrorPlan {
    shape: &'static Shape,
    /// Whether its fields have their types. Otherwise its last padding is all of it.
    pub has_fields: bool,
}

impl Shape {
    /// For a derived struct with named fields.
    pub const fn mirror_plan(&'static self) -> MirrorPlan {
        let has_fields = matches!(self.own_fields(), Some(fields) if fields.mirrors_fields());
        MirrorPlan { shape: self, has_fields }
    }

    /// The size of a concrete struct's mirror.
    pub const fn padded_size(&self) -> usize {
        self.layout.padded_size() as usize
    }
}

impl MirrorPlan {
    /// The length of the padding before the derive's field `source`, or after its last field.
    ///
    /// It takes `self`, since rustc would make each borrow a constant, and validate all that it reaches.
    pub const fn pad(self, source: usize) -> usize {
        let Parts::Fields(Fields { list, .. }) = self.shape.parts else { return 0 };
        let mut index = position(list, source);
        let start = if index >= list.len() {
            self.shape.layout.padded_size()
        } else if self.has_fields {
            list[index].offset
        } else {
            0
        };
        while self.has_fields && index > 0 {
            index -= 1;
            if let (Some(mirror), false) = (list[index].shape.mirror, list[index].is_flattened) {
                return start.saturating_sub(list[index].offset + mirror.size) as usize;
            }
        }
        start as usize
    }
}
