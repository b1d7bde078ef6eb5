//! Errors that several readers build in the same way.

use std::ops::Range;

use stridewise_core::layout::LayoutError;

use crate::{Error, Location};

/// The most bytes that an excerpt shows on each side of the fault.
const EXCERPT_REACH: usize = 120;

pub(crate) fn refuse(error: LayoutError) -> Error {
    Error::new(error.to_string())
}

/// Puts what an error is about in front of its message.
pub(crate) fn about(subject: &str, error: &Error) -> Error {
    let named = Error::new(format!("{subject}: {}", error.message()));
    if let Some(help) = error.help() { named.with_help(help) } else { named }
}

/// The bytes `span` of `text`, with what is around them on their line.
pub(crate) fn excerpt(file: String, line: u32, text: &str, span: Range<usize>) -> Location {
    let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let start = span.start;
    let before = &text[boundary(start.saturating_sub(EXCERPT_REACH))..start];
    let before = before.rsplit(['\n', '\r']).next().unwrap_or("");
    let after = &text[start..boundary(start + EXCERPT_REACH)];
    let after = after.split(['\n', '\r']).next().unwrap_or("");
    let marked = (boundary(span.end) - start).min(after.len());
    // A terminal must not act on a shader's control characters.
    let excerpt =
        [before, after].concat().replace(|c: char| c.is_ascii_control() && c != '\t', " ");
    Location { file, line, excerpt, highlight: before.len()..before.len() + marked }
}

/// What a shader has, for the end of a message about a name that it lacks.
pub fn choices<'k>(unknown: &str, known: impl Iterator<Item = &'k str>) -> String {
    const MOST_NAMES: usize = 16;
    let mut names: Vec<&str> = known.filter(|name| !name.is_empty()).collect();
    let is_long = names.len() > MOST_NAMES;
    if let Some(name) = nearest(unknown, names.iter().copied()).filter(|_| is_long) {
        return format!("the nearest is `{name}`");
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(*name));
    match names.split_at(names.len().min(MOST_NAMES)) {
        ([], _) => "the shader has none".to_owned(),
        (all, []) => format!("the shader has `{}`", all.join("`, `")),
        (some, rest) => format!("the shader has `{}` and {} more", some.join("`, `"), rest.len()),
    }
}

/// The known name that `unknown` is most likely a slip for.
pub fn nearest<'k>(unknown: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let known = known.filter(|name| name.len().abs_diff(unknown.len()) <= 5);
    let distances = known
        .map(|name| (strsim::osa_distance(&unknown.to_lowercase(), &name.to_lowercase()), name));
    distances
        .min()
        .filter(|(distance, name)| *distance <= name.len().div_ceil(3) || unknown.contains(name))
        .map(|(_, name)| name)
}
