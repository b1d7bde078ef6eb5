//! Reading shaders, beside the tools that people would otherwise run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use stridewise::build::Shaders;
use stridewise::reflect::Reader;
use testkit::{Generator, Options, Struct};

use crate::measure::{in_process, median, median_of, seconds_of};
use crate::{SEED, build_program};

const MOST_SHADERS: usize = 200;
const MOST_MODULES: usize = 40;
const STAGES: &str = "vert frag comp geom tesc tese mesh task rgen rchit rahit rmiss rint rcall";

fn generate(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut blocks = Generator::new(SEED, Options::everything());
    let write = |index: usize| {
        let mut block = |binding: usize| {
            blocks.block().glsl_block(&format!("layout(binding = {binding}) buffer"))
        };
        let source = format!("{}{}{}void main() {{}}\n", Struct::GLSL_PREAMBLE, block(0), block(1));
        let path = folder.join(format!("{index}.comp"));
        fs::write(&path, source)?;
        Ok(path)
    };
    (0..MOST_SHADERS).map(write).collect()
}

fn find(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if STAGES.split(' ').any(|stage| path.extension() == Some(OsStr::new(stage))) {
            files.push(path);
        }
    }
    Ok(files)
}

fn glslang(file: &Path, output: &Path) -> Result<f64> {
    seconds_of(
        Command::new("glslangValidator")
            .args(["-V", "--target-env", "vulkan1.2", "-o"])
            .args([output, file]),
    )
}

pub fn run(given: Option<&Path>) -> Result<String> {
    let program = build_program()?;
    seconds_of(Command::new("glslangValidator").arg("--version"))
        .context("glslangValidator is needed")?;
    let scratch = tempfile::tempdir()?;
    let (sources, modules) = (scratch.path().join("sources"), scratch.path().join("modules"));
    fs::create_dir(&sources)?;
    fs::create_dir(&modules)?;
    let module_of = |index: usize| modules.join(format!("{index}.spv"));

    // Each shader that glslang compiles on its own gets a name that no other stage shares.
    let (mut copies, mut shares) = (Vec::new(), Vec::new());
    for file in given.map_or_else(|| generate(scratch.path()), find)? {
        let copy = sources
            .join(copies.len().to_string())
            .with_extension(file.extension().unwrap_or_default());
        fs::copy(&file, &copy)?;
        match glslang(&copy, &module_of(copies.len())) {
            Ok(theirs) if copies.len() < MOST_SHADERS => {
                shares.push(in_process(|| Reader::new().read(&copy))? / theirs);
                copies.push(copy);
            }
            _ => fs::remove_file(&copy)?,
        }
    }
    let distinct = copies.len();
    ensure!(distinct > 0, "glslang compiles none of the shaders");
    for index in distinct..MOST_SHADERS {
        let original = &copies[index % distinct];
        let copy = sources
            .join(index.to_string())
            .with_extension(original.extension().unwrap_or_default());
        fs::copy(original, &copy)?;
        copies.push(copy);
    }

    let start = Instant::now();
    let share = copies.len().div_ceil(thread::available_parallelism()?.get());
    thread::scope(|scope| {
        for files in copies.chunks(share) {
            scope.spawn(|| {
                files.iter().try_for_each(|file| glslang(file, &modules.join("scratch")).map(drop))
            });
        }
    });
    let all_by_glslang = start.elapsed().as_secs_f64();
    let check = median_of(5, |_| seconds_of(Command::new(program).arg("check").arg(&sources)))?;
    let validate = in_process(|| Shaders::new(&sources).validate())?;

    let (mut shows, mut leads) = (Vec::new(), Vec::new());
    for module in (0..distinct).step_by(distinct.div_ceil(MOST_MODULES)).map(module_of) {
        let ours = median_of(5, |_| {
            seconds_of(Command::new(program).args(["show", "--json"]).arg(&module))
        })?;
        let theirs = median_of(5, |_| {
            seconds_of(Command::new("spirv-cross").arg(&module).arg("--reflect"))
        })?;
        shows.push(ours);
        leads.push(theirs / ours);
    }

    let (count, kind) = (copies.len(), if given.is_some() { "real" } else { "generated" });
    Ok(format!(
        "| Work | Time | Beside the peer |\n|---|--:|--:|\n\
         | `stridewise check` on {count} {kind} shaders, {distinct} of them distinct | {:.1} ms | {:.0}x glslangValidator |\n\
         | `Shaders::validate` on the same | {:.1} ms | {:.0}x glslangValidator |\n\
         | `stridewise show --json` on one SPIR-V module, median | {:.1} ms | {:.1}x `spirv-cross --reflect` |\n\n\
         Reading one shader takes a median {:.3}% of glslangValidator's time for it.\n",
        check * 1e3,
        all_by_glslang / check,
        validate * 1e3,
        all_by_glslang / validate,
        median(shows) * 1e3,
        median(leads),
        median(shares) * 100.,
    ))
}
