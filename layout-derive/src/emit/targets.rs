//! What the `Pointer`s in a struct point to. A struct of numbers and vectors gets no such code.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, Member};
use crate::ast::{Field, Role};

impl Emitter<'_> {
    /// Whether the struct lists its targets. `verify` refuses one that holds a pointer and does not.
    pub(super) fn may_point(&self) -> bool {
        self.members.iter().any(|member| self.may_hold_pointer(member))
    }

    /// Nothing verifies a generic struct, so it trusts no name but a number's.
    fn may_hold_pointer(&self, member: &Member<'_>) -> bool {
        !is_number(member.field) && (self.input.is_generic() || !member.field.holds_only_numbers)
    }

    /// The item of `Gpu`, and the `static` that it needs.
    pub(super) fn targets(&self) -> (TokenStream, TokenStream) {
        if !self.may_point() {
            return Default::default();
        }
        let item = |value| quote!(const TARGETS: __Targets = #value;);
        if self.input.is_newtype() {
            let as_gpu = self.members[0].as_gpu();
            return (item(quote!(#as_gpu::TARGETS)), TokenStream::new());
        }
        let members = self.targets_of_members();
        if self.input.is_generic() {
            return (item(members), TokenStream::new());
        }
        let link = quote!(__Targets::link(&__TARGETS, ::core::module_path!(), ::core::line!()));
        (item(link), quote!(static __TARGETS: __Targets = #members;))
    }

    fn targets_of_members(&self) -> TokenStream {
        let (mut entries, mut flattened) = (Vec::new(), Vec::new());
        for Member { field, index, outer_ty, form, .. } in &self.members {
            let as_gpu = quote!(<#outer_ty as __Gpu<__R #form>>);
            let index = quote!(#index #(+ #flattened::SHAPE.flattened_len() - 1)*);
            if field.options.flatten.is_some() {
                entries.push(quote!((#index, __Targets::Flattened(&#as_gpu::TARGETS))));
                flattened.push(as_gpu);
            } else if !is_number(field) {
                entries.push(quote!((#index, #as_gpu::TARGETS)));
            }
        }
        quote!(__Targets::Members(&[#(#entries),*]))
    }
}

fn is_number(field: &Field<'_>) -> bool {
    field.role == Role::Length || field.is_number
}
