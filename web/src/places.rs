//! Turns the reader's files and lines into places in the editor.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use serde::Serialize;
use stridewise_core::__private::Visible;
use stridewise_core::layout::Origin;
use stridewise_reflect::{Error, Location};
use stridewise_tools::report::SourceText;

use crate::reading::Reading;

/// Columns count UTF-16 units from 0, as JavaScript's strings do.
#[derive(Serialize)]
pub struct Place<'a> {
    file: &'a str,
    line: u32,
    from: usize,
    to: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem<'a> {
    is_error: bool,
    message: String,
    help: Option<String>,
    place: Option<Place<'a>>,
}

pub struct Places<'a> {
    reading: &'a Reading,
    main: &'a str,
    files: Vec<(&'a str, &'a str, OnceCell<SourceText<'a>>)>,
}

impl<'a> Places<'a> {
    pub fn new(reading: &'a Reading, main: &'a str, texts: &'a [(&'a str, Cow<'a, str>)]) -> Self {
        let files = texts
            .iter()
            .map(|(name, text)| (*name, text.trim_start_matches('\u{feff}'), OnceCell::new()));
        Self { reading, main, files: files.collect() }
    }

    /// The page's name for a file, and its text.
    pub fn source(&self, path: &str) -> Option<(&'a str, &SourceText<'a>)> {
        let path = if path == self.reading.name { self.main.to_owned() } else { normalized(path) };
        let (name, text, source) = self.files.iter().find(|(name, ..)| *name == path)?;
        Some((name, source.get_or_init(|| SourceText::new(self.reading.language, text))))
    }

    /// The name of a member, or its whole line if a macro spells it.
    pub fn member(&self, origin: Origin<'_>, owner: &str, name: &str) -> Option<Place<'a>> {
        self.on_line(origin, |source, line| source.member(line, owner, name))
    }

    pub fn line(&self, origin: Origin<'_>) -> Option<Place<'a>> {
        self.on_line(origin, |_, _| None)
    }

    pub fn problem(&self, error: &Error, is_error: bool) -> Problem<'a> {
        let place = error.location().and_then(|location @ Location { file, line, .. }| {
            self.on_line(Origin { file, line: *line }, |source, line| fault(location, source, line))
        });
        let help = error.help().map(|help| Visible(for_the_page(help)).to_string());
        Problem { is_error, message: Visible(error.message()).to_string(), help, place }
    }

    fn on_line(
        &self,
        origin: Origin<'_>,
        find: impl FnOnce(&SourceText<'a>, u32) -> Option<Range<usize>>,
    ) -> Option<Place<'a>> {
        if origin.line == 0 {
            return None;
        }
        let (file, source) = self.source(origin.file)?;
        let text = source.text();
        // A snippet is completed below its last line.
        let added = if file == self.main { self.reading.added_lines } else { 0 };
        let line = (origin.line - added).clamp(1, source.line_of(text.trim_end().len()));
        let whole = source.line(line)?;
        let indent = whole.len() - text[whole.clone()].trim_start().len();
        let bytes = find(source, line).unwrap_or(whole.start + indent..whole.end);
        let [from, to] = [bytes.start, bytes.end].map(|at| utf16_len(&text[whole.start..at]));
        Some(Place { file, line, from, to })
    }
}

pub fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The excerpt of a snippet may have words on either side that the user did not write.
fn fault(location: &Location, source: &SourceText<'_>, line: u32) -> Option<Range<usize>> {
    let Location { excerpt, highlight, .. } = location;
    let whole = source.line(line).filter(|_| !highlight.is_empty())?;
    let text = &source.text()[whole.clone()];
    let by_start = text.find(excerpt.get(..highlight.end)?).map(|at| at + highlight.start);
    let start = whole.start + by_start.or_else(|| text.rfind(excerpt.get(highlight.start..)?))?;
    Some(start..start + highlight.len())
}

/// The library's advice names flags and attributes, where the page has controls.
fn for_the_page(help: &str) -> &str {
    if help.contains("`-I`") {
        "drop that file or its folder on the page, or name its folder under “Include folders”"
    } else if help.contains("`-D") {
        "declare it, or give it a value under “Defines”, as in N=8"
    } else if help.contains("`--package`") {
        "drop the package's folder on the page, with a stridewise.toml that names it in `[packages]`"
    } else if help.contains("`--language`") {
        "choose its language under “Compiled from”"
    } else {
        help
    }
}

fn normalized(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
        if name == ".." && names.last().is_some_and(|last| *last != "..") {
            names.pop();
        } else {
            names.push(name);
        }
    }
    names.join("/")
}
