//! The paths and names that all generated code uses.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use stridewise_core::layout::RuleSet;

use crate::ast::Input;

pub struct Paths {
    /// `::stridewise`.
    pub krate: TokenStream,
    /// `::stridewise::__private`.
    pub private: TokenStream,
    /// `::stridewise::Std430`.
    pub rule_type: TokenStream,
    /// `__NameStd430`, which starts the name of each hidden item beside the struct.
    pub helper: Ident,
    /// `<'a, 'b>`, and as many `'static`s. Both are empty for a struct without lifetimes.
    pub lifetimes: TokenStream,
    pub statics: TokenStream,
    /// What an item needs that names the struct or its parts.
    pub allow: TokenStream,
}

impl Paths {
    pub fn new(input: &Input<'_>, rules: RuleSet) -> Self {
        let krate = input
            .options
            .krate
            .as_ref()
            .map_or_else(|| quote!(::stridewise), ToTokens::to_token_stream);
        let rule_name = Ident::new(rules.derive_name(), Span::call_site());
        let names: Vec<_> =
            input.syntax.generics.lifetimes().map(|param| &param.lifetime).collect();
        let statics = names.iter().map(|_| quote!('static));
        let (lifetimes, statics) = if names.is_empty() {
            (TokenStream::new(), TokenStream::new())
        } else {
            (quote!(<#(#names),*>), quote!(<#(#statics),*>))
        };
        // A crate that forbids a lint cannot allow it, so this is said only where it is needed.
        let allow = input.mentions_deprecation().then(|| quote!(#[allow(deprecated)]));
        Self {
            private: quote!(#krate::__private),
            rule_type: quote!(#krate::#rule_name),
            helper: format_ident!("__{}{}", input.name(), rules.derive_name()),
            krate,
            lifetimes,
            statics,
            allow: allow.unwrap_or_default(),
        }
    }
}
