//! `prefix`: lists an enum's variants or a type's flags beside the shader's constants. Only rustc
//! knows the values on the Rust side, so the core compares them.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use stridewise_core::compare::folded;
use stridewise_reflect::__private::choices;
use stridewise_reflect::Shader;
use syn::ext::IdentExt;
use syn::{Error, LitStr, Result};

use super::values::origin_of;
use crate::ast::{Body, Input};
use crate::shader::open_with_inputs;

pub fn check_prefix(
    input: &Input<'_>,
    prefix: &LitStr,
    private: &TokenStream,
) -> Result<TokenStream> {
    let (shaders, mut output) = open_with_inputs(&input.options.shader)?;
    let (ty, type_name, ignored) = (&input.syntax.ident, input.name(), &input.options.ignored);
    let is_flags = !matches!(input.body, Body::Enum { .. });
    let mut checks = vec![quote_spanned!(ty.span()=> __NAMES.check_type())];
    if let Body::Enum { variants, .. } = &input.body {
        checks.extend(variants.iter().enumerate().map(
            |(index, variant)| quote_spanned!(variant.span()=> __NAMES.check_variant(#index)),
        ));
    }
    for (shader, span) in shaders {
        let names = names_in(&shader, input, &prefix.value()).map_err(|it| Error::new(span, it))?;
        let candidates = candidates(input, &names, &prefix.value());
        let suitors: HashMap<usize, usize> = (candidates.iter().enumerate())
            .filter_map(|(variant, constant)| Some(((*constant)?, variant)))
            .collect();
        let ours = ours(input, &candidates, private);
        let theirs = names.iter().enumerate().map(|(index, name)| {
            theirs(&shader, name, &prefix.value(), suitors.get(&index).copied(), private)
        });
        let (file, choices) = (shader.name(), choices("", names.iter().map(String::as_str)));
        output.extend(quote! {
            const _: () = {
                const __NAMES: #private::Prefixed = #private::Prefixed {
                    type_name: #type_name,
                    size: __size_of::<#ty>(),
                    is_flags: #is_flags,
                    ours: #ours,
                    file: #file,
                    prefix: #prefix,
                    theirs: &[#(#theirs),*],
                    choices: #choices,
                    ignored: &[#(#ignored),*],
                };
                #(const _: () = #checks;)*
            };
        });
    }
    Ok(output)
}

/// The constants that concern the type, under any variant of the shader.
fn names_in(
    shader: &Shader,
    input: &Input<'_>,
    prefix: &str,
) -> std::result::Result<Vec<String>, stridewise_reflect::Error> {
    let mut names = Vec::new();
    for variant in shader.variants()? {
        for name in variant.inputs()?.constants.iter().map(|constant| constant.name.to_owned()) {
            let is_wanted =
                name.starts_with(prefix) || input.renames().any(|it| it.value() == name);
            if is_wanted && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

/// For each variant of an enum, the one constant that has its name apart from case and underscores.
/// Where there are several or none, the core searches.
fn candidates(input: &Input<'_>, names: &[String], prefix: &str) -> Vec<Option<usize>> {
    let Body::Enum { variants, renames, .. } = &input.body else { return Vec::new() };
    let mut constants = HashMap::<String, BTreeSet<usize>>::new();
    for (index, name) in names.iter().enumerate() {
        for spelling in [name, name.strip_prefix(prefix).unwrap_or(name)] {
            constants.entry(folded(spelling)).or_default().insert(index);
        }
    }
    let only =
        |name: String| constants.get(&folded(&name)).filter(|all| all.len() == 1)?.first().copied();
    (variants.iter().zip(renames))
        .map(|(variant, rename)| {
            only(rename.as_ref().map_or(variant.unraw().to_string(), LitStr::value))
        })
        .collect()
}

fn index_tokens(index: Option<usize>) -> TokenStream {
    let value = index.map_or(quote!(None), |index| quote!(Some(#index)));
    quote!(::core::option::Option::#value)
}

fn theirs(
    shader: &Shader,
    name: &str,
    prefix: &str,
    suitor: Option<usize>,
    private: &TokenStream,
) -> TokenStream {
    let (stem, origin) = (name.strip_prefix(prefix).unwrap_or(name), origin_of(shader, name));
    let value = shader.constant(name).map_err(|error| error.to_string()).and_then(|value| {
        let no_integer = || format!("`{name}` is {value} in {origin}; make it an integer");
        value.as_integer().ok_or_else(no_integer)
    });
    let value = match value {
        Ok(value) => quote!(__Result::Ok(#value)),
        Err(reason) => quote!(__Result::Err(#reason)),
    };
    let suitor = index_tokens(suitor);
    quote!(#private::ShaderConstant { name: #name, stem: #stem, value: #value, origin: #origin, suitor: #suitor })
}

/// A slice of `RustName`s.
fn ours(input: &Input<'_>, candidates: &[Option<usize>], private: &TokenStream) -> TokenStream {
    let (ty, option) = (&input.syntax.ident, quote!(::core::option::Option));
    let wide = quote!(::core::primitive::i128);
    if let Body::Enum { variants, renames, .. } = &input.body {
        let names = variants.iter().zip(renames).zip(candidates).map(|((variant, rename), &candidate)| {
            let (name, candidate) = (variant.unraw().to_string(), index_tokens(candidate));
            let rename = rename.as_ref().map_or(quote!(None), |rename| quote!(Some(#rename)));
            quote!(#private::RustName { name: #name, rename: #option::#rename, value: #ty::#variant as #wide, candidate: #candidate })
        });
        return quote!(&[#(#names),*]);
    }
    let bitflags = bitflags_path(input);
    let flags = quote!(<#ty as #bitflags::Flags>::FLAGS);
    quote!(&{
        let mut __all = [#private::RustName { name: "", rename: #option::None, value: 0, candidate: #option::None }; #flags.len()];
        let mut __at = 0;
        while __at < __all.len() {
            __all[__at].name = #flags[__at].name();
            __all[__at].value = #flags[__at].value().bits() as #wide;
            __at += 1;
        }
        __all
    })
}

/// `bitflags!` writes `<Name as $crate::__private::PublicFlags>`, which finds the crate even if it
/// is renamed or re-exported. A newtype that gets its flags from `bitflags! { impl … }` does not.
fn bitflags_path(input: &Input<'_>) -> TokenStream {
    let Body::Flags(bits) = &input.body else { return quote!(::bitflags) };
    let is_as = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "as");
    bits.clone().into_iter().skip_while(|token| !is_as(token)).skip(1).take(1).collect()
}
