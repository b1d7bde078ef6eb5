//! Expected offsets are worked from "Alignment and Size" in the WGSL specification.

use stridewise_core::layout::{Language, Placement, RuleSet};
use stridewise_reflect::{BlockKind, Error, Reader, Shader, Stage};
use testkit::{Generator, Options, Struct, Type};

use crate::{assert_says, outline};

fn try_read(source: impl AsRef<[u8]>) -> Result<Shader, Error> {
    Reader::new()
        .target(stridewise_reflect::Target::WebGpu)
        .read_bytes("test.wgsl", source.as_ref())
}

fn read(source: impl AsRef<[u8]>) -> Shader {
    try_read(source).unwrap()
}

fn buffer(space: &str, structs: &str) -> Shader {
    read(format!("{structs}\n@group(0) @binding(0) var<{space}> buffer: B;"))
}

const PARTICLES: &str = "enable f16;
struct Particle { position: vec3f, life: f16 }
struct Particles {
    /* a /* nested */ comment: with a colon */ count: atomic<u32>, // seed: u32,
    basis: mat3x2f,
    items: array<Particle>,
}
@group(1) @binding(2) var<storage, read_write> particles: Particles;
@group(0) @binding(0) var<storage> xs: array<vec3f>;
@group(0) @binding(1) var<uniform> sun: vec3f;
var<immediate> time: f32;
@compute @workgroup_size(1) fn main() { _ = arrayLength(&particles.items); }
";

#[test]
fn blocks_have_offsets_lines_and_bindings() {
    let shader = read(PARTICLES);
    assert_eq!((shader.language(), shader.stages()), (Language::Wgsl, &[Stage::Compute][..]));
    let items = "items@32 [/16]Particle{position@0 vec3<f32>, life@12 f16}";
    assert_eq!(
        outline(&shader, "Particles"),
        format!("count@0 u32, basis@8 mat3x2<f32>/8, {items}")
    );
    let block = shader.block((1, 2)).unwrap();
    assert_eq!((block.variable, block.rules), (Some("particles"), Some(RuleSet::Std430)));
    let lines: Vec<_> = block.layout.members().iter().map(|member| member.origin.line).collect();
    assert_eq!((block.origin.line, lines), (8, vec![4, 5, 6]));
    let queried = ["particles", "xs"].map(|name| shader.block(name).unwrap().length_is_queried);
    assert_eq!(queried, [Some(true), Some(false)]);
}

#[test]
fn a_bare_value_is_a_block_of_one_member() {
    let shader = read(PARTICLES);
    assert_eq!(outline(&shader, "xs"), "@0 [/16]vec3<f32>");
    assert_eq!(shader.block("sun").unwrap().layout.size, 12);
    assert_eq!(shader.block("time").unwrap().kind, BlockKind::PushConstant);
}

#[test]
fn files_as_people_save_them_give_the_same_layout() {
    let clean = read(PARTICLES);
    let windows = format!("\u{feff}{}", PARTICLES.replace('\n', "\r\n").replace("    ", "\t"));
    let latin1 = [PARTICLES.as_bytes(), b"// gr\xf6\xdfe \xb2\xe2\xca\xd4"].concat();
    for variant in [windows.into_bytes(), latin1, PARTICLES.replace('\n', "\r").into_bytes()] {
        assert_eq!(read(variant).blocks(), clean.blocks());
    }
    assert_says(try_read(b"\xff\xfes\0").unwrap_err(), &["UTF-16"]);
}

