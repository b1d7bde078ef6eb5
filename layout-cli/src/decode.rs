//! `stridewise decode`.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use stridewise_core::layout::WHOLE_SIZE;
use stridewise_reflect::Error;
use stridewise_tools::report::dump::{Dump, DumpError, Summary};
use stridewise_tools::report::{counted, parse_bytes, text};

use crate::block::OneBlock;
use crate::len;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise decode particles.comp dump.bin
  stridewise decode particles.comp dump.bin --elements 100..120
  stridewise decode scene.spv frame.bin --block Lights --offset 256 --range 1KiB --json
  stridewise decode particles.comp gpu.bin --against cpu.bin --tolerance 1e-5
  zcat dump.gz | stridewise decode particles.comp - --csv > particles.csv";

/// Print the values in a dump of a buffer, and what looks wrong with them
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("format"))]
pub struct Options {
    #[command(flatten)]
    block: OneBlock,
    /// The buffer's raw bytes; - for standard input
    #[arg(help_heading = None)]
    dump: PathBuf,
    #[command(flatten)]
    window: Window,
    /// Print only the value at this path, such as lights or 'lights[2].color'
    #[arg(long, value_name = "PATH")]
    member: Option<String>,
    /// Print only these elements of the main array: 7, 10..20, 10.. or .. for all
    #[arg(long, value_name = "RANGE", value_parser = elements)]
    elements: Option<Range<u64>>,
    /// Print JSON, as `encode` takes it
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV, with a row for each element of the array
    #[arg(long, group = "format")]
    csv: bool,
    /// Compare with another dump by member; the exit status is 1 if they differ
    #[arg(long, value_name = "DUMP", group = "format")]
    against: Option<PathBuf>,
    /// Treat floats as equal if they differ by no more than this
    #[arg(long, value_name = "DISTANCE", requires = "against", value_parser = tolerance)]
    tolerance: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Dump")]
struct Window {
    /// Where in the dump the block starts
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, default_value_t = 0)]
    offset: u64,
    /// The bytes that were bound [default: all that follow]
    #[arg(long, value_name = "BYTES", value_parser = len::range)]
    range: Option<u64>,
}

fn elements(text: &str) -> Result<Range<u64>, &'static str> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = match text.split_once("..") {
        Some((start, end)) => bound(start, 0).zip(bound(end, u64::MAX)),
        None => text.parse::<u64>().ok().map(|index| (index, index.saturating_add(1))),
    };
    let range = range.map(|(start, end)| start..end).filter(|range| !range.is_empty());
    range.ok_or("expected an index, or a range without its end, such as 7, 10..20 or 10..")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let distance = text.parse().ok().filter(|distance| (0.0..f64::INFINITY).contains(distance));
    distance.ok_or("expected a distance, such as 0.001 or 1e-5")
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let shader = self.block.read_beside([&self.dump].into_iter().chain(&self.against))?;
        let view = self.block.view(&shader)?;
        match self.decode(Dump::new(&view), output) {
            Ok(()) => Ok(()),
            Err(DumpError::Refused(error)) => Err(error),
            Err(DumpError::Write(cause)) => {
                output.report_failure(Err(cause));
                Ok(())
            }
            Err(other) => Err(Error::new(other.to_string())),
        }
    }

    fn decode(&self, mut dump: Dump<'_>, output: &mut Output) -> Result<(), DumpError> {
        if let Some(path) = &self.member {
            dump = dump.member(path)?;
        }
        if let Some(range) = &self.elements {
            dump = dump.elements(range.clone());
        }
        let bytes = self.window.open(&self.dump)?;
        if let Some(other) = &self.against {
            let other = self.window.open(other)?;
            let differences = dump.compare(bytes, other, self.tolerance.unwrap_or(0.0))?;
            output.styled(&text::differences(&differences));
            output.has_failed = !differences.is_empty();
        } else if self.json {
            let summary = output.try_stream(|out| dump.write_json(bytes, out))?;
            output.notes.extend(notes(&summary));
        } else if self.csv {
            let summary = output.try_stream(|out| dump.write_csv(bytes, out))?;
            if let Some(array) = dump.array().filter(|_| dump.has_header()) {
                let note = format!(
                    "the rows are the elements of `{array}`; --json has the other members too"
                );
                output.notes.push(Error::new(note));
            }
            output.notes.extend(notes(&summary));
        } else {
            output.styled(&text::dump(&dump.inspect(bytes)?));
        }
        Ok(())
    }
}

fn notes(summary: &Summary) -> impl Iterator<Item = Error> {
    let (findings, more) = summary.first_findings();
    let findings = findings.iter().map(ToString::to_string);
    let more = (more > 0).then(|| format!("and {}", counted(more, "more finding")));
    let hint = summary.hint.as_ref().map(|hint| format!("hint: {hint}"));
    findings.chain(more).chain(summary.left_over_note()).chain(hint).map(Error::new)
}

impl Window {
    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Error> {
        let name =
            if path == Path::new("-") { "<stdin>".to_owned() } else { path.display().to_string() };
        let range = self.range.filter(|&range| range != WHOLE_SIZE);
        let opened = self.skip(path, range).map(|reader| match range {
            Some(range) => Box::new(Exactly(reader.take(range))) as Box<dyn Read>,
            None => reader,
        });
        opened.map_err(|cause| Error::new(DumpError::Read(cause).to_string()).in_file(name))
    }

    fn skip(&self, path: &Path, range: Option<u64>) -> io::Result<Box<dyn Read>> {
        let end = self.offset.saturating_add(range.unwrap_or(0));
        let too_short = |size: u64| {
            let options =
                if range.is_some() { "--offset and --range need" } else { "--offset needs" };
            io::Error::other(format!("it has {}, but {options} {end}", counted(size, "byte")))
        };
        let mut reader: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            let mut file = File::open(path)?;
            let metadata = file.metadata()?;
            if metadata.is_file() {
                if metadata.len() < end {
                    return Err(too_short(metadata.len()));
                }
                file.seek(SeekFrom::Start(self.offset))?;
                return Ok(Box::new(file));
            }
            Box::new(file)
        };
        let skipped = io::copy(&mut reader.by_ref().take(self.offset), &mut io::sink())?;
        if skipped < self.offset { Err(too_short(skipped)) } else { Ok(reader) }
    }
}

/// Only its end shows that a pipe has less than the range.
struct Exactly<R>(io::Take<R>);

impl<R: Read> Read for Exactly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                let message =
                    format!("it ends {} before --range does", counted(self.0.limit(), "byte"));
                Err(io::Error::new(ErrorKind::UnexpectedEof, message))
            }
            count => Ok(count),
        }
    }
}
