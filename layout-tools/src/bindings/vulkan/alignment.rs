//! Vulkan's "Offset and Stride Assignment", with the relaxed layout of Vulkan 1.1: which offsets a
//! device takes without `scalarBlockLayout`.

use stridewise_core::layout::{Kind, Layout, RuleSet};
use stridewise_reflect::Block;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alignment {
    Base,
    /// That of uniform buffers without `uniformBufferStandardLayout`.
    Extended,
}

const ROW: u64 = 16;

/// Where a value can start within a 16-byte row. An array's element has several places.
#[derive(Clone, Copy)]
struct Starts(u16);

impl Starts {
    fn moved(self, bytes: u64) -> Self {
        Self(self.0.rotate_left((bytes % ROW) as u32))
    }

    fn iter(self) -> impl Iterator<Item = u64> {
        (0..ROW).filter(move |start| self.0 >> start & 1 == 1)
    }
}

pub(super) fn allows(rules: Alignment, block: &Block<'_>) -> bool {
    let extent = extent(rules, block.layout, Starts(1));
    extent.is_some_and(|(align, _)| block.stride.is_none_or(|step| step.is_multiple_of(align)))
}

/// A type's alignment and where its last number ends, or `None` if it breaks a rule.
fn extent(rules: Alignment, layout: &Layout<'_>, starts: Starts) -> Option<(u64, u64)> {
    let size = |component| RuleSet::Std430.component_size(component);
    let of_aggregate =
        |align: u64| if rules == Alignment::Extended { align.max(ROW) } else { align };
    let repeated = |(align, end): (u64, u64), len: u64, stride: u64| {
        let align = of_aggregate(align);
        stride.is_multiple_of(align).then(|| (align, len.saturating_sub(1) * stride + end))
    };
    let vector =
        |component, len: u64| (size(component) * len.next_power_of_two(), size(component) * len);
    match layout.kind {
        Kind::Scalar(component) => Some(vector(component, 1)),
        Kind::Vector { component, len } => {
            let (align, size) = vector(component, len);
            let straddles = |start| start > 0 && start + size > ROW;
            (!starts.iter().any(straddles)).then_some((align, size))
        }
        Kind::Matrix { matrix, stride } => {
            let (count, len) = matrix.stored_vectors();
            repeated(vector(matrix.component, len), count, stride)
        }
        Kind::Array { element, len, stride } => {
            let places = (0..len.unwrap_or(ROW).min(ROW)).map(|index| starts.moved(index * stride));
            let places = Starts(places.fold(0, |all, one| all | one.0));
            repeated(extent(rules, element, places)?, len.unwrap_or(1), stride)
        }
        Kind::Struct { members, .. } => {
            let mut in_memory: Vec<_> = members.iter().collect();
            in_memory.sort_by_key(|member| member.offset);
            let (mut widest, mut end, mut first_free) = (1, 0, 0);
            for member in in_memory {
                let (align, size) = extent(rules, member.layout, starts.moved(member.offset))?;
                let is_number = matches!(member.layout.kind, Kind::Scalar(_) | Kind::Vector { .. });
                // The relaxed layout aligns a vector as one of its components.
                let needed = if is_number { 1 } else { align };
                if member.offset < first_free || !member.offset.is_multiple_of(needed) {
                    return None;
                }
                (widest, end) = (align.max(widest), member.offset + size);
                first_free = end.next_multiple_of(needed);
            }
            Some((of_aggregate(widest), end))
        }
    }
}
