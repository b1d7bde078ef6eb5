//! The `stridewise` program. Each subcommand is a module with an `Options` type that runs it.
#![forbid(unsafe_code)]

mod bindings;
mod block;
mod check;
mod decode;
mod encode;
mod input;
mod len;
mod output;
mod rust;
mod show;

use std::process::ExitCode;

use clap::Parser;

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  stridewise show particles.comp
  stridewise show 'float a; vec3 b; float c[2];' --rules std140,std430
  stridewise len particles.comp --block Particles --range 1024
  stridewise decode particles.comp dump.bin --block Particles
  stridewise encode material.frag values.json -o material.bin
  stridewise check shaders
  stridewise rust particles.comp > src/blocks.rs
  stridewise bindings scene.vert scene.frag

Exit status: 0 on success, 1 for bad input or a refused question, 2 for bad usage.";

/// Calculates and checks the buffer layouts of GLSL, WGSL and SPIR-V shaders
#[derive(Parser)]
#[command(name = "stridewise", version, after_help = EXAMPLES)]
enum Command {
    Show(show::Options),
    Len(len::Options),
    Decode(decode::Options),
    Encode(encode::Options),
    Check(check::Options),
    Rust(rust::Options),
    Bindings(bindings::Options),
}

fn main() -> ExitCode {
    let mut output = Output::default();
    let result = match Command::parse() {
        Command::Show(options) => options.run(&mut output),
        Command::Len(options) => options.run(&mut output),
        Command::Decode(options) => options.run(&mut output),
        Command::Encode(options) => options.run(&mut output),
        Command::Check(options) => options.run(&mut output),
        Command::Rust(options) => options.run(&mut output),
        Command::Bindings(options) => options.run(&mut output),
    };
    output.errors.extend(result.err());
    output.print()
}
