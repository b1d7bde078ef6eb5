//! Vertex buffers. The derive pairs each field with locations of the shader. The rest needs the
//! field's type, so it happens here, during const evaluation.
//!
//! Those const functions are `#[inline]`, so that no machine code is made for them.

#[cfg(feature = "ash")]
mod ash;
mod buffer;
mod check;
mod format;
mod stated;
#[cfg(any(feature = "wgpu", feature = "wgpu-29", feature = "wgpu-30"))]
mod wgpu;

pub use self::buffer::{Buffer, Field, Input, Locations};
pub use self::check::check_together;
pub use self::format::{Encoding, VertexFormat};

/// One element of a vertex buffer or an instance buffer. Derive it with `#[derive(VertexInput)]`.
///
/// It describes the struct's own memory, so fill the buffer with `bytemuck::cast_slice`.
pub trait VertexInput: Sized {
    /// The bytes from one element to the next, which is the struct's size.
    const STRIDE: u64 = size_of::<Self>() as u64;
    /// In the order of the fields. A matrix has one attribute for each column.
    const ATTRIBUTES: &'static [VertexAttribute];
    #[doc(hidden)]
    const BUFFER: &'static Buffer;

    /// The `attributes` of a `wgpu::VertexBufferLayout`. A format, offset or stride that wgpu does
    /// not take fails the build.
    #[cfg(any(feature = "wgpu", feature = "wgpu-29", feature = "wgpu-30"))]
    fn wgpu_attributes<A: 'static>() -> &'static [A]
    where
        Self: wgpu::Attributes<A>,
    {
        <Self as wgpu::Attributes<A>>::ALL
    }

    /// Vulkan's description of a buffer of these at `binding`.
    #[cfg(feature = "ash")]
    fn vulkan_binding(
        binding: u32,
        input_rate: ::ash::vk::VertexInputRate,
    ) -> ::ash::vk::VertexInputBindingDescription {
        ::ash::vk::VertexInputBindingDescription {
            binding,
            stride: Self::STRIDE as u32,
            input_rate,
        }
    }

    /// Vulkan's descriptions of the attributes, for a buffer at `binding`.
    #[cfg(feature = "ash")]
    fn vulkan_attributes(
        binding: u32,
    ) -> alloc::vec::Vec<::ash::vk::VertexInputAttributeDescription> {
        Self::ATTRIBUTES.iter().map(|attribute| attribute.to_vk(binding)).collect()
    }
}

/// What one location of a vertex shader is fed from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The name of the field that it is, or is a column of.
    pub field: &'static str,
    /// The shader's location.
    pub location: u32,
    /// Bytes from the start of the element.
    pub offset: u64,
    /// How its bytes are read.
    pub format: VertexFormat,
}

/// Fails the build unless buffers of these [`VertexInput`] types together feed every input of their
/// shader once.
///
/// Write it where an item can stand: `check_vertex_buffers!(Corner, Instance);`. Where the types
/// name several shaders, it checks each shader that all of them name. The derive has an example.
#[macro_export]
macro_rules! check_vertex_buffers {
    ($($buffer:ty),+ $(,)?) => {
        const _: () = $crate::__private::vertex::check_together(&[$(
            (<$buffer as $crate::VertexInput>::BUFFER, <$buffer as $crate::VertexInput>::ATTRIBUTES)
        ),+]);
    };
}
