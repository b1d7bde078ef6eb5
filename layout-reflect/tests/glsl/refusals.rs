//! What is illegal, up to the driver or disputed.

use stridewise_reflect::{Reader, Target};

use crate::{error_of, offsets, read, try_read};

const PRELUDE: &str = "#version 460
layout(local_size_x = 8, local_size_x_id = 0) in;
layout(constant_id = 1) const int SPEC = 7; const int COPY = SPEC; int variable = 2;
";

/// A declaration of `B`, the text at fault, and words of the message.
#[rustfmt::skip]
const BLOCKS: &[(&str, &str, &str)] = &[
    ("buffer B { uint a; layout(align = 64) uint b; };", "align", "offset 64 by the language but 4"),
    ("layout(align = 16) buffer B { uint a; uint b; };", "align", "offset 16 by the language but 4"),
    ("layout(std430) buffer; buffer B { int a; layout(align = 8) int b; };", "align", "only a default"),
    ("layout(std430) buffer B { layout(align = 12) int a; };", "align", "power of two"),
    ("layout(std430) buffer B { uint a; layout(offset = 4) uvec2 b; };", "offset", "alignment, 8"),
    ("buffer B { vec2 a; layout(offset = 8) vec3 b; };", "offset", "alignment, 16"),
    ("buffer B { layout(offset = -4) int a; };", "offset", "is -4"),
    ("buffer B { layout(offset) int a; };", "offset", "needs a value"),
    ("buffer B { layout(offset = SPEC * 4) int a; };", "offset", "specialization"),
    ("buffer B { vec4 a; layout(offset = 8) int b; };", "b", "overlaps `a`"),
    ("buffer B { layout(offset = 4) int a, b; };", "b", "overlaps `a`"),
    ("buffer B { layout(offset = 8) int a; layout(offset = 0) vec2 b; int c; };", "c", "overlaps `a`"),
    ("buffer B { layout(offset = 64) int a; layout(offset = 0) int b[]; };", "b", "has no end"),
    ("layout(push_constant, offset = 32) uniform B { uint a; };", "offset", "on a member"),
    ("struct S { int n; float a[]; }; buffer B { S s[]; };", "[", "array's element"),
    ("buffer B { float a[2][]; };", "a", "inner dimension"),
    ("buffer B { uint a[]; uint b; };", "[", "not the block's last member"),
    ("uniform B { uint a[]; };", "[", "only a `buffer` block"),
    ("layout(push_constant) uniform B { uint a[]; };", "[", "only a `buffer` block"),
    ("buffer B { uint a[SPEC + 1]; uint b; };", "a", "offset 32 by the language but 4"),
    ("buffer B { uint a[COPY]; uint b; };", "a", "specialization constant"),
    ("buffer B { uint a[gl_WorkGroupSize.x]; uint b; };", "a", "specialization constant"),
    ("struct S { int a[SPEC * 2]; }; buffer B { S s[]; };", "s", "stride 56 by the language but 4"),
    ("layout(shared) uniform B { int a; };", "shared", "`shared`"),
    ("layout(packed) buffer; buffer B { int a; };", "packed", "`packed`"),
    ("layout(std430) uniform B { int a; };", "std430", "needs an extension"),
    ("layout(scalar) buffer B { int a; };", "scalar", "needs an extension"),
    ("buffer B { layout(std140) int a; };", "std140", "own packing"),
    ("struct S { layout(row_major) mat2 a; }; buffer B { S s; };", "row_major", "struct's member"),
    ("layout(PACKING) buffer B { int a; };", "PACKING", "not a known layout qualifier"),
    ("layout(push_constant) buffer B { int a; };", "push_constant", "of a buffer block"),
    ("SLOT(0) buffer B { int a; };", "SLOT", "not a known qualifier"),
    ("PACKED buffer B { int a; };", "PACKED", "not a known qualifier"),
    ("buffer B { ROW_MAJOR mat2 a; };", "ROW_MAJOR", "not a known qualifier"),
    ("buffer B { vector<float, 5> a; };", "vector", "no known layout"),
    ("buffer B { coopmat<float, 3, 8, 8, 0> a; };", "coopmat", "no known layout"),
    ("uniform B { sampler2D a; };", "sampler2D", "no known layout"),
    ("struct S { S again; }; buffer B { S s; };", "S", "not declared"),
    ("buffer B { int a; float a; };", "a", "two members"),
    ("buffer B { int a; } x; buffer B { int a; } y;", "B", "two buffer blocks"),
    ("buffer B { };", "}", "expected a type"),
    ("buffer B { int a };", "}", "expected `;`"),
    ("buffer B { int a[N]; }; const int N = 2;", "N", "declared before"),
    ("buffer B { int a[variable]; };", "variable", "not a constant integer"),
    ("buffer B { int a[2.0]; };", "2.0", "not a constant integer"),
    ("buffer B { int a[0]; };", "0", "length is 0"),
    ("buffer B { int a[65536 * 32768]; };", "65536", "length is -2147483648"),
    ("buffer B { int a[4294967297]; };", "4294967297", "32 bits"),
    ("buffer B { int a[gl_MaxDrawBuffers]; };", "gl_MaxDrawBuffers", "up to the compiler"),
    ("buffer B { int a[1 / 0]; };", "/", "divides by zero"),
    ("buffer B { int a[-7 % 4 + 9]; };", "%", "undefined"),
    ("buffer B { int a[1 << 32]; };", "<<", "undefined"),
    ("buffer B { int a[uint(-2.0)]; };", "uint", "out of range"),
    ("buffer B { int a[int(round(2.5))]; };", "round", "either way"),
    ("buffer B { int a[int(16777217.0) & 3]; };", "int", "32-bit floats"),
    ("buffer B { int a[ivec2(1)[2]]; };", "[", "out of range"),
    ("buffer B { int a[mine(2)]; };", "mine", "not a built-in function"),
];

