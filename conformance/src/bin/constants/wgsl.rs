//! Initialises a variable with each number. naga has its value once it has applied the overrides.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use harness::Tally;
use naga::back::PipelineConstants;
use naga::back::pipeline_constants::{PipelineConstantError, process_overrides};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Literal, Module, ShaderStage};
use stridewise_core::layout::Component;
use stridewise_reflect::{Inputs, Number};

use crate::{Probe, Settings, agree, probes, reader};

pub fn judge(path: &Path, settings: &Settings, tally: &mut Tally) -> Result<()> {
    let source = fs::read_to_string(path)?;
    if let Err(error) = compile(&source) {
        tally.leave_out("shaders that naga refuses", || format!("{}: {error}", path.display()));
        return Ok(());
    }
    let shader = reader(settings).read(path)?;
    let (probes, inputs) = (probes(&shader, tally)?, shader.inputs()?);
    let (module, info) = compile(&with_probes(source, &probes))?;
    let value = |text: &str| text.parse().unwrap_or(f64::from(text == "true"));
    let values: PipelineConstants =
        settings.iter().map(|(k, text)| (k.clone(), value(text))).collect();
    let specialized = |entry, values: &PipelineConstants| {
        process_overrides(&module, &info, Some((ShaderStage::Compute, entry)), values)
    };
    let place = |what: &str| format!("{what} of {}", path.display());

    let (probed, _) = specialized("probes", &values)?;
    for (index, probe) in probes.iter().enumerate() {
        let (component, number) = initial_value(&probed, &format!("probe_{index}x"))?;
        // An abstract number has become the variable's type.
        let ours = match (probe.component, probe.number) {
            (None, Number::Float(it)) => (Component::F32, Number::Float((it as f32).into())),
            (ours, number) => (ours.unwrap_or(component), number),
        };
        tally.record("WGSL numbers", || place(&probe.expression), agree(ours, (component, number)));
    }
    judge_overrides(inputs, &module, path, tally);

    for entry in inputs.entry_points.iter().filter(|entry| entry.workgroup_size.is_some()) {
        match shader.workgroup_size(Some(entry.name)) {
            Err(error) if settings.is_empty() && error.message().contains("a pipeline") => {
                tally.leave_out("workgroup sizes that a pipeline sets", || error.to_string());
            }
            ours => {
                let theirs = specialized(entry.name, &values)?.0.entry_points[0].workgroup_size;
                tally.record("WGSL workgroup sizes", || place(entry.name), agree(ours, Ok(theirs)));
            }
        }
        for (index, constant) in inputs.overrides.iter().enumerate().filter(|it| !it.1.has_default)
        {
            let mut others = values.clone();
            others.remove(&constant.id.map_or(constant.name.to_owned(), |id| id.to_string()));
            let result = specialized(entry.name, &others);
            let is_missed = matches!(result, Err(PipelineConstantError::MissingValue(_)));
            let verdict = agree(entry.required.contains(&index), is_missed);
            let place = || place(&format!("`{}` in `{}`", constant.name, entry.name));
            tally.record("WGSL overrides that an entry point needs", place, verdict);
        }
    }
    Ok(())
}

fn judge_overrides(inputs: &Inputs<'_>, module: &Module, path: &Path, tally: &mut Tally) {
    for (_, theirs) in module.overrides.iter() {
        let Some(name) = &theirs.name else { continue };
        let ours = inputs.overrides.iter().find(|it| it.name == name);
        let ours = ours.map(|it| (it.id, it.has_default, it.component.clone().ok()));
        let zero = module.types[theirs.ty].inner.scalar().and_then(Literal::zero);
        let component = zero.and_then(number).map(|(component, _)| component);
        let theirs = (theirs.id.map(u32::from), theirs.init.is_some(), component);
        let place = || format!("`{name}` of {}", path.display());
        tally.record("WGSL overrides", place, agree(ours, Some(theirs)));
    }
}

fn with_probes(mut source: String, probes: &[Probe]) -> String {
    let mut uses = String::new();
    for (index, probe) in probes.iter().enumerate() {
        source += &format!("\nvar<private> probe_{index}x = {};", probe.expression);
        uses += &format!("_ = probe_{index}x; ");
    }
    source + &format!("\n@compute @workgroup_size(1) fn probes() {{ {uses} }}")
}

fn compile(source: &str) -> Result<(Module, ModuleInfo)> {
    let module =
        naga::front::wgsl::parse_str(source).map_err(|it| anyhow!(it.emit_to_string(source)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok((module, info))
}

fn initial_value(module: &Module, name: &str) -> Result<(Component, Number)> {
    let mut variables = module.global_variables.iter().map(|(_, variable)| variable);
    let mut next = variables.find(|it| it.name.as_deref() == Some(name)).and_then(|it| it.init);
    let literal = loop {
        match next.map(|handle| &module.global_expressions[handle]) {
            Some(&Expression::Constant(constant)) => next = Some(module.constants[constant].init),
            Some(&Expression::Literal(literal)) => break Some(literal),
            Some(&Expression::ZeroValue(ty)) => {
                break module.types[ty].inner.scalar().and_then(Literal::zero);
            }
            _ => break None,
        }
    };
    literal.and_then(number).ok_or_else(|| anyhow!("naga has no number for `{name}`"))
}

fn number(literal: Literal) -> Option<(Component, Number)> {
    Some(match literal {
        Literal::Bool(value) => (Component::Bool, Number::Bool(value)),
        Literal::I32(value) => (Component::I32, Number::Integer(value.into())),
        Literal::U32(value) => (Component::U32, Number::Integer(value.into())),
        Literal::F16(value) => (Component::F16, Number::Float(value.into())),
        Literal::F32(value) => (Component::F32, Number::Float(value.into())),
        _ => return None,
    })
}
