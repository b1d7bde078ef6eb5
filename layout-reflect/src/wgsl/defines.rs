//! The defines of a shader, and the conditions over them that `@if` and `#if` take.

use std::collections::HashMap;

use crate::limits::NESTING;
use crate::source::{Cursor, Kind, Outcome, Token, too_deep};

/// Each value is text, and empty for a define that is only a name.
#[derive(Clone, Default)]
pub(super) struct Defines<'s>(pub HashMap<&'s str, &'s str>);

#[derive(Default)]
pub(super) struct Verdict<'s> {
    pub holds: bool,
    /// The names that it tests and that nobody set.
    pub unset: Vec<&'s str>,
    /// One of those whose value it compares. naga_oil refuses that, so the answer is not known.
    pub compared: Option<Token<'s>>,
}

impl<'s> Defines<'s> {
    /// `tokens` end in a closing bracket or [`Kind::End`]. In `#if`, a value of 0 is false.
    pub fn judge(&self, tokens: &[Token<'s>], is_directive: bool) -> Outcome<Verdict<'s>> {
        let mut judge = Judge { defines: self, tokens, is_directive, verdict: Verdict::default() };
        let holds = judge.any(0)?;
        judge.eat(",");
        if !matches!(judge.tokens[0].kind, Kind::Close | Kind::End) {
            return Err(Cursor(judge.tokens).unexpected("the end of the condition"));
        }
        Ok(Verdict { holds, ..judge.verdict })
    }

    pub fn is_defined(&self, name: &Token<'s>, wanted: bool) -> Verdict<'s> {
        let is_set = self.0.contains_key(name.text);
        let unset = if is_set || !name.is_word() { Vec::new() } else { vec![name.text] };
        Verdict { holds: is_set == wanted, unset, compared: None }
    }
}

struct Judge<'j, 's> {
    defines: &'j Defines<'s>,
    tokens: &'j [Token<'s>],
    is_directive: bool,
    verdict: Verdict<'s>,
}

impl<'s> Judge<'_, 's> {
    fn advance(&mut self) -> Token<'s> {
        let token = self.tokens[0];
        if !token.is_end() {
            self.tokens = &self.tokens[1..];
        }
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        self.tokens[0].is(text) && !self.advance().is_end()
    }

    fn any(&mut self, depth: usize) -> Outcome<bool> {
        let mut holds = self.all(depth)?;
        while self.eat("||") {
            holds |= self.all(depth)?;
        }
        Ok(holds)
    }

    fn all(&mut self, depth: usize) -> Outcome<bool> {
        let mut holds = self.one(depth)?;
        while self.eat("&&") {
            holds &= self.one(depth)?;
        }
        Ok(holds)
    }

    fn one(&mut self, depth: usize) -> Outcome<bool> {
        let token = self.advance();
        if depth > NESTING {
            return Err(too_deep(&token, "brackets and operators"));
        }
        match (token.kind, token.text) {
            (_, "!") => Ok(!self.one(depth + 1)?),
            (_, "(") => {
                let holds = self.any(depth + 1)?;
                self.close().map(|()| holds)
            }
            (Kind::Word, "defined") if self.is_directive => {
                let is_bracketed = self.eat("(");
                let name = self.advance();
                let mut verdict = self.defines.is_defined(&name, true);
                self.verdict.unset.append(&mut verdict.unset);
                if is_bracketed { self.close() } else { Ok(()) }.map(|()| verdict.holds)
            }
            (Kind::Word | Kind::Number, _) => self.comparison(token),
            _ => refuse!(token, "expected a condition, found {token}"),
        }
    }

    fn close(&mut self) -> Outcome<()> {
        if self.eat(")") { Ok(()) } else { Err(Cursor(self.tokens).unexpected("`)`")) }
    }

    /// A name alone, or compared with a number, `true` or `false`.
    fn comparison(&mut self, left: Token<'s>) -> Outcome<bool> {
        let value = self.text_of(&left);
        let operator = match self.tokens[0].text {
            "==" | "!=" | "<" | "<=" | ">" if self.is_directive => self.advance().text,
            _ => {
                return Ok(value
                    .is_some_and(|text| text != "false" && !(self.is_directive && text == "0")));
            }
        };
        let or_equal = operator == ">" && self.eat("=");
        let sign = if self.eat("-") { -1 } else { 1 };
        let right = self.advance();
        let (Some(value), Some(other)) = (value, self.text_of(&right)) else {
            self.verdict.compared.get_or_insert(if value.is_none() { left } else { right });
            return Ok(false);
        };
        let order = integer(&left, value)?.cmp(&(sign * integer(&right, other)?));
        Ok(match operator {
            "==" => order.is_eq(),
            "!=" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            _ => order.is_gt() || (or_equal && order.is_eq()),
        })
    }

    /// A literal's own text, or a define's value.
    fn text_of(&mut self, token: &Token<'s>) -> Option<&'s str> {
        if !token.is_word() || matches!(token.text, "true" | "false") {
            return Some(token.text);
        }
        let value = self.defines.0.get(token.text).copied();
        self.verdict.unset.extend(value.is_none().then_some(token.text));
        value
    }
}

fn integer(token: &Token<'_>, text: &str) -> Outcome<i128> {
    match text {
        "" | "true" => Ok(1),
        "false" => Ok(0),
        _ => text.trim_end_matches(['u', 'i']).parse::<i64>().map(i128::from).map_err(|_| {
            fault!(token, "{token} is compared, but is not an integer, `true` or `false`")
        }),
    }
}
