use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use crate::visible::Visible;

/// Why a value could not be read or written. Nothing was written.
///
/// `Debug` prints the same text as `Display`, so that it reads well when `main` returns it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String, String)>);

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A path or a key names no member or element.
    NotFound,
    /// A value's type is not the member's.
    WrongType,
    /// A list has too many or too few items.
    WrongLength,
    /// A member has no value, or has two.
    WrongMembers,
    /// The member's type cannot hold a number.
    OutOfRange,
    /// The buffer ends before the value does.
    TooShort,
    /// The buffer cannot be allocated.
    OutOfMemory,
    /// A deserializer refused its input, or found a value of another type there.
    Format,
}

impl Error {
    #[cold]
    pub(super) fn new(kind: ErrorKind, path: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Box::new((kind, path.into(), text.into())))
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// Where it is wrong: `lights[2].color`. Empty for the block as a whole.
    pub fn path(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(formatter, "`{}`: ", Visible(self.path()))?;
        }
        write!(formatter, "{}", Visible(&self.0.2))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl core::error::Error for Error {}
