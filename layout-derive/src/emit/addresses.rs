//! The function that lists where a struct's members are. The core writes and reads them from that.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use stridewise_core::__private::members::WIDTH;

use super::{Emitter, Member};
use crate::ast::Role;
use crate::spelling;

impl Emitter<'_> {
    /// `__addresses`. Its signature holds each field to the type that the shape was made from.
    pub(super) fn addresses(&self) -> TokenStream {
        let name = &self.input.syntax.ident;
        let (parameters, arguments, clause) = self.input.syntax.generics.split_for_impl();
        let own = quote!(#name #arguments);
        let (types, values) = self.members.iter().map(|member| self.address(member, &own)).unzip();
        let (types, values) = (tuple(types), tuple(values));
        let mut signature = quote!(#parameters(__this: *const #own) -> #types #clause);
        if !self.input.syntax.generics.params.is_empty() || clause.is_some() {
            let turbofish = arguments.as_turbofish();
            signature = spelling::with_self_as(signature, &quote!(#name #turbofish));
        }
        // SAFETY: each field's address needs `__this` to point to room for the struct, which both
        // callers give.
        quote! {
            #[inline(always)]
            unsafe fn __addresses #signature { unsafe { #values } }
        }
    }

    /// A member's type in the list, and its value.
    fn address(&self, member: &Member<'_>, own: &TokenStream) -> (TokenStream, TokenStream) {
        let Member { field, ty, form, .. } = member;
        let place = field.member;
        let address = quote!(&raw const (*__this).#place);
        let (ty, value) = match form {
            _ if field.role == Role::Length => {
                return (quote!(__members::Length<#own>), quote!(__members::Length(__this)));
            }
            _ if field.options.flatten.is_some() => {
                (quote!(__members::Flatten<#ty>), quote!(__members::Flatten(#address)))
            }
            Some(form) => (quote!(__Formed<#ty #form>), quote!(__formed(#address))),
            None => (quote!(*const #ty), address),
        };
        if !self.input.is_packed {
            return (ty, value);
        }
        let span = proc_macro2::Span::call_site().located_at(field.span());
        (quote!(__members::Unaligned<#ty>), quote_spanned!(span=> __members::unaligned(#value)))
    }
}

/// Tuples within tuples, with each item equally deep.
fn tuple(mut items: Vec<TokenStream>) -> TokenStream {
    while items.len() > WIDTH {
        items = items.chunks(WIDTH).map(|items| quote!((#(#items,)*))).collect();
    }
    quote!((#(#items,)*))
}
