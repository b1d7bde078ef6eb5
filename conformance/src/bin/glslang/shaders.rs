//! Random shaders: the testkit's structs as blocks of every kind, with random qualifiers, defaults
//! and spellings of array lengths.

use std::fmt::Write;

use stridewise_core::layout::Language;
use stridewise_reflect::{Error, Reader};
use testkit::{Generator, Options, Struct, Type};

use crate::expressions::{self, pick};

pub struct RandomShader {
    pub source: String,
    /// The name and the declaration of each block.
    pub blocks: Vec<(String, String)>,
}

pub fn random(seed: u64, blocks: usize) -> Result<RandomShader, Error> {
    let preamble = [
        Struct::GLSL_PREAMBLE,
        "#extension GL_EXT_buffer_reference : require\n#extension GL_EXT_ray_tracing : require\n",
        expressions::DEFINITIONS,
    ];
    let mut writer = Writer {
        generator: Generator::new(seed, Options::everything()),
        context: preamble.concat(),
        structs: Vec::new(),
        references: Vec::new(),
        constants: 0,
    };
    let mut shader = RandomShader { source: writer.context.clone(), blocks: Vec::new() };
    let push_constant = writer.generator.below(blocks as u64 - 1) as usize;
    for index in 0..blocks {
        let (storage, qualifier) = match writer.generator.below(5) {
            _ if index == push_constant => ("uniform", "push_constant".to_owned()),
            _ if index == push_constant + 1 => ("buffer", "shaderRecordEXT".to_owned()),
            0 => ("buffer", "buffer_reference".to_owned()),
            1 | 2 => ("uniform", format!("binding = {index}")),
            set => ("buffer", format!("set = {set}, binding = {index}")),
        };
        let (name, declaration) = writer.block(storage, &qualifier)?;
        shader.source += &declaration;
        shader.blocks.push((name, declaration));
    }
    // glslang drops a reference's block unless another block holds it.
    let held: String = writer.references.iter().map(|name| format!("{name} to_{name}; ")).collect();
    _ = write!(
        shader.source,
        "layout(binding = 99) buffer Held {{ int n; {held}}};\nvoid main() {{}}"
    );
    Ok(shader)
}

struct Writer {
    generator: Generator,
    /// All that was written so far, but for the blocks' members.
    context: String,
    structs: Vec<String>,
    references: Vec<String>,
    constants: usize,
}

impl Writer {
    fn one_in(&mut self, count: u64) -> bool {
        self.generator.below(count) == 0
    }

    /// The block's name, and its declaration after what that needs.
    fn block(&mut self, storage: &str, qualifier: &str) -> Result<(String, String), Error> {
        let block = self.generator.block();
        let packings = ["std140", "std430", "scalar"];
        let mut needs = block.glsl_structs();
        if self.one_in(6) {
            let choices = ["std140", "std430", "scalar", "row_major", "column_major"];
            _ = writeln!(needs, "layout({}) {storage};", pick(&mut self.generator, &choices));
        }
        let mut head = qualifier.to_owned();
        let names_packing = !self.one_in(4);
        if names_packing {
            _ = write!(head, ", {}", pick(&mut self.generator, &packings));
        }
        head += pick(&mut self.generator, &["", "", "", ", row_major", ", column_major"]);
        let may_align = names_packing || qualifier == "push_constant";
        if may_align && self.one_in(10) {
            _ = write!(head, ", align = {}", 1 << self.generator.below(7));
        }

        let mut members = Vec::new();
        for (name, ty) in &block.fields {
            let mut qualifiers = String::new();
            if may_align && self.one_in(10) {
                _ = write!(qualifiers, "layout(align = {}) ", 1 << self.generator.below(8));
            }
            if ty.has_row_major() || self.one_in(10) {
                let order = if ty.has_row_major() { "row_major" } else { "column_major" };
                _ = write!(qualifiers, "layout({order}) ");
            }
            members.push(qualifiers + &self.member(name, ty, storage == "buffer", &mut needs));
        }
        self.context += &needs;
        self.structs.extend(block.nested().iter().map(|inner| inner.name.clone()));

        let name = block.name;
        let is_reference = qualifier == "buffer_reference";
        let variable = if is_reference { String::new() } else { name.to_lowercase() };
        let declare = |members: &[String]| {
            format!("layout({head}) {storage} {name} {{\n{}}} {variable};\n", members.concat())
        };
        if self.one_in(3) {
            let natural = declare(&members);
            self.add_offsets(&natural, &name, &mut members)?;
        }
        let declaration = needs + &declare(&members);
        if is_reference {
            _ = writeln!(self.context, "layout(buffer_reference) buffer {name};");
            self.references.push(name.clone());
        }
        Ok((name, declaration))
    }

    fn member(
        &mut self,
        name: &str,
        mut ty: &Type,
        may_be_unsized: bool,
        needs: &mut String,
    ) -> String {
        // An earlier struct gets a second layout this way.
        let earlier = match self.generator.below(12) {
            0 => &self.structs[..],
            1 => &self.references[..],
            _ => &[],
        };
        let base = match earlier.len() as u64 {
            0 => ty.innermost_name(Language::Glsl),
            len => earlier[self.generator.below(len) as usize].clone(),
        };
        let mut dimensions = Vec::new();
        while let Type::Array(element, len) = ty {
            let len = match len {
                None if may_be_unsized => String::new(),
                _ => self.length(len.unwrap_or(2), dimensions.is_empty(), needs),
            };
            dimensions.push(format!("[{len}]"));
            ty = element;
        }
        let on_name = self.generator.below(dimensions.len() as u64 + 1) as usize;
        let (outer, inner) = dimensions.split_at(on_name);
        format!("{base}{} {name}{};\n", inner.concat(), outer.concat())
    }

    fn length(&mut self, len: u64, is_outermost: bool, needs: &mut String) -> String {
        self.constants += 1;
        let (id, expression) = (self.constants, expressions::length(&mut self.generator));
        *needs += &match self.generator.below(5) {
            0 => format!("#define N{id} {expression}\n"),
            1 => format!("const uint N{id} = {expression};\n"),
            2 if is_outermost => format!("layout(constant_id = {id}) const int N{id} = {len};\n"),
            3 => return expression,
            _ => return len.to_string(),
        };
        format!("N{id}")
    }

    /// Moves one member on, or back before the others. Our own layout only suggests offsets that
    /// are free: glslang still says where everything goes.
    fn add_offsets(
        &mut self,
        natural: &str,
        name: &str,
        members: &mut [String],
    ) -> Result<(), Error> {
        let source = [&self.context, natural].concat();
        let shader = Reader::new().read_bytes("natural.rgen", source.as_bytes())?;
        let layout = shader.block(name)?.layout;
        let index = self.generator.below(members.len() as u64) as usize;
        let moved = layout.members()[index];
        let mut offset = moved.layout.align.get() * self.generator.below(4);
        if index > 0 && layout.runtime_array().is_none() && self.one_in(2) {
            members[0]
                .insert_str(0, &format!("layout(offset = {}) ", (layout.size / 256 + 2) * 256));
        } else {
            offset += moved.offset;
        }
        members[index].insert_str(0, &format!("layout(offset = {offset}) "));
        Ok(())
    }
}
