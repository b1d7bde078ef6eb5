//! The padded `repr(C)` twin of a struct.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream};
use quote::{TokenStreamExt, format_ident, quote};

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

    /// The mirror itself.
    pub(super) fn mirror_struct(&self) -> TokenStream {
        let kind = self.mirror_kind();
        if kind == MirrorKind::None {
            return TokenStream::new();
        }
        let (input, Paths { private, helper, allow, .. }) = (self.input, self.paths);
        let (name, visibility, source) =
            (self.mirror_name(), &input.syntax.vis, self.concrete_type());
        let doc = format!(
            "`{}` as {} rules lay it out, with explicit padding.",
            input.name(),
            self.rule_set.name()
        );
        let rules = Ident::new(self.rule_set.derive_name(), Span::call_site());
        let fields = self.mirror_fields(kind);
        quote! {
            #private::mirror_struct! { #allow #doc #visibility #name #helper (#source) #rules #fields }
        }
    }

    fn mirror_of(&self, Member { outer_ty, form, .. }: &Member<'_>) -> TokenStream {
        let helper = &self.paths.helper;
        quote!(#helper<#outer_ty #form>)
    }

    /// For each field the padding before it, if it may need any, and then itself in braces.
    fn mirror_fields(&self, kind: MirrorKind) -> TokenStream {
        let mut fields = TokenStream::new();
        let pad = |index: usize, fields: &mut TokenStream| {
            fields.append(Ident::new(&format!("__pad{index}"), Span::call_site()));
            fields.append(Literal::usize_unsuffixed(index));
        };
        // In a struct that is held to its memory, a field that the GPU does not see may come first.
        let may_start_late = self.members.len() < self.input.fields().len();
        for (index, member @ Member { field, .. }) in self.members.iter().enumerate() {
            // A flattened struct's members are part of the padding after it.
            if field.options.flatten.is_some() {
                continue;
            }
            if index > 0 || field.options.offset.is_some() || may_start_late {
                pad(index, &mut fields);
            }
            let syn::Member::Named(name) = field.member else {
                unreachable!("a newtype has no mirror")
            };
            let mut name = name.clone();
            name.set_span(name.span().resolved_at(Span::call_site()));
            let (visibility, mut ty) = (field.visibility, self.mirror_of(member));
            if kind == MirrorKind::Unsized && index + 1 == self.members.len() {
                ty = quote!([#ty]);
            }
            let doc = matches!(visibility, syn::Visibility::Public(_))
                .then_some("The field as the GPU has it.");
            fields.append(Group::new(Delimiter::Brace, quote!(#visibility #name #doc: #ty)));
        }
        if kind == MirrorKind::Sized {
            pad(self.members.len(), &mut fields);
            fields.append(Group::new(Delimiter::Brace, TokenStream::new()));
        }
        fields
    }

    pub(super) fn mirror_impls(&self, kind: MirrorKind) -> TokenStream {
        let (private, name, concrete) =
            (&self.paths.private, self.mirror_name(), self.concrete_type());
        // SAFETY: both macros need a `repr(C)` struct of `Pod` fields, which `mirror_struct` makes,
        // and a call of `verify`, which `check` makes.
        match kind {
            MirrorKind::None => TokenStream::new(),
            MirrorKind::Sized => {
                let source = &self.input.syntax.ident;
                let (parameters, arguments, clause) = self.input.syntax.generics.split_for_impl();
                let bounds = clause.iter().flat_map(|clause| &clause.predicates);
                quote! {
                    #private::sized_mirror! {
                        unsafe #name (#concrete) (#source #arguments) [#parameters] [#(#bounds,)*]
                    }
                }
            }
            MirrorKind::Unsized => {
                let tail = self.members.last().expect("validated");
                let (field, visibility, ty) =
                    (tail.field.member, tail.field.visibility, self.mirror_of(tail));
                quote! {
                    #private::unsized_mirror! { unsafe #name (#concrete) #visibility #field (#ty) }
                }
            }
        }
    }
}
