//! Declares seeded random types in GLSL, HLSL and Slang, compiles them, and checks that the SPIR-V
//! has the layout that we started from. `GLSLANG` and `SLANGC` name the compilers.
//!
//! The trips through naga and our own GLSL reader need no tool, and are this program's tests.

mod cases;

use std::error::Error;
use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::{env, fs};

use bumpalo::Bump;
use stridewise_core::layout::RuleSet::{self, Cbuffer, Scalar, Std140, Std430};
use stridewise_reflect::{Reader, Shader};
use stridewise_tools::declare::Declarations;
use testkit::{Component, Options};

use crate::cases::Suite;

const BLOCKS: u32 = 100;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (mut passed, mut failed) = (0, 0);
    let glsl = glsl_suites().into_iter().map(|suite| (suite, through_glslang as Compile));
    let slang = slang_suites().into_iter().map(|suite| (suite, through_slang as Compile));
    for (seed, (suite, compile)) in (0..).zip(glsl.chain(slang)) {
        let arena = Bump::new();
        let batch = suite.batch(&arena, seed, BLOCKS);
        for verdict in batch.verdicts(&compile(&batch.source, suite.rules)?) {
            match verdict {
                Ok(()) => passed += 1,
                Err(mismatch) => {
                    println!("{} {}: {mismatch}", suite.name, suite.rules.name());
                    failed += 1;
                }
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    Ok(ExitCode::from(u8::from(failed > 0)))
}

fn glsl_suites() -> Vec<Suite> {
    let suite = |(rules, is_uniform)| Suite {
        name: "GLSL",
        start: Declarations::glsl,
        rules,
        is_uniform,
        options: Options::everything(),
    };
    [Std140, Std430, Scalar]
        .into_iter()
        .flat_map(|rules| [(rules, true), (rules, false)])
        .map(suite)
        .collect()
}

fn slang_suites() -> Vec<Suite> {
    use Component::{Bool, F16, F32, F64, I32, U16, U32, U64};
    let components = vec![F32, F32, F32, F32, I32, U32, Bool, F16, U16, F64, U64];
    let options = Options { components, ..Options::everything() };
    let languages = [("HLSL", Declarations::hlsl as fn() -> _), ("Slang", Declarations::slang)];
    let kinds = [(Std140, true), (Std430, false), (Cbuffer, true), (Scalar, false)];
    let suites = languages.map(|(name, start)| {
        kinds.map(|(rules, is_uniform)| Suite {
            name,
            start,
            rules,
            is_uniform,
            options: options.clone(),
        })
    });
    suites.into_iter().flatten().collect()
}

type Compile = fn(&str, RuleSet) -> Result<Shader, Box<dyn Error>>;

fn glsl_shader(declarations: &str) -> String {
    format!("#version 460\n{declarations}\nvoid main() {{}}\n")
}

fn through_glslang(declarations: &str, _: RuleSet) -> Result<Shader, Box<dyn Error>> {
    let compiler = env::var_os("GLSLANG").unwrap_or("glslangValidator".into());
    compile(compiler, "-V --target-env vulkan1.2", "trip.comp", &glsl_shader(declarations))
}

fn through_slang(declarations: &str, rules: RuleSet) -> Result<Shader, Box<dyn Error>> {
    let compiler = env::var_os("SLANGC").unwrap_or("slangc".into());
    let layout = if matches!(rules, Cbuffer | Scalar) { "-fvk-use-dx-layout" } else { "" };
    let flags = format!("-target spirv -O0 -preserve-params -entry main -stage compute {layout}");
    let source = format!("{declarations}\n[numthreads(1, 1, 1)] void main() {{}}\n");
    compile(compiler, &flags, "trip.slang", &source)
}

fn compile(
    compiler: OsString,
    flags: &str,
    file: &str,
    source: &str,
) -> Result<Shader, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join(file), folder.path().join("trip.spv"));
    fs::write(&input, source)?;
    let run = Command::new(&compiler)
        .arg(&input)
        .args(flags.split_whitespace())
        .arg("-o")
        .arg(&output)
        .output()
        .map_err(|cause| {
            stridewise_reflect::Error::new(format!("cannot run {}: {cause}", compiler.display()))
        })?;
    if !run.status.success() {
        let log = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
        let message = format!(
            "{} refused the source in {}:\n{log}",
            compiler.display(),
            folder.keep().display()
        );
        return Err(stridewise_reflect::Error::new(message).into());
    }
    Ok(Reader::new().read(output)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_round_trip(suite: &Suite, file: &str, complete: fn(&str) -> String) {
        let arena = Bump::new();
        let batch = suite.batch(&arena, 7, BLOCKS);
        let shader = Reader::new().read_bytes(file, complete(&batch.source).as_bytes()).unwrap();
        let failures: Vec<_> =
            batch.verdicts(&shader).into_iter().filter_map(Result::err).collect();
        assert_eq!(failures, [""; 0], "{}", suite.rules.name());
    }

    #[test]
    fn glsl_comes_back_through_our_reader() {
        for suite in glsl_suites() {
            assert_round_trip(&suite, "trip.comp", glsl_shader);
        }
    }

    #[test]
    fn wgsl_comes_back_through_naga() {
        let mut options = Options { runtime_arrays: true, ..Options::default() };
        options.components.push(Component::F16);
        for rules in [Std430, Std140, Scalar] {
            for is_uniform in [false, true] {
                let (start, options) = (Declarations::wgsl, options.clone());
                let suite = Suite { name: "WGSL", start, rules, is_uniform, options };
                assert_round_trip(&suite, "trip.wgsl", str::to_owned);
            }
        }
    }
}
