//! The derive's input, as a model of our own.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Fields, Ident, Member, Type, Visibility};

use crate::attr::{self, Errors, FieldOptions, TypeOptions};
use crate::spelling;

pub struct Input<'a> {
    pub syntax: &'a DeriveInput,
    pub options: TypeOptions,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    /// A tuple struct: one member, and any skipped fields.
    Newtype(Vec<Field<'a>>),
    /// The newtype that `bitflags!` writes, with the integer type of its bits.
    Flags(Box<Type>),
    Enum {
        repr: Ident,
        variants: Vec<&'a Ident>,
    },
    /// Already reported.
    Invalid,
}

pub struct Field<'a> {
    pub member: Member,
    pub visibility: &'a Visibility,
    pub ty: &'a Type,
    pub options: FieldOptions,
}

impl Field<'_> {
    /// Whether the GPU sees it.
    pub fn is_member(&self) -> bool {
        self.options.skip.is_none() && self.options.padding.is_none()
    }

    /// The name to compare with the shader's.
    pub fn name(&self) -> String {
        match (&self.options.rename, &self.member) {
            (Some(name), _) => name.value(),
            (None, Member::Named(name)) => name.unraw().to_string(),
            (None, Member::Unnamed(index)) => index.index.to_string(),
        }
    }

    pub fn span(&self) -> Span {
        match &self.member {
            Member::Named(name) => name.span(),
            Member::Unnamed(_) => self.ty.span(),
        }
    }
}

impl<'a> Input<'a> {
    pub fn parse(syntax: &'a DeriveInput, errors: &mut Errors) -> Self {
        let options = TypeOptions::parse(&syntax.attrs, errors);
        let body = match &syntax.data {
            Data::Struct(data) => struct_body(&data.fields, errors),
            Data::Enum(data) => enum_body(syntax, data, errors),
            Data::Union(data) => {
                errors.at(data.union_token.span, "a union has no GPU layout; use a struct");
                Body::Invalid
            }
        };
        Self { syntax, options, body }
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

    /// Lifetime parameters alone leave a type concrete.
    pub fn is_generic(&self) -> bool {
        let generics = &self.syntax.generics;
        generics.type_params().next().is_some() || generics.const_params().next().is_some()
    }

    pub fn is_packed(&self) -> bool {
        attr::reprs(&self.syntax.attrs).iter().any(|word| word == "packed")
    }

    /// Whether Rust may not know the type's size.
    pub fn may_be_unsized(&self) -> bool {
        self.fields()
            .last()
            .is_some_and(|last| spelling::may_be_unsized(last.ty, &self.syntax.generics))
    }
}

fn struct_body<'a>(fields: &'a Fields, errors: &mut Errors) -> Body<'a> {
    let parse = |(field, member): (&'a syn::Field, Member)| Field {
        member,
        visibility: &field.vis,
        ty: &field.ty,
        options: FieldOptions::parse(&field.attrs, errors),
    };
    let parsed: Vec<Field<'a>> = fields.iter().zip(fields.members()).map(parse).collect();
    if !matches!(fields, Fields::Unnamed(_)) {
        return Body::Struct(parsed);
    }
    match parsed.first().and_then(|first| spelling::bitflags_primitive(first.ty)) {
        Some(bits) => Body::Flags(Box::new(bits)),
        None => Body::Newtype(parsed),
    }
}

fn enum_body<'a>(syntax: &DeriveInput, data: &'a DataEnum, errors: &mut Errors) -> Body<'a> {
    if let Some(variant) =
        data.variants.iter().find(|variant| !matches!(variant.fields, Fields::Unit))
    {
        errors.at(
            variant.ident.span(),
            "a variant with fields has no GPU layout; use a struct with a tag",
        );
        return Body::Invalid;
    }
    let mut attributes = data.variants.iter().flat_map(|variant| &variant.attrs);
    if let Some(attribute) = attributes.find(|attribute| attribute.path().is_ident("layout")) {
        errors.at(attribute.path().span(), "a variant takes no `layout` options");
    }
    match <[Ident; 1]>::try_from(attr::reprs(&syntax.attrs)) {
        Ok([repr]) if repr == "u32" || repr == "i32" => Body::Enum {
            repr,
            variants: data.variants.iter().map(|variant| &variant.ident).collect(),
        },
        _ => {
            errors.at(
                syntax.ident.span(),
                "an enum needs `#[repr(u32)]` or `#[repr(i32)]`, and no other `repr`",
            );
            Body::Invalid
        }
    }
}
