//! `Gpu` and `FromGpu` for structs and newtypes.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Emitter;
use super::mirror::MirrorKind;
use crate::ast::{Body, Field};

impl Emitter<'_> {
    pub(super) fn structure(&self) -> TokenStream {
        let kind = self.mirror_kind();
        let mut output = self.gpu_impl(kind);
        output.extend(self.read_impl());
        output.extend(self.mirror_impls(kind));
        if !self.input.is_generic() {
            output.extend(self.check(kind));
        }
        output
    }

    fn is_newtype(&self) -> bool {
        matches!(self.input.body, Body::Newtype(_))
    }

    fn gpu_impl(&self, kind: MirrorKind) -> TokenStream {
        let input = &self.input;
        let bounds =
            if input.is_generic() { self.member_bounds(quote!(__Gpu)) } else { Vec::new() };
        let head = self.impl_head(quote!(__Gpu<__R>), &bounds);
        let last = input.members().last().expect("validated");
        let (last_as_gpu, last_place) = (self.as_gpu(last), self.borrow(last));
        let (mirror, element) = match self.is_newtype() {
            true => (quote!(#last_as_gpu::Mirror), quote!(#last_as_gpu::Element)),
            false => (self.mirror_in_other_mirrors(kind), self.mirror_in_other_mirrors(kind)),
        };
        let runtime_len = (kind != MirrorKind::Sized).then(|| {
            quote! {
                #[inline]
                fn runtime_len(&self) -> ::core::primitive::usize {
                    #last_as_gpu::runtime_len(#last_place)
                }
            }
        });
        let (shape, encode) = (self.shape(kind), self.encode(kind));
        // SAFETY: the shape is folded from the fields' own shapes, `offset_of!` and `size_of`, and
        // `verify` holds the mirror against it.
        quote! {
            #[automatically_derived]
            unsafe #head {
                type Mirror = #mirror;
                type Element = #element;
                const SHAPE: &'static __Shape = &#shape;
                #runtime_len
                #[inline(always)]
                fn encode(&self, __out: &mut __Out<'_>) {
                    #encode
                }
            }
        }
    }

    fn shape(&self, kind: MirrorKind) -> TokenStream {
        let input = &self.input;
        let name = input.name();
        let rule_set = quote!(<__R as __Rules>::RULE_SET);
        let mut owner = match input.may_be_unsized() {
            true => quote!(__Struct::new(#name, #rule_set, 0).indirect()),
            false => {
                quote!(__Struct::new(#name, #rule_set, __size_of::<Self>()))
            }
        };
        let modifiers = [
            (input.fields().iter().any(|field| !field.is_member()), quote!(.skips())),
            (input.options.exact.is_some(), quote!(.exact())),
            (input.is_generic(), quote!(.generic())),
            (!input.is_generic() && kind == MirrorKind::None, quote!(.no_mirror())),
        ];
        owner.extend(modifiers.into_iter().filter_map(|(applies, call)| applies.then_some(call)));
        let fields = input.members().map(|field| self.field_shape(field));
        match self.is_newtype() {
            true => quote!(#owner.newtype(&[#(#fields),*])),
            false => quote!(__Fields::shape(&#owner.place([#(#fields),*]))),
        }
    }

    fn field_shape(&self, field: &Field<'_>) -> TokenStream {
        let input = &self.input;
        let (name, member, as_gpu) = (field.name(), &field.member, self.as_gpu(field));
        let host_offset =
            if input.may_be_unsized() { quote!(0) } else { quote!(__offset_of!(Self, #member)) };
        let mut shape = quote!(__field(#name, #as_gpu::SHAPE, #host_offset));
        let options = &field.options;
        shape.extend(options.offset.map(|(offset, _)| quote!(.offset(#offset))));
        shape.extend(options.align.map(|(align, _)| quote!(.align(#align))));
        shape.extend(options.size.map(|(size, _)| quote!(.size(#size))));
        shape.extend(input.options.relaxed.map(|_| quote!(.relaxed())));
        if options.array.is_some() || input.options.shader.named_at().is_some() {
            shape.extend(quote!(.array()));
        }
        shape
    }

    /// A packed struct's field has to be copied before it can be borrowed.
    fn borrow(&self, field: &Field<'_>) -> TokenStream {
        let member = &field.member;
        if self.input.is_packed() { quote!(&{ self.#member }) } else { quote!(&self.#member) }
    }

    fn own_shape(&self) -> TokenStream {
        quote!(let __shape = <Self as __Gpu<__R>>::SHAPE;)
    }

    fn encode(&self, kind: MirrorKind) -> TokenStream {
        let fields = self.input.members().enumerate().map(|(index, field)| {
            let (as_gpu, place, index) =
                (self.as_gpu(field), self.borrow(field), Literal::usize_unsuffixed(index));
            let out = if self.is_newtype() {
                quote!(__out)
            } else {
                quote!(__Out::field(&mut __out, __shape, #index))
            };
            quote!(#as_gpu::encode(#place, #out);)
        });
        if self.is_newtype() {
            return quote!(#(#fields)*);
        }
        let own_shape = self.own_shape();
        let runtime_len = match kind {
            MirrorKind::Sized => quote!(0),
            _ => quote!(<Self as __Gpu<__R>>::runtime_len(self)),
        };
        // SAFETY: `end` follows. Calls are by path, so that no trait in the user's scope can take one.
        quote! {
            #own_shape
            let mut __out = unsafe { __Out::begin(__out, __shape, #runtime_len) };
            #(#fields)*
            __Out::end(&mut __out);
        }
    }

    /// One bound for each distinct member type. The `for<…>` keeps a false bound on a concrete type
    /// from being an error: the impl then just does not apply.
    fn member_bounds(&self, bound: TokenStream) -> Vec<TokenStream> {
        let bounds = self.distinct_members.iter().map(|field| {
            let (ty, form) = (field.ty, self.form(field));
            quote!(for<'__a> #ty: #bound<__R #form>)
        });
        bounds.collect()
    }

    fn read_impl(&self) -> TokenStream {
        let input = &self.input;
        let mut bounds = self.member_bounds(quote!(__FromGpu));
        if input.may_be_unsized() {
            if !input.is_generic() {
                return TokenStream::new();
            }
            bounds.push(quote!(for<'__a> Self: ::core::marker::Sized));
        }
        let (mut values, mut updates) = (Vec::new(), Vec::new());
        for field in input.fields() {
            let Field { member, ty, .. } = field;
            if !field.is_member() {
                let (maker, make) = match field.options.skip {
                    Some(_) => (quote!(::core::default::Default), quote!(default)),
                    None => (quote!(__Zeroable), quote!(zeroed)),
                };
                bounds.push(quote!(for<'__a> #ty: #maker));
                values.push(quote!(#member: <#ty as #maker>::#make()));
                continue;
            }
            let index = Literal::usize_unsuffixed(updates.len());
            let bytes = if self.is_newtype() {
                quote!(__bytes)
            } else {
                quote!(__shape.field(__bytes, #index))
            };
            let form = self.form(field);
            values.push(quote!(#member: <#ty as __FromGpu<__R #form>>::decode(#bytes)));
            updates.push(match input.is_packed() {
                true => quote! {
                    let mut __aligned = self.#member;
                    <#ty as __FromGpu<__R #form>>::decode_into(&mut __aligned, #bytes);
                    self.#member = __aligned;
                },
                false => {
                    quote!(<#ty as __FromGpu<__R #form>>::decode_into(&mut self.#member, #bytes);)
                }
            });
        }
        let head = self.impl_head(quote!(__FromGpu<__R>), &bounds);
        let own_shape = (!self.is_newtype()).then(|| self.own_shape());
        quote! {
            #[automatically_derived]
            #head {
                #[inline]
                fn decode(__bytes: &[::core::primitive::u8]) -> Self {
                    #own_shape
                    Self { #(#values),* }
                }
                #[inline]
                fn decode_into(&mut self, __bytes: &[::core::primitive::u8]) {
                    #own_shape
                    #(#updates)*
                }
            }
        }
    }
}
