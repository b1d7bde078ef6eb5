//! Finds a package's folder from `Cargo.lock` and its manifests. Running cargo from inside a macro
//! would cost up to a second for each crate, and fail offline where another platform's crates are
//! not fetched.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Dependencies;
use crate::Error;
use crate::settings::{Document, Item};
use crate::source::{Files, normalized};

struct Package {
    name: String,
    version: String,
    /// Empty for a path dependency.
    source: String,
    /// Each is a name, with a version where the lock has several.
    dependencies: Vec<String>,
}

struct Lock(Vec<Package>);

/// The `root` of this `wesl.toml`, if there is such a file.
pub(super) fn wesl_root(files: &Files, manifest: &Path) -> Result<Option<String>, Error> {
    let Some(text) = Document::read(files, manifest)? else { return Ok(None) };
    let document = Document::parse(manifest, &text)?;
    let table = document.root();
    let root = table.get("root").or(table.get("package").and_then(|it| it.get("root")));
    Ok(Some(root.map_or(Ok("shaders"), Item::text)?.to_owned()))
}

/// The packages whose names pass `is_wanted`, as `importer` would get them. Names have `_` for `-`.
pub(crate) fn dependencies(
    files: &Files,
    importer: &Path,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Dependencies, Error> {
    let mut starts = [importer, Path::new("Cargo.toml")];
    // A published crate brings a lock of its own, which is not the one that the user builds with.
    if cargo_home().is_some_and(|home| files.identity(importer).starts_with(files.identity(&home)))
    {
        starts.reverse();
    }
    for start in starts {
        let Some(root) = files
            .folders_above(start)
            .into_iter()
            .find(|folder| files.is_file(&folder.join("Cargo.lock")))
        else {
            continue;
        };
        let path = root.join("Cargo.lock");
        let lock: Arc<Lock> = files.remember(&path, || Lock::read(files, &path))?;
        let wanted: Vec<&Package> =
            lock.0.iter().filter(|package| is_wanted(&package.name.replace('-', "_"))).collect();
        let mut folders = Vec::new();
        for package in &wanted {
            let has_rival = wanted.iter().filter(|other| other.name == package.name).count() > 1;
            if !has_rival
                || lock.nearest(files, importer, &package.name)?.version == package.version
            {
                folders.extend(folder_of(files, &root, package)?);
            }
        }
        if !folders.is_empty() {
            return Ok(Dependencies { lock: Some(path), folders });
        }
    }
    Ok(Dependencies::default())
}

impl Lock {
    fn read(files: &Files, path: &Path) -> Result<Self, Error> {
        let text = Document::read(files, path)?.unwrap_or_default();
        let document = Document::parse(path, &text)?;
        let list = |item: Option<_>| item.map_or(Vec::new(), |item: Item<'_>| item.list());
        let package = |entry: Item<'_>| {
            let text = |key| entry.get(key).map_or(Ok(""), Item::text).map(str::to_owned);
            let dependencies = entry
                .get("dependencies")
                .map_or(Vec::new(), Item::list)
                .into_iter()
                .map(|name| name.text().map(str::to_owned));
            Ok(Package {
                name: text("name")?,
                version: text("version")?,
                source: text("source")?,
                dependencies: dependencies.collect::<Result<_, _>>()?,
            })
        };
        list(document.root().get("package"))
            .into_iter()
            .map(package)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Of several versions, the one that the fewest dependencies lead to from the importer's crate.
    fn nearest(&self, files: &Files, importer: &Path, name: &str) -> Result<&Package, Error> {
        let own = files
            .folders_above(importer)
            .iter()
            .find_map(|folder| manifest(files, folder).ok().flatten());
        let is_own = |package: &&Package| {
            own.as_ref().is_some_and(|own| {
                own.name == package.name
                    && own.version.as_ref().is_none_or(|it| *it == package.version)
            })
        };
        let (mut level, mut seen): (Vec<&Package>, _) =
            (self.0.iter().filter(is_own).collect(), HashSet::new());
        while !level.is_empty() {
            let mut found = level.iter().filter(|package| package.name == name);
            match (found.next(), found.next()) {
                (Some(only), None) => return Ok(only),
                (Some(_), _) => break,
                _ => {}
            }
            let next = level
                .iter()
                .flat_map(|package| &package.dependencies)
                .filter(|entry| seen.insert(*entry));
            level = next.filter_map(|entry| self.entry(entry)).collect();
        }
        Err(Error::new(format!("Cargo.lock has several versions of `{name}`"))
            .with_help("give the folder of the right one under `[packages]` in stridewise.toml"))
    }

    fn entry(&self, entry: &str) -> Option<&Package> {
        let mut words = entry.split(' ');
        let (name, version) = (words.next()?, words.next());
        self.0
            .iter()
            .find(|package| package.name == name && version.is_none_or(|it| it == package.version))
    }
}

fn cargo_home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))
}

