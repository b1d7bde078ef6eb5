//! Reads WGSL through naga. Each block is laid out again by our own rules, and the two must agree.

mod blocks;
mod expansion;
mod outline;
mod parse;
#[cfg(feature = "resources")]
mod resources;
mod text;
mod types;

use std::path::Path;

use bumpalo::Bump;
use stridewise_core::layout::Language;

use crate::Error;
use crate::model::Module;

pub(crate) fn read<'a>(
    arena: &'a Bump,
    settings: &crate::settings::Settings,
    path: &Path,
    bytes: &[u8],
) -> Result<Module<'a>, Error> {
    let name: &str = arena.alloc_str(&path.display().to_string());
    let text = text::Text::new(name, bytes)?;
    let parsed = parse::parse(&text)?;
    let mut module = Module::new(name, Language::Wgsl);
    for entry_point in &parsed.module.entry_points {
        module.add_stage(parse::stage(entry_point));
    }
    let _placed = blocks::collect(arena, settings.target, &text, &parsed, &mut module)?;
    #[cfg(feature = "resources")]
    if let Err(fault) = resources::collect(&text, &parsed, &_placed, &mut module.resources) {
        module.resources.add_fault(fault);
    }
    Ok(module)
}
