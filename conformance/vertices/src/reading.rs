//! Our reading of a shader's vertex inputs, against the compilers'.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Error, Result, bail, ensure};
use harness::Tally;
use serde_json::Value;
use stridewise::layout::Language;
use stridewise::reflect::{Reader, Shader};
use walkdir::WalkDir;

use crate::{random, source};

const SHADERS: u64 = 120;

/// The location, name and type of each input.
type Inputs = BTreeSet<(u32, String, String)>;

fn ours(shader: &Shader, entry: Option<&str>, language: Language) -> Result<Inputs> {
    let inputs = shader.vertex_inputs(entry)?.iter();
    let listed = inputs.map(|input| {
        let ty = input.layout.type_name(language).to_string();
        Ok((input.location.context("no location")?, input.name.to_owned(), ty))
    });
    listed.collect()
}

fn agree(ours: Result<Inputs>, theirs: &Inputs) -> Result<()> {
    let ours = ours?;
    ensure!(ours == *theirs, "we read {ours:?}, and the compiler {theirs:?}");
    Ok(())
}

pub fn random(tally: &mut Tally) -> Result<()> {
    let (scratch, mut formats) = (tempfile::tempdir()?, random::formats());
    for seed in 1000..1000 + SHADERS {
        formats.rotate_left(11);
        let narrow: Vec<_> = formats.iter().filter(|it| it.bits < 64).cloned().collect();
        let (any, narrow) = (random::inputs(seed, &formats, 10), random::inputs(seed, &narrow, 10));
        fs::write(scratch.path().join(format!("{seed}.vert")), source::glsl(&any))?;
        fs::write(scratch.path().join(format!("{seed}.wgsl")), source::wgsl(&narrow))?;
        if seed % 4 == 0 {
            let source = source::slang(&narrow, seed % 8 == 0);
            tally.record("read as Slang does", || source.clone(), against_slang(&source));
        }
    }
    folder(scratch.path(), tally)?;
    tally.require("read as glslang does", SHADERS as usize);
    tally.require("read as naga does", SHADERS as usize);
    Ok(())
}

/// GLSL against glslang's SPIR-V, and WGSL and SPIR-V against naga.
pub fn folder(folder: &Path, tally: &mut Tally) -> Result<()> {
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let place = || path.display().to_string();
        let read = |entry, language| ours(&Reader::new().read(&path)?, entry, language);
        let module = match path.extension().and_then(|it| it.to_str()) {
            Some("vert") => {
                match harness::glslang(&path, "vulkan1.2")? {
                    Ok(words) => {
                        let binary =
                            Reader::new().read_bytes("a.spv", bytemuck::cast_slice(&words))?;
                        let theirs = ours(&binary, None, Language::Glsl)?;
                        let outcome = agree(read(None, Language::Glsl), &theirs);
                        tally.record("read as glslang does", place, outcome);
                    }
                    Err(log) => tally.leave_out("glslang refuses it", || log.clone()),
                }
                continue;
            }
            Some("wgsl") => naga::front::wgsl::parse_str(&fs::read_to_string(&path)?).ok(),
            Some("spv") => {
                naga::front::spv::parse_u8_slice(&fs::read(&path)?, &Default::default()).ok()
            }
            _ => continue,
        };
        let Some(module) = module else {
            tally.leave_out("naga refuses it", place);
            continue;
        };
        for entry in module.entry_points.iter().filter(|it| it.stage == naga::ShaderStage::Vertex) {
            let ours = ours(&Reader::new().read(&path)?, Some(&entry.name), Language::Wgsl);
            let mut theirs = Inputs::new();
            for argument in &entry.function.arguments {
                add(&module, argument.ty, &argument.name, &argument.binding, &mut theirs);
            }
            tally.record("read as naga does", place, agree(ours, &theirs));
        }
    }
    Ok(())
}

fn add(
    module: &naga::Module,
    ty: naga::Handle<naga::Type>,
    name: &Option<String>,
    binding: &Option<naga::Binding>,
    inputs: &mut Inputs,
) {
    use naga::common::wgsl::TypeContext;
    if let Some(naga::Binding::Location { location, .. }) = *binding {
        // DXC and Slang put a path before the name.
        let name = name.as_deref().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
        inputs.insert((location, name.to_owned(), module.to_ctx().type_to_string(ty)));
    } else if let naga::TypeInner::Struct { members, .. } = &module.types[ty].inner {
        members.iter().for_each(|it| add(module, it.ty, &it.name, &it.binding, inputs));
    }
}

fn against_slang(source: &str) -> Result<()> {
    let (spirv, reflection) = slangc(source)?;
    let parameter = &reflection["entryPoints"][0]["parameters"][0];
    let index = |of: &Value| of["binding"]["index"].as_u64().context("no location");
    let mut theirs = Inputs::new();
    for field in parameter["type"]["fields"].as_array().context("no fields")? {
        let name = field["name"].as_str().context("no name")?.to_owned();
        theirs.insert(((index(parameter)? + index(field)?) as u32, name, spelled(&field["type"])?));
    }
    agree(ours(&Reader::new().read_bytes("a.spv", &spirv)?, None, Language::Slang), &theirs)
}

fn spelled(ty: &Value) -> Result<String> {
    let element = || spelled(&ty["elementType"]);
    Ok(match ty["kind"].as_str() {
        Some("scalar") => ty["scalarType"].as_str().context("no type")?.replace("32", ""),
        Some("vector") => format!("{}{}", element()?, ty["elementCount"]),
        Some("matrix") => format!("{}{}x{}", element()?, ty["rowCount"], ty["columnCount"]),
        Some("array") => format!("{}[{}]", element()?, ty["elementCount"]),
        _ => bail!("unknown type {ty}"),
    })
}

/// The module, and Slang's reflection of it.
pub fn slangc(source: &str) -> Result<(Vec<u8>, Value)> {
    let (program, folder) =
        (env::var_os("SLANGC").unwrap_or("slangc".into()), tempfile::tempdir()?);
    fs::write(folder.path().join("in.slang"), source)?;
    let arguments = "in.slang -target spirv -O0 -o out.spv -reflection-json out.json".split(' ');
    let run = Command::new(&program).current_dir(&folder).args(arguments).output();
    let run =
        run.with_context(|| format!("cannot run {program:?}; set SLANGC to its absolute path"))?;
    if !run.status.success() {
        return Err(Error::msg(String::from_utf8_lossy(&run.stderr).into_owned()));
    }
    let read = |name| fs::read(folder.path().join(name));
    Ok((read("out.spv")?, serde_json::from_slice(&read("out.json")?)?))
}
