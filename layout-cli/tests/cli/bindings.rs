//! The layouts themselves are tested in `layout-reflect`.

use serde_json::Value;

use crate::{Project, assert_mentions};

fn scene() -> Project {
    let vertex = "#version 430
        layout(binding = 0) uniform Scene { vec4 tint; } scene;
        layout(push_constant) uniform Push { vec2 at; } push;
        void main() { gl_Position = scene.tint + push.at.x; }";
    let fragment = "#version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform Scene { vec4 tint; } scene;
        layout(binding = 1) uniform sampler Linear;
        layout(set = 1, binding = 0) uniform texture2D Textures[];
        layout(location = 0) flat in uint material;
        layout(location = 0) out vec4 color;
        void main() {
            color = scene.tint * texture(sampler2D(Textures[nonuniformEXT(material)], Linear), vec2(0));
        }";
    let passes = "@group(0) @binding(0) var<uniform> a: f32;
        @group(0) @binding(0) var<storage> b: array<vec3f>;
        @compute @workgroup_size(1) fn first() { _ = a; }
        @compute @workgroup_size(1) fn second() { _ = b[0]; }";
    Project::with(&[("scene.vert", vertex), ("scene.frag", fragment), ("passes.wgsl", passes)])
}

#[test]
fn json_keeps_its_format() {
    let samples: Value = serde_json::from_str(include_str!("bindings.json")).unwrap();
    for target in ["vulkan", "metal", "webgpu"] {
        let line = "bindings scene.vert scene.frag --unbounded-max 1024 --native --json --target";
        let output = scene().run(&format!("{line} {target}")).succeeded();
        assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), samples[target], "{target}");
    }
}

#[test]
fn each_target_has_a_table() {
    let vulkan = scene().run("bindings scene.vert scene.frag").succeeded();
    let textures = "0 Textures sampled_image 4096 read fragment unbounded, partially_bound";
    assert_mentions(&vulkan, &["1 read vertex, fragment", "set 1, allocated with", textures]);
    let metal = scene().run("bindings scene.frag --target metal").succeeded();
    assert_mentions(&metal, &["buffer(1) Textures 1:0 argument buffer, 8 bytes per descriptor"]);
    let webgpu = scene().run("bindings passes.wgsl --target webgpu --entry second").succeeded();
    assert_mentions(&webgpu, &["0 b read-only-storage buffer, at least 16 bytes compute"]);
}

#[test]
fn options_reach_the_layout() {
    let options = "--unbounded-max 8 --unbounded-max 1:0=16 --no-partially-bound \
        --no-variable-count --update-after-bind --dynamic 0:0";
    let output = scene().run(&format!("bindings scene.frag {options}")).succeeded();
    assert_mentions(
        &output,
        &["16 read fragment unbounded, update_after_bind", "uniform_buffer_dynamic"],
    );
    assert_mentions(&scene().run("bindings scene.frag --dynamic 3").failed(2), &["such as 1:0"]);
}

#[test]
fn refusals_fail() {
    for (line, wanted) in [
        ("scene.frag --target webgpu", "`Textures` is an unbounded array"),
        ("passes.wgsl", "`a` in passes.wgsl:1 (uniform buffer) and `b` in passes.wgsl:2"),
        ("passes.wgsl --entry third", "`first`, `second`"),
    ] {
        assert_mentions(&scene().run(&format!("bindings {line}")).failed(1), &[wanted]);
    }
}
