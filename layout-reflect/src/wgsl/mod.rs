//! Reads WGSL through naga. Each block is laid out again by our own rules, and the two must agree.

mod blocks;
mod expansion;
#[cfg(feature = "bindings")]
mod interface;
mod outline;
mod parse;
mod text;
mod types;

use std::path::Path;

use bumpalo::Bump;
use layout_core::layout::Language;

#[cfg(feature = "bindings")]
pub(crate) use self::interface::read_interface;
use crate::Error;
use crate::model::Module;

pub(crate) fn read<'a>(arena: &'a Bump, path: &Path, bytes: &[u8]) -> Result<Module<'a>, Error> {
    let name: &str = arena.alloc_str(&path.display().to_string());
    let text = text::Text::new(name, bytes)?;
    let parsed = parse::parse(&text)?;
    let mut module = Module::new(name, Language::Wgsl);
    for entry_point in &parsed.module.entry_points {
        module.add_stage(parse::stage(entry_point));
    }
    blocks::collect(arena, &text, &parsed, &mut module)?;
    Ok(module)
}
