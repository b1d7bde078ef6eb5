//! Parses `#[layout(…)]`. Each option keeps its span, for later blame.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Ident, LitInt, LitStr, Path, Result};

use crate::shader::{SHADER_OPTIONS, ShaderOptions};

/// Collects errors, so that independent mistakes are reported in one run.
#[derive(Default)]
pub struct Errors(Option<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        match &mut self.0 {
            Some(errors) => errors.combine(error),
            None => self.0 = Some(error),
        }
    }

    pub fn at(&mut self, span: Span, message: impl std::fmt::Display) {
        self.push(Error::new(span, message));
    }

    pub fn finish(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }
}

/// An option without a value: where it was written, if it was.
pub type Flag = Option<Span>;

#[derive(Default)]
pub struct TypeOptions {
    pub shader: ShaderOptions,
    pub krate: Option<Path>,
    pub exact: Flag,
    pub no_mirror: Flag,
    pub relaxed: Flag,
}

#[derive(Default)]
pub struct FieldOptions {
    pub rename: Option<LitStr>,
    pub skip: Flag,
    pub padding: Flag,
    pub offset: Option<(u64, Span)>,
    pub align: Option<(u64, Span)>,
    pub size: Option<(u64, Span)>,
    pub row_major: Flag,
    pub vector: Flag,
    pub matrix: Flag,
    pub array: Flag,
    pub padded_columns: Flag,
    pub with: Option<Path>,
}

fn type_options() -> String {
    format!("{SHADER_OPTIONS}, crate, exact, no_mirror, relaxed")
}

const FIELD_OPTIONS: &str = "rename, skip, padding, offset, align, size, row_major, vector, matrix, array, padded_columns, with";

impl TypeOptions {
    pub fn parse(attributes: &[Attribute], errors: &mut Errors) -> Self {
        let mut this = Self::default();
        each_option(attributes, errors, |name, meta| match name {
            "crate" => {
                set_once(&mut this.krate, text(meta)?.parse_with(Path::parse_mod_style)?, meta)
            }
            "exact" => set_once(&mut this.exact, flag(meta)?, meta),
            "no_mirror" => set_once(&mut this.no_mirror, flag(meta)?, meta),
            "relaxed" => set_once(&mut this.relaxed, flag(meta)?, meta),
            _ if SHADER_OPTIONS.split(", ").any(|option| option == name) => {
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
            "rename" => set_once(&mut this.rename, text(meta)?, meta),
            "skip" => set_once(&mut this.skip, flag(meta)?, meta),
            "padding" => set_once(&mut this.padding, flag(meta)?, meta),
            "offset" => set_once(&mut this.offset, number(meta)?, meta),
            "align" => set_once(&mut this.align, number(meta)?, meta),
            "size" => set_once(&mut this.size, number(meta)?, meta),
            "row_major" => set_once(&mut this.row_major, flag(meta)?, meta),
            "vector" => set_once(&mut this.vector, flag(meta)?, meta),
            "matrix" => set_once(&mut this.matrix, flag(meta)?, meta),
            "array" => set_once(&mut this.array, flag(meta)?, meta),
            "padded_columns" => set_once(&mut this.padded_columns, flag(meta)?, meta),
            "with" => {
                set_once(&mut this.with, text(meta)?.parse_with(Path::parse_mod_style)?, meta)
            }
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
            ("offset", self.offset.map(|(_, span)| span)),
            ("align", self.align.map(|(_, span)| span)),
            ("size", self.size.map(|(_, span)| span)),
        ])
    }

    /// The options that say what the field is, of which it can have one.
    pub fn meanings(&self) -> impl Iterator<Item = (&'static str, Span)> {
        present([
            ("skip", self.skip),
            ("padding", self.padding),
            ("vector", self.vector),
            ("array", self.array),
            ("matrix", self.matrix),
            ("with", self.with.as_ref().map(Spanned::span)),
        ])
    }
}

pub fn present<const N: usize>(
    options: [(&'static str, Flag); N],
) -> impl Iterator<Item = (&'static str, Span)> {
    options.into_iter().filter_map(|(name, span)| Some((name, span?)))
}

/// The words of every `#[repr(…)]`.
pub fn reprs(attributes: &[Attribute]) -> Vec<Ident> {
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let lists = lists.filter_map(|attribute| attribute.meta.require_list().ok());
    lists.flat_map(|list| words(list.tokens.clone())).collect()
}

/// A `macro_rules!` fragment arrives in an invisible group.
fn words(tokens: TokenStream) -> Vec<Ident> {
    let words_of = |token: TokenTree| match token {
        TokenTree::Ident(word) => vec![word],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(words_of).collect()
}

fn each_option(
    attributes: &[Attribute],
    errors: &mut Errors,
    mut parse: impl FnMut(&str, &ParseNestedMeta<'_>) -> Result<()>,
) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("layout")) {
        let parsed = attribute
            .parse_nested_meta(|meta| parse(&meta.path.require_ident()?.to_string(), &meta));
        if let Err(error) = parsed {
            errors.push(error);
        }
    }
}

pub fn set_once<T>(slot: &mut Option<T>, value: T, meta: &ParseNestedMeta<'_>) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(Error::new(meta.path.span(), "this option is given twice")),
        None => Ok(()),
    }
}

fn flag(meta: &ParseNestedMeta<'_>) -> Result<Span> {
    if meta.input.is_empty() || meta.input.peek(syn::Token![,]) {
        return Ok(meta.path.span());
    }
    Err(Error::new(meta.path.span(), "this option takes no value"))
}

pub fn text(meta: &ParseNestedMeta<'_>) -> Result<LitStr> {
    let value = meta.value().and_then(|value| value.parse());
    value.map_err(|_| {
        Error::new(meta.path.span(), "this option takes a string, as in `name = \"text\"`")
    })
}

pub fn number<N: std::str::FromStr<Err: std::fmt::Display>>(
    meta: &ParseNestedMeta<'_>,
) -> Result<(N, Span)> {
    let value = meta.value().and_then(|value| value.parse::<LitInt>());
    let literal = value.map_err(|_| {
        Error::new(meta.path.span(), "this option takes a number, as in `name = 16`")
    })?;
    Ok((literal.base10_parse()?, literal.span()))
}

fn unknown(
    meta: &ParseNestedMeta<'_>,
    name: &str,
    (here, ours): (&str, &str),
    (there, theirs): (&str, &str),
) -> Error {
    let message = match theirs.split(", ").any(|option| option == name) {
        true => format!("`{name}` goes on {there}, not on {here}"),
        false => format!("unknown option `{name}`; {here} takes {ours}"),
    };
    Error::new(meta.path.span(), message)
}
