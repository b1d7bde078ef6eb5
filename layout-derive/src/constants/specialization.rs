//! `#[derive(Specialization)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use stridewise_reflect::Error as ShaderError;
use syn::ext::IdentExt;
use syn::{Error, Member, Result};

use super::Options;
use super::overrides::{Field, describe, key_of, readings, type_name};
use crate::attr::{Errors, each_option, flag, number, set_once, text};
use crate::shader::{open_with_inputs, variants};
use crate::syntax::{self, Data, Item};

pub fn specialization(item: &Item) -> TokenStream {
    let (mut errors, mut options) = (Errors::default(), Options::default());
    each_option(&item.attrs, &mut errors, |name, meta| {
        options.parse(name, meta, "shader, entry, crate")
    });
    let fields = fields(item, &mut errors);
    let (krate, name) = (options.krate(), &item.ident);
    let private = quote!(#krate::__private);
    let output = errors.finish().and_then(|()| compare(item, &options, &fields, &private));
    // After an error the trait is still implemented, so that its uses cause no more.
    let (slots, checks) = output.unwrap_or_else(|error| (Vec::new(), error.into_compile_error()));
    let arms = fields.iter().take(slots.len()).enumerate().map(|(index, Field { name, ty, .. })| {
        quote!(#index => <#ty as #private::Setting>::bits(&self.#name),)
    });
    let (parameters, arguments, clause) = item.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters #krate::Specialization for #name #arguments #clause {
            const SLOTS: &'static [#private::Slot] = &[#(#slots),*];
            fn bits(&self, __index: ::core::primitive::usize) -> ::core::option::Option<::core::primitive::u64> {
                match __index { #(#arms)* _ => ::core::option::Option::None }
            }
        }
        const _: () = { #checks };
    }
}

fn fields<'a>(item: &'a Item, errors: &mut Errors) -> Vec<Field<'a>> {
    let (Data::Struct(given), true) = (&item.data, item.generics.params.is_empty()) else {
        errors.at(item.ident.span(), "this takes a struct with named fields and no parameters");
        return Vec::new();
    };
    let parse = |syntax::Field { attrs, member, ty, .. }: &'a syntax::Field| {
        let (mut rename, mut id, mut skip) = (None, None, None);
        each_option(attrs, errors, |name, meta| match name {
            "rename" | "id" | "skip" if rename.is_some() || id.or(skip.and(Some(0))).is_some() => {
                Err(meta.error("a field takes one of `rename`, `id` and `skip`"))
            }
            "rename" => set_once(&mut rename, text(meta)?, meta),
            "id" => set_once(&mut id, number(meta)?.0, meta),
            "skip" => set_once(&mut skip, flag(meta)?, meta),
            _ => {
                Err(meta.error(format!("unknown option `{name}`; a field takes rename, id, skip")))
            }
        });
        let (Member::Named(name), None) = (member, skip) else { return None };
        let label = format!("{}.{}", item.ident.unraw(), name.unraw());
        Some(Field { name, label, ty, rename, id })
    };
    given.iter().filter_map(parse).collect()
}

/// A `Slot` for each field, and the items that check the fields' types.
fn compare(
    item: &Item,
    options: &Options,
    fields: &[Field<'_>],
    private: &TokenStream,
) -> Result<(Vec<TokenStream>, TokenStream)> {
    let Some(named_at) = options.shader.named_at() else {
        return Err(Error::new(item.ident.span(), "add `#[layout(shader = \"…\")]`"));
    };
    let (shaders, mut checks) = open_with_inputs(&options.shader)?;
    let variants: Vec<_> = variants(shaders)?.into_iter().map(|(shader, _)| shader).collect();
    let readings = readings(&variants, options.entry.as_ref(), named_at)?;
    let (mut errors, mut slots) = (Errors::default(), Vec::new());
    let mut taken: Vec<(String, &Field<'_>)> = Vec::new();
    for field @ Field { name, label, ty, .. } in fields {
        let (shader, constant, component) = match field.find(&readings) {
            Ok(found) => found,
            Err(error) => {
                errors.at(name.span(), error);
                continue;
            }
        };
        let key = key_of(constant);
        if let Some((_, other)) = taken.iter().find(|(known, _)| *known == key) {
            let (other, constant) = (&other.label, describe(constant));
            errors
                .at(name.span(), format!("`{other}` and `{label}` both set {constant}; keep one"));
        }
        let is_required = readings.iter().flat_map(|it| &it.required).any(|it| key_of(it) == key);
        let declared = format!("`{}` in {}", type_name(component, shader), constant.origin);
        let variant = format_ident!("{}", format!("{component:?}"));
        let component = quote!(#private::Component::#variant);
        let id = constant.id.map_or(quote!(None), |id| quote!(Some(#id)));
        let id = quote!(::core::option::Option::#id);
        slots.push(quote!(#private::Slot { key: #key, id: #id, component: #component }));
        let function = quote_spanned!(name.span()=> __check_setting);
        // Spelled as in `bits`, so that rustc reports a type that is no `Setting` once.
        let setting = quote!(<#ty as #private::Setting>);
        let facts = quote!((#setting::SHAPE, #setting::IS_OPTIONAL));
        let call = quote_spanned!(name.span()=> #function(#facts, #label, #component, #declared, #is_required));
        checks.extend(quote!(const _: () = { use #private::check_setting as #function; #call };));
        taken.push((key, field));
    }
    // A field that found no constant is likely to be the one that is missing.
    let required =
        readings.iter().flat_map(|it| &it.required).filter(|_| slots.len() == fields.len());
    for constant in required.filter(|it| !taken.iter().any(|(key, _)| *key == key_of(it))) {
        let message =
            format!("`{}` has no default, and `{}` has no field for it", constant.name, item.ident);
        let help = "add the field, or name an entry point that does without it, as `entry = \"…\"`";
        errors.at(
            item.ident.span(),
            ShaderError::new(message).at_origin(constant.origin).with_help(help),
        );
    }
    if let Err(error) = errors.finish() {
        checks.extend(error.into_compile_error());
        slots.clear();
    }
    Ok((slots, checks))
}
