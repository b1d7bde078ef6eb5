//! How generated code names the type and the form of each field.
//!
//! A field's type is spelled once, in an alias, so that the shape and the mirror cannot disagree on
//! it, whatever a macro or a name in it means elsewhere.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use stridewise_core::__private::short::__index as index;
use stridewise_core::layout::{Kind, Layout};

use super::counterparts::{Counterpart, Counterparts};
use super::paths::Paths;
use crate::ast::{Field, Input};
use crate::spelling;

/// A field that the GPU sees.
pub struct Member<'a> {
    pub field: &'a Field<'a>,
    /// Its index among those.
    pub index: Literal,
    pub counterpart: Option<Counterpart<'a>>,
    /// Its type in the struct's impls, and outside them, where lifetimes are `'static`.
    pub ty: TokenStream,
    pub outer_ty: TokenStream,
    /// `, Form`, unless that is the default.
    pub form: Option<TokenStream>,
}

impl Member<'_> {
    /// `<Type as Gpu<…>>`. Every use is spelled and spanned alike, so that rustc reports a type
    /// with no layout once.
    pub fn as_gpu(&self) -> TokenStream {
        let Self { ty, form, .. } = self;
        quote!(<#ty as __Gpu<__R #form>>)
    }
}

/// The members, and the aliases that they need beside the struct.
pub fn list<'a>(
    input: &'a Input<'a>,
    paths: &Paths,
    counterparts: &Counterparts<'a>,
) -> (Vec<Member<'a>>, TokenStream) {
    let mut aliases = Aliases { input, paths, known: HashMap::new(), items: TokenStream::new() };
    let mut found = counterparts.members.iter().copied();
    let member = |(index, field): (usize, &'a Field<'a>)| {
        let counterpart = found.next().flatten().filter(|_| field.options.flatten.is_none());
        let (ty, outer_ty) = aliases.of_type(&field.laid_out_type());
        let form = aliases.of_form(field, &outer_ty, counterpart).map(|form| quote!(, #form));
        Member { field, index: Literal::usize_unsuffixed(index), counterpart, ty, outer_ty, form }
    };
    let members = input.members().enumerate().map(member).collect();
    (members, aliases.items)
}

struct Aliases<'a> {
    input: &'a Input<'a>,
    paths: &'a Paths,
    known: HashMap<String, Ident>,
    items: TokenStream,
}

impl Aliases<'_> {
    /// The alias for these tokens, located at `span`.
    fn alias(&mut self, parameters: &TokenStream, tokens: &TokenStream, span: Span) -> Ident {
        let fresh = format_ident!("{}_{}", self.paths.helper, self.known.len());
        let name = self.known.entry(tokens.to_string()).or_insert_with(|| {
            let allow = &self.paths.allow;
            self.items.extend(quote!(#allow type #fresh #parameters = #tokens;));
            fresh
        });
        Ident::new(&name.to_string(), span)
    }

    fn of_type(&mut self, ty: &TokenStream) -> (TokenStream, TokenStream) {
        if is_certain(ty) || self.input.is_generic() {
            return (ty.clone(), ty.clone());
        }
        let Paths { lifetimes, statics, .. } = self.paths;
        let name = &self.input.syntax.ident;
        let own = if lifetimes.is_empty() { quote!(#name) } else { quote!(#name::#lifetimes) };
        let alias =
            self.alias(lifetimes, &spelling::with_self_as(ty.clone(), &own), spelling::span(ty));
        (quote!(#alias #lifetimes), quote!(#alias #statics))
    }

    fn of_form(
        &mut self,
        field: &Field<'_>,
        ty: &TokenStream,
        counterpart: Option<Counterpart<'_>>,
    ) -> Option<TokenStream> {
        let Paths { krate, private, rule_type, .. } = self.paths;
        let options = &field.options;
        let row_major = options.row_major.is_some();
        let own = match &options.with {
            Some(adapter) => return Some(quote!(#adapter<#row_major>)),
            None if options.vector.is_some() => return Some(quote!(#private::AsVector)),
            None if options.padded_columns.is_some() => {
                return Some(quote!(#private::PaddedColumns<#row_major>));
            }
            None if options.matrix.is_some() => {
                return Some(quote!(#private::AsMatrix<#row_major>));
            }
            None => || quote!(#private::Natural<#row_major>),
        };
        let is_open = options.array.is_none() && !row_major;
        let wanted = counterpart.filter(|_| is_open).and_then(|member| wanted(member.layout));
        let adapter = self.input.options.with.as_ref();
        if field.is_number || (wanted.is_none() && adapter.is_none()) {
            return row_major.then(own);
        }
        let (wanted, is_for_encase) =
            (wanted.unwrap_or(quote!(0, (0, 0, false))), self.input.is_for_encase);
        let form = if let Some(adapter) = adapter {
            let own = own();
            let shape = quote!({ use #private::Fallback as _; #private::Probe::<#ty, #rule_type, #own>::SHAPE });
            let choice =
                quote!(#private::Choice<{ #private::form(#shape, #wanted, #is_for_encase) }>);
            quote!(<#choice as #private::Chosen<#own, #adapter<#row_major>>>::Form)
        } else {
            let shape = quote!(<#ty as #krate::Gpu<#rule_type>>::SHAPE);
            quote!(#private::Inferred<{ #shape.form(#wanted, #is_for_encase) }>)
        };
        Some(self.alias(&TokenStream::new(), &form, Span::call_site()).into_token_stream())
    }
}

/// Whether the type is a path without arguments, which means the same wherever we spell it.
/// Generated code brings only names with two underscores into scope.
fn is_certain(ty: &TokenStream) -> bool {
    ty.clone().into_iter().all(|token| match token {
        TokenTree::Ident(name) => name != "Self" && !name.to_string().starts_with("__"),
        TokenTree::Punct(punct) => punct.as_char() == ':',
        TokenTree::Group(group) => {
            group.delimiter() == Delimiter::None && is_certain(&group.stream())
        }
        TokenTree::Literal(_) => false,
    })
}

/// A number as a type, which is cheaper to check than a const argument.
pub fn nth(number: usize) -> TokenStream {
    if number >= index::ALIASES {
        return quote!(__index::Nth<#number>);
    }
    let alias = Ident::new(&format!("N{number}"), Span::call_site());
    quote!(__index::#alias)
}

/// The arguments of the core's `form`, for a member that holds vectors or matrices.
fn wanted(mut layout: &Layout<'_>) -> Option<TokenStream> {
    let mut dimensions = 0_u32;
    while let Kind::Array { element, .. } = layout.kind {
        (layout, dimensions) = (element, dimensions + 1);
    }
    let (columns, rows, row_major) = match layout.kind {
        Kind::Vector { len, .. } => (0, len, false),
        Kind::Matrix { matrix, .. } => (matrix.columns, matrix.rows, matrix.row_major),
        _ => return None,
    };
    Some(quote!(#dimensions, (#columns, #rows, #row_major)))
}