/// `root` is the folder of the lock.
fn folder_of(files: &Files, root: &Path, package: &Package) -> Result<Option<PathBuf>, Error> {
    let Package { name, version, source, .. } = package;
    if source.is_empty() {
        return in_workspace(files, root, name);
    }
    let cached = |cache: &str, leaf: &str| {
        let cache = cargo_home().map(|home| files.children(&home.join(cache))).unwrap_or_default();
        cache.into_iter().map(|folder| folder.join(leaf)).collect::<Vec<_>>()
    };
    let versioned = format!("{name}-{version}");
    let mut candidates = vec![root.join("vendor").join(&versioned), root.join("vendor").join(name)];
    match source.strip_prefix("git+").and_then(|url| url.rsplit_once('#')?.1.get(..7)) {
        Some(revision) => {
            for checkout in cached("git/checkouts", revision) {
                candidates.extend(in_workspace(files, &checkout, name)?);
            }
        }
        None => candidates.extend(cached("registry/src", &versioned)),
    }
    let is_it = |folder: &PathBuf| matches!(manifest(files, folder), Ok(Some(it)) if it.name == *name && it.version.as_ref().is_none_or(|it| it == version));
    Ok(candidates.into_iter().find(is_it))
}

/// Follows the path dependencies of the manifests in and below `root`.
fn in_workspace(files: &Files, root: &Path, name: &str) -> Result<Option<PathBuf>, Error> {
    let below = files.below(root)?;
    let manifests =
        below.iter().filter(|file| file.ends_with("Cargo.toml")).filter_map(|file| file.parent());
    let mut pending: Vec<PathBuf> = manifests.map(Path::to_owned).collect();
    // The folder is usually named after its crate, which spares parsing the others.
    pending.sort_by_key(|folder| folder.ends_with(name));
    let mut seen = HashSet::new();
    while let Some(folder) = pending.pop() {
        let path = folder.join("Cargo.toml");
        let Ok(Some(text)) = Document::read(files, &path) else { continue };
        let Some(document) =
            Document::parse(&path, &text).ok().filter(|_| seen.insert(files.identity(&folder)))
        else {
            continue;
        };
        if Manifest::of(document.root()).is_some_and(|it| it.name == name) {
            return Ok(Some(folder));
        }
        add_paths(document.root(), &folder, &mut pending);
    }
    Ok(None)
}

fn add_paths(table: Item<'_>, folder: &Path, found: &mut Vec<PathBuf>) {
    for (key, item) in table.entries().unwrap_or_default() {
        match item.text() {
            Ok(path) if key.name == "path" => found.push(normalized(&folder.join(path))),
            _ => add_paths(item, folder, found),
        }
    }
}

struct Manifest {
    name: String,
    /// `None` where it is the workspace's.
    version: Option<String>,
}

impl Manifest {
    fn of(root: Item<'_>) -> Option<Self> {
        let text = |key| Some(root.get("package")?.get(key)?.text().ok()?.to_owned());
        Some(Self { name: text("name")?, version: text("version") })
    }
}

fn manifest(files: &Files, folder: &Path) -> Result<Option<Manifest>, Error> {
    let path = folder.join("Cargo.toml");
    let Some(text) = Document::read(files, &path)? else { return Ok(None) };
    Ok(Manifest::of(Document::parse(&path, &text)?.root()))
}
