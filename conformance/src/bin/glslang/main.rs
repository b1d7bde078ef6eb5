//! Holds the GLSL reader against the SPIR-V that glslang compiles from the same source: seeded
//! random blocks, and the reader's own fixtures with the layouts that its tests expect.
//!
//! `GLSLANG` names another build than `glslangValidator`. `--record` rewrites the expected layouts
//! from glslang's output.

mod expressions;
#[path = "../../../../layout-reflect/tests/glsl/outline.rs"]
mod outline;
mod shaders;

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use stridewise_reflect::{Reader, Shader};

const SHADERS: u64 = 40;
const BLOCKS_PER_SHADER: usize = 60;
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../layout-reflect/tests/glsl");

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn judge(&mut self, glslang: &str, ours: &str, context: &str) {
        if glslang == ours {
            self.passed += 1;
        } else {
            self.failed += 1;
            println!("FAILED: {context}\nglslang:\n{glslang}\nstridewise:\n{ours}");
        }
    }
}

fn main() -> ExitCode {
    let mut tally = Tally::default();
    if let Err(error) = run(&mut tally) {
        println!("FAILED: {error}");
        tally.failed += 1;
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    if tally.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(tally: &mut Tally) -> Fallible<()> {
    let folder = tempfile::tempdir()?;
    fixtures(folder.path(), tally)?;
    for seed in 0..SHADERS {
        let shader = shaders::random(seed, BLOCKS_PER_SHADER)?;
        // Only ray tracing has every kind of block.
        let path = folder.path().join(format!("seed-{seed}.rgen"));
        fs::write(&path, &shader.source)?;
        let (glslang, ours) = (compile(&path, folder.path())?, Reader::new().read(&path)?);
        for (name, declaration) in &shader.blocks {
            let outline = |shader: &Shader| shader.block(name.as_str()).map(outline::of_block);
            let ours = outline(&ours).unwrap_or_else(|error| error.to_string());
            tally.judge(&outline(&glslang)?, &ours, &format!("seed {seed}\n{declaration}"));
        }
    }
    Ok(())
}

fn fixtures(scratch: &Path, tally: &mut Tally) -> Fallible<()> {
    let mut recorded = String::new();
    for path in outline::shaders_in(&Path::new(FIXTURES).join("valid")) {
        let glslang = outline::of_shader(&path, &compile(&path, scratch)?);
        tally.judge(&glslang, &outline::of_shader(&path, &Reader::new().read(&path)?), "a fixture");
        recorded += &glslang;
    }
    let expected = Path::new(FIXTURES).join("valid.txt");
    if env::args().any(|argument| argument == "--record") {
        fs::write(&expected, &recorded)?;
    }
    if fs::read_to_string(&expected)? != recorded {
        return Err("valid.txt is not what glslang gives; run with `--record`".into());
    }
    Ok(())
}

fn compile(path: &Path, scratch: &Path) -> Fallible<Shader> {
    let program = env::var_os("GLSLANG").unwrap_or_else(|| "glslangValidator".into());
    let binary = scratch.join("out.spv");
    let output = Command::new(&program)
        .args(["--target-env", "vulkan1.2", "--auto-map-bindings", "-o"])
        .args([&binary, path])
        .output()
        .map_err(|error| {
            format!("cannot run {}: {error}; install glslang, or set GLSLANG", program.display())
        })?;
    if !output.status.success() {
        let log = [output.stdout, output.stderr].concat();
        return Err(format!("glslang refuses {}", String::from_utf8_lossy(&log)).into());
    }
    Ok(Reader::new().read(binary)?)
}
