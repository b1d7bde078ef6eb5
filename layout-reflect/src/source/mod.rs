//! Where every reader gets its text, and how a token finds its way back to a file and line.

#[macro_use]
mod fault;
mod files;
mod map;

pub(crate) use self::fault::{Fault, Outcome};
pub(crate) use self::files::Files;
pub(crate) use self::map::{File, FileId, Sources, Span};
