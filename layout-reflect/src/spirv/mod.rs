//! Reads SPIR-V, and through it HLSL and Slang. Offsets come from the decorations, never from a
//! rule set.

mod binary;
mod blocks;
mod constants;
mod dialect;
mod index;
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
use stridewise_core::layout::Language;

use self::binary::Binary;
pub(crate) use self::binary::has_magic_number;
use self::dialect::Dialect;
use self::index::Index;
use crate::Error;
use crate::model::Module;

pub(crate) fn read<'a>(
    arena: &'a Bump,
    language: Option<Language>,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let name: &str = arena.alloc_str(&path.display().to_string());
    read_module(arena, language, name, bytes).map_err(|error| error.in_file(name))
}

fn read_module<'a>(
    arena: &'a Bump,
    language: Option<Language>,
    name: &'a str,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let binary = Binary::new(bytes)?;
    let index = Index::new(&binary)?;
    let dialect = Dialect::of(&index, language);
    let mut module = Module::new(name, dialect.language);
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

/// The answer to HLSL or Slang source. `extension` is `hlsl` or `slang`.
pub(crate) fn ask_to_compile(path: &Path, extension: &str) -> Error {
    let (source, output) = (path.display(), path.with_extension("spv"));
    let output = output.display();
    let (language, command) = match extension {
        "hlsl" => (
            "HLSL",
            format!(
                "`dxc -spirv -T cs_6_0 -E main {source} -Fo {output}` (with your stage's profile)"
            ),
        ),
        _ => ("Slang", format!("`slangc {source} -target spirv -o {output}`")),
    };
    Error::new(format!(
        "{language} is read from its SPIR-V, because its offsets depend on the compiler and its flags"
    ))
    .in_file(source.to_string())
    .with_help(format!("run {command}, and name the .spv file"))
}