#[test]
fn a_bad_block_is_refused_alone() {
    for &(declaration, at_fault, words) in BLOCKS {
        let shader = read(&format!(
            "{PRELUDE}{declaration}\nlayout(std430) buffer Good {{ int x; vec2 y; }} good;"
        ));
        assert_eq!(offsets(&shader, "Good"), [0, 8], "{declaration}");
        let error = shader.block("B").expect_err(declaration);
        let location = error.location().unwrap();
        assert!(error.message().contains(words), "{error}");
        assert_eq!((&*location.file, location.line), ("test.comp", 4), "{error}");
        assert_eq!(location.excerpt, declaration);
        assert_eq!(&location.excerpt[location.highlight.clone()], at_fault, "{error}");
        assert!(error.help().is_some() || error.message().contains("expected"), "{error}");
    }
}

#[rustfmt::skip]
const SHADERS: &[(&str, u32, &str)] = &[
    ("\n#error pick a type", 2, "#error pick a type"),
    ("#if 1\nint a;", 1, "has no `#endif`"),
    ("#if 0\nint a;", 1, "has no `#endif`"),
    ("#endif", 1, "has no `#if`"),
    ("#if 0\n#else\n#elif 1\n#endif", 3, "after `#else`"),
    ("#if 0\n#else if 1\n#endif", 2, "end of the directive"),
    ("#ifdef A || B\n#endif", 1, "end of the directive"),
    ("#if 1 / 0\n#endif", 1, "divides by zero"),
    ("#if 1.5\n#endif", 1, "expected an integer"),
    ("#if (1\n#endif", 1, "expected `)`"),
    ("#if defined(\n#endif", 1, "`defined(NAME)`"),
    ("#import lights", 1, "no directive `import`"),
    ("int a;\n#version 450", 2, "must come first"),
    ("#if __VERSION__ > 400\n#endif", 1, "no `#version`"),
    ("#define N 1\n#define N 2", 2, "already defined"),
    ("#define F(a, b) a\nF(1)", 2, "takes 2 arguments, not 1"),
    ("#define F(a) a\nF(1", 2, "never closed"),
    ("#define F(a) a ## +\nF(x)", 2, "cannot make one token"),
    ("#include \"absent.glsl\"", 1, "cannot find the include `absent.glsl`"),
    ("\n/* open", 2, "never closed"),
    ("void main() {\n", 1, "never closed"),
    ("void main() {\n(}", 2, "does not match the `(` on line 2"),
    ("buffer B {\u{a0}int a; };", 1, "\\u{a0}"),
    ("struct S { int a; };\nstruct S { int b; };", 2, "declared twice"),
    ("const int N = 1\nlayout(binding = 0) buffer B { int a; };", 2, "expected `;`"),
    ("buffer B { int a; } b\nvoid main() {}", 2, "expected `;`"),
    ("DECLARE_BUFFERS(3);", 1, "not a known qualifier"),
    ("STORAGE B { int a; };", 1, "not a known qualifier"),
    ("layout(PACKING) buffer;", 1, "not a known layout qualifier"),
    ("float4 main() : SV_Target { return 0; }", 1, "HLSL"),
];

#[test]
fn a_broken_shader_names_its_line() {
    for &(source, line, words) in SHADERS {
        let error = try_read(source).expect_err(source);
        assert!(error.message().contains(words), "{error}");
        assert_eq!(error.location().unwrap().line, line, "{error}");
    }
}

#[test]
fn only_vulkan_lets_offsets_go_back() {
    let source =
        b"layout(std430) buffer B { layout(offset = 8) int a; layout(offset = 0) int b; };";
    let read = |target| Reader::new().target(target).read_bytes("x.comp", source);
    assert_eq!(offsets(&read(Target::Vulkan).unwrap(), "B"), [8, 0]);
    assert!(error_of(read(Target::OpenGl)).help().unwrap().contains("at least 12"));
}

#[test]
fn a_refused_block_can_be_found_by_its_binding() {
    let shader = read("layout(set = 1, binding = 2, packed) uniform B { int a; } b;");
    assert!(shader.block((1, 2)).unwrap_err().message().contains("`packed`"));
}

#[test]
fn an_excerpt_of_a_long_line_is_short_and_printable() {
    let comment = format!("/* {} \x1b[2J */", "é".repeat(500));
    let error = error_of(try_read(&format!("{comment} buffer B {{ what a; }}; {comment}")));
    let location = error.location().unwrap();
    assert_eq!(&location.excerpt[location.highlight.clone()], "what");
    assert!(location.excerpt.len() < 300 && !location.excerpt.contains('\x1b'));
}
