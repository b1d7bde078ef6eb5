//! Reads the declarations of WGSL, plain or composed from several files.
//!
//! A file becomes tokens ([`lexer`], [`directives`], [`brackets`], [`conditional`]), and tokens
//! become a list of declarations ([`parse`], [`imports`]). The rest is lazy: a module is opened
//! ([`locate`], [`program`]), and a type or constant is worked out ([`constant`]), only when
//! something needs it. Function bodies are only scanned for the names that they use ([`usage`]).

mod blocks;
mod brackets;
mod conditional;
mod constant;
mod defines;
mod directives;
mod id_map;
mod imports;
mod inputs;
pub(crate) mod lexer;
mod locate;
mod offsets;
mod parse;
mod predeclared;
mod program;
#[cfg(feature = "resources")]
mod resources;
mod syntax;
mod usage;

use std::path::Path;

use bumpalo::Bump;
use stridewise_core::layout::Language;

use self::constant::Evaluator;
use self::program::Program;
use self::usage::Usage;
use crate::Error;
use crate::model::Module;
use crate::settings::Settings;
use crate::source::{FileId, Outcome, Sources, Span};

pub(crate) fn read<'a>(
    arena: &'a Bump,
    sources: &mut Sources<'_>,
    settings: &Settings,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let file = sources.add(path, bytes)?;
    read_file(arena, sources, settings, file).map_err(|fault| sources.locate(&fault))
}

fn read_file<'a>(
    arena: &'a Bump,
    sources: &mut Sources<'_>,
    settings: &Settings,
    file: FileId,
) -> Outcome<Module<'a>> {
    let name = arena.alloc_str(&sources.file(file).path.to_string_lossy());
    let mut module = Module::new(name, Language::Wgsl);
    let mut program = Program::new(sources, settings, file)?;
    let usage = Usage::new(&mut program);
    for &(_, stage) in &usage.entry_points {
        module.add_stage(stage);
    }
    module.has_entry_point = !usage.entry_points.is_empty();
    let mut evaluator = Evaluator::new(&mut program);
    let _placed = blocks::collect(arena, &mut evaluator, &usage, settings.target, &mut module)?;
    #[cfg(feature = "resources")]
    if let Err(fault) = resources::collect(&mut evaluator, &usage, &_placed, &mut module.resources)
    {
        module.resources.add_fault(fault.in_file(module.name));
    }
    if settings.wants_inputs {
        let whole = Span { file, ..Span::default() };
        module.inputs = Some(inputs::collect(arena, &mut evaluator, &usage, whole)?);
    }
    program.check_is_sound()?;
    module.unresolved =
        usage.unresolved.iter().map(|fault| program.sources.locate(fault)).collect();
    #[cfg(feature = "resources")]
    if let Some(first) = module.unresolved.first() {
        module.resources.add_fault(first.clone());
    }
    Ok(module)
}
