//! The padded `repr(C)` twin of a struct.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, Member, Paths};
use crate::ast::Body;
use crate::spelling;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MirrorKind {
    None,
    Sized,
    Unsized,
}

impl Emitter<'_> {
    pub(super) fn mirror_kind(&self) -> MirrorKind {
        let input = &self.input;
        let is_declined =
            input.options.no_mirror.is_some() || matches!(input.options.exact, Some((true, _)));
        if is_declined || input.is_generic() || !matches!(input.body, Body::Struct(_)) {
            MirrorKind::None
        } else if input.members().last().is_some_and(|last| {
            last.options.flatten.is_none() && spelling::is_runtime_array(last.ty)
        }) {
            MirrorKind::Unsized
        } else {
            MirrorKind::Sized
        }
    }

    /// Located at the struct's name, but still the macro's own, so that an unused one is no warning.
    pub(super) fn mirror_name(&self) -> Ident {
        let span = Span::call_site().located_at(self.input.syntax.ident.span());
        format_ident!("{}{}", self.input.name(), self.rule_set.derive_name(), span = span)
    }

    pub(super) fn concrete_shape(&self) -> TokenStream {
        let ty = self.concrete_type();
        quote!(<#ty as __Gpu<__R>>::SHAPE)
    }

    /// The type that stands for this struct in the mirror of another.
    pub(super) fn mirror_in_other_mirrors(&self, kind: MirrorKind) -> TokenStream {
        let (name, shape, private) =
            (self.mirror_name(), self.concrete_shape(), &self.paths.private);
        match kind {
            MirrorKind::Sized => quote!(#name),
            MirrorKind::None if !self.input.is_generic() => {
                quote!([::core::primitive::u8; #shape.padded_size()])
            }
            _ => quote!(#private::NoMirror),
        }
    }

    pub(super) fn mirror_impls(&self, kind: MirrorKind) -> TokenStream {
        let (impls, bytes) = match kind {
            MirrorKind::None => return TokenStream::new(),
            MirrorKind::Sized => (self.sized_impls(), quote!(__Mirror::as_bytes)),
            MirrorKind::Unsized => (self.unsized_impls(), quote!(Self::as_bytes)),
        };
        let (name, source) = (self.mirror_name(), self.concrete_type());
        quote! {
            #impls
            impl __fmt::Debug for #name {
                fn fmt(&self, __formatter: &mut __fmt::Formatter<'_>) -> __fmt::Result {
                    __debug_mirror::<__R, #source>(#bytes(self), __formatter)
                }
            }
        }
    }

    /// The mirror itself. Users must be able to name it, so the short names are not in scope.
    pub(super) fn mirror_struct(&self) -> TokenStream {
        let kind = self.mirror_kind();
        if kind == MirrorKind::None {
            return TokenStream::new();
        }
        let (input, Paths { krate, private, rule_type, helper, allow, .. }) =
            (self.input, self.paths);
        let (name, visibility, source) =
            (self.mirror_name(), &input.syntax.vis, self.concrete_type());
        let doc = format!(
            "`{}` as {} rules lay it out, with explicit padding.",
            input.name(),
            self.rule_set.name()
        );
        let fields = self.mirror_fields(kind);
        // As a type, the helper gives a field's mirror. As a constant, it gives the padding.
        quote! {
            #allow
            const #helper: #private::MirrorPlan = <#source as #krate::Gpu<#rule_type>>::SHAPE.mirror_plan();
            type #helper<__T, __Form = #private::Natural> =
                <#private::Fit<{ #helper.has_fields }> as #private::MirrorOf<__T, #rule_type, __Form>>::Type;
            #[doc = #doc]
            #[repr(C)]
            #allow
            #visibility struct #name { #fields }
        }
    }

    fn mirror_of(&self, Member { outer_ty, form, .. }: &Member<'_>) -> TokenStream {
        let helper = &self.paths.helper;
        quote!(#helper<#outer_ty #form>)
    }

    fn mirror_fields(&self, kind: MirrorKind) -> TokenStream {
        let plan = &self.paths.helper;
        let pad = |index: usize| {
            let (name, index) = (format_ident!("__pad{index}"), Literal::usize_unsuffixed(index));
            quote!(#name: [::core::primitive::u8; #plan.pad(#index)],)
        };
        // In a struct that is held to its memory, a field that the GPU does not see may come first.
        let may_start_late = self.members.len() < self.input.fields().len();
        let mut fields = TokenStream::new();
        for (index, member @ Member { field, .. }) in self.members.iter().enumerate() {
            // A flattened struct's members are part of the padding after it.
            if field.options.flatten.is_some() {
                continue;
            }
            if index > 0 || field.options.offset.is_some() || may_start_late {
                fields.extend(pad(index));
            }
            let syn::Member::Named(name) = field.member else {
                unreachable!("a newtype has no mirror")
            };
            let mut name = name.clone();
            name.set_span(name.span().resolved_at(Span::call_site()));
            let (visibility, ty) = (field.visibility, self.mirror_of(member));
            if matches!(visibility, syn::Visibility::Public(_)) {
                fields.extend(quote!(#[doc = "The field as the GPU has it."]));
            }
            let is_tail = kind == MirrorKind::Unsized && index + 1 == self.members.len();
            fields.extend(if is_tail {
                quote!(#visibility #name: [#ty])
            } else {
                quote!(#visibility #name: #ty,)
            });
        }
        if kind == MirrorKind::Sized {
            fields.extend(pad(self.members.len()));
        }
        fields
    }

    fn sized_impls(&self) -> TokenStream {
        let input = &self.input;
        let (name, source) = (self.mirror_name(), &input.syntax.ident);
        let (parameters, arguments, clause) = input.syntax.generics.split_for_impl();
        let readable = quote!(for<'__a> Self: __FromGpu<__R>);
        let try_from = self.impl_head(quote!(__TryFrom<#name>), &[readable]);
        // SAFETY: `Pod` needs a type with no gap and no invalid value. Every field is `Pod`, and
        // `verify` fails the build unless they cover every byte.
        quote! {
            impl __Copy for #name {}
            #[automatically_derived]
            impl __Clone for #name {
                #[inline]
                fn clone(&self) -> Self { *self }
            }
            unsafe impl __Zeroable for #name {}
            unsafe impl __Pod for #name {}
            impl __Mirror for #name {}
            #[automatically_derived]
            impl #parameters __From<&#source #arguments> for #name #clause {
                #[inline]
                fn from(__value: &#source #arguments) -> Self { __to_mirror::<__R, _>(__value) }
            }
            #[automatically_derived]
            impl #parameters __From<#source #arguments> for #name #clause {
                #[inline]
                fn from(__value: #source #arguments) -> Self { __to_mirror::<__R, _>(&__value) }
            }
            #[automatically_derived]
            #try_from {
                type Error = __Error;
                #[inline]
                fn try_from(__mirror: #name) -> __Result<Self, __Error> {
                    __from_mirror::<__R, Self>(&__mirror)
                }
            }
        }
    }

    fn unsized_impls(&self) -> TokenStream {
        let private = &self.paths.private;
        let (name, source, shape) =
            (self.mirror_name(), self.concrete_type(), self.concrete_shape());
        let tail = self.members.last().expect("validated");
        let (tail_name, tail_visibility, ty) =
            (tail.field.member, tail.field.visibility, self.mirror_of(tail));
        let result = |value: TokenStream| quote!(__Result<#value, __Error>);
        let (view, view_mut, boxed) =
            (result(quote!(&Self)), result(quote!(&mut Self)), result(quote!(#private::Box<Self>)));
        let (elements, elements_mut) = (result(quote!(&[#ty])), result(quote!(&mut [#ty])));
        // SAFETY: `UnsizedMirror` needs `Pod` fields at the shape's offsets. The struct is
        // `repr(C)` and has only such fields, and `verify` fails the build if an offset differs.
        // `as_bytes` passes the slice's own length.
        quote! {
            #[automatically_derived]
            unsafe impl #private::UnsizedMirror for #name {
                const SHAPE: &'static __Shape = #shape;
                #[inline]
                fn cast(__slice: *mut [::core::primitive::u8]) -> *mut Self { __slice as *mut Self }
                #[inline]
                fn tail_len(&self) -> ::core::primitive::usize { <[_]>::len(&self.#tail_name) }
            }
            impl #name {
                /// The shader's `.length()` when `range` bytes are bound. Panics on `VK_WHOLE_SIZE`.
                #[track_caller]
                pub const fn len_for_range(__range: ::core::primitive::u64) -> ::core::primitive::usize { __R::len_for_range::<#source>(__range) }
                /// The bytes to bind for the shader to see `len` elements. Panics on overflow.
                #[track_caller]
                pub const fn range_for_len(__len: ::core::primitive::usize) -> ::core::primitive::u64 { __R::range_for_len::<#source>(__len) }
                /// Views the bytes without a copy, with as many elements as a shader would see.
                #[inline]
                pub fn from_bytes(__bytes: &[::core::primitive::u8]) -> #view { #private::view(__bytes) }
                /// As `from_bytes`, to change the bytes in place.
                #[inline]
                pub fn from_bytes_mut(__bytes: &mut [::core::primitive::u8]) -> #view_mut { #private::view_mut(__bytes) }
                /// Views the runtime array alone, given the whole buffer.
                #[inline]
                #tail_visibility fn tail_from_bytes(__bytes: &[::core::primitive::u8]) -> #elements { #private::tail_view::<Self, _>(__bytes) }
                /// As `tail_from_bytes`, to change the elements in place.
                #[inline]
                #tail_visibility fn tail_from_bytes_mut(__bytes: &mut [::core::primitive::u8]) -> #elements_mut {
                    #private::tail_view_mut::<Self, _>(__bytes)
                }
                /// An owned mirror of zeros, with `len` elements.
                pub fn new_boxed(__len: ::core::primitive::usize) -> #boxed { #private::new_boxed(__len) }
                /// The bytes to upload, which are also the range to bind.
                #[inline]
                pub fn as_bytes(&self) -> &[::core::primitive::u8] { #private::mirror_bytes(self) }
            }
        }
    }
}
