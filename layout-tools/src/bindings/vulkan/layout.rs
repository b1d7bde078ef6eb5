//! What a layout is made of.

use std::ffi::CStr;

use stridewise_reflect::{Access, DescriptorType, Stage};

use super::features::Feature;
use crate::bindings::merge::PushConstantRange;

/// All that a `VkPipelineLayout` and its descriptor pool are made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// The device features that the stages, descriptors and blocks need. What the code does with
    /// them, such as 16-bit arithmetic, may need more.
    pub features: Vec<Feature>,
    /// Indexed by set number, so a set that is skipped is here and empty.
    pub sets: Vec<SetLayout>,
    /// By offset.
    pub push_constants: Vec<PushConstantRange>,
    /// The descriptors of each type in one allocation of every set, with arrays at their caps.
    pub pool_sizes: Vec<(DescriptorType, u32)>,
}

/// One `VkDescriptorSetLayout`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetLayout {
    /// The set's number.
    pub set: u32,
    /// By number.
    pub bindings: Vec<SetBinding>,
}

/// One `VkDescriptorSetLayoutBinding`, with its flags.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetBinding {
    /// The number within the set.
    pub binding: u32,
    /// The name of its first declaration.
    pub name: String,
    /// Its `descriptorType`.
    pub ty: DescriptorType,
    /// The types that a mutable binding may hold. Empty for any other.
    pub mutable_types: Vec<DescriptorType>,
    /// Its `descriptorCount`, which for an unbounded array is the cap.
    pub count: u32,
    /// Whether a shader declares it as an unbounded array.
    pub is_unbounded: bool,
    /// Its `VkDescriptorBindingFlags`.
    pub flags: Vec<Flag>,
    /// What the shaders may do with it.
    pub access: Access,
    /// Its `stageFlags`.
    pub stages: Vec<Stage>,
}

/// One of `VkDescriptorBindingFlagBits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the flags are named as in Vulkan")]
pub enum Flag {
    PartiallyBound,
    VariableDescriptorCount,
    UpdateAfterBind,
}

impl Flag {
    /// The name in snake case: `partially_bound`.
    pub fn name(self) -> &'static str {
        ["partially_bound", "variable_descriptor_count", "update_after_bind"][self as usize]
    }
}

impl PipelineLayout {
    /// The device extensions that [`Self::features`] need on top of Vulkan 1.2, with those that
    /// they depend on.
    pub fn extensions(&self) -> Vec<&'static CStr> {
        let mut names = Vec::new();
        for &name in self.features.iter().flat_map(|feature| feature.extensions()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

impl SetLayout {
    /// The cap of the set's variable-count binding. If there is one, allocating the set needs a
    /// `VkDescriptorSetVariableDescriptorCountAllocateInfo`, without which the count is 0.
    pub fn variable_count(&self) -> Option<u32> {
        let last = self.bindings.last()?;
        last.flags.contains(&Flag::VariableDescriptorCount).then_some(last.count)
    }

    /// Whether the layout and its pool need their update-after-bind flags.
    pub fn is_update_after_bind(&self) -> bool {
        self.bindings.iter().any(|binding| binding.flags.contains(&Flag::UpdateAfterBind))
    }
}
