//! Sound modules. The expected offsets are those of `spirv-dis`.

use spirv::{Decoration, Op, StorageClass};
use stridewise_core::layout::{Component, Language, Layout, Matrix, Member, RuleSet};
use stridewise_reflect::{BlockKind, Reader, Stage};

use crate::assembler::Assembler;
use crate::{assert_says, fixture, fixture_bytes, outline};

const RIG: &str = "a@0 float, b@16 row_major mat2x3/16, c@64 [3/16]float";
const TALLY: &str = "bounds@0 vec4, seen@16 uint, votes@20 [/4]uint";

#[test]
fn every_version_and_byte_order_gives_the_same_blocks() {
    for name in ["blocks.1.0.spv", "blocks.1.3.spv", "blocks.1.6.spv"] {
        let little = fixture_bytes(name);
        let big: Vec<u8> = little.chunks(4).flat_map(|word| word.iter().rev()).copied().collect();
        for bytes in [little, big] {
            let shader = Reader::new().read_bytes("no extension", &bytes).unwrap();
            assert_eq!(
                (shader.language(), shader.stages()),
                (Language::Glsl, &[Stage::Compute][..])
            );
            assert_eq!(outline(&shader, "Rig"), RIG);
            assert_eq!(outline(&shader, "Tally"), TALLY);
            assert_eq!(outline(&shader, "Push"), "head@16 buffer_reference, first@0 vec3");
            let kinds = ["rig", "Tally", "Push"].map(|name| shader.block(name).unwrap().kind);
            assert_eq!(kinds, [BlockKind::Uniform, BlockKind::Storage, BlockKind::PushConstant]);
        }
    }
}

#[test]
fn sizes_are_those_of_the_source() {
    let shader = fixture("blocks.1.3.spv");
    assert_eq!(
        outline(&shader, "Tight"),
        "pairs@0 [2/16]Pair{x@0 double, y@8 float}, after@28 float"
    );
    let source = fixture("blocks.comp");
    for name in ["Rig", "Tally", "Tight", "Push"] {
        let sizes = |shader: &stridewise_reflect::Shader| {
            let layout = shader.block(name).unwrap().layout;
            (layout.size, layout.align, layout.min_binding_size())
        };
        assert_eq!(sizes(&shader), sizes(&source), "{name}");
    }
}

#[test]
fn specialization_constants_count_at_their_defaults() {
    let shader = fixture("blocks.1.3.spv");
    assert_eq!(outline(&shader, "Sized"), "head@0 [3/4]float, tail@12 [7/4]float");
    assert_eq!(outline(&shader, "Group"), "lanes@0 [8/4]float");
    assert!(
        shader.block("Sized").unwrap().layout.members().iter().all(|member| member.is_specialized)
    );
    let error = shader.block("Overlapping").unwrap_err();
    assert_says(error, &["`Overlapping.after`", "offset 4", "ends at 24", "last member"]);
}

#[test]
fn a_stripped_block_is_chosen_by_binding() {
    let shader = fixture("blocks.stripped.spv");
    assert_eq!(outline(&shader, (1, 2)), "@0 vec4, @16 uint, @20 [/4]uint");
    assert_says(shader.block("Tally").unwrap_err(), &["set 1 binding 2"]);
}

#[test]
fn cyclic_pointers_end() {
    let glsl = fixture("blocks.1.6.spv");
    assert_eq!(outline(&glsl, "Node"), "next@0 buffer_reference, value@8 float");
    assert_eq!(glsl.block("Node").unwrap().kind, BlockKind::BufferReference);
    assert_eq!(
        outline(&fixture("wrappers.spv"), "Node"),
        "next@0 pointer, transform@8 float4x3/16"
    );
}

#[test]
fn a_buffer_in_a_descriptor_heap_is_a_block_without_a_binding() {
    let shader = fixture("heap.spv");
    assert_eq!(outline(&shader, "Model"), "position@0 vec3, scale@12 float");
    assert_eq!(shader.block("Model").unwrap().binding, None);
}

#[test]
fn hlsl_and_slang_read_as_written() {
    for (name, language) in
        [("particles.hlsl.spv", Language::Hlsl), ("particles.slang.spv", Language::Slang)]
    {
        let shader = fixture(name);
        assert_eq!(shader.language(), language);
        assert_eq!(outline(&shader, "frame"), "viewProj@0 float4x4/16, dt@64 float");
        let particles = "@0 [/32]Particle{position@0 float3, life@12 float, color@16 float4}";
        assert_eq!(outline(&shader, "particles"), particles);
        assert_eq!(shader.find("Particle").unwrap()[0].layout.members().len(), 3);
    }
}

#[test]
fn a_default_hlsl_matrix_is_a_plain_rust_matrix() {
    let rules = RuleSet::Std140;
    for row_major in [false, true] {
        let matrix = Matrix { component: Component::F32, columns: 4, rows: 4, row_major };
        let (matrix, float) =
            (rules.matrix(matrix).unwrap(), rules.scalar(Component::F32).unwrap());
        let mut members = [Member::new("view_proj", &matrix), Member::new("dt", &float)];
        let frame = rules.structure("Frame", &mut members).unwrap();
        let verdict = fixture("particles.slang.spv").check_layout(rules, &frame, "Frame");
        assert_eq!(verdict.is_ok(), !row_major);
    }
}

