//! Reads the global declarations of a GLSL shader as glslang does, and skips its function bodies.
//!
//! Text becomes tokens ([`lexer`], [`preprocess`]), tokens become declarations
//! ([`parse`], [`constant`], [`syntax`]), and each buffer block gets its offsets ([`offsets`]).

mod constant;
mod dialect;
mod feedback;
#[cfg(feature = "resources")]
mod handles;
pub(crate) mod lexer;
mod offsets;
mod parse;
mod preprocess;
mod qualifiers;
#[cfg(feature = "resources")]
mod resources;
mod skip;
mod structs;
mod syntax;
#[cfg(feature = "resources")]
mod usage;

use std::path::Path;

use bumpalo::Bump;
use stridewise_core::layout::Language;

use self::dialect::Dialect;
use self::offsets::Placer;
use crate::model::Module;
use crate::settings::Settings;
use crate::source::{FileId, Outcome, Sources};
use crate::{Error, Target};

pub(crate) fn read<'a, 's>(
    arena: &'a Bump,
    sources: &mut Sources<'s>,
    settings: &Settings,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    sources.joins_lines = true;
    let file = sources.add(path, bytes)?;
    read_for(settings.target, arena, sources, settings, file)
        .map_err(|fault| sources.locate(&fault))
}

fn read_for<'a>(
    target: Option<Target>,
    arena: &'a Bump,
    sources: &mut Sources<'_>,
    settings: &Settings,
    file: FileId,
) -> Outcome<Module<'a>> {
    sources.conditions.clear();
    let mut dialect = Dialect::new(sources.file(file).path, target);
    let tokens = preprocess::run(sources, settings, file, &mut dialect)?;
    sources.tokens = tokens.len();
    let unit = parse::unit(sources.arena, &tokens, &dialect).map_err(|fault| {
        let sign = tokens.iter().find(|token| dialect.version.is_none() && is_hlsl(token.text));
        sign.map_or(fault, |sign| {
            fault!(
                sign, "{sign} shows that this is HLSL or Slang, which is read from its SPIR-V";
                "compile it with `dxc -spirv` or `slangc`, and name the `.spv` file"
            )
        })
    })?;
    if target.is_none() {
        let implied = if dialect.needs_opengl() {
            Some(Target::OpenGl)
        } else {
            unit.implied_target(&tokens, dialect.traces_rays())
        };
        if implied.is_some_and(|implied| implied != dialect.target()) {
            // The target defines macros, so all that was read may change with it.
            return read_for(implied, arena, sources, settings, file);
        }
    }
    let mut placer = Placer::new(arena, sources, &unit);
    let mut module =
        Module::new(arena.alloc_str(&sources.file(file).path.to_string_lossy()), Language::Glsl);
    module.is_for_opengl = dialect.target() == Target::OpenGl;
    module.stages.extend(dialect.stage);
    let mut placed = Vec::new();
    for block in &unit.blocks {
        let read = placer.block(block).map_err(|fault| placer.refuse(block, &fault));
        placed.push(module.add_block(read));
    }
    module.has_entry_point = unit.functions.iter().any(|function| function.name == "main");
    structs::collect(&unit, &mut placer, &placed, &mut module);
    #[cfg(feature = "resources")]
    resources::collect(sources, &unit, &placed, dialect.stage, &mut module.resources);
    Ok(module)
}

fn is_hlsl(word: &str) -> bool {
    matches!(word, "cbuffer" | "register" | "numthreads" | "float3" | "float4")
        || word.starts_with("SV_")
}