#[test]
fn align_and_size_are_kept_as_written() {
    let shader = buffer("storage", "const ROW = 16;
        struct B { @size(ROW + 4) a: f32, @align(0x20u,) b: f32, @align(4) @size(8) c: f32, d: f32 }");
    assert_eq!(outline(&shader, "B"), "a@0 f32, b@32 f32, c@36 f32, d@44 f32");
    let layout = shader.block("B").unwrap().layout;
    let written = layout.members().iter().map(|member| member.placement);
    let written: Vec<_> = written.map(|Placement { align, size, .. }| (align, size)).collect();
    assert_eq!(written, [(None, Some(20)), (Some(32), None), (Some(4), Some(8)), (None, None)]);
    assert_eq!(layout.size, 64);
}

#[test]
fn a_bad_attribute_is_blamed_where_it_is_written() {
    let shader = buffer("storage", "\nstruct B { @size(NOPE) a: f32 }");
    assert_says(shader.block("B").unwrap_err(), &["test.wgsl:2:", "NOPE"]);
}

/// When this fails because the first block is read, naga has been fixed.
#[test]
fn naga_forgets_a_nested_alignment() {
    let inner = "struct Inner { @align(16) x: f32 }";
    let shader = buffer("storage", &format!("{inner} struct B {{ a: f32, inner: Inner }}"));
    assert_says(shader.block("B").unwrap_err(), &["`B.inner`", "16 by the WGSL", "4 in naga"]);
    let shader =
        buffer("storage", &format!("{inner} struct B {{ a: f32, @align(16) inner: Inner }}"));
    assert_eq!(outline(&shader, "B"), "a@0 f32, inner@16 Inner{x@0 f32}");
}

#[test]
fn uniform_constraints_refuse_and_never_pad() {
    for (members, cause) in [
        ("a: array<f32, 3>", "`B.a`: the array's stride is 4"),
        ("a: f32, b: S", "`B.b`: the offset is 4"),
        ("a: S, b: f32", "after the struct `a` at 16"),
        ("a: array<array<vec2f, 2>, 2>", "stride is 8"),
    ] {
        let structs = format!("struct S {{ x: f32 }}\nstruct B {{ {members} }}");
        assert_says(buffer("uniform", &structs).block("B").unwrap_err(), &["test.wgsl:2:", cause]);
        let storage = outline(&buffer("storage", &structs), "B");
        let relaxed = format!("requires uniform_buffer_standard_layout;\n{structs}");
        assert_eq!(outline(&buffer("uniform", &relaxed), "B"), storage);
    }
    let shader = buffer("uniform", "struct B { a: mat2x2f, b: f32 }");
    assert_eq!(outline(&shader, "B"), "a@0 mat2x2<f32>/8, b@16 f32");
}

#[test]
fn what_no_buffer_can_hold_is_refused() {
    for (space, members, cause) in [
        ("storage", "a: bool", "use `u32`"),
        ("storage", "a: array<f32>, b: f32", "last member"),
        ("uniform", "a: array<vec4f>", "cannot hold a runtime array"),
    ] {
        let shader = buffer(space, &format!("struct B {{ {members} }}"));
        assert_says(shader.block("B").unwrap_err(), &[cause]);
    }
}

#[test]
fn lengths_are_constant_expressions() {
    for (declarations, length, expected) in [
        ("const N = M * 2; const M = 3u;", "N + 1", 7),
        ("", "7 / 2 + 7 % 4", 6),
        ("", "(1u << 4) >> 1 | 1", 9),
        ("const N: i32 = -3;", "abs(N) + max(1, 2)", 5),
        ("const V = vec3u(2, 3, 4);", "V.x * V[2] + V.zy.y", 11),
        ("const T = array(4, 5, 6);", "T[1]", 5),
        ("struct P { a: u32, b: u32 } const p = P(1, 8);", "p.b", 8),
        ("", "u32(2.9) + u32(true)", 3),
        ("", "select(1, 6, 2 > 1)", 6),
        ("alias U = u32;", "U(0x10)", 16),
    ] {
        let shader =
            buffer("storage", &format!("{declarations} struct B {{ a: array<f32, ({length})> }}"));
        assert_eq!(outline(&shader, "B"), format!("a@0 [{expected}/4]f32"), "{length}");
    }
    for (declarations, length, cause) in [
        ("override N = 4;", "N", "override"),
        ("", "1 / 0", "zero"),
        ("", "2 - 2", "length"),
        ("const a = b; const b = a;", "a", "cyclic"),
    ] {
        let shader =
            buffer("storage", &format!("{declarations} struct B {{ a: array<f32, ({length})> }}"));
        assert_says(shader.block("B").unwrap_err(), &["test.wgsl:1:", cause]);
    }
}

#[test]
fn what_a_block_does_not_need_cannot_refuse_it() {
    let shader = read(
        "enable some_future_extension;
        import missing::Thing;
        const UNUSED = frobnicate(3);
        struct B { a: f32 }
        @group(constants::GROUP) @binding(0) var<uniform> b: B;
        fn f() { Thing(); }",
    );
    assert_eq!(outline(&shader, "B"), "a@0 f32");
    assert_says(shader.block((0, 0)).unwrap_err(), &["test.wgsl:5:", "GROUP"]);
    assert_says(&shader.unresolved()[0], &["test.wgsl:2:", "missing"]);
}

#[test]
fn a_declaration_hides_a_predeclared_type() {
    let shader = buffer("storage", "alias vec2f = vec4<f32>; struct B { a: vec2f, b: f32 }");
    assert_eq!(outline(&shader, "B"), "a@0 vec4<f32>, b@16 f32");
}

#[test]
fn immediates_hold_no_array() {
    let shader = read("struct B { a: array<vec4f, 2> } var<immediate> b: B;");
    assert_says(shader.block("B").unwrap_err(), &["array", "immediates"]);
}

fn wgsl_type(ty: &Type) -> String {
    match ty {
        Type::Array(element, Some(len)) => format!("array<{}, {len}>", wgsl_type(element)),
        Type::Array(element, None) => format!("array<{}>", wgsl_type(element)),
        _ => ty.innermost_name(Language::Wgsl),
    }
}

fn wgsl_struct(item: &Struct) -> String {
    let fields = item.fields.iter().map(|(name, ty)| format!("{name}: {},", wgsl_type(ty)));
    format!("struct {} {{ {} }}\n", item.name, fields.collect::<String>())
}

#[test]
fn naga_accepts_the_random_blocks_that_we_do() {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let mut refused = 0;
    for item in Generator::new(3, Options { runtime_arrays: true, ..Options::default() }).take(200)
    {
        let structs: String = item.nested().into_iter().chain([&item]).map(wgsl_struct).collect();
        for space in ["storage", "uniform"] {
            let source = format!("{structs}@group(0) @binding(0) var<{space}> b: {};", item.name);
            let module = naga::front::wgsl::parse_str(&source).unwrap();
            let verdict =
                Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
            assert_eq!(read(&source).block("b").is_ok(), verdict.is_ok(), "{source}\n{verdict:?}");
            refused += usize::from(verdict.is_err());
        }
    }
    assert!((50..200).contains(&refused), "{refused}");
}

/// The offsets on that backend are those which the pipeline suite reads back from Mesa.
#[test]
fn what_the_gl_backend_reads_differently_is_refused_unless_the_target_is_webgpu() {
    let by_default = |space: &str, members: &str| {
        let source = format!("struct B {{ {members} }} var<{space}> b: B;");
        assert!(read(&source).find("B").is_ok());
        Reader::new().read_bytes("test.wgsl", source.as_bytes()).unwrap().find("B").map(drop)
    };
    assert_says(by_default("uniform", "a: mat2x2f, b: f32").unwrap_err(), &["stride of 8", "16"]);
    assert_eq!(by_default("storage", "a: mat2x2f, b: f32"), Ok(()));
    for space in ["uniform", "storage"] {
        let error = by_default(space, "@size(16) a: f32, b: f32").unwrap_err();
        assert_says(error, &["`b` has offset 16", "but 4", "_pad0"]);
    }
}
