//! The constant whose evaluation fails the build, at the field to blame.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use stridewise_core::layout::RuleSet;
use syn::Result;

use super::mirror::MirrorKind;
use super::{Emitter, embed};
use crate::shader::{self, Reading};

impl Emitter<'_> {
    pub(super) fn check(&self, kind: MirrorKind) -> TokenStream {
        let Self { input, private, .. } = self;
        let (shape, mirror) = (self.concrete_shape(), self.mirror_name());
        let mirror = match kind {
            MirrorKind::None => quote!(None),
            MirrorKind::Sized => quote!(Sized(__size_of::<#mirror>())),
            MirrorKind::Unsized => quote!(Unsized),
        };
        let mut verdict = quote!(__verify(#shape, __MirrorKind::#mirror));
        let mut items = TokenStream::new();
        let readings = shader::read_all(&input.options.shader).unwrap_or_else(|error| {
            items.extend(error.into_compile_error());
            Vec::new()
        });
        for reading in &readings {
            match self.shader_verdict(reading, &mut items) {
                Ok(against_shader) => {
                    verdict = quote!(#private::Verdict::first(#verdict, #against_shader))
                }
                Err(error) => items.extend(error.into_compile_error()),
            }
        }
        let verdict_name = quote!(__verdict);
        let at_fields = input.members().enumerate().map(|(index, field)| {
            let index = Literal::usize_unsuffixed(index);
            quote_spanned!(field.span()=> __raise_at(#verdict_name, #index);)
        });
        let at_struct = quote_spanned!(input.syntax.ident.span()=> __raise(#verdict_name););
        quote! {
            #items
            if let ::core::option::Option::Some(__verdict) = &#verdict {
                #(#at_fields)*
                #at_struct
            }
        }
    }

    /// The call that compares, after adding what it needs to `items`.
    fn shader_verdict(
        &self,
        reading: &Reading<'_>,
        items: &mut TokenStream,
    ) -> Result<TokenStream> {
        let Self { input, krate, private, .. } = self;
        // Cargo checks again when a file that rustc has read changes.
        for file in reading.files()? {
            items.extend(quote!(
                const _: &[::core::primitive::u8] = ::core::include_bytes!(#file);
            ));
        }
        let declared = embed::declarations(&reading.declarations(&input.name())?, private);
        items.extend(quote!(use #private::NoLayout as _;));
        let ty = self.concrete_type();
        let names = RuleSet::ALL.map(|rules| Ident::new(rules.derive_name(), Span::call_site()));
        Ok(quote! {
            #private::verify_shader(
                <__R as __Rules>::RULE_SET,
                &[#(#private::Probe::<#ty, #krate::#names>::SHAPE),*],
                #declared,
            )
        })
    }
}
