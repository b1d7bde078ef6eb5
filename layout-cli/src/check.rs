//! `stridewise check`.

use clap::Args;
use stridewise_build::Report;
use stridewise_reflect::{BlockKind, Error};
use stridewise_tools::report::{counted, json, parse_bytes};

use crate::input::ManyShaders;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise check shaders
  stridewise check sky.vert sky.frag -I shaders/lib -D LIGHTS=8
  stridewise check shaders --max-uniform-size 16KiB --max-push-constant-size 128";

/// Find illegal layouts, and blocks that differ between shader stages
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Fail if a uniform block is larger than BYTES
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    max_uniform_size: Option<u64>,
    /// Fail if a storage block is larger than BYTES, not counting its runtime array
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    max_storage_size: Option<u64>,
    /// Fail if push constants end past BYTES
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    max_push_constant_size: Option<u64>,
    /// Print the errors and notes as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: ManyShaders,
}

impl Options {
    pub fn run(self, output: &mut Output) -> Result<(), Error> {
        let mut shaders = self.input.shaders();
        for (kind, limit) in [
            (BlockKind::Uniform, self.max_uniform_size),
            (BlockKind::Storage, self.max_storage_size),
            (BlockKind::PushConstant, self.max_push_constant_size),
        ] {
            if let Some(bytes) = limit {
                shaders = shaders.limit(kind, bytes);
            }
        }
        let report = shaders.report();
        if self.json {
            let Report { shaders, blocks, errors, notes, .. } = &report;
            output.stream(|out| json::check(*shaders, *blocks, errors, notes, out));
            output.has_failed = !errors.is_empty();
            return Ok(());
        }
        let (blocks, shaders) =
            (counted(report.blocks, "block"), counted(report.shaders, "shader"));
        output.notes = report.notes;
        match report.errors.len() {
            0 => output.line(format!("ok: {blocks} in {shaders}")),
            1 => {}
            count => output.notes.push(Error::new(format!("{count} errors in all"))),
        }
        output.errors = report.errors;
        Ok(())
    }
}
