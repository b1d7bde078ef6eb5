//! Slang is read from its SPIR-V. Its own reflection gives the names, ids, types and sizes.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use fastrand::Rng;
use harness::Tally;
use serde_json::Value;
use stridewise_reflect::Reader;

use crate::{agree, run};

const CONSTANTS: usize = 12;

pub fn judge(seed: u64, scratch: &Path, tally: &mut Tally) -> Result<()> {
    let (source, defaults) = random(&mut Rng::with_seed(seed));
    fs::write(scratch.join("in.slang"), source)?;
    let mut slangc = Command::new(env::var_os("SLANGC").unwrap_or("slangc".into()));
    slangc.args("in.slang -O0 -target spirv -o out.spv -reflection-json out.json".split(' '));
    run(slangc.current_dir(scratch))?.map_err(anyhow::Error::msg)?;
    let reflection: Value = serde_json::from_slice(&fs::read(scratch.join("out.json"))?)?;
    let shader = Reader::new().read(scratch.join("out.spv"))?;

    let parameters = reflection["parameters"].as_array().context("Slang lists no parameters")?;
    for (theirs, default) in parameters.iter().zip(defaults) {
        let name = theirs["name"].as_str().unwrap_or("");
        let ours = shader.inputs()?.overrides.iter().find(|it| it.name == name).map(|it| {
            let ty = it.component.as_ref().map_or(String::new(), |it| format!("{it:?}"));
            let ty = ty.replace('I', "int").replace('U', "uint").replace('F', "float");
            let value = shader.constant(name).map(|value| value.to_string());
            (it.id.map(u64::from), ty.to_lowercase(), value.ok())
        });
        let ty = theirs["type"]["scalarType"].as_str().unwrap_or("").to_owned();
        let theirs = (theirs["binding"]["index"].as_u64(), ty, Some(default));
        tally.record(
            "Slang constants",
            || format!("{name} of seed {seed}"),
            agree(ours, Some(theirs)),
        );
    }
    for entry in reflection["entryPoints"].as_array().context("Slang lists no entry points")? {
        let theirs = serde_json::from_value(entry["threadGroupSize"].clone())?;
        let verdict = agree(shader.workgroup_size(entry["name"].as_str()), Ok(theirs));
        tally.record("Slang workgroup sizes", || format!("seed {seed}"), verdict);
    }
    Ok(())
}

/// A shader, and the default that it spells for each of its constants.
fn random(rng: &mut Rng) -> (String, Vec<String>) {
    let (mut source, mut defaults, mut uses) = (String::new(), Vec::new(), String::new());
    for index in 0..CONSTANTS {
        let (ty, default) = match rng.u8(..4) {
            0 => ("bool", rng.bool().to_string()),
            1 => ("int", rng.i32(-99_999..99_999).to_string()),
            2 => ("uint", rng.u32(..).to_string()),
            _ => ("float", format!("{:?}", rng.i32(-9999..9999) as f32 / 100.0)),
        };
        // Slang gives the second kind the lowest id that is free.
        let attribute = if rng.bool() {
            format!("vk::constant_id({})", index * 3 + rng.usize(..3))
        } else {
            "SpecializationConstant".to_owned()
        };
        source += &format!("[{attribute}] const {ty} C{index} = {default};\n");
        uses += &format!("results[{index}] = float(C{index}); ");
        defaults.push(default);
    }
    source += &format!("static const uint SIDE = {};\n", rng.u32(1..8));
    source += "RWStructuredBuffer<float> results;\n";
    for name in ["first", "second"] {
        let size = format!("SIDE * {}, {}, {}", rng.u32(1..4), rng.u32(1..5), rng.u32(1..3));
        source +=
            &format!("[shader(\"compute\")] [numthreads({size})] void {name}() {{ {uses} }}\n");
    }
    (source, defaults)
}
