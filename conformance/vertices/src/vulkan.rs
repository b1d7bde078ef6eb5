//! Runs a case's vertex shader on Vulkan, with nothing rasterized.

use std::slice::from_ref;

use anyhow::{Result, anyhow, ensure};
use ash::{Device, vk};
use gpu_examples::{Buffer, Vulkan};
use harness::Tally;
use stridewise::VertexFormat;

use crate::Case;

pub fn open() -> Result<Vulkan> {
    let features = vk::PhysicalDeviceFeatures::default()
        .vertex_pipeline_stores_and_atomics(true)
        .shader_float64(true)
        .shader_int64(true);
    Vulkan::new(&[], &vk::PhysicalDeviceFeatures2::default().features(features))
}

pub fn unsupported(vulkan: &Vulkan, case: &Case) -> Option<vk::Format> {
    let attributes = case.buffers.iter().flat_map(|buffer| &buffer.for_vulkan);
    attributes.map(|attribute| attribute.format).find(|&format| {
        // SAFETY: the physical device is one of this instance.
        let properties = unsafe {
            vulkan.instance().get_physical_device_format_properties(vulkan.physical, format)
        };
        !properties.buffer_features.contains(vk::FormatFeatureFlags::VERTEX_BUFFER)
    })
}

/// Vulkan's name for each format, which covers those that the device lacks.
pub fn check_names(tally: &mut Tally) {
    let ours: Vec<_> = (0..=u8::MAX).filter_map(VertexFormat::from_code).collect();
    for format in crate::random::formats() {
        let (bits, encoding) = (format.bits, format.encoding.replace("float", "sfloat"));
        let channels: String =
            "RGBA".chars().take(format.len).map(|it| format!("{it}{bits}")).collect();
        let expected = match bits {
            10 => format!("A2B10G10R10_{encoding}_PACK32"),
            _ if format.name.ends_with("bgra") => format!("B8G8R8A8_{encoding}"),
            _ => format!("{channels}_{encoding}"),
        };
        let found = ours.iter().find(|it| it.to_string() == format.name);
        let found = found.map(|&it| format!("{:?}", vk::Format::from(it)));
        let is_right = found == Some(expected.to_uppercase());
        let outcome = is_right.then_some(()).ok_or_else(|| anyhow!("it is {found:?}"));
        tally.record("formats named as in Vulkan", || format.name.clone(), outcome);
    }
}

pub fn draw(vulkan: &Vulkan, case: &Case, spirv: &[u32]) -> Result<Vec<f32>> {
    let size = 4 * case.expected.len() as u64;
    let seen = Buffer::new(vulkan, size, vk::BufferUsageFlags::STORAGE_BUFFER)?;
    let mut buffers = Vec::new();
    for crate::Buffer { bytes, .. } in &case.buffers {
        let usage = vk::BufferUsageFlags::VERTEX_BUFFER;
        let mut buffer = Buffer::new(vulkan, bytes.len() as u64, usage)?;
        buffer.bytes_mut().copy_from_slice(bytes);
        buffers.push(buffer);
    }
    let handles: Vec<_> = buffers.iter().map(Buffer::handle).collect();

    let (device, ty) = (&vulkan.device, vk::DescriptorType::STORAGE_BUFFER);
    let graphics = vk::PipelineBindPoint::GRAPHICS;
    // SAFETY: each object is made from live ones and owned with its own destructor. They and the
    // buffers outlive `submit`, which waits for the draw.
    unsafe {
        let binding = vk::DescriptorSetLayoutBinding::default()
            .descriptor_type(ty)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::VERTEX);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(from_ref(&binding));
        let set_layout = device.create_descriptor_set_layout(&info, None)?;
        let set_layout = vulkan.own(set_layout, Device::destroy_descriptor_set_layout);
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(from_ref(&*set_layout));
        let layout = device.create_pipeline_layout(&info, None)?;
        let layout = vulkan.own(layout, Device::destroy_pipeline_layout);

        let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: 1 }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&info, None)?;
        let pool = vulkan.own(pool, Device::destroy_descriptor_pool);
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool);
        let sets = device.allocate_descriptor_sets(&info.set_layouts(from_ref(&*set_layout)))?;
        let range = [vk::DescriptorBufferInfo { buffer: seen.handle(), offset: 0, range: size }];
        let write = vk::WriteDescriptorSet::default().dst_set(sets[0]).descriptor_type(ty);
        device.update_descriptor_sets(&[write.buffer_info(&range)], &[]);

        let subpasses = [vk::SubpassDescription::default()];
        let info = vk::RenderPassCreateInfo::default().subpasses(&subpasses);
        let pass = vulkan.own(device.create_render_pass(&info, None)?, Device::destroy_render_pass);
        let info = vk::FramebufferCreateInfo::default().render_pass(*pass);
        let frame = device.create_framebuffer(&info.width(1).height(1).layers(1), None)?;
        let frame = vulkan.own(frame, Device::destroy_framebuffer);

        let info = vk::ShaderModuleCreateInfo::default().code(spirv);
        let module = device.create_shader_module(&info, None)?;
        let module = vulkan.own(module, Device::destroy_shader_module);
        let stage = vk::PipelineShaderStageCreateInfo::default();
        let stages = [stage.stage(vk::ShaderStageFlags::VERTEX).module(*module).name(c"main")];
        let bindings = case.buffers.each_ref().map(|buffer| buffer.binding);
        let attributes = case.buffers.each_ref().map(|buffer| &buffer.for_vulkan[..]).concat();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .rasterizer_discard_enable(true)
            .line_width(1.0);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .rasterization_state(&rasterization)
            .layout(*layout)
            .render_pass(*pass);
        let made = device.create_graphics_pipelines(Default::default(), &[info], None);
        let made = made.map_err(|(_, error)| anyhow!("{error}: {:?}", findings(vulkan)))?;
        let pipeline = vulkan.own(made[0], Device::destroy_pipeline);

        vulkan.submit(|commands| {
            let info = vk::RenderPassBeginInfo::default().render_pass(*pass).framebuffer(*frame);
            let info = info.render_area(vk::Extent2D { width: 1, height: 1 }.into());
            device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
            device.cmd_bind_pipeline(commands, graphics, *pipeline);
            device.cmd_bind_descriptor_sets(commands, graphics, *layout, 0, &sets, &[]);
            device.cmd_bind_vertex_buffers(commands, 0, &handles, &[0; 2]);
            device.cmd_draw(commands, 3, 1, 1, 1);
            device.cmd_end_render_pass(commands);
        })?;
    }
    let findings = findings(vulkan);
    ensure!(findings.is_empty(), "the validation layer reported {findings:?}");
    Ok(bytemuck::pod_collect_to_vec(seen.bytes()))
}

fn findings(vulkan: &Vulkan) -> Vec<String> {
    vulkan.take_findings().into_iter().map(|finding| finding.text).collect()
}
