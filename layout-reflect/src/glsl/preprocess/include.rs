//! `#include`.

use std::path::{Path, PathBuf};

use super::{Input, Preprocessor};
use crate::limits::{INCLUDE_DEPTH, INCLUDES};
use crate::source::FileId;
use crate::source::Token;
use crate::source::{Fault, Outcome};

impl<'s> Preprocessor<'_, 's> {
    pub(super) fn include(&mut self, directive: Token<'s>) -> Outcome<()> {
        let line = self.line()?;
        let (at, text) = (line[0], self.sources.file(self.input.lexer.id).text);
        let is_local = at.text.starts_with('"');
        let written = &text[at.span.offset as usize..line[line.len() - 1].span.offset as usize];
        let name = if is_local {
            written[1..].split_once('"')
        } else {
            written.strip_prefix('<').and_then(|rest| rest.split_once('>'))
        };
        let Some((name, _)) = name else {
            refuse!(directive, "expected `#include \"file\"` or `#include <file>`");
        };
        self.includes += 1;
        if self.includes > INCLUDES {
            refuse!(at, "the shader includes more files than the limit of {INCLUDES}");
        }
        let file = self.find(&at, &name.replace('\\', "/"), is_local)?;
        if !self.included_once.is_empty()
            && self.included_once.contains(&self.sources.identity(file))
        {
            return Ok(());
        }
        if self.includers.len() == INCLUDE_DEPTH {
            refuse!(
                at, "includes nest deeper than the limit of {INCLUDE_DEPTH}";
                "if files include each other in a cycle, give each an `#ifndef` guard"
            );
        }
        self.sources.count_text(file, at.span)?;
        self.sources.note_included(file);
        let includer = self.resume(Input::new(self.sources, file));
        self.includers.push(includer);
        Ok(())
    }

    /// After the including file's own folder, glslc searches the include folders, while
    /// glslangValidator first tries the folders of the files further out.
    fn find(&mut self, at: &Token<'_>, name: &str, is_local: bool) -> Outcome<FileId> {
        let folder = |input: &Input<'_>| {
            self.sources.file(input.lexer.id).path.parent().unwrap_or(Path::new(""))
        };
        let (mut own, mut outer) = (Vec::new(), Vec::new());
        if is_local {
            own.push(folder(&self.input));
            outer.extend(self.includers.iter().rev().map(folder));
        }
        if let Some(file) = self.search(at, name, &own)? {
            return Ok(file);
        }
        let given: Vec<_> = self.settings.include_dirs.iter().map(PathBuf::as_path).collect();
        match (self.search(at, name, &given)?, self.search(at, name, &outer)?) {
            (Some(one), Some(other))
                if self.sources.file(one).text != self.sources.file(other).text =>
            {
                refuse!(
                    at, "glslc includes `{}` here, but glslangValidator `{}`",
                    self.sources.file(one).path.display(), self.sources.file(other).path.display();
                    "rename one of them, or write the path from this file's folder"
                )
            }
            (Some(file), _) | (_, Some(file)) => Ok(file),
            (None, None) => {
                let show = |folder: &&Path| {
                    if folder.as_os_str().is_empty() {
                        "`.`".to_owned()
                    } else {
                        format!("`{}`", folder.display())
                    }
                };
                let mut folders: Vec<_> = [own, outer, given].iter().flatten().map(show).collect();
                folders.dedup();
                let place = if folders.is_empty() { "" } else { " in " };
                refuse!(
                    at, "cannot find the include `{}`{place}{}",
                    name.escape_debug(), folders.join(", ");
                    "correct the name, or pass its folder with `include` or `-I`"
                )
            }
        }
    }

    fn search(&mut self, at: &Token<'_>, name: &str, folders: &[&Path]) -> Outcome<Option<FileId>> {
        for folder in folders {
            let found = self.sources.open(folder.join(name));
            if let Some(file) = found.map_err(|error| Fault::new(at.span, error))? {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }
}
