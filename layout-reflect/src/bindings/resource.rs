//! One resource as one shader declares it, whatever the language.

use layout_core::layout::{Align, Kind, Layout, Origin, RuleSet};

use super::format::Format;
use super::webgpu::{Dimension, SamplerType};
use crate::{Error, Stage};

/// A buffer, image, sampler or acceleration structure that a shader declares, or an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub(crate) place: Place,
    pub(crate) detail: Detail,
}

/// A kind of descriptor, named as in `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the types are named as in Vulkan")]
#[non_exhaustive]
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

    pub(crate) fn is_buffer(self) -> bool {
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

    pub(crate) fn union(self, other: Self) -> Self {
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

impl Place {
    pub fn origin(&self) -> Origin<'_> {
        Origin { file: &self.file, line: self.line }
    }
}

/// What WebGPU needs to know beyond the descriptor's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The size is unknown if the block was refused.
    Buffer {
        min_size: Option<u64>,
    },
    Sampler(SamplerType),
    Image(Image),
    AccelerationStructure {
        vertex_return: bool,
    },
    #[cfg_attr(not(feature = "naga"), allow(dead_code, reason = "only WGSL has them"))]
    ExternalTexture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Image {
    /// `None` for one that WebGPU lacks.
    pub dimension: Option<Dimension>,
    pub texel: Texel,
    pub is_multisampled: bool,
    pub format: Option<Format>,
    /// Whether it may be used with a sampler.
    pub is_sampled: bool,
    pub is_atomic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Texel {
    Float,
    Depth,
    Sint,
    Uint,
}

impl Detail {
    pub fn buffer(layout: Option<&Layout<'_>>) -> Self {
        let in_wgsl = layout.map(|layout| Layout { align: wgsl_align(layout), ..*layout });
        let min_size = in_wgsl.and_then(|layout| layout.min_binding_size().ok());
        Self::Buffer { min_size }
    }
}

/// SPIR-V's layouts carry only their components' alignment.
fn wgsl_align(layout: &Layout<'_>) -> Align {
    let rules = RuleSet::Std430;
    let natural = match layout.innermost().kind {
        Kind::Vector { component, len } => {
            rules.vector(component, len).ok().map(|vector| vector.align)
        }
        Kind::Matrix { matrix, .. } => rules.matrix(matrix).ok().map(|matrix| matrix.align),
        _ => layout.innermost().members().iter().map(|member| wgsl_align(member.layout)).max(),
    };
    natural.map_or(layout.align, |natural| natural.stricter(layout.align))
}

impl Resource {
    /// For messages: its name and place.
    pub(crate) fn describe(&self) -> String {
        format!("{} in {}", self.subject(), self.place.origin())
    }

    pub(crate) fn subject(&self) -> String {
        match self.name.as_str() {
            "" => format!("the resource at set {} binding {}", self.set, self.binding),
            name => format!("`{name}`"),
        }
    }

    /// An error about the resource. `predicate` follows its name.
    pub(crate) fn error(&self, predicate: impl AsRef<str>, help: impl Into<String>) -> Error {
        let message = format!("{} {}", self.subject(), predicate.as_ref());
        Error::new(message).at_origin(self.place.origin()).with_help(help)
    }

    pub(crate) fn check_is_not_external(&self, api: &str) -> Result<(), Error> {
        match self.detail {
            Detail::ExternalTexture => Err(self.error(
                format!("is an external texture, which {api} does not have"),
                "use `texture_2d<f32>`",
            )),
            _ => Ok(()),
        }
    }
}
