use stridewise_reflect::Stage::{Fragment, Geometry, Vertex};
use stridewise_tools::bindings::DescriptorType::*;
use stridewise_tools::bindings::{Access, Count};

use super::{bindings, fragment, pipeline};
use crate::assert_says;

#[test]
fn stages_merge_into_the_binding_that_serves_all() {
    let merged = pipeline(&[
        ("a.frag", "layout(binding = 0) readonly buffer B { float x; } b[2];"),
        ("a.vert", "layout(binding = 0) writeonly buffer B { float x; } b[3];"),
    ]);
    let merged = merged.unwrap();
    let [binding] = merged.bindings() else { panic!() };
    assert_eq!((binding.count, binding.access), (Count::Fixed(3), Access::ReadWrite));
    assert_eq!(binding.stages, [Vertex, Fragment]);
}

#[test]
fn a_conflict_names_both_places() {
    for (first, second) in [
        ("uniform A { float x; } a", "uniform sampler2D b"),
        ("uniform texture2D a", "uniform sampler b"),
        ("uniform texture2D a[2]", "buffer B { float x; } b[2]"),
        ("uniform texture2D a[]", "buffer B { float x; } b"),
    ] {
        let [first, second] =
            [first, second].map(|text| format!("layout(set = 1, binding = 2) {text};"));
        let error =
            pipeline(&[("a.vert", &first), ("b.frag", &format!("\n{second}"))]).unwrap_err();
        assert_says(error, &["set 1 binding 2", "`a` in a.vert:3", "`b` in b.frag:4"]);
    }
}

#[test]
fn an_image_and_a_sampler_on_one_binding_are_combined() {
    let shader =
        fragment("layout(binding = 0) uniform texture2D t; layout(binding = 0) uniform sampler s;");
    assert_eq!(shader.bindings()[0].ty, CombinedImageSampler);
}

#[test]
fn arrays_that_share_a_binding_are_mutable_where_their_kinds_differ() {
    let heap = |other| {
        let (first, second) = (
            "layout(binding = 0) uniform texture2D a[];",
            format!("layout(binding = 0) {other} b[];"),
        );
        let merged = pipeline(&[("a.vert", first), ("a.frag", &second)]).unwrap();
        (merged.bindings()[0].ty, merged.bindings()[0].types.clone())
    };
    assert_eq!(heap("uniform texture3D"), (SampledImage, vec![SampledImage]));
    assert_eq!(heap("buffer B { float x; }"), (Mutable, vec![SampledImage, StorageBuffer]));

    let slang = bindings("handles.spv");
    let types: Vec<_> =
        slang.bindings().iter().map(|binding| (binding.binding, binding.ty)).collect();
    assert_eq!(types, [(0, Sampler), (2, Mutable)]);
}

#[test]
fn each_stage_is_in_one_push_constant_range() {
    let head = "layout(push_constant) uniform P { mat4 m; };";
    let tail = "#extension GL_EXT_shader_16bit_storage : require
        layout(push_constant) uniform P { layout(offset = 66) float16_t a; float16_t b; };";
    let merged = pipeline(&[("a.frag", tail), ("a.geom", head), ("a.vert", head)]).unwrap();
    let ranges =
        merged.push_constants().iter().map(|range| (range.offset, range.size, &range.stages[..]));
    assert_eq!(
        ranges.collect::<Vec<_>>(),
        [(0, 64, &[Vertex, Geometry][..]), (64, 8, &[Fragment])]
    );
}

#[test]
fn stages_that_read_a_block_differently_are_refused() {
    let of = |vertex: &str, fragment: &str| {
        pipeline(&[("vert_shader.vert", vertex), ("frag_shader.frag", fragment)])
    };
    for head in ["layout(binding = 0) uniform", "layout(push_constant) uniform"] {
        let [first, second] = ["mat4 view; vec4 tint;", "vec4 tint; mat4 view;"]
            .map(|members| format!("{head} Scene {{ {members} }};"));
        assert_says(
            of(&first, &second).unwrap_err(),
            &["vert_shader.vert:3", "frag_shader.frag:3"],
        );
        of(&first, &first).unwrap();
    }
    let array =
        |name, member| format!("layout(binding = 0) buffer {name} {{ {member} x; }} all[];");
    of(&array("Vertices", "vec4"), &array("Materials", "uint")).unwrap();
    of(&array("Items", "vec4"), &array("Items", "uint")).unwrap_err();
}

#[test]
fn only_the_blocks_of_one_pipeline_are_compared() {
    let declarations = "struct A { x: f32, y: u32 } struct B { y: u32, x: f32 }
        @group(0) @binding(0) var<uniform> a: A;
        @group(0) @binding(0) var<uniform> b: B;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4f(a.x); }";
    let with = |more: &str| pipeline(&[("a.wgsl", &format!("{declarations}{more}"))]);
    with("@fragment fn fs() { _ = b.x; }").unwrap_err();
    with("@fragment fn fs() { _ = a.x; }").unwrap();
    with("@compute @workgroup_size(1) fn step() { _ = b.x; }").unwrap();
}
