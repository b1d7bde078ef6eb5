//! A TOML file whose values know their lines.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::refusal::excerpt;
use crate::source::Files;
use crate::{Error, limits};

pub(crate) struct Document<'t> {
    path: &'t Path,
    text: &'t str,
    root: Spanned<DeValue<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Item<'d> {
    document: &'d Document<'d>,
    value: &'d Spanned<DeValue<'d>>,
}

pub(crate) struct Key<'d> {
    pub name: &'d str,
    document: &'d Document<'d>,
    span: Range<usize>,
}

impl<'t> Document<'t> {
    /// `None` if there is no such file.
    pub fn read(files: &Files, path: &Path) -> Result<Option<String>, Error> {
        let refusal = |message: String| Error::new(message).in_file(path.display().to_string());
        let bytes = match files.read(path) {
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            other => other.map_err(|cause| refusal(format!("cannot read the file: {cause}")))?,
        };
        if bytes.len() > limits::TOML_SIZE {
            let limit = limits::TOML_SIZE >> 20;
            return Err(refusal(format!("the file is larger than the limit of {limit} MiB")));
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| refusal("the file is not UTF-8".to_owned()).with_help("save it as UTF-8"));
        text.map(Some)
    }

    pub fn parse(path: &'t Path, text: &'t str) -> Result<Self, Error> {
        match DeTable::parse(text) {
            Ok(table) => Ok(Self {
                path,
                text,
                root: Spanned::new(table.span(), DeValue::Table(table.into_inner())),
            }),
            Err(error) => Err(place(
                Error::new(error.message()),
                path,
                text,
                error.span().unwrap_or_default(),
            )),
        }
    }

    pub fn root(&self) -> Item<'_> {
        Item { document: self, value: &self.root }
    }
}

fn place(error: Error, path: &Path, text: &str, span: Range<usize>) -> Error {
    let start = (0..=span.start).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let line = text[..start].matches('\n').count() as u32 + 1;
    error.at(excerpt(path.display().to_string(), line, text, start..span.end.max(start)))
}

impl Key<'_> {
    pub fn blame(&self, error: Error) -> Error {
        place(error, self.document.path, self.document.text, self.span.clone())
    }
}

impl<'d> Item<'d> {
    pub fn blame(self, error: Error) -> Error {
        place(error, self.document.path, self.document.text, self.value.span())
    }

    #[cfg(feature = "wgsl")]
    pub fn get(self, key: &str) -> Option<Self> {
        Some(Self { value: self.value.get_ref().get(key)?, ..self })
    }

    pub fn text(self) -> Result<&'d str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("a string in quotes"))
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("`true` or `false`"))
    }

    /// The elements of an array. Anything else is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(values) => values.iter().map(|value| Self { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// In the order that they are written in.
    pub fn entries(self) -> Result<Vec<(Key<'d>, Self)>, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let key = |key: &'d Spanned<_>| Key {
            name: AsRef::<str>::as_ref(key.get_ref()),
            document: self.document,
            span: key.span(),
        };
        let mut entries: Vec<_> =
            table.iter().map(|(name, value)| (key(name), Self { value, ..self })).collect();
        entries.sort_by_key(|(key, _)| key.span.start);
        Ok(entries)
    }

    fn expected(self, what: &str) -> Error {
        let error =
            Error::new(format!("expected {what}, found {}", self.value.get_ref().type_str()));
        self.blame(error)
    }
}
