//! The format of `check --json`.

use std::io::{self, Write};

use serde::Serialize;
use stridewise_reflect::Error;

use super::write::document;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    shaders: usize,
    blocks: usize,
    errors: Vec<Fault<'a>>,
    notes: Vec<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

/// Writes what `stridewise check --json` prints: how much was read, and what was found.
pub fn check(
    shaders: usize,
    blocks: usize,
    errors: &[Error],
    notes: &[Error],
    out: impl Write,
) -> io::Result<()> {
    let [errors, notes] = [errors, notes].map(|faults| faults.iter().map(fault).collect());
    document(out, &Document { format: 1, shaders, blocks, errors, notes })
}

fn fault(error: &Error) -> Fault<'_> {
    Fault {
        message: error.message(),
        file: error.location().map(|place| place.file.as_str()),
        line: error.location().map(|place| place.line).filter(|&line| line > 0),
        help: error.help(),
    }
}
