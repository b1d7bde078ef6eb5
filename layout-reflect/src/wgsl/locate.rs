//! Finds the file that an import or include names.

use std::path::{Path, PathBuf};

use super::imports::Import;
use super::lexer::Lexer;
use crate::limits::{TOKENS, WGSL_IMPORTS};
use crate::settings::Settings;
use crate::source::{Fault, FileId, Kind, Outcome, Sources, Span, Token};
use crate::{Error, packages};

pub(super) struct Locator<'l, 's> {
    pub sources: &'l mut Sources<'s>,
    pub settings: &'l Settings,
    /// The pasted files of the whole shader so far, and the files and modules that were looked for.
    pub includes: usize,
    pub searches: usize,
    /// The first fault that stops the whole shader, though it was found while resolving a part.
    pub fatal: Option<Fault>,
}

/// A file that may be missing, which matters only to what uses it.
type Found = Outcome<Result<FileId, Fault>>;

impl<'s> Locator<'_, 's> {
    pub fn count_tokens(&mut self, more: usize, at: &Token<'_>) -> Outcome<()> {
        self.sources.tokens += more;
        if self.sources.tokens > TOKENS {
            refuse!(at, "the shader has more tokens than the limit of {TOKENS}");
        }
        Ok(())
    }

    /// A search that finds nothing costs as much as one that does.
    fn count_search(&mut self, at: &Token<'_>) -> Outcome<()> {
        self.searches += 1;
        if self.searches <= WGSL_IMPORTS {
            return Ok(());
        }
        let fault =
            || fault!(at, "the shader looks for more files than the limit of {WGSL_IMPORTS}");
        Err(self.fatal.get_or_insert_with(fault).clone())
    }

    /// The tokens of a define's value, as if it were written at `span`, with their [`Kind::End`].
    pub fn tokens_of(&mut self, text: &'s str, span: Span) -> Outcome<Vec<Token<'s>>> {
        let (mut lexer, mut tokens) = (Lexer::new(span.file, text), Vec::new());
        loop {
            let token = lexer.next().map_err(|fault| Fault::new(span, fault.error().clone()))?;
            tokens.push(Token { span, ..token });
            self.count_tokens(1 + token.text.len() / 16, &tokens[0])?;
            if token.is_end() {
                return Ok(tokens);
            }
        }
    }

    /// `#include "name"` and `#import <name>`.
    pub fn include(&mut self, name: &str, at: &Token<'_>) -> Found {
        self.count_search(at)?;
        let folders = self.text_folders(at);
        let name = name.replace('\\', "/");
        let in_package = name.split_once('/').and_then(|(package, rest)| {
            Some(self.settings.package(&package.replace('-', "_"))?.join(rest))
        });
        let candidates = folders.iter().map(|folder| folder.join(&name)).chain(in_package);
        Ok(self.first(candidates, at)?.ok_or_else(|| {
            fault!(
                at, "cannot find `{}` in {}", name.escape_debug(), listed(&folders);
                "correct the name, or give its folder with `include` or `-I`"
            )
        }))
    }

    /// `#import config` or `#import "config.wgsl"`, if that is a file to paste and not a module.
    pub fn text_import(&mut self, name: &Token<'_>) -> Outcome<Option<FileId>> {
        let file = match name.kind {
            Kind::String => self.asset(name)?.ok(),
            _ => self.include(&format!("{}.wgsl", name.text), name)?.ok(),
        };
        Ok(file.filter(|&file| packages::import_path(self.sources.file(file).text).is_none()))
    }

    /// An import of one name with no path may have meant a file to paste, so it is looked up at once.
    pub fn check_lone_import(&mut self, import: &Import<'s>) -> Outcome<()> {
        match import.path {
            [name] => self.oil_module(&[*name]).map(drop),
            _ => Ok(()),
        }
    }

    /// The naga_oil module with this `#define_import_path`, or at this quoted path.
    pub fn oil_module(&mut self, path: &[Token<'s>]) -> Outcome<FileId> {
        let at = &path[0];
        if at.kind == Kind::String && path.len() == 1 {
            return self.asset(at)?;
        }
        self.count_search(at)?;
        let name = joined(path);
        let blame = |error| Fault::new(at.span, error);
        let (files, importer) = (self.sources.provider, self.sources.file(at.span.file).path);
        let own = packages::package_of(files, importer).unwrap_or_else(|| folder_of(importer));
        let named = self.settings.package(at.text).map(Path::to_owned);
        let others = self.settings.packages.iter().map(|(_, folder)| folder.clone());
        let mut folders: Vec<PathBuf> = self
            .settings
            .include_dirs
            .iter()
            .cloned()
            .chain(named)
            .chain([own])
            .chain(others)
            .collect();
        let mut found = packages::oil_module(files, &folders, &name).map_err(blame)?;
        if found.is_none() {
            // Bevy's `bevy_sprite::…` is in the crate `bevy_sprite_render`.
            let is_related = |package: &str| {
                package
                    .strip_prefix(at.text)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
            };
            let dependencies = self.dependencies(at, &is_related)?;
            found = packages::oil_module(files, &dependencies, &name).map_err(blame)?;
            folders.extend(dependencies);
        }
        if let Some(file) = self.first(found, at)? {
            return Ok(file);
        }
        let mut nearby =
            folders.iter().flat_map(|folder| files.below(folder).unwrap_or_default().to_vec());
        if let Some(file) = nearby.find(|file| file.ends_with(format!("{name}.wgsl"))) {
            refuse!(
                at, "cannot find `{name}.wgsl` in {}", listed(&self.text_folders(at));
                "if it is `{}`, give that folder with `include` or `-I`", file.display()
            );
        }
        refuse!(
            at, "cannot find the module `{name}`: no file in {} has `#define_import_path {name}`",
            listed(&folders);
            "correct the name, or give its folder with `include`, or under `[packages]` in \
             stridewise.toml"
        )
    }

    /// The WESL module at `path`, which starts with `package`, `super` or a package's name.
    pub fn wesl_module(&mut self, path: &[Token<'s>], importer: FileId) -> Outcome<FileId> {
        let (at, files) = (&path[0], self.sources.provider);
        self.count_search(at)?;
        let importer = self.sources.file(importer).path;
        let supers = path.iter().take_while(|segment| segment.is("super")).count();
        let roots = match at.text {
            "package" => packages::own_wesl_roots(files, self.settings, importer),
            "super" => Ok(vec![parent_module(importer, supers)]),
            name => match self.settings.package(name) {
                Some(folder) => packages::wesl_root(files, folder).map(|root| vec![root]),
                None => {
                    let found = self.dependencies(at, &|package| package == name)?;
                    found.iter().map(|folder| packages::wesl_root(files, folder)).collect()
                }
            },
        };
        let roots = roots.map_err(|error| self.manifest_fault(at, error))?;
        let rest: PathBuf = path[supers.max(1)..].iter().map(|segment| segment.text).collect();
        let candidates = roots.iter().flat_map(|root| {
            let stem = if rest.as_os_str().is_empty() { root.clone() } else { root.join(&rest) };
            let own = ["package.wesl", "package.wgsl", "lib.wesl", "lib.wgsl"]
                .map(|name| stem.join(name));
            let named = ["wesl", "wgsl"].map(|extension| stem.with_extension(extension));
            // The root of a package has no name, so no file beside its folder is its module.
            let has_name = !rest.as_os_str().is_empty() || supers > 0;
            named.into_iter().filter(move |_| has_name).chain(own)
        });
        match (self.first(candidates, at)?, roots.first()) {
            (Some(file), _) => Ok(file),
            (None, Some(root)) => refuse!(
                at, "cannot find the module `{}`: there is no `{}`", joined(path),
                if rest.as_os_str().is_empty() { root.join("package.wesl") } else { root.join(&rest).with_extension("wesl") }.display();
                "correct the path, or give the package's root under `[packages]` in stridewise.toml"
            ),
            (None, None) => refuse!(
                at, "cannot find the package {at}, which `{}` is in", joined(path);
                "depend on it in Cargo.toml and run `cargo fetch`, or give its folder with \
                 `package = \"{0}=folder\"`, `--package` or `[packages]` in stridewise.toml", at.text
            ),
        }
    }

    /// A quoted path starts from Bevy's `assets` folder, or else where an include would.
    fn asset(&mut self, name: &Token<'_>) -> Found {
        let importer = self.sources.file(name.span.file).path;
        let folders = self.sources.provider.folders_above(importer);
        let assets = folders
            .iter()
            .find(|folder| self.sources.provider.identity(folder).ends_with("assets"));
        let path = name.text.trim_matches('"');
        match self.first(assets.map(|folder| folder.join(path)), name)? {
            Some(file) => Ok(Ok(file)),
            None => self.include(path, name),
        }
    }

    /// The folders of the Cargo dependencies whose names pass `is_wanted`.
    fn dependencies(
        &mut self,
        at: &Token<'_>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Outcome<Vec<PathBuf>> {
        let (files, importer) = (self.sources.provider, self.sources.file(at.span.file).path);
        let found = packages::dependencies(files, importer, is_wanted)
            .map_err(|error| self.manifest_fault(at, error))?;
        self.sources.consulted.extend(found.lock.and_then(|lock| files.on_disk(&lock)));
        Ok(found.folders)
    }

    /// A build that reads no manifest cannot tell what the import holds. That stops the whole shader,
    /// since it may be a block that a build which does would find in conflict with the checked one.
    fn manifest_fault(&mut self, at: &Token<'_>, error: Error) -> Fault {
        let fault = Fault::new(at.span, error);
        if cfg!(not(feature = "toml")) {
            self.fatal.get_or_insert_with(|| fault.clone());
        }
        fault
    }

    fn text_folders(&self, at: &Token<'_>) -> Vec<PathBuf> {
        let own = folder_of(self.sources.file(at.span.file).path);
        [own].into_iter().chain(self.settings.include_dirs.iter().cloned()).collect()
    }

    fn first(
        &mut self,
        candidates: impl IntoIterator<Item = PathBuf>,
        at: &Token<'_>,
    ) -> Outcome<Option<FileId>> {
        let found = candidates.into_iter().find_map(|path| self.sources.open(path).transpose());
        found.transpose().map_err(|error: Error| Fault::new(at.span, error))
    }
}

pub(super) fn joined(path: &[Token<'_>]) -> String {
    path.iter().map(|segment| segment.text).collect::<Vec<_>>().join("::")
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).to_owned()
}

/// The folder of the module that lies `levels` above the one in `file`.
fn parent_module(file: &Path, levels: usize) -> PathBuf {
    let climb = (1..levels).map(|_| "..");
    crate::source::normalized(&folder_of(file).join(climb.collect::<PathBuf>()))
}

fn listed(folders: &[PathBuf]) -> String {
    let show = |folder: &PathBuf| {
        if folder.as_os_str().is_empty() {
            "`.`".to_owned()
        } else {
            format!("`{}`", folder.display())
        }
    };
    let mut names: Vec<String> = folders.iter().map(show).collect();
    names.dedup();
    names.join(", ")
}
