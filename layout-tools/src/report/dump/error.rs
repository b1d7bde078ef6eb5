use std::{fmt, io};

use stridewise_core::value;
use stridewise_reflect::Error;

/// Why a dump could not be decoded.
#[derive(Debug)]
#[non_exhaustive]
pub enum DumpError {
    /// The dump is too short, or lacks the member or the elements that were asked for.
    Refused(Error),
    /// The reader failed.
    Read(io::Error),
    /// The writer failed.
    Write(io::Error),
}

impl From<Error> for DumpError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<value::Error> for DumpError {
    fn from(error: value::Error) -> Self {
        Error::new(error.to_string()).into()
    }
}

impl fmt::Display for DumpError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(formatter),
            Self::Read(cause) => write!(formatter, "cannot read the dump: {cause}"),
            Self::Write(cause) => write!(formatter, "cannot write the output: {cause}"),
        }
    }
}

impl std::error::Error for DumpError {}
