//! Passes each number to a function that is overloaded for every type. glslang's module then has
//! its value and its type, and `spirv-opt` works out those that depend on a specialization.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use harness::Tally;
use stridewise_reflect::Shader;

use crate::module::Module;
use crate::{Probe, Settings, agree, probes, reader, run};

const TYPES: &str = "bool int uint float double int64_t uint64_t int16_t uint16_t int8_t uint8_t";

pub fn judge(path: &Path, settings: &Settings, scratch: &Path, tally: &mut Tally) -> Result<()> {
    let shader = match reader(settings).read(path) {
        Ok(shader) => shader,
        Err(error) => {
            tally.leave_out("shaders that we refuse", || error.to_string());
            return Ok(());
        }
    };
    let probes = probes(&shader, tally)?;
    let (binary, frozen) = (scratch.join("open.spv"), scratch.join("frozen.spv"));
    if let Err(log) = compile(path, &probes, &binary)? {
        tally.leave_out("shaders that glslang refuses", || format!("{}: {log}", path.display()));
        return Ok(());
    }
    let values: Vec<_> = settings.iter().map(|(id, value)| format!("{id}:{value}")).collect();
    let mut freeze = Command::new("spirv-opt");
    if !values.is_empty() {
        freeze.args(["--set-spec-const-default-value", &values.join(" ")]);
    }
    freeze.args(["--skip-validation", "--freeze-spec-const", "--fold-spec-const-op-composite"]);
    run(freeze.arg(&binary).arg("-o").arg(&frozen))?.map_err(anyhow::Error::msg)?;
    let (open, frozen) = (Module::read(&binary)?, Module::read(&frozen)?);

    let place = |what: &str| format!("{what} of {}", path.display());
    let is_probe = |function| frozen.names.get(function).is_some_and(|it| it.starts_with("probe("));
    let calls: Vec<_> = frozen.calls.iter().filter(|(function, _)| is_probe(function)).collect();
    agree(probes.len(), calls.len())?;
    for (probe, (_, argument)) in probes.iter().zip(calls) {
        let Some(&(component, number)) = frozen.scalars.get(argument) else {
            tally.leave_out("numbers that are not folded", || place(&probe.expression));
            continue;
        };
        let verdict = agree((probe.component, probe.number), (Some(component), number));
        tally.record("GLSL numbers", || place(&probe.expression), verdict);
    }

    let compiled = reader(settings).read(&binary)?;
    for (language, shader) in [("GLSL", &shader), ("SPIR-V", &compiled)] {
        let kind = |what| format!("{language} {what}");
        judge_overrides(shader, &open, &kind("specialization constants"), tally)?;
        match (shader.workgroup_size(None), frozen.workgroup_size) {
            (Err(_), None) => {}
            (Err(error), _) if settings.is_empty() && error.message().contains("a pipeline") => {
                tally.leave_out("workgroup sizes that a pipeline sets", || error.to_string());
            }
            (ours, theirs) => {
                tally.record(&kind("workgroup sizes"), || place("main"), agree(ours.ok(), theirs));
            }
        }
    }
    for constant in &compiled.inputs()?.constants {
        // The source's value has just been compared with the frozen module's.
        if let (Ok(ours), Ok(theirs)) = (&constant.value, shader.constant(constant.name)) {
            tally.record("SPIR-V constants", || place(constant.name), agree(ours, &theirs));
        }
    }
    Ok(())
}

fn judge_overrides(shader: &Shader, module: &Module, kind: &str, tally: &mut Tally) -> Result<()> {
    let overrides = &shader.inputs()?.overrides;
    for (result, &id) in &module.spec_ids {
        let name = module.names.get(result);
        let mut ours = overrides.iter().filter(|it| it.id == Some(id));
        let ours =
            ours.find(|it| name.map_or(it.name.starts_with("local_"), |name| name == it.name));
        let verdict =
            agree(ours.map(|it| it.component.clone()), Some(Ok(module.scalars[result].0)));
        tally.record(kind, || format!("the id {id} of {}", shader.name()), verdict);
    }
    Ok(())
}

fn compile(path: &Path, probes: &[Probe], binary: &Path) -> Result<Result<(), String>> {
    let mut source = fs::read_to_string(path)?;
    source += "\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
    source.extend(TYPES.split(' ').map(|ty| format!("void probe(const {ty} probed) {{}}\n")));
    source += "void probes() {\n";
    source.extend(probes.iter().map(|probe| format!("    probe({});\n", probe.expression)));
    let copy = binary.with_file_name("probed").with_extension(path.extension().unwrap_or_default());
    fs::write(&copy, source + "}\n")?;
    let mut glslang = Command::new(env::var_os("GLSLANG").unwrap_or("glslangValidator".into()));
    glslang.arg(format!("-I{}", path.with_file_name(".").display()));
    run(glslang.args(["--target-env", "vulkan1.2", "--keep-uncalled", "-o"]).args([binary, &copy]))
}
