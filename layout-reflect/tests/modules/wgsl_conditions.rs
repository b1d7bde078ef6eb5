//! Conditions in WESL and naga_oil, and how those that nobody set are shown.

use stridewise_reflect::Reader;

use crate::{assert_says, outline};

const WESL: &str = "struct B {
    a: f32,
    @if(COAT && !THIN) coat: vec2f,
    @elif(SHEEN) sheen: vec4f,
    @else plain: f32,
}
@if(SHADOWS) { var<storage> shadows: array<f32, constants::CASCADES>; }
var<storage> b: B;
fn f() { @if(FOG) { _ = b; } }";

const OIL: &str = "struct B {
    a: f32,
#ifdef COAT
    coat: vec2f,
#else ifdef SHEEN
    sheen: vec4f,
#else
    plain: f32,
#endif
}
#ifdef SHADOWS
var<storage> shadows: array<f32, #{CASCADES}u>;
#endif
var<storage> b: B;
fn f() {
#ifdef FOG
    _ = b;
#endif
}";

fn read(source: &str, defines: &[(&str, &str)]) -> stridewise_reflect::Shader {
    let reader = defines.iter().fold(Reader::new(), |all, (name, value)| all.define(*name, value));
    reader.read_bytes("test.wgsl", source.as_bytes()).unwrap()
}

#[test]
fn the_first_branch_that_holds_is_taken() {
    for source in [WESL, OIL] {
        assert_eq!(outline(&read(source, &[]), "B"), "a@0 f32, plain@4 f32");
        assert_eq!(outline(&read(source, &[("SHEEN", "")]), "B"), "a@0 f32, sheen@16 vec4<f32>");
        let both = read(source, &[("SHEEN", ""), ("COAT", "")]);
        assert_eq!(outline(&both, "B"), "a@0 f32, coat@8 vec2<f32>");
    }
    assert_eq!(outline(&read(WESL, &[("COAT", "false")]), "B"), "a@0 f32, plain@4 f32");
}

#[test]
fn a_value_that_is_needed_is_asked_for() {
    for source in [WESL, OIL] {
        let error = read(source, &[("SHADOWS", "")]).block("shadows").map(drop).unwrap_err();
        assert_says(error, &["`CASCADES` has no value", "define"]);
        let shader = read(source, &[("SHADOWS", ""), ("CASCADES", "4")]);
        assert_eq!(outline(&shader, "shadows"), "@0 [4/4]f32");
    }
}

#[test]
fn a_comparison_with_no_value_is_not_guessed() {
    let source = "struct B {\n#if SLOTS >= 3\na: f32,\n#else\na: vec4f,\n#endif\n}
        var<storage> b: B; var<storage> other: f32;";
    assert_says(read(source, &[]).block("b").unwrap_err(), &["test.wgsl:2:", "SLOTS"]);
    assert_eq!(outline(&read(source, &[]), "other"), "@0 f32");
    assert_eq!(outline(&read(source, &[("SLOTS", "3")]), "B"), "a@0 f32");
    assert_eq!(outline(&read(source, &[("SLOTS", "2")]), "B"), "a@0 vec4<f32>");
}

#[test]
fn only_the_conditions_that_change_a_block_are_named() {
    for source in [WESL, OIL] {
        assert_eq!(read(source, &[]).conditions_of("B"), ["COAT", "SHEEN"]);
        assert_eq!(read(source, &[("!COAT", "")]).conditions_of("B"), ["SHEEN"]);
        assert_says(read(source, &[]).block("shadows").unwrap_err(), &["only where `SHADOWS`"]);
    }
    let glsl = "#version 450\nbuffer B {\n#ifdef COAT\nvec2 coat;\n#endif\nfloat a; };
        void main() {\n#ifdef FOG\n#endif\n}";
    let shader = Reader::new().read_bytes("test.comp", glsl.as_bytes()).unwrap();
    assert_eq!(shader.conditions_of("B"), ["COAT"]);
}

#[test]
fn a_define_that_nearly_spells_a_condition_stops_the_check() {
    for source in [WESL, OIL] {
        let error = read(source, &[("SHENE", "")]).find("B").map(drop).unwrap_err();
        assert_says(error, &["`SHENE`", "`SHEEN`", "!SHEEN"]);
        assert!(read(source, &[("SHENE", ""), ("!SHEEN", "")]).find("B").is_ok());
        // It does not bear on this block.
        assert!(read(source, &[("SHADOW", "")]).find("B").is_ok());
        assert!(read(source, &[("UNRELATED", "")]).find("B").is_ok());
    }
}

#[test]
fn a_condition_that_only_binds_a_struct_does_not_change_it() {
    let source = "struct Node { a: vec3f }
        @if(CULL) @group(0) @binding(0) var<storage> nodes: array<Node>;";
    assert_eq!(read(source, &[]).conditions_of("Node"), [""; 0]);
    // A whole block may be longer than its struct, and an element may not.
    let source = format!("{source} @group(0) @binding(1) var<uniform> root: Node;");
    assert_eq!(read(&source, &[]).conditions_of("Node"), ["CULL"]);
}