#[test]
fn slang_wrappers_are_dropped() {
    let camera = "view@0 float3x4/16, skew@64 row_major float2x3/16, \
        lights@96 [2/16]Light{position@0 float3, isOn@12 int}, weights@128 [2/48][3/16]float";
    let shader = fixture("wrappers.spv");
    assert_eq!(shader.stages(), [Stage::Vertex, Stage::Fragment]);
    assert_eq!(outline(&shader, "Camera"), camera);
    assert_eq!(outline(&shader, "camera"), camera);
    assert_eq!(outline(&shader, "Previous"), format!("last@0 Camera{{{camera}}}"));

    let stripped = outline(&fixture("wrappers.stripped.spv"), (0, 1));
    let nameless = "@0 float3x4/16, @64 row_major float2x3/16, @96 [2/16]{@0 float3, @12 int}, \
        @128 [2/48][3/16]float";
    assert_eq!(stripped, format!("@0 {{{nameless}}}"));
}

#[test]
fn dxc_prefixes_are_dropped() {
    let shader = fixture("dxc.spv");
    let names: Vec<_> = shader.blocks().iter().map(|block| block.name).collect();
    assert_eq!(names, ["Globals", "particles", "counter", "Push"]);
    assert_eq!(
        outline(&shader, "Globals"),
        "f@0 Frame{view@0 float3x4/16, dt@64 float, sun@68 float3}"
    );
    assert_eq!(outline(&shader, "particles"), "@0 [/16]Particle{life@0 float, position@4 float3}");
    assert_eq!(outline(&shader, "push"), "model@0 row_major float3x4/16");
}

#[test]
fn the_header_tells_the_language_of_a_stripped_module() {
    for (generator, language) in [(8, Language::Glsl), (14, Language::Hlsl), (40, Language::Slang)]
    {
        let mut module = Assembler::new();
        module.words[2] = generator << 16;
        assert_eq!(module.read().unwrap().language(), language);
    }
}

#[test]
fn length_queries_are_reported() {
    for name in ["particles.hlsl.spv", "particles.slang.spv"] {
        let shader = fixture(name);
        let queried =
            ["particles", "drag"].map(|name| shader.block(name).unwrap().length_is_queried);
        assert_eq!(queried, [Some(true), Some(false)]);
    }
    assert_eq!(fixture("blocks.1.0.spv").block("Many").unwrap().length_is_queried, Some(true));
}

#[test]
fn a_length_that_vulkan_forbids_is_refused() {
    for (class, is_array, cause) in [
        (StorageClass::Uniform, false, "uniform buffer"),
        (StorageClass::StorageBuffer, true, "descriptor array"),
    ] {
        let mut module = Assembler::new();
        let floats = module.array(module.float, None, 16);
        let block = module.structure(&[(floats, 0)]);
        let ty = if is_array { module.ty(Op::TypeRuntimeArray, &[block]) } else { block };
        let variable = module.variable(class, ty);
        module.value(Op::ArrayLength, module.uint, &[variable, 0]);
        assert_says(module.error(), &["`OpArrayLength`", cause]);
    }
}

#[test]
fn decoration_groups_apply() {
    let mut module = Assembler::new();
    let group = module.ty(Op::DecorationGroup, &[]);
    module.emit(Op::Decorate, &[group, Decoration::Offset as u32, 8]);
    let block = module.ty(Op::TypeStruct, &[module.float]);
    module.emit(Op::GroupMemberDecorate, &[group, block, 0]);
    module.variable(StorageClass::Uniform, block);
    assert_eq!(outline(&module.read().unwrap(), (0, 0)), "@8 float");
}

#[test]
fn source_gets_the_command_that_compiles_it() {
    let error = |name| Reader::new().read_bytes(name, b"").unwrap_err();
    assert_says(error("a/sky.hlsl"), &["dxc -spirv", "a/sky.hlsl -Fo a/sky.spv"]);
    assert_says(error("sky.slang"), &["slangc sky.slang -target spirv -o sky.spv"]);
}

fn check_pointers_fixture(
    rules: RuleSet,
    name: &str,
    first: &Layout<'_>,
    second: &Layout<'_>,
) -> Result<(), String> {
    let shader = fixture("pointers.spv");
    let names = shader.find(name).unwrap()[0].layout.members();
    let mut members = [Member::new(names[0].name, first), Member::new(names[1].name, second)];
    let layout = rules.structure(name, &mut members).unwrap();
    shader.check_layout(rules, &layout, name).map_err(|error| error.to_string())
}

#[test]
fn a_pointee_must_have_the_pointers_stride() {
    let check = |rules: RuleSet| {
        let vector = |len| rules.vector(Component::F32, len).unwrap();
        check_pointers_fixture(rules, "Vertex", &vector(4), &vector(2))
    };
    assert_eq!(check(RuleSet::Scalar), Ok(()));
    assert!(check(RuleSet::Std430).unwrap_err().contains("stride of 32 in Rust, but 24"));
}

#[test]
fn a_constant_buffers_struct_is_also_found_in_other_blocks() {
    for (rules, fits) in
        [(RuleSet::Std140, true), (RuleSet::Std430, true), (RuleSet::Cbuffer, false)]
    {
        let float = rules.scalar(Component::F32).unwrap();
        let weights = rules.array(&float, 2).unwrap();
        assert_eq!(check_pointers_fixture(rules, "Level", &weights, &float).is_ok(), fits);
    }
}
