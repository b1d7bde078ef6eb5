//! Writes the Rust structs of a set of shaders.
//!
//! ```
//! use stridewise_reflect::Reader;
//! use stridewise_tools::rust::{self, Options};
//!
//! let source = "#version 450\nbuffer Light { vec3 position; };";
//! let shader = Reader::new().read_bytes("light.comp", source.as_bytes())?;
//! let structs = rust::source(&[shader], &Options::new().glam(true)).unwrap();
//! assert!(structs.contains("pub position: glam::Vec3,"));
//! # Ok::<(), stridewise_reflect::Error>(())
//! ```

mod constants;
mod model;
mod names;
mod pointers;
mod print;
mod resources;

use bumpalo::Bump;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Block, Error, Shader};

use self::constants::Constants;
use crate::bindings;
use crate::relayout::{self, Fit, Means, Misfit};

/// How [`source`] spells things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    uses_glam: bool,
    bindings: bindings::Options,
}

impl Options {
    /// Arrays for vectors and matrices, and the default cap for unbounded arrays of descriptors.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses glam's vectors and matrices where it has them.
    #[must_use]
    pub fn glam(mut self, is_on: bool) -> Self {
        self.uses_glam = is_on;
        self
    }

    /// Takes the caps of unbounded arrays from `options`.
    #[must_use]
    pub fn bindings(mut self, options: bindings::Options) -> Self {
        self.bindings = options;
        self
    }
}

/// A struct for each block of the shaders, and constants for their own constants, their entry
/// points and their resources. There is an error for each block that the reader refused, or that
/// no Rust struct can stand for.
pub fn source(shaders: &[Shader], options: &Options) -> Result<String, Vec<Error>> {
    let mut errors = Vec::new();
    let arena = Bump::new();
    let mut structs = model::Structs::new(&arena);
    let variants = |shader: &Shader| shader.check_variants_agree().and_then(|()| shader.variants());
    let shaders = shaders.iter().filter_map(|it| variants(it).map_err(|e| errors.push(e)).ok());
    let shaders = &shaders.flatten().collect::<Vec<_>>();
    for shader in shaders {
        errors.extend(shader.refused().iter().map(|block| block.error.clone()));
        for block in shader.blocks().iter().chain(shared_structs(shader, shaders)) {
            errors.extend(add(&mut structs, &arena, shader, block).err());
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let constants = Constants::of(shaders);
    let structs = spell(structs, &constants, options);
    Ok(structs + &constants.text + &resources::constants(shaders, &options.bindings))
}

/// The structs of one block, with no constants.
#[cfg(feature = "report")]
pub(crate) fn of_block(
    shader: &Shader,
    block: &Block<'_>,
    options: &Options,
) -> Result<String, Error> {
    let arena = Bump::new();
    let mut structs = model::Structs::new(&arena);
    add(&mut structs, &arena, shader, block)?;
    Ok(spell(structs, &Constants::default(), options))
}

fn add<'a>(
    structs: &mut model::Structs<'a>,
    arena: &'a Bump,
    shader: &'a Shader,
    block: &'a Block<'a>,
) -> Result<(), Error> {
    shader.check_language_is_known(block.layout)?;
    shader.check_backends_agree(block)?;
    let fit = best_fit(arena, block).map_err(|misfit| {
        let message = format!("no Rust struct has the layout of `{}`: {misfit}", block.name);
        Error::new(message).at_origin(block.origin)
    })?;
    structs.add_block(shader, block, fit);
    Ok(())
}

fn spell(structs: model::Structs<'_>, constants: &Constants<'_>, options: &Options) -> String {
    let (structs, pointers) = structs.finish();
    print::file(&structs, &pointers, &names::of_structs(&structs), constants, options.uses_glam)
}

/// The structs of a header that is named alone, or that no block of the other shaders holds. Those
/// that no buffer could hold, such as one with a texture in it, are for the shader's own use.
fn shared_structs<'a>(shader: &'a Shader, all: &[Shader]) -> Vec<&'a Block<'a>> {
    let is_free =
        |block: &&Block<'_>| !all.iter().any(|other| other.declares_in_a_block(block.name.into()));
    if shader.is_header() {
        shader.structs().flatten().filter(is_free).collect()
    } else {
        Vec::new()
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
