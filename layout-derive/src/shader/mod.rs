//! Reads the shaders that a struct names.

mod cache;
mod options;

use std::path::Path;

use proc_macro2::Span;
use stridewise_core::compare::Declared;
use stridewise_reflect::{Reader, Selector, Shader, Target};
use syn::{Error, LitStr, Result};

use self::cache::read_once;
pub use self::options::{SHADER_OPTIONS, ShaderOptions};

/// One shader under one set of defines. A struct must match each of its readings.
pub struct Reading<'o> {
    options: &'o ShaderOptions,
    /// Where the shader is named.
    span: Span,
    shader: Shader,
}

pub fn read_all(options: &ShaderOptions) -> Result<Vec<Reading<'_>>> {
    let read =
        |path| Ok(Reading { options, span: LitStr::span(path), shader: open(options, path)? });
    options.paths.iter().map(read).collect()
}

fn open(options: &ShaderOptions, path: &LitStr) -> Result<Shader> {
    let Some(package) = std::env::var_os("CARGO_MANIFEST_DIR") else {
        return Err(Error::new(
            path.span(),
            "`shader` starts from CARGO_MANIFEST_DIR, which is not set",
        ));
    };
    let mut reader = Reader::new().relative_to(&package);
    for dir in &options.includes {
        reader = reader.include(dir.value());
    }
    for define in &options.defines {
        let define = define.value();
        let (name, value) = define.split_once('=').unwrap_or((&define, ""));
        reader = reader.define(name, value);
    }
    if let Some(target) = &options.target {
        reader = reader.target(match target.value().as_str() {
            "vulkan" => Target::Vulkan,
            "opengl" => Target::OpenGl,
            "webgpu" => Target::WebGpu,
            _ => {
                return Err(Error::new(
                    target.span(),
                    "`target` is \"vulkan\", \"opengl\" or \"webgpu\"",
                ));
            }
        });
    }
    read_once(reader, path.value()).map_err(|error| {
        match Path::new(&package).join(path.value()).exists() {
            true => Error::new(path.span(), error),
            false => Error::new(
                path.span(),
                error.with_help("the path starts from the folder of this package's Cargo.toml"),
            ),
        }
    })
}

impl Reading<'_> {
    /// The files whose change must trigger a new check.
    pub fn files(&self) -> Result<Vec<&str>> {
        let unspellable = |file: &Path| {
            Error::new(self.span, format!("the path {} is not valid Unicode", file.display()))
        };
        self.shader
            .files()
            .iter()
            .map(|file| file.to_str().ok_or_else(|| unspellable(file)))
            .collect()
    }

    /// A sentence to put after each difference from this reading, or nothing.
    pub fn remark(&self, _struct_name: &str) -> String {
        String::new()
    }

    /// The layouts of the block that the struct means, each seconded by naga where it can be.
    pub fn declarations(&self, struct_name: &str) -> Result<Vec<Declared<'_>>> {
        let Self { options, shader, .. } = self;
        let name = options.block.as_ref().map_or_else(|| struct_name.to_owned(), LitStr::value);
        let (selector, span) = match (options.binding, &options.block) {
            (Some((binding, span)), _) => {
                (Selector::Binding { set: options.set.map_or(0, |(set, _)| set), binding }, span)
            }
            (None, Some(block)) => (Selector::Name(&name), block.span()),
            (None, None) => (Selector::Name(&name), self.span),
        };
        let declared = shader.find(selector).map_err(|error| match shader.declares(selector) {
            true => Error::new(span, error),
            false => Error::new(
                span,
                error.with_help("choose one with `block = \"…\"`, or with `set` and `binding`"),
            ),
        })?;
        #[cfg(feature = "naga")]
        for candidate in &declared {
            shader.ask_naga(candidate).map_err(|error| Error::new(span, error))?;
        }
        Ok(declared)
    }
}
