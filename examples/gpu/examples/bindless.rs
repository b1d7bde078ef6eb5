//! Builds a pipeline from a shader's reflected bindings alone, on a device with only the features
//! that they list. Each invocation then reads another texture of an unbounded array.

use std::slice;

use anyhow::{Context, Result, ensure};
use ash::{Device, vk};
use gpu_examples::{Buffer, Owned, Vulkan};
use stridewise::prelude::*;
use stridewise::reflect::Reader;
use stridewise::reflect::bindings::vulkan::PipelineLayout;
use stridewise::reflect::bindings::{Bindings, Options};

const SHADER: &[u8] = include_bytes!("../shaders/bindless.comp.spv");

#[derive(Std430)]
#[layout(shader = "shaders/bindless.comp.spv")]
struct Pick {
    slot: u32,
    shade: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/bindless.comp.spv")]
struct Push {
    scale: f32,
}

/// The array's slots that hold a texture, whose shade is its slot. The rest stay unwritten.
const FILLED: [u32; 4] = [0, 3, 17, 200];
/// The slot that each invocation reads.
const PICKED: [u32; 8] = [200, 3, 3, 0, 17, 200, 0, 17];
/// How much of the array's cap of 1024 is allocated.
const ALLOCATED: u32 = 201;

fn main() -> Result<()> {
    let interface = Reader::new().interface_from_bytes("bindless.comp.spv", SHADER)?;
    let layout = Bindings::new([interface])?.vulkan(&Options::new().unbounded_max(1024))?;
    let vulkan = Vulkan::new(&layout.extensions(), &layout.device_features()?.chain())?;
    println!("{vulkan}\n");
    for feature in &layout.features {
        println!("enabled {}", feature.name());
    }

    println!("\nslot  shade");
    for Pick { slot, shade } in run(&vulkan, &layout)? {
        println!("{slot:>4}  {shade:>5}");
        ensure!(shade.round() == slot as f32, "slot {slot} gave another texture's shade");
    }
    vulkan.finish()
}

fn run(vulkan: &Vulkan, layout: &PipelineLayout) -> Result<Vec<Pick>> {
    let device = &vulkan.device;
    let bytes = Std430::to_vec(&Vec::from(PICKED.map(|slot| Pick { slot, shade: -1.0 })));
    let mut picks = Buffer::new(vulkan, bytes.len() as u64, vk::BufferUsageFlags::STORAGE_BUFFER)?;
    picks.bytes_mut().copy_from_slice(&bytes);
    let textures = FILLED.iter().map(|&slot| Texture::new(vulkan, slot as f32 / 255.0));
    let textures = textures.collect::<Result<Vec<_>>>()?;
    let spirv = ash::util::read_spv(&mut std::io::Cursor::new(SHADER))?;

    // SAFETY: each object is made from live ones, is owned with its own destructor, and outlives
    // the work, which `submit` waits for.
    unsafe {
        let mut owned_layouts = Vec::new();
        for set in &layout.sets {
            let made =
                set.with_create_info(|info| device.create_descriptor_set_layout(info, None))?;
            owned_layouts.push(vulkan.own(made, Device::destroy_descriptor_set_layout));
        }
        let set_layouts: Vec<_> = owned_layouts.iter().map(|owned| **owned).collect();
        let made = layout
            .with_create_info(&set_layouts, |info| device.create_pipeline_layout(info, None))??;
        let pipeline_layout = vulkan.own(made, Device::destroy_pipeline_layout);
        let pipeline = vulkan.compute_pipeline(&spirv, *pipeline_layout, Default::default())?;

        let made =
            layout.with_pool_create_info(1, |info| device.create_descriptor_pool(info, None))?;
        let pool = vulkan.own(made, Device::destroy_descriptor_pool);
        let mut sets = Vec::new();
        for (set, &set_layout) in layout.sets.iter().zip(&set_layouts) {
            sets.extend(set.with_allocate_info(*pool, set_layout, Some(ALLOCATED), |info| {
                device.allocate_descriptor_sets(info)
            })??);
        }

        let sampler = device.create_sampler(&vk::SamplerCreateInfo::default(), None)?;
        let sampler = vulkan.own(sampler, Device::destroy_sampler);
        let buffer_info = [picks.range(0, vk::WHOLE_SIZE).buffer_info(picks.handle())?];
        let sampler_info = [vk::DescriptorImageInfo::default().sampler(*sampler)];
        let image_infos: Vec<_> = textures.iter().map(Texture::info).collect();
        let mut writes = vec![
            write_to("Picks", layout, &sets)?.buffer_info(&buffer_info),
            write_to("nearest", layout, &sets)?.image_info(&sampler_info),
        ];
        for (slot, info) in FILLED.into_iter().zip(image_infos.chunks(1)) {
            writes.push(
                write_to("textures", layout, &sets)?.dst_array_element(slot).image_info(info),
            );
        }
        device.update_descriptor_sets(&writes, &[]);

        let (push, range) = (Std430::to_vec(&Push { scale: 255.0 }), &layout.push_constants[0]);
        vulkan.submit(|commands| {
            let (point, stage) = (vk::PipelineBindPoint::COMPUTE, range.stages[0].into());
            device.cmd_bind_pipeline(commands, point, *pipeline);
            device.cmd_bind_descriptor_sets(commands, point, *pipeline_layout, 0, &sets, &[]);
            device.cmd_push_constants(commands, *pipeline_layout, stage, range.offset, &push);
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
    }
    Ok(Std430::read(picks.bytes())?)
}

/// The set, binding and type of the resource that the shader calls `name`.
fn write_to<'a>(
    name: &str,
    layout: &PipelineLayout,
    sets: &[vk::DescriptorSet],
) -> Result<vk::WriteDescriptorSet<'a>> {
    let write = layout.sets.iter().zip(sets).find_map(|(set, &handle)| {
        let binding = set.bindings.iter().find(|binding| binding.name == name)?;
        let write = vk::WriteDescriptorSet::default().dst_set(handle).dst_binding(binding.binding);
        Some(write.descriptor_type(binding.ty.into()))
    });
    write.with_context(|| format!("the shader has no `{name}`"))
}

/// One texel of one shade of red.
struct Texture<'a> {
    view: Owned<'a, vk::ImageView>,
    _image: Owned<'a, vk::Image>,
    _memory: Owned<'a, vk::DeviceMemory>,
}

