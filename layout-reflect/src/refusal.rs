//! Errors that several readers build in the same way.

use layout_core::layout::LayoutError;

use crate::Error;

pub(crate) fn refuse(error: LayoutError) -> Error {
    Error::new(error.to_string())
}

/// Puts what an error is about in front of its message.
pub(crate) fn about(subject: &str, error: &Error) -> Error {
    let named = Error::new(format!("{subject}: {}", error.message()));
    error.help().into_iter().fold(named, Error::with_help)
}
