//! Holds constants, overrides and workgroup sizes against glslang, naga and Slang, on seeded random
//! shaders. Give it GLSL or WGSL files to try those instead.
//!
//! It needs `glslangValidator` (or `GLSLANG`), `spirv-opt`, and for the random shaders `SLANGC`.

mod glsl;
mod module;
mod random;
mod slang;
mod wgsl;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use harness::Tally;
use stridewise_core::layout::Component;
use stridewise_reflect::{Number, Reader, Shader};

const SHADERS: u64 = 60;

/// The id or name of each override that is set, and its value.
type Settings = Vec<(String, String)>;

/// One number of a constant, as we read it.
struct Probe {
    /// `(TABLE)[1][0]`, which GLSL and WGSL both understand.
    expression: String,
    component: Option<Component>,
    number: Number,
}

fn main() -> Result<ExitCode> {
    let (mut tally, scratch) = (Tally::default(), tempfile::tempdir()?);
    let files: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    for file in &files {
        if file.extension().is_some_and(|extension| extension == "wgsl") {
            wgsl::judge(file, &Settings::new(), &mut tally)?;
        } else {
            glsl::judge(file, &Settings::new(), scratch.path(), &mut tally)?;
        }
    }
    if files.is_empty() {
        random_shaders(scratch.path(), &mut tally)?;
    }
    Ok(tally.conclude())
}

fn random_shaders(scratch: &Path, tally: &mut Tally) -> Result<()> {
    for seed in 0..SHADERS {
        let path = scratch.join(format!("seed-{seed}.comp"));
        let (source, settings) = random::glsl(seed);
        fs::write(&path, source)?;
        glsl::judge(&path, &settings, scratch, tally)?;

        let path = path.with_extension("wgsl");
        let (source, settings) = random::wgsl(seed);
        fs::write(&path, source)?;
        wgsl::judge(&path, &settings, tally)?;
    }
    for seed in 0..SHADERS / 6 {
        slang::judge(seed, scratch, tally)?;
    }
    for (kind, least) in [
        ("GLSL numbers", 3000),
        ("GLSL workgroup sizes", SHADERS as usize),
        ("SPIR-V constants", 300),
        ("WGSL numbers", 3000),
        ("WGSL workgroup sizes", SHADERS as usize),
        ("Slang constants", 100),
    ] {
        tally.require(kind, least);
    }
    Ok(())
}

fn reader(settings: &Settings) -> Reader {
    settings.iter().fold(Reader::new(), |reader, (key, value)| reader.specialize(key, value))
}

/// Every number of each constant that we can evaluate.
fn probes(shader: &Shader, tally: &mut Tally) -> Result<Vec<Probe>> {
    let mut probes = Vec::new();
    for constant in &shader.inputs()?.constants {
        let value = match shader.constant(constant.name) {
            Ok(value) => value,
            Err(error) => {
                tally.leave_out("constants that we refuse", || error.to_string());
                continue;
            }
        };
        for (mut index, &number) in value.numbers.iter().enumerate() {
            let mut indices = String::new();
            for len in value.dimensions.iter().rev() {
                indices.insert_str(0, &format!("[{}]", index % len));
                index /= len;
            }
            let expression = format!("({}){indices}", constant.name);
            probes.push(Probe { expression, component: value.component, number });
        }
    }
    Ok(probes)
}

fn agree<T: PartialEq + std::fmt::Debug>(ours: T, theirs: T) -> Result<()> {
    ensure!(ours == theirs, "we have {ours:?}, and the compiler has {theirs:?}");
    Ok(())
}

/// The inner error is the log of a program that failed.
fn run(command: &mut Command) -> Result<Result<(), String>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ok(if output.status.success() { Ok(()) } else { Err(log) })
}
