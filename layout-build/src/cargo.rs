//! What a build script tells cargo, and hears from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use stridewise_reflect::Error;

/// Asks for a rerun when one of `paths` changes. Cargo searches a folder to any depth, so it also
/// sees a file that is added there.
pub(crate) fn watch<'a>(paths: impl Iterator<Item = &'a Path>) {
    // What the script itself writes is newer than its last run, and would rerun it forever.
    let output = out_dir().and_then(|folder| folder.canonicalize().ok());
    let is_output = |path: &Path| {
        output
            .as_ref()
            .is_some_and(|output| path.canonicalize().is_ok_and(|path| path.starts_with(output)))
    };
    for path in paths.filter(|path| !is_output(path)).map(nameable).collect::<BTreeSet<_>>() {
        println!("cargo::rerun-if-changed={path}");
    }
}

/// A directive is one trimmed line of UTF-8. Any other path is watched through its folder.
fn nameable(path: &Path) -> &str {
    let fits = |text: &&str| !text.is_empty() && !text.contains('\n') && text.trim() == *text;
    path.ancestors().filter_map(Path::to_str).find(fits).unwrap_or(".")
}

/// Whether every build writes into `folder`, so that watching it would rerun the script forever.
pub(crate) fn holds_output(folder: &Path) -> bool {
    match (out_dir().map(fs::canonicalize), folder.canonicalize()) {
        (Some(Ok(output)), Ok(folder)) => output.starts_with(folder),
        _ => false,
    }
}

fn out_dir() -> Option<PathBuf> {
    env::var_os("OUT_DIR").map(PathBuf::from)
}

/// Where a generated `file` goes.
pub(crate) fn output_path(file: &Path) -> Result<PathBuf, Error> {
    match out_dir() {
        Some(folder) => Ok(folder.join(file)),
        None if file.is_absolute() => Ok(file.to_owned()),
        None => Err(Error::new("`OUT_DIR` is not set, so this is not a build script")
            .with_help("give `generate` an absolute path, or call `to_rust`")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_cannot_add_a_directive() {
        assert_eq!(nameable(Path::new("lib/a\ncargo::rustc-cfg=x/b.glsl")), "lib");
        assert_eq!(nameable(Path::new("a\nb.glsl")), ".");
        assert_eq!(nameable(Path::new("lib/ends in a space ")), "lib");
        assert_eq!(nameable(Path::new("my shaders/é.glsl")), "my shaders/é.glsl");
    }
}
