//! The tokens of GLSL and WGSL, and a position among them.

use std::fmt;

use super::{Fault, Outcome, Span};
use crate::limits::NESTING;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// A word that named a macro inside that macro's own expansion, and so is never expanded.
    SpentWord,
    /// A word in a macro's body that stands for the argument numbered `Token::link`.
    Parameter,
    Number,
    String,
    /// `(`, `[` or `{`. After preprocessing, its partner is `Token::link` tokens on.
    Open,
    Close,
    Symbol,
    /// The `#` that starts a directive.
    Directive,
    /// A character that the language does not have.
    Stray,
    /// The name of a define that stands for its value, and has none.
    Unset,
    /// The same, where that value decides which tokens are here.
    Undecided,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'s> {
    pub text: &'s str,
    pub span: Span,
    pub link: u32,
    pub kind: Kind,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    pub fn is_end(&self) -> bool {
        matches!(self.kind, Kind::End)
    }

    /// Whether `next` follows with no space between.
    pub fn touches(&self, next: &Token<'_>) -> bool {
        self.span.file == next.span.file
            && self.span.offset + u32::from(self.span.len) == next.span.offset
    }

    /// The fault for a define of this name that is needed and was not given.
    pub fn unset(&self) -> Fault {
        fault!(
            self, "the define {self} has no value";
            "give it the one that your program uses, as `define = \"{0}=…\"` in stridewise.toml or in \
             `#[layout]`, or as `-D {0}=…`", self.text
        )
    }
}

/// The text in backticks.
impl fmt::Display for Token<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::End => formatter.write_str("nothing"),
            Kind::String | Kind::Stray => write!(formatter, "`{:.80}`", self.text.escape_debug()),
            _ => write!(formatter, "`{}`", self.text.escape_debug()),
        }
    }
}

/// The tokens that are left. The last is [`Kind::End`], which is never passed.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'s>(pub &'s [Token<'s>]);

impl<'s> Cursor<'s> {
    pub fn peek(self) -> &'s Token<'s> {
        &self.0[0]
    }

    pub fn ahead(self, count: usize) -> &'s Token<'s> {
        &self.0[count.min(self.0.len() - 1)]
    }

    pub fn advance(&mut self) -> &'s Token<'s> {
        let token = &self.0[0];
        if let [_, rest @ ..] = self.0
            && !token.is_end()
        {
            self.0 = rest;
        }
        token
    }

    /// Passes one token, or a bracket and all up to its partner. Gives a cursor after the first.
    pub fn skip(&mut self) -> Self {
        let token = self.advance();
        let inside = *self;
        if matches!(token.kind, Kind::Open) {
            self.0 = &self.0[token.link as usize..];
        }
        inside
    }

    /// Whether the bracket that it is in, or the text, ends here.
    pub fn is_at_close(self) -> bool {
        matches!(self.0[0].kind, Kind::Close | Kind::End)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.0[0].is(text);
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub fn word(&mut self, what: &str) -> Outcome<&'s Token<'s>> {
        if self.peek().is_word() { Ok(self.advance()) } else { Err(self.unexpected(what)) }
    }

    /// The tokens from here to a later cursor.
    pub fn until(self, later: Self) -> &'s [Token<'s>] {
        &self.0[..self.0.len() - later.0.len()]
    }

    pub fn unexpected(self, wanted: &str) -> Fault {
        match self.peek() {
            token @ Token { kind: Kind::Unset | Kind::Undecided, .. } => token.unset(),
            token => fault!(token, "expected {wanted}, found {token}"),
        }
    }
}

/// Links the bracket at `open` to `close`, which comes right after `tokens`.
pub(crate) fn close_bracket(
    tokens: &mut [Token<'_>],
    open: Option<usize>,
    close: &Token<'_>,
) -> Outcome<()> {
    let Some(index) = open else { refuse!(close, "this {close} closes nothing") };
    let open = tokens[index];
    let pair = (open.text.as_bytes()[0], close.text.as_bytes()[0]);
    if !matches!(pair, (b'(', b')') | (b'[', b']') | (b'{', b'}')) {
        refuse!(close, "this {close} does not match the {open} on line {}", open.span.line);
    }
    tokens[index].link = (tokens.len() - index) as u32;
    Ok(())
}

pub(crate) fn too_deep(token: &Token<'_>, what: &str) -> Fault {
    fault!(token, "{what} nest deeper than the limit of {NESTING}")
}

/// How tightly a binary operator binds; 0 for any other token.
pub(crate) fn precedence(operator: &str) -> u8 {
    match operator.as_bytes() {
        b"||" => 1,
        b"^^" => 2,
        b"&&" => 3,
        b"|" => 4,
        b"^" => 5,
        b"&" => 6,
        b"==" | b"!=" => 7,
        b"<" | b">" | b"<=" | b">=" => 8,
        b"<<" | b">>" => 9,
        b"+" | b"-" => 10,
        b"*" | b"/" | b"%" => 11,
        _ => 0,
    }
}
