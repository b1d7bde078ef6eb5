//! `Debug` for every mirror, from its layout: cheaper to compile than a derive, and without padding.

use core::fmt::{self, Debug, Formatter};

use bytemuck::pod_read_unaligned;

use crate::layout::{Component, Kind, Layout, RuleSet};
use crate::{Gpu, Rules};

/// Prints the `bytes` of a mirror of `T`.
pub fn debug_mirror<R: Rules, T: Gpu<R> + ?Sized>(
    bytes: &[u8],
    formatter: &mut Formatter<'_>,
) -> fmt::Result {
    Value { rules: R::RULE_SET, kind: T::SHAPE.layout.kind, bytes }.fmt(formatter)
}

struct Value<'a> {
    rules: RuleSet,
    kind: Kind<'a>,
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    fn at(&self, offset: u64, kind: Kind<'a>) -> Self {
        Self { rules: self.rules, kind, bytes: &self.bytes[offset as usize..] }
    }

    fn list(
        &self,
        kind: Kind<'a>,
        len: u64,
        stride: u64,
        formatter: &mut Formatter<'_>,
    ) -> fmt::Result {
        formatter.debug_list().entries((0..len).map(|index| self.at(index * stride, kind))).finish()
    }

    fn scalar(&self, component: Component, formatter: &mut Formatter<'_>) -> fmt::Result {
        let bytes = &self.bytes[..self.rules.component_size(component) as usize];
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        let (bits, unused) = (u64::from_le_bytes(word), 64 - 8 * bytes.len());
        match component {
            Component::F32 => pod_read_unaligned::<f32>(bytes).fmt(formatter),
            Component::F64 => f64::from_bits(bits).fmt(formatter),
            Component::F16 | Component::Address => write!(formatter, "{bits:#x}"),
            Component::I8 | Component::I16 | Component::I32 | Component::I64 => {
                ((bits << unused).cast_signed() >> unused).fmt(formatter)
            }
            _ => bits.fmt(formatter),
        }
    }
}

impl Debug for Value<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Scalar(component) => self.scalar(component, formatter),
            Kind::Vector { component, len } => self.list(
                Kind::Scalar(component),
                len,
                self.rules.component_size(component),
                formatter,
            ),
            Kind::Matrix { matrix, stride } => {
                let (count, len) = matrix.stored_vectors();
                self.list(
                    Kind::Vector { component: matrix.component, len },
                    count,
                    stride,
                    formatter,
                )
            }
            Kind::Array { element: &Layout { kind, .. }, len, stride } => {
                self.list(kind, len.unwrap_or(self.bytes.len() as u64 / stride), stride, formatter)
            }
            Kind::Struct { name, members } => {
                let mut fields = formatter.debug_struct(name);
                for member in members {
                    fields.field(member.name, &self.at(member.offset, member.layout.kind));
                }
                fields.finish()
            }
        }
    }
}
