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
    let error = try_read("\nstruct B { @size(NOPE) a: f32 }").unwrap_err();
    assert_says(error, &["test.wgsl:2:", "NOPE"]);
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
    assert_says(try_read("#import bevy").unwrap_err(), &["test.wgsl:1:", "preprocessor"]);
}

#[test]
fn deep_input_is_refused_or_read_without_overflow() {
    let function = |body: String| format!("fn f(a: f32) -> f32 {{ {body} return a; }}");
    let sum = |terms| function(format!("let b = a{};", " + a".repeat(terms)));
    let branches = |count| function(format!("if a > 0 {{}}{}", " else if a > 0 {}".repeat(count)));
    let chain = |count| {
        (0..count).map(|at| format!("alias A{at} = A{};", at + 1)).collect::<String>()
            + &format!("alias A{count} = f32;")
    };
    let wide = format!("struct S {{ {} }}", "a: f32,".repeat(70_000));
    for too_deep in [wide, sum(100_000), branches(2_000), "(".repeat(200_000), chain(30_000)] {
        assert_says(try_read(too_deep).unwrap_err(), &["limit"]);
    }
    for deep in [sum(990), branches(990), chain(19_000)] {
        assert_eq!(read(deep).blocks().len(), 0);
    }
}

#[test]
fn doubling_constants_are_refused_in_any_order_and_scope() {
    let lines = |line: &dyn Fn(usize, usize) -> String| -> Vec<String> {
        (0..26).map(|last| line(last, last + 1)).collect()
    };
    let first = "const c0 = 1.;";
    let arrays = lines(&|last, this| format!("const c{this} = array(c{last}, c{last});"));
    let backwards: String = arrays.iter().rev().map(String::as_str).collect();
    let structs = lines(&|last, this| {
        format!(
            "struct S{this} {{ a: S{last}, b: S{last} }} const c{this} = S{this}(c{last}, c{last});"
        )
    });
    let types = lines(&|last, this| format!("struct S{this} {{ a: S{last}, b: S{last} }}"));
    let shadows = "{ const c0 = array(c0, c0);".repeat(26) + &"}".repeat(26);
    for source in [
        format!("{first}{}", arrays.concat()),
        format!("{backwards}{first}"),
        format!("alias S0 = f32; {} const z = S26();", types.concat()),
        format!("alias S0 = f32; {first}{}", structs.concat()),
        format!("fn f() {{ {} }} {first}", arrays.concat()),
        format!("{first} fn f() {shadows}"),
        format!("{first}{} fn f() {{ {} }}", arrays[..14].concat(), "_ = c14;".repeat(999)),
    ] {
        assert_says(try_read(source).unwrap_err(), &["test.wgsl:1:", "constants", "limit"]);
    }
    let folded = lines(&|last, this| format!("const c{this} = c{last} * c{last};"));
    let table = format!("const T = array({});", "1.5,".repeat(2047));
    for source in [
        format!("{first}{}", folded.concat()),
        format!("{table} fn f(i: u32) {{ {} }}", "_ = T[i];".repeat(16)),
        "const Z = array<f32, 100000000>(); const Y = Z[5];".to_owned(),
    ] {
        assert_eq!(read(source).blocks().len(), 0);
    }
    assert_says(try_read("const a = b; const b = a;").unwrap_err(), &["cyclic"]);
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
