//! Splits text into tokens. It indexes bytes in plain loops, which stay quick in the unoptimised
//! build that a derive runs in.

use std::cell::Cell;

use crate::limits::TOKEN_LENGTH;
use crate::source::Outcome;
use crate::source::{File, FileId, Span};
use crate::source::{Kind, Token};

pub(crate) struct Lexer<'s> {
    pub id: FileId,
    /// Whether a backslash continues a `//` comment, which it does not in old versions.
    pub continues_comments: bool,
    file: File<'s>,
    at: usize,
    line_breaks: u32,
    joins_passed: Cell<usize>,
    starts_line: bool,
}

impl<'s> Lexer<'s> {
    pub fn new(id: FileId, file: File<'s>) -> Self {
        Self {
            id,
            continues_comments: true,
            file,
            at: 0,
            line_breaks: 0,
            joins_passed: Cell::new(0),
            starts_line: true,
        }
    }

    /// The next token. With `within_line`, the end of the line gives [`Kind::End`].
    pub fn next(&mut self, within_line: bool) -> Outcome<Token<'s>> {
        let bytes = self.file.text.as_bytes();
        let len = bytes.len();
        while self.at < len {
            match bytes[self.at] {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                b'\n' | b'\r' if within_line => break,
                b'\n' | b'\r' => {
                    self.pass_line_break(bytes);
                    self.starts_line = true;
                }
                b'/' if self.at + 1 < len && bytes[self.at + 1] == b'/' => self.line_comment()?,
                b'/' if self.at + 1 < len && bytes[self.at + 1] == b'*' => self.block_comment()?,
                _ if within_line && self.starts_line => break,
                _ => {
                    let (kind, end) = scan(self.file.text, self.at);
                    let mut token = self.token(kind, end);
                    if self.starts_line && bytes[self.at] == b'#' {
                        token.kind = Kind::Directive;
                    }
                    if end - self.at > TOKEN_LENGTH && kind != Kind::String {
                        refuse!(
                            token,
                            "a name or number is longer than the limit of {TOKEN_LENGTH}"
                        );
                    }
                    self.at = end;
                    self.starts_line = false;
                    return Ok(token);
                }
            }
        }
        Ok(self.token(Kind::End, self.at))
    }

    /// Goes to where the next directive can start, or to the end, without making tokens.
    pub fn skip_code(&mut self) -> Outcome<()> {
        let bytes = self.file.text.as_bytes();
        let len = bytes.len();
        while self.at < len {
            match bytes[self.at] {
                b'#' if self.starts_line => break,
                b'/' if self.at + 1 < len && bytes[self.at + 1] == b'/' => self.line_comment()?,
                b'/' if self.at + 1 < len && bytes[self.at + 1] == b'*' => self.block_comment()?,
                b'\n' | b'\r' => {
                    self.pass_line_break(bytes);
                    self.starts_line = true;
                }
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                byte => {
                    self.at =
                        if byte == b'"' { scan(self.file.text, self.at).1 } else { self.at + 1 };
                    self.starts_line = false;
                }
            }
        }
        Ok(())
    }

    /// The line that has been reached, counted from 1.
    pub fn line(&self) -> u32 {
        let (joins, mut passed) = (self.file.joins, self.joins_passed.get());
        while passed < joins.len() && joins[passed] as usize <= self.at {
            passed += 1;
        }
        self.joins_passed.set(passed);
        1 + self.line_breaks + passed as u32
    }

    /// The text after the last token, to the end of its line.
    pub fn rest_of_line(&self) -> &'s str {
        self.file.text[self.at..].split(['\n', '\r']).next().unwrap_or("")
    }

    /// Whether `byte` follows the last token with no space between.
    pub fn touches(&self, byte: u8) -> bool {
        self.file.text.as_bytes().get(self.at) == Some(&byte)
    }

    fn token(&self, kind: Kind, end: usize) -> Token<'s> {
        let (offset, line) = (self.at as u32, self.line());
        let span = Span { file: self.id, len: (end - self.at) as u16, offset, line };
        Token { text: &self.file.text[self.at..end], span, link: 0, kind }
    }

    fn pass_line_break(&mut self, bytes: &[u8]) {
        self.at += 1;
        if bytes[self.at - 1] == b'\n' || !self.touches(b'\n') {
            self.line_breaks += 1;
        }
    }

    fn line_comment(&mut self) -> Outcome<()> {
        let bytes = self.file.text.as_bytes();
        let (len, start) = (bytes.len(), self.at + 2);
        let mut end = start;
        while end < len && bytes[end] != b'\n' && bytes[end] != b'\r' {
            end += 1;
        }
        let joins = self.file.joins;
        let first = joins.partition_point(|&join| (join as usize) < start);
        if let Some(join) = joins.get(first).map(|&join| join as usize)
            && join <= end
        {
            if !self.continues_comments {
                self.at = join;
                self.starts_line = true;
                return Ok(());
            }
            if !self.file.is_utf8 && !bytes[join - 1].is_ascii() && join < end {
                refuse!(
                    self.token(Kind::Stray, start),
                    "the comment ends in a GBK or Shift JIS character whose last byte is a \
                     backslash, so the compiler takes the next line as part of the comment";
                    "save the shader as UTF-8, or add a space at the end of the comment"
                );
            }
        }
        self.at = end;
        Ok(())
    }

    fn block_comment(&mut self) -> Outcome<()> {
        let opening = self.token(Kind::Symbol, self.at + 2);
        let bytes = self.file.text.as_bytes();
        let len = bytes.len();
        self.at += 2;
        while self.at + 1 < len {
            match bytes[self.at] {
                b'*' if bytes[self.at + 1] == b'/' => {
                    self.at += 2;
                    return Ok(());
                }
                b'\n' | b'\r' => self.pass_line_break(bytes),
                _ => self.at += 1,
            }
        }
        refuse!(opening, "the comment is never closed"; "end it with `*/`")
    }
}

