//! The `specialize` setting: which overrides it means, and the values that it gives them.

use stridewise_core::layout::{Component, RuleSet};

use crate::conditions::nearly_spells;
use crate::model::inputs::{Number, Override};
use crate::refusal::choices;
use crate::settings::Settings;
use crate::{Error, Shader};

impl Override<'_> {
    /// Whether `key` is its name or its id.
    fn is_called(&self, key: &str) -> bool {
        (self.name == key && !key.is_empty()) || self.id.is_some_and(|id| key.parse() == Ok(id))
    }
}

/// The value that the settings give to an override of `component`, if they name it.
pub(crate) fn value_for(
    settings: &Settings,
    constant: &Override<'_>,
    component: Component,
) -> Result<Option<Number>, Error> {
    let given = settings.specializations.iter().rfind(|(key, _)| constant.is_called(key));
    let Some((key, text)) = given else { return Ok(None) };
    parse(text, component).map(Some).ok_or_else(|| {
        let ty = format!("{component:?}").to_lowercase();
        Error::new(format!("`specialize` sets `{key}` to `{text}`, which is not a value of `{ty}`"))
            .at_origin(constant.origin)
            .with_help(format!("write it as in `{key}=1`, with a value that the type holds"))
    })
}

/// The value of each id that is set. Constants that share an id share their value.
pub(crate) fn values_by_id(
    settings: &Settings,
    overrides: &[Override<'_>],
) -> Result<Vec<(u32, Number)>, Error> {
    let mut values = Vec::new();
    // An id means the first constant that has it, unless a later setting names another.
    for setting in &settings.specializations {
        if let Some(constant) = overrides.iter().find(|constant| constant.is_called(&setting.0))
            && let Some(id) = constant.id
        {
            values.retain(|&(known, _)| known != id);
            let value = value_for(settings, constant, constant.component.clone()?)?;
            values.extend(value.map(|value| (id, value)));
        }
    }
    Ok(values)
}

fn parse(text: &str, component: Component) -> Option<Number> {
    use Component::{Bool, F64, I8, I16, I32, I64};
    if component == Bool {
        let value = text.parse().ok().or(matches!(text, "0" | "1").then_some(text == "1"));
        return value.map(Number::Bool);
    } else if component.is_float() {
        let value: f64 = text.trim_end_matches('f').parse().ok()?;
        let value = if component == F64 { value } else { f64::from(value as f32) };
        return value.is_finite().then_some(Number::Float(value));
    }
    let digits = text.trim_end_matches(['u', 'i']);
    let value = match digits.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    let count = 1_i128 << (8 * RuleSet::Std430.component_size(component));
    let least = if matches!(component, I8 | I16 | I32 | I64) { -count / 2 } else { 0 };
    value.ok().filter(|value| (least..least + count).contains(value)).map(Number::Integer)
}

/// The error for a workgroup size that a pipeline can change.
pub(crate) fn open_workgroup_size(key: &str) -> Error {
    Error::new(format!("the workgroup's size depends on `{key}`, which a pipeline can set"))
        .with_help(format!("give the value that yours does, as `specialize = \"{key}=64\"`"))
}

impl Shader {
    /// Refuses a `specialize` option that none of `shaders` has a constant for. `stridewise.toml`
    /// speaks of other shaders too, so there only a name that nearly spells one is refused.
    #[doc(hidden)]
    pub fn check_specializations(shaders: &[Self]) -> Result<(), Error> {
        let settings = || shaders.iter().flat_map(|shader| &shader.reading().specializations);
        if settings().next().is_none() {
            return Ok(());
        }
        let mut overrides = Vec::new();
        for shader in shaders {
            for variant in [shader].into_iter().chain(shader.other_variants()?) {
                overrides.extend(&variant.inputs()?.overrides);
            }
        }
        let own = &shaders[0].reading().recipe.reader.settings.specializations;
        let mut checked = Vec::new();
        for setting @ (key, _) in settings() {
            if checked.contains(&key) {
                continue;
            }
            checked.push(key);
            let is_slip = |it: &&Override<'_>| {
                nearly_spells(key, it.name) && !settings().any(|(key, _)| it.is_called(key))
            };
            if !overrides.iter().any(|constant| constant.is_called(key))
                && (own.contains(setting) || overrides.iter().any(is_slip))
            {
                let known = choices(key, overrides.iter().map(|constant| constant.name));
                let message = format!(
                    "`specialize` sets `{key}`, which is no specialization constant or override; \
                     {known}"
                );
                return Err(Error::new(message).in_file(shaders[0].name()).with_help(
                    "give the constant's name or id; a macro is set with `define` instead",
                ));
            }
        }
        Ok(())
    }
}
