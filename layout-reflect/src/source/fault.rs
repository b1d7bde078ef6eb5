//! An error and its place. Most are never shown, since they are about a constant or a struct that
//! no block uses, so the excerpt is cut only at the end.

use std::rc::Rc;

use super::Span;
use crate::Error;

/// A [`Fault`] at a token: `fault!(token, "format")` or `fault!(token, "format"; "format of fix")`.
macro_rules! fault {
    ($token:expr, $($message:expr),+ $(; $($help:expr),+)?) => {
        $crate::source::Fault::new(
            $token.span,
            $crate::Error::new(format!($($message),+))$(.with_help(format!($($help),+)))?,
        )
    };
}

/// Returns a `fault!`.
macro_rules! refuse {
    ($($fault:tt)+) => {
        return Err(fault!($($fault)+))
    };
}

#[derive(Clone)]
pub(crate) struct Fault(Rc<(Span, Error)>);

pub(crate) type Outcome<T> = Result<T, Fault>;

impl Fault {
    pub fn new(span: Span, error: Error) -> Self {
        Self(Rc::new((span, error)))
    }

    pub fn span(&self) -> Span {
        self.0.0
    }

    pub fn error(&self) -> &Error {
        &self.0.1
    }
}
