//! Reads the shaders that a struct names.

mod cache;
mod material;
mod options;

use std::mem;
use std::path::Path;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use stridewise_core::compare::Declared;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::__private::Reach;
use stridewise_reflect::{Reader, Shader};
use syn::{Error, LitStr, Result};

use self::cache::read_once;
use self::options::path_of;
pub use self::options::{SETTINGS, SHADER_OPTIONS, ShaderOptions};

/// One shader under one set of defines. A struct must match each of its readings.
pub struct Reading<'o> {
    options: &'o ShaderOptions,
    /// Where the shader is named.
    span: Span,
    shader: Shader,
    /// Those of all its variants, since an edit may give the block to one that lacks it.
    pub files: Vec<String>,
}

/// Each shader, under each of its variants that has the struct's block.
pub fn read_all<'o>(options: &'o ShaderOptions, struct_name: &str) -> Result<Vec<Reading<'o>>> {
    let mut readings = Vec::new();
    for (shader, span) in open_all(options, Reader::new())? {
        let blame = |error| Error::new(span, error);
        let mut files = files_of(&shader, span)?;
        let name = options.block_name(struct_name);
        for shader in shader.variants_with(options.selector(&name)).map_err(blame)? {
            readings.push(Reading { options, span, shader, files: mem::take(&mut files) });
        }
    }
    Ok(readings)
}

/// Each shader, and where it is named.
pub fn open_all(options: &ShaderOptions, reader: Reader) -> Result<Vec<(Shader, Span)>> {
    let shaders = options.paths.iter().map(|path| open(options, reader.clone(), path));
    let shaders = shaders.collect::<Result<Vec<_>>>()?;
    Shader::check_specializations(&shaders)
        .map_err(|error| Error::new(options.paths[0].span(), error))?;
    Ok(shaders.into_iter().zip(options.paths.iter().map(LitStr::span)).collect())
}

/// Each shader with where it is named, and the items that make cargo watch their files.
pub fn open_with_inputs(options: &ShaderOptions) -> Result<(Vec<(Shader, Span)>, TokenStream)> {
    let shaders = open_all(options, Reader::new().with_inputs())?;
    let mut watched = TokenStream::new();
    for (shader, span) in &shaders {
        watched.extend(watch(&files_of(shader, *span)?));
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

fn open(options: &ShaderOptions, reader: Reader, written: &LitStr) -> Result<Shader> {
    let span = written.span();
    let package = std::env::var_os("CARGO_MANIFEST_DIR").ok_or_else(|| {
        Error::new(span, "`shader` starts from CARGO_MANIFEST_DIR, which is not set")
    })?;
    let reader = options.configure(reader.relative_to(&package))?;
    let path = path_of(&written.value(), span)?;
    read_once(reader, &path).map_err(|error| {
        if path.is_absolute() || Path::new(&package).join(&path).exists() {
            return Error::new(span, error);
        }
        let help = "the path starts from the folder of this package's Cargo.toml";
        Error::new(span, error.with_help(help))
    })
}

/// The files whose change must trigger a new check: those of all the shader's variants.
pub fn files_of(shader: &Shader, span: Span) -> Result<Vec<String>> {
    let variants = shader.variants().map_err(|error| Error::new(span, error))?;
    let mut files = Vec::new();
    for file in variants.iter().flat_map(Shader::files) {
        let unspellable = || format!("the path {} is not valid Unicode", file.display());
        files.push(file.to_str().ok_or_else(|| Error::new(span, unspellable()))?);
    }
    files.sort_unstable();
    files.dedup();
    Ok(files.into_iter().map(str::to_owned).collect())
}

/// Cargo checks again when a file that rustc has read changes.
pub fn watch(files: &[impl quote::ToTokens]) -> TokenStream {
    quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*)
}

impl Reading<'_> {
    /// A sentence to put after each difference from this reading, or nothing.
    pub fn remark(&self, struct_name: &str) -> String {
        self.shader.remark(self.options.selector(&self.options.block_name(struct_name)))
    }

    /// What the pointers in `declared` lead to.
    pub fn reach<'a>(&'a self, declared: &[Declared<'a>]) -> Reach<'a> {
        self.shader.reach(declared)
    }

    /// The layouts of the block that the struct means, each seconded by naga where it can be. A
    /// struct of GLSL that no block holds is laid out under `rules`.
    pub fn declarations(&self, struct_name: &str, rules: RuleSet) -> Result<Vec<Declared<'_>>> {
        let Self { options, shader, .. } = self;
        let name = options.block_name(struct_name);
        let selector = options.selector(&name);
        let span = options.binding.map(|(_, span)| span);
        let span = span.or(options.block.as_ref().map(LitStr::span)).unwrap_or(self.span);
        let declared = shader.find_under(rules, selector).map_err(|error| {
            if shader.declares(selector) || error.help().is_some() {
                return Error::new(span, error);
            }
            let help = "choose one with `block = \"…\"`, or with `set` and `binding`";
            Error::new(span, error.with_help(help))
        })?;
        #[cfg(feature = "naga")]
        for candidate in &declared {
            shader.ask_naga(candidate).map_err(|error| Error::new(span, error))?;
        }
        Ok(declared)
    }
}
