/// What a device demands of bound ranges, in bytes.
///
/// Each constant has the strictest limits that the devices it names may have, so a range that passes
/// it passes on them all. The `ash` and `wgpu` features convert a device's own limits with `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferLimits {
    /// A uniform buffer's offset is a multiple of this.
    pub uniform_alignment: u64,
    /// A storage buffer's offset is a multiple of this.
    pub storage_alignment: u64,
    /// The largest range of a uniform buffer.
    pub max_uniform_range: u64,
    /// The largest range of a storage buffer.
    pub max_storage_range: u64,
}

impl BufferLimits {
    /// Every Vulkan device.
    pub const VULKAN_1_0: Self = Self {
        uniform_alignment: 256,
        storage_alignment: 256,
        max_uniform_range: 1 << 14,
        max_storage_range: 1 << 27,
    };
    /// Every Vulkan 1.4 device.
    pub const VULKAN_1_4: Self = Self { max_uniform_range: 1 << 16, ..Self::VULKAN_1_0 };
    /// Every WebGPU device that has `core-features-and-limits`. These are also wgpu's defaults.
    pub const WEBGPU: Self = Self::VULKAN_1_4;
    /// Every WebGPU device, those in compatibility mode too. These are also wgpu's
    /// `downlevel_defaults`.
    pub const WEBGPU_COMPATIBILITY: Self = Self::VULKAN_1_0;
    /// Every OpenGL 4.6 device.
    pub const OPENGL_4_6: Self = Self::VULKAN_1_0;
}
