//! naga as a second witness, and the faults of naga's that it works around.

use naga::front::glsl::{Frontend, Options};
use naga::{ArraySize, Module, ShaderStage, TypeInner};
use stridewise_core::compare::Declared;
use stridewise_core::layout::{Kind, Layout, Member, Placement, RuleSet};
use stridewise_reflect::{Reader, Shader, Witness};
use testkit::{Component, Generator, Struct};

use crate::read;

fn ask(shader: &Shader, name: &str) -> Witness {
    shader.ask_naga(&shader.find(name).unwrap()[0]).unwrap()
}

#[test]
fn agrees_on_random_blocks() {
    let mut options = testkit::Options::everything();
    options.components.retain(|component| !matches!(component, Component::I8 | Component::U8));
    for (index, block) in Generator::new(31, options).take(600).enumerate() {
        let head = ["layout(std140) buffer", "layout(std430) buffer"][index % 2];
        let source = Struct::GLSL_PREAMBLE.to_owned() + &block.glsl_block(head);
        let shader = read(&source);
        for declared in block.nested().into_iter().chain([&block]) {
            assert!(matches!(ask(&shader, &declared.name), Witness::Agrees { .. }), "{source}");
        }
    }
}

#[test]
fn gives_its_own_numbers() {
    let shader = read("struct P { vec3 at; }; buffer B { uint seed; P particles[]; };");
    let Witness::Agrees { members, runtime_array: Some(array) } = ask(&shader, "B") else {
        panic!("naga can judge this block");
    };
    assert_eq!(members, [("seed".to_owned(), 0), ("particles".to_owned(), 16)]);
    assert_eq!((array.offset(), array.stride()), (16, 16));
    let inner = Witness::Agrees { members: vec![("at".to_owned(), 0)], runtime_array: None };
    assert_eq!(ask(&shader, "P"), inner);
}

#[test]
fn catches_a_wrong_offset_stride_or_size() {
    let shader = read("buffer B { float a; vec2 b[3]; };");
    let right = shader.find("B").unwrap()[0];
    let &[a, b] = right.layout.members() else { panic!("two members") };
    let Kind::Array { element, len, .. } = b.layout.kind else { panic!("an array") };
    let wide = Layout { kind: Kind::Array { element, len, stride: 16 }, ..*b.layout };
    for (offset, layout, size, complaint) in [
        (4, b.layout, 32, "`B.b` has offset 4 in stridewise, but 8 in naga"),
        (8, &wide, 32, "`B.b` has stride 16 in stridewise, but 8 in naga"),
        (8, b.layout, 48, "`B` has size 48 in stridewise, but 32 in naga"),
    ] {
        let mut members = [a, b];
        (members[1].offset, members[1].layout) = (offset, layout);
        let kind = Kind::Struct { name: "B", members: &members };
        let layout = &Layout { kind, size, ..*right.layout };
        let error = shader.ask_naga(&Declared { layout, ..right }).unwrap_err();
        assert_eq!(error.message(), complaint);
    }
}

#[test]
fn says_what_it_cannot_judge() {
    for (source, reason) in [
        ("layout(scalar) buffer B { vec3 a; };", "scalar"),
        ("buffer B { layout(offset = 8) float a; };", "`offset`"),
        ("layout(std430, align = 32) buffer B { float a; };", "`align`"),
        ("buffer B { uint8_t a; };", "8-bit"),
        ("buffer B { vec4 a[1 << 28]; };", "32 bits"),
    ] {
        let witness = ask(&read(source), "B");
        assert!(matches!(witness, Witness::CannotJudge(why) if why.contains(reason)), "{source}");
    }
}

#[test]
fn seconds_wgsl_too() {
    let wgsl = b"struct B { a: f32, b: vec3f, c: f32 } var<storage> b: B;";
    let shader = Reader::new().read_bytes("test.wgsl", wgsl).unwrap();
    let members = [("a", 0), ("b", 16), ("c", 28)].map(|(name, at)| (name.to_owned(), at)).to_vec();
    assert_eq!(ask(&shader, "B"), Witness::Agrees { members, runtime_array: None });
}

