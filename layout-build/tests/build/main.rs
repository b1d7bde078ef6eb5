//! What a build script can do, on folders as people have them.

mod bindings;
mod check;
mod declare;
mod folders;
mod generate;
mod generated;
mod rerun;
mod stages;

use std::fs;
use std::path::PathBuf;

use stridewise_build::Shaders;
use tempfile::TempDir;

const GOOD: &str = "#version 450\nlayout(binding = 0) buffer Good { vec3 a; float b[]; };\n";
const BAD: &str = "#version 450\nlayout(binding = 0) buffer Bad { float a[]; float b; };\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), contents).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shaders(&self) -> Shaders {
        Shaders::new(self.0.path())
    }
}

/// Each of `found` has the text at its place in `wanted`.
#[track_caller]
fn assert_each(found: &[impl ToString], wanted: &[&str]) {
    let found: Vec<String> = found.iter().map(ToString::to_string).collect();
    let agree = found.iter().zip(wanted).all(|(found, wanted)| found.contains(wanted));
    assert!(agree && found.len() == wanted.len(), "wanted {wanted:#?}, found {found:#?}");
}
