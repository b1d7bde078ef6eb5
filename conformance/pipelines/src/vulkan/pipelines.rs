//! A pipeline, or a library that is part of one, for each entry point.

use std::ffi::CString;
use std::slice;

use anyhow::Result;
use ash::vk;
use gpu_examples::Vulkan;
use stridewise::reflect::Stage;

use crate::case::Module;

type StageInfo<'a> = vk::PipelineShaderStageCreateInfo<'a>;
type Made = Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>;

/// `VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT`.
const WITH_HEAP: vk::PipelineCreateFlags2KHR = vk::PipelineCreateFlags2KHR::from_raw(1 << 36);

/// Gives the number of pipelines. A shader that uses a descriptor heap has no `layout`.
///
/// # Safety
///
/// `layout` must be alive, and the validation layer on.
pub unsafe fn create(
    vulkan: &Vulkan,
    layout: Option<vk::PipelineLayout>,
    modules: &[Module],
) -> Result<usize> {
    let (mut owned, mut entry_points) = (Vec::new(), Vec::new());
    for module in modules.iter().filter(|module| !module.spirv.is_empty()) {
        let info = vk::ShaderModuleCreateInfo::default().code(&module.spirv);
        // SAFETY: the layer validates the code, and the module is owned with its own destructor.
        let handle = unsafe {
            let handle = vulkan.device.create_shader_module(&info, None)?;
            owned.push(vulkan.own(handle, ash::Device::destroy_shader_module));
            handle
        };
        for (name, stage) in &module.entry_points {
            entry_points.push((*stage, handle, CString::new(name.as_str())?));
        }
    }
    let of = |wanted: &dyn Fn(Stage) -> bool| -> Vec<StageInfo<'_>> {
        let chosen = entry_points.iter().filter(|(stage, ..)| wanted(*stage));
        chosen
            .map(|(stage, module, name)| {
                StageInfo::default().stage((*stage).into()).module(*module).name(name)
            })
            .collect()
    };

    let maker = Maker { vulkan, layout };
    let mut made = Vec::new();
    made.extend(of(&|stage| stage == Stage::Compute).into_iter().map(|stage| maker.compute(stage)));
    for stage in of(&|stage| stage == Stage::Fragment) {
        made.push(maker.graphics(&[stage])?);
    }
    let after_vertex = of(&|stage| Stage::Vertex < stage && stage < Stage::Fragment);
    for stage in of(&|stage| stage == Stage::Vertex) {
        made.push(maker.graphics(&[&[stage], &after_vertex[..]].concat())?);
    }
    let task = of(&|stage| stage == Stage::Task);
    for stage in of(&|stage| stage == Stage::Mesh) {
        made.push(maker.graphics(&[&task[..task.len().min(1)], &[stage]].concat())?);
    }
    let rays = of(&|stage| stage >= Stage::Raygen);
    made.extend((!rays.is_empty()).then(|| maker.ray_tracing(&rays)));

    for pipeline in made.iter().flatten().flatten() {
        // SAFETY: it was never used.
        unsafe { vulkan.device.destroy_pipeline(*pipeline, None) };
    }
    made.iter().try_for_each(|one| one.as_ref().map(drop).map_err(|(_, error)| *error))?;
    Ok(made.len())
}

/// Its layout is alive, and the layer stops a call whose arguments are invalid.
struct Maker<'a> {
    vulkan: &'a Vulkan,
    layout: Option<vk::PipelineLayout>,
}

