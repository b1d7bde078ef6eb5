//! Writes seeded random structs under every rule set, each with its GLSL, for `random.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

// By path, because `cargo package --workspace` refuses an unpublished build-dependency.
#[allow(dead_code)]
#[path = "../../testkit/src/lib.rs"]
mod testkit;

use stridewise_core::layout::RuleSet;
use testkit::{Component, Generator, Options, Struct};

const BLOCKS_PER_RULE_SET: usize = 16;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut rust = String::new();
    for (seed, rules) in (0..).zip(RuleSet::ALL) {
        let mut options = Options::everything();
        options.components.retain(|&component: &Component| rules.scalar(component).is_ok());
        options.row_major = rules != RuleSet::Metal;
        let (name, derive) = (rules.name(), rules.derive_name());
        let (mut items, mut calls) = (String::new(), String::new());
        for block in Generator::new(seed, options).take(BLOCKS_PER_RULE_SET) {
            items += &block.rust_structs(&format!("#[derive({derive})] #[layout(no_mirror)]"));
            for item in block.nested().into_iter().chain([&block]) {
                let fields: Vec<_> = item.fields.iter().map(|(name, _)| name.as_str()).collect();
                writeln!(items, "json_of!({} {{ {} }});", item.name, fields.join(", "))?;
            }
            // GLSL cannot name the other two, so the test lays its block out again.
            let is_glsl = !matches!(rules, RuleSet::Cbuffer | RuleSet::Metal);
            let head = format!("layout({}) buffer", if is_glsl { name } else { "std430" });
            let glsl = Struct::GLSL_PREAMBLE.to_owned() + &block.glsl_block(&head);
            writeln!(calls, "check::<{derive}, {}>({glsl:?});", block.name)?;
        }
        writeln!(rust, "mod {name} {{ use super::*; {items} #[test] fn agrees() {{ {calls} }} }}")?;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(folder.join("random.rs"), rust)?)
}
