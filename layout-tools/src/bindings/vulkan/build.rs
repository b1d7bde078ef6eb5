//! Makes a layout. Numbers in comments are those of the specification's valid-usage statements.

use std::collections::{BTreeMap, BTreeSet};

use stridewise_reflect::{Count, DescriptorType, Error};

use super::features::Feature;
use super::layout::{Flag, PipelineLayout, SetBinding, SetLayout};
use super::needs;
use crate::bindings::binding::{Binding, check_is_not_external};
use crate::bindings::merge::Bindings;
use crate::bindings::options::Options;

impl Bindings {
    /// The Vulkan layout. A combination of options that Vulkan forbids is refused.
    pub fn vulkan(&self, options: &Options) -> Result<PipelineLayout, Error> {
        options.check_against(self)?;
        let mut features = BTreeSet::new();
        self.interfaces.iter().for_each(|interface| needs::add_shader(interface, &mut features));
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
    binding.resources.iter().try_for_each(|resource| check_is_not_external(resource, "Vulkan"))?;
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
    let needed = [
        (Feature::MutableDescriptorType, binding.ty == DescriptorType::Mutable),
        (Feature::DescriptorBindingPartiallyBound, has(Flag::PartiallyBound)),
        (Feature::DescriptorBindingVariableDescriptorCount, has(Flag::VariableDescriptorCount)),
    ];
    features
        .extend(needed.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature)));
    for resource in &binding.resources {
        if has(Flag::UpdateAfterBind) {
            // 03011
            features.insert(needs::for_update_after_bind(resource.ty).ok_or_else(|| {
                resource.error(
                    "holds input attachments, which Vulkan cannot update after bind",
                    "give the array a length, or turn update-after-bind off",
                )
            })?);
        }
    }
    Ok(())
}
