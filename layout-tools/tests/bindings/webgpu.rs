use stridewise_reflect::Reader;
use stridewise_reflect::Stage::{Fragment, Vertex};
use stridewise_tools::bindings::{Bindings, Options};

use super::{bindings, fragment, pipeline, types, wgsl};
use crate::assert_says;

const SPRITE: &str = "
struct Lights { ambient: vec4f, levels: array<f32> }
@group(0) @binding(0) var<uniform> offset: vec3f;
@group(0) @binding(1) var<storage> lights: Lights;
@group(0) @binding(2) var albedo: texture_2d_array<f32>;
@group(0) @binding(3) var linear: sampler;
@group(0) @binding(4) var heights: texture_2d<f32>;
@group(0) @binding(5) var depths: texture_depth_cube;
@group(0) @binding(6) var nearest: sampler;
@group(0) @binding(7) var compare: sampler_comparison;
@group(2) @binding(0) var ids: texture_storage_2d<r32uint, write>;
var<immediate> time: f32;

fn height() -> vec4f { return textureLoad(heights, vec2u(), 0); }
@vertex fn vs() -> @builtin(position) vec4f { return height() + offset.x + time; }
@fragment fn fs() -> @location(0) vec4f {
    textureStore(ids, vec2u(), vec4u());
    let depth = textureSample(depths, nearest, offset) + textureSampleCompare(depths, compare, offset, 0);
    return textureSample(albedo, linear, vec2f(), 0) * lights.ambient * depth;
}";

#[test]
fn entries_have_types_sizes_and_visibility() {
    let layout = wgsl(SPRITE).webgpu(&Options::new()).unwrap();
    let expected = [
        "uniform buffer, at least 12 bytes",
        "read-only-storage buffer, at least 32 bytes",
        "2d-array texture, float",
        "filtering sampler",
        "2d texture, unfilterable-float",
        "cube texture, depth",
        "non-filtering sampler",
        "comparison sampler",
        "2d storage texture, r32uint, write",
    ];
    assert_eq!(types(&layout), expected);
    let visibility = [0, 1, 4].map(|binding| &layout.groups[0].entries[binding].visibility[..]);
    assert_eq!(visibility, [&[Vertex, Fragment][..], &[Fragment], &[Vertex]]);
    assert_eq!((layout.groups.len(), layout.immediate_size), (3, 4));
    assert_eq!(layout.features, ["IMMEDIATES"]);
}

#[test]
fn options_say_what_the_shader_cannot() {
    let options = Options::new().dynamic_offset(0, 0).unfiltered(0, 2).unfiltered(0, 3);
    let types = types(&wgsl(SPRITE).webgpu(&options).unwrap());
    assert_eq!(types[0], "uniform buffer, at least 12 bytes, dynamic offset");
    assert_eq!(types[2..4], ["2d-array texture, unfilterable-float", "non-filtering sampler"]);
}

#[test]
fn spirv_and_glsl_sizes_are_padded_as_in_wgsl() {
    let particles = types(&bindings("particles.slang.spv").webgpu(&Options::new()).unwrap());
    assert_eq!(
        particles[..2],
        ["uniform buffer, at least 80 bytes", "storage buffer, at least 32 bytes"]
    );
    let shadow = fragment(
        "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;
        void main() { texture(sampler2DShadow(t, s), vec3(0)); }",
    );
    assert_eq!(
        types(&shadow.webgpu(&Options::new()).unwrap()),
        ["2d texture, depth", "comparison sampler"]
    );
}

#[test]
fn an_unbounded_array_is_refused_unless_native_arrays_are_chosen() {
    let wgsl = wgsl(
        "enable wgpu_binding_array;
        @group(1) @binding(0) var Textures: binding_array<texture_2d<f32>>;
        @fragment fn fs(@location(0) @interpolate(flat) i: u32) { _ = textureLoad(Textures[i], vec2u(), 0); }",
    );
    for scene in [bindings("scene.frag"), bindings("scene.hlsl.spv"), wgsl] {
        let error = scene.webgpu(&Options::new()).unwrap_err();
        assert_says(
            error,
            &["`Textures` is an unbounded array", "texture_2d_array", "wgpu_native"],
        );

        let layout = scene.webgpu(&Options::new().wgpu_native(true).unbounded_max(64)).unwrap();
        assert_eq!(layout.groups[1].entries[0].count, Some(64));
        let expected = [
            "PARTIALLY_BOUND_BINDING_ARRAY",
            "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING",
            "TEXTURE_BINDING_ARRAY",
        ];
        assert_eq!(layout.features, expected);
    }
}

