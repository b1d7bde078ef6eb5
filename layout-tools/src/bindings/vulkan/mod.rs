//! Descriptor set layouts, pool sizes and device features. Numbers in comments are those of the
//! specification's valid-usage statements.

#[cfg(feature = "ash")]
mod create_info;
mod features;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;

#[cfg(feature = "ash")]
pub use self::create_info::DeviceFeatures;
pub use self::features::Feature;
use self::features::for_indexing;
use super::{Access, Binding, Bindings, Count, DescriptorType, Options, PushConstantRange};
use stridewise_reflect::{Error, Stage};

/// All that a `VkPipelineLayout` and its descriptor pool are made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// The device features that the descriptors need. The rest of the shader may need more.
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
    /// The device extensions that [`Self::features`] need on top of Vulkan 1.2.
    pub fn extensions(&self) -> Vec<&'static CStr> {
        self.features.iter().flat_map(|feature| feature.extensions()).copied().collect()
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

impl Bindings {
    /// The Vulkan layout. A combination of options that Vulkan forbids is refused.
    pub fn vulkan(&self, options: &Options) -> Result<PipelineLayout, Error> {
        options.check_against(self)?;
        let asked_for =
            self.interfaces.iter().flat_map(|interface| &interface.parts().capabilities);
        let mut features: BTreeSet<Feature> =
            asked_for.flat_map(features::for_capability).copied().collect();
        let mut pool_sizes = BTreeMap::new();
        let mut sets = Vec::new();
        for (set, bindings) in self.sets() {
            check_flags_of_set(bindings, options)?;
            let mut layout = SetLayout { set, bindings: Vec::new() };
            for (index, binding) in bindings.iter().enumerate() {
                let entry = set_binding(binding, index + 1 == bindings.len(), options)?;
                add_features(binding, &entry.flags, &mut features)?;
                let total: &mut u32 = pool_sizes.entry(entry.ty).or_default();
                *total = total.checked_add(entry.count).ok_or_else(|| {
                    binding
                        .first()
                        .error("takes the pool to 2³² descriptors or more", "lower the cap")
                })?;
                layout.bindings.push(entry);
            }
            sets.push(layout);
        }
        Ok(PipelineLayout {
            features: features.into_iter().collect(),
            sets,
            push_constants: self.push_constants().to_vec(),
            pool_sizes: pool_sizes.into_iter().collect(),
        })
    }
}

fn set_binding(binding: &Binding, is_last: bool, options: &Options) -> Result<SetBinding, Error> {
    binding
        .resources
        .iter()
        .try_for_each(|resource| super::check_is_not_external(resource, "Vulkan"))?;
    let is_unbounded = binding.count == Count::Unbounded;
    let flags = [
        (Flag::PartiallyBound, options.partially_bound),
        // 03004
        (Flag::VariableDescriptorCount, options.variable_count && is_last),
        (Flag::UpdateAfterBind, options.update_after_bind),
    ];
    let flags =
        flags.into_iter().filter_map(|(flag, is_on)| (is_on && is_unbounded).then_some(flag));
    let ty = match binding.ty {
        DescriptorType::UniformBuffer if options.is_dynamic(binding) => {
            DescriptorType::UniformBufferDynamic
        }
        DescriptorType::StorageBuffer if options.is_dynamic(binding) => {
            DescriptorType::StorageBufferDynamic
        }
        ty => ty,
    };
    Ok(SetBinding {
        binding: binding.binding,
        name: binding.name.clone(),
        ty,
        mutable_types: if ty == DescriptorType::Mutable {
            binding.types.clone()
        } else {
            Vec::new()
        },
        count: options.count(binding)?,
        is_unbounded,
        flags: flags.collect(),
        access: binding.access,
        stages: binding.stages.clone(),
    })
}

fn check_flags_of_set(bindings: &[Binding], options: &Options) -> Result<(), Error> {
    let is_unbounded = |binding: &&Binding| binding.count == Count::Unbounded;
    // 03001
    if options.update_after_bind
        && let Some(array) = bindings.iter().find(is_unbounded)
        && let Some(dynamic) = bindings.iter().find(|binding| options.is_dynamic(binding))
    {
        return Err(array.first().error(
            format!(
                "is updated after bind, which Vulkan forbids in a set with a dynamic buffer, {}",
                dynamic.first().describe()
            ),
            "move the buffer to another set, or turn update-after-bind off",
        ));
    }
    // 03015
    match bindings.last().filter(is_unbounded) {
        Some(last) if options.variable_count && options.is_dynamic(last) => {
            Err(last.first().error(
                "has both a dynamic offset and a variable count, which Vulkan forbids",
                "turn one of them off",
            ))
        }
        _ => Ok(()),
    }
}

fn add_features(
    binding: &Binding,
    flags: &[Flag],
    features: &mut BTreeSet<Feature>,
) -> Result<(), Error> {
    let has = |flag| flags.contains(&flag);
    let needs = [
        (Feature::RuntimeDescriptorArray, binding.count == Count::Unbounded),
        (Feature::MutableDescriptorType, binding.ty == DescriptorType::Mutable),
        (
            Feature::AccelerationStructure,
            binding.types.contains(&DescriptorType::AccelerationStructure),
        ),
        (Feature::DescriptorBindingPartiallyBound, has(Flag::PartiallyBound)),
        (Feature::DescriptorBindingVariableDescriptorCount, has(Flag::VariableDescriptorCount)),
    ];
    features
        .extend(needs.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature)));
    for resource in &binding.resources {
        features.extend(for_indexing(resource.ty, resource.indexing));
        if has(Flag::UpdateAfterBind) {
            // 03011
            features.insert(features::for_update_after_bind(resource.ty).ok_or_else(|| {
                resource.error(
                    "holds input attachments, which Vulkan cannot update after bind",
                    "give the array a length, or turn update-after-bind off",
                )
            })?);
        }
    }
    Ok(())
}
