//! Writes the code for a validated input.

mod check;
mod embed;
mod mirror;
mod scalars;
mod structure;

use std::collections::HashSet;

use layout_core::layout::RuleSet;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::DeriveInput;

use crate::ast::{Body, Field, Input};
use crate::attr::Errors;
use crate::{spelling, valid};

pub fn expand(syntax: &DeriveInput, rules: RuleSet) -> TokenStream {
    let mut errors = Errors::default();
    let input = Input::parse(syntax, &mut errors);
    valid::validate(&input, &mut errors);
    let emitter = Emitter::new(&input, rules);
    if let Err(error) = errors.finish() {
        let (error, stub) = (error.into_compile_error(), emitter.stub());
        return quote!(#error #stub);
    }
    match &input.body {
        Body::Struct(_) | Body::Newtype(_) => emitter.structure(),
        Body::Flags(bits) => emitter.flags(bits),
        Body::Enum { repr, variants } => emitter.enumeration(repr, variants),
        Body::Invalid => unreachable!("it comes with an error"),
    }
}

/// One input under one rule set, with the paths that generated code uses.
struct Emitter<'a> {
    input: &'a Input<'a>,
    rule_set: RuleSet,
    /// `::stridewise`.
    krate: TokenStream,
    /// `::stridewise::__private`.
    private: TokenStream,
    /// `::stridewise::Std430`.
    rules: TokenStream,
}

impl<'a> Emitter<'a> {
    fn new(input: &'a Input<'a>, rule_set: RuleSet) -> Self {
        let krate = input
            .options
            .krate
            .as_ref()
            .map_or_else(|| quote!(::stridewise), ToTokens::to_token_stream);
        let rules = Ident::new(rule_set.derive_name(), Span::call_site());
        Self {
            input,
            rule_set,
            private: quote!(#krate::__private),
            rules: quote!(#krate::#rules),
            krate,
        }
    }

    /// `impl<…> #header for Type<…> where …, #bounds`.
    fn impl_head(&self, header: TokenStream, bounds: &[TokenStream]) -> TokenStream {
        let name = &self.input.syntax.ident;
        let (parameters, arguments, clause) = self.input.syntax.generics.split_for_impl();
        let own = clause.iter().flat_map(|clause| &clause.predicates);
        quote!(impl #parameters #header for #name #arguments where #(#own,)* #(#bounds,)*)
    }

    /// The type, outside its own impls.
    fn concrete_type(&self) -> TokenStream {
        let name = &self.input.syntax.ident;
        let arguments = self.input.syntax.generics.split_for_impl().1;
        self.outside(quote!(#name #arguments))
    }

    fn outside(&self, tokens: impl ToTokens) -> TokenStream {
        spelling::with_static_lifetimes(tokens, &self.input.syntax.generics)
    }

    /// `Std430, Form`: the rule set, and the form that a field's attributes give.
    fn rules_and_form(&self, field: &Field<'_>) -> TokenStream {
        let Self { private, rules, .. } = self;
        let options = &field.options;
        let row_major = options.row_major.is_some();
        match &options.with {
            Some(adapter) => quote!(#rules, #adapter<#row_major>),
            None if options.vector.is_some() => quote!(#rules, #private::AsVector),
            None if options.padded_columns.is_some() => {
                quote!(#rules, #private::PaddedColumns<#row_major>)
            }
            None if options.matrix.is_some() => quote!(#rules, #private::AsMatrix<#row_major>),
            None if row_major => quote!(#rules, #private::Natural<true>),
            None => rules.clone(),
        }
    }

    /// `Gpu<…>` or `FromGpu<…>` for a field.
    fn field_trait(&self, name: &str, field: &Field<'_>) -> TokenStream {
        let (krate, name, arguments) =
            (&self.krate, Ident::new(name, Span::call_site()), self.rules_and_form(field));
        quote!(#krate::#name<#arguments>)
    }

    /// One member for each distinct type and form, since repeats only cost compile time.
    fn distinct_members(&self) -> impl Iterator<Item = &Field<'_>> {
        let mut seen = HashSet::new();
        self.input.members().filter(move |field| {
            let (ty, arguments) = (field.ty, self.rules_and_form(field));
            seen.insert(quote!(#ty #arguments).to_string())
        })
    }

    /// `<Type as Gpu<…>>`. Every use is spelled and spanned alike, so that rustc reports a type
    /// with no layout once.
    fn as_gpu(&self, field: &Field<'_>) -> TokenStream {
        let (ty, gpu) = (field.ty, self.field_trait("Gpu", field));
        quote!(<#ty as #gpu>)
    }

    /// Lets the rest of the crate compile after an error, so that one mistake causes no others.
    fn stub(&self) -> TokenStream {
        let Self { krate, private, rules, .. } = self;
        let gpu = self.impl_head(quote!(#krate::Gpu<#rules>), &[]);
        let from_gpu = self.impl_head(
            quote!(#krate::FromGpu<#rules>),
            &[quote!(for<'__a> Self: ::core::marker::Sized)],
        );
        quote! {
            unsafe #gpu {
                type Mirror = #private::NoMirror;
                type Element = #private::NoMirror;
                const SHAPE: &'static #private::Shape = #private::Shape::REJECTED;
                fn encode(&self, _: &mut #private::Out<'_>) {}
            }
            #from_gpu {
                fn decode(_: &[::core::primitive::u8]) -> Self {
                    ::core::unreachable!()
                }
            }
        }
    }
}
