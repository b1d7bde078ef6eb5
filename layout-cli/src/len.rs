//! `stridewise len`.

use clap::{ArgGroup, Args};
use stridewise_core::BoundRange;
use stridewise_core::layout::{LayoutError, WHOLE_SIZE};
use stridewise_reflect::{Block, Error, Shader};
use stridewise_tools::report::{counted, leftover, parse_bytes};

use crate::input::OneShader;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise len particles.comp --block Particles --range 1024
  stridewise len particles.comp --block Particles --count 31
  stridewise len particles.comp --range whole --buffer-size 1MiB --offset 256";

/// Print the .length() of a runtime array for a bound range, or the range for a length
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("question").required(true))]
pub struct Options {
    /// Print the length for this many bound bytes, or for `whole` (VK_WHOLE_SIZE)
    #[arg(long, value_name = "BYTES", value_parser = range, group = "question")]
    range: Option<u64>,
    /// Print the bytes to bind so that the shader sees this length
    #[arg(long, alias = "len", value_name = "N", group = "question")]
    count: Option<u64>,
    /// The size of the buffer, which the range must lie within
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    #[arg(required_if_eq("range", "whole"))]
    buffer_size: Option<u64>,
    /// Where in the buffer the range starts
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, default_value_t = 0)]
    offset: u64,
    #[command(flatten)]
    input: OneShader,
}

pub fn range(text: &str) -> Result<u64, &'static str> {
    if text == "whole" { Ok(WHOLE_SIZE) } else { parse_bytes(text) }
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let shader = self.input.read()?;
        let block = match self.input.selector() {
            Some(selector) => shader.block(selector)?,
            None => only_candidate(&shader)?,
        };
        let Some(array) = block.layout.runtime_array() else {
            let (name, size) = (block.name, counted(block.layout.size, "byte"));
            return Err(Error::new(format!(
                "`{name}` has no runtime array; it always takes {size}"
            ))
            .at_origin(block.origin)
            .with_help(
                "only a last member such as `float data[]` has a length that follows the range",
            ));
        };
        let refusal = |error: LayoutError| Error::new(error.to_string());
        let range = match self.count {
            Some(count) => self.within_buffer(array.range_for_len(count).map_err(refusal)?)?,
            None => self.within_buffer(self.range.unwrap_or(WHOLE_SIZE))?,
        };
        let len = array.len_for_range(range).map_err(refusal)?;
        output.line(if self.count.is_some() { range } else { len }.to_string());
        output.notes.extend(leftover(array, range).map(Error::new));
        Ok(())
    }

    fn within_buffer(&self, range: u64) -> Result<u64, Error> {
        match self.buffer_size {
            Some(size) => BoundRange::new(size, self.offset, range)
                .size()
                .map_err(|error| Error::new(error.to_string())),
            None if range == WHOLE_SIZE => {
                Err(Error::new("that range is VK_WHOLE_SIZE, not a size")
                    .with_help("give --range whole and --buffer-size"))
            }
            None => Ok(range),
        }
    }
}

/// The block that is meant when none is named.
fn only_candidate(shader: &Shader) -> Result<&Block<'_>, Error> {
    if let Some(refused) = shader.refused().first() {
        return Err(refused.error.clone());
    }
    let candidates: Vec<_> =
        shader.blocks().iter().filter(|block| block.layout.runtime_array().is_some()).collect();
    let error = match (&candidates[..], shader.blocks()) {
        (&[only], _) | ([], [only]) => return Ok(only),
        ([], _) => Error::new("no block has a runtime array"),
        (several, _) => {
            let names: Vec<_> = several.iter().map(|block| format!("`{}`", block.name)).collect();
            Error::new(format!("several blocks have a runtime array: {}", names.join(", ")))
                .with_help("choose one with --block, or with --set and --binding")
        }
    };
    Err(error.in_file(shader.name()))
}
