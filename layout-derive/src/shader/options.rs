//! The options that say which shader to read, how, and which of its blocks is meant.

use std::path::PathBuf;

use proc_macro2::Span;
use stridewise_reflect::__private::language_named;
use stridewise_reflect::{Reader, Selector};
use syn::meta::ParseNestedMeta;
use syn::{Error, LitStr, Result};

use crate::attr::{Errors, number, present, set_once, text};

/// The options that say how a shader is compiled.
pub const SETTINGS: &str =
    "include, define, specialize, prelude, package, variant, target, language";
/// Those that say which shader is meant, and which block of it.
pub const SHADER_OPTIONS: &str = "shader, block, set, group, binding";

#[derive(Default)]
pub struct ShaderOptions {
    pub(super) paths: Vec<LitStr>,
    pub(super) block: Option<LitStr>,
    pub(super) set: Option<(u32, Span)>,
    pub(super) binding: Option<(u32, Span)>,
    /// The options that go to the [`Reader`], by name.
    settings: Vec<(String, LitStr)>,
}

impl ShaderOptions {
    /// `name` is one of [`SHADER_OPTIONS`] or [`SETTINGS`].
    pub fn parse(&mut self, name: &str, meta: &ParseNestedMeta<'_>) -> Result<()> {
        match name {
            "shader" => text(meta).map(|path| self.paths.push(path)),
            "block" => set_once(&mut self.block, text(meta)?, meta),
            "set" | "group" => set_once(&mut self.set, number(meta)?, meta),
            "binding" => set_once(&mut self.binding, number(meta)?, meta),
            "variant" | "target" | "language" if self.settings.iter().any(|it| it.0 == name) => {
                Err(meta.error("this option is given twice"))
            }
            _ => text(meta).map(|value| self.settings.push((name.to_owned(), value))),
        }
    }

    pub fn add_shader(&mut self, path: LitStr) {
        self.paths.push(path);
    }

    /// Where the first shader is named, if one is.
    pub fn named_at(&self) -> Option<Span> {
        self.paths.first().map(LitStr::span)
    }

    pub fn binding(&self) -> Option<u32> {
        self.binding.map(|(binding, _)| binding)
    }

    pub fn validate(&self, errors: &mut Errors) {
        if self.paths.is_empty() {
            if let Some((name, span)) = self.given().next() {
                errors.at(span, format!("`{name}` needs `shader = \"…\"`"));
            }
            return;
        }
        match (&self.block, self.set, self.binding) {
            (Some(block), _, Some(_)) => {
                errors.at(block.span(), "give `block`, or `set` and `binding`, not both")
            }
            (_, Some((_, span)), None) => errors.at(span, "`set` needs `binding`"),
            _ => {}
        }
    }

    pub(super) fn block_name(&self, struct_name: &str) -> String {
        self.block.as_ref().map_or_else(|| struct_name.to_owned(), LitStr::value)
    }

    /// `name` is the [`block_name`](Self::block_name).
    pub(super) fn selector<'n>(&self, name: &'n str) -> Selector<'n> {
        let set = self.set.map_or(0, |(set, _)| set);
        self.binding.map_or(Selector::Name(name), |(binding, _)| Selector::Binding { set, binding })
    }

    /// `reader` with these options.
    pub(super) fn configure(&self, mut reader: Reader) -> Result<Reader> {
        for (name, literal) in &self.settings {
            let (value, span) = (literal.value(), literal.span());
            let blame = |error| Error::new(span, error);
            reader = match (name.as_str(), value.split_once('=')) {
                ("include", _) => reader.include(path_of(&value, span)?),
                ("prelude", _) => reader.prelude(path_of(&value, span)?),
                ("package", Some((name, dir))) => {
                    reader.package(name.trim(), path_of(dir.trim(), span)?)
                }
                ("package", None) => {
                    return Err(Error::new(span, "`package` is written \"name=folder\""));
                }
                ("define", Some((name, value))) => reader.define(name, value),
                ("define", None) => reader.define(value, ""),
                ("specialize", Some((name, value))) => reader.specialize(name, value),
                ("specialize", None) => {
                    return Err(Error::new(span, "`specialize` is written \"NAME=value\""));
                }
                ("variant", _) => reader.variant(value),
                ("target", _) => reader.target(value.parse().map_err(blame)?),
                _ => reader.language(language_named(&value).map_err(blame)?),
            };
        }
        Ok(reader)
    }

    /// The options that choose a block.
    pub fn selectors(&self) -> impl Iterator<Item = (&'static str, Span)> {
        present([
            ("block", self.block.as_ref().map(LitStr::span)),
            ("set", self.set.map(|(_, span)| span)),
            ("binding", self.binding.map(|(_, span)| span)),
        ])
    }

    fn given(&self) -> impl Iterator<Item = (&str, Span)> {
        let settings = self.settings.iter().map(|(name, value)| (name.as_str(), value.span()));
        settings.chain(self.selectors().map(|(name, span)| (name as &str, span)))
    }
}

/// A path as it is written, which may start with `$OUT_DIR`.
pub(super) fn path_of(written: &str, span: Span) -> Result<PathBuf> {
    let path = PathBuf::from(written);
    let Ok(rest) = path.strip_prefix("$OUT_DIR") else { return Ok(path) };
    let folder = std::env::var_os("OUT_DIR").ok_or_else(|| {
        Error::new(
            span,
            "`OUT_DIR` is not set: cargo sets it only for a package with a build script",
        )
    })?;
    Ok(PathBuf::from(folder).join(rest))
}
