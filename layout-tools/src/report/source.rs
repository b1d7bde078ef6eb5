//! Finds a member in the text that declares it. An [`Origin`](stridewise_core::layout::Origin)
//! has only its line.

use std::ops::Range;

use stridewise_core::layout::Language;
use stridewise_reflect::__private::words;

/// The text of one GLSL or WGSL file, or of a [snippet](super::snippet), for an editor.
///
/// ```
/// use stridewise_core::layout::Language;
/// use stridewise_tools::report::SourceText;
///
/// let source = SourceText::new(Language::Glsl, "struct A { int x; }; struct B { int x; };");
/// assert_eq!(source.member(1, "B", "x"), Some(36..37));
/// ```
#[derive(Clone, Debug)]
pub struct SourceText<'a> {
    pub(super) language: Language,
    pub(super) text: &'a str,
    pub(super) words: Vec<Word<'a>>,
    line_starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    pub line: u32,
    /// The word before the brace that it is inside, or nothing.
    owner: &'a str,
    pub is_in_directive: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

impl<'a> SourceText<'a> {
    /// `text` must not start with a byte order mark.
    pub fn new(language: Language, text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later_starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        let line_starts: Vec<_> = [0].into_iter().chain(later_starts).collect();

        let (mut all, mut owners, mut line) = (Vec::<Word<'a>>::new(), Vec::new(), 1);
        for (start, text) in words(language, text) {
            while line_starts.get(line as usize).is_some_and(|&next| next <= start) {
                line += 1;
            }
            let is_in_directive = match all.last() {
                Some(last) if last.line == line || last.text == "\\" => last.is_in_directive,
                _ => text == "#",
            };
            match text {
                "{" => owners.push(all.last().map_or("", |last| last.text)),
                "}" => _ = owners.pop(),
                _ => {}
            }
            let owner = owners.last().copied().unwrap_or("");
            all.push(Word { text, start, line, owner, is_in_directive });
        }
        Self { language, text, words: all, line_starts }
    }

    /// The whole text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The bytes of a line, without its line break. Lines count from 1.
    pub fn line(&self, line: u32) -> Option<Range<usize>> {
        let start = *self.line_starts.get((line as usize).checked_sub(1)?)?;
        let end = self.line_starts.get(line as usize).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..end].trim_end_matches(['\n', '\r']).len())
    }

    /// The line that holds a byte.
    pub fn line_of(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    /// The bytes of the name of a member that the struct or block `owner` declares on `line`.
    pub fn member(&self, line: u32, owner: &str, name: &str) -> Option<Range<usize>> {
        self.find(line, owner, name).map(|at| self.words[at].start..self.words[at].end())
    }

    pub(super) fn find(&self, line: u32, owner: &str, name: &str) -> Option<usize> {
        let first = self.words.partition_point(|word| word.line < line);
        let on_line = (first..self.words.len()).take_while(|&at| self.words[at].line == line);
        let is_declared = |at: usize| match (self.language, self.word(at + 1)) {
            (Language::Wgsl, next) => next == ":",
            (_, next) => matches!(next, ";" | "," | "[" | ""),
        };
        // The members of a snippet are inside no braces.
        on_line.filter(|&at| self.words[at].text == name).min_by_key(|&at| {
            let found = self.words[at].owner;
            (found != owner, !found.is_empty(), !is_declared(at))
        })
    }

    /// Empty past the end.
    pub(super) fn word(&self, index: usize) -> &'a str {
        self.words.get(index).map_or("", |word| word.text)
    }
}
