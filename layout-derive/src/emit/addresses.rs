//! The function that lists where a struct's members are. The core writes and reads them from that.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use stridewise_core::__private::members::WIDTH;

use super::{Emitter, Member};
use crate::ast::Role;

impl Emitter<'_> {
    /// The call of that function on `this`.
    pub(super) fn list_of(&self, this: TokenStream) -> TokenStream {
        let function = self.addresses_name();
        quote!(__list::<__R, _>(Self::#function(#this)))
    }

    fn addresses_name(&self) -> Ident {
        format_ident!("__{}_addresses", self.rule_set.name())
    }

    /// The function. Its signature holds each field to the type that the shape was made from.
    pub(super) fn addresses(&self) -> TokenStream {
        let (name, function) = (&self.input.syntax.ident, self.addresses_name());
        let (parameters, arguments, clause) = self.input.syntax.generics.split_for_impl();
        let (types, values) = self.members.iter().map(|member| self.address(member)).unzip();
        let (types, values) = (tuple(types), tuple(values));
        // A macro that runs after us may add a field, which a read would leave uninitialised, or
        // pack the struct, whose fields the core would then borrow. Neither compiles with this.
        let pattern = self.input.fields().iter().enumerate().map(|(index, field)| {
            let (place, binding) = (field.member, format_ident!("__{index}"));
            if field.is_member() && !self.input.is_packed {
                quote!(#place: ref #binding)
            } else {
                quote!(#place: _)
            }
        });
        // SAFETY: each field's address needs `__this` to point to room for the struct, which both
        // callers give.
        quote! {
            impl #parameters #name #arguments #clause {
                #[inline(always)]
                unsafe fn #function(__this: *const Self) -> #types {
                    unsafe {
                        if false { let Self { #(#pattern),* } = *__this; }
                        #values
                    }
                }
            }
        }
    }

    /// A member's type in the list, and its value.
    fn address(&self, member: &Member<'_>) -> (TokenStream, TokenStream) {
        let Member { field, ty, form, .. } = member;
        let place = field.member;
        let address = quote!(&raw const (*__this).#place);
        let (ty, value) = match form {
            _ if field.role == Role::Length => {
                return (quote!(__members::Length<Self>), quote!(__members::Length(__this)));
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
        let span = Span::call_site().located_at(field.span());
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
