//! The text of a shader and of the files that it draws on.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bumpalo::Bump;
use stridewise_core::layout::Origin;

use super::{Fault, Files, Outcome};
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

/// What messages call the text of a define.
const DEFINE: &str = "<define>";

/// One place outside functions where a condition is tested.
pub(crate) struct Test {
    /// The struct or block that it is in, or nothing.
    pub owner: String,
    /// What it governs, if that is short.
    pub text: Option<String>,
}

/// The names of files, in an arena that outlives their text.
pub(crate) struct FileNames<'a> {
    arena: &'a Bump,
    names: Vec<Option<&'a str>>,
}

impl<'a> FileNames<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { arena, names: Vec::new() }
    }

    pub fn origin(&mut self, sources: &Sources<'_>, span: Span) -> Origin<'a> {
        let index = usize::from(span.file);
        self.names.resize(self.names.len().max(index + 1), None);
        let name = || &*self.arena.alloc_str(&sources.file(span.file).path.to_string_lossy());
        Origin { file: self.names[index].get_or_insert_with(name), line: span.line }
    }
}

pub(crate) struct Sources<'s> {
    pub arena: &'s Bump,
    pub provider: &'s Files,
    /// Whether a backslash continues a line, as it does in GLSL.
    pub joins_lines: bool,
    /// The files that were read, as the file system knows them.
    pub opened: Vec<PathBuf>,
    /// Those whose text became part of the shader's own.
    pub included: Vec<PathBuf>,
    /// The settings and locks that said what to read.
    pub consulted: Vec<PathBuf>,
    /// The bytes of text so far, counting a file each time that it is included.
    pub text_size: usize,
    /// The tokens of the whole shader so far.
    pub tokens: usize,
    /// The names that conditions test and that are not defined, sorted.
    pub conditions: Vec<(&'s str, Vec<Test>)>,
    files: Vec<File<'s>>,
    searched: HashMap<PathBuf, Option<FileId>>,
}

impl<'s> Sources<'s> {
    pub fn new(arena: &'s Bump, provider: &'s Files) -> Self {
        let (opened, included, consulted, conditions, files, searched) = Default::default();
        Self {
            arena,
            provider,
            joins_lines: false,
            opened,
            included,
            consulted,
            text_size: 0,
            tokens: 0,
            conditions,
            files,
            searched,
        }
    }

    /// What is the same for every path to one file.
    pub fn identity(&self, id: FileId) -> PathBuf {
        self.provider.identity(self.file(id).path)
    }

    /// Counts a file towards the limit, for the directive at `span`.
    pub fn count_text(&mut self, id: FileId, span: Span) -> Outcome<()> {
        self.text_size += self.file(id).text.len();
        if self.text_size > limits::SOURCE_SIZE {
            let limit = limits::SOURCE_SIZE >> 20;
            let message =
                format!("the shader and its includes are larger than the limit of {limit} MiB");
            return Err(Fault::new(span, Error::new(message)));
        }
        Ok(())
    }

    pub fn note_included(&mut self, id: FileId) {
        self.included.extend(self.provider.on_disk(self.file(id).path));
    }

    /// Notes a test of names that are not defined. `region` is the text that it governs, unless it
    /// is in a function, and `owner` the struct or block that it is in.
    pub fn note_unset(&mut self, names: &[&str], region: Option<(Span, Span)>, owner: &str) {
        const LONGEST_TEXT: usize = 4096;
        const MOST_TESTS: usize = 256;
        const MOST_NAMES: usize = 1024;
        for name in names {
            let index = match self.conditions.binary_search_by(|(known, _)| (*known).cmp(name)) {
                Ok(index) => index,
                Err(_) if self.conditions.len() == MOST_NAMES => continue,
                Err(index) => {
                    self.conditions.insert(index, (self.arena.alloc_str(name), Vec::new()));
                    index
                }
            };
            let tests = &mut self.conditions[index].1;
            let Some((start, end)) = region.filter(|_| tests.len() < MOST_TESTS) else { continue };
            let bytes = start.offset as usize..end.offset as usize + usize::from(end.len);
            let text = self.files[usize::from(start.file)]
                .text
                .get(bytes)
                .filter(|_| start.file == end.file);
            let text = text
                .filter(|text| text.len() <= LONGEST_TEXT && tests.len() < 16 && owner.is_empty());
            tests.push(Test { owner: owner.to_owned(), text: text.map(str::to_owned) });
        }
    }

    /// Whether any file that was read has this word. Defines are no files.
    pub fn mentions(&self, word: &str) -> bool {
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        self.files.iter().filter(|file| file.path != Path::new(DEFINE)).any(
            |File { text, .. }| {
                let stands_alone = |at: usize| {
                    !text[..at].ends_with(is_in_word)
                        && !text[at + word.len()..].starts_with(is_in_word)
                };
                text.match_indices(word).any(|(at, _)| stands_alone(at))
            },
        )
    }

    /// Adds the text of a define, to be read as a file is.
    pub fn add_define(&mut self, text: &str) -> Result<FileId, Error> {
        self.add(Path::new(DEFINE), text.as_bytes())
    }

    /// The files that a program puts before the shader, which may be one of them itself.
    pub fn open_preludes(&mut self, paths: &[PathBuf], shader: FileId) -> Outcome<Vec<FileId>> {
        let mut files = Vec::new();
        for path in paths {
            if self.provider.identity(path) == self.identity(shader) {
                break;
            }
            let missing = || {
                Error::new(format!("cannot find the prelude `{}`", path.display()))
                    .with_help("correct the path")
            };
            let file = self.open(path.clone()).and_then(|found| found.ok_or_else(missing));
            let name = self.file(shader).path.display().to_string();
            let whole =
                |error: Error| if error.location().is_some() { error } else { error.in_file(name) };
            let file = file.map_err(|error| Fault::new(Span::default(), whole(error)))?;
            self.count_text(file, Span { file, ..Span::default() })?;
            self.note_included(file);
            files.push(file);
        }
        Ok(files)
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
