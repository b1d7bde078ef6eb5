//! Files on disk or in memory.

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;
use crate::limits::{FILE_SIZE, FOLDER_ENTRIES};

/// Takes paths as the user gave them. A file in memory hides the one on disk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Files {
    /// Where relative paths start.
    pub base: PathBuf,
    pub ignores_disk: bool,
    /// Sorted by the text of their paths, which is quicker to compare than their components.
    memory: Arc<Vec<(PathBuf, Arc<[u8]>)>>,
    memo: Option<Memo>,
}

/// What has been worked out from the files, by its type and its path. It says nothing of how they are
/// read, so all are equal.
#[derive(Clone, Debug, Default)]
struct Memo(Arc<Mutex<HashMap<(TypeId, PathBuf), Remembered>>>);

type Remembered = Result<Arc<dyn Any + Send + Sync>, Error>;

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Memo {}

impl Hash for Memo {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Files {
    /// From now on, this and its clones share what [`Self::remember`] makes.
    pub fn remembering(mut self) -> Self {
        self.memo.get_or_insert_with(Memo::default);
        self
    }

    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        let path = normalized(path);
        match (self.position(&path), Arc::make_mut(&mut self.memory)) {
            (Ok(index), memory) => memory[index].1 = bytes,
            (Err(index), memory) => memory.insert(index, (path, bytes)),
        }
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
        if self.ignores_disk {
            return normalized(path);
        }
        let real = || {
            let real = self
                .on_disk(path)
                .and_then(|path| path.join(".").components().as_path().canonicalize().ok());
            Ok(Identity(real.unwrap_or_else(|| self.absolute(path))))
        };
        self.remember(path, real).map(|identity| identity.0.clone()).unwrap_or_default()
    }

    /// The way from `folder` to `path`, by their names.
    pub fn relative(&self, path: &Path, folder: &Path) -> PathBuf {
        let (path, folder) = (self.absolute(path), self.absolute(folder));
        let shared = path
            .components()
            .zip(folder.components())
            .take_while(|(one, other)| one == other)
            .count();
        let climb = folder.components().skip(shared).map(|_| Component::ParentDir);
        climb.chain(path.components().skip(shared)).collect()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.in_memory(path).is_some() || self.on_disk(path).is_some_and(|path| path.is_file())
    }

    /// The folders that hold `file`, nearest first, spelled from where `file` is.
    pub fn folders_above(&self, file: &Path) -> Vec<PathBuf> {
        let levels = self
            .absolute(file)
            .components()
            .count()
            .saturating_sub(usize::from(!self.ignores_disk));
        let parents = std::iter::successors(Some(normalized(file)), |path| {
            Some(normalized(&path.join("..")))
        });
        parents.skip(1).take(levels).collect()
    }

    /// What is in a folder on disk, sorted.
    pub fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.on_disk(folder).and_then(|folder| fs::read_dir(folder.join(".")).ok());
        let mut paths: Vec<_> = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| folder.join(entry.file_name()))
            .collect();
        paths.sort_unstable();
        paths
    }

    /// The files in a folder at any depth, less hidden ones, build output and npm's packages.
    pub fn below(&self, root: &Path) -> Result<Arc<Vec<PathBuf>>, Error> {
        self.remember(root, || {
            let inside = normalized(root);
            let in_memory = self.memory.iter().map(|(path, _)| path);
            let mut found: Vec<PathBuf> =
                in_memory.filter(|path| path.starts_with(&inside)).cloned().collect();
            let (mut pending, mut seen, mut entries) = (vec![root.to_owned()], HashSet::new(), 0);
            while let Some(folder) = pending.pop() {
                for path in self.children(&folder) {
                    entries += 1;
                    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
                    if entries > FOLDER_ENTRIES {
                        let message = format!(
                            "`{}` holds more files than the limit of {FOLDER_ENTRIES} for a search",
                            root.join(".").display()
                        );
                        return Err(Error::new(message)
                            .with_help("give the modules' own folder with `include`"));
                    } else if name.starts_with(b".")
                        || name == b"node_modules"
                        || self.in_memory(&path).is_some()
                    {
                        continue;
                    } else if !self.base.join(&path).is_dir() {
                        found.push(path);
                    } else if !self.is_file(&path.join("CACHEDIR.TAG"))
                        && seen.insert(self.identity(&path))
                    {
                        pending.push(path);
                    }
                }
            }
            Ok(found)
        })
    }

    /// Makes a `T` of what is at `path` only once, if this is [`Self::remembering`].
    pub fn remember<T: Any + Send + Sync>(
        &self,
        path: &Path,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let Some(Memo(memo)) = &self.memo else { return make().map(Arc::new) };
        let (key, lock) = ((TypeId::of::<T>(), path.to_owned()), || {
            memo.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let known = lock().get(&key).cloned();
        let value = known.unwrap_or_else(|| {
            let made: Remembered = make().map(|value| Arc::new(value) as _);
            lock().entry(key).or_insert(made).clone()
        });
        value.map(|value| value.downcast().expect("the key has its type"))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        if self.ignores_disk {
            return normalized(path);
        }
        let path = self.base.join(path).join(".");
        normalized(&std::path::absolute(&path).unwrap_or(path))
    }

    fn in_memory(&self, path: &Path) -> Option<&Arc<[u8]>> {
        if self.memory.is_empty() {
            return None;
        }
        Some(&self.memory[self.position(&normalized(path)).ok()?].1)
    }

    fn position(&self, path: &Path) -> Result<usize, usize> {
        self.memory.binary_search_by_key(&path.as_os_str(), |(known, _)| known.as_os_str())
    }
}

struct Identity(PathBuf);

/// Without `.`, and without each `..` that follows a name.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut clean = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => _ = clean.pop(),
            other => clean.push(other),
        }
    }
    clean
}
