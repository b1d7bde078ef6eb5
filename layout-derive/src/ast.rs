//! The derive's input, as a model of our own.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use stridewise_core::compare::is_padding_name;
use stridewise_core::layout::RuleSet;
use syn::ext::IdentExt;
use syn::{Ident, LitStr, Member, Visibility};

use crate::attr::{Errors, each_option, set_once, text};
use crate::neighbours::{self, EncaseOptions, Neighbours};
use crate::options::{FieldOptions, TypeOptions};
use crate::spelling;
use crate::syntax::{self, Data, Item, Variant};

pub struct Input<'a> {
    pub syntax: &'a Item,
    pub options: TypeOptions,
    pub body: Body<'a>,
    /// It has a derive that casts it to bytes.
    pub is_castable: bool,
    /// encase may write it, on its own or as the uniforms of a Bevy material.
    pub is_for_encase: bool,
    pub is_packed: bool,
    /// Rust may not know the type's size.
    pub may_be_unsized: bool,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    /// A tuple struct: one member, and any skipped fields.
    Newtype(Vec<Field<'a>>),
    /// The newtype that `bitflags!` writes, with the integer type of its bits.
    Flags(TokenStream),
    Enum {
        repr: Ident,
        variants: Vec<&'a Ident>,
        /// The `rename` of each variant.
        renames: Vec<Option<LitStr>>,
    },
    /// Already reported.
    Invalid,
}

pub struct Field<'a> {
    pub member: &'a Member,
    pub visibility: &'a Visibility,
    pub ty: &'a TokenStream,
    pub options: FieldOptions,
    pub encase: EncaseOptions,
    pub role: Role,
    /// What the spelling of its type says.
    pub is_number: bool,
    pub holds_only_numbers: bool,
}

/// What the GPU gets of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Member,
    /// A `padding` field that takes room all the same, because encase writes it.
    WrittenPadding,
    /// encase's `ArrayLength`: the length of the runtime array, as a `u32`.
    Length,
    Padding,
    Skipped,
    /// A field of a Bevy material that is not in this uniform.
    OtherBinding,
}

impl Field<'_> {
    /// Whether it is in the layout.
    pub fn is_member(&self) -> bool {
        matches!(self.role, Role::Member | Role::WrittenPadding | Role::Length)
    }

    /// The name to compare with the shader's.
    pub fn name(&self) -> String {
        let name = match (&self.options.rename, self.member) {
            (Some(name), _) => name.value(),
            (None, Member::Named(name)) => name.unraw().to_string(),
            (None, Member::Unnamed(index)) => index.index.to_string(),
        };
        let is_marked = name.starts_with('_') && is_padding_name(&name);
        if self.role == Role::WrittenPadding && !is_marked {
            format!("_padding {name}")
        } else {
            name
        }
    }

    /// The type that is laid out for it.
    pub fn laid_out_type(&self) -> TokenStream {
        if self.role == Role::Length { quote!(::core::primitive::u32) } else { self.ty.clone() }
    }

    pub fn span(&self) -> Span {
        match self.member {
            Member::Named(name) => name.span(),
            Member::Unnamed(_) => spelling::span(self.ty),
        }
    }
}

impl<'a> Input<'a> {
    pub fn parse(syntax: &'a Item, rules: RuleSet, errors: &mut Errors) -> Self {
        let options = TypeOptions::parse(&syntax.attrs, errors);
        let neighbours = Neighbours::of(syntax);
        let mut is_for_encase = options.encase.map_or(neighbours.has_encase, |(is_on, _)| is_on);
        let body = match &syntax.data {
            Data::Struct(given) => {
                let mut fields = parse_fields(given, errors);
                if options.encase.is_none_or(|(is_on, _)| is_on) {
                    is_for_encase |= select_uniform(&mut fields, given, &options, errors);
                }
                if is_for_encase {
                    follow_encase(&mut fields, rules);
                }
                Body::Struct(fields)
            }
            Data::Tuple(given) => {
                let bits = given.first().and_then(|first| spelling::bitflags_primitive(&first.ty));
                bits.map_or_else(|| Body::Newtype(parse_fields(given, errors)), Body::Flags)
            }
            Data::Enum(variants) => enum_body(syntax, variants, errors),
            Data::Union(keyword) => {
                errors.at(keyword.span, "a union has no GPU layout; use a struct");
                Body::Invalid
            }
        };
        let may_be_unsized = matches!(&body, Body::Struct(fields) | Body::Newtype(fields)
            if fields.last().is_some_and(|last| spelling::may_be_unsized(last.ty, &syntax.generics)));
        let is_packed = reprs(syntax).iter().any(|word| word == "packed");
        Self {
            syntax,
            options,
            body,
            is_castable: neighbours.casts,
            is_for_encase,
            is_packed,
            may_be_unsized,
        }
    }

    pub fn name(&self) -> String {
        self.syntax.ident.unraw().to_string()
    }

    pub fn fields(&self) -> &[Field<'a>] {
        match &self.body {
            Body::Struct(fields) | Body::Newtype(fields) => fields,
            _ => &[],
        }
    }

    pub fn members(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields().iter().filter(|field| field.is_member())
    }

