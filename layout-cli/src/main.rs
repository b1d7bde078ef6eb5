//! The `stridewise` program.

mod show;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use layout_reflect::{Reader, Target};

#[derive(Parser)]
#[command(name = "stridewise", version)]
enum Command {
    /// Print the layout of a shader's blocks
    Show {
        file: PathBuf,
        #[arg(long, required = true)]
        json: bool,
        #[arg(short = 'I')]
        include: Vec<PathBuf>,
        #[arg(short = 'D')]
        define: Vec<String>,
        #[arg(long, value_parser = ["vulkan", "opengl"])]
        target: Option<String>,
    },
}

fn main() -> ExitCode {
    let Command::Show { file, include, define, target, .. } = Command::parse();
    let mut reader = include.iter().fold(Reader::new(), Reader::include);
    for define in &define {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        reader = reader.define(name, value);
    }
    if let Some(target) = target {
        reader = reader.target(if target == "vulkan" { Target::Vulkan } else { Target::OpenGl });
    }
    let errors = match reader.read(file) {
        Ok(shader) => {
            if show::json::write(&mut std::io::stdout(), shader.blocks(), shader.language())
                .is_err()
            {
                return ExitCode::FAILURE;
            }
            shader.refused().iter().map(|block| block.error.clone()).collect()
        }
        Err(error) => vec![error],
    };
    errors.iter().for_each(|error| eprintln!("error: {error}"));
    ExitCode::from(u8::from(!errors.is_empty()))
}
