//! WESL's `@if`, `@elif` and `@else`, on declarations, members, statements and `{ … }` groups.

use std::ops::Range;

use super::defines::Defines;
use crate::source::{Cursor, Kind, Outcome, Sources, Token};

/// Whether [`translate`] has anything to do.
pub(super) fn has_conditions(tokens: &[Token<'_>]) -> bool {
    let mut at = 1;
    while at < tokens.len() {
        if tokens[at].is_word() && is_condition(&tokens[at - 1], &tokens[at]) {
            return true;
        }
        at += 1;
    }
    false
}

fn is_condition(at: &Token<'_>, name: &Token<'_>) -> bool {
    matches!(at.text.as_bytes(), b"@") && matches!(name.text, "if" | "elif" | "else")
}

/// Removes what the conditions turn off. Brackets must be paired before and again after.
pub(super) fn translate(
    sources: &mut Sources<'_>,
    defines: &Defines<'_>,
    tokens: &mut Vec<Token<'_>>,
) -> Outcome<()> {
    let len = tokens.len();
    let mut translator = Translator { sources, defines, len, kept: Vec::new(), recent: [""; 2] };
    translator.list(Cursor(tokens), Place::Module)?;
    translator.keep(&tokens[len - 1..], 1);
    let mut end = 0;
    for range in translator.kept {
        tokens.copy_within(range.clone(), end);
        end += range.len();
    }
    tokens.truncate(end);
    Ok(())
}

/// What a list is part of, which decides where each of its items ends.
#[derive(Clone, Copy, PartialEq)]
enum Place<'s> {
    Module,
    Members(&'s str),
    Arguments,
    Statements,
}

struct Translator<'t, 'o, 's> {
    sources: &'t mut Sources<'o>,
    defines: &'t Defines<'s>,
    /// How many tokens there are, and which of them stay.
    len: usize,
    kept: Vec<Range<usize>>,
    /// The text of the last two that do.
    recent: [&'s str; 2],
}

impl<'s> Translator<'_, '_, 's> {
    /// Keeps the first `count` of `rest`, which reaches to the last token.
    fn keep(&mut self, rest: &[Token<'s>], count: usize) {
        let start = self.len - rest.len();
        match self.kept.last_mut() {
            Some(last) if last.end == start => last.end += count,
            _ => self.kept.push(start..start + count),
        }
        let before = if count > 1 { rest[count - 2].text } else { self.recent[1] };
        self.recent = [before, rest[count - 1].text];
    }

    /// Keeps the items up to the closing bracket.
    fn list(&mut self, mut cursor: Cursor<'s>, place: Place<'s>) -> Outcome<()> {
        // Inside a chain, whether one of its branches was taken.
        let mut chain: Option<bool> = None;
        while !cursor.is_at_close() {
            let start = cursor;
            let condition = skip_attributes(&mut cursor);
            let body = cursor;
            skip_item(&mut cursor, place);
            let Some((before, after)) = condition else {
                chain = None;
                self.copy(start, cursor, place)?;
                continue;
            };
            let name = before.ahead(1);
            let was_taken = match (name.text, chain) {
                ("if", _) => false,
                (_, Some(was_taken)) => was_taken,
                _ => refuse!(name, "this `@{}` does not follow an `@if`", name.text),
            };
            let holds = name.is("else") || self.judge(before, cursor, place)?;
            chain = (!name.is("else")).then_some(was_taken || holds);
            if was_taken || !holds {
                continue;
            }
            if body.peek().is("{") {
                self.list(body.clone().skip(), place)?;
            } else {
                self.copy(start, before, place)?;
                self.copy(after, cursor, place)?;
            }
        }
        Ok(())
    }

    fn judge(&mut self, attribute: Cursor<'s>, end: Cursor<'s>, place: Place<'s>) -> Outcome<bool> {
        let mut cursor = Cursor(&attribute.0[2..]);
        cursor.expect("(")?;
        let verdict = self.defines.judge(cursor.0, false)?;
        if !verdict.unset.is_empty() {
            // An `@else` after it declares the same names, so one branch shows what it bears on.
            let governed = attribute.until(end);
            let region = (governed[0].span, governed[governed.len() - 1].span);
            match place {
                Place::Module => self.sources.note_unset(&verdict.unset, Some(region), ""),
                Place::Members(name) => self.sources.note_unset(&verdict.unset, Some(region), name),
                _ => self.sources.note_unset(&verdict.unset, None, ""),
            }
        }
        Ok(verdict.holds)
    }

    /// Keeps one item, and translates the lists inside it.
    fn copy(&mut self, mut cursor: Cursor<'s>, end: Cursor<'s>, place: Place<'s>) -> Outcome<()> {
        while cursor.0.len() > end.0.len() {
            let (rest, token) = (cursor.0, cursor.peek());
            let inside = cursor.skip();
            let count = rest.len() - cursor.0.len();
            let inner = match (token.kind, token.text.as_bytes(), self.recent) {
                (Kind::Open, b"{", ["struct", name]) => Place::Members(name),
                (Kind::Open, b"{", [_, before])
                    if place != Place::Arguments && !matches!(before, "" | "::") =>
                {
                    Place::Statements
                }
                (Kind::Open, b"(", ["fn", _]) => Place::Arguments,
                _ => {
                    self.keep(rest, count);
                    continue;
                }
            };
            self.keep(rest, 1);
            self.list(inside, inner)?;
            self.keep(&rest[count - 1..], 1);
        }
        Ok(())
    }
}

/// Gives where the condition among them starts and ends, if there is one.
fn skip_attributes<'s>(cursor: &mut Cursor<'s>) -> Option<(Cursor<'s>, Cursor<'s>)> {
    let mut condition = None;
    while cursor.peek().is("@") && cursor.ahead(1).is_word() {
        let start = *cursor;
        let (at, name) = (cursor.advance(), cursor.advance());
        if cursor.peek().is("(") && !name.is("else") {
            cursor.skip();
        }
        if is_condition(at, name) {
            condition = Some((start, *cursor));
        }
    }
    condition
}

fn skip_item(cursor: &mut Cursor<'_>, place: Place<'_>) {
    let first = cursor.peek();
    let ends_in_braces = matches!(
        first.text,
        "{" | "fn"
            | "struct"
            | "if"
            | "for"
            | "while"
            | "loop"
            | "switch"
            | "case"
            | "default"
            | "continuing"
    );
    let separator = if matches!(place, Place::Members(_) | Place::Arguments) { b',' } else { b';' };
    while !cursor.is_at_close() {
        let token = cursor.peek();
        cursor.skip();
        match *token.text.as_bytes() {
            [b'{'] if ends_in_braces && !cursor.peek().is("else") => return,
            [only] if only == separator && !ends_in_braces => return,
            _ => {}
        }
    }
}
