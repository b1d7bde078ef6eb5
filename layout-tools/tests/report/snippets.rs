use stridewise_core::layout::Language::{Glsl, Wgsl};
use stridewise_reflect::Reader;
use stridewise_tools::report::{SourceText, snippet};

#[test]
fn the_language_is_told_by_the_words() {
    for (text, language) in [
        ("", Glsl),
        ("float a; // note: metres", Glsl),
        ("#extension GL_EXT_scalar_block_layout : require", Glsl),
        ("int f(int x) { switch (x) { case 1: return 2; } }", Glsl),
        ("struct Light { Color c; };", Glsl),
        ("a: f32", Wgsl),
        ("/* uniform float */ struct Light { position: vec3f }", Wgsl),
        ("var<uniform> buffer: mat4x4f;", Wgsl),
        ("#import a::b\nfn main() {}", Wgsl),
    ] {
        assert_eq!(snippet::language(text), language, "{text}");
    }
}

#[test]
fn members_after_directives_keep_their_lines() {
    let reader = Reader::new().without_disk().file("light.h", "struct Light { vec3 position; };");
    for text in [
        "#define N \\\n 4\nfloat a[N];",
        "#include \"light.h\"\n\nLight a;",
        "// Optional.\n#ifndef B\nfloat a;\n#endif\nfloat b;",
    ] {
        let shader = reader.read_bytes("typed", &snippet::glsl(text.as_bytes())).unwrap();
        assert_eq!(shader.blocks()[0].layout.members()[0].origin.line, 3, "{text}");
    }
}

#[test]
fn a_member_is_found_among_its_namesakes() {
    let text = "\r\nstruct A { x x; }; /* x */ float y[x], x;";
    let source = SourceText::new(Glsl, text);
    assert_eq!(source.member(2, "A", "x"), Some(15..16));
    assert_eq!(source.member(2, "Block", "x"), Some(41..42));
    assert_eq!(source.member(1, "A", "x"), None);
    assert_eq!((source.line(1), source.line(3), source.line_of(2)), (Some(0..0), None, 2));
}