impl<'a> Texture<'a> {
    const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
    const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
        aspect_mask: vk::ImageAspectFlags::COLOR,
        base_mip_level: 0,
        level_count: 1,
        base_array_layer: 0,
        layer_count: 1,
    };

    fn new(vulkan: &'a Vulkan, red: f32) -> Result<Self> {
        let device = &vulkan.device;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(Self::FORMAT)
            .extent(vk::Extent3D { width: 1, height: 1, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST);
        // SAFETY: the memory has the size and a type that the image asks for, and is bound before
        // the image is viewed or cleared.
        unsafe {
            let image = vulkan.own(device.create_image(&info, None)?, Device::destroy_image);
            let needs = device.get_image_memory_requirements(*image);
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(needs.memory_type_bits.trailing_zeros());
            let memory = vulkan.own(device.allocate_memory(&info, None)?, Device::free_memory);
            device.bind_image_memory(*image, *memory, 0)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(*image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(Self::FORMAT)
                .subresource_range(Self::WHOLE);
            let view =
                vulkan.own(device.create_image_view(&info, None)?, Device::destroy_image_view);

            vulkan.submit(|commands| {
                let (general, all) =
                    (vk::ImageLayout::GENERAL, vk::PipelineStageFlags::ALL_COMMANDS);
                let barrier = |old_layout| {
                    let barrier = vk::ImageMemoryBarrier::default()
                        .image(*image)
                        .subresource_range(Self::WHOLE)
                        .old_layout(old_layout)
                        .new_layout(general)
                        .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
                        .dst_access_mask(
                            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
                        );
                    device.cmd_pipeline_barrier(
                        commands,
                        all,
                        all,
                        Default::default(),
                        &[],
                        &[],
                        &[barrier],
                    );
                };
                barrier(vk::ImageLayout::UNDEFINED);
                let color = vk::ClearColorValue { float32: [red, 0.0, 0.0, 1.0] };
                device.cmd_clear_color_image(
                    commands,
                    *image,
                    general,
                    &color,
                    slice::from_ref(&Self::WHOLE),
                );
                barrier(general);
            })?;
            Ok(Self { view, _image: image, _memory: memory })
        }
    }

    fn info(&self) -> vk::DescriptorImageInfo {
        vk::DescriptorImageInfo::default()
            .image_view(*self.view)
            .image_layout(vk::ImageLayout::GENERAL)
    }
}
