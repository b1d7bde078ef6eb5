//! WESL's `@if`, `@elif` and `@else`, on declarations, members, statements and `{ … }` groups.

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

/// `tokens` without what their conditions turn off. Brackets must be paired before and again after.
pub(super) fn translate<'s>(
    sources: &mut Sources<'s>,
    defines: &Defines<'s>,
    tokens: &'s [Token<'s>],
) -> Outcome<Vec<Token<'s>>> {
    let mut translator = Translator { sources, defines, output: Vec::with_capacity(tokens.len()) };
    translator.list(Cursor(tokens), Place::Module)?;
    translator.output.extend(tokens.last());
    Ok(translator.output)
}

/// What a list is part of, which decides where each of its items ends.
#[derive(Clone, Copy, PartialEq)]
enum Place<'s> {
    Module,
    Members(&'s str),
    Arguments,
    Statements,
}

struct Translator<'t, 's> {
    sources: &'t mut Sources<'s>,
    defines: &'t Defines<'s>,
    output: Vec<Token<'s>>,
}

impl<'s> Translator<'_, 's> {
    /// Copies the items up to the closing bracket.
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

    /// Copies one item, and translates the lists inside it.
    fn copy(&mut self, mut cursor: Cursor<'s>, end: Cursor<'s>, place: Place<'s>) -> Outcome<()> {
        while cursor.0.len() > end.0.len() {
            let token = cursor.peek();
            let inside = cursor.skip();
            let inner = match (token.kind, token.text.as_bytes(), &self.output[..]) {
                (Kind::Open, b"{", [.., keyword, name]) if keyword.is("struct") => {
                    Place::Members(name.text)
                }
                (Kind::Open, b"{", [.., before])
                    if place != Place::Arguments && !before.is("::") =>
                {
                    Place::Statements
                }
                (Kind::Open, b"(", [.., keyword, _]) if keyword.is("fn") => Place::Arguments,
                _ => {
                    self.output.push(*token);
                    self.output.extend_from_slice(inside.until(cursor));
                    continue;
                }
            };
            self.output.push(*token);
            self.list(inside, inner)?;
            self.output.extend(inside.until(cursor).last());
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
