//! Runs glslang and cargo on all pairs at once.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use stridewise_reflect::{Reader, Shader};
use tempfile::TempDir;

use crate::model::Pair;
use crate::{Fallible, source};

const PRELUDE: &str = r#"#![allow(warnings)]
fn show(seed: u64, writer: &str, bytes: &[u8]) {
    println!("{seed} {writer} {bytes:?}");
}
fn show_encase(seed: u64, value: &(impl encase::ShaderType + encase::internal::WriteInto)) {
    let mut buffer = encase::StorageBuffer::new(Vec::<u8>::new());
    buffer.write(value).unwrap();
    show(seed, "encase", buffer.as_ref());
}
"#;

/// The bytes of one pair from each of its writers.
pub type Written = Vec<(String, Vec<u8>)>;

pub struct Compilers {
    package: TempDir,
    target: PathBuf,
}

impl Compilers {
    pub fn new() -> Fallible<Self> {
        let (package, here) = (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")));
        let manifest = format!(
            "[workspace]\n[package]\nname = 'pairs'\nedition = '2024'\n[features]\nwrite = []\n\
             [[bin]]\nname = 'pairs'\npath = 'main.rs'\n[dependencies]\n\
             bytemuck = {{ version = '1', features = ['derive'] }}\nencase = '0.13'\n\
             glam = {{ version = '0.34', features = ['bytemuck', 'encase-013'] }}\n\
             stridewise = {{ path = {:?}, features = ['glam'] }}\n",
            here.join("..")
        );
        fs::write(package.path().join("Cargo.toml"), manifest)?;
        fs::copy(here.join("Cargo.lock"), package.path().join("Cargo.lock"))?;
        Ok(Self { package, target: here.join("../target") })
    }

    pub fn compile_shaders(&self, pairs: &[Pair]) -> Fallible<Shader> {
        let blocks: String = pairs.iter().map(source::glsl).collect();
        let text = format!(
            "#version 460\n#extension GL_EXT_scalar_block_layout : require\n{blocks}void main() {{}}\n"
        );
        fs::write(self.package.path().join("all.comp"), text)?;
        let mut glslang =
            Command::new(env::var_os("GLSLANG").unwrap_or_else(|| "glslangValidator".into()));
        succeeded(self.run(glslang.args([
            "--target-env",
            "vulkan1.2",
            "all.comp",
            "-o",
            "all.spv",
        ]))?)?;
        Ok(Reader::new().read(self.package.path().join("all.spv"))?)
    }

    /// The sentences of each pair's errors, by its seed.
    pub fn check(&self, pairs: &[Pair]) -> Fallible<BTreeMap<u64, Vec<String>>> {
        let output = self.cargo(pairs, &["check", "--message-format=json"])?;
        let mut errors = BTreeMap::<u64, Vec<String>>::new();
        for line in String::from_utf8(output.stdout.clone())?.lines() {
            let message = serde_json::from_str::<Value>(line)?["message"].take();
            if message["level"] != "error" || message["spans"][0].is_null() {
                continue;
            }
            let file = message["spans"][0]["file_name"].as_str().unwrap_or_default();
            let seed =
                file.strip_prefix("pair").and_then(|rest| rest.strip_suffix(".rs")?.parse().ok());
            let text = message["message"]
                .as_str()
                .and_then(|text| text.strip_prefix("evaluation panicked: "));
            let (Some(seed), Some(text)) = (seed, text) else {
                return Err(format!(
                    "an error that is not ours: {}",
                    message["rendered"].as_str().unwrap_or(line)
                )
                .into());
            };
            errors.entry(seed).or_default().extend(text.lines().map(str::to_owned));
        }
        if errors.is_empty() {
            succeeded(output)?;
        }
        Ok(errors)
    }

    pub fn write(&self, pairs: &[Pair]) -> Fallible<BTreeMap<u64, Written>> {
        let mut written = BTreeMap::<u64, Written>::new();
        for line in succeeded(self.cargo(pairs, &["run", "--features", "write"])?)?.lines() {
            let [seed, writer, bytes] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                continue;
            };
            written
                .entry(seed.parse()?)
                .or_default()
                .push((writer.to_owned(), serde_json::from_str(bytes)?));
        }
        Ok(written)
    }

    fn cargo(&self, pairs: &[Pair], arguments: &[&str]) -> Fallible<Output> {
        let (mut modules, mut calls) = (String::new(), String::new());
        for pair @ Pair { seed, .. } in pairs {
            fs::write(self.package.path().join(format!("pair{seed}.rs")), source::rust(pair))?;
            writeln!(modules, "mod pair{seed};")?;
            writeln!(calls, "#[cfg(feature = \"write\")] pair{seed}::write();")?;
        }
        fs::write(
            self.package.path().join("main.rs"),
            format!("{PRELUDE}{modules}fn main() {{\n{calls}}}\n"),
        )?;
        let mut cargo = Command::new(env!("CARGO"));
        self.run(
            cargo
                .args(arguments)
                .arg("--target-dir")
                .arg(&self.target)
                .env("CARGO_INCREMENTAL", "0"),
        )
    }

    fn run(&self, command: &mut Command) -> Fallible<Output> {
        let output = command.current_dir(self.package.path()).output();
        Ok(output
            .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?)
    }
}

fn succeeded(output: Output) -> Fallible<String> {
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
