//! Finds the specialization constant or override that a field sets.

use proc_macro2::{Span, TokenStream};
use stridewise_core::compare::is_same_name;
use stridewise_core::layout::{Component, Language, RuleSet};
use stridewise_reflect::__private::choices;
use stridewise_reflect::{Error as ShaderError, Inputs, Override, Shader};
use syn::ext::IdentExt;
use syn::{Error, Ident, LitStr, Result};

/// A field that sets a constant.
pub struct Field<'a> {
    pub name: &'a Ident,
    /// `Options.late`.
    pub label: String,
    pub ty: &'a TokenStream,
    pub rename: Option<LitStr>,
    pub id: Option<u32>,
}

/// One variant of one shader.
pub struct Reading<'a> {
    pub shader: &'a Shader,
    pub inputs: &'a Inputs<'a>,
    /// The overrides that the pipeline uses, and that have no default.
    pub required: Vec<&'a Override<'a>>,
}

pub fn readings<'a>(
    all: &'a [Shader],
    entry: Option<&LitStr>,
    span: Span,
) -> Result<Vec<Reading<'a>>> {
    let (mut readings, mut has_entry, name) = (Vec::new(), false, entry.map(LitStr::value));
    for shader in all {
        let inputs = shader.inputs().map_err(|error| Error::new(span, error))?;
        let differs =
            |other: &Shader| other.inputs().is_ok_and(|it| it.overrides != inputs.overrides);
        shader.check_slips(&differs).map_err(|error| Error::new(span, error))?;
        let mut required = Vec::new();
        for entry_point in &inputs.entry_points {
            if name.as_ref().is_none_or(|name| name == entry_point.name) {
                has_entry = true;
                required.extend(entry_point.required.iter().map(|&at| &inputs.overrides[at]));
            }
        }
        readings.push(Reading { shader, inputs, required });
    }
    if let (Some(entry), false) = (entry, has_entry) {
        let error = all[0].no_entry_point(name.as_deref(), "in this shader", |_| true);
        return Err(Error::new(entry.span(), error));
    }
    Ok(readings)
}

type Found<T> = std::result::Result<T, ShaderError>;

