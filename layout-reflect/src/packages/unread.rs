//! Stands in for `manifests` without the `toml` feature.

use std::path::Path;

use super::Dependencies;
use crate::Error;
use crate::settings::needs_toml;
use crate::source::Files;

pub(super) fn wesl_root(files: &Files, manifest: &Path) -> Result<Option<String>, Error> {
    if files.is_file(manifest) {
        return Err(needs_toml(&format!("`{}`", manifest.display())));
    }
    Ok(None)
}

pub(crate) fn dependencies(
    _: &Files,
    _: &Path,
    _: &dyn Fn(&str) -> bool,
) -> Result<Dependencies, Error> {
    Err(needs_toml("`Cargo.lock`, and this import is in none of the package's own files"))
}
