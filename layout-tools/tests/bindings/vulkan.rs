use stridewise_tools::bindings::DescriptorType::*;
use stridewise_tools::bindings::Options;
use stridewise_tools::bindings::vulkan::Flag::*;
use stridewise_tools::bindings::vulkan::PipelineLayout;

use super::{bindings, fragment};
use crate::assert_says;

fn features(layout: &PipelineLayout) -> Vec<&str> {
    layout.features.iter().map(|feature| feature.name()).collect()
}

#[test]
fn the_scene_in_glsl_and_hlsl() {
    for fixture in ["scene.frag", "scene.frag.spv", "scene.hlsl.spv"] {
        let layout = bindings(fixture).vulkan(&Options::new().unbounded_max(1024)).unwrap();
        let [plain, bindless] = &layout.sets[..] else { panic!("{fixture}") };
        let types: Vec<_> =
            plain.bindings.iter().map(|item| (item.binding, item.ty, item.flags.len())).collect();
        assert_eq!(types, [(0, UniformBuffer, 0), (1, Sampler, 0)]);
        let [textures] = &bindless.bindings[..] else { panic!("{fixture}") };
        assert_eq!(
            (&*textures.name, textures.ty, textures.count),
            ("Textures", SampledImage, 1024)
        );
        assert_eq!(textures.flags, [PartiallyBound, VariableDescriptorCount]);
        assert_eq!([plain.variable_count(), bindless.variable_count()], [None, Some(1024)]);
        assert_eq!(layout.pool_sizes, [(Sampler, 1), (SampledImage, 1024), (UniformBuffer, 1)]);
        let expected = [
            "shaderSampledImageArrayDynamicIndexing",
            "runtimeDescriptorArray",
            "shaderSampledImageArrayNonUniformIndexing",
            "descriptorBindingPartiallyBound",
            "descriptorBindingVariableDescriptorCount",
        ];
        assert_eq!(features(&layout), expected, "{fixture}");
    }
}

const TWO_ARRAYS: &str = "layout(set = 1, binding = 0) uniform Frame { float time; };
    layout(set = 1, binding = 1) uniform texture2D textures[];
    layout(set = 1, binding = 5) buffer Mesh { float x; } meshes[];";

#[test]
fn only_the_highest_binding_has_a_variable_count() {
    let layout = fragment(TWO_ARRAYS).vulkan(&Options::new().binding_max(1, 5, 64)).unwrap();
    assert_eq!(layout.sets[0].bindings, []);
    let arrays = layout.sets[1].bindings[1..].iter().map(|item| (item.count, &item.flags[..]));
    let expected =
        [(4096, &[PartiallyBound][..]), (64, &[PartiallyBound, VariableDescriptorCount])];
    assert_eq!(arrays.collect::<Vec<_>>(), expected);
}

#[test]
fn flags_bring_their_features() {
    let options =
        Options::new().partially_bound(false).variable_count(false).update_after_bind(true);
    let layout = fragment(TWO_ARRAYS).vulkan(&options).unwrap();
    assert_eq!(layout.sets[1].bindings[2].flags, [UpdateAfterBind]);
    assert!(layout.sets[1].is_update_after_bind() && layout.sets[1].variable_count().is_none());
    let expected = [
        "fragmentStoresAndAtomics",
        "runtimeDescriptorArray",
        "descriptorBindingSampledImageUpdateAfterBind",
        "descriptorBindingStorageBufferUpdateAfterBind",
    ];
    assert_eq!(features(&layout), expected);
}

#[test]
fn capabilities_and_heaps_bring_their_features() {
    let of = |fixture| bindings(fixture).vulkan(&Options::new()).unwrap();
    assert!(features(&of("blocks.comp")).contains(&"bufferDeviceAddress"));
    assert!(features(&of("blocks.1.6.spv")).contains(&"bufferDeviceAddress"));
    for heap in ["heap.comp", "heap.spv"] {
        assert!(features(&of(heap)).contains(&"descriptorHeap") && of(heap).sets.is_empty());
    }
    let heap = "layout(descriptor_heap) buffer B { int x; } b[]; void main() { b[nonuniformEXT(b[0].x)]; }";
    let heap = fragment(heap).vulkan(&Options::new()).unwrap();
    assert!(features(&heap).contains(&"shaderStorageBufferArrayNonUniformIndexing"));
    assert!(features(&of("handles.spv")).contains(&"mutableDescriptorType"));
    assert_eq!(of("handles.spv").extensions(), [c"VK_EXT_mutable_descriptor_type"]);
}

