//! The most that a reader takes. Each limit is far above any real shader, and input past one gets
//! an error that names it.

use std::path::Path;

use stridewise_core::layout::{Kind, Layout};

use crate::Error;

/// Bytes in one file.
pub const FILE_SIZE: u64 = 16 << 20;
/// Levels of structs and array dimensions inside one another.
pub const TYPE_DEPTH: usize = 32;
/// Members of one block, counting those of a nested struct once for each use.
pub const MEMBERS: u64 = 65_536;
/// Bytes in one block, before its runtime array.
pub const BLOCK_SIZE: u64 = 1 << 40;
/// Layout decorations, global variables or entry points in one SPIR-V module.
pub const SPIRV_DECLARATIONS: usize = 100_000;
/// Bytes of a name in SPIR-V that are read. The rest is left out.
pub const SPIRV_NAME_LENGTH: usize = 512;
/// Structs, variables, constants and functions in one WGSL shader and its modules.
pub const WGSL_DECLARATIONS: usize = 65_536;
/// Searches for a file or module in one WGSL shader and its modules, whether they find it or not.
pub const WGSL_IMPORTS: usize = 16_384;
/// Defines in one WGSL module, and again entries in one list of `stridewise.toml`.
pub const DEFINES: usize = 4096;
/// Variants in `stridewise.toml`.
pub const VARIANTS: usize = 256;
/// Bytes in `stridewise.toml`, `wesl.toml` or one of cargo's files.
pub const TOML_SIZE: usize = 3 << 20;
/// Files and folders that are searched, below one folder, for a module or a crate.
pub const FOLDER_ENTRIES: usize = 200_000;
/// Calls and uses of variables that the entry points of one shader reach, all together.
pub const ENTRY_POINT_USES: usize = 1_000_000;
/// Resources in one GLSL shader whose bindings are read.
pub const RESOURCES: usize = 65_536;
/// Descriptor sets in one pipeline layout. Devices have 4 to 32.
pub const DESCRIPTOR_SETS: u32 = 256;
/// Bytes of text in a shader and its includes or modules, counting a file each time that it is pasted.
pub const SOURCE_SIZE: usize = FILE_SIZE as usize;
/// Levels of pasted files inside one another.
pub const INCLUDE_DEPTH: usize = 64;
/// Files that one shader pastes, and again modules that it opens.
pub const INCLUDES: usize = 4096;
/// Tokens in one shader, and again tokens that GLSL's macros take and produce.
pub const TOKENS: usize = 1 << 20;
/// Bytes in one name or number, which is also glslang's limit.
pub const TOKEN_LENGTH: usize = 1024;
/// Parameters of one GLSL macro.
pub const MACRO_PARAMETERS: usize = 128;
/// Levels of brackets, operators, conditionals, macro arguments or WGSL declarations inside one another.
pub const NESTING: usize = 128;
/// Blocks in one GLSL shader.
pub const BLOCKS: usize = 4096;
/// Members and array dimensions in all blocks of one shader, counted as for [`MEMBERS`].
pub const SHADER_MEMBERS: u64 = 1 << 19;
/// Elements of the arrays among all constants of one shader, at every depth.
pub const CONSTANT_ELEMENTS: u64 = 1 << 20;
/// Locations that one vertex input takes. Devices have 16 to 64 in all.
pub const LOCATIONS: u64 = 64;

pub(crate) fn check_file_size(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() as u64 > FILE_SIZE {
        let message = format!("the file is larger than the limit of {} MiB", FILE_SIZE >> 20);
        return Err(Error::new(message).in_file(path.display().to_string()));
    }
    Ok(())
}

/// Refuses a block that is too deep, too large or has too many members. Whatever walks a block
/// afterwards may rely on that.
pub(crate) fn check_block(block: &Layout<'_>) -> Result<(), Error> {
    check_block_size(block)?;
    count_members(block, 0, &mut 0)
}

pub(crate) fn check_block_size(block: &Layout<'_>) -> Result<(), Error> {
    if block.size > BLOCK_SIZE {
        let size = block.size;
        return Err(Error::new(format!(
            "the block takes {size} bytes, past the limit of {BLOCK_SIZE}"
        )));
    }
    Ok(())
}

pub(crate) fn check_shader_members(count: u64) -> Result<(), Error> {
    if count > SHADER_MEMBERS {
        let message = format!("the blocks have more members than the limit of {SHADER_MEMBERS}");
        return Err(Error::new(message));
    }
    Ok(())
}

pub(crate) fn too_deep() -> Error {
    Error::new(format!("structs and arrays nest deeper than the limit of {TYPE_DEPTH}"))
}

pub(crate) fn too_many_members() -> Error {
    Error::new(format!("the block has more members than the limit of {MEMBERS}"))
}

fn count_members(layout: &Layout<'_>, depth: usize, count: &mut u64) -> Result<(), Error> {
    if depth > TYPE_DEPTH {
        return Err(too_deep());
    }
    if let Kind::Array { element, .. } = layout.kind {
        return count_members(element, depth + 1, count);
    }
    *count += layout.members().len() as u64;
    if *count > MEMBERS {
        return Err(too_many_members());
    }
    layout.members().iter().try_for_each(|member| count_members(member.layout, depth + 1, count))
}
