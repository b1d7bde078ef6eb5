//! Finds the shaders among the files of a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use stridewise_reflect::Error;
use walkdir::{DirEntry, WalkDir};

/// The stages of glslang and glslc, and the short forms that OpenGL projects use.
const STAGES: [&str; 22] = [
    "vert", "frag", "comp", "geom", "tesc", "tese", "mesh", "task", "rgen", "rchit", "rahit",
    "rmiss", "rint", "rcall", "vs", "fs", "gs", "vsh", "fsh", "gsh", "tcs", "tes",
];

/// What a file's name says about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The user named this very file, so it is read whatever it is.
    Named,
    /// A shader, unless another one includes it.
    Shader,
    /// A `.glsl` file with no stage in its name, which is often a header.
    Glsl,
    /// HLSL or Slang, which is read only once it is compiled.
    Uncompiled,
}

pub(crate) struct File {
    pub path: PathBuf,
    pub role: Role,
}

pub(crate) fn is_stage(word: &str) -> bool {
    STAGES.iter().any(|stage| stage.eq_ignore_ascii_case(word))
}

/// Each file once, in an order that does not depend on the file system.
pub(crate) fn files(roots: &[PathBuf], errors: &mut Vec<Error>) -> Vec<File> {
    let mut files = Vec::new();
    for root in roots {
        if root.is_dir() {
            search(root, &mut files, errors);
        } else {
            files.push(File { path: root.clone(), role: Role::Named });
        }
    }
    if roots.len() > 1 {
        let named = files.iter().filter(|file| file.role == Role::Named);
        let named: HashSet<_> = named.map(|file| file.path.clone()).collect();
        let mut seen = HashSet::new();
        files.retain(|file| {
            (file.role == Role::Named || !named.contains(&file.path))
                && seen.insert(file.path.clone())
        });
    }
    files
}

fn search(root: &Path, files: &mut Vec<File>, errors: &mut Vec<Error>) {
    let (first, errors_before) = (files.len(), errors.len());
    let mut linked = HashSet::new();
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_source(entry, &mut linked)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.extend(role(entry.path()).map(|role| File { path: entry.into_path(), role }));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                // A link back to a parent has no I/O error, and its files are found anyway.
                if let Some(cause) = error.io_error()
                    && !is_hidden(path)
                    && (path.is_dir() || role(path).is_some())
                {
                    let error = Error::new(format!("cannot read it: {cause}"));
                    errors.push(error.in_file(path.display().to_string()));
                }
            }
        }
    }
    let found = &files[first..];
    if errors.len() == errors_before && found.iter().all(|file| file.role == Role::Uncompiled) {
        let help = match found {
            [] => {
                "shaders end in a stage such as .vert or .comp, or in .glsl, .wgsl, .wesl or .spv"
            }
            _ => "HLSL and Slang are read as SPIR-V: name the folder of the compiled .spv files",
        };
        let error = Error::new("there is no shader in this folder").with_help(help);
        errors.push(error.in_file(root.display().to_string()));
    }
}

/// Leaves out editors' backups, version control, build output, and a second link to one folder.
fn is_source(entry: &DirEntry, linked: &mut HashSet<PathBuf>) -> bool {
    let path = entry.path();
    if is_hidden(path) {
        return false;
    }
    if !entry.file_type().is_dir() {
        return true;
    }
    let is_repeat =
        entry.path_is_symlink() && path.canonicalize().is_ok_and(|target| !linked.insert(target));
    !is_repeat && !path.join("CACHEDIR.TAG").exists()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn role(path: &Path) -> Option<Role> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let mut extensions = name.split_once('.')?.1.rsplit('.');
    match extensions.next()? {
        "spv" | "wgsl" | "wesl" => Some(Role::Shader),
        "hlsl" | "slang" => Some(Role::Uncompiled),
        "glsl" if extensions.any(is_stage) => Some(Role::Shader),
        "glsl" => Some(Role::Glsl),
        other => is_stage(other).then_some(Role::Shader),
    }
}
