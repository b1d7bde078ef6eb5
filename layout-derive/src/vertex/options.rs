//! The options of a vertex struct and of its fields.

use proc_macro2::{Span, TokenStream};
use stridewise_core::VertexFormat;
use stridewise_core::compare::{is_padding_name, is_same_name};
use stridewise_core::layout::RuleSet;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{Error, LitStr, Member, Path, Result};

use crate::attr::{Errors, each_option, flag, ignore, is_listed, number, set_once, text, unknown};
use crate::neighbours;
use crate::shader::{SETTINGS, ShaderOptions};
use crate::spelling;
use crate::syntax::{self, Data, Item};

const ON_FIELD: (&str, &str) = ("a field", "format, location, rename, skip, padding, no_attribute");

fn struct_options() -> String {
    format!("shader, entry, {SETTINGS}, crate")
}

#[derive(Default)]
pub struct Options {
    pub shader: ShaderOptions,
    pub entries: Vec<LitStr>,
    pub krate: Option<Path>,
}

/// A field that is not skipped.
pub struct Field<'a> {
    pub name: String,
    pub span: Span,
    pub member: &'a Member,
    pub ty: &'a TokenStream,
    pub rename: Option<String>,
    pub location: Option<u32>,
    /// For `VertexFormat::from_code`.
    pub format: Option<u8>,
}

impl Options {
    pub fn parse<'a>(item: &'a Item, errors: &mut Errors) -> (Self, Vec<Field<'a>>) {
        let mut this = Self::default();
        each_option(&item.attrs, errors, |name, meta| match name {
            "entry" => text(meta).map(|entry| this.entries.push(entry)),
            "crate" => set_once(&mut this.krate, crate::options::path(meta)?, meta),
            _ if name == "shader" || is_listed(name, SETTINGS) => this.shader.parse(name, meta),
            _ => {
                other(item, meta, unknown(meta, name, ("the struct", &struct_options()), ON_FIELD))
            }
        });
        this.shader.validate(errors);
        if let (Some(entry), None) = (this.entries.first(), this.shader.named_at()) {
            errors.at(entry.span(), "`entry` needs `shader = \"…\"`");
        }
        let fields = match &item.data {
            Data::Struct(fields) | Data::Tuple(fields) if item.generics.params.is_empty() => {
                fields.iter().filter_map(|field| Field::parse(item, field, errors)).collect()
            }
            _ => {
                errors.at(item.ident.span(), "`VertexInput` takes a struct without parameters");
                Vec::new()
            }
        };
        (this, fields)
    }
}

impl<'a> Field<'a> {
    fn parse(item: &Item, field: &'a syntax::Field, errors: &mut Errors) -> Option<Self> {
        let (mut rename, mut location, mut format, mut skip) = (None, None, None, None);
        each_option(&field.attrs, errors, |name, meta| match name {
            "rename" => set_once(&mut rename, text(meta)?.value(), meta),
            "location" => set_once(&mut location, number(meta)?.0, meta),
            "format" => set_once(&mut format, format_code(&text(meta)?)?, meta),
            "skip" | "padding" | "no_attribute" => set_once(&mut skip, flag(meta)?, meta),
            _ => {
                other(item, meta, unknown(meta, name, ON_FIELD, ("the struct", &struct_options())))
            }
        });
        if let Some(span) = skip.filter(|_| location.is_some() || format.is_some()) {
            errors.at(span, "a field that is left out takes no `location` or `format`");
        }
        let (name, span) = match &field.member {
            Member::Named(name) => (name.unraw().to_string(), name.span()),
            Member::Unnamed(index) => (index.index.to_string(), spelling::span(&field.ty)),
        };
        let (member, ty) = (&field.member, &field.ty);
        skip.is_none().then_some(Self { name, span, member, ty, rename, location, format })
    }

    /// Whether nothing but a bare name says which input it feeds.
    pub fn is_found_by_name(&self) -> bool {
        let name = self.input_name();
        self.location.is_none() && !name.contains('.') && !is_padding_name(name)
    }

    /// The name to look for in the shader.
    pub fn input_name(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.name)
    }
}

/// An option that is not ours is left to a rule set's derive, if the struct has one.
fn other(item: &Item, meta: &ParseNestedMeta<'_>, error: Error) -> Result<()> {
    let rule_sets = RuleSet::ALL.map(RuleSet::derive_name);
    if neighbours::derives_any(item, &rule_sets) { ignore(meta).map(drop) } else { Err(error) }
}

/// Takes WebGPU's spelling and wgpu's: `unorm8x4-bgra` and `Unorm8x4Bgra`.
fn format_code(written: &LitStr) -> Result<u8> {
    let name = written.value().replace('-', "");
    let is_it = |format: VertexFormat| is_same_name(&format.to_string().replace('-', ""), &name);
    (0..=u8::MAX).find(|&code| VertexFormat::from_code(code).is_some_and(is_it)).ok_or_else(|| {
        let message = "there is no such vertex format; they are named as in WebGPU, such as \
            \"float32x3\", \"uint16\", \"snorm16x2\", \"unorm8x4\", \"unorm8x4-bgra\" and \
            \"unorm10-10-10-2\"";
        Error::new(written.span(), message)
    })
}
