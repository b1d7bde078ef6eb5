//! Hands our binding layouts to Vulkan and to wgpu, on devices that have only the features and
//! limits that we list, and runs WGSL buffers through wgpu's OpenGL backend.
//!
//! `cargo run --manifest-path conformance/pipelines/Cargo.toml [FOLDER [SEED [COUNT]]]` takes the
//! shaders under a folder, and a count of random pipelines from a seed on.

mod case;
mod necessity;
mod random;
mod vulkan;
mod wgpu;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Result, anyhow};
use harness::Tally;
use walkdir::WalkDir;

use self::case::Files;

const RANDOM_PIPELINES: usize = 210;
const EXTENSIONS: &str = "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall \
    spv wgsl";

fn main() -> Result<ExitCode> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = env::args_os().nth(1).map_or(repository, PathBuf::from);
    let first_seed = env::args().nth(2).map_or(Ok(0), |seed| seed.parse())?;
    let count = env::args().nth(3).map_or(Ok(RANDOM_PIPELINES), |count| count.parse())?;
    let scratch = tempfile::tempdir()?;
    let mut all = fixtures(&folder, scratch.path())?;
    for seed in (first_seed..).take(count) {
        all.push(write(random::pipeline(seed), seed, scratch.path())?);
    }

    let mut tally = Tally::default();
    let (mut on_vulkan, mut on_wgpu) = (vulkan::Suite::new()?, wgpu::Suite::new()?);
    for files in &all {
        match files.cases()? {
            Ok(cases) => {
                for case in &cases {
                    let is_valid = on_vulkan.check(case, &mut tally);
                    on_wgpu.check(case, is_valid, &mut tally)?;
                }
            }
            // Many fixtures are wrong on purpose, or only part of a shader.
            Err((why, log)) if files.seed.is_none() => {
                tally.leave_out(why, || format!("{}: {log}", files.name));
            }
            Err((why, log)) => {
                tally.record("random shaders", || files.name.clone(), Err(anyhow!("{why}: {log}")));
            }
        }
    }
    wgpu::gl::check(first_seed, &mut tally)?;

    println!("Vulkan: {}", on_vulkan.necessity);
    println!("wgpu: {}", on_wgpu.necessity);
    println!("wgpu: {} cases ran on the backend that only validates", on_wgpu.validated_only);
    for api in ["Vulkan", "wgpu"] {
        for language in ["GLSL", "SPIR-V", "WGSL"] {
            tally.require(&format!("{api} pipelines from {language}"), count / 10);
        }
    }
    Ok(tally.conclude())
}

/// Each shader under `folder`, as a pipeline of its own.
fn fixtures(folder: &Path, scratch: &Path) -> Result<Vec<Files>> {
    let mut found = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.file_name() != "target") {
        let path = entry?.into_path();
        if EXTENSIONS.split(' ').any(|known| path.extension().is_some_and(|it| it == known)) {
            let name = path.strip_prefix(folder)?.display().to_string();
            let path = with_entry_point(path, &scratch.join(format!("fixture{}", found.len())))?;
            found.push(Files { paths: vec![path], name, environment: "vulkan1.2", seed: None });
        }
    }
    Ok(found)
}

/// The path, or that of a `copy` with an entry point if the shader has only declarations.
fn with_entry_point(path: PathBuf, copy: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default();
    let (signs, added) = match extension.to_str() {
        Some("spv") => return Ok(path),
        Some("wgsl") => {
            ("@compute @vertex @fragment @mesh", "@compute @workgroup_size(1) fn main() {}")
        }
        _ => ("main #include", "void main() {}"),
    };
    let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
    if signs.split(' ').any(|sign| text.contains(sign)) {
        return Ok(path);
    }
    let copy = copy.with_extension(extension);
    fs::write(&copy, format!("{text}\n{added}\n"))?;
    Ok(copy)
}

fn write(pipeline: random::Pipeline, seed: u64, folder: &Path) -> Result<Files> {
    let (mut paths, mut name) = (Vec::new(), format!("seed {seed}"));
    for (extension, source) in pipeline.sources {
        let path = folder.join(format!("{seed}.{extension}"));
        fs::write(&path, &source)?;
        paths.push(path);
        if env::var_os("VERBOSE").is_some_and(|level| level == "2") {
            name += &format!("\n// {extension}\n{source}");
        }
    }
    Ok(Files { paths, name, environment: pipeline.environment, seed: Some(seed) })
}
