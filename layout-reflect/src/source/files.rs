//! Files on disk or in memory.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::limits::FILE_SIZE;

/// Takes paths as the user gave them. A file in memory hides the one on disk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Files {
    /// Where relative paths start.
    pub base: PathBuf,
    pub ignores_disk: bool,
    memory: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl Files {
    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.memory.insert(normalized(path), bytes);
    }

    /// The file's bytes, or one more than the limit.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.in_memory(path) {
            return Ok(bytes.to_vec());
        }
        let path = self.on_disk(path).ok_or(ErrorKind::NotFound)?;
        // Opening a pipe would wait for a writer, perhaps forever.
        let metadata = fs::metadata(&path)?;
        if metadata.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        } else if !metadata.is_file() {
            return Err(io::Error::other("it is a pipe or a device, not a regular file"));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(FILE_SIZE) as usize + 1);
        fs::File::open(path)?.take(FILE_SIZE + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The path that the file system knows, unless the file is in memory.
    pub fn on_disk(&self, path: &Path) -> Option<PathBuf> {
        (!self.ignores_disk && self.in_memory(path).is_none()).then(|| self.base.join(path))
    }

    /// What is the same for every path to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        let real = self.on_disk(path).and_then(|path| path.canonicalize().ok());
        real.unwrap_or_else(|| normalized(path))
    }

    fn in_memory(&self, path: &Path) -> Option<&Arc<[u8]>> {
        if self.memory.is_empty() { None } else { self.memory.get(&normalized(path)) }
    }
}

/// Without `.`, and without each `..` that follows a name.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}