fn naga(declarations: &str) -> Option<Module> {
    let source = format!("#version 450\n{declarations}\nvoid main() {{}}");
    Frontend::default().parse(&Options::from(ShaderStage::Compute), &source).ok()
}

fn block_members(module: &Module) -> &[naga::StructMember] {
    let (_, variable) = module.global_variables.iter().next().unwrap();
    let TypeInner::Struct { members, .. } = &module.types[variable.ty].inner else {
        panic!("a block is a struct");
    };
    members
}

/// When one of these fails, naga has been fixed, and the witness can drop a workaround.
#[test]
fn naga_still_misplaces_members() {
    let sized_by = |name: &str| {
        format!(
            "#if {name}\n#define N 2\n#else\n#define N 1\n#endif\n\
             layout(std430, binding = 0) buffer B {{ float a[N]; float last; }} b;"
        )
    };
    let small_struct = "struct S { float x; };\n\
                        layout(std140, binding = 0) uniform B { S a; float last; } b;";
    for (declarations, in_glslang, in_naga) in [
        (small_struct, 16, 4),
        ("layout(std430, binding = 0) buffer B { bool a; bool last; } b;", 4, 1),
        ("layout(push_constant) uniform B { float a[2]; float last; } b;", 8, 32),
        (&sized_by("VULKAN"), 8, 4),
        (&sized_by("__VERSION__"), 8, 4),
        (&sized_by("GL_EXT_scalar_block_layout"), 8, 4),
    ] {
        let shader = read(&format!("#version 450\n{declarations}"));
        assert_eq!(shader.blocks()[0].layout.members()[1].offset, in_glslang, "{declarations}");
        assert_eq!(
            block_members(&naga(declarations).unwrap())[1].offset,
            in_naga,
            "{declarations}"
        );
        assert!(matches!(ask(&shader, "B"), Witness::Agrees { .. }), "{declarations}");
    }
}

#[test]
fn naga_still_reverses_dimensions() {
    let module = naga("layout(std430, binding = 0) buffer B { float a[2][3]; } b;").unwrap();
    let outermost = &module.types[block_members(&module)[0].ty].inner;
    assert!(matches!(
        outermost,
        TypeInner::Array { size: ArraySize::Constant(len), stride: 8, .. } if len.get() == 3
    ));
}

#[test]
fn naga_still_refuses_valid_blocks() {
    let block = |packing: &str, member: &str| {
        naga(&format!("layout({packing}, binding = 0) buffer B {{ {member} }} b;"))
    };
    assert!(block("std430", "mat2 a;").is_some());
    assert!(naga("struct S { mat2 a; };").is_none());
    for (packing, member) in [
        ("std430", "layout(offset = 16) float a;"),
        ("std430", "layout(align = 16) float a;"),
        ("std430", "layout(row_major) mat4 a;"),
        ("std430, row_major", "mat4 a;"),
        ("scalar", "float a;"),
        ("std430, buffer_reference", "float a;"),
        ("std430", "uint8_t a;"),
        ("std430", "uint16_t a;"),
        ("std430", "uint64_t a;"),
        ("std140", "mat2 a;"),
        ("std140", "f16mat4 a;"),
    ] {
        assert!(block(packing, member).is_none(), "{packing}: {member}");
    }
}

#[test]
fn agrees_on_every_fixture_that_it_can_judge() {
    let mut unjudged = Vec::new();
    for path in crate::fixtures() {
        let shader = Reader::new().read(path).unwrap();
        for block in shader.blocks() {
            if let Witness::CannotJudge(_) = ask(&shader, block.name) {
                let is_placed = |member: &Member<'_>| member.placement != Placement::NATURAL;
                let has_reason = block.rules == Some(RuleSet::Scalar)
                    || block.layout.members().iter().any(is_placed);
                unjudged.extend((!has_reason).then(|| block.name.to_owned()));
            }
        }
    }
    assert_eq!(unjudged, [""; 0]);
}

#[test]
fn does_not_let_naga_overflow() {
    for members in ["float a[500000000];", "float a[][500000000];"] {
        let shader =
            crate::read(&format!("#version 460\nlayout(binding = 0) buffer B {{ {members} }};"));
        assert!(matches!(ask(&shader, "B"), Witness::CannotJudge(_)));
    }
}