/// The kind and the end of the token that starts at `start`.
pub(super) fn scan(text: &str, start: usize) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let len = bytes.len();
    let mut end = start + 1;
    let (first, second) = (bytes[start], if end < len { bytes[end] } else { 0 });
    let kind = match (first, second) {
        (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
            while end < len && matches!(bytes[end], b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9')
            {
                end += 1;
            }
            Kind::Word
        }
        (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => {
            let is_decimal = !matches!(second, b'x' | b'X');
            while end < len {
                match bytes[end] {
                    b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9' | b'.' => end += 1,
                    b'+' | b'-' if is_decimal && matches!(bytes[end - 1], b'e' | b'E') => end += 1,
                    _ => break,
                }
            }
            Kind::Number
        }
        (b'"', _) => {
            while end < len && !matches!(bytes[end], b'"' | b'\n' | b'\r') {
                let escapes =
                    bytes[end] == b'\\' && matches!(bytes.get(end + 1), Some(b'"' | b'\\'));
                end += if escapes { 2 } else { 1 };
            }
            end += usize::from(bytes.get(end) == Some(&b'"'));
            Kind::String
        }
        (b'(' | b'[' | b'{', _) => Kind::Open,
        (b')' | b']' | b'}', _) => Kind::Close,
        (b'<' | b'>' | b'+' | b'-' | b'&' | b'|' | b'^' | b'#', _) if first == second => {
            end += 1;
            Kind::Symbol
        }
        (b'<' | b'>' | b'+' | b'-' | b'&' | b'|' | b'^' | b'*' | b'/' | b'%' | b'=' | b'!', _) => {
            end += (second == b'=') as usize;
            Kind::Symbol
        }
        (b'.' | b',' | b';' | b':' | b'?' | b'~' | b'#', _) => Kind::Symbol,
        _ => {
            while !text.is_char_boundary(end) {
                end += 1;
            }
            Kind::Stray
        }
    };
    (kind, end)
}
