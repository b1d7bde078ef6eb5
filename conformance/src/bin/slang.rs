//! Holds the `Cbuffer` and `Metal` rules against Slang's reflection, and the SPIR-V reader against
//! Slang's modules, on seeded random structs. `SLANGC` names the compiler.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::Value;
use stridewise_core::layout::{Kind, Layout, LayoutError, Member, RuleSet};
use stridewise_reflect::{Reader, Shader};
use testkit::{Generator, Options, Struct, Type};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const STRUCTS_PER_SUITE: usize = 300;

enum Witness {
    /// The offsets, sizes and strides that Slang reports for a target.
    Reflection { target: &'static str },
    /// The decorations of a module, as our reader gives them.
    Spirv { flag: Option<&'static str> },
}

struct Suite {
    rules: RuleSet,
    buffer: &'static str,
    witness: Witness,
}

const SUITES: [Suite; 6] = {
    use RuleSet::{Cbuffer, Metal, Scalar, Std140, Std430};
    use Witness::{Reflection, Spirv};
    let (constant, structured) = ("ConstantBuffer", "StructuredBuffer");
    [
        Suite { rules: Cbuffer, buffer: constant, witness: Reflection { target: "hlsl" } },
        Suite { rules: Metal, buffer: constant, witness: Reflection { target: "metal" } },
        Suite { rules: Std140, buffer: constant, witness: Spirv { flag: None } },
        Suite { rules: Std430, buffer: structured, witness: Spirv { flag: None } },
        Suite {
            rules: Scalar,
            buffer: structured,
            witness: Spirv { flag: Some("-fvk-use-scalar-layout") },
        },
        Suite {
            rules: Cbuffer,
            buffer: constant,
            witness: Spirv { flag: Some("-fvk-use-dx-layout") },
        },
    ]
};

fn main() -> Outcome<ExitCode> {
    let folder = tempfile::tempdir()?;
    let (mut passed, mut failed) = (0, 0);
    for (seed, suite) in SUITES.iter().enumerate() {
        let structs = suite.structs(seed as u64);
        for (item, verdict) in structs.iter().zip(suite.judge(&structs, folder.path())?) {
            match verdict {
                Ok(()) => passed += 1,
                Err(difference) => {
                    failed += 1;
                    println!("{}: {difference}\n{}", suite.rules.name(), item.hlsl_structs());
                }
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Suite {
    fn structs(&self, seed: u64) -> Vec<Struct> {
        let mut options = Options::everything();
        options.runtime_arrays = false;
        options.row_major = self.rules != RuleSet::Metal;
        options.components.retain(|&component| self.rules.scalar(component).is_ok());
        let mut structs: Vec<_> = Generator::new(seed, options).take(STRUCTS_PER_SUITE).collect();
        structs.iter_mut().for_each(make_matrix_arrays_column_major);
        structs
    }

    fn judge(&self, structs: &[Struct], folder: &Path) -> Outcome<Vec<Outcome>> {
        let mut source = String::new();
        for (index, item) in structs.iter().enumerate() {
            source += &format!("{}{}<{}> b{index};\n", item.hlsl_structs(), self.buffer, item.name);
        }
        source += "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}\n";
        fs::write(folder.join("in.slang"), source)?;
        let ours = structs.iter().map(|item| lay_out(self.rules, &Type::Struct(item.clone())));
        let ours = ours.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate();
        Ok(match self.witness {
            Witness::Reflection { target } => {
                slangc(
                    folder,
                    &["-target", target, "-no-codegen", "-reflection-json", "out.json"],
                )?;
                let report: Value = serde_json::from_slice(&fs::read(folder.join("out.json"))?)?;
                let theirs =
                    |index: usize| &report["parameters"][index]["type"]["elementVarLayout"]["type"];
                ours.map(|(index, layout)| compare_reflection(layout, theirs(index))).collect()
            }
            Witness::Spirv { flag } => {
                let output = ["-target", "spirv", "-O0", "-preserve-params", "-o", "out.spv"];
                slangc(folder, &[&output, flag.as_slice()].concat())?;
                let shader = Reader::new().relative_to(folder).read("out.spv")?;
                ours.map(|(index, layout)| self.compare_module(layout, &shader, index)).collect()
            }
        })
    }

    fn compare_module(&self, ours: &Layout<'_>, shader: &Shader, index: usize) -> Outcome {
        let elements = self.rules.runtime_array(ours)?;
        let whole = if self.buffer == "StructuredBuffer" { &elements } else { ours };
        Ok(shader.check_layout(self.rules, whole, format!("b{index}").as_str())?)
    }
}

/// Slang drops `row_major` from an array of matrices.
fn make_matrix_arrays_column_major(item: &mut Struct) {
    for (_, ty) in &mut item.fields {
        let (mut ty, mut is_array) = (ty, false);
        while let Type::Array(element, _) = ty {
            (ty, is_array) = (element, true);
        }
        match ty {
            Type::Matrix(matrix) => matrix.row_major &= !is_array,
            Type::Struct(inner) => make_matrix_arrays_column_major(inner),
            _ => {}
        }
    }
}

fn slangc(folder: &Path, arguments: &[&str]) -> Outcome {
    let program = env::var("SLANGC").unwrap_or_else(|_| "slangc".to_owned());
    let run = Command::new(&program).current_dir(folder).arg("in.slang").args(arguments).output();
    let run = run.map_err(|error| {
        format!("cannot run {program}: {error}; set SLANGC to its absolute path")
    })?;
    if !run.status.success() {
        return Err(
            format!("{program}: {}: {}", run.status, String::from_utf8_lossy(&run.stderr)).into()
        );
    }
    Ok(())
}

fn lay_out(rules: RuleSet, ty: &Type) -> Result<&'static Layout<'static>, LayoutError> {
    let layout = match ty {
        Type::Scalar(component) => rules.scalar(*component),
        Type::Vector(component, len) => rules.vector(*component, *len),
        Type::Matrix(matrix) => rules.matrix(*matrix),
        Type::Array(element, Some(len)) => rules.array(lay_out(rules, element)?, *len),
        Type::Array(element, None) => rules.runtime_array(lay_out(rules, element)?),
        Type::Struct(item) => {
            let members = item
                .fields
                .iter()
                .map(|(name, ty)| Ok(Member::new(name.clone().leak(), lay_out(rules, ty)?)));
            rules
                .structure(item.name.clone().leak(), members.collect::<Result<Vec<_>, _>>()?.leak())
        }
    };
    Ok(Box::leak(Box::new(layout?)))
}

fn compare_reflection(ours: &Layout<'_>, theirs: &Value) -> Outcome {
    let expect = |what: &str, ours: u64, theirs: &Value| {
        if theirs.as_u64() == Some(ours) {
            Ok(())
        } else {
            Err(format!("{what} is {ours}, but {theirs} in Slang"))
        }
    };
    match ours.kind {
        Kind::Struct { name, members } => {
            for (index, member) in members.iter().enumerate() {
                let field = &theirs["fields"][index];
                let place = format!("{name}.{}", member.name);
                compare_reflection(member.layout, &field["type"])
                    .map_err(|inner| format!("{place}: {inner}"))?;
                expect(
                    &format!("the offset of {place}"),
                    member.offset,
                    &field["binding"]["offset"],
                )?;
            }
        }
        Kind::Array { element, stride, .. } => {
            compare_reflection(element, &theirs["elementType"])?;
            expect("the stride", stride, &theirs["uniformStride"])?;
        }
        _ => {}
    }
    Ok(expect("the size", ours.size, &theirs["sizes"][0]["value"])?)
}
