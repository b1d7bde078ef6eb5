//! Reads SPIR-V, and through it HLSL and Slang. Offsets come from the decorations, never from a
//! rule set.

mod alignments;
mod binary;
mod blocks;
mod constants;
mod dialect;
mod index;
mod inputs;
mod lengths;
#[cfg(feature = "resources")]
mod resources;
mod rules;
mod spec;
mod steps;
mod types;
#[cfg(feature = "resources")]
mod usage;

use std::path::Path;

use bumpalo::Bump;

use self::binary::Binary;
use self::dialect::Dialect;
use self::index::Index;
use crate::Error;
use crate::model::Module;
use crate::settings::Settings;

pub(crate) fn read<'a>(
    arena: &'a Bump,
    settings: &Settings,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let name: &str = arena.alloc_str(&path.display().to_string());
    read_module(arena, settings, name, bytes).map_err(|error| error.in_file(name))
}

fn read_module<'a>(
    arena: &'a Bump,
    settings: &Settings,
    name: &'a str,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let binary = Binary::new(bytes)?;
    let mut index = Index::new(&binary)?;
    let dialect = Dialect::of(&index, settings.language);
    let mut module = Module::new(name, dialect.language);
    module.is_binary = true;
    if settings.wants_inputs {
        module.inputs = Some(inputs::collect(arena, &mut index, dialect, settings, name)?);
    }
    module.has_entry_point = !index.entry_points.is_empty();
    module.language_is_assumed = dialect.is_assumed;
    for stage in index.entry_points.iter().filter_map(index::stage) {
        module.add_stage(stage);
    }
    let _placed = blocks::collect(arena, &index, dialect, &mut module)?;
    #[cfg(feature = "resources")]
    if let Err(fault) = resources::collect(&index, dialect.compiler, &_placed, &mut module) {
        module.resources.add_fault(fault.in_file(name));
    }
    Ok(module)
}
