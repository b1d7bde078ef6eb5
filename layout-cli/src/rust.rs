//! `stridewise rust`.

use clap::Args;
use stridewise_reflect::Error;

use crate::input::ManyShaders;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise rust particles.comp
  stridewise rust shaders --glam > src/blocks.rs";

/// Print a Rust struct for each block, with the constants, entry points and bindings
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Use glam's vectors and matrices rather than arrays
    #[arg(long)]
    glam: bool,
    #[command(flatten)]
    input: ManyShaders,
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let shaders = self.input.shaders();
        match if self.glam { shaders.glam() } else { shaders }.to_rust() {
            Ok(source) => output.text = source,
            Err(error) => output.errors = error.faults().to_vec(),
        }
        Ok(())
    }
}
