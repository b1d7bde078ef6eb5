use core::num::NonZeroU64;

use super::{BindingPath, BoundRange, RangeError};
use crate::wgpu_versions::for_each_wgpu;

impl BoundRange {
    /// The range of a `wgpu::BufferBinding`, from its `buffer.size()`, `offset` and `size`.
    pub const fn from_wgpu(buffer_size: u64, offset: u64, size: Option<NonZeroU64>) -> Self {
        let mut bound = Self::whole(buffer_size, offset).through(BindingPath::WebGpu);
        if let Some(size) = size {
            bound.range = Some(size.get());
        }
        bound
    }

    /// The `size` of a `wgpu::BufferBinding`, if the range keeps WebGPU's rules. Its `offset` is
    /// [`offset`](Self::offset).
    pub fn wgpu_size(&self) -> Result<Option<NonZeroU64>, RangeError> {
        self.through(BindingPath::WebGpu).size()?;
        Ok(self.range.and_then(NonZeroU64::new))
    }
}

for_each_wgpu!({
    use super::BufferLimits;

    impl From<&wgpu::Limits> for BufferLimits {
        fn from(limits: &wgpu::Limits) -> Self {
            Self {
                uniform_alignment: limits.min_uniform_buffer_offset_alignment.into(),
                storage_alignment: limits.min_storage_buffer_offset_alignment.into(),
                max_uniform_range: limits.max_uniform_buffer_binding_size,
                max_storage_range: limits.max_storage_buffer_binding_size,
            }
        }
    }

    impl From<wgpu::Limits> for BufferLimits {
        fn from(limits: wgpu::Limits) -> Self {
            Self::from(&limits)
        }
    }

    /// The `required_limits` to ask a device for: wgpu's defaults otherwise, with a `max_buffer_size`
    /// that holds the largest range.
    impl From<BufferLimits> for wgpu::Limits {
        fn from(limits: BufferLimits) -> Self {
            let defaults = Self::default();
            let alignment = |bytes: u64| bytes.try_into().unwrap_or(u32::MAX);
            let largest_range = limits.max_uniform_range.max(limits.max_storage_range);
            Self {
                min_uniform_buffer_offset_alignment: alignment(limits.uniform_alignment),
                min_storage_buffer_offset_alignment: alignment(limits.storage_alignment),
                max_uniform_buffer_binding_size: limits.max_uniform_range,
                max_storage_buffer_binding_size: limits.max_storage_range,
                max_buffer_size: defaults.max_buffer_size.max(largest_range),
                ..defaults
            }
        }
    }
});