    /// The `rename` of each variant that has one.
    pub fn renames(&self) -> impl Iterator<Item = &LitStr> {
        let renames = if let Body::Enum { renames, .. } = &self.body { &renames[..] } else { &[] };
        renames.iter().flatten()
    }

    pub fn is_newtype(&self) -> bool {
        matches!(self.body, Body::Newtype(_))
    }

    /// Lifetime parameters alone leave a type concrete.
    pub fn is_generic(&self) -> bool {
        let generics = &self.syntax.generics;
        generics.type_params().next().is_some() || generics.const_params().next().is_some()
    }

    /// Whether it has a deprecated part, or allows the use of one.
    pub fn mentions_deprecation(&self) -> bool {
        let mut attributes: Vec<_> = self.syntax.attrs.iter().collect();
        match &self.syntax.data {
            Data::Struct(fields) | Data::Tuple(fields) => {
                attributes.extend(fields.iter().flat_map(|field| &field.attrs));
            }
            Data::Enum(variants) => {
                attributes.extend(variants.iter().flat_map(|variant| &variant.attrs))
            }
            Data::Union(_) => {}
        }
        attributes.into_iter().any(|attribute| {
            let lints = ["allow", "expect"]
                .map(|level| neighbours::lists(std::slice::from_ref(attribute), level));
            attribute.path().is_ident("deprecated")
                || lints
                    .into_iter()
                    .flatten()
                    .flat_map(spelling::words)
                    .any(|lint| lint == "deprecated")
        })
    }
}

/// The words of every `#[repr(…)]`.
fn reprs(syntax: &Item) -> Vec<Ident> {
    neighbours::lists(&syntax.attrs, "repr").flat_map(spelling::words).collect()
}

fn parse_fields<'a>(fields: &'a [syntax::Field], errors: &mut Errors) -> Vec<Field<'a>> {
    let parse = |field: &'a syntax::Field| {
        let options = FieldOptions::parse(&field.attrs, errors);
        let role = match (options.skip, options.padding) {
            (Some(_), _) => Role::Skipped,
            (_, Some(_)) => Role::Padding,
            _ => Role::Member,
        };
        let encase = EncaseOptions::parse(&field.attrs);
        let is_number = spelling::is_number(&field.ty);
        Field {
            is_number,
            holds_only_numbers: is_number || spelling::holds_only_numbers(&field.ty),
            member: &field.member,
            visibility: &field.vis,
            ty: &field.ty,
            options,
            encase,
            role,
        }
    };
    fields.iter().map(parse).collect()
}

/// Bevy's `AsBindGroup` has encase write the `#[uniform]` fields of each binding as one struct.
/// Leaves the others out, and returns whether there are such fields.
fn select_uniform(
    fields: &mut [Field<'_>],
    given: &[syntax::Field],
    options: &TypeOptions,
    errors: &mut Errors,
) -> bool {
    let bindings: Vec<_> =
        given.iter().map(|field| neighbours::uniform_binding(&field.attrs)).collect();
    let Some(&first) = bindings.iter().flatten().min() else { return false };
    let chosen = options
        .shader
        .binding()
        .map(u64::from)
        .filter(|&binding| bindings.contains(&Some(binding)));
    let has_several = bindings.iter().flatten().any(|&binding| binding != first);
    if let (None, true, Some(shader)) = (chosen, has_several, options.shader.named_at()) {
        errors.at(
            shader,
            "the `#[uniform]` fields have several bindings; choose one with `set` and `binding`",
        );
    }
    for (field, binding) in fields.iter_mut().zip(bindings) {
        if binding != chosen.or(Some(first)) {
            field.role = Role::OtherBinding;
        }
    }
    true
}

fn follow_encase(fields: &mut [Field<'_>], rules: RuleSet) {
    for field in fields {
        field.role = match field.role {
            Role::Padding if matches!(rules, RuleSet::Std430 | RuleSet::Std140) => {
                Role::WrittenPadding
            }
            Role::Member if spelling::is_array_length(field.ty) => Role::Length,
            role => role,
        };
    }
}

fn enum_body<'a>(syntax: &Item, variants: &'a [Variant], errors: &mut Errors) -> Body<'a> {
    if let Some(variant) = variants.iter().find(|variant| variant.has_fields) {
        errors.at(
            variant.ident.span(),
            "a variant with fields has no GPU layout; use a struct with a tag",
        );
        return Body::Invalid;
    }
    let renames = variants.iter().map(|variant| rename_of(variant, errors)).collect();
    match <[Ident; 1]>::try_from(reprs(syntax)) {
        Ok([repr]) if repr == "u32" || repr == "i32" => {
            let variants = variants.iter().map(|variant| &variant.ident).collect();
            Body::Enum { repr, variants, renames }
        }
        _ => {
            errors.at(
                syntax.ident.span(),
                "an enum needs `#[repr(u32)]` or `#[repr(i32)]`, and no other `repr`",
            );
            Body::Invalid
        }
    }
}

fn rename_of(variant: &Variant, errors: &mut Errors) -> Option<LitStr> {
    let mut rename = None;
    each_option(&variant.attrs, errors, |name, meta| match name {
        "rename" => set_once(&mut rename, text(meta)?, meta),
        _ => Err(meta.error("a variant takes only `rename`")),
    });
    rename
}
