//! The options that say which shader to read, how, and which of its blocks is meant.

use proc_macro2::Span;
use syn::meta::ParseNestedMeta;
use syn::{LitStr, Result};

use crate::attr::{Errors, number, present, set_once, text};

pub const SHADER_OPTIONS: &str = "shader, block, set, binding, include, define, target";

#[derive(Default)]
pub struct ShaderOptions {
    pub(super) paths: Vec<LitStr>,
    pub(super) block: Option<LitStr>,
    pub(super) set: Option<(u32, Span)>,
    pub(super) binding: Option<(u32, Span)>,
    pub(super) includes: Vec<LitStr>,
    pub(super) defines: Vec<LitStr>,
    pub(super) target: Option<LitStr>,
}

impl ShaderOptions {
    /// `name` is one of [`SHADER_OPTIONS`].
    pub fn parse(&mut self, name: &str, meta: &ParseNestedMeta<'_>) -> Result<()> {
        match name {
            "shader" => text(meta).map(|path| self.paths.push(path)),
            "block" => set_once(&mut self.block, text(meta)?, meta),
            "set" => set_once(&mut self.set, number(meta)?, meta),
            "binding" => set_once(&mut self.binding, number(meta)?, meta),
            "include" => text(meta).map(|dir| self.includes.push(dir)),
            "define" => text(meta).map(|define| self.defines.push(define)),
            _ => set_once(&mut self.target, text(meta)?, meta),
        }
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

    fn given(&self) -> impl Iterator<Item = (&'static str, Span)> {
        present([
            ("block", self.block.as_ref().map(LitStr::span)),
            ("set", self.set.map(|(_, span)| span)),
            ("binding", self.binding.map(|(_, span)| span)),
            ("include", self.includes.first().map(LitStr::span)),
            ("define", self.defines.first().map(LitStr::span)),
            ("target", self.target.as_ref().map(LitStr::span)),
        ])
    }
}
