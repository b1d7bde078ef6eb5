//! Writes the random blocks as Rust structs that derive their layouts.

#[path = "src/blocks.rs"]
mod blocks;

use std::path::Path;
use std::{env, fs, io};

const DERIVES: &str = "#[derive(Std140, Std430, Scalar)]\n#[layout(no_mirror)]";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let (mut source, mut codecs) = (String::new(), String::new());
    for block in blocks::blocks() {
        let outer = &block.declaration;
        for line in outer.rust_structs(DERIVES).split_inclusive('\n') {
            let is_address = block.has_addresses && !line.contains("#[layout(vector)]");
            source += &line.replace("u64", if is_address { "DeviceAddress" } else { "u64" });
        }
        for item in outer.nested().into_iter().chain([outer]) {
            let fields: Vec<_> = item.fields.iter().map(|(name, _)| name.as_str()).collect();
            source += &format!("numbers_of!({} {{ {} }});\n", item.name, fields.join(", "));
        }
        codecs += &format!("    Codec::all::<{}>(),\n", outer.name);
    }
    source += &format!("pub const CODECS: &[[Codec; 3]] = &[\n{codecs}];\n");
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("structs.rs"), source)
}
