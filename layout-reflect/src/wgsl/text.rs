//! A shader's text, its tokens, and the places in it that errors point to.

use std::ops::Range;

use stridewise_core::layout::Origin;

use crate::Error;
use crate::refusal::excerpt;

pub(super) struct Text<'a> {
    pub file: &'a str,
    pub source: String,
    line_starts: Vec<u32>,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a str, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
            return Err(Error::new("the file is UTF-16")
                .in_file(file)
                .with_help("save it as UTF-8"));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let source = String::from_utf8_lossy(bytes).into_owned();
        let breaks = source
            .match_indices(['\n', '\r'])
            .filter(|&(at, _)| !source[at..].starts_with("\r\n"))
            .map(|(at, _)| at as u32 + 1);
        let line_starts = [0].into_iter().chain(breaks).collect();
        Ok(Self { file, source, line_starts })
    }

    pub fn origin(&self, at: usize) -> Origin<'a> {
        let line = self.line_starts.partition_point(|&start| start as usize <= at);
        Origin { file: self.file, line: line as u32 }
    }

    /// Gives `error` a place. One that is not in the text stands for the whole file.
    pub fn place(&self, error: Error, span: Option<Range<usize>>) -> Error {
        let Some(span) = span.filter(|span| self.source.get(span.clone()).is_some()) else {
            return error.in_file(self.file);
        };
        let line = self.origin(span.start).line;
        error.at(excerpt(self.file.to_owned(), line, &self.source, span))
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens { source: &self.source, at: 0 }
    }
}

/// A word, or one other character.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'t> {
    source: &'t str,
    at: usize,
}

impl<'t> Iterator for Tokens<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        loop {
            let (start, rest) = (self.at, &self.source[self.at..]);
            let first = rest.chars().next()?;
            let (len, is_token) = match rest.as_bytes() {
                [b'/', b'/', ..] => (rest.find(is_line_break).unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => (block_comment_len(rest.as_bytes()), false),
                _ if is_in_word(first) => {
                    (rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()), true)
                }
                _ => (first.len_utf8(), !is_blank(first)),
            };
            self.at += len;
            if is_token {
                return Some(Token { text: &rest[..len], start });
            }
        }
    }
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{200e}' | '\u{200f}') || is_line_break(character)
}

fn is_in_word(character: char) -> bool {
    matches!(character, 'a'..='z' | 'A'..='Z' | '0'..='9' | '_')
        || !(character.is_ascii() || is_blank(character))
}

/// WGSL's block comments nest.
fn block_comment_len(comment: &[u8]) -> usize {
    let (mut depth, mut len) = (0_usize, 0);
    while len < comment.len() {
        match comment[len..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] if depth == 1 => return len + 2,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                len += 1;
                continue;
            }
        }
        len += 2;
    }
    len
}
