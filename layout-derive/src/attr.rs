//! What parsing any option of `#[layout(…)]` needs. Each keeps its span, for later blame.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, LitBool, LitInt, LitStr, Result};

use crate::syntax;

/// Collects errors, so that independent mistakes are reported in one run.
#[derive(Default)]
pub struct Errors(Option<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        match &mut self.0 {
            // Several variants of a shader may fail alike.
            Some(errors) if (&*errors).into_iter().any(|known| is_same(&known, &error)) => {}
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

fn is_same(left: &Error, right: &Error) -> bool {
    left.to_string() == right.to_string()
        && format!("{:?}", left.span()) == format!("{:?}", right.span())
}

/// An option without a value: where it was written, if it was.
pub type Flag = Option<Span>;

pub fn present<const N: usize>(
    options: [(&'static str, Flag); N],
) -> impl Iterator<Item = (&'static str, Span)> {
    options.into_iter().filter_map(|(name, span)| Some((name, span?)))
}

pub fn each_option(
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

pub fn flag(meta: &ParseNestedMeta<'_>) -> Result<Span> {
    if meta.input.is_empty() || meta.input.peek(syn::Token![,]) {
        return Ok(meta.path.span());
    }
    Err(Error::new(meta.path.span(), "this option takes no value"))
}

/// An option that is on by its name alone, and also takes `= true` and `= false`.
pub fn switch(meta: &ParseNestedMeta<'_>) -> Result<(bool, Span)> {
    let span = meta.path.span();
    if flag(meta).is_ok() {
        return Ok((true, span));
    }
    let value = meta.value().and_then(|value| value.parse::<LitBool>());
    let refuse = |_| Error::new(span, "this option takes no value, or `true` or `false`");
    Ok((value.map_err(refuse)?.value, span))
}

/// A number of bytes, as any constant expression.
pub fn bytes(meta: &ParseNestedMeta<'_>) -> Result<TokenStream> {
    let value = meta.value().ok().filter(|value| !value.peek(LitStr));
    let tokens = value.map(syntax::expression).transpose()?.filter(|tokens| !tokens.is_empty());
    tokens.ok_or_else(|| {
        Error::new(meta.path.span(), "this option takes a number, as in `name = 16`")
    })
}

/// Passes over an option that is for another of our derives, and gives its place.
pub fn ignore(meta: &ParseNestedMeta<'_>) -> Result<Span> {
    meta.value().ok().map(syntax::expression).transpose()?;
    Ok(meta.path.span())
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

/// `options` is a list as messages show it.
pub fn is_listed(name: &str, options: &str) -> bool {
    options.split(", ").any(|option| option == name)
}

pub fn unknown(
    meta: &ParseNestedMeta<'_>,
    name: &str,
    (here, ours): (&str, &str),
    (there, theirs): (&str, &str),
) -> Error {
    let message = if is_listed(name, theirs) {
        format!("`{name}` goes on {there}, not on {here}")
    } else {
        format!("unknown option `{name}`; {here} takes {ours}")
    };
    Error::new(meta.path.span(), message)
}
