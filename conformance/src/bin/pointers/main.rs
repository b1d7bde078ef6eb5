//! Checks seeded random graphs of `Pointer`s against GLSL source, glslang's modules and Slang's.
//!
//! Each graph must pass as it was drawn. Then one target is changed in the shader. The check must
//! fail if a pointer leads there and the compiler lays it out differently, and pass otherwise.
//! `GLSLANG` and `SLANGC` name the compilers.

mod case;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::{env, fs};

use serde_json::Value;
use stridewise_core::layout::{Kind, Language, Layout};
use stridewise_reflect::{Reader, Shader};
use testkit::{Component, Generator, Options, Struct};

use crate::case::{Case, Change};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CASES: usize = 60;

/// One root struct against one shader.
struct Trial {
    description: String,
    /// How many errors there must be. A change that each pointer must mend has one for each.
    errors: std::ops::RangeInclusive<usize>,
}

fn main() -> Outcome<ExitCode> {
    let folder = tempfile::tempdir()?;
    let mut trials = BTreeMap::new();
    let mut modules = "#![allow(warnings)]\n".to_owned();
    for (seed, language) in [(1, Language::Glsl), (2, Language::Slang)] {
        modules += &write_trials(folder.path(), seed, language, &mut trials)?;
    }
    fs::write(folder.path().join("lib.rs"), modules)?;
    let mut errors = cargo_check(folder.path())?;

    let mut failed = 0;
    for (file, trial) in &trials {
        let found = errors.remove(file).unwrap_or_default();
        if !trial.errors.contains(&found.len()) {
            println!(
                "{}: {:?} errors are due, but got {found:#?}",
                trial.description, trial.errors
            );
            failed += 1;
        }
    }
    if !errors.is_empty() {
        return Err(format!("errors outside the roots: {errors:#?}").into());
    }
    let refusals = trials.values().filter(|trial| !trial.errors.contains(&0)).count();
    println!("{refusals} of the checks must fail");
    println!("{} passed, {failed} failed", trials.len() - failed);
    if failed > 0 {
        println!("the sources are in {}", folder.keep().display());
    }
    Ok(ExitCode::from(u8::from(failed > 0)))
}

/// Writes the shaders and a Rust file for each trial, and returns the modules that include those.
fn write_trials(
    folder: &Path,
    seed: u64,
    language: Language,
    trials: &mut BTreeMap<String, Trial>,
) -> Outcome<String> {
    let mut options =
        Options { max_fields: 4, row_major: false, runtime_arrays: false, ..Options::everything() };
    // Slang leaves some targets as `OpTypeBool`, which has no size and is refused.
    options.components.retain(|&it| it != Component::Bool || language == Language::Glsl);
    let mut random = Generator::new(seed, options);
    let drawn: Vec<Case> = (0..CASES).map(|index| Case::draw(&mut random, index)).collect();
    let mut changed = drawn.clone();
    let changes: Vec<_> = changed.iter_mut().map(|it| it.change(&mut random, language)).collect();
    let stem = format!("{language:?}").to_lowercase();
    let stems = [format!("{stem}_drawn"), format!("{stem}_changed")];
    let before = compile(folder, &stems[0], language, &drawn)?;
    let after = compile(folder, &stems[1], language, &changed)?;

    let mut modules = String::new();
    for (index, (case, (target, change))) in drawn.iter().zip(changes).enumerate() {
        modules += &format!("mod {stem}{index} {{ use stridewise::*;\n{}", case.rust_targets());
        let depth = case.depth_of(target);
        let moves_bytes = outline(&before, &case.root.name)? != outline(&after, &case.root.name)?;
        let is_one = matches!(change, Change::Retype | Change::Insert)
            && case.targets[target].structure().is_some();
        let refusal = if is_one { 1..=1 } else { 1..=usize::MAX };
        let mut shaders = vec![(0, "spv", false), (1, "spv", moves_bytes)];
        if language == Language::Glsl {
            // The source names its rules, so other rules are refused even if no byte moves.
            shaders.extend([(0, "comp", false), (1, "comp", depth.is_some())]);
        }
        for (version, extension, must_fail) in shaders {
            let shader = format!("{}.{extension}", stems[version]);
            let module = format!("{}_{extension}_{index}", stems[version]);
            let derive = format!("#[derive(Std430)] #[layout(shader = {shader:?})]\n");
            let file = format!("{module}.rs");
            fs::write(folder.join(&file), derive + &case.root.rust())?;
            modules += &format!("mod {module} {{ use super::*; include!({file:?}); }}\n");
            let description = format!("{file}, {change:?} of target {target} at depth {depth:?}");
            let errors = if must_fail { refusal.clone() } else { 0..=0 };
            trials.insert(file, Trial { description, errors });
        }
        modules += "}\n";
    }
    Ok(modules)
}

