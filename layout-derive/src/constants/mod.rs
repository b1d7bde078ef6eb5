//! What a shader's constants give: `constant!`, `workgroup_size!`, `prefix` and `Specialization`.

mod overrides;
mod prefix;
mod specialization;
mod values;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use stridewise_reflect::{Reader, Shader};
use syn::meta::ParseNestedMeta;
use syn::{Error, LitStr, Path, Result};

pub use self::prefix::{check_prefix, validate_prefix};
pub use self::specialization::specialization;
pub use self::values::{constant, workgroup_size};
use crate::attr::{set_once, text};
use crate::options::path;
use crate::shader::{self, ShaderOptions};

/// The options that say how a shader is compiled.
const SETTINGS: &str = "include, define, specialize, prelude, package, variant, target, language";

/// The options of a macro that is about no block.
#[derive(Default)]
struct Options {
    shader: ShaderOptions,
    krate: Option<Path>,
    entry: Option<LitStr>,
}

impl Options {
    /// `own` lists those that the macro takes beside the [`SETTINGS`].
    fn parse(&mut self, name: &str, meta: &ParseNestedMeta<'_>, own: &str) -> Result<()> {
        match name {
            _ if !own.split(", ").chain(SETTINGS.split(", ")).any(|option| option == name) => {
                Err(meta.error(format!("unknown option `{name}`; this takes {own}, {SETTINGS}")))
            }
            "crate" => set_once(&mut self.krate, path(meta)?, meta),
            "entry" => set_once(&mut self.entry, text(meta)?, meta),
            _ => self.shader.parse(name, meta),
        }
    }

    fn krate(&self) -> TokenStream {
        self.krate.as_ref().map_or_else(|| quote!(::stridewise), |path| quote!(#path))
    }
}

/// Each shader with where it is named, and the items that make cargo watch their files.
pub fn open(options: &ShaderOptions) -> Result<(Vec<(Shader, Span)>, TokenStream)> {
    let shaders = shader::open_all(options, Reader::new().with_inputs())?;
    let mut watched = TokenStream::new();
    for (shader, span) in &shaders {
        watched.extend(shader::watch(&shader::files_of(shader, *span)?));
    }
    Ok((shaders, watched))
}

/// Each shader under each of its variants.
pub fn variants(shaders: Vec<(Shader, Span)>) -> Result<Vec<(Shader, Span)>> {
    let mut all = Vec::new();
    for (shader, span) in shaders {
        let variants = shader.variants().map_err(|error| Error::new(span, error))?;
        all.extend(variants.into_iter().map(|variant| (variant, span)));
    }
    Ok(all)
}
