//! Where the packages and modules that WGSL imports are on disk.

#[cfg_attr(not(feature = "toml"), path = "unread.rs")]
mod manifests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::manifests::dependencies;
use crate::Error;
use crate::settings::Settings;
use crate::source::{Files, normalized};

/// The folders of some Cargo dependencies.
#[derive(Default)]
pub(crate) struct Dependencies {
    /// The file that named them.
    pub lock: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
}

/// The nearest folder above `file` that has a manifest.
pub(crate) fn package_of(files: &Files, file: &Path) -> Option<PathBuf> {
    let manifests = ["wesl.toml", "Cargo.toml", "package.json"];
    let is_package =
        |folder: &PathBuf| manifests.iter().any(|name| files.is_file(&folder.join(name)));
    files.folders_above(file).into_iter().find(is_package)
}

/// Where `package::` starts for the package in `folder`: at the root that `wesl.toml` gives, or else
/// at a crate's `src`, as in Bevy, or else at the folder itself.
pub(crate) fn wesl_root(files: &Files, folder: &Path) -> Result<PathBuf, Error> {
    if let Some(root) = manifests::wesl_root(files, &folder.join("wesl.toml"))? {
        return Ok(normalized(&folder.join(root)));
    }
    let is_crate = files.is_file(&folder.join("Cargo.toml"));
    Ok(if is_crate { folder.join("src") } else { folder.to_owned() })
}

/// The folders that `package::` may start at in `file`, likeliest first.
pub(crate) fn own_wesl_roots(
    files: &Files,
    settings: &Settings,
    file: &Path,
) -> Result<Vec<PathBuf>, Error> {
    let real = files.identity(file);
    let holds_file = |root: &PathBuf| real.starts_with(files.identity(root));
    let given = settings.packages.iter().map(|(_, folder)| wesl_root(files, folder));
    let given = given.collect::<Result<Vec<_>, _>>()?.into_iter().filter(holds_file);
    if let Some(root) = given.max_by_key(|root| files.identity(root).components().count()) {
        return Ok(vec![root]);
    }
    let mut folders = files.folders_above(file);
    let Some(package) = package_of(files, file) else { return Ok(folders) };
    let root = Some(wesl_root(files, &package)?).filter(holds_file);
    if root.is_some() && files.is_file(&package.join("wesl.toml")) {
        return Ok(Vec::from_iter(root));
    }
    // A program may give the compiler any folder of its own as the root, as Bevy does `assets`.
    folders.truncate(folders.iter().position(|folder| *folder == package).map_or(0, |at| at + 1));
    Ok(root.into_iter().chain(folders).collect())
}

/// What a file's `#define_import_path` says.
pub(crate) fn import_path(text: &str) -> Option<&str> {
    text.match_indices("define_import_path").find_map(|(at, directive)| {
        let before = text[..at].trim_end_matches([' ', '\t']).strip_suffix('#')?;
        let before = before.trim_end_matches([' ', '\t', '\u{feff}']);
        let name = text[at + directive.len()..].split_whitespace().next()?;
        (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| name.trim_end_matches(';'))
    })
}

/// The files of a folder by their `#define_import_path`.
#[derive(Default)]
struct OilIndex(HashMap<String, Vec<PathBuf>>);

/// The file that has this `#define_import_path`, in the first of `folders` that has one.
pub(crate) fn oil_module(
    files: &Files,
    folders: &[PathBuf],
    name: &str,
) -> Result<Option<PathBuf>, Error> {
    for folder in folders {
        let index: Arc<OilIndex> = files.remember(folder, || {
            let mut index = OilIndex::default();
            for file in files
                .below(folder)?
                .iter()
                .filter(|file| file.extension().is_some_and(|it| it == "wgsl"))
            {
                let bytes = files.read(file).unwrap_or_default();
                if let Some(name) = import_path(&String::from_utf8_lossy(&bytes)) {
                    index.0.entry(name.to_owned()).or_default().push(file.clone());
                }
            }
            Ok(index)
        })?;
        let Some([first, others @ ..]) = index.0.get(name).map(Vec::as_slice) else { continue };
        if let Some(other) =
            others.iter().find(|other| files.read(other).ok() != files.read(first).ok())
        {
            let (first, other) = (first.display(), other.display());
            return Err(Error::new(format!(
                "both `{first}` and `{other}` are the module `{name}`"
            ))
            .with_help("give the folder of the right one with `include`"));
        }
        return Ok(Some(first.clone()));
    }
    Ok(None)
}
