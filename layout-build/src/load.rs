//! Reads a set of shaders, and collects what is wrong with them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, panic, thread};

use stridewise_reflect::{Error, Reader, Shader};

use crate::discover::{self, File, Role};

/// What [`Shaders::report`](crate::Shaders::report) found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many shaders were read.
    pub shaders: usize,
    /// How many of their blocks have a known layout.
    pub blocks: usize,
    /// What makes [`Shaders::validate`](crate::Shaders::validate) fail.
    pub errors: Vec<Error>,
    /// Files that could not be checked, and differences between stages that move no byte.
    pub notes: Vec<Error>,
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub shaders: Vec<Shader>,
    /// Faults of whole files. A refused block stays with its shader.
    pub errors: Vec<Error>,
    pub notes: Vec<Error>,
    /// The stages of each pipeline of `stridewise.toml` that has one of the shaders.
    pub pipelines: Vec<Vec<Shader>>,
    /// Each `stridewise.toml`, and the include folders that they name.
    pub settings: BTreeSet<PathBuf>,
    pub include_dirs: BTreeSet<PathBuf>,
}

pub(crate) fn load(reader: &Reader, roots: &[PathBuf]) -> Loaded {
    let (reader, mut loaded) = (reader.clone().remembering(), Loaded::default());
    let (mut files, mut pipelines) = (discover::files(roots, &mut loaded.errors), BTreeSet::new());
    files.retain(|file| {
        // Settings that cannot be read are an error of the shader too.
        let plan = reader.plan(&file.path).unwrap_or_default();
        loaded.settings.extend(plan.file);
        loaded.include_dirs.extend(plan.include_dirs);
        let is_kept = file.role == Role::Named || !plan.is_skipped;
        pipelines.extend(plan.pipelines.into_iter().filter(|_| is_kept));
        is_kept
    });
    for stages in pipelines {
        let stages = stages.iter().map(|stage| reader.read(stage));
        let read = stages.filter_map(|stage| stage.map_err(|error| loaded.errors.push(error)).ok());
        loaded.pipelines.push(read.collect());
    }
    let (uncompiled, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| file.role == Role::Uncompiled);
    let results = map_in_parallel(&files, |file| reader.read(&file.path));
    let is_covered = covered(&files, &results);

    for ((file, result), is_covered) in files.iter().zip(results).zip(is_covered) {
        if is_covered {
            continue;
        }
        let fault = match &result {
            Ok(shader) => shader.refused().first().map(|block| &block.error),
            Err(error) => Some(error),
        };
        match (fault.filter(|_| is_header(file)), &result) {
            (Some(fault), _) => loaded.notes.push(unchecked_header(&file.path, fault)),
            (None, Err(error)) => loaded.errors.push(error.clone()),
            (None, Ok(_)) => loaded.shaders.extend(result),
        }
    }
    if loaded.shaders.is_empty() && loaded.errors.is_empty() {
        let names: Vec<_> = roots.iter().map(|root| root.display().to_string()).collect();
        let error = Error::new("there is no shader here, only headers and skipped files");
        let error = error.in_file(names.join(", "));
        loaded.errors.push(error.with_help("name the shaders that include them, or each header"));
    }
    if loaded.errors.is_empty() {
        loaded.errors.extend(Shader::check_specializations(&loaded.shaders).err());
    }
    if let Some(first) = uncompiled.first() {
        let others = match uncompiled.len() - 1 {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        let message = format!("not checked{others}: HLSL and Slang are read as SPIR-V only");
        loaded.notes.push(Error::new(message).in_file(first.path.display().to_string()));
    }
    loaded
}

/// Whether each file is checked as part of another, with that one's macros. A file that is left out
/// covers nothing itself, so the files of a cycle cannot excuse each other.
fn covered(files: &[File], results: &[Result<Shader, Error>]) -> Vec<bool> {
    let includes_of = |at: usize| results[at].as_ref().map_or(&[][..], Shader::included);
    let (mut by_any, mut by_checked) = (Includes::default(), Includes::default());
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.iter().for_each(|&at| by_any.add(includes_of(at)));
    let is_in = |includes: &Includes<'_>, at: usize| {
        files[at].role != Role::Named && includes.contain(&files[at].path)
    };
    // Includers go before the files that they include.
    order.sort_by_cached_key(|&at| (is_in(&by_any, at), Reverse(includes_of(at).len())));
    let mut is_covered = vec![false; files.len()];
    for at in order {
        is_covered[at] = is_in(&by_checked, at);
        if !is_covered[at] {
            by_checked.add(includes_of(at));
        }
    }
    is_covered
}

/// Files that are included, however the path to them is spelled.
#[derive(Default)]
struct Includes<'a> {
    spellings: HashSet<&'a Path>,
    names: HashSet<&'a OsStr>,
    paths: HashSet<PathBuf>,
}

impl<'a> Includes<'a> {
    fn add(&mut self, paths: &'a [PathBuf]) {
        for path in paths.iter().filter(|path| self.spellings.insert(path)) {
            self.names.extend(path.file_name());
            self.paths.extend(path.canonicalize());
        }
    }

    fn contain(&self, path: &Path) -> bool {
        // The name rules out most files without a system call.
        path.file_name().is_some_and(|name| self.names.contains(name))
            && path.canonicalize().is_ok_and(|path| self.paths.contains(&path))
    }
}

/// A `.glsl` file with neither a `#version` nor a `main` is not meant to stand alone.
fn is_header(file: &File) -> bool {
    let stands_alone = |bytes: Vec<u8>| {
        let text = String::from_utf8_lossy(&bytes);
        let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c == '(').collect();
        text.contains("#version") || text.contains('\0') || words.contains(&"main")
    };
    let is_small = |path| {
        fs::metadata(path).is_ok_and(|file| file.len() <= stridewise_reflect::limits::FILE_SIZE)
    };
    file.role == Role::Glsl
        && is_small(&file.path)
        && fs::read(&file.path).is_ok_and(|bytes| !stands_alone(bytes))
}

fn unchecked_header(path: &Path, fault: &Error) -> Error {
    let message = "not checked: no shader that was read includes this header, and on its own";
    Error::new(format!("{message}: {}", fault.message())).in_file(path.display().to_string())
}

/// Keeps the order of `items`.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    /// Starting a thread costs as much as reading a few shaders.
    const ITEMS_PER_THREAD: usize = 16;
    let threads = match items.len() / ITEMS_PER_THREAD {
        0 | 1 => return items.iter().map(work).collect(),
        useful => thread::available_parallelism().map_or(1, NonZero::get).min(useful),
    };
    let next = AtomicUsize::new(0);
    let drain = || -> Vec<(usize, R)> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(items.get(index)?)))).collect()
    };
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(drain)).collect();
        let mut results = drain();
        for other in others {
            results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
