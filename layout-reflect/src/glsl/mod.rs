//! Reads the global declarations of a GLSL shader as glslang does, and skips its function bodies.
//!
//! Text becomes tokens ([`lexer`], [`preprocess`]), tokens become declarations
//! ([`parse`], [`constant`], [`syntax`]), and each buffer block gets its offsets ([`offsets`]).

mod constant;
mod dialect;
mod feedback;
#[cfg(feature = "resources")]
mod handles;
mod inputs;
pub(crate) mod lexer;
mod offsets;
mod parse;
mod preprocess;
mod qualifiers;
mod resize;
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

use self::constant::Scope;
use self::dialect::Dialect;
use self::inputs::Collector;
use self::offsets::Placer;
use self::resize::Resizer;
use crate::model::Module;
use crate::settings::Settings;
use crate::source::{Fault, FileId, Outcome, Sources, Span, Token};
use crate::specialize::values_by_id;
use crate::{BlockKind, Error, Pointee, Target};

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
    let (tokens, macros) = preprocess::run(sources, settings, file, &mut dialect)?;
    sources.tokens = tokens.len();
    let defaults = parse::scope(sources.arena, &tokens, &dialect, &[]).map_err(|fault| {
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
            defaults.unit.implied_target(&tokens, dialect.traces_rays())
        };
        if implied.is_some_and(|implied| implied != dialect.target()) {
            // The target defines macros, so all that was read may change with it.
            return read_for(implied, arena, sources, settings, file);
        }
    }
    let specialized = specialize(arena, sources, settings, &defaults, &tokens, &dialect)?;
    let scope = specialized.as_ref().unwrap_or(&defaults);
    let unit = &scope.unit;
    let mut placer = Placer::new(arena, sources, &defaults.unit);
    placer.resizer = specialized.is_some().then_some(Resizer { arena, unit });
    let mut module =
        Module::new(arena.alloc_str(&sources.file(file).path.to_string_lossy()), Language::Glsl);
    module.is_for_opengl = dialect.target() == Target::OpenGl;
    module.stages.extend(dialect.stage);
    let mut placed = Vec::new();
    for block in &defaults.unit.blocks {
        let read = placer.block(block).map_err(|fault| placer.refuse(block, &fault));
        if block.kind == BlockKind::BufferReference {
            let target = read.clone().map_err(|refused| refused.error);
            let pointee = Pointee::new(target, offsets::reference_align(block));
            module.pointees.insert(placer.text(block.name), pointee);
        }
        placed.push(module.add_block(read));
    }
    module.has_entry_point = unit.functions.iter().any(|function| function.name == "main");
    structs::collect(unit, &mut placer, &placed, &mut module);
    #[cfg(feature = "resources")]
    resources::collect(sources, unit, &placed, dialect.stage, &mut module.resources);
    let mut collector = Collector::new(arena, sources, scope);
    module.inputs = settings.wants_inputs.then(|| collector.all(&tokens, &macros, &dialect));
    Ok(module)
}

/// The declarations again, if the settings give any of their constants another value.
fn specialize<'s>(
    arena: &Bump,
    sources: &Sources<'_>,
    settings: &Settings,
    defaults: &Scope<'s>,
    tokens: &'s [Token<'s>],
    dialect: &Dialect<'_>,
) -> Outcome<Option<Scope<'s>>> {
    if settings.specializations.is_empty() {
        return Ok(None);
    }
    let values = values_by_id(settings, &Collector::new(arena, sources, defaults).overrides())
        .map_err(|error| Fault::new(Span::default(), error))?;
    let values = defaults.arena.alloc_slice_copy(&values);
    (!values.is_empty()).then(|| parse::scope(defaults.arena, tokens, dialect, values)).transpose()
}

fn is_hlsl(word: &str) -> bool {
    matches!(word, "cbuffer" | "register" | "numthreads" | "float3" | "float4")
        || word.starts_with("SV_")
}
