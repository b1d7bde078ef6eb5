//! The features and limits to ask a device for. The values are from the Vulkan specification and
//! wgpu's source, and `conformance/pipelines` hands them to both.

use stridewise_reflect::Reader;
use stridewise_tools::bindings::{Bindings, Options};

use crate::{SHADERS, assert_says, bindings, fragment, pipeline, wgsl};

fn vulkan_features(bindings: &Bindings) -> Vec<&'static str> {
    let layout = bindings.vulkan(&Options::new()).unwrap();
    layout.features.iter().map(|feature| feature.name()).collect()
}

#[test]
fn a_writable_resource_needs_its_stages_stores() {
    for (file, expected) in [
        ("a.frag", &["fragmentStoresAndAtomics"][..]),
        ("a.vert", &["vertexPipelineStoresAndAtomics"]),
        ("a.geom", &["geometryShader", "vertexPipelineStoresAndAtomics"]),
        ("a.tese", &["tessellationShader", "vertexPipelineStoresAndAtomics"]),
        ("a.comp", &[]),
    ] {
        for resource in ["buffer B { float x; }", "uniform image2D i", "uniform imageBuffer i"] {
            let of = |access| {
                let format = if resource.contains("image") { ", r32f" } else { "" };
                let text = format!("layout(binding = 0{format}) {access} {resource};");
                vulkan_features(&pipeline(&[(file, &text)]).unwrap())
            };
            assert_eq!([of(""), of("writeonly")], [expected; 2], "{file} {resource}");
            assert!(!of("readonly").iter().any(|feature| feature.contains("Stores")));
        }
    }
}

#[test]
fn a_block_needs_the_features_of_its_numbers_and_offsets() {
    let extensions = "#extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require\n";
    for (head, members, expected) in [
        ("layout(scalar, binding = 0) buffer", "vec3 a; vec3 b;", &["scalarBlockLayout"][..]),
        ("layout(scalar, binding = 0) buffer", "vec3 a[];", &["scalarBlockLayout"]),
        ("layout(scalar, binding = 0) buffer", "float a; vec3 b; vec2 c[2];", &[]),
        ("layout(std430, binding = 0) uniform", "float a[2];", &["uniformBufferStandardLayout"]),
        ("layout(std430, binding = 0) uniform", "mat2 a;", &["uniformBufferStandardLayout"]),
        ("layout(std430, binding = 0) uniform", "vec4 a[2]; float b;", &[]),
        ("layout(binding = 0) uniform", "float16_t a;", &["uniformAndStorageBuffer16BitAccess"]),
        (
            "layout(binding = 0) buffer",
            "uint8_t a;",
            &["storageBuffer8BitAccess", "uniformAndStorageBuffer8BitAccess"],
        ),
        ("layout(push_constant) uniform", "u8vec4 a;", &["storagePushConstant8"]),
        ("layout(binding = 0) buffer", "double a; uint64_t b;", &["shaderFloat64", "shaderInt64"]),
    ] {
        let text = format!("{extensions}{head} B {{ {members} }};");
        assert_eq!(
            vulkan_features(&pipeline(&[("a.comp", &text)]).unwrap()),
            expected,
            "{members}"
        );
    }
}

#[test]
fn extensions_come_with_those_they_depend_on() {
    let of = |fixture| bindings(fixture).vulkan(&Options::new()).unwrap().extensions();
    let heap = [
        c"VK_EXT_descriptor_heap",
        c"VK_KHR_maintenance5",
        c"VK_KHR_dynamic_rendering",
        c"VK_KHR_shader_untyped_pointers",
    ];
    assert_eq!(of("heap.spv"), heap);
    let rays =
        [c"VK_KHR_acceleration_structure", c"VK_KHR_deferred_host_operations", c"VK_KHR_ray_query"];
    assert_eq!(of("kinds.spv"), rays);
}

#[test]
fn immediates_take_their_whole_type() {
    let layout = bindings("immediate.wgsl").webgpu(&Options::new()).unwrap();
    assert_eq!(layout.immediate_size, 32);
    assert_eq!(Vec::from_iter(layout.limits.iter()), [("max_immediate_size", 32)]);

    let pushed = |members| fragment(&format!("layout(push_constant) uniform P {{ {members} }};"));
    let from_glsl = pushed("vec4 color; float scale;");
    assert_eq!(from_glsl.webgpu(&Options::new()).unwrap().immediate_size, 32);
    assert_eq!(from_glsl.push_constants()[0].size, 20);
    assert_says(pushed("vec4 a[2];").webgpu(&Options::new()).unwrap_err(), &["`P` holds an array"]);
}

