//! The sizes that graphics APIs ask for, which are not the size that is written.

use core::ops::Range;

use super::{Align, Kind, Layout, LayoutError, RuleSet};

impl Layout<'_> {
    /// The bytes to push: from the first member to the end of the last number, in whole words as
    /// `VkPushConstantRange` requires. `None` for a runtime array, or past 4 GiB.
    pub const fn push_constant_range(&self) -> Option<Range<u32>> {
        let mut members = self.members();
        let mut start = if members.is_empty() { 0 } else { u64::MAX };
        while let [member, rest @ ..] = members {
            if member.offset < start {
                start = member.offset;
            }
            members = rest;
        }
        match Align::WORD.round_up(self.end_of_numbers()) {
            Ok(end) if end <= u32::MAX as u64 && self.runtime_array().is_none() => {
                Some(Align::WORD.round_down(start) as u32..end as u32)
            }
            _ => None,
        }
    }

    /// WebGPU's minimum binding size: the size by WGSL's rules, with one element in the runtime
    /// array. A struct is padded to its alignment, and a bare `vec3` is not.
    pub const fn min_binding_size(&self) -> Result<u64, LayoutError> {
        let size = match (self.runtime_array(), self.members()) {
            (Some(array), _) => attempt!(array.range_for_len(1)),
            (None, []) => return Ok(self.size),
            // The block of a buffer that is a bare `vec3` is the one struct without its padding.
            (None, [only])
                if only.name.is_empty()
                    && !self.align.divides(self.size)
                    && matches!(only.layout.kind, Kind::Vector { .. }) =>
            {
                return Ok(self.size);
            }
            (None, _) => self.size,
        };
        self.align.stricter(self.wgsl_align()).round_up(size)
    }

    /// WebGPU aligns vectors in full, even where the shader was laid out by scalar rules.
    const fn wgsl_align(&self) -> Align {
        let natural = match self.innermost().kind {
            Kind::Vector { component, len } => RuleSet::Std430.vector(component, len),
            Kind::Matrix { matrix, .. } => RuleSet::Std430.matrix(matrix),
            _ => {
                let (mut members, mut align) = (self.innermost().members(), Align::ONE);
                while let [member, rest @ ..] = members {
                    (members, align) = (rest, align.stricter(member.layout.wgsl_align()));
                }
                return align;
            }
        };
        if let Ok(layout) = natural { layout.align } else { self.align }
    }
}
