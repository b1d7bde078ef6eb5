//! Stands in for `file` without the `toml` feature. The settings may change a layout, so a shader
//! that has any is refused.

use std::path::Path;

use super::Project;
use crate::Error;
use crate::settings::{Settings, needs_toml};
use crate::source::Files;

pub(super) enum Rule {}

impl Project {
    pub(super) fn read(_: &Files, path: &Path) -> Result<Self, Error> {
        Err(needs_toml("this file").in_file(path.display().to_string()))
    }

    pub fn settings_for(&self, _: &Files, _: &Path) -> Settings {
        self.settings.clone()
    }

    pub fn skips(&self, _: &Files, _: &Path) -> bool {
        false
    }
}
