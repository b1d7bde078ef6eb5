//! A position in the preprocessed tokens.

use super::lexer::{Kind, Token};
use crate::source::{Fault, Outcome};

/// The tokens that are left. The last is [`Kind::End`], which is never passed.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'s>(pub &'s [Token<'s>]);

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

    /// Goes to the `,`, `;` or closing bracket after an expression.
    pub fn skip_expression(&mut self) -> Outcome<()> {
        let mut follows_operand = false;
        loop {
            let token = self.peek();
            match (token.kind, token.text.as_bytes()) {
                (Kind::Close | Kind::End, _) | (_, b"," | b";") => return Ok(()),
                (Kind::Word, _) if follows_operand => return Err(self.unexpected("`;`")),
                _ => follows_operand = matches!(token.kind, Kind::Word | Kind::Number),
            }
            self.skip();
            // The commas in `coopmat<…>(0.0)` separate nothing.
            if self.0[0].text.as_bytes() == b"<" && takes_type_parameters(token.text) {
                let mut after = *self;
                if after.skip_type_parameters().is_ok() {
                    (*self, follows_operand) = (after, false);
                }
            }
        }
    }

    /// Passes the `<…>` of a cooperative matrix, a tensor or a long vector.
    pub fn skip_type_parameters(&mut self) -> Outcome<()> {
        let mut depth = 0;
        loop {
            let token = self.peek();
            depth += match token.text {
                "<" => 1,
                ">" => -1,
                ">>" => -2,
                _ => 0,
            };
            if matches!(token.kind, Kind::Close | Kind::End) || token.is(";") || depth > 2 {
                return Err(self.unexpected("`>`"));
            }
            self.skip();
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    /// The tokens from here to a later cursor.
    pub fn until(self, later: Self) -> &'s [Token<'s>] {
        &self.0[..self.0.len() - later.0.len()]
    }

    pub fn unexpected(self, wanted: &str) -> Fault {
        fault!(self.peek(), "expected {wanted}, found {}", self.peek())
    }
}

fn takes_type_parameters(name: &str) -> bool {
    name == "vector" || ["coopmat", "coopvec", "tensor"].iter().any(|part| name.contains(part))
}
