//! `Gpu` for structs and newtypes.

use std::collections::HashSet;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use stridewise_core::compare::is_padding_name;
use stridewise_core::layout::Kind;

use super::check::Shaders;
use super::members::nth;
use super::mirror::MirrorKind;
use super::{Emitter, Member};
use crate::ast::{Field, Role};

impl Emitter<'_> {
    pub(super) fn structure(&self, shaders: &Shaders<'_>) -> TokenStream {
        let kind = self.mirror_kind();
        let (mut items, targets) = self.targets();
        items.extend(shaders.is_refuted(self.may_point()));
        let mut output = self.gpu_impl(kind, &items);
        output.extend(targets);
        output.extend(self.addresses());
        if self.may_nest() {
            let (ty, count) = (self.concrete_type(), self.member_count());
            let shape = quote!(__Fold::<#ty, __R, #count>::SHAPE);
            output.extend(quote!(static __ANCHOR: __Anchor = __Anchor::new(#shape, &__ANCHOR);));
        }
        output.extend(self.read_impl());
        output.extend(self.mirror_impls(kind));
        if !self.input.is_generic() {
            output.extend(self.check(kind, shaders));
        }
        output
    }

    /// Whether it may hold another struct, and can have a `static` to end rustc's walks.
    fn may_nest(&self) -> bool {
        !self.input.is_generic()
            && !self.input.is_newtype()
            && !self.members.iter().all(|member| member.field.holds_only_numbers)
    }

    fn gpu_impl(&self, kind: MirrorKind, other_items: &TokenStream) -> TokenStream {
        let input = self.input;
        let last = self.members.last().expect("validated");
        let (head, mirror, element, shape) = if input.is_newtype() {
            // Parameters stand for the field's mirror, which may be more private than the newtype.
            let Member { ty, form, .. } = last;
            let bound = quote!(#ty: __Gpu<__R #form, Mirror = __M, Element = __E>);
            let parameters = [quote!(__M: __Pod), quote!(__E: __Pod)];
            let head = self.impl_head_with(&parameters, quote!(__Gpu<__R>), &[bound]);
            (head, quote!(__M), quote!(__E), quote!(&<Self as __Gpu<__R>>::FIELDS.newtype()))
        } else {
            let bounds =
                if input.is_generic() { self.member_bounds(&quote!(__Gpu)) } else { Vec::new() };
            let (mirror, count) = (self.mirror_in_other_mirrors(kind), self.member_count());
            let shape = quote!(__Fold::<Self, __R, #count>::SHAPE);
            let shape = if self.may_nest() { quote!(__ANCHOR.or(#shape)) } else { shape };
            (self.impl_head(quote!(__Gpu<__R>), &bounds), mirror.clone(), mirror, shape)
        };
        let runtime_len = (kind != MirrorKind::Sized).then(|| {
            let (as_gpu, value) = (last.as_gpu(), self.borrow(last));
            quote! {
                #[inline]
                fn runtime_len(&self) -> ::core::primitive::usize { #as_gpu::runtime_len(#value) }
            }
        });
        let owner = self.owner(kind);
        let place = self
            .flattened_count()
            .map_or_else(|| quote!(place_own), |count| quote!(place::<_, #count>));
        let (fields, list) = (self.fields(), self.list_of(quote!(__this)));
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. It is
        // folded from the fields' own shapes, `offset_of!` and `size_of`, and `verify` fails the
        // build if the mirror differs from it. `__encode` needs the fields of a borrowed value,
        // aligned unless the list says otherwise, and `addresses` compiles only if they are.
        quote! {
            #[automatically_derived]
            unsafe #head {
                type Mirror = #mirror;
                type Element = #element;
                const FIELDS: &'static __Fields = &#owner.#place([#(#fields),*]);
                const SHAPE: &'static __Shape = #shape;
                #other_items
                #runtime_len
                #[inline(always)]
                fn encode_fields<__P: __Places>(__this: &Self, __out: &mut __Out<'_>) {
                    unsafe { #list.__encode::<__P>(__out) }
                }
            }
        }
    }

    /// The number of members, as a type.
    fn member_count(&self) -> TokenStream {
        self.flattened_count()
            .map_or_else(|| nth(self.members.len()), |count| quote!(__index::Nth<#count>))
    }

    /// The number of members, if some come from a flattened struct.
    fn flattened_count(&self) -> Option<TokenStream> {
        let (flattened, plain): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|member| member.field.options.flatten.is_some());
        let count = Literal::usize_unsuffixed(plain.len());
        if flattened.is_empty() {
            return None;
        }
        let types = flattened.iter().map(|member| &member.outer_ty);
        Some(quote!({ #count #(+ <#types as __Gpu<__R>>::SHAPE.flattened_len())* }))
    }

    fn owner(&self, kind: MirrorKind) -> TokenStream {
        let (input, options) = (self.input, &self.input.options);
        let name = input.name();
        let facts = if input.may_be_unsized {
            quote!(0, (false, false))
        } else {
            quote!(
                __size_of::<Self>(),
                (__Probe::<Self, __R>::IS_POD, __Probe::<Self, __R>::HAS_BYTES)
            )
        };
        let has = |roles: &[Role]| input.fields().iter().any(|field| roles.contains(&field.role));
        let hides_fields = has(&[Role::Skipped, Role::Padding]);
        let calls = [
            input.may_be_unsized.then(|| quote!(may_be_unsized())),
            (hides_fields || has(&[Role::OtherBinding, Role::Length])).then(|| quote!(skips())),
            options.exact.map(|(is_exact, _)| quote!(exact(#is_exact))),
            input.is_castable.then(|| quote!(castable())),
            input.is_for_encase.then(|| quote!(for_encase(#hides_fields))),
            options.shader.named_at().map(|_| quote!(names_shader())),
            self.shader_align.map(|align| quote!(shader_align(#align))),
            matches!(options.by_bytes, Some((true, _))).then(|| quote!(by_bytes())),
            input.is_packed.then(|| quote!(packed())),
            input.is_generic().then(|| quote!(generic())),
            input.is_newtype().then(|| quote!(newtype())),
            self.may_point().then(|| quote!(lists_targets())),
            (kind == MirrorKind::None).then(|| quote!(no_mirror())),
        ];
        let calls = calls.into_iter().flatten();
        quote!(__Struct::new(#name, <__R as __Rules>::RULE_SET, #facts) #(.#calls)*)
    }

    fn fields(&self) -> impl Iterator<Item = TokenStream> {
        let runs = self.input.fields().chunk_by(|_, next| !next.is_member());
        let runs = runs.filter(|run| run[0].is_member());
        self.members.iter().zip(runs).map(|(member, run)| self.field(member, &run[1..]))
    }

    /// `hidden` are the fields between this member and the next.
    fn field(&self, member: &Member<'_>, hidden: &[Field<'_>]) -> TokenStream {
        let (input, Member { field, counterpart, .. }) = (self.input, member);
        let (name, place, options, as_gpu) =
            (field.name(), field.member, &field.options, member.as_gpu());
        let shape = if field.role == Role::Length {
            quote!(&#as_gpu::SHAPE.indirect())
        } else {
            quote!(#as_gpu::SHAPE)
        };
        let host_offset =
            if input.may_be_unsized { quote!(0) } else { quote!(__offset_of!(Self, #place)) };
        let bytes = |value: &TokenStream| quote!((#value) as ::core::primitive::u64);
        let padding: Vec<_> = hidden
            .iter()
            .filter(|field| field.role == Role::Padding)
            .map(|field| field.ty)
            .collect();
        let room = counterpart.filter(|_| self.shader_align.is_some() && !padding.is_empty());
        let (align, size) = (field.encase.align, field.encase.size);
        let calls = [
            options.offset.as_ref().map(bytes).map(|offset| quote!(offset(#offset))),
            options.align.as_ref().map(bytes).map(|align| quote!(align(#align))),
            options.size.as_ref().map(bytes).map(|size| quote!(size(#size))),
            input.options.relaxed.map(|_| quote!(relaxed())),
            options.array.map(|_| quote!(array())),
            options.flatten.map(|_| quote!(flatten())),
            (align != 0 || size != 0).then(|| quote!(encase(#align, #size))),
            self.regrouped(member).map(|align| quote!(regrouped(#align))),
            room.map(|member| member.room)
                .map(|room| quote!(reserve(#(__size_of::<#padding>())+*, #room))),
        ];
        let calls = calls.into_iter().flatten();
        quote!(__field(#name, #shape, #host_offset) #(.#calls)*)
    }

    /// The alignment of what a plain array would stand for, if that is no array of numbers.
    fn regrouped(&self, Member { field, counterpart, .. }: &Member<'_>) -> Option<u64> {
        if field.is_number {
            return None;
        }
        let (is_checked, is_padding) =
            (self.shader_align.is_some(), is_padding_name(&field.name()));
        match counterpart.map(|member| member.layout) {
            _ if field.role == Role::WrittenPadding => Some(1),
            Some(layout)
                if matches!(layout.kind, Kind::Array { .. })
                    && matches!(layout.innermost().kind, Kind::Scalar(_)) =>
            {
                None
            }
            _ if !is_checked => None,
            _ if is_padding => Some(1),
            Some(_) if self.input.is_for_encase => Some(1),
            Some(layout) => Some(layout.align.get()),
            None => None,
        }
    }

    /// A packed struct's field has to be copied before it can be borrowed.
    fn borrow(&self, member: &Member<'_>) -> TokenStream {
        let place = member.field.member;
        if self.input.is_packed { quote!(&{ self.#place }) } else { quote!(&self.#place) }
    }

    /// One bound for each distinct member type. The `for<…>` keeps a false bound on a concrete type
    /// from being an error: the impl then just does not apply.
    pub(super) fn member_bounds(&self, bound: &TokenStream) -> Vec<TokenStream> {
        let mut seen = HashSet::new();
        let bounds = self
            .members
            .iter()
            .filter(|member| self.input.is_generic() || !member.field.is_number)
            .map(|Member { ty, form, .. }| quote!(for<'__a> #ty: #bound<__R #form>));
        bounds.filter(|bound| seen.insert(bound.to_string())).collect()
    }
}
