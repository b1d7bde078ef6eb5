//! `FromGpu` for structs and newtypes.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::ast::{Field, Role};

impl Emitter<'_> {
    pub(super) fn read_impl(&self) -> TokenStream {
        let input = self.input;
        let mut bounds = self.member_bounds(&quote!(__FromGpu));
        if input.may_be_unsized {
            if !input.is_generic() {
                return TokenStream::new();
            }
            bounds.push(quote!(for<'__a> Self: ::core::marker::Sized));
        }
        let private = &self.paths.private;
        let is_read = |field: &Field<'_>| field.is_member() && field.role != Role::Length;
        let mut fills = Vec::new();
        for field @ Field { member, ty, .. } in
            input.fields().iter().filter(|field| !is_read(field))
        {
            let (bound, fill) = match field.role {
                Role::Padding => (quote!(__Zeroable), quote!(write_zeros)),
                _ => (quote!(::core::default::Default), quote!(write_default)),
            };
            bounds.push(quote!(for<'__a> #ty: #bound));
            fills.push(quote!(#private::#fill(&raw mut (*__target).#member);));
        }
        let fills = (!fills.is_empty()).then(|| quote!(if !__IS_UPDATE { #(#fills)* }));
        let head = self.impl_head(quote!(__FromGpu<__R>), &bounds);
        let list = self.list_of(quote!(__target));
        // SAFETY: the target must be wholly initialised. Each field that we see is read or filled
        // in, and `addresses` does not compile if a macro that runs after us adds another.
        quote! {
            #[automatically_derived]
            unsafe #head {
                #[inline]
                unsafe fn decode_fields<__P: __Places, const __IS_UPDATE: ::core::primitive::bool>(
                    __target: *mut Self,
                    __bytes: &[::core::primitive::u8],
                ) {
                    unsafe {
                        #list.__decode::<__P, __IS_UPDATE>(__bytes);
                        #fills
                    }
                }
            }
        }
    }
}
