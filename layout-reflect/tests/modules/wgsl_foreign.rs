//! Template engines and private preprocessors, and the size of immediates.

use stridewise_core::compare::Usage;

use crate::{assert_says, outline, project};

const LIGHT: &str = "struct Light { position: vec3f, range: f32 }";
const BUFFER: &str = "@group(0) @binding(0) var<uniform> light: Light;";
const EXPECTED: &str = "position@0 vec3<f32>, range@12 f32";

fn light(main: &str) -> Result<String, stridewise_reflect::Error> {
    let reader = project(&[("main.wgsl", main), ("lib/light.wgsl", LIGHT)]);
    let shader = reader.package("my-engine", "lib").read("main.wgsl")?;
    shader.block("light")?;
    Ok(outline(&shader, "light"))
}

#[test]
fn a_template_includes_a_file_once() {
    for include in [
        r#"{{include "lib/light.wgsl"}}"#,
        r#"{{ include "lib/light.wgsl" }} {{include "my-engine/light.wgsl"}}"#,
        r#"{% include "lib/light.wgsl" %}"#,
        r#"#include "my-engine/light.wgsl""#,
    ] {
        assert_eq!(light(&format!("{include}\n{BUFFER}")).unwrap(), EXPECTED, "{include}");
    }
    let error = light(&format!("{{{{include \"gone.wgsl\"}}}}\n{BUFFER}")).unwrap_err();
    assert_says(error, &["main.wgsl:1", "cannot find `gone.wgsl`"]);
}

#[test]
fn no_other_tag_of_a_template_is_guessed_at() {
    for declaration in [
        "struct Light { a: array<vec4f, {{count}}> }",
        "struct Light { a: f32,\n{{include \"lib/light.wgsl\"}}\n}",
        "struct Light { a: f32,\n{{#if wide}}\nb: f32,\n{{/if}}\n}",
        "{% if wide %}\nstruct Light { a: f32 }\n{% endif %}",
    ] {
        assert_says(light(&format!("{declaration}\n{BUFFER}")).unwrap_err(), &["main.wgsl:"]);
    }
}

#[test]
fn an_unknown_directive_matters_only_to_what_may_need_it() {
    assert_eq!(light(&format!("#use Mode\n{LIGHT}\n#use FLAGS\n{BUFFER}")).unwrap(), EXPECTED);
    for declaration in [
        "#use Limits\nstruct Light { a: array<vec4f, Limits_MOST> }",
        "#use Flags\nstruct Light { a: f32,\n#ifdef WIDE\nb: f32,\n#endif\n}",
        "#define A\n#ifdef A\n#use B\nstruct Light { a: f32 }\n#endif",
        "#use struct\nLight { a: f32 }",
    ] {
        let error = light(&format!("{declaration}\n{BUFFER}")).unwrap_err();
        assert_says(error, &["`#use` is not a directive that is known here"]);
    }
    let error = light(&format!("struct Light {{ a: f32,\n#use Rest\n}}\n{BUFFER}")).unwrap_err();
    assert_says(error, &["main.wgsl:2", "`use`"]);
}

/// naga's `ImmediateSlots`, which wgpu wants set before a draw, leave padding out.
#[test]
fn immediates_need_no_tail_padding() {
    for (space, usage) in
        [("var<immediate>", Usage::Members), ("@group(0) @binding(0) var<uniform>", Usage::Whole)]
    {
        let source = format!("struct Line {{ color: vec4f, width: f32 }} {space} line: Line;");
        let shader = project(&[("main.wgsl", &source)]).read("main.wgsl").unwrap();
        let found = shader.find("Line").unwrap();
        assert_eq!(found.iter().map(|declared| declared.usage).collect::<Vec<_>>(), [usage]);
    }
}

#[test]
fn a_name_is_not_blamed_on_one_of_several_missing_files() {
    let error = light(&format!("#include \"bump.wgsl\"\n{BUFFER}")).unwrap_err();
    assert!(error.message().starts_with("cannot find `bump.wgsl`"), "{error}");
    assert!(error.message().ends_with("; `Light` may be declared there"), "{error}");
    let source = format!("#include \"bump.wgsl\"\n#include \"light.wgsl\"\n{BUFFER}");
    assert_says(light(&source).unwrap_err(), &["there, or in one other part that cannot be read"]);
}

#[test]
fn the_keywords_of_draft_wgsl_mean_what_their_successors_do() {
    let declare = |alias: &str, constant: &str| {
        let types = format!("{constant} N = 3u; {alias} Ids = array<vec4<u32>, N>;");
        light(&format!("{types} struct Light {{ ids: Ids, color: vec3<f32> }}\n{BUFFER}"))
    };
    assert_eq!(declare("type", "let").unwrap(), declare("alias", "const").unwrap());

    // The draft's `@stride` would move elements, so it must not be passed over.
    let strided = "struct Light { ids: @stride(32) array<vec4<u32>, 4> }";
    assert_says(light(&format!("{strided}\n{BUFFER}")).unwrap_err(), &["main.wgsl:1"]);
}
