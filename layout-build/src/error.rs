use std::collections::HashSet;
use std::fmt;

/// Everything that is wrong with a set of shaders.
///
/// `Debug` prints the same text as `Display`, so that it reads well when `main` returns it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Vec<stridewise_reflect::Error>);

impl Error {
    /// Each fault, with its place and its fix. There is at least one.
    pub fn faults(&self) -> &[stridewise_reflect::Error] {
        &self.0
    }

    pub(crate) fn unless_empty(faults: Vec<stridewise_reflect::Error>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(distinct(faults))) }
    }
}

/// A fault in a header comes up once for each shader that includes it.
pub(crate) fn distinct(
    mut faults: Vec<stridewise_reflect::Error>,
) -> Vec<stridewise_reflect::Error> {
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.to_string()));
    faults
}

impl From<stridewise_reflect::Error> for Error {
    fn from(fault: stridewise_reflect::Error) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = self.faults() {
            return write!(formatter, "{only}");
        }
        write!(formatter, "{} errors in the shaders", self.0.len())?;
        self.0.iter().try_for_each(|fault| write!(formatter, "\n\n{fault}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
