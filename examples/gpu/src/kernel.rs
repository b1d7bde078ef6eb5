use anyhow::Result;
use ash::vk;

use crate::{Owned, Vulkan};

/// A compute shader whose resources are all in set 0.
pub struct Kernel<'a> {
    /// The pipeline.
    pub pipeline: Owned<'a, vk::Pipeline>,
    /// The pipeline's layout.
    pub layout: Owned<'a, vk::PipelineLayout>,
    /// The layout of set 0.
    pub set_layout: Owned<'a, vk::DescriptorSetLayout>,
    /// The type of each binding, from binding 0 on.
    pub bindings: Vec<vk::DescriptorType>,
    vulkan: &'a Vulkan,
}

impl<'a> Kernel<'a> {
    /// The entry point `main` of `spirv`, with one buffer of each type in `bindings`. `flags` are
    /// empty, or `DESCRIPTOR_BUFFER_EXT` for a kernel that the caller binds and dispatches.
    pub fn new(
        vulkan: &'a Vulkan,
        spirv: &[u32],
        bindings: &[vk::DescriptorType],
        flags: vk::PipelineCreateFlags,
    ) -> Result<Self> {
        Self::specialized(vulkan, spirv, bindings, flags, &vk::SpecializationInfo::default())
    }

    /// As [`new`](Self::new), with values for the shader's specialization constants.
    pub fn specialized(
        vulkan: &'a Vulkan,
        spirv: &[u32],
        bindings: &[vk::DescriptorType],
        flags: vk::PipelineCreateFlags,
        constants: &vk::SpecializationInfo<'_>,
    ) -> Result<Self> {
        let device = &vulkan.device;
        let entry = |(binding, &ty)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(ty)
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::COMPUTE)
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
        if flags.contains(vk::PipelineCreateFlags::DESCRIPTOR_BUFFER_EXT) {
            info.flags = vk::DescriptorSetLayoutCreateFlags::DESCRIPTOR_BUFFER_EXT;
        }
        // SAFETY: each object is made from live ones, and is owned with its own destructor.
        unsafe {
            let set_layouts = [device.create_descriptor_set_layout(&info, None)?];
            let set_layout = vulkan.own(set_layouts[0], ash::Device::destroy_descriptor_set_layout);
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts);
            let layout = device.create_pipeline_layout(&info, None)?;
            let layout = vulkan.own(layout, ash::Device::destroy_pipeline_layout);
            let pipeline = vulkan.specialized_pipeline(spirv, *layout, flags, constants)?;
            Ok(Self { pipeline, layout, set_layout, bindings: bindings.to_vec(), vulkan })
        }
    }

    /// Runs `groups` workgroups through a descriptor set that holds `buffers`, and waits.
    ///
    /// # Safety
    ///
    /// The buffers must be alive, and no slice of their bytes may be held across the call.
    pub unsafe fn run(
        &self,
        buffers: &[vk::DescriptorBufferInfo],
        dynamic_offsets: &[u32],
        groups: u32,
    ) -> Result<()> {
        // SAFETY: the caller vouches for the buffers, and the pool outlives the work.
        unsafe {
            let (_pool, set) = self.descriptor_set(buffers)?;
            self.vulkan.submit(|commands| {
                let (device, point) = (&self.vulkan.device, vk::PipelineBindPoint::COMPUTE);
                device.cmd_bind_pipeline(commands, point, *self.pipeline);
                let layout = *self.layout;
                device.cmd_bind_descriptor_sets(
                    commands,
                    point,
                    layout,
                    0,
                    &[set],
                    dynamic_offsets,
                );
                device.cmd_dispatch(commands, groups, 1, 1);
            })
        }
    }

    /// A set that holds `buffers`, and the pool that it lives in.
    ///
    /// # Safety
    ///
    /// The buffers must be alive.
    pub unsafe fn descriptor_set(
        &self,
        buffers: &[vk::DescriptorBufferInfo],
    ) -> Result<(Owned<'a, vk::DescriptorPool>, vk::DescriptorSet)> {
        assert_eq!(buffers.len(), self.bindings.len(), "each binding needs a buffer");
        let device = &self.vulkan.device;
        let size = |&ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 };
        let sizes: Vec<_> = self.bindings.iter().map(size).collect();
        let set_layouts = [*self.set_layout];
        // SAFETY: the pool has room for the one set, and the caller vouches for the buffers.
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None)?;
            let pool = self.vulkan.own(pool, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(*pool)
                .set_layouts(&set_layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];
            for (binding, buffer) in buffers.chunks(1).enumerate() {
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(set)
                    .dst_binding(binding as u32)
                    .descriptor_type(self.bindings[binding])
                    .buffer_info(buffer);
                device.update_descriptor_sets(&[write], &[]);
            }
            Ok((pool, set))
        }
    }
}

impl Vulkan {
    /// A pipeline for the entry point `main` of `spirv`.
    ///
    /// # Safety
    ///
    /// `layout` must be alive, and must have all that the shader uses.
    pub unsafe fn compute_pipeline(
        &self,
        spirv: &[u32],
        layout: vk::PipelineLayout,
        flags: vk::PipelineCreateFlags,
    ) -> Result<Owned<'_, vk::Pipeline>> {
        // SAFETY: it asks of `layout` what this function asks of its caller.
        unsafe { self.specialized_pipeline(spirv, layout, flags, &Default::default()) }
    }

    /// # Safety
    ///
    /// As for [`compute_pipeline`](Self::compute_pipeline).
    unsafe fn specialized_pipeline(
        &self,
        spirv: &[u32],
        layout: vk::PipelineLayout,
        flags: vk::PipelineCreateFlags,
        constants: &vk::SpecializationInfo<'_>,
    ) -> Result<Owned<'_, vk::Pipeline>> {
        // SAFETY: the module lives until the pipeline is made, and the caller vouches for `layout`.
        unsafe {
            let info = vk::ShaderModuleCreateInfo::default().code(spirv);
            let module = self.device.create_shader_module(&info, None)?;
            let module = self.own(module, ash::Device::destroy_shader_module);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(*module)
                .specialization_info(constants)
                .name(c"main");
            let info =
                vk::ComputePipelineCreateInfo::default().flags(flags).stage(stage).layout(layout);
            let made =
                self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            Ok(self.own(made.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
        }
    }
}
