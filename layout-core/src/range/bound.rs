use super::{BindingPath, BufferLimits, RangeError, RangeFault};
use crate::layout::{Align, Kind, Layout, LayoutError, RuntimeArray, WHOLE_SIZE};

/// The part of a buffer that is bound to a shader.
///
/// It starts as a storage buffer in a Vulkan descriptor set, on a device with no limits. Describe
/// the rest, then ask for the [`size`](Self::size) or the shader's [`len`](Self::len); both check
/// every rule of the binding path.
///
/// ```
/// use stridewise_core::{BoundRange, BufferLimits, Std430};
///
/// let words = Std430::layout::<[u32]>();
/// assert_eq!(BoundRange::new(1024, 0, 257).len(words), Ok(64));
/// assert_eq!(BoundRange::whole(1024, 256).len(words), Ok(192));
///
/// let error = BoundRange::whole(1024, 100).within(BufferLimits::VULKAN_1_0).size().unwrap_err();
/// assert_eq!(error.vuid, Some("VUID-VkWriteDescriptorSet-descriptorType-00328"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "nothing is checked until `size` or `len` is called"]
pub struct BoundRange {
    pub(super) buffer_size: u64,
    offset: u64,
    /// `None` for the rest of the buffer.
    pub(super) range: Option<u64>,
    dynamic_offset: Option<u32>,
    is_uniform: bool,
    path: BindingPath,
    limits: Option<BufferLimits>,
}

impl BoundRange {
    /// `range` bytes from `offset`, in a buffer of `buffer_size`. `range` may be `VK_WHOLE_SIZE`.
    #[inline]
    pub const fn new(buffer_size: u64, offset: u64, range: u64) -> Self {
        let range = if range == WHOLE_SIZE { None } else { Some(range) };
        Self { range, ..Self::whole(buffer_size, offset) }
    }

    /// `VK_WHOLE_SIZE`: from `offset` to the end of a buffer of `buffer_size`.
    #[inline]
    pub const fn whole(buffer_size: u64, offset: u64) -> Self {
        Self {
            buffer_size,
            offset,
            range: None,
            dynamic_offset: None,
            is_uniform: false,
            path: BindingPath::DescriptorSet,
            limits: None,
        }
    }

    /// Bound by `path` instead of a descriptor set.
    #[inline]
    pub const fn through(self, path: BindingPath) -> Self {
        Self { path, ..self }
    }

    /// Bound as a uniform buffer instead of a storage buffer.
    #[inline]
    pub const fn uniform(self) -> Self {
        Self { is_uniform: true, ..self }
    }

    /// Moved by a dynamic offset, which leaves the size as it is. Give even an offset of 0: wgpu's
    /// Direct3D 12 backend finds the length of such a binding in another way.
    #[inline]
    pub const fn moved_by(self, dynamic_offset: u32) -> Self {
        Self { dynamic_offset: Some(dynamic_offset), ..self }
    }

