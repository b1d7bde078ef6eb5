use stridewise_core::layout::{Language, RuleSet};
use stridewise_reflect::{Reader, Shader};
use stridewise_tools::report::View;
use stridewise_tools::rust::{self, Options};
use testkit::Generator;

use crate::glsl;

fn first(shader: &Shader) -> View<'_> {
    View::new(shader, &shader.blocks()[0])
}

#[test]
fn rust_follows_the_rules_that_are_shown() {
    let shader = glsl("buffer B { float a[2]; float b; };");
    let (view, options) = (first(&shader), Options::new());
    let whole = rust::source(std::slice::from_ref(&shader), &options).unwrap();
    assert!(whole.starts_with(&view.rust(&options).unwrap()));
    let other = view.under(RuleSet::Std140).unwrap().rust(&options).unwrap();
    assert!(other.contains(r#"Std140::offset_of::<B>("b") == 32"#), "{other}");
}

#[test]
fn a_declaration_keeps_the_binding_and_the_access() {
    let shader = glsl("layout(set = 1, binding = 2) readonly buffer AllLights { vec4 colors[]; };");
    let wgsl = first(&shader).declaration(Language::Wgsl).unwrap();
    assert!(wgsl.starts_with("struct AllLights {"), "{wgsl}");
    assert!(wgsl.ends_with("@group(1) @binding(2)\nvar<storage, read> all_lights: AllLights;\n"));
}

#[test]
fn a_wgsl_uniform_is_std140_where_that_has_its_bytes() {
    let source = b"@group(0) @binding(0) var<uniform> input: mat4x4f;";
    let shader = Reader::new().read_bytes("a.wgsl", source).unwrap();
    let text = first(&shader).declaration(Language::Glsl).unwrap();
    assert!(text.starts_with("layout(std140, binding = 0) uniform"), "{text}");
    assert!(text.contains("mat4 input_data;"), "{text}");
}

#[test]
fn other_strides_are_refused() {
    let shader = glsl("uniform U { float a[4]; };");
    let error = first(&shader).declaration(Language::Wgsl).unwrap_err();
    assert!(error.message().starts_with("`U.a` cannot be declared in WGSL"), "{error}");
}

#[test]
fn declarations_are_read_back_with_the_same_offsets() {
    let places = |view: &View<'_>| {
        let members = view.table(usize::MAX).lines.into_iter().filter_map(|line| {
            let member = line.member.filter(|member| !member.name.starts_with("_pad"))?;
            Some((member.path, line.offset))
        });
        members.collect::<Vec<_>>()
    };
    let (mut generator, mut declared) = (Generator::new(5, testkit::Options::default()), [0, 0]);
    for _ in 0..100 {
        let block = generator.block();
        let shader = glsl(&block.glsl_block("buffer"));
        for rules in RuleSet::ALL {
            let Ok(view) = first(&shader).under(rules) else { continue };
            for (at, (language, name)) in
                [(Language::Glsl, "a.glsl"), (Language::Wgsl, "a.wgsl")].into_iter().enumerate()
            {
                let Ok(text) = view.declaration(language) else { continue };
                let again = Reader::new().read_bytes(name, text.as_bytes()).unwrap();
                assert_eq!(places(&first(&again)), places(&view), "{rules:?}\n{text}");
                declared[at] += 1;
            }
        }
    }
    assert!(declared[0] >= 300 && declared[1] >= 50, "{declared:?}");
}