impl Field<'_> {
    /// The constant that the field means in one shader. An exact name wins over a similar one.
    fn among<'a>(&self, inputs: &'a Inputs<'a>) -> Vec<&'a Override<'a>> {
        let those = |test: &dyn Fn(&Override<'_>) -> bool| -> Vec<_> {
            inputs.overrides.iter().filter(|constant| test(constant)).collect()
        };
        let name = self.wanted_name();
        let found = those(&|it| if self.id.is_some() { it.id == self.id } else { it.name == name });
        if found.is_empty() && self.id.is_none() && self.rename.is_none() {
            return those(&|it| !it.name.is_empty() && is_same_name(&name, it.name));
        }
        found
    }

    /// The constant of the field's name, if its `id` chooses another. So the ids were changed.
    fn namesake<'a>(&self, inputs: &'a Inputs<'a>) -> Option<&'a Override<'a>> {
        let id = self.id?;
        let by_name = Field { id: None, label: String::new(), rename: None, ..*self }.among(inputs);
        by_name.first().copied().filter(|_| by_name.iter().all(|it| it.id != Some(id)))
    }

    fn wanted_name(&self) -> String {
        self.rename.as_ref().map_or_else(|| self.name.unraw().to_string(), LitStr::value)
    }

    /// Its constant, if the value reaches that constant and no other in every reading.
    pub fn find<'a>(
        &self,
        readings: &[Reading<'a>],
    ) -> Found<(&'a Shader, &'a Override<'a>, Component)> {
        let label = &self.label;
        let first =
            readings.iter().find_map(|it| Some((it.shader, *self.among(it.inputs).first()?)));
        let (shader, first) = first.ok_or_else(|| self.unknown(readings))?;
        let (component, key) = (first.component.clone()?, key_of(first));
        let ours = format!("`{label}` sets {} of {}", describe(first), first.origin);
        let refuse = |other: &Override<'_>, what: String, help: &str| {
            let message = format!("{ours}, but {what}");
            Err(ShaderError::new(message).at_origin(other.origin).with_help(help))
        };
        for Reading { shader: other_shader, inputs, .. } in readings {
            let found = self.among(inputs);
            if let Some(other) = self.namesake(inputs) {
                let help = "remove the `id`, or choose the constant with `rename` instead";
                return refuse(other, format!("is named as {}", describe(other)), help);
            } else if let Some(other) = found.iter().find(|other| key_of(other) != key) {
                let help = "give the two one id, or choose one with `rename` or `id`";
                return refuse(other, format!("also means {}", describe(other)), help);
            } else if let Some(other) = found.first() {
                let theirs = other.component.clone()?;
                if theirs != component {
                    let (ours, theirs) =
                        (type_name(component, shader), type_name(theirs, other_shader));
                    return refuse(
                        other,
                        format!("that is `{ours}` and this is `{theirs}`"),
                        "give both one type",
                    );
                } else if other.is_imported && other.id.is_none() {
                    let what = "a linker may rename an override that is imported".to_owned();
                    return refuse(other, what, "give it an `@id`");
                }
            } else if let Some(other) = inputs.overrides.iter().find(|it| key_of(it) == key) {
                let help = "change one of the ids, or write `#[layout(id = …)]` to set both";
                return refuse(other, format!("would also set {}", describe(other)), help);
            } else if other_shader.language() == Language::Wgsl {
                // Vulkan passes over a constant that a stage lacks, and WebGPU does not.
                let error = ShaderError::new(format!(
                    "{ours}, but wgpu refuses it for a module that lacks it"
                ));
                let error = error
                    .in_file(other_shader.name())
                    .with_help("write a struct for each shader or `variant`");
                return Err(match other_shader.variant() {
                    Some(name) => error.under_variants(&[name]),
                    None => error,
                });
            }
        }
        Ok((shader, first, component))
    }

    fn unknown(&self, readings: &[Reading<'_>]) -> ShaderError {
        let (name, shader) = (self.wanted_name(), readings[0].shader);
        let overrides = || readings.iter().flat_map(|it| &it.inputs.overrides);
        let kind = if shader.language() == Language::Wgsl {
            "override"
        } else {
            "specialization constant"
        };
        let wanted = self.id.map_or(format!("`{name}`"), |id| format!("with the id {id}"));
        let with_id = |it: &Override<'_>| {
            it.id
                .filter(|_| self.id.is_some() || it.name.is_empty())
                .map_or(it.name.to_owned(), |id| format!("id = {id}"))
        };
        let known: Vec<_> = overrides().map(with_id).collect();
        let known = choices(&name, known.iter().map(String::as_str));
        let is_plain =
            |it: &Reading<'_>| it.inputs.constants.iter().any(|it| is_same_name(&name, it.name));
        let help = match shader.condition_where(&|inputs| !self.among(inputs).is_empty()) {
            Some(condition) => format!("it is declared only where `{condition}` is defined"),
            None if self.id.is_none() && self.rename.is_none() && readings.iter().any(is_plain) => {
                format!(
                    "the constant of that name is fixed; make it a pipeline's to set with `{}`",
                    if shader.language() == Language::Wgsl { "override" } else { "constant_id" }
                )
            }
            None => "correct the name, or choose a constant with `rename = \"…\"` or `id = …`"
                .to_owned(),
        };
        let message = format!("there is no {kind} {wanted} for `{}`; {known}", self.label);
        ShaderError::new(message).in_file(shader.name()).with_help(help)
    }
}

/// What a pipeline calls the constant.
pub fn key_of(constant: &Override<'_>) -> String {
    constant.id.map_or_else(|| constant.name.to_owned(), |id| id.to_string())
}

pub fn describe(constant: &Override<'_>) -> String {
    match (constant.name, constant.id) {
        (name, None) => format!("`{name}`"),
        ("", Some(id)) => format!("the id {id}"),
        (name, Some(id)) => format!("`{name}` (id {id})"),
    }
}

pub fn type_name(component: Component, shader: &Shader) -> String {
    let layout = RuleSet::Std430.scalar(component);
    layout
        .map_or_else(|_| format!("{component:?}"), |it| it.type_name(shader.language()).to_string())
}