    /// On a device with `limits`.
    #[inline]
    pub const fn within(self, limits: BufferLimits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// The offset that the descriptor holds, without the dynamic offset.
    #[inline]
    pub const fn offset(&self) -> u64 {
        self.offset
    }

    /// The bytes that the shader can reach, or the first rule that is broken.
    #[inline]
    pub const fn size(&self) -> Result<u64, RangeError> {
        match self.checked_size() {
            Ok(size) => Ok(size),
            Err(fault) => Err(self.error(fault)),
        }
    }

    /// The shader's `.length()` for the runtime array of `block`, which is a
    /// `Std430::layout::<T>()` or the layout of a block read from a shader.
    #[inline]
    pub const fn len(&self, block: &Layout<'_>) -> Result<usize, RangeError> {
        match self.checked_len(block) {
            Ok(len) => Ok(len),
            Err(fault) => Err(self.error(fault)),
        }
    }

    #[inline]
    const fn moved(&self) -> u64 {
        if let Some(bytes) = self.dynamic_offset { bytes as u64 } else { 0 }
    }

    #[cold]
    const fn error(&self, fault: RangeFault) -> RangeError {
        RangeError { fault, vuid: self.path.vuid(fault, self.is_uniform) }
    }

    #[inline]
    const fn checked_size(&self) -> Result<u64, RangeFault> {
        let size = attempt!(self.size_in_buffer());
        attempt!(self.check_dynamic_offset(size));
        if let Some(limits) = self.limits {
            attempt!(self.check_limits(size, limits));
        }
        // A mapping has no range for a driver to round.
        if self.is_uniform
            && size < Align::WORD.get()
            && !matches!(self.path, BindingPath::HeapAddressMapping { .. })
        {
            return Err(RangeFault::UniformBelowWord { range: size });
        }
        if matches!(self.path, BindingPath::WebGpu)
            && !self.is_uniform
            && !Align::WORD.divides(size)
        {
            return Err(RangeFault::NotWholeWords { range: size });
        }
        Ok(size)
    }

    #[inline]
    const fn size_in_buffer(&self) -> Result<u64, RangeFault> {
        let Self { buffer_size, offset, .. } = *self;
        if buffer_size == WHOLE_SIZE {
            return Err(RangeFault::UnknownBufferSize);
        }
        if offset >= buffer_size {
            return Err(RangeFault::OffsetPastEnd { offset, buffer_size });
        }
        if let Some(buffer_address) = self.path.buffer_address()
            && buffer_address.checked_add(buffer_size).is_none()
        {
            return Err(RangeFault::AddressOverflow { buffer_address, buffer_size });
        }
        let rest = buffer_size - offset;
        match (self.range, self.path) {
            (None, BindingPath::DescriptorBuffer { .. } | BindingPath::DescriptorHeap { .. }) => {
                Err(RangeFault::WholeSize { rest })
            }
            (None, _) => Ok(rest),
            (Some(0), _) => Err(RangeFault::Empty),
            (Some(range), _) if range <= rest => Ok(range),
            // OpenGL cuts a range off at the end of the buffer.
            (Some(_), BindingPath::OpenGl) => Ok(rest),
            (Some(range), _) => Err(RangeFault::RangePastEnd { offset, range, buffer_size }),
        }
    }

    #[inline]
    const fn check_dynamic_offset(&self, size: u64) -> Result<(), RangeFault> {
        let dynamic_offset = self.moved();
        let room = self.buffer_size - self.offset - size;
        if dynamic_offset == 0 {
            Ok(())
        } else if !matches!(self.path, BindingPath::DescriptorSet | BindingPath::WebGpu) {
            Err(RangeFault::NoDynamicOffsets { dynamic_offset })
        } else if self.range.is_none() {
            Err(RangeFault::DynamicOffsetOnWhole { dynamic_offset })
        } else if dynamic_offset > room {
            Err(RangeFault::DynamicOffsetPastEnd { dynamic_offset, room })
        } else {
            Ok(())
        }
    }

    #[inline]
    const fn check_limits(&self, range: u64, limits: BufferLimits) -> Result<(), RangeFault> {
        let (alignment, limit) = if self.is_uniform {
            (limits.uniform_alignment, limits.max_uniform_range)
        } else {
            (limits.storage_alignment, limits.max_storage_range)
        };
        let (offset, dynamic_offset) = (self.offset, self.moved());
        if let Some(buffer_address) = self.path.buffer_address() {
            let address = buffer_address + offset;
            if !address.is_multiple_of(alignment) {
                return Err(RangeFault::MisalignedAddress { address, alignment });
            }
        } else if !offset.is_multiple_of(alignment) {
            return Err(RangeFault::MisalignedOffset { offset, alignment });
        }
        if !dynamic_offset.is_multiple_of(alignment) {
            return Err(RangeFault::MisalignedDynamicOffset { dynamic_offset, alignment });
        }
        match self.path {
            BindingPath::HeapAddressMapping { .. } => Ok(()),
            // OpenGL limits the size of a uniform block, and not of the range behind it.
            BindingPath::OpenGl if self.is_uniform => Ok(()),
            _ if range > limit => Err(RangeFault::AboveLimit { range, limit }),
            _ => Ok(()),
        }
    }

    #[inline]
    const fn checked_len(&self, block: &Layout<'_>) -> Result<usize, RangeFault> {
        if self.is_uniform {
            return Err(RangeFault::UniformHasNoLength);
        }
        if matches!(self.path, BindingPath::HeapAddressMapping { .. }) {
            return Err(RangeFault::MappingHasNoLength);
        }
        let Some(array) = block.runtime_array() else {
            return Err(RangeFault::NoRuntimeArray);
        };
        let range = attempt!(self.checked_size());
        match self.path {
            BindingPath::OpenGl => attempt!(check_minimum(range, array.range_for_len(1))),
            BindingPath::WebGpu => {
                attempt!(check_minimum(range, block.min_binding_size()));
                attempt!(check_metal_agrees(range, array, block));
                if self.dynamic_offset.is_some() {
                    attempt!(check_direct3d_agrees(range, self.buffer_size - self.offset, array));
                }
            }
            _ => attempt!(check_radv_agrees(range, array)),
        }
        match array.len_for_range(range) {
            Ok(len) if len <= u32::MAX as u64 => Ok(len as usize),
            Ok(len) => Err(RangeFault::LengthTooLarge { len }),
            Err(error) => Err(RangeFault::Layout(error)),
        }
    }
}

#[inline]
const fn check_minimum(range: u64, minimum: Result<u64, LayoutError>) -> Result<(), RangeFault> {
    match minimum {
        Ok(minimum) if range < minimum => Err(RangeFault::BelowMinimum { range, minimum }),
        Ok(_) => Ok(()),
        Err(error) => Err(RangeFault::Layout(error)),
    }
}

/// naga's Metal output counts a last element that lacks only its padding. Its other outputs do not.
#[inline]
const fn check_metal_agrees(
    range: u64,
    array: RuntimeArray,
    block: &Layout<'_>,
) -> Result<(), RangeFault> {
    let partial = (range - array.offset()) % array.stride();
    match block.tail().1.kind {
        Kind::Array { element, .. } if partial >= element.size => {
            Err(RangeFault::BackendsDisagree { range, missing: array.stride() - partial })
        }
        _ => Ok(()),
    }
}

/// With a dynamic offset, wgpu's Direct3D 12 backend measures the `rest` of the buffer (wgpu#9865).
#[inline]
const fn check_direct3d_agrees(
    range: u64,
    rest: u64,
    array: RuntimeArray,
) -> Result<(), RangeFault> {
    if (rest - array.offset()) / array.stride() == (range - array.offset()) / array.stride() {
        Ok(())
    } else {
        Err(RangeFault::DynamicLength { range, rest })
    }
}

/// Mesa's `radv_write_buffer_descriptor` rounds a range up to whole words. A range that already ends
/// inside an element keeps the specification's answer.
#[inline]
const fn check_radv_agrees(range: u64, array: RuntimeArray) -> Result<(), RangeFault> {
    let added = range.wrapping_neg() % Align::WORD.get();
    match range.checked_sub(array.offset()) {
        Some(bytes) if added >= array.stride() && bytes.is_multiple_of(array.stride()) => {
            Err(RangeFault::RoundedUp { range, added })
        }
        _ => Ok(()),
    }
}
