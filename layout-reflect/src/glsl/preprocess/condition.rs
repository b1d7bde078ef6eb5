//! `#if` and its family.

use super::Preprocessor;
use crate::glsl::constant::integer_literal;
use crate::limits::NESTING;
use crate::source::Outcome;
use crate::source::precedence;
use crate::source::too_deep;
use crate::source::{Kind, Token};

/// An `#if` whose `#endif` is still to come.
pub(super) struct Conditional<'s> {
    opening: Token<'s>,
    is_taken: bool,
    has_else: bool,
    /// The names that it tests and that are not defined.
    unset: Vec<&'s str>,
}

impl Conditional<'_> {
    pub(super) fn forget(&mut self, name: &str) {
        self.unset.retain(|unset| *unset != name);
    }
}

impl<'s> Preprocessor<'_, 's> {
    pub(super) fn open_conditional(&mut self, directive: Token<'s>) -> Outcome<()> {
        if self.conditionals.len() == NESTING {
            return Err(too_deep(&directive, "conditionals"));
        }
        let is_taken = if directive.is("if") {
            self.condition()?
        } else {
            let name = self.macro_name()?;
            self.expect_end_of_line()?;
            self.is_defined(&name)? == directive.is("ifdef")
        };
        let unset = std::mem::take(&mut self.unset);
        self.conditionals.push(Conditional {
            opening: directive,
            is_taken,
            has_else: false,
            unset,
        });
        if is_taken {
            return Ok(());
        }
        let next = self.skip_branch()?;
        self.leave_branch(next)
    }

    /// Goes from an `#elif`, `#else` or `#endif` to the next text that counts.
    pub(super) fn leave_branch(&mut self, mut directive: Token<'s>) -> Outcome<()> {
        loop {
            let Some(mut conditional) = self.conditionals.pop() else {
                refuse!(directive, "this `#{}` has no `#if`", directive.text);
            };
            if directive.is("endif") {
                let region = self.owner.map(|_| (conditional.opening.span, directive.span));
                self.sources.note_unset(&conditional.unset, region, self.owner.unwrap_or(""));
                return self.line().map(drop);
            }
            if conditional.has_else {
                refuse!(directive, "this `#{}` comes after `#else`", directive.text);
            }
            conditional.has_else = directive.is("else");
            if conditional.has_else {
                self.expect_end_of_line()?;
            }
            let enters = !conditional.is_taken && (conditional.has_else || self.condition()?);
            conditional.unset.append(&mut self.unset);
            conditional.is_taken |= enters;
            self.conditionals.push(conditional);
            if enters {
                return Ok(());
            }
            directive = self.skip_branch()?;
        }
    }

    pub(super) fn check_conditionals_are_closed(&self) -> Outcome<()> {
        match self.conditionals.last() {
            Some(Conditional { opening, .. }) => {
                refuse!(opening, "this `#{}` has no `#endif`", opening.text)
            }
            None => Ok(()),
        }
    }

    fn expect_end_of_line(&mut self) -> Outcome<()> {
        let token = self.lex(true)?;
        if !token.is_end() {
            refuse!(token, "expected the end of the directive, found {token}");
        }
        Ok(())
    }

    /// The name of the directive that ends the branch.
    fn skip_branch(&mut self) -> Outcome<Token<'s>> {
        let mut depth = 0_usize;
        loop {
            self.input.lexer.skip_code()?;
            match self.lex(false)?.kind {
                Kind::End => self.check_conditionals_are_closed()?,
                Kind::Directive => {
                    let name = self.lex(true)?;
                    match name.text {
                        "if" | "ifdef" | "ifndef" => depth += 1,
                        "elif" | "else" | "endif" if depth == 0 => return Ok(name),
                        "endif" => depth -= 1,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    fn condition(&mut self) -> Outcome<bool> {
        let line = self.line()?;
        let tokens = self.expand_line(&line)?;
        self.unset.extend(tokens.iter().filter(|token| token.is_word()).map(|token| token.text));
        let mut rest = &tokens[..];
        let value = evaluate(&mut rest)?;
        if !rest[0].is_end() {
            refuse!(rest[0], "expected the end of the condition, found {}", rest[0]);
        }
        Ok(value != 0)
    }
}

/// Takes one expression from `tokens`, which end in [`Kind::End`]. glslang computes with 32-bit
/// signed integers here, not with C's widest.
pub(super) fn evaluate(tokens: &mut &[Token<'_>]) -> Outcome<i32> {
    binary(tokens, 0, 0, true)
}

fn binary(tokens: &mut &[Token<'_>], floor: u8, depth: usize, counts: bool) -> Outcome<i32> {
    let mut left = unary(tokens, depth, counts)?;
    loop {
        let operator = tokens[0];
        let level = precedence(operator.text);
        if level <= floor || operator.is("^^") {
            return Ok(left);
        }
        *tokens = &tokens[1..];
        let is_decided = (operator.is("&&") && left == 0) || (operator.is("||") && left != 0);
        let right = binary(tokens, level, depth + 1, counts && !is_decided)?;
        left = match operator.text {
            "/" | "%" if right == 0 && counts => refuse!(operator, "the condition divides by zero"),
            "/" | "%" if right == 0 => 0,
            "<<" | ">>" if counts && !(0..32).contains(&right) => {
                refuse!(operator, "a shift by {right} is undefined")
            }
            "*" => left.wrapping_mul(right),
            "/" => left.wrapping_div(right),
            "%" => left.wrapping_rem(right),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "<<" => left.wrapping_shl(right as u32),
            ">>" => left.wrapping_shr(right as u32),
            "&" => left & right,
            "^" => left ^ right,
            "|" => left | right,
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "&&" => (left != 0 && right != 0).into(),
            _ => (left != 0 || right != 0).into(),
        };
    }
}

fn unary(tokens: &mut &[Token<'_>], depth: usize, counts: bool) -> Outcome<i32> {
    let token = tokens[0];
    if depth > NESTING {
        return Err(too_deep(&token, "brackets and operators"));
    }
    *tokens = &tokens[1..];
    Ok(match (token.kind, token.text) {
        (Kind::Word | Kind::SpentWord, _) => 0,
        (Kind::Number, _) => integer_literal(&token)? as i32,
        (_, "+") => unary(tokens, depth + 1, counts)?,
        (_, "-") => unary(tokens, depth + 1, counts)?.wrapping_neg(),
        (_, "~") => !unary(tokens, depth + 1, counts)?,
        (_, "!") => (unary(tokens, depth + 1, counts)? == 0).into(),
        (_, "(") => {
            let value = binary(tokens, 0, depth + 1, counts)?;
            if !tokens[0].is(")") {
                refuse!(tokens[0], "expected `)`, found {}", tokens[0]);
            }
            *tokens = &tokens[1..];
            value
        }
        _ => refuse!(token, "expected an integer, found {token}"),
    })
}
