//! Enums and bit flags, which the GPU sees as one integer.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;

impl Emitter<'_> {
    pub(super) fn enumeration(&self, repr: &Ident, variants: &[&Ident]) -> TokenStream {
        let name = self.input.name();
        let repr = quote!(::core::primitive::#repr);
        self.integer(
            &repr,
            quote!(enumeration(__size_of::<Self>(), #name, &[#(Self::#variants as #repr as ::core::primitive::i64),*])),
            quote!(match *self { #(Self::#variants => Self::#variants as #repr,)* }),
            quote! {
                #(if __bits == Self::#variants as #repr { return Self::#variants; })*
                ::core::unreachable!("enum values are checked before they are decoded")
            },
        )
    }

    pub(super) fn flags(&self, bits: &TokenStream) -> TokenStream {
        self.integer(
            bits,
            quote!(flags(__size_of::<Self>())),
            quote!(self.bits()),
            quote!(Self::from_bits_retain(__bits)),
        )
    }

    fn integer(
        &self,
        integer: &TokenStream,
        shape: TokenStream,
        to_bits: TokenStream,
        from_bits: TokenStream,
    ) -> TokenStream {
        let gpu = self.impl_head(quote!(__Gpu<__R>), &[]);
        let from_gpu = self.impl_head(quote!(__FromGpu<__R>), &[]);
        let as_gpu = quote!(<#integer as __Gpu<__R>>);
        // SAFETY: `Gpu` needs a shape that is true of the type's memory. A fieldless enum is stored
        // as its `repr`, and `flags` claims nothing about memory. `FromGpu` needs a whole value,
        // which `decode` returns.
        quote! {
            #[automatically_derived]
            unsafe #gpu {
                type Mirror = #as_gpu::Mirror;
                type Element = #as_gpu::Element;
                const SHAPE: &'static __Shape = &#as_gpu::SHAPE.#shape;
                #[inline]
                fn encode(&self, __out: &mut __Out<'_>) {
                    #as_gpu::encode(&#to_bits, __out);
                }
            }
            #[automatically_derived]
            unsafe #from_gpu {
                #[inline]
                fn decode(__bytes: &[::core::primitive::u8]) -> Self {
                    let __bits = <#integer as __FromGpu<__R>>::decode(__bytes);
                    #from_bits
                }
            }
        }
    }
}