#[test]
fn what_vulkan_forbids_is_refused() {
    let attachments = "layout(binding = 0, input_attachment_index = 0) uniform subpassInput a[];";
    let sized_too =
        "layout(binding = 0) uniform texture2D a[]; layout(binding = 0) uniform texture3D b[9];";
    let new = Options::new;
    for (text, options, cause) in [
        (TWO_ARRAYS, new().dynamic_offset(1, 0).update_after_bind(true), "dynamic buffer, `Frame`"),
        (TWO_ARRAYS, new().dynamic_offset(1, 5), "dynamic offset and a variable count"),
        (attachments, new().update_after_bind(true), "input attachments"),
        (TWO_ARRAYS, new().unbounded_max(0), "at least 1"),
        (sized_too, new().unbounded_max(8), "`b` is capped at 8 descriptors, but needs at least 9"),
        (TWO_ARRAYS, new().binding_max(1, 0, 8), "is not an unbounded array"),
        (TWO_ARRAYS, new().binding_max(3, 3, 8), "no shader declares it"),
        (TWO_ARRAYS, new().dynamic_offset(1, 1), "is not a buffer"),
    ] {
        assert_says(fragment(text).vulkan(&options).unwrap_err(), &[cause]);
    }
    let layout = fragment(TWO_ARRAYS).vulkan(&new().dynamic_offset(1, 0)).unwrap();
    assert_eq!(layout.sets[1].bindings[0].ty, UniformBufferDynamic);
}

/// The `bindless` example gives these to a driver and the validation layer.
#[cfg(feature = "ash")]
#[test]
fn ash_structures_are_chained_only_where_needed() {
    use ash::vk;
    let layout = bindings("scene.frag").vulkan(&Options::new().update_after_bind(true)).unwrap();
    let summary = |info: &vk::DescriptorSetLayoutCreateInfo<'_>| {
        (info.binding_count, info.p_next.is_null(), info.flags.as_raw())
    };
    assert_eq!(layout.sets[0].with_create_info(summary), (2, true, 0));
    let after_bind = vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL.as_raw();
    assert_eq!(layout.sets[1].with_create_info(summary), (1, false, after_bind));

    let (pool, handle) = Default::default();
    let is_chained = |set: usize| {
        layout.sets[set].with_allocate_info(pool, handle, None, |info| !info.p_next.is_null())
    };
    assert_eq!([is_chained(0), is_chained(1)], [Ok(false), Ok(true)]);
    let allocate = |count| layout.sets[1].with_allocate_info(pool, handle, Some(count), |_| ());
    allocate(4096).unwrap();
    assert_says(allocate(4097).unwrap_err(), &["set 1", "4097 descriptors", "capped at 4096"]);
    let create = |sets| layout.with_create_info(&vec![handle; sets], |info| info.set_layout_count);
    assert_eq!(create(2), Ok(2));
    assert_says(create(1).unwrap_err(), &["has 2 sets", "given 1"]);
    let pool = layout.with_pool_create_info(3, |info| {
        (info.max_sets, info.pool_size_count, info.flags.as_raw())
    });
    assert_eq!(pool, (6, 3, vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND.as_raw()));

    let features = layout.device_features().unwrap();
    assert_eq!(features.vulkan_1_2.runtime_descriptor_array, vk::TRUE);
    assert_eq!(features.vulkan_1_2.buffer_device_address, vk::FALSE);
    assert!(bindings("heap.spv").vulkan(&Options::new()).unwrap().device_features().is_err());
}

/// The validation layer rejects glslang's module for such a block without the feature.
#[test]
fn a_runtime_array_of_references_needs_the_feature_of_unbounded_arrays() {
    let needs_it = |length: &str| {
        let shader = fragment(&format!(
            "#extension GL_EXT_buffer_reference : require
             layout(buffer_reference) readonly buffer Mesh {{ uint count; }};
             layout(binding = 0) readonly buffer Scene {{ Mesh meshes[{length}]; }};"
        ));
        let features = shader.vulkan(&Options::new()).unwrap().features;
        features.iter().any(|feature| feature.name() == "runtimeDescriptorArray")
    };
    assert!(needs_it("") && !needs_it("4"));
}
