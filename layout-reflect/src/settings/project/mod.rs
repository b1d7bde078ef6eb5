//! Finds `stridewise.toml`.

#[cfg_attr(not(feature = "toml"), path = "unread.rs")]
mod file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Settings;
use crate::Error;
use crate::source::Files;

const FILE_NAME: &str = "stridewise.toml";

#[derive(Default)]
pub(crate) struct Project {
    pub path: PathBuf,
    settings: Settings,
    /// Each variant's name and defines, in the file's order.
    pub variants: Vec<(String, Settings)>,
    pub pipelines: Vec<Vec<PathBuf>>,
    rules: Vec<file::Rule>,
}

impl Project {
    /// The nearest one above the shader, or else above the package.
    pub fn find(files: &Files, shader: &Path) -> Result<Option<Arc<Self>>, Error> {
        let folder = shader.parent().unwrap_or(Path::new(""));
        let nearest: Arc<Option<Arc<Self>>> = files.remember(folder, || {
            let folders = [shader, Path::new(FILE_NAME)]
                .into_iter()
                .flat_map(|start| files.folders_above(start));
            let Some(path) =
                folders.map(|folder| folder.join(FILE_NAME)).find(|path| files.is_file(path))
            else {
                return Ok(None);
            };
            files.remember(&path, || Self::read(files, &path)).map(Some)
        })?;
        Ok(Option::clone(&nearest))
    }
}
