//! What a shader's constants give: `constant!`, `workgroup_size!`, `prefix` and `Specialization`.

mod overrides;
mod prefix;
mod specialization;
mod values;

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{LitStr, Path, Result};

pub use self::prefix::check_prefix;
pub use self::specialization::specialization;
pub use self::values::{constant, workgroup_size};
use crate::attr::{is_listed, set_once, text};
use crate::options::path;
use crate::shader::{SETTINGS, ShaderOptions};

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
            _ if !is_listed(name, own) && !is_listed(name, SETTINGS) => {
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
