//! A module's declarations. Each part is kept as tokens until something needs it.

use crate::source::{Cursor, Token};

/// An index among the modules that were opened. The shader itself is [`ROOT`].
pub(super) type UnitId = usize;
/// An index among the declarations of all of them.
pub(super) type DeclarationId = usize;

pub(super) const ROOT: UnitId = 0;

#[derive(Clone, Copy)]
pub(super) struct Declaration<'s> {
    pub name: &'s Token<'s>,
    pub unit: UnitId,
    pub attributes: Attributes<'s>,
    pub body: Body<'s>,
    /// A define with no value that decides whether it is declared at all.
    pub undecided: Option<&'s Token<'s>>,
}

#[derive(Clone, Copy)]
pub(super) enum Body<'s> {
    /// At the first member.
    Struct(Cursor<'s>),
    /// At the type.
    Alias(Cursor<'s>),
    Const {
        ty: Option<Cursor<'s>>,
        value: Cursor<'s>,
    },
    Override {
        ty: Option<Cursor<'s>>,
        value: Option<Cursor<'s>>,
    },
    /// `space` and `access` are empty where they are not written.
    Var {
        space: &'s str,
        access: &'s str,
        ty: Option<Cursor<'s>>,
        value: Option<Cursor<'s>>,
    },
    /// At the first parameter, and the statements with their braces.
    Function {
        parameters: Cursor<'s>,
        statements: &'s [Token<'s>],
    },
}

/// The tokens of a run of attributes.
#[derive(Clone, Copy)]
pub(super) struct Attributes<'s> {
    start: Cursor<'s>,
    end: Cursor<'s>,
}

impl<'s> Attributes<'s> {
    /// Passes the attributes at the cursor.
    pub fn parse(cursor: &mut Cursor<'s>) -> Self {
        let start = *cursor;
        while cursor.peek().is("@") && cursor.ahead(1).is_word() {
            cursor.advance();
            cursor.advance();
            if cursor.peek().is("(") {
                cursor.skip();
            }
        }
        Self { start, end: *cursor }
    }

    /// These and all that lie up to the end of `later`.
    pub fn through(self, later: Self) -> Self {
        Self { end: later.end, ..self }
    }

    /// Each attribute's name, and a cursor at its first argument if it has any.
    pub fn all(self) -> impl Iterator<Item = (&'s Token<'s>, Option<Cursor<'s>>)> {
        let mut cursor = self.start;
        std::iter::from_fn(move || {
            while cursor.0.len() > self.end.0.len() {
                if cursor.advance().is("@") {
                    let name = cursor.advance();
                    return Some((name, cursor.peek().is("(").then(|| cursor.skip())));
                }
            }
            None
        })
    }

    pub fn arguments_of(self, name: &str) -> Option<Cursor<'s>> {
        self.all().find(|(found, _)| found.is(name))?.1
    }
}
