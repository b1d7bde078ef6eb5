//! Writes the Rust structs of a set of shaders.

mod model;
mod names;
mod print;
mod resources;

use crate::relayout::{self, Fit, Means, Misfit};
use bumpalo::Bump;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Block, Error, Shader};

use crate::bindings::Options;

/// A struct for each block of the shaders, and a constant for each resource.
pub fn source(
    shaders: &[Shader],
    uses_glam: bool,
    options: &Options,
) -> Result<String, Vec<Error>> {
    let mut errors = Vec::new();
    let arena = Bump::new();
    let mut structs = model::Structs::default();
    for shader in shaders {
        for block in shader.blocks() {
            match best_fit(&arena, block) {
                Ok(fit) => structs.add_block(shader, block, fit),
                Err(misfit) => {
                    let message =
                        format!("no Rust struct has the layout of `{}`: {misfit}", block.name);
                    errors.push(Error::new(message).at_origin(block.origin));
                }
            }
        }
    }
    let structs = structs.finish();
    let source = print::file(&structs, &names::of_structs(&structs), uses_glam);
    if errors.is_empty() {
        Ok(source + &resources::constants(shaders, options))
    } else {
        Err(errors)
    }
}

fn best_fit<'a>(arena: &'a Bump, block: &Block<'a>) -> Result<Fit<'a>, Misfit> {
    let mut fit = match relayout::derives(arena, block).first() {
        Some(&fit) => fit,
        // Scalar rules add no padding of their own, so any can be spelled out.
        None => {
            let means = Means { wrappers: true, ..Means::default() };
            relayout::fit_block(arena, block, RuleSet::Scalar, means)?
        }
    };
    // WGSL's `@size` and `@align` can grow a struct without moving a member.
    let size = block.layout.size;
    if block.rules.is_some() && fit.layout.runtime_array().is_none() && fit.layout.size < size {
        fit.layout = relayout::pad(arena, fit.layout, fit.rules, size)?;
    }
    Ok(fit)
}
