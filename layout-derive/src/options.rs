//! The options of `#[layout(…)]`, on a type and on a field.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, LitStr, Path, Result};

use crate::attr::{
    Errors, Flag, bytes, each_option, flag, ignore, is_listed, present, set_once, switch, text,
    unknown,
};
use crate::shader::{SETTINGS, SHADER_OPTIONS, ShaderOptions};
use crate::spelling;

#[derive(Default)]
pub struct TypeOptions {
    pub shader: ShaderOptions,
    /// An option that only `VertexInput` takes.
    pub for_vertices: Flag,
    pub krate: Option<Path>,
    pub exact: Option<(bool, Span)>,
    pub encase: Option<(bool, Span)>,
    pub by_bytes: Option<(bool, Span)>,
    pub with: Option<Path>,
    pub no_mirror: Flag,
    pub relaxed: Flag,
    pub prefix: Option<LitStr>,
    pub ignored: Vec<LitStr>,
}

#[derive(Default)]
pub struct FieldOptions {
    /// An option that only `VertexInput` takes.
    pub for_vertices: Flag,
    pub rename: Option<LitStr>,
    pub skip: Flag,
    pub padding: Flag,
    pub flatten: Flag,
    pub offset: Option<TokenStream>,
    pub align: Option<TokenStream>,
    pub size: Option<TokenStream>,
    pub row_major: Flag,
    pub vector: Flag,
    pub matrix: Flag,
    pub array: Flag,
    pub padded_columns: Flag,
    pub with: Option<Path>,
}

fn type_options() -> String {
    format!(
        "{SHADER_OPTIONS}, {SETTINGS}, compare, crate, encase, exact, no_mirror, relaxed, with, prefix, ignore"
    )
}

const FIELD_OPTIONS: &str = "rename, skip, padding, flatten, offset, align, size, row_major, vector, matrix, array, padded_columns, with";

impl TypeOptions {
    pub fn parse(attributes: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        each_option(attributes, errors, |name, meta| match name {
            "entry" => ignore(meta).map(|span| this.for_vertices = Some(span)),
            "crate" => set_once(&mut this.krate, path(meta)?, meta),
            "exact" => set_once(&mut this.exact, switch(meta)?, meta),
            "encase" => set_once(&mut this.encase, switch(meta)?, meta),
            "compare" => set_once(&mut this.by_bytes, comparison(meta)?, meta),
            "with" => set_once(&mut this.with, path(meta)?, meta),
            "no_mirror" => set_once(&mut this.no_mirror, flag(meta)?, meta),
            "relaxed" => set_once(&mut this.relaxed, flag(meta)?, meta),
            "prefix" => set_once(&mut this.prefix, text(meta)?, meta),
            "ignore" => text(meta).map(|name| this.ignored.push(name)),
            _ if is_listed(name, SHADER_OPTIONS) || is_listed(name, SETTINGS) => {
                this.shader.parse(name, meta)
            }
            _ => {
                Err(unknown(meta, name, ("a struct", &type_options()), ("a field", FIELD_OPTIONS)))
            }
        });
        this
    }
}

impl FieldOptions {
    pub fn parse(attributes: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        each_option(attributes, errors, |name, meta| match name {
            "format" | "location" | "no_attribute" => {
                ignore(meta).map(|span| this.for_vertices = Some(span))
            }
            "rename" => set_once(&mut this.rename, text(meta)?, meta),
            "skip" => set_once(&mut this.skip, flag(meta)?, meta),
            "padding" => set_once(&mut this.padding, flag(meta)?, meta),
            "flatten" => set_once(&mut this.flatten, flag(meta)?, meta),
            "offset" => set_once(&mut this.offset, bytes(meta)?, meta),
            "align" => set_once(&mut this.align, bytes(meta)?, meta),
            "size" => set_once(&mut this.size, bytes(meta)?, meta),
            "row_major" => set_once(&mut this.row_major, flag(meta)?, meta),
            "vector" => set_once(&mut this.vector, flag(meta)?, meta),
            "matrix" => set_once(&mut this.matrix, flag(meta)?, meta),
            "array" => set_once(&mut this.array, flag(meta)?, meta),
            "padded_columns" => set_once(&mut this.padded_columns, flag(meta)?, meta),
            "with" => set_once(&mut this.with, path(meta)?, meta),
            _ => Err(unknown(
                meta,
                name,
                ("a field", FIELD_OPTIONS),
                ("the struct", &type_options()),
            )),
        });
        this
    }

    /// The options that need the field to be a member of a struct.
    pub fn member_options(&self) -> impl Iterator<Item = (&'static str, Span)> {
        present([
            ("rename", self.rename.as_ref().map(LitStr::span)),
            ("offset", self.offset.as_ref().map(spelling::span)),
            ("align", self.align.as_ref().map(spelling::span)),
            ("size", self.size.as_ref().map(spelling::span)),
        ])
    }

    /// The options that say what the field is, of which it can have one.
    pub fn meanings(&self) -> impl Iterator<Item = (&'static str, Span)> {
        present([
            ("skip", self.skip),
            ("padding", self.padding),
            ("flatten", self.flatten),
            ("vector", self.vector),
            ("array", self.array),
            ("matrix", self.matrix),
            ("with", self.with.as_ref().map(Spanned::span)),
        ])
    }
}

pub fn path(meta: &ParseNestedMeta<'_>) -> Result<Path> {
    text(meta)?.parse_with(Path::parse_mod_style)
}

/// Whether the comparison goes by bytes.
fn comparison(meta: &ParseNestedMeta<'_>) -> Result<(bool, Span)> {
    let value = text(meta)?;
    match value.value().as_str() {
        way @ ("bytes" | "names") => Ok((way == "bytes", value.span())),
        _ => Err(Error::new(value.span(), "`compare` is \"names\" or \"bytes\"")),
    }
}
