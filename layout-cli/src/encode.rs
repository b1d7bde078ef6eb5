//! `stridewise encode`.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use stridewise_core::value::ErrorKind;
use stridewise_reflect::Error;

use crate::block::OneBlock;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise encode material.frag values.json --block Material -o material.bin
  echo '{\"a\": 1, \"b\": [2, 3, 4]}' | stridewise encode 'float a; vec3 b;' - -o - | xxd";

/// Write the bytes of a block from JSON values, in the form that `decode --json` prints
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    block: OneBlock,
    /// A JSON file with a value for every member; - for standard input
    #[arg(help_heading = None)]
    values: PathBuf,
    /// Where the bytes go; - for standard output
    #[arg(short, long, value_name = "FILE", help_heading = None)]
    output: PathBuf,
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let shader = self.block.read_beside([&self.values].into_iter())?;
        let view = self.block.view(&shader)?;
        let is_piped = self.values == Path::new("-");
        let name = if is_piped { "<stdin>".to_owned() } else { self.values.display().to_string() };
        let saved = if is_piped {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(&self.values)
        };
        let saved = saved.map_err(|cause| {
            Error::new(format!("cannot read the values: {cause}")).in_file(&name)
        })?;

        // This follows a byte order mark, such as that of PowerShell's UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&saved);
        let mut json = serde_json::Deserializer::from_str(&text);
        let bytes = view.schema().encode(&mut json).map_err(|error| {
            let refusal = Error::new(error.to_string()).in_file(&name);
            if error.kind() == ErrorKind::Format { refusal.with_help(SYNTAX) } else { refusal }
        })?;
        json.end()
            .map_err(|error| Error::new(error.to_string()).in_file(&name).with_help(SYNTAX))?;

        if self.output == Path::new("-") {
            output.stream(|out| out.write_all(&bytes));
            return Ok(());
        }
        fs::write(&self.output, bytes).map_err(|cause| {
            Error::new(format!("cannot write the bytes: {cause}"))
                .in_file(self.output.display().to_string())
        })
    }
}

const SYNTAX: &str = "the file must be one JSON value, with no comments or trailing commas, and \
    with \"NaN\", \"inf\" and \"-inf\" in quotes";
