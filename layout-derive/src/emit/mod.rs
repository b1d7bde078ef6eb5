//! Writes the code for a validated input.

mod check;
mod embed;
mod mirror;
mod scalars;
mod structure;

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use stridewise_core::layout::RuleSet;
use syn::DeriveInput;

use crate::ast::{Body, Field, Input};
use crate::attr::Errors;
use crate::{spelling, valid};

pub fn expand(syntax: &DeriveInput, rules: RuleSet) -> TokenStream {
    let mut errors = Errors::default();
    let input = Input::parse(syntax, &mut errors);
    valid::validate(&input, &mut errors);
    let emitter = Emitter::new(&input, rules);
    let (visible, impls) = match (errors.finish(), &input.body) {
        (Err(error), _) => (error.into_compile_error(), emitter.stub()),
        (_, Body::Struct(_) | Body::Newtype(_)) => (emitter.mirror_struct(), emitter.structure()),
        (_, Body::Flags(bits)) => (TokenStream::new(), emitter.flags(bits)),
        (_, Body::Enum { repr, variants }) => {
            (TokenStream::new(), emitter.enumeration(repr, variants))
        }
        (_, Body::Invalid) => unreachable!("it comes with an error"),
    };
    let Emitter { private, rule_type, .. } = &emitter;
    quote! {
        #visible
        #[allow(long_running_const_eval)]
        const _: () = {
            use #private::short::*;
            type __R = #rule_type;
            #impls
        };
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
    rule_type: TokenStream,
    /// One member for each distinct type and form, since repeats only cost compile time.
    distinct_members: Vec<&'a Field<'a>>,
}

impl<'a> Emitter<'a> {
    fn new(input: &'a Input<'a>, rule_set: RuleSet) -> Self {
        let krate = input
            .options
            .krate
            .as_ref()
            .map_or_else(|| quote!(::stridewise), ToTokens::to_token_stream);
        let rules = Ident::new(rule_set.derive_name(), Span::call_site());
        let (private, rule_type) = (quote!(#krate::__private), quote!(#krate::#rules));
        let mut this =
            Self { input, rule_set, krate, private, rule_type, distinct_members: Vec::new() };
        let mut seen = HashSet::new();
        let is_new = |field: &&Field<'_>| {
            let (ty, form) = (field.ty, this.form(field));
            seen.insert(quote!(#ty #form).to_string())
        };
        this.distinct_members = input.members().filter(is_new).collect();
        this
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

    /// `, Form` for a field whose attributes give it one.
    fn form(&self, field: &Field<'_>) -> Option<TokenStream> {
        let (private, options) = (&self.private, &field.options);
        let row_major = options.row_major.is_some();
        Some(match &options.with {
            Some(adapter) => quote!(, #adapter<#row_major>),
            None if options.vector.is_some() => quote!(, #private::AsVector),
            None if options.padded_columns.is_some() => {
                quote!(, #private::PaddedColumns<#row_major>)
            }
            None if options.matrix.is_some() => quote!(, #private::AsMatrix<#row_major>),
            None if row_major => quote!(, #private::Natural<true>),
            None => return None,
        })
    }

    /// `<Type as Gpu<…>>`. Every use is spelled and spanned alike, so that rustc reports a type
    /// with no layout once.
    fn as_gpu(&self, field: &Field<'_>) -> TokenStream {
        let (ty, form) = (field.ty, self.form(field));
        quote!(<#ty as __Gpu<__R #form>>)
    }

    /// Lets the rest of the crate compile after an error, so that one mistake causes no others.
    fn stub(&self) -> TokenStream {
        let private = &self.private;
        let gpu = self.impl_head(quote!(__Gpu<__R>), &[]);
        let from_gpu = self
            .impl_head(quote!(__FromGpu<__R>), &[quote!(for<'__a> Self: ::core::marker::Sized)]);
        quote! {
            unsafe #gpu {
                type Mirror = #private::NoMirror;
                type Element = #private::NoMirror;
                const SHAPE: &'static __Shape = __Shape::REJECTED;
                fn encode(&self, _: &mut __Out<'_>) {}
            }
            #from_gpu {
                fn decode(_: &[::core::primitive::u8]) -> Self {
                    ::core::unreachable!()
                }
            }
        }
    }
}