impl Maker<'_> {
    fn compute(&self, stage: StageInfo<'_>) -> Made {
        let mut flags = vk::PipelineCreateFlags2CreateInfoKHR::default().flags(WITH_HEAP);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage);
        let info = match self.layout {
            Some(layout) => info.layout(layout),
            None => info.push_next(&mut flags),
        };
        // SAFETY: `info` points to locals and to live objects.
        unsafe { self.vulkan.device.create_compute_pipelines(Default::default(), &[info], None) }
    }

    /// A library of the fragment stage, or of the stages before rasterization.
    fn graphics(&self, stages: &[StageInfo<'_>]) -> Result<Made> {
        use vk::GraphicsPipelineLibraryFlagsEXT as Part;
        let is_fragment = stages[0].stage == vk::ShaderStageFlags::FRAGMENT;
        let part =
            if is_fragment { Part::FRAGMENT_SHADER } else { Part::PRE_RASTERIZATION_SHADERS };
        let mut part = vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(part);

        let attachment = vk::AttachmentDescription::default()
            .format(vk::Format::R8G8B8A8_UNORM)
            .samples(vk::SampleCountFlags::TYPE_1)
            .initial_layout(vk::ImageLayout::GENERAL)
            .final_layout(vk::ImageLayout::GENERAL);
        let inputs =
            [vk::AttachmentReference { attachment: 0, layout: vk::ImageLayout::GENERAL }; 4];
        let subpass = vk::SubpassDescription::default().input_attachments(&inputs);
        let pass = vk::RenderPassCreateInfo::default()
            .attachments(slice::from_ref(&attachment))
            .subpasses(slice::from_ref(&subpass));

        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let tessellation =
            vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let device = &self.vulkan.device;
        // SAFETY: each info points to locals and to live objects, and the pass is owned with its own
        // destructor.
        unsafe {
            let pass = device.create_render_pass(&pass, None)?;
            let pass = self.vulkan.own(pass, ash::Device::destroy_render_pass);
            let info = vk::GraphicsPipelineCreateInfo::default()
                .flags(vk::PipelineCreateFlags::LIBRARY_KHR)
                .stages(stages)
                .dynamic_state(&dynamic)
                .viewport_state(&viewport)
                .rasterization_state(&rasterization)
                .tessellation_state(&tessellation)
                .multisample_state(&samples)
                .layout(self.layout.unwrap_or_default())
                .render_pass(*pass)
                .push_next(&mut part);
            let flags = vk::PipelineCreateFlags2KHR::LIBRARY | WITH_HEAP;
            let mut flags = vk::PipelineCreateFlags2CreateInfoKHR::default().flags(flags);
            let info = if self.layout.is_some() { info } else { info.push_next(&mut flags) };
            Ok(device.create_graphics_pipelines(Default::default(), &[info], None))
        }
    }

    /// A library, which needs no ray generation shader.
    fn ray_tracing(&self, stages: &[StageInfo<'_>]) -> Made {
        use vk::{RayTracingShaderGroupTypeKHR as Type, ShaderStageFlags as Flags};
        let group = |(at, stage): (u32, &StageInfo<'_>)| {
            let group = vk::RayTracingShaderGroupCreateInfoKHR::default()
                .ty(Type::TRIANGLES_HIT_GROUP)
                .general_shader(vk::SHADER_UNUSED_KHR)
                .closest_hit_shader(vk::SHADER_UNUSED_KHR)
                .any_hit_shader(vk::SHADER_UNUSED_KHR)
                .intersection_shader(vk::SHADER_UNUSED_KHR);
            match stage.stage {
                Flags::CLOSEST_HIT_KHR => group.closest_hit_shader(at),
                Flags::ANY_HIT_KHR => group.any_hit_shader(at),
                Flags::INTERSECTION_KHR => {
                    group.ty(Type::PROCEDURAL_HIT_GROUP).intersection_shader(at)
                }
                _ => group.ty(Type::GENERAL).general_shader(at),
            }
        };
        let groups: Vec<_> = (0..).zip(stages).map(group).collect();
        let interface = vk::RayTracingPipelineInterfaceCreateInfoKHR::default()
            .max_pipeline_ray_payload_size(256)
            .max_pipeline_ray_hit_attribute_size(32);
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .flags(vk::PipelineCreateFlags::LIBRARY_KHR)
            .stages(stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(1)
            .library_interface(&interface)
            .layout(self.layout.unwrap_or_default());
        let functions = ash::khr::ray_tracing_pipeline::Device::new(
            self.vulkan.instance(),
            &self.vulkan.device,
        );
        // SAFETY: `info` points to locals and to live objects. A device without the extension has
        // refused the modules by now.
        unsafe {
            functions.create_ray_tracing_pipelines(
                Default::default(),
                Default::default(),
                &[info],
                None,
            )
        }
    }
}
