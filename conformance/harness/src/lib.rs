//! What the suites that need a device share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};

/// How many checks of each kind passed and failed.
#[derive(Default)]
pub struct Tally {
    checks: BTreeMap<String, [usize; 2]>,
    left_out: BTreeMap<String, usize>,
}

impl Tally {
    pub fn record(&mut self, kind: &str, place: impl Fn() -> String, outcome: Result<()>) {
        self.checks.entry(kind.to_owned()).or_default()[usize::from(outcome.is_err())] += 1;
        if let Err(error) = outcome {
            println!("FAILED {kind}: {error}, for {}", place());
        }
    }

    /// Counts what could not be tried. `VERBOSE=1` prints each one.
    pub fn leave_out(&mut self, why: &str, detail: impl Fn() -> String) {
        *self.left_out.entry(why.to_owned()).or_default() += 1;
        if env::var_os("VERBOSE").is_some() {
            println!("left out, {why}: {}", detail());
        }
    }

    /// Fails unless `least` checks of a kind ran, so that leaving cases out cannot empty a suite.
    pub fn require(&mut self, kind: &str, least: usize) {
        let ran: usize = self.checks.get(kind).into_iter().flatten().sum();
        if ran < least {
            let error = anyhow::anyhow!("only {ran} ran, of at least {least}");
            self.record("enough checks", || kind.to_owned(), Err(error));
        }
    }

    pub fn conclude(self) -> ExitCode {
        let (mut all_passed, mut all_failed) = (0, 0);
        for (kind, [passed, failed]) in self.checks {
            println!("{kind}: {passed} of {}", passed + failed);
            all_passed += passed;
            all_failed += failed;
        }
        for (why, count) in self.left_out {
            println!("left out, {why}: {count}");
        }
        println!("{all_passed} passed, {all_failed} failed");
        if all_failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// Compiles for an `environment` such as `vulkan1.2`, with the program that `GLSLANG` names or
/// `glslangValidator`. The inner error is its log. It finds includes in [`include_folder`].
pub fn glslang(input: &Path, environment: &str) -> Result<Result<Vec<u32>, String>> {
    let program = env::var_os("GLSLANG").unwrap_or_else(|| "glslangValidator".into());
    let output = tempfile::NamedTempFile::new()?;
    let run = Command::new(&program)
        .arg(format!("-I{}", include_folder(input).display()))
        .args(["--target-env", environment, "-o"])
        .args([output.path(), input])
        .output()
        .with_context(|| format!("cannot run {program:?}; install glslang, or set GLSLANG"))?;
    if !run.status.success() {
        return Ok(Err(String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned()));
    }
    Ok(Ok(bytemuck::pod_collect_to_vec(&fs::read(output)?)))
}

/// The folder `lib` beside a shader.
pub fn include_folder(shader: &Path) -> PathBuf {
    shader.with_file_name("lib")
}
