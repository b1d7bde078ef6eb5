//! What a module says of the language that it was compiled from.

use spirv::{Capability, Op, StorageClass};
use stridewise_core::layout::Language;
use stridewise_reflect::{Reader, Shader};

use crate::assembler::Assembler;
use crate::{SHADERS, assert_says, fixture, fixture_bytes, outline};

fn read_as(language: Language, name: &str) -> Shader {
    Reader::new().relative_to(SHADERS).language(language).read(name).unwrap()
}

#[test]
fn a_matrix_of_an_unknown_language_is_shown_but_not_checked() {
    for name in ["camera-rows.optimized.spv", "camera-rows.via-glsl.spv"] {
        assert_says(fixture(name).find((0, 0)).unwrap_err(), &[name, "`language`"]);
        assert!(fixture(name).block((0, 0)).is_ok());
        let hlsl = read_as(Language::Hlsl, name);
        assert!(hlsl.find((0, 0)).is_ok());
        assert!(outline(&hlsl, (0, 0)).ends_with("@0 row_major float4x4/16"), "{name}");
    }
}

#[test]
fn only_matrices_need_the_language() {
    let mut bytes = fixture_bytes("blocks.stripped.spv");
    for generator in [8_u32, 13, 17] {
        bytes[8..12].copy_from_slice(&(generator << 16).to_le_bytes());
        let shader = Reader::new().read_bytes("stripped.spv", &bytes).unwrap();
        let source = fixture("blocks.comp");
        let place = |name| source.block(name).map(|it| (it.set.unwrap(), it.binding.unwrap()));
        assert!(shader.find(place("Rig").unwrap()).is_err());
        assert!(shader.find(place("Tally").unwrap()).is_ok());
    }
}

#[test]
fn debug_information_tells_the_language() {
    let shader = fixture("camera-rows.debug.spv");
    assert!(shader.find("Camera").is_ok());
    assert_eq!(outline(&shader, "Camera"), "view@0 row_major float4x4/16");
}

/// slangc decorates the matrix `RowMajor`, and multiplies it as GLSL does.
#[test]
fn glsl_that_slangc_compiled_is_read_as_written() {
    assert_eq!(outline(&fixture("camera.slangc.spv"), "Camera"), "view@0 row_major mat4x3/16");
    let overridden = read_as(Language::Slang, "camera.slangc.spv");
    assert_eq!(outline(&overridden, "Camera"), "view@0 float4x3/16");
}

fn named_struct(module: &mut Assembler, name: &str) -> u32 {
    let ty = module.structure(&[(module.float, 0)]);
    let bytes = [name.as_bytes(), &[0; 4][name.len() % 4..]].concat();
    let words = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    module.emit(Op::Name, &[ty].into_iter().chain(words).collect::<Vec<_>>());
    ty
}

#[test]
fn a_struct_of_rust_gpu_is_found_without_its_path() {
    let mut module = Assembler::new();
    let body = named_struct(&mut module, "shared::sim::Body");
    let (one, other) = (named_struct(&mut module, "a::Cell"), named_struct(&mut module, "b::Cell"));
    module.buffer(&[(body, 0), (one, 4), (other, 8)]);
    let shader = module.read().unwrap();
    assert_eq!(shader.find("Body").unwrap(), shader.find("shared::sim::Body").unwrap());
    assert_says(shader.find("Cell").unwrap_err(), &["`a::Cell` or `b::Cell`"]);
    assert!(shader.find("b::Cell").is_ok() && shader.find("ody").is_err());
}

#[test]
fn a_library_or_a_graph_needs_no_function() {
    let library = [(Op::Capability, vec![Capability::Linkage as u32])];
    let graph = [(Op::GraphARM, vec![1, 9]), (Op::GraphEndARM, vec![])];
    for (instructions, is_whole) in [(&library[..], true), (&graph, true), (&graph[..1], false)] {
        let mut module = Assembler::new();
        let block = module.structure(&[(module.float, 0)]);
        module.variable(StorageClass::StorageBuffer, block);
        instructions.iter().for_each(|(op, operands)| module.emit(*op, operands));
        let bytes: Vec<u8> = module.words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let blocks = Reader::new().read_bytes("made.spv", &bytes).map(|it| it.blocks().len());
        assert_eq!(blocks.ok(), is_whole.then_some(1));
    }
}
