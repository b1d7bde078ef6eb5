//! The few things that must be read from how a type is written. Traits decide all the rest, and
//! `verify` in the core catches a spelling that misleads.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, Generics, PathArguments, Type, TypeParamBound, WherePredicate};

/// Looks through parentheses, and the invisible group around a `macro_rules!` type.
fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

/// `[T]` or `Vec<T>`, alone or behind a reference or smart pointer.
pub fn is_runtime_array(ty: &Type) -> bool {
    match bare(ty) {
        Type::Slice(_) => true,
        Type::Reference(reference) => is_runtime_array(&reference.elem),
        Type::Path(path) => path.path.segments.last().is_some_and(|last| {
            let PathArguments::AngleBracketed(list) = &last.arguments else { return false };
            let (Some(GenericArgument::Type(inner)), 1) = (list.args.first(), list.args.len())
            else {
                return false;
            };
            last.ident == "Vec"
                || (["Box", "Rc", "Arc"].iter().any(|name| last.ident == name)
                    && is_runtime_array(inner))
        }),
        _ => false,
    }
}

/// `[T]`, or a parameter that is `?Sized`.
pub fn may_be_unsized(ty: &Type, generics: &Generics) -> bool {
    let is_relaxed = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some());
    let names =
        |ty: &Type, name: &Ident| matches!(bare(ty), Type::Path(path) if path.path.is_ident(name));
    let predicates = || generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    matches!(bare(ty), Type::Slice(_))
        || generics.type_params().filter(|param| names(ty, &param.ident)).any(|param| {
            param.bounds.iter().any(is_relaxed)
                || predicates().any(|predicate| {
                    matches!(predicate, WherePredicate::Type(predicate)
                        if names(&predicate.bounded_ty, &param.ident) && predicate.bounds.iter().any(is_relaxed))
                })
        })
}

/// `bitflags!` hides its integer in `<Flags as PublicFlags>::Internal`, and names it `Primitive`.
pub fn bitflags_primitive(ty: &Type) -> Option<Type> {
    let Type::Path(path) = bare(ty) else { return None };
    let mut path = path.clone();
    let mut segments = path.path.segments.iter_mut().rev();
    let (last, owner) = (segments.next()?, segments.next()?);
    if path.qself.is_none() || last.ident != "Internal" || owner.ident != "PublicFlags" {
        return None;
    }
    last.ident = Ident::new("Primitive", last.ident.span());
    Some(Type::Path(path))
}

/// The tokens with `'static` for each of the lifetime parameters, for use outside the struct.
pub fn with_static_lifetimes(tokens: impl ToTokens, generics: &Generics) -> TokenStream {
    if generics.lifetimes().next().is_none() {
        return tokens.into_token_stream();
    }
    let mut follows_tick = false;
    let replace = |token: TokenTree| {
        let is_lifetime = std::mem::replace(
            &mut follows_tick,
            matches!(&token, TokenTree::Punct(tick) if tick.as_char() == '\''),
        );
        match token {
            TokenTree::Ident(name)
                if is_lifetime
                    && generics.lifetimes().any(|param| param.lifetime.ident == name) =>
            {
                Ident::new("static", name.span()).into()
            }
            TokenTree::Group(group) => {
                let mut replaced =
                    Group::new(group.delimiter(), with_static_lifetimes(group.stream(), generics));
                replaced.set_span(group.span());
                replaced.into()
            }
            other => other,
        }
    };
    tokens.into_token_stream().into_iter().map(replace).collect()
}
