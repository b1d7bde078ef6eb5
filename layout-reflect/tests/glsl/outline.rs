//! A block as text, with all that both GLSL source and its SPIR-V show. The conformance suite
//! shares this file.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use stridewise_core::layout::{Kind, Language, Layout};
use stridewise_reflect::{Block, Shader};

/// The shaders in `folder`, by name.
pub fn shaders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the fixtures are there");
    let paths = entries.map(|entry| entry.expect("the folder can be read").path());
    let mut files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// The file's name, then its blocks by name.
pub fn of_shader(path: &Path, shader: &Shader) -> String {
    let mut blocks: Vec<_> = shader.blocks().iter().map(of_block).collect();
    blocks.sort();
    blocks.extend(shader.refused().iter().map(|block| format!("{}\n", block.error)));
    format!("# {}\n{}\n", path.file_name().unwrap_or_default().display(), blocks.concat())
}

/// A line for the block, and one for each member: `name type @offset [length × stride]`.
pub fn of_block(block: &Block<'_>) -> String {
    let (set, binding) = (block.set.unwrap_or(0), block.binding.unwrap_or(0));
    let mut text = format!("{} {} {set}:{binding}\n", block.name, block.kind.name());
    write_members(&mut text, block.layout, 2);
    text
}

fn write_members(text: &mut String, layout: &Layout<'_>, indent: usize) {
    for member in layout.members() {
        // SPIR-V stores a `bool` as a `uint`.
        let name = member.layout.innermost().type_name(Language::Glsl).to_string();
        let name = name.replace("bool", "uint").replace("bvec", "uvec");
        _ = write!(text, "{:indent$}{} {name} @{}", "", member.name, member.offset);
        let mut inner = member.layout;
        while let Kind::Array { element, len, stride } = inner.kind {
            _ = write!(text, " [{} × {stride}]", len.map_or("n".to_owned(), |len| len.to_string()));
            inner = element;
        }
        if let Kind::Matrix { matrix, stride } = inner.kind {
            _ = write!(text, " {} of {stride}", if matrix.row_major { "rows" } else { "columns" });
        }
        text.push('\n');
        write_members(text, inner, indent + 2);
    }
}
