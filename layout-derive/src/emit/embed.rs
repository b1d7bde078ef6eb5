//! A shader's block as a constant, since only const evaluation can see the Rust side.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use stridewise_core::compare::declare::COMMON;
use stridewise_core::compare::{Declared, Pointee};
use stridewise_core::layout::{Kind, Layout, Matrix, Member, Origin, Placement};

/// Gives each type one constant, however often it is used.
#[derive(Default)]
pub struct Embedder<'a> {
    /// By address, since a struct may be held along very many paths.
    structs: HashMap<*const Member<'a>, Ident>,
    /// By their tokens.
    layouts: HashMap<String, Ident>,
    /// The constants so far, which need `declare` in scope as `__d`.
    pub items: TokenStream,
}

impl<'a> Embedder<'a> {
    pub fn declared(&mut self, declared: &Declared<'a>) -> TokenStream {
        let Origin { file, line } = declared.origin;
        let (layout, language, stride) =
            (self.layout(declared.layout), variant(declared.language), option(declared.stride));
        let rules = option(declared.rules.map(variant).map(|rules| quote!(__d::RuleSet::#rules)));
        let usage = variant(declared.usage);
        quote!(__d::Declared {
            layout: #layout,
            rules: #rules,
            stride: #stride,
            usage: __d::Usage::#usage,
            language: __d::Language::#language,
            origin: __d::Origin { file: #file, line: #line },
        })
    }

    pub fn pointee(&mut self, &Pointee { key, declared, align }: &Pointee<'a>) -> TokenStream {
        let declared = match declared.map(|declared| self.declared(&declared)) {
            Ok(declared) => quote!(::core::result::Result::Ok(#declared)),
            Err(error) => quote!(::core::result::Result::Err(#error)),
        };
        quote!(__d::Pointee { key: #key, declared: #declared, align: #align })
    }

    fn layout(&mut self, layout: &Layout<'a>) -> TokenStream {
        if let Some(index) = common_index(layout) {
            return quote!(&__d::COMMON[#index]);
        }
        let kind = match layout.kind {
            Kind::Scalar(component) => {
                let component = variant(component);
                quote!(Scalar(__d::Component::#component))
            }
            Kind::Vector { component, len } => {
                let component = variant(component);
                quote!(Vector { component: __d::Component::#component, len: #len })
            }
            Kind::Matrix { matrix: Matrix { component, columns, rows, row_major }, stride } => {
                let component = variant(component);
                quote!(Matrix {
                    matrix: __d::Matrix { component: __d::Component::#component, columns: #columns, rows: #rows, row_major: #row_major },
                    stride: #stride,
                })
            }
            Kind::Array { element, len, stride } => {
                let (element, len) = (self.layout(element), option(len));
                quote!(Array { element: #element, len: #len, stride: #stride })
            }
            Kind::Struct { name, members } => {
                let members = self.members(members);
                quote!(Struct { name: #name, members: #members })
            }
        };
        let (size, align) = (layout.size, layout.align.get());
        let value = quote!(&__d::layout(#size, #align, __d::Kind::#kind));
        let fresh = format_ident!("__LAYOUT_{}", self.layouts.len());
        let name = self.layouts.entry(value.to_string()).or_insert_with(|| {
            self.items.extend(quote!(const #fresh: &__d::Layout<'static> = #value;));
            fresh
        });
        name.to_token_stream()
    }

    fn members(&mut self, members: &'a [Member<'a>]) -> Ident {
        if let Some(name) = self.structs.get(&members.as_ptr()) {
            return name.clone();
        }
        let entries: Vec<TokenStream> = Member::memory_order(members)
            .into_iter()
            .map(|index| self.member(&members[index]))
            .collect();
        let name = format_ident!("__MEMBERS_{}", self.structs.len());
        self.items.extend(quote!(const #name: &[__d::Member<'static>] = &[#(#entries),*];));
        self.structs.insert(members.as_ptr(), name.clone());
        name
    }

    fn member(&mut self, member: &Member<'a>) -> TokenStream {
        let Member {
            name,
            offset,
            origin: Origin { file, line },
            placement,
            is_specialized,
            pointee,
            ..
        } = *member;
        let mut plain = match common_index(member.layout) {
            Some(index) => quote!(__d::common(#name, #offset, #index, #file, #line)),
            None => {
                let layout = self.layout(member.layout);
                quote!(__d::member(#name, #offset, #layout, #file, #line))
            }
        };
        if !pointee.is_empty() {
            plain = quote!(__d::pointing(#plain, #pointee));
        }
        if placement == Placement::NATURAL && !is_specialized {
            return plain;
        }
        let (offset, align) = (option(placement.offset), option(placement.align));
        quote!(__d::qualified(#plain, #offset, #align, #is_specialized))
    }
}

fn common_index(layout: &Layout<'_>) -> Option<usize> {
    COMMON.iter().position(|common| common.size == layout.size && common == layout)
}

/// The name of a fieldless variant.
fn variant(value: impl std::fmt::Debug) -> Ident {
    Ident::new(&format!("{value:?}"), Span::call_site())
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
