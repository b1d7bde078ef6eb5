//! ash's structures for a layout. They point into temporary arrays, so each is lent to a closure.

use std::slice;

use ash::vk;
use stridewise_reflect::{Error, Stage};

use super::device_features::DeviceFeatures;
use super::layout::{Flag, PipelineLayout, SetBinding, SetLayout};

impl PipelineLayout {
    /// [`Self::features`] as ash's structures. It fails for one that is newer than ash.
    pub fn device_features(&self) -> Result<DeviceFeatures, Error> {
        let mut all = DeviceFeatures::default();
        for feature in &self.features {
            let unknown = || Error::new(format!("ash has no structure for `{}`", feature.name()));
            *feature.field(&mut all).ok_or_else(unknown)? = vk::TRUE;
        }
        Ok(all)
    }

    /// Lends the argument of `create_pipeline_layout`. `sets` were made from [`Self::sets`], and
    /// it is an error if there are fewer.
    pub fn with_create_info<T>(
        &self,
        sets: &[vk::DescriptorSetLayout],
        create: impl FnOnce(&vk::PipelineLayoutCreateInfo<'_>) -> T,
    ) -> Result<T, Error> {
        let (given, needed) = (sets.len(), self.sets.len());
        if given < needed {
            let message =
                format!("the pipeline has {needed} sets, but is given {given} set layouts");
            return Err(
                Error::new(message).with_help("make one for each of `sets`, even an empty one")
            );
        }
        let ranges = self.push_constants.iter().map(|range| vk::PushConstantRange {
            stage_flags: stage_flags(&range.stages),
            offset: range.offset,
            size: range.size,
        });
        let ranges: Vec<_> = ranges.collect();
        Ok(create(
            &vk::PipelineLayoutCreateInfo::default()
                .set_layouts(sets)
                .push_constant_ranges(&ranges),
        ))
    }

    /// Lends the argument of `create_descriptor_pool`, for `copies` allocations of every set.
    pub fn with_pool_create_info<T>(
        &self,
        copies: u32,
        create: impl FnOnce(&vk::DescriptorPoolCreateInfo<'_>) -> T,
    ) -> T {
        let sizes = self.pool_sizes.iter().map(|&(ty, count)| vk::DescriptorPoolSize {
            ty: ty.into(),
            descriptor_count: count.saturating_mul(copies),
        });
        let sizes: Vec<_> = sizes.collect();
        let max_sets = copies.saturating_mul(self.sets.len() as u32).max(1);
        let mut info =
            vk::DescriptorPoolCreateInfo::default().max_sets(max_sets).pool_sizes(&sizes);
        if self.sets.iter().any(SetLayout::is_update_after_bind) {
            info.flags = vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND;
        }
        create(&info)
    }
}

impl SetLayout {
    /// Lends the argument of `create_descriptor_set_layout`, with binding flags and mutable types
    /// chained on where the set has any.
    pub fn with_create_info<T>(
        &self,
        create: impl FnOnce(&vk::DescriptorSetLayoutCreateInfo<'_>) -> T,
    ) -> T {
        let bindings: Vec<_> = self.bindings.iter().map(layout_binding).collect();
        let flags: Vec<_> = self.bindings.iter().map(binding_flags).collect();
        let types_of =
            |binding: &SetBinding| binding.mutable_types.iter().map(|&ty| ty.into()).collect();
        let types: Vec<Vec<vk::DescriptorType>> = self.bindings.iter().map(types_of).collect();
        let lists = types
            .iter()
            .map(|types| vk::MutableDescriptorTypeListEXT::default().descriptor_types(types));
        let lists: Vec<_> = lists.collect();

        let mut flags_info =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let mut mutable_info =
            vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        if flags.iter().any(|flags| !flags.is_empty()) {
            info = info.push_next(&mut flags_info);
        }
        if types.iter().any(|types| !types.is_empty()) {
            info = info.push_next(&mut mutable_info);
        }
        if self.is_update_after_bind() {
            info.flags = vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL;
        }
        create(&info)
    }

    /// Lends the argument of `allocate_descriptor_sets`, for one set. Its variable-count binding,
    /// if it has one, gets `count` descriptors, or its cap for `None`. A count past the cap is an
    /// error.
    pub fn with_allocate_info<T>(
        &self,
        pool: vk::DescriptorPool,
        layout: vk::DescriptorSetLayout,
        count: Option<u32>,
        allocate: impl FnOnce(&vk::DescriptorSetAllocateInfo<'_>) -> T,
    ) -> Result<T, Error> {
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(slice::from_ref(&layout));
        let Some(cap) = self.variable_count() else { return Ok(allocate(&info)) };
        let count = count.unwrap_or(cap);
        if count > cap {
            let set = self.set;
            let message = format!(
                "set {set} is asked for {count} descriptors, but its array is capped at {cap}"
            );
            return Err(Error::new(message)
                .with_help("allocate fewer, or raise `unbounded_max` or `binding_max`"));
        }
        let counts = [count];
        let mut variable = vk::DescriptorSetVariableDescriptorCountAllocateInfo::default()
            .descriptor_counts(&counts);
        Ok(allocate(&info.push_next(&mut variable)))
    }
}

fn layout_binding(binding: &SetBinding) -> vk::DescriptorSetLayoutBinding<'static> {
    vk::DescriptorSetLayoutBinding::default()
        .binding(binding.binding)
        .descriptor_type(binding.ty.into())
        .descriptor_count(binding.count)
        .stage_flags(stage_flags(&binding.stages))
}

fn binding_flags(binding: &SetBinding) -> vk::DescriptorBindingFlags {
    use vk::DescriptorBindingFlags as Flags;
    binding.flags.iter().fold(Flags::empty(), |all, flag| {
        all | match flag {
            Flag::PartiallyBound => Flags::PARTIALLY_BOUND,
            Flag::VariableDescriptorCount => Flags::VARIABLE_DESCRIPTOR_COUNT,
            Flag::UpdateAfterBind => Flags::UPDATE_AFTER_BIND,
        }
    })
}

fn stage_flags(stages: &[Stage]) -> vk::ShaderStageFlags {
    stages.iter().fold(vk::ShaderStageFlags::empty(), |all, &stage| all | stage.into())
}
