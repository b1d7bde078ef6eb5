//! WebGPU rejects a filtering sampler for a depth, integer or unfilterable texture.

use stridewise_tools::bindings::Options;

use crate::{assert_says, bindings, fragment, pipeline, types, wgsl};

#[test]
fn a_gather_from_integers_needs_a_non_filtering_sampler() {
    for fixture in ["integer-gather.comp", "integer-gather.spv"] {
        let layout = bindings(fixture).webgpu(&Options::new()).unwrap();
        assert_eq!(types(&layout)[..2], ["2d texture, uint", "non-filtering sampler"], "{fixture}");
    }
}

#[test]
fn pairs_are_followed_through_parameters_one_call_at_a_time() {
    for fixture in ["samplers.frag", "samplers.spv"] {
        let layout = bindings(fixture).webgpu(&Options::new().unfiltered(0, 3)).unwrap();
        let expected = [
            "2d texture, float",
            "2d texture, uint",
            "2d texture, depth",
            "2d texture, unfilterable-float",
            "filtering sampler",
            "non-filtering sampler",
            "non-filtering sampler",
            "non-filtering sampler",
            "comparison sampler",
        ];
        assert_eq!(types(&layout), expected, "{fixture}");
    }
}

#[test]
fn an_unfiltered_texture_takes_its_sampler_along() {
    let shader = wgsl(
        "@group(0) @binding(0) var heights: texture_2d<f32>;
        @group(0) @binding(1) var nearest: sampler;
        @fragment fn fs() { _ = textureSample(heights, nearest, vec2f()); }",
    );
    let layout = shader.webgpu(&Options::new().unfiltered(0, 0)).unwrap();
    assert_eq!(types(&layout), ["2d texture, unfilterable-float", "non-filtering sampler"]);
}

#[test]
fn a_sampler_that_compares_only_sometimes_is_refused() {
    let shader = fragment(
        "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;
        void main() { texture(sampler2DShadow(t, s), vec3(0)); texture(sampler2D(t, s), vec2(0)); }",
    );
    shader.vulkan(&Options::new()).unwrap();
    assert_says(
        shader.webgpu(&Options::new()).unwrap_err(),
        &["`s`", "with and without comparison"],
    );
}

#[test]
fn calls_that_multiply_or_recur_are_followed_once() {
    let mut text =
        "layout(binding = 0) uniform utexture2D t; layout(binding = 1) uniform sampler s;
        void f0(utexture2D a, sampler b) { textureGather(usampler2D(a, b), vec2(0)); f0(a, b); }"
            .to_owned();
    for level in 1..=200 {
        let inner = format!("f{}(a, b);", level - 1);
        text += &format!("void f{level}(utexture2D a, sampler b) {{ {inner} {inner} }}");
    }
    let layout = fragment(&(text + "void main() { f200(t, s); }")).webgpu(&Options::new());
    assert_eq!(types(&layout.unwrap())[1], "non-filtering sampler");
}

#[test]
fn a_stage_that_only_declares_a_texture_has_no_say_in_its_type() {
    let header = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;";
    let fragment = format!("{header} void main() {{ texture(sampler2DShadow(t, s), vec3(0)); }}");
    let shaders = pipeline(&[("a.vert", header), ("a.frag", &fragment)]).unwrap();
    let layout = shaders.webgpu(&Options::new()).unwrap();
    assert_eq!(types(&layout), ["2d texture, depth", "comparison sampler"]);
}
