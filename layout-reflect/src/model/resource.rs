//! One resource as one shader declares it, whatever the language.
#![allow(missing_docs, reason = "only our own crates see what has none")]

use stridewise_core::layout::Origin;

use super::texel_format::Format;
use crate::{Error, Stage};

/// A buffer, image, sampler or acceleration structure that a shader declares, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// The variable's name, or the block's where it has no variable. Empty if it was stripped.
    pub name: String,
    /// The descriptor set or bind group.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// Never dynamic or mutable, which are the host's choices.
    pub ty: DescriptorType,
    /// What the declaration lets the shader do.
    pub access: Access,
    /// How many descriptors it is.
    pub count: Count,
    /// How the shader picks from it, if it is an array.
    pub indexing: Indexing,
    /// The stages that it belongs to. Empty where no entry point of several uses it.
    pub stages: Vec<Stage>,
    /// For a buffer, the index of its block in [`Shader::blocks`](crate::Shader::blocks). A
    /// refused block has none.
    pub block: Option<usize>,
    #[doc(hidden)]
    pub detail: Detail,
    pub(crate) place: Place,
}

/// A kind of descriptor, named as in `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the types are named as in Vulkan")]
pub enum DescriptorType {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    UniformBufferDynamic,
    StorageBufferDynamic,
    InputAttachment,
    AccelerationStructure,
    Mutable,
}

impl DescriptorType {
    /// The name in snake case: `sampled_image`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sampler => "sampler",
            Self::CombinedImageSampler => "combined_image_sampler",
            Self::SampledImage => "sampled_image",
            Self::StorageImage => "storage_image",
            Self::UniformTexelBuffer => "uniform_texel_buffer",
            Self::StorageTexelBuffer => "storage_texel_buffer",
            Self::UniformBuffer => "uniform_buffer",
            Self::StorageBuffer => "storage_buffer",
            Self::UniformBufferDynamic => "uniform_buffer_dynamic",
            Self::StorageBufferDynamic => "storage_buffer_dynamic",
            Self::InputAttachment => "input_attachment",
            Self::AccelerationStructure => "acceleration_structure",
            Self::Mutable => "mutable",
        }
    }

    #[doc(hidden)]
    pub fn is_buffer(self) -> bool {
        matches!(self, Self::UniformBuffer | Self::StorageBuffer)
    }
}

/// What a shader may do with a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

impl Access {
    /// The name in snake case: `read_write`.
    pub fn name(self) -> &'static str {
        ["read", "write", "read_write"][self as usize]
    }

    pub(crate) fn of(ty: DescriptorType, is_read_only: bool, is_write_only: bool) -> Self {
        use DescriptorType::{StorageBuffer, StorageImage, StorageTexelBuffer};
        match ty {
            _ if is_read_only => Self::Read,
            StorageBuffer | StorageImage | StorageTexelBuffer if is_write_only => Self::Write,
            StorageBuffer | StorageImage | StorageTexelBuffer => Self::ReadWrite,
            _ => Self::Read,
        }
    }

    #[doc(hidden)]
    pub fn union(self, other: Self) -> Self {
        if self == other { self } else { Self::ReadWrite }
    }
}

/// How many descriptors a resource is. The greater of two counts serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// Not an array.
    One,
    /// An array of this length.
    Fixed(u32),
    /// `textures[]`: the host picks the count, and the shader cannot ask for it.
    Unbounded,
}

impl Count {
    /// The number of descriptors, unless that is up to the host.
    pub fn get(self) -> Option<u32> {
        match self {
            Self::One => Some(1),
            Self::Fixed(count) => Some(count),
            Self::Unbounded => None,
        }
    }

    /// Takes each array dimension, outermost first, with `None` for `[]`.
    pub(crate) fn of(dimensions: &[Option<u64>]) -> Result<Self, Error> {
        match dimensions {
            [] => return Ok(Self::One),
            [None] => return Ok(Self::Unbounded),
            _ => {}
        }
        let count = dimensions
            .iter()
            .try_fold(1_u32, |count, &len| count.checked_mul(len?.try_into().ok()?));
        count.map(Self::Fixed).ok_or_else(|| {
            Error::new("an array of descriptors has one unbounded dimension, or under 2³² elements")
        })
    }
}

/// The least predictable index that a shader uses on an array of descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Indexing {
    /// Only constants.
    Constant,
    /// A value that is the same for all invocations.
    Dynamic,
    /// A value that may differ between invocations.
    NonUniform,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: String,
    /// 0 in SPIR-V.
    pub line: u32,
}

/// What a declaration says beyond the descriptor's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Buffer,
    Sampler { is_comparison: bool },
    Image(Image),
    AccelerationStructure { vertex_return: bool },
    ExternalTexture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub shape: ImageShape,
    pub is_arrayed: bool,
    pub texel: Texel,
    pub is_multisampled: bool,
    pub format: Option<Format>,
    /// Whether it may be used with a sampler.
    pub is_sampled: bool,
    pub is_atomic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageShape {
    D1,
    D2,
    D3,
    Cube,
    /// A rectangle, a texel buffer or an input attachment.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texel {
    Float,
    Depth,
    Sint,
    Uint,
}

impl Resource {
    /// Where it is declared.
    pub fn origin(&self) -> Origin<'_> {
        Origin { file: &self.place.file, line: self.place.line }
    }

    /// For messages: its name and place.
    #[doc(hidden)]
    pub fn describe(&self) -> String {
        format!("{} in {}", self.subject(), self.origin())
    }

    fn subject(&self) -> String {
        match self.name.as_str() {
            "" => format!("the resource at set {} binding {}", self.set, self.binding),
            name => format!("`{name}`"),
        }
    }

    /// An error about the resource. `predicate` follows its name.
    #[doc(hidden)]
    pub fn error(&self, predicate: impl AsRef<str>, help: impl Into<String>) -> Error {
        let message = format!("{} {}", self.subject(), predicate.as_ref());
        Error::new(message).at_origin(self.origin()).with_help(help)
    }
}
