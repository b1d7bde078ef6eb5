//! A scratch package that uses one library, as a user's would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::cargo;
use crate::measure::{cpu_seconds_of, output_of};

pub struct User {
    folder: TempDir,
}

/// The line of a manifest that asks for this checkout of stridewise.
pub fn stridewise(options: &str) -> Result<String> {
    Ok(format!("stridewise = {{ path = {:?}, {options} }}\n", Path::new(".").canonicalize()?))
}

impl User {
    pub fn new(dependencies: &str) -> Result<Self> {
        let user = Self { folder: tempfile::tempdir()? };
        let head = "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[dependencies]\n";
        user.write("Cargo.toml", &format!("{head}{dependencies}"))?;
        user.write("Cargo.lock", &fs::read_to_string("benches/Cargo.lock")?)?;
        user.write("src/main.rs", "fn main() {}")?;
        output_of(&mut user.cargo("fetch"))?;
        Ok(user)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut command = cargo();
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.env("CARGO_TARGET_DIR", "target");
        command
    }

    /// CPU seconds from an empty target folder. Cargo builds a dependency incrementally only if it
    /// is given by path, so that is turned off.
    pub fn first_build(&self) -> Result<f64> {
        output_of(&mut self.cargo("clean"))?;
        cpu_seconds_of(self.cargo("build").env("CARGO_INCREMENTAL", "0"))
    }

    /// CPU seconds for this package alone, with nothing kept from an earlier build of it.
    pub fn afresh(&self, arguments: &str, source: &str) -> Result<f64> {
        self.write("src/main.rs", "fn main() {}")?;
        output_of(&mut self.cargo(arguments))?;
        let incremental = self.path("target/debug/incremental");
        if incremental.exists() {
            fs::remove_dir_all(incremental)?;
        }
        self.write("src/main.rs", source)?;
        cpu_seconds_of(&mut self.cargo(arguments))
    }

    /// CPU seconds for `cargo check` after an edit to `main`, which follows `items`.
    pub fn check_after_edit(&self, items: &str, edit: usize) -> Result<f64> {
        self.write("src/main.rs", &format!("{items}fn main() {{ println!(\"{edit}\") }}"))?;
        cpu_seconds_of(&mut self.cargo("check"))
    }
}
