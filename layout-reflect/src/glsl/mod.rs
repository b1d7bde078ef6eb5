//! Reads the global declarations of a GLSL shader as glslang does, and skips its function bodies.
//!
//! Text ([`source`]) becomes tokens ([`lexer`], [`preprocess`]), tokens become declarations
//! ([`parse`], [`constant`], [`syntax`]), and each buffer block gets its offsets ([`offsets`]).

#[macro_use]
mod fault;

mod constant;
mod cursor;
mod dialect;
mod feedback;
#[cfg(feature = "bindings")]
mod interface;
mod lexer;
mod offsets;
mod parse;
mod preprocess;
mod qualifiers;
mod source;
mod syntax;
#[cfg(feature = "bindings")]
mod usage;

use std::path::Path;

use bumpalo::Bump;
use layout_core::layout::Language;

use self::dialect::Dialect;
use self::fault::Fault;
#[cfg(feature = "bindings")]
pub(crate) use self::interface::read_interface;
use self::offsets::Placer;
use self::source::Sources;
use self::syntax::Unit;
use crate::model::Module;
use crate::{Error, Reader, Target};

pub(crate) fn read<'a>(
    arena: &'a Bump,
    reader: &Reader,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let mut module = Module::new(arena.alloc_str(&path.to_string_lossy()), Language::Glsl);
    with_unit(reader, path, bytes, &mut |sources, unit, dialect| {
        let mut placer = Placer::new(arena, sources, unit);
        module.stages.extend(dialect.stage);
        module.files.clone_from(&sources.opened);
        for block in &unit.blocks {
            match placer.block(block) {
                Ok(block) => module.blocks.push(block),
                Err(fault) => module.refused.push(placer.refuse(block, &fault)),
            }
        }
    })?;
    Ok(module)
}

/// Is lent a shader's declarations, which live no longer than its text.
type Visitor<'v> = &'v mut dyn FnMut(&Sources<'_>, &Unit<'_>, &Dialect<'_>);

fn with_unit(reader: &Reader, path: &Path, bytes: &[u8], visit: Visitor<'_>) -> Result<(), Error> {
    let scratch = Bump::new();
    let mut sources = Sources::new(&scratch, reader);
    let file = sources.add(path, bytes)?;
    read_file(&mut sources, file, reader.target, visit).map_err(|fault| sources.locate(&fault))
}

fn read_file(
    sources: &mut Sources<'_>,
    file: source::FileId,
    target: Option<Target>,
    visit: Visitor<'_>,
) -> Result<(), Fault> {
    let mut dialect = Dialect::new(sources.file(file).path, target);
    let tokens = preprocess::run(sources, file, &mut dialect)?;
    let unit = parse::unit(sources.arena, &tokens, &dialect).map_err(|fault| {
        let sign = tokens.iter().find(|token| dialect.version.is_none() && is_hlsl(token.text));
        sign.map_or(fault, |sign| {
            fault!(
                sign, "{sign} shows that this is HLSL or Slang, which is read from its SPIR-V";
                "compile it with `dxc -spirv` or `slangc`, and name the `.spv` file"
            )
        })
    })?;
    if target.is_none() && unit.implied_target().is_some_and(|implied| implied != dialect.target())
    {
        // The target defines macros, so all that was read may change with it.
        return read_file(sources, file, unit.implied_target(), visit);
    }
    visit(sources, &unit, &dialect);
    Ok(())
}

fn is_hlsl(word: &str) -> bool {
    matches!(word, "cbuffer" | "register" | "numthreads" | "float3" | "float4")
        || word.starts_with("SV_")
}