#[test]
fn what_webgpu_lacks_is_refused() {
    for (name, text, cause) in [
        ("a.frag", "uniform sampler2D t;", "combined image sampler"),
        ("a.frag", "uniform textureBuffer t;", "texel buffer"),
        ("a.frag", "uniform texture1DArray t;", "shape of texture"),
        ("a.frag", "writeonly uniform image2D t;", "no format"),
        ("a.frag", "uniform U { vec4 x; } all[2];", "array of uniform buffers"),
        ("a.geom", "uniform sampler s;", "geometry stage"),
        (
            "a.frag",
            "uniform sampler s[2]; layout(binding = 1) uniform U { float x; };",
            "as `U` in a.frag:3",
        ),
        (
            "a.frag",
            "uniform texture2D a; layout(binding = 0) uniform texture3D b;",
            "(3d texture, float)",
        ),
    ] {
        let shader = pipeline(&[(name, &format!("layout(binding = 0) {text}"))]).unwrap();
        assert_says(shader.webgpu(&Options::new().wgpu_native(true)).unwrap_err(), &[cause]);
    }
    let writable = pipeline(&[("a.vert", "layout(binding = 0) buffer B { float x; };")]).unwrap();
    assert_says(writable.webgpu(&Options::new()).unwrap_err(), &["VERTEX_WRITABLE_STORAGE"]);
}

#[test]
fn entry_points_that_reuse_a_binding_are_chosen_between() {
    let text = "@group(0) @binding(0) var<uniform> a: f32;
        @group(0) @binding(0) var<storage> b: f32;
        @compute @workgroup_size(1) fn first() { _ = a; }
        @compute @workgroup_size(1) fn second() { _ = b; }";
    let module = Reader::new().interface_from_bytes("a.wgsl", text.as_bytes()).unwrap();
    assert_says(
        Bindings::new([module.clone()]).unwrap_err(),
        &["a.wgsl:1", "a.wgsl:2", "entry points"],
    );
    assert_eq!(
        Bindings::new([module.select(&["second"]).unwrap()]).unwrap().bindings()[0].name,
        "b"
    );
}

#[cfg(feature = "wgpu")]
#[test]
fn wgpu_has_every_feature_that_is_named() {
    let arrays =
        "enable wgpu_binding_array; enable wgpu_ray_query; enable wgpu_ray_query_vertex_return;
        struct S { x: f32 }
        @group(0) @binding(0) var<storage, read_write> a: binding_array<S>;
        @group(0) @binding(1) var b: binding_array<texture_storage_2d<r32uint, atomic>, 2>;
        @group(0) @binding(2) var c: binding_array<acceleration_structure<vertex_return>, 2>;
        @group(2) @binding(0) var d: texture_external;
        var<immediate> p: f32;
        @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(a[i].x + p + f32(textureDimensions(b[i]).x));
        }";
    let slots = "layout(set = 1, binding = 0) uniform sampler s;";
    let shaders = pipeline(&[("a.wgsl", arrays), ("a.mesh", slots), ("a.rgen", slots)]).unwrap();
    let layout = shaders.webgpu(&Options::new().wgpu_native(true)).unwrap();
    let features: wgpu_types::Features = layout.wgpu_features();
    assert_eq!((layout.features.len(), features.iter().count()), (15, 15));
}

#[cfg(feature = "wgpu")]
#[test]
fn entries_convert_to_wgpu() {
    use wgpu_types::{BindGroupLayoutEntry, BindingType, BufferBindingType, ShaderStages};
    let layout = wgsl(SPRITE).webgpu(&Options::new()).unwrap();
    let ty = BindingType::Buffer {
        ty: BufferBindingType::Storage { read_only: true },
        has_dynamic_offset: false,
        min_binding_size: 32.try_into().ok(),
    };
    let expected =
        BindGroupLayoutEntry { binding: 1, visibility: ShaderStages::FRAGMENT, ty, count: None };
    let entries: Vec<BindGroupLayoutEntry> = layout.groups[0].wgpu_entries();
    assert_eq!(entries[1], expected);
}

/// glslang 12 compiled it for Vulkan 1.2. Newer ones mark the variable too, as in `kinds.spv`.
#[test]
fn a_buffer_that_naga_takes_as_writable_is_laid_out_so() {
    let shader = bindings("read-only-members.spv");
    let layout = shader.webgpu(&Options::new().wgpu_native(true)).unwrap();
    assert_eq!(types(&layout), ["storage buffer, at least 16 bytes"]);
    assert_says(shader.webgpu(&Options::new()).unwrap_err(), &["members only", "Vulkan 1.0"]);
    assert_eq!(shader.vulkan(&Options::new()).unwrap().features, []);
}

/// naga's validator rejects each attribute without the capability that the feature gives it.
#[test]
fn coherent_and_volatile_buffers_need_their_features() {
    for attribute in ["coherent", "volatile"] {
        let shader = wgsl(&format!(
            "@group(0) @binding(0) @{attribute} var<storage, read_write> count: u32;
             @compute @workgroup_size(1) fn main() {{ count = 1; }}"
        ));
        let layout = shader.webgpu(&Options::new().wgpu_native(true)).unwrap();
        assert_eq!(layout.features, [format!("MEMORY_DECORATION_{}", attribute.to_uppercase())]);
    }
}