/// All that a compiler's module says of the bytes that can be reached from a root.
fn outline(module: &Shader, root: &str) -> Outcome<Vec<String>> {
    let (mut lines, mut keys) = (Vec::new(), Vec::new());
    let mut pending: Vec<&Layout<'_>> = vec![module.find(root)?[0].layout];
    while let Some(layout) = pending.pop() {
        match layout.kind {
            Kind::Array { element, len, stride } => {
                lines.push(format!("{len:?} of {stride}"));
                pending.push(element);
            }
            Kind::Struct { members, .. } => {
                for member in members {
                    lines.push(format!("{} at {}", member.name, member.offset));
                    pending.push(member.layout);
                    if let Some(pointee) = module.pointee(member)
                        && !keys.contains(&member.pointee)
                    {
                        keys.push(member.pointee);
                        let block = pointee.block.clone()?;
                        // No `Pointer` here is aligned to more than 32.
                        lines.push(format!("{:?} {}", block.stride, pointee.align > 32));
                        pending.push(block.layout);
                    }
                }
            }
            numbers => lines.push(format!("{numbers:?}")),
        }
    }
    Ok(lines)
}

fn compile(folder: &Path, stem: &str, language: Language, cases: &[Case]) -> Outcome<Shader> {
    let (variable, program, extension, flags, source) = if language == Language::Glsl {
        let (declarations, reads): (String, String) =
            cases.iter().enumerate().map(|(index, case)| case.glsl(index + 1)).unzip();
        let source = format!(
            "{}#extension GL_EXT_buffer_reference : require\n{declarations}\
             layout(binding = 0) buffer Io {{ uint64_t address; uint sum; }};\n\
             void main() {{\n{reads}}}\n",
            Struct::GLSL_PREAMBLE
        );
        ("GLSLANG", "glslangValidator", "comp", "--target-env vulkan1.2", source)
    } else {
        let (declarations, reads): (String, String) = cases.iter().map(Case::slang).unzip();
        let source = format!(
            "{declarations}RWStructuredBuffer<uint64_t> sum;\n\
             [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{\n{reads}}}\n"
        );
        ("SLANGC", "slangc", "slang", "-target spirv -O0", source)
    };
    let (input, module) = (format!("{stem}.{extension}"), format!("{stem}.spv"));
    fs::write(folder.join(&input), source)?;
    let mut compiler = Command::new(env::var_os(variable).unwrap_or_else(|| program.into()));
    let output = run(compiler.arg(input).args(flags.split(' ')).args(["-o", &module]), folder)?;
    if !output.status.success() {
        return Err(log(output).into());
    }
    Ok(Reader::new().read(folder.join(module))?)
}

/// The sentences of the errors, by file.
fn cargo_check(folder: &Path) -> Outcome<BTreeMap<String, Vec<String>>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = format!(
        "[workspace]\n[package]\nname = 'graphs'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\nstridewise.path = {:?}\n",
        here.join("..")
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(here.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--message-format=json", "--target-dir"]).arg(here.join("../target"));
    let output = run(cargo.env("CARGO_INCREMENTAL", "0"), folder)?;

    let mut errors = BTreeMap::<String, Vec<String>>::new();
    for line in str::from_utf8(&output.stdout)?.lines() {
        let message = serde_json::from_str::<Value>(line)?["message"].take();
        if let ("error", Some(file), Some(text)) = (
            message["level"].as_str().unwrap_or_default(),
            message["spans"][0]["file_name"].as_str(),
            message["message"].as_str(),
        ) {
            // Only the comparison fails in a constant.
            let file = if text.starts_with("evaluation panicked") { file } else { "elsewhere" };
            errors.entry(file.to_owned()).or_default().extend(text.lines().map(str::to_owned));
        }
    }
    if errors.is_empty() { Err(log(output).into()) } else { Ok(errors) }
}

fn run(command: &mut Command, folder: &Path) -> Outcome<Output> {
    let output = command.current_dir(folder).output();
    Ok(output
        .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?)
}

fn log(output: Output) -> String {
    let text = [output.stdout, output.stderr].concat();
    format!("{}: {}", output.status, String::from_utf8_lossy(&text))
}
