use std::fmt;

use stridewise_core::__private::Visible;
use stridewise_core::layout::Origin;

/// Why a shader cannot be read, or does not agree with a Rust type.
///
/// `Debug` prints the same text as `Display`, so that it reads well when `main` returns it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    location: Option<Location>,
    help: Option<String>,
}

/// The place in a file that an [`Error`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's path as messages show it.
    pub file: String,
    /// Counted from 1; 0 for the file as a whole.
    pub line: u32,
    /// The text of that line, or the part of a very long line around the fault.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub highlight: std::ops::Range<usize>,
}

impl Error {
    /// An error that has no place and no fix yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), location: None, help: None }))
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Sets the place to a declaration, such as [`Block::origin`](crate::Block::origin).
    #[must_use]
    pub fn at_origin(self, Origin { file, line }: Origin<'_>) -> Self {
        self.at(Location { file: file.to_owned(), line, excerpt: String::new(), highlight: 0..0 })
    }

    /// Sets the place to a whole file.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>) -> Self {
        self.at_origin(Origin { file: &file.into(), line: 0 })
    }

    pub(crate) fn with_message(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    /// Says which variants of `stridewise.toml` have the fault.
    #[doc(hidden)]
    #[must_use]
    pub fn under_variants(self, names: &[&str]) -> Self {
        let plural = if names.len() > 1 { "s" } else { "" };
        let (message, names) = (self.message(), names.join("`, `"));
        let message = format!("{message}, under the variant{plural} `{names}`");
        self.with_message(message)
    }

    /// Sets the fix.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// How to fix it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.message();
        let mut text = match self.location() {
            None => message.to_owned(),
            Some(Location { file, line: 0, .. }) => format!("{file}: {message}"),
            Some(Location { file, line, excerpt, .. }) if excerpt.is_empty() => {
                format!("{file}:{line}: {message}")
            }
            Some(Location { file, line, excerpt, .. }) => {
                format!("{file}:{line}: {message}\n{line:>4} | {}", excerpt.trim())
            }
        };
        if let Some(help) = self.help() {
            text += &format!("\nhelp: {help}");
        }
        write!(formatter, "{:#}", Visible(&text))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
