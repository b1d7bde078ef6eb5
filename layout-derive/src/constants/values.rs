//! `constant!` and `workgroup_size!`.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use stridewise_reflect::{ConstantValue, Number, Shader};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, LitStr, Result, Token};

use super::Options;
use crate::shader::open_with_inputs;

pub fn constant(input: ParseStream<'_>) -> Result<TokenStream> {
    let usage = |error: Error| Error::new(error.span(), "write `constant!(\"path\", NAME)`");
    let path = input.parse().map_err(usage)?;
    let name = input.parse::<Token![,]>().and_then(|_| Ident::parse_any(input)).map_err(usage)?;
    let options = options(path, input, "crate")?;
    let (shaders, watched) = open_with_inputs(&options.shader)?;
    let (shader, span, name) = (&shaders[0].0, name.span(), name.unraw().to_string());
    let value = shader.constant(&name).map_err(|error| Error::new(span, error))?;
    let literal = literal(&value.dimensions, &value.numbers);
    let Some((least, most)) = bounds(&value) else {
        let allow = quote!(#[allow(clippy::approx_constant, clippy::excessive_precision)]);
        return Ok(quote!({ #watched #allow let __value = #literal; __value }));
    };
    let fact = format!("`{name}` is {} in {}", brief(&value), origin_of(shader, &name));
    let (fix, krate) = (format!("use `{}`", type_for(least, most)), options.krate());
    let call = quote_spanned!(span=> __fitted(#literal, #least, #most, #fact, #fix));
    let function = quote_spanned!(span=> __fitted);
    Ok(quote!(const { #watched use #krate::__private::fitted as #function; #call }))
}

pub fn workgroup_size(input: ParseStream<'_>) -> Result<TokenStream> {
    let usage = |error: Error| Error::new(error.span(), "write `workgroup_size!(\"path\")`");
    let options = options(input.parse().map_err(usage)?, input, "entry, crate")?;
    let (shaders, watched) = open_with_inputs(&options.shader)?;
    let ((shader, span), entry) = (&shaders[0], options.entry.as_ref());
    let size = shader
        .workgroup_size(entry.map(LitStr::value).as_deref())
        .map_err(|error| Error::new(entry.map_or(*span, LitStr::span), error))?;
    Ok(quote!({ #watched [#(#size),*] }))
}

/// Parses the rest of the input.
fn options(path: LitStr, input: ParseStream<'_>, own: &str) -> Result<Options> {
    let mut options = Options::default();
    options.shader.add_shader(path);
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    syn::meta::parser(|meta| options.parse(&meta.path.require_ident()?.to_string(), &meta, own))
        .parse2(input.parse()?)?;
    Ok(options)
}

fn literal(dimensions: &[usize], numbers: &[Number]) -> TokenStream {
    if let [len, inner @ ..] = dimensions {
        let elements = numbers.chunks(numbers.len() / len).map(|part| literal(inner, part));
        return quote!([#(#elements),*]);
    }
    let (sign, literal) = match numbers[0] {
        Number::Bool(value) => return quote!(#value),
        // Unlike `-1`, `!0` compiles for an unsigned type, so the error is ours to word.
        Number::Integer(value @ ..0) => (quote!(!), Literal::i128_unsuffixed(!value)),
        Number::Integer(value) => (quote!(), Literal::i128_unsuffixed(value)),
        // As an `f32` it would silently be infinite.
        Number::Float(value) if (value as f32).is_infinite() => {
            (quote!(), Literal::f64_suffixed(value))
        }
        Number::Float(value) => (quote!(), Literal::f64_unsuffixed(value)),
    };
    quote!(#sign #literal)
}

/// The least and the greatest number, if they are integers.
fn bounds(value: &ConstantValue) -> Option<(i128, i128)> {
    let integers = value.numbers.iter().filter_map(|number| match number {
        Number::Integer(value) => Some(*value),
        _ => None,
    });
    integers.clone().min().zip(integers.max())
}

fn type_for(least: i128, most: i128) -> &'static str {
    match (least < 0, i32::try_from(least).and(i32::try_from(most)), u32::try_from(most)) {
        (true, Ok(_), _) => "i32",
        (true, ..) => "i64",
        (false, _, Ok(_)) => "u32",
        (false, ..) => "u64",
    }
}

fn brief(value: &ConstantValue) -> String {
    match bounds(value) {
        Some((least, most)) if value.numbers.len() > 4 => format!("a list from {least} to {most}"),
        _ => value.to_string(),
    }
}

/// `file:line`.
pub fn origin_of(shader: &Shader, name: &str) -> String {
    let constants = shader.inputs().map_or(&[][..], |inputs| &inputs.constants);
    let found = constants.iter().find(|constant| constant.name == name);
    found.map_or_else(|| shader.name().to_owned(), |constant| constant.origin.to_string())
}
