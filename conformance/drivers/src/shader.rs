//! The GLSL that visits every member of some blocks. glslang alone decides the offsets.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use testkit::{Struct, Type};

use crate::blocks::{Block, MAX_NUMBERS};

/// The 64-bit words that one workgroup owns in binding 0, after the first word of all.
pub const PAGE: usize = 1 + 2 * MAX_NUMBERS;

/// Workgroup `i` reports block `i` at binding `1 + 2i`, and fills a twin at binding `2 + 2i`. The
/// first of the two is a uniform block where the flag says so.
pub fn source(packing: &str, blocks: &[(&Block, bool)]) -> String {
    let mut text = Struct::GLSL_PREAMBLE.to_owned() + include_str!("prelude.glsl");
    let mut cases = String::new();
    for (index, &(block, is_uniform)) in blocks.iter().enumerate() {
        let source = &block.declaration;
        let target = Struct { name: format!("{}_target", source.name), ..source.clone() };
        let head = |binding, kind| format!("layout({packing}, binding = {binding}) {kind}");
        let kind = if is_uniform { "uniform" } else { "buffer" };
        let declarations = source.glsl_block(&head(1 + 2 * index, kind))
            + &target.glsl_block(&head(2 + 2 * index, "buffer"))[source.glsl_structs().len()..];
        text += &declarations
            .replace("uint64_t", if block.has_addresses { "Address" } else { "uint64_t" });

        let length = match source.fields.last() {
            Some((name, Type::Array(_, None))) => format!("{}.{name}.length()", variable(source)),
            _ => "0".to_owned(),
        };
        cases += &format!(
            "case {index}:\nreport({length});\nif (visit_members != 0) {{\n{}{}}}\nbreak;\n",
            visit_fields("report", &variable(source), source, 0),
            visit_fields("fetch", &variable(&target), &target, 0),
        );
    }
    text + &format!(
        "void main() {{\nat = gl_WorkGroupID.x * {PAGE};\nswitch (gl_WorkGroupID.x) {{\n{cases}}}\n}}\n"
    )
}

fn variable(block: &Struct) -> String {
    block.name.to_lowercase()
}

fn visit_fields(function: &str, path: &str, item: &Struct, depth: usize) -> String {
    let field = |(name, ty): &(String, Type)| visit(function, &format!("{path}.{name}"), ty, depth);
    item.fields.iter().map(field).collect()
}

/// Calls `function` on each scalar. Loops that stay rolled keep the driver's compiler quick.
fn visit(function: &str, path: &str, ty: &Type, depth: usize) -> String {
    let element = match ty {
        Type::Scalar(_) => return format!("{function}({path});\n"),
        Type::Struct(inner) => return visit_fields(function, path, inner, depth),
        Type::Vector(component, _) => &Type::Scalar(*component),
        Type::Matrix(matrix) => &Type::Vector(matrix.component, matrix.rows),
        Type::Array(element, _) => element,
    };
    let i = format!("i{depth}");
    let body = visit(function, &format!("{path}[{i}]"), element, depth + 1);
    format!("[[dont_unroll]] for (int {i} = 0; {i} < {path}.length(); {i}++) {{\n{body}}}\n")
}

pub fn compile(source: &str, folder: &Path) -> Result<Vec<u32>> {
    let input = folder.join("blocks.comp");
    fs::write(&input, source)?;
    harness::glslang(&input, "vulkan1.2")?
        .map_err(|log| anyhow!("glslang refused:\n{source}\n{log}"))
}
