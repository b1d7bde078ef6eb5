//! Splits WGSL into tokens. It indexes bytes in plain loops, which stay quick in the unoptimised
//! build that a derive runs in.

use crate::limits::TOKEN_LENGTH;
use crate::source::{FileId, Kind, Outcome, Span, Token};

#[derive(Clone, Copy)]
pub(crate) struct Lexer<'s> {
    pub file: FileId,
    pub text: &'s str,
    /// The end of the last token.
    pub at: usize,
    line: u32,
}

impl<'s> Lexer<'s> {
    pub fn new(file: FileId, text: &'s str) -> Self {
        Self { file, text, at: 0, line: 1 }
    }

    /// The next token, or [`Kind::End`]. A `>` always stands alone, since it may close a template.
    pub fn next(&mut self) -> Outcome<Token<'s>> {
        let bytes = self.text.as_bytes();
        let len = bytes.len();
        while self.at < len {
            let next = if self.at + 1 < len { bytes[self.at + 1] } else { 0 };
            match bytes[self.at] {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                b'\r' if next == b'\n' => self.at += 1,
                b'\n' | b'\r' => (self.at, self.line) = (self.at + 1, self.line + 1),
                b'/' if next == b'/' => self.line_comment(),
                b'/' if next == b'*' => self.block_comment()?,
                0xc2 | 0xe2 if self.blank_len() > 0 => self.at += self.blank_len(),
                first => {
                    let (kind, end) = self.scan(first, next);
                    let token = self.token(kind, end);
                    if end - self.at > TOKEN_LENGTH {
                        refuse!(
                            token,
                            "a name, number or string is longer than the limit of {TOKEN_LENGTH}"
                        );
                    }
                    self.at = end;
                    return Ok(token);
                }
            }
        }
        Ok(self.token(Kind::End, len))
    }

    /// The next token, if it is on `line`.
    pub fn next_on(&mut self, line: u32) -> Outcome<Option<Token<'s>>> {
        let mut ahead = *self;
        let token = ahead.next()?;
        if token.is_end() || token.span.line != line {
            return Ok(None);
        }
        *self = ahead;
        Ok(Some(token))
    }

    /// The letters and digits that follow the last token with no space between.
    pub fn suffix(&mut self) -> &'s str {
        let start = self.at;
        self.at = self.word_end(start);
        &self.text[start..self.at]
    }

    fn token(&self, kind: Kind, end: usize) -> Token<'s> {
        let (len, offset) = ((end - self.at) as u16, self.at as u32);
        let span = Span { file: self.file, len, offset, line: self.line };
        Token { text: &self.text[self.at..end], span, link: 0, kind }
    }

    fn scan(&self, first: u8, next: u8) -> (Kind, usize) {
        let end = self.at + 1;
        match (first, next) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., _) => (Kind::Word, self.word_end(end)),
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => (Kind::Number, self.number_end(next)),
            (b'(' | b'[' | b'{', _) => (Kind::Open, end),
            (b')' | b']' | b'}', _) => (Kind::Close, end),
            (b':', b':')
            | (b'&', b'&')
            | (b'|', b'|')
            | (b'-', b'>')
            | (b'<', b'<')
            | (b'<' | b'=' | b'!', b'=') => (Kind::Symbol, end + 1),
            (b'#', _) => (Kind::Directive, end),
            (b'"', _) => match self.text[end..].find(['"', '\n', '\r']) {
                Some(len) if self.text.as_bytes()[end + len] == b'"' => {
                    (Kind::String, end + len + 1)
                }
                _ => (Kind::Stray, end),
            },
            (b'$' | b'\'' | b'?' | b'\\' | b'`' | ..=0x1f | 0x7f, _) => (Kind::Stray, end),
            _ => (Kind::Symbol, end),
        }
    }

    fn word_end(&self, mut end: usize) -> usize {
        let bytes = self.text.as_bytes();
        let len = bytes.len();
        while end < len {
            match bytes[end] {
                0xc2 | 0xe2 if (Self { at: end, ..*self }).blank_len() > 0 => break,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9' | 0x80.. => end += 1,
                _ => break,
            }
        }
        end
    }

    fn number_end(&self, second: u8) -> usize {
        let bytes = self.text.as_bytes();
        let exponent = if matches!(second, b'x' | b'X') { b'p' } else { b'e' };
        let (mut end, len) = (self.at + 1, bytes.len());
        while end < len {
            match bytes[end] {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' => end += 1,
                b'+' | b'-' if bytes[end - 1].to_ascii_lowercase() == exponent => end += 1,
                _ => break,
            }
        }
        end
    }

    /// The bytes of the blank beyond ASCII that is next, or 0.
    fn blank_len(&self) -> usize {
        match self.text.as_bytes()[self.at..] {
            [0xc2, 0x85, ..] => 2,
            [0xe2, 0x80, 0x8e | 0x8f | 0xa8 | 0xa9, ..] => 3,
            _ => 0,
        }
    }

    /// It also ends at the line breaks that only WGSL counts: U+0085, U+2028 and U+2029.
    fn line_comment(&mut self) {
        let bytes = self.text.as_bytes();
        let len = bytes.len();
        while self.at < len {
            match bytes[self.at] {
                b'\n'..=b'\r' => break,
                0xc2 | 0xe2
                    if matches!(
                        bytes[self.at..],
                        [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]
                    ) =>
                {
                    break;
                }
                _ => self.at += 1,
            }
        }
    }

    /// WGSL's block comments nest.
    fn block_comment(&mut self) -> Outcome<()> {
        let opening = self.token(Kind::Symbol, self.at + 2);
        let bytes = self.text.as_bytes();
        let (len, mut depth) = (bytes.len(), 0_usize);
        while self.at + 1 < len {
            match (bytes[self.at], bytes[self.at + 1]) {
                (b'/', b'*') => (depth, self.at) = (depth + 1, self.at + 2),
                (b'*', b'/') if depth == 1 => {
                    self.at += 2;
                    return Ok(());
                }
                (b'*', b'/') => (depth, self.at) = (depth - 1, self.at + 2),
                (b'\r', b'\n') => self.at += 1,
                (b'\n' | b'\r', _) => (self.at, self.line) = (self.at + 1, self.line + 1),
                _ => self.at += 1,
            }
        }
        refuse!(opening, "the comment is never closed"; "end it with `*/`")
    }
}
