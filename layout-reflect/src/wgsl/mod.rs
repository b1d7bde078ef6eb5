//! Reads WGSL through naga. Each block is laid out again by our own rules, and the two must agree.

#[cfg(feature = "naga")]
mod blocks;
#[cfg(feature = "naga")]
mod outline;
#[cfg(feature = "naga")]
mod parse;
#[cfg(feature = "naga")]
mod text;
#[cfg(feature = "naga")]
mod types;
#[cfg(feature = "naga")]
mod uniform;

use std::path::Path;

use bumpalo::Bump;

use crate::Error;
use crate::model::Module;

#[cfg(feature = "naga")]
pub(crate) fn read<'a>(arena: &'a Bump, path: &Path, bytes: &[u8]) -> Result<Module<'a>, Error> {
    let name: &str = arena.alloc_str(&path.display().to_string());
    let text = text::Text::new(name, bytes)?;
    let parsed = parse::parse(&text)?;
    let mut module = Module::new(name, layout_core::layout::Language::Wgsl);
    for entry_point in &parsed.module.entry_points {
        module.add_stage(parse::stage(entry_point));
    }
    blocks::collect(arena, &text, &parsed, &mut module)?;
    Ok(module)
}

#[cfg(not(feature = "naga"))]
pub(crate) fn read<'a>(_: &'a Bump, path: &Path, _: &[u8]) -> Result<Module<'a>, Error> {
    Err(Error::new("WGSL is read by naga, which this build of stridewise leaves out")
        .in_file(path.display().to_string())
        .with_help("enable the `naga` feature of stridewise in Cargo.toml"))
}
