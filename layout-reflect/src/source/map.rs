//! The text of a shader and of the files that it draws on.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bumpalo::Bump;

use super::{Fault, Files};
use crate::refusal::excerpt;
use crate::{Error, limits};

pub(crate) type FileId = u16;

/// Where a token was written. A macro's tokens are where it was used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub file: FileId,
    pub len: u16,
    pub offset: u32,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct File<'s> {
    /// As the user gave it.
    pub path: &'s Path,
    /// With continued lines joined.
    pub text: &'s str,
    /// The offsets in `text` at which lines were joined.
    pub joins: &'s [u32],
    pub is_utf8: bool,
}

pub(crate) struct Sources<'s> {
    pub arena: &'s Bump,
    pub provider: &'s Files,
    /// Whether a backslash continues a line, as it does in GLSL.
    pub joins_lines: bool,
    /// The includes that were read, as the file system knows them.
    pub opened: Vec<PathBuf>,
    files: Vec<File<'s>>,
    searched: HashMap<PathBuf, Option<FileId>>,
}

impl<'s> Sources<'s> {
    pub fn new(arena: &'s Bump, provider: &'s Files) -> Self {
        let (opened, files, searched) = Default::default();
        Self { arena, provider, joins_lines: false, opened, files, searched }
    }

    pub fn file(&self, id: FileId) -> File<'s> {
        self.files[usize::from(id)]
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<FileId, Error> {
        let refusal = |message: &str| Error::new(message).in_file(path.display().to_string());
        if bytes.contains(&0) {
            return Err(refusal("the file holds NUL bytes: it is UTF-16, or not text")
                .with_help("save the shader as UTF-8"));
        }
        let id = FileId::try_from(self.files.len())
            .map_err(|_| refusal("there are more files and defines than the limit of 65536"))?;
        let text = String::from_utf8_lossy(bytes);
        let is_utf8 = matches!(text, Cow::Borrowed(_));
        let text = text.trim_start_matches('\u{feff}');
        let (text, joins) = if self.joins_lines { join_lines(text) } else { (text.into(), vec![]) };
        self.files.push(File {
            path: Path::new(self.arena.alloc_str(&path.to_string_lossy())),
            text: self.arena.alloc_str(&text),
            joins: self.arena.alloc_slice_copy(&joins),
            is_utf8,
        });
        Ok(id)
    }

    /// `None` if there is no such file.
    pub fn open(&mut self, path: PathBuf) -> Result<Option<FileId>, Error> {
        if let Some(&known) = self.searched.get(&path) {
            return Ok(known);
        }
        let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory, ErrorKind::IsADirectory];
        let found = match self.provider.read(&path) {
            Ok(bytes) => {
                limits::check_file_size(&path, &bytes)?;
                self.opened.extend(self.provider.on_disk(&path));
                Some(self.add(&path, &bytes)?)
            }
            Err(error) if absent.contains(&error.kind()) => None,
            Err(error) => {
                return Err(Error::new(format!("cannot read `{}`: {error}", path.display())));
            }
        };
        self.searched.insert(path, found);
        Ok(found)
    }

    /// The fault's error, with its file, line and excerpt.
    pub fn locate(&self, fault: &Fault) -> Error {
        let (span, error) = (fault.span(), fault.error().clone());
        if error.location().is_some() {
            return error;
        }
        let File { path, text, .. } = self.file(span.file);
        let bytes = span.offset as usize..span.offset as usize + usize::from(span.len);
        error.at(excerpt(path.display().to_string(), span.line, text, bytes))
    }
}

/// Removes each backslash that ends a line, with the line break.
fn join_lines(text: &str) -> (Cow<'_, str>, Vec<u32>) {
    let (mut joined, mut joins, mut copied) = (String::new(), Vec::new(), 0);
    for (at, _) in text.match_indices('\\') {
        let removed = match text.as_bytes()[at + 1..] {
            [b'\r', b'\n', ..] => 3,
            [b'\r' | b'\n', ..] => 2,
            _ => continue,
        };
        joined.push_str(&text[copied..at]);
        joins.push(joined.len() as u32);
        copied = at + removed;
    }
    if joins.is_empty() { (text.into(), joins) } else { ((joined + &text[copied..]).into(), joins) }
}