#[test]
fn a_storage_format_brings_its_feature_or_is_refused() {
    const ADAPTER: &str = "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES";
    for (arguments, expected, is_on_the_web) in [
        ("rgba8unorm, write", &[][..], true),
        ("r32float, read_write", &[], true),
        ("bgra8unorm, write", &["BGRA8UNORM_STORAGE"], true),
        ("rgba8unorm, read_write", &[ADAPTER], false),
        ("r8unorm, write", &[ADAPTER], false),
        ("rgba16unorm, write", &["TEXTURE_FORMAT_16BIT_NORM"], false),
        ("rgba16unorm, read_write", &[ADAPTER, "TEXTURE_FORMAT_16BIT_NORM"], false),
    ] {
        let shader = wgsl(&format!(
            "@group(0) @binding(0) var t: texture_storage_2d<{arguments}>;
            @compute @workgroup_size(1) fn main() {{ _ = textureDimensions(t); }}"
        ));
        assert_eq!(shader.webgpu(&Options::new().wgpu_native(true)).unwrap().features, expected);
        match shader.webgpu(&Options::new()) {
            Ok(_) => assert!(is_on_the_web, "{arguments}"),
            Err(error) => assert_says(error, &["`t` needs", expected[0], "--native"]),
        }
    }
}

#[test]
fn what_a_module_declares_for_other_pipelines_still_needs_its_feature() {
    let shader = wgsl(
        "enable f16; var<immediate> unused: f32;
        @group(0) @binding(0) var<storage> halves: vec2h;
        @compute @workgroup_size(1) fn main() {}",
    );
    let layout = shader.webgpu(&Options::new()).unwrap();
    assert_eq!(
        (&layout.features[..], layout.immediate_size),
        (&["IMMEDIATES", "SHADER_F16"][..], 0)
    );
}

#[test]
fn limits_are_listed_only_above_their_defaults() {
    let limits = |count: u32, more: &str| {
        let buffer = |at| format!("layout(binding = {at}) buffer B{at} {{ float x{at}; }};");
        let text = (0..count).map(buffer).collect::<String>() + more;
        let layout = fragment(&text).webgpu(&Options::new().wgpu_native(true)).unwrap();
        Vec::from_iter(layout.limits.iter())
    };
    assert_eq!(limits(8, ""), []);
    assert_eq!(
        limits(9, ""),
        [("max_storage_buffers_in_fragment_stage", 9), ("max_storage_buffers_per_shader_stage", 9)]
    );
    let expected = [
        ("max_bind_groups", 5),
        ("max_binding_array_elements_per_shader_stage", 3),
        ("max_binding_array_sampler_elements_per_shader_stage", 3),
    ];
    assert_eq!(limits(0, "layout(set = 4, binding = 0) uniform sampler s[3];"), expected);
}

#[cfg(feature = "wgpu")]
#[test]
fn limits_that_default_to_zero_get_wgpus_own_minimums() {
    let world = "layout(binding = 0) uniform accelerationStructureEXT world;";
    let shaders = pipeline(&[("a.rgen", world), ("a.mesh", "")]).unwrap();
    let layout = shaders.webgpu(&Options::new().wgpu_native(true)).unwrap();
    let minimums = wgpu_types::Limits::default()
        .using_minimum_supported_acceleration_structure_values()
        .using_minimum_supported_ray_tracing_pipeline_values()
        .using_recommended_minimum_mesh_shader_values();
    let expected = wgpu_types::Limits {
        max_buffers_and_acceleration_structures_per_shader_stage: 28,
        ..minimums
    };
    assert_eq!(expected, layout.wgpu_limits());
}

#[test]
fn a_wgsl_array_of_read_only_images_needs_stores_as_naga_writes_it() {
    let shader = wgsl(
        "enable wgpu_binding_array;
        @group(0) @binding(0) var all: binding_array<texture_storage_2d<r32float, read>, 2>;
        @fragment fn main() { _ = textureLoad(all[0], vec2u()); }",
    );
    assert_eq!(vulkan_features(&shader), ["fragmentStoresAndAtomics"]);
}

/// DXC and Slang declare some that no resource shows, as for an input attachment.
#[test]
fn a_declared_image_capability_needs_its_feature() {
    let plain = std::fs::read(format!("{SHADERS}/integer-gather.spv")).unwrap();
    for (capability, feature) in [
        (27, "shaderStorageImageMultisample"),
        (45, "imageCubeArray"),
        (55, "shaderStorageImageReadWithoutFormat"),
        (56, "shaderStorageImageWriteWithoutFormat"),
    ] {
        let instruction = [2_u32 << 16 | 17, capability].map(u32::to_le_bytes);
        let module = [&plain[..20], instruction.as_flattened(), &plain[20..]].concat();
        let interface = Reader::new().interface_from_bytes("a.spv", &module).unwrap();
        assert_eq!(vulkan_features(&Bindings::new([interface]).unwrap()), [feature]);
    }
}
