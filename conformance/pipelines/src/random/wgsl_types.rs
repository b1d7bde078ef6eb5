//! Random structs in WGSL, with `@size` and `@align` here and there.

use fastrand::Rng;
use stridewise::layout::Language;
use stridewise::reflect::{Reader, Target};
use testkit::{Generator, Struct, Type};

use super::pick;

/// The next struct that WGSL allows in the address `space`, and its declarations.
pub fn draw(rng: &mut Rng, structs: &mut Generator, space: &str) -> (Struct, String) {
    let reader = Reader::new().target(Target::WebGpu);
    loop {
        let block = structs.block();
        let all = block.nested().into_iter().chain([&block]);
        let text: String = all.map(|one| declare(rng, one, space == "uniform")).collect();
        let source =
            format!("enable f16; {text}@group(0) @binding(0) var<{space}> v: {};", block.name);
        let shader = reader.read_bytes("a.wgsl", source.as_bytes());
        // naga is asked too, since it puts some aligned structs elsewhere than the specification.
        let is_valid = naga::front::wgsl::parse_str(&source)
            .is_ok_and(|module| crate::case::validate(&module).is_ok());
        if is_valid && shader.is_ok_and(|shader| shader.refused().is_empty()) {
            return (block, text);
        }
    }
}

fn declare(rng: &mut Rng, declared: &Struct, is_uniform: bool) -> String {
    let mut members = String::new();
    let mut follows_struct = false;
    for (name, ty) in &declared.fields {
        let needs_row =
            is_uniform && (follows_struct || matches!(ty, Type::Struct(_) | Type::Array(..)));
        let attribute = match rng.u8(..12) {
            0 => format!("@align({}) ", pick(rng, &[8, 16, 32])),
            1 => format!("@size({}) ", pick(rng, &[8, 12, 16, 32, 64, 320])),
            _ if needs_row => "@align(16) ".to_owned(),
            _ => String::new(),
        };
        members += &format!("{attribute}{name}: {}, ", spell(ty));
        follows_struct = matches!(ty, Type::Struct(_));
    }
    format!("struct {} {{ {members}}}\n", declared.name)
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Array(element, Some(len)) => format!("array<{}, {len}>", spell(element)),
        Type::Array(element, None) => format!("array<{}>", spell(element)),
        _ => ty.innermost_name(Language::Wgsl),
    }
}
