//! The sizes that graphics APIs ask for, which are not the size that is written.

use core::ops::Range;

use super::{Align, Layout, LayoutError};

impl Layout<'_> {
    /// The bytes to push: from the first member to the end of the last, in whole 32-bit words as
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
        match Align::WORD.round_up(self.unpadded_size()) {
            Ok(end) if end <= u32::MAX as u64 && self.runtime_array().is_none() => {
                Some(Align::WORD.round_down(start) as u32..end as u32)
            }
            _ => None,
        }
    }

    /// WebGPU's minimum binding size: the padded size, with one element in the runtime array.
    pub const fn min_binding_size(&self) -> Result<u64, LayoutError> {
        match self.runtime_array() {
            Some(array) => self.align.round_up(attempt!(array.range_for_len(1))),
            None => Ok(self.padded_size()),
        }
    }
}
