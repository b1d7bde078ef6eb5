//! A device with the features that we list, and only those others that the suite or the code needs.

use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use anyhow::{Error, Result};
use ash::vk;
use gpu_examples::{Instance, Vulkan};
use stridewise::reflect::bindings::vulkan::{DeviceFeatures, Feature, PipelineLayout};

use crate::case::Case;

/// The structure of `VK_EXT_descriptor_heap` or `VK_KHR_shader_untyped_pointers`, which are newer
/// than ash. Ours is the first feature of each.
#[repr(C)]
struct NewerFeatures {
    s_type: vk::StructureType,
    p_next: *mut c_void,
    features: [vk::Bool32; 2],
}

// SAFETY: it starts with a type and a link, as every structure of a chain does.
unsafe impl vk::ExtendsPhysicalDeviceFeatures2 for NewerFeatures {}

const NEWER: [(Feature, i32); 2] =
    [(Feature::DescriptorHeap, 1_000_135_009), (Feature::ShaderUntypedPointers, 1_000_387_000)];

pub fn open(instance: &Rc<Instance>, layout: &PipelineLayout, case: &Case) -> Result<Vulkan> {
    let mut known = layout.clone();
    known.features.retain(|&feature| NEWER.iter().all(|newer| newer.0 != feature));
    let mut features = known.device_features()?;
    for module in &case.modules {
        capabilities(&module.spirv)
            .for_each(|it| enable_for_code(it, case.is_fixture, &mut features));
    }
    let newer = NEWER.iter().filter(|(feature, _)| layout.features.contains(feature));
    let newer = newer.map(|&(_, number)| NewerFeatures {
        s_type: vk::StructureType::from_raw(number),
        p_next: ptr::null_mut(),
        features: [vk::TRUE, vk::FALSE],
    });
    let mut newer: Vec<_> = newer.collect();

    // Libraries let each stage be a pipeline without a partner that matches its inputs.
    let mut libraries = vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT::default()
        .graphics_pipeline_library(true);
    let mut extensions = layout.extensions();
    extensions
        .extend([ash::khr::pipeline_library::NAME, ash::ext::graphics_pipeline_library::NAME]);
    let mut chain = features.chain().push_next(&mut libraries);
    // SPIR-V 1.6 gives the size of a workgroup by id.
    let mut sizes_by_id = vk::PhysicalDeviceMaintenance4Features::default().maintenance4(true);
    if case.needs_vulkan_1_3() {
        chain = chain.push_next(&mut sizes_by_id);
    }
    for structure in &mut newer {
        chain = chain.push_next(structure);
    }
    Vulkan::on(instance.clone(), &extensions, &chain)
}

pub fn is_lacking(error: &Error) -> bool {
    let (text, absent) = (error.to_string(), vk::Result::ERROR_FEATURE_NOT_PRESENT.to_string());
    text.contains(": it lacks ") || text.contains(&absent)
}

/// The operands of the `OpCapability` instructions, which come first.
fn capabilities(spirv: &[u32]) -> impl Iterator<Item = u32> {
    const OP_CAPABILITY: u32 = 2 << 16 | 17;
    let instructions = spirv.get(5..).unwrap_or_default().as_chunks::<2>().0.iter();
    instructions.take_while(|words| words[0] == OP_CAPABILITY).map(|words| words[1])
}

/// What arithmetic and built-in variables need, which is no part of a layout.
fn enable_for_code(capability: u32, is_fixture: bool, all: &mut DeviceFeatures) {
    let feature = match capability {
        9 => &mut all.vulkan_1_2.shader_float16,
        22 => &mut all.core.shader_int16,
        39 => &mut all.vulkan_1_2.shader_int8,
        _ if !is_fixture => return,
        10 => &mut all.core.shader_float64,
        11 => &mut all.core.shader_int64,
        4427 => &mut all.vulkan_1_1.shader_draw_parameters,
        _ => return,
    };
    *feature = vk::TRUE;
}
