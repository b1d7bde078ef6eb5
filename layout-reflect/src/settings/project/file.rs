//! What a `stridewise.toml` says.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::Project;
use crate::refusal::nearest;
use crate::settings::document::{Document, Item, Key};
use crate::settings::{Settings, Target, language_named};
use crate::source::{Files, normalized};
use crate::{Error, limits};

const SETTINGS: [&str; 7] =
    ["include", "define", "specialize", "target", "language", "prelude", "packages"];

/// A `[[files]]` table.
#[derive(Default)]
pub(super) struct Rule {
    patterns: Vec<Pattern>,
    skips: bool,
    settings: Settings,
}

impl Project {
    pub fn settings_for(&self, files: &Files, shader: &Path) -> Settings {
        let rules = self.rules_for(files, shader);
        rules.fold(self.settings.clone(), |all, rule| all.with(&rule.settings))
    }

    pub fn skips(&self, files: &Files, shader: &Path) -> bool {
        self.rules_for(files, shader).any(|rule| rule.skips)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn rules_for(&self, files: &Files, shader: &Path) -> impl Iterator<Item = &Rule> {
        let relative = (!self.rules.is_empty()).then(|| files.relative(shader, self.folder()));
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        // A pattern for a folder takes all that is in it.
        let matches = move |pattern: &Pattern| {
            relative
                .iter()
                .flat_map(|path| path.ancestors())
                .any(|path| pattern.matches_path_with(path, options))
        };
        self.rules.iter().filter(move |rule| rule.patterns.iter().any(&matches))
    }

    pub(super) fn read(files: &Files, path: &Path) -> Result<Self, Error> {
        let text = Document::read(files, path)?.unwrap_or_default();
        let document = Document::parse(path, &text)?;
        let mut project = Self { path: path.to_owned(), ..Self::default() };
        let folder = &project.folder().to_owned();
        for (key, item) in document.root().entries()? {
            match key.name {
                "variants" => {
                    for (name, defines) in at_most(limits::VARIANTS, item, item.entries()?)? {
                        let mut settings = Settings::default();
                        add_defines(&mut settings, defines)?;
                        project.variants.push((name.name.to_owned(), settings));
                    }
                }
                "pipelines" => {
                    for (_, stages) in item.entries()? {
                        let existing = |stage: Item<'_>| {
                            let missing = || {
                                stage.blame(
                                    Error::new("there is no such shader")
                                        .with_help("paths start from this file's folder"),
                                )
                            };
                            Some(path_from(folder, stage)?)
                                .filter(|path| files.is_file(path))
                                .ok_or_else(missing)
                        };
                        project.pipelines.push(
                            stages.list().into_iter().map(existing).collect::<Result<_, _>>()?,
                        );
                    }
                }
                "files" => {
                    project.rules = item
                        .list()
                        .into_iter()
                        .map(|table| rule(table, folder))
                        .collect::<Result<_, _>>()?;
                }
                _ => setting(
                    &mut project.settings,
                    &key,
                    item,
                    folder,
                    &["variants", "pipelines", "files"],
                )?,
            }
        }
        Ok(project)
    }
}

fn rule(table: Item<'_>, folder: &Path) -> Result<Rule, Error> {
    let mut rule = Rule::default();
    for (key, item) in table.entries()? {
        match key.name {
            "skip" => rule.skips = item.flag()?,
            "match" => {
                for pattern in item.list() {
                    let text = pattern.text()?.replace('\\', "/");
                    let parsed = Pattern::new(text.trim_start_matches("./").trim_end_matches('/'));
                    rule.patterns.push(parsed.map_err(|error| {
                        pattern.blame(Error::new(format!("this is not a pattern: {}", error.msg)))
                    })?);
                }
            }
            _ => setting(&mut rule.settings, &key, item, folder, &["match", "skip"])?,
        }
    }
    if rule.patterns.is_empty() {
        let error = Error::new("this `[[files]]` does not say which files it is for");
        return Err(table.blame(error.with_help("add a line such as `match = \"shaders/*.wgsl\"`")));
    }
    Ok(rule)
}

/// `others` are the keys that the table takes beside the settings.
fn setting(
    settings: &mut Settings,
    key: &Key<'_>,
    item: Item<'_>,
    folder: &Path,
    others: &[&str],
) -> Result<(), Error> {
    let paths = || {
        let paths = at_most(limits::DEFINES, item, item.list())?.into_iter();
        paths.map(|path| path_from(folder, path)).collect::<Result<Vec<_>, _>>()
    };
    match key.name {
        "include" => settings.include_dirs = paths()?,
        "prelude" => settings.preludes = paths()?,
        "define" => add_defines(settings, item)?,
        "specialize" => {
            for entry in item.list() {
                let malformed =
                    || entry.blame(Error::new("`specialize` is written \"NAME=value\""));
                let (name, value) = entry.text()?.split_once('=').ok_or_else(malformed)?;
                settings.specialize(name, value);
            }
        }
        "target" => {
            settings.target =
                Some(item.text()?.parse::<Target>().map_err(|error| item.blame(error))?)
        }
        "language" => {
            settings.language =
                Some(language_named(item.text()?).map_err(|error| item.blame(error))?)
        }
        "packages" => {
            for (name, path) in item.entries()? {
                settings.add_package(name.name, path_from(folder, path)?);
            }
        }
        unknown => {
            let known = [&SETTINGS[..], others].concat();
            let help = match nearest(unknown, known.iter().copied()) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("the keys here are `{}`", known.join("`, `")),
            };
            return Err(key.blame(
                Error::new(format!("unknown key `{}`", unknown.escape_debug())).with_help(help),
            ));
        }
    }
    Ok(())
}

fn add_defines(settings: &mut Settings, list: Item<'_>) -> Result<(), Error> {
    for define in at_most(limits::DEFINES, list, list.list())? {
        let text = define.text()?;
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        settings.define(name, value);
    }
    Ok(())
}

fn at_most<T>(limit: usize, item: Item<'_>, entries: Vec<T>) -> Result<Vec<T>, Error> {
    if entries.len() > limit {
        return Err(
            item.blame(Error::new(format!("this has more entries than the limit of {limit}")))
        );
    }
    Ok(entries)
}

fn path_from(folder: &Path, path: Item<'_>) -> Result<PathBuf, Error> {
    Ok(normalized(&folder.join(path.text()?.replace('\\', "/"))))
}
