//! `#[derive(VertexInput)]`. It pairs fields with the shader's inputs, and leaves all that depends
//! on a field's type to the core.

mod inputs;
mod options;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use stridewise_core::layout::RuleSet;
use syn::ext::IdentExt;

use self::inputs::{Locations, Readings};
use self::options::{Field, Options};
use crate::attr::Errors;
use crate::syntax::Item;

pub fn expand(item: &Item) -> TokenStream {
    let mut errors = Errors::default();
    let (options, fields) = Options::parse(item, &mut errors);
    let name = item.ident.unraw().to_string();
    let mut parts = Parts::default();
    let mut outcome = errors.finish();
    if outcome.is_ok() {
        let mut errors = Errors::default();
        if let Err(error) = parts.fill(item, &options, &fields, &mut errors) {
            errors.push(error);
        }
        outcome = errors.finish();
    }
    let (is_rejected, errors) = (outcome.is_err(), outcome.err().map(|it| it.to_compile_error()));

    let Parts { watched, fields, checks, inputs, is_for_wgpu, derived, stride } = parts;
    let krate = options.krate.as_ref().map_or(quote!(::stridewise), ToTokens::to_token_stream);
    let (ident, (parameters, arguments, clause)) = (&item.ident, item.generics.split_for_impl());
    let check = quote_spanned!(ident.span()=> __Buffer::check(__BUFFER, __ATTRIBUTES));
    let stride = stride.unwrap_or(quote!(0));
    quote! {
        #errors
        const _: () = {
            use #krate as __crate;
            use __crate::__private::short::*;
            use __crate::__private::vertex::{self as __v, Buffer as __Buffer};
            #watched
            const __BUFFER: &__Buffer = &__Buffer {
                name: #name,
                stride: #stride,
                fields: &[#(#fields),*],
                inputs: &[#(#inputs),*],
                is_for_wgpu: #is_for_wgpu,
                derived: &[#(#derived),*],
                is_rejected: #is_rejected,
            };
            const __ATTRIBUTES: &[__v::VertexAttribute] =
                &__BUFFER.attributes::<{ __BUFFER.count() }>();
            // A constant stops at its first panic, so each field has its own.
            #(const _: () = #checks;)*
            const _: () = #check;
            impl #parameters __v::VertexInput for #ident #arguments #clause {
                const ATTRIBUTES: &'static [__v::VertexAttribute] = __ATTRIBUTES;
                const BUFFER: &'static __Buffer = __BUFFER;
            }
        };
    }
}

/// The pieces of the core's `Buffer`. They stay empty for a struct whose options have an error.
#[derive(Default)]
struct Parts {
    watched: TokenStream,
    fields: Vec<TokenStream>,
    checks: Vec<TokenStream>,
    inputs: Vec<TokenStream>,
    is_for_wgpu: bool,
    derived: Vec<TokenStream>,
    stride: Option<TokenStream>,
}

impl Parts {
    fn fill(
        &mut self,
        item: &Item,
        options: &Options,
        fields: &[Field<'_>],
        errors: &mut Errors,
    ) -> syn::Result<()> {
        let ident = &item.ident;
        let (shaders, watched) = crate::shader::open_with_inputs(&options.shader)?;
        self.watched = watched;
        let shaders = crate::shader::variants(shaders)?;
        let readings = Readings::new(&shaders, options, fields)?;
        for field in fields {
            match readings.locations(field) {
                Ok(Some(locations)) => self.add(ident, field, &locations),
                Ok(None) => {}
                Err(error) => {
                    errors.at(field.span, format!("`{}.{}` {error}", ident.unraw(), field.name))
                }
            }
        }
        (self.inputs, self.is_for_wgpu) = (readings.embed(), readings.is_for_wgpu());
        self.stride = Some(quote!(__size_of::<#ident>() as ::core::primitive::u64));
        for rules in RuleSet::ALL {
            let rules = Ident::new(rules.derive_name(), Span::call_site());
            self.derived.push(quote!(__Probe::<#ident, __crate::#rules>::DERIVED));
        }
        Ok(())
    }

    fn add(&mut self, owner: &Ident, field: &Field<'_>, locations: &Locations) {
        let Field { name, member, span, .. } = field;
        let ty = crate::spelling::with_self_as(field.ty.clone(), &owner.to_token_stream());
        let format = match field.format {
            Some(code) => quote!(__v::VertexFormat::from_code(#code)),
            None => quote!(::core::option::Option::None),
        };
        let locations = match locations {
            Locations::Named(all, description) => quote!(Named(&[#(#all),*], #description)),
            Locations::From(first) => quote!(From(#first)),
            Locations::Next => quote!(Next),
        };
        let index = self.fields.len();
        self.checks
            .push(quote_spanned!(*span=> __Buffer::check_field(__BUFFER, __ATTRIBUTES, #index)));
        self.fields.push(quote! {
            __v::Field {
                name: #name,
                offset: __offset_of!(#owner, #member),
                size: __size_of::<#ty>(),
                shapes: [__Probe::<#ty, __crate::Scalar>::SHAPE, __Probe::<#ty, __crate::Std430>::SHAPE],
                format: #format,
                locations: __v::Locations::#locations,
            }
        });
    }
}
