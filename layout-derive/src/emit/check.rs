//! The constants whose evaluation fails the build, each at the field to blame.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use stridewise_core::compare::Declared;
use stridewise_core::layout::RuleSet;
use stridewise_reflect::__private::Reach;

use super::Emitter;
use super::embed::Embedder;
use super::mirror::MirrorKind;
use crate::ast::Role;
use crate::attr::Errors;
use crate::shader::{Reading, watch};

/// What the shaders say of a struct.
pub struct Shaders<'a> {
    files: Vec<&'a str>,
    /// The declarations in each reading, with what they point to and its remark.
    readings: Vec<(Vec<Declared<'a>>, Reach<'a>, String)>,
}

impl<'a> Shaders<'a> {
    pub fn new(
        readings: &'a [Reading<'_>],
        name: &str,
        rules: RuleSet,
        errors: &mut Errors,
    ) -> Self {
        let mut this = Self { files: Vec::new(), readings: Vec::new() };
        for reading in readings {
            this.files.extend(reading.files.iter().map(String::as_str));
            match reading.declarations(name, rules) {
                Ok(declared) => {
                    let reach = reading.reach(&declared);
                    this.readings.push((declared, reach, reading.remark(name)));
                }
                Err(error) => errors.push(error),
            }
        }
        this.files.sort_unstable();
        this.files.dedup();
        this
    }

    pub fn declared(&self) -> impl Iterator<Item = Declared<'a>> {
        self.readings.iter().flat_map(|(declared, ..)| declared).copied()
    }

    /// The item of `Gpu` that keeps a struct around this one from repeating its errors.
    pub fn is_refuted(&self, may_point: bool) -> Option<TokenStream> {
        let count = if may_point { quote!(__COUNT) } else { quote!(__ERRORS.len()) };
        let item = quote!(
            const IS_REFUTED: ::core::primitive::bool = __CHECK.is_refuted(#count);
        );
        (!self.readings.is_empty()).then_some(item)
    }
}

impl Emitter<'_> {
    pub(super) fn check(&self, kind: MirrorKind, shaders: &Shaders<'_>) -> TokenStream {
        let (shape, mirror) = (self.concrete_shape(), self.mirror_name());
        let mirror = match kind {
            MirrorKind::None => quote!(__MirrorKind::None),
            MirrorKind::Sized => quote!(__MirrorKind::Sized(__size_of::<#mirror>())),
            MirrorKind::Unsized => quote!(__MirrorKind::Unsized),
        };
        let files = watch(&shaders.files);
        if shaders.readings.is_empty() {
            let raises = self.raises(quote!(__errors));
            return quote! {
                #files
                if let __errors @ [::core::option::Option::Some(_)] = &[__verify(#shape, #mirror)] {
                    #(#raises;)*
                }
            };
        }
        let (private, raises) = (&self.paths.private, self.raises(quote!(__ERRORS)));
        let mut embedder = Embedder::default();
        let readings = shaders.readings.iter().map(|(declared, reach, remark)| {
            let pointees = if self.may_point() { reach.pointees() } else { Vec::new() };
            let pointees: Vec<_> = pointees.iter().map(|it| embedder.pointee(it)).collect();
            let declared: Vec<_> =
                declared.iter().map(|declared| embedder.declared(declared)).collect();
            quote!(__d::Reading { declared: &[#(#declared),*], pointees: &[#(#pointees),*], remark: #remark })
        });
        let (readings, rest): (Vec<_>, _) = (readings.collect(), self.rest_of_check());
        let mut embedded = embedder.items;
        let mut count = quote!(__CHECK.count());
        if self.may_point() {
            embedded.extend(quote!(const __COUNT: ::core::primitive::usize = #count;));
            count = quote!(__CHECK.count_with_targets(__COUNT));
        }
        // A constant stops at its first panic, so each field has its own.
        quote! {
            #files
            use #private::declare as __d;
            #embedded
            const __CHECK: __d::Check = __d::Check {
                own: (<__R as __Rules>::RULE_SET, #shape),
                mirror: #mirror,
                readings: &[#(#readings),*],
                #rest
            };
            const __ERRORS: __d::Errors =
                &__CHECK.errors::<{ #count }>();
            #(const _: () = #raises;)*
        }
    }

    /// A call for each field and one for the struct, each spanned at what it blames.
    fn raises(&self, errors: TokenStream) -> Vec<TokenStream> {
        let at_fields = self.members.iter().map(|member| {
            let index = &member.index;
            quote_spanned!(member.field.span()=> __raise_at(#errors, #index))
        });
        let at_struct = quote_spanned!(self.input.syntax.ident.span()=> __raise_at(#errors, !0));
        at_fields.chain([at_struct]).collect()
    }

    fn rest_of_check(&self) -> TokenStream {
        let ty = self.concrete_type();
        let rule_sets =
            RuleSet::ALL.map(|rules| Ident::new(rules.derive_name(), Span::call_site()));
        let left_out = (self.input.fields().iter())
            .filter(|field| matches!(field.role, Role::Skipped | Role::Padding))
            .map(|field| field.name());
        let holders = self.members.iter().filter(|member| {
            member.counterpart.is_some_and(|theirs| !theirs.layout.innermost().members().is_empty())
        });
        let refuted = holders.map(|member| {
            let (name, ty, form) = (member.field.name(), &member.outer_ty, &member.form);
            quote!((#name, <#ty as __Gpu<__R #form>>::IS_REFUTED))
        });
        quote! {
            derived: [#(__Probe::<#ty, __d::#rule_sets>::DERIVED),*],
            left_out: &[#(#left_out),*],
            refuted: &[#(#refuted),*],
        }
    }
}
