//! Structs that no buffer holds. GLSL's offsets are those of glslang for a block of the struct.

use stridewise_core::layout::RuleSet;

use crate::{assert_says, members, project};

#[test]
fn a_wgsl_header_has_its_structs() {
    let source = "struct Light { range: f32, position: vec3f } struct Local { lit: bool }";
    let shader = project(&[("types.wgsl", source)]).read("types.wgsl").unwrap();
    assert!(shader.is_header());
    let light = shader.find("Light").unwrap()[0].layout;
    assert_eq!(members(&shader, light), "range@0 f32, position@16 vec3<f32>");
    assert_says(shader.find("Local").unwrap_err(), &["types.wgsl:1:", "bool"]);
    assert_says(shader.find("Lamp").unwrap_err(), &["`Light`, `Local`"]);
}

#[test]
fn a_glsl_struct_takes_the_rules_of_what_it_is_held_against() {
    let source = "struct Mesh { float lod[2]; vec3 centre; };";
    let shader = project(&[("mesh.h", source)]).read("mesh.h").unwrap();
    for (rules, expected) in [
        (RuleSet::Std140, "lod@0 [2/16]float, centre@32 vec3"),
        (RuleSet::Std430, "lod@0 [2/4]float, centre@16 vec3"),
        (RuleSet::Scalar, "lod@0 [2/4]float, centre@8 vec3"),
    ] {
        let found = shader.find_under(rules, "Mesh".into()).unwrap();
        assert_eq!(members(&shader, found[0].layout), expected);
    }
}

#[test]
fn a_struct_that_a_block_holds_keeps_that_layout() {
    let source =
        "#version 450\nstruct Mesh { float lod[2]; }; layout(std140) uniform B { Mesh mesh; };";
    let shader = project(&[("a.vert", source)]).read("a.vert").unwrap();
    let found = shader.find_under(RuleSet::Std430, "Mesh".into()).unwrap();
    assert_eq!(members(&shader, found[0].layout), "lod@0 [2/16]float");
}

#[test]
fn a_struct_that_a_refused_glsl_block_may_hold_is_not_guessed() {
    let source =
        "#version 450\nstruct Mesh { float lod[2]; }; layout(shared) uniform B { Mesh mesh; };";
    let shader = project(&[("a.vert", source)]).read("a.vert").unwrap();
    assert!(shader.find("Mesh").is_err());
}
