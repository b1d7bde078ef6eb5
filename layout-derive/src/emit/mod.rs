//! Writes the code for a validated input.

mod addresses;
mod check;
mod counterparts;
mod embed;
mod members;
mod mirror;
mod paths;
mod read;
mod scalars;
mod structure;
mod targets;

use proc_macro2::TokenStream;
use quote::quote;
use stridewise_core::compare::Declared;
use stridewise_core::layout::RuleSet;

use self::counterparts::Counterparts;
use self::members::Member;
use self::paths::Paths;
use crate::ast::{Body, Input};
use crate::attr::Errors;
use crate::syntax::Item;
use crate::{shader, valid};

pub fn expand(syntax: &Item, rule_set: RuleSet) -> TokenStream {
    let mut errors = Errors::default();
    let input = &Input::parse(syntax, rule_set, &mut errors);
    valid::validate(input, &mut errors);
    let paths = &Paths::new(input, rule_set);
    if let Err(error) = errors.finish() {
        let emitter = Emitter { input, rule_set, paths, members: Vec::new(), shader_align: None };
        return emitter.finish(error.into_compile_error(), &emitter.stub());
    }

    let mut errors = Errors::default();
    let (mut readings, mut prefix_check) = (Vec::new(), TokenStream::new());
    let read = match &input.options.prefix {
        #[cfg(feature = "constants")]
        Some(prefix) => crate::constants::check_prefix(input, prefix, &paths.private)
            .map(|it| prefix_check = it),
        _ => shader::read_all(&input.options.shader, &input.name()).map(|it| readings = it),
    };
    read.unwrap_or_else(|error| errors.push(error));
    let bound = readings.iter().try_for_each(|reading| reading.check_uniform_binding(input));
    bound.unwrap_or_else(|error| errors.push(error));
    let shaders = check::Shaders::new(&readings, &input.name(), rule_set, &mut errors);
    let declared: Vec<Declared<'_>> = shaders.declared().collect();
    let counterparts = Counterparts::find(input, &declared, rule_set);
    let (members, mut visible) = members::list(input, paths, &counterparts);
    let emitter = Emitter { input, rule_set, paths, members, shader_align: counterparts.align };
    visible.extend(errors.finish().err().map(syn::Error::into_compile_error));
    let mut impls = match &input.body {
        Body::Struct(_) | Body::Newtype(_) => {
            visible.extend(emitter.mirror_struct());
            emitter.structure(&shaders)
        }
        Body::Flags(bits) => emitter.flags(bits),
        Body::Enum { repr, variants, .. } => emitter.enumeration(repr, variants),
        Body::Invalid => unreachable!("it comes with an error"),
    };
    impls.extend(prefix_check);
    emitter.finish(visible, &impls)
}

/// One input under one rule set.
struct Emitter<'a> {
    input: &'a Input<'a>,
    rule_set: RuleSet,
    paths: &'a Paths,
    members: Vec<Member<'a>>,
    /// The struct's alignment in a shader that has these rules for it.
    shader_align: Option<u64>,
}

impl Emitter<'_> {
    /// The items that users can name, and then those that have the short names in scope.
    fn finish(&self, visible: TokenStream, impls: &TokenStream) -> TokenStream {
        let Paths { private, rule_type, allow, .. } = self.paths;
        quote! {
            #visible
            #allow
            #[allow(long_running_const_eval)]
            const _: () = {
                use #private::short::*;
                type __R = #rule_type;
                #impls
            };
        }
    }

    /// `impl<…> #header for Type<…> where …, #bounds`.
    fn impl_head(&self, header: TokenStream, bounds: &[TokenStream]) -> TokenStream {
        self.impl_head_with(&[], header, bounds)
    }

    fn impl_head_with(
        &self,
        extra: &[TokenStream],
        header: TokenStream,
        bounds: &[TokenStream],
    ) -> TokenStream {
        let (name, generics) = (&self.input.syntax.ident, &self.input.syntax.generics);
        let mut extended = generics.clone();
        extended
            .params
            .extend(extra.iter().map(|param| -> syn::GenericParam { syn::parse_quote!(#param) }));
        let (parameters, (_, arguments, clause)) =
            (extended.split_for_impl().0, generics.split_for_impl());
        let own = clause.iter().flat_map(|clause| &clause.predicates);
        quote!(impl #parameters #header for #name #arguments where #(#own,)* #(#bounds,)*)
    }

    /// A type without type or const parameters, outside its own impls.
    fn concrete_type(&self) -> TokenStream {
        let (name, statics) = (&self.input.syntax.ident, &self.paths.statics);
        quote!(#name #statics)
    }

    /// Lets the rest of the crate compile after an error, so that one mistake causes no others.
    fn stub(&self) -> TokenStream {
        let private = &self.paths.private;
        let gpu = self.impl_head(quote!(__Gpu<__R>), &[]);
        let from_gpu = self
            .impl_head(quote!(__FromGpu<__R>), &[quote!(for<'__a> Self: ::core::marker::Sized)]);
        quote! {
            unsafe #gpu {
                type Mirror = #private::NoMirror;
                type Element = #private::NoMirror;
                const SHAPE: &'static __Shape = __Shape::REJECTED;
            }
            unsafe #from_gpu {}
        }
    }
}
