//! Where every reader gets its text, and how a token finds its way back to a file and line.

#[macro_use]
mod fault;
mod files;
mod map;
mod tokens;

pub(crate) use self::fault::{Fault, Outcome};
pub(crate) use self::files::{Files, normalized};
pub(crate) use self::map::{File, FileId, FileNames, Sources, Span, Test};
pub(crate) use self::tokens::{Cursor, Kind, Token, close_bracket, precedence, too_deep};
