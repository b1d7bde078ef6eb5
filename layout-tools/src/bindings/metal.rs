//! Metal's buffer, texture and sampler indices, as SPIRV-Cross assigns them by default.
//!
//! Each entry point counts from 0 in each of the three tables, over the resources that it uses, in
//! the order of their variables in the SPIR-V. A sized array takes one index for each element. An
//! unbounded array takes one buffer index, for an argument buffer.

use std::collections::HashMap;

use stridewise_reflect::__private::{EntryPoint, Item};
use stridewise_reflect::{Count, DescriptorType, Error, Interface, Resource, Stage};

use super::binding::check_is_not_external;
use super::merge::Bindings;
use super::options::Options;

/// The arguments of one entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The shader's path as messages show it.
    pub shader: String,
    /// The entry point's name in that shader.
    pub name: String,
    /// The entry point's stage.
    pub stage: Stage,
    /// By table, then by index.
    pub arguments: Vec<Argument>,
}

/// One `[[buffer(n)]]`, `[[texture(n)]]` or `[[sampler(n)]]`. A combined image sampler is two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// The resource's name.
    pub name: String,
    /// Its set and binding in the shader. Push constants have none.
    pub binding: Option<(u32, u32)>,
    /// The table that `index` is in.
    pub table: Table,
    /// The first of its indices.
    pub index: u32,
    /// How many indices it takes.
    pub count: u32,
    /// What the buffer holds, if the resource is an unbounded array.
    pub argument_buffer: Option<ArgumentBuffer>,
}

/// One of Metal's argument tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Table {
    /// Buffers, push constants, acceleration structures and argument buffers.
    Buffer,
    /// Images, texel buffers and input attachments.
    Texture,
    /// Samplers.
    Sampler,
}

impl Table {
    /// The attribute's name: `buffer`.
    pub fn name(self) -> &'static str {
        ["buffer", "texture", "sampler"][self as usize]
    }

    /// The entries that the most capable GPUs have, from the Metal feature set tables.
    fn capacity(self) -> u32 {
        [31, 128, 16][self as usize]
    }
}

/// A tier 2 argument buffer: an array of `MTLResourceID`s, or of `gpuAddress`es for buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArgumentBuffer {
    /// The kind of each entry.
    pub holds: Table,
    /// The array's cap.
    pub capacity: u32,
}

impl ArgumentBuffer {
    /// The size and alignment of an entry, from macOS 13 and iOS 16.
    pub const BYTES_PER_DESCRIPTOR: u64 = 8;

    /// The bytes of a buffer with `entries` descriptors.
    pub const fn size_for(entries: u32) -> u64 {
        Self::offset_of(entries)
    }

    /// Where descriptor `index` is written.
    pub const fn offset_of(index: u32) -> u64 {
        index as u64 * Self::BYTES_PER_DESCRIPTOR
    }
}

impl Bindings {
    /// The Metal arguments of each entry point.
    pub fn metal(&self, options: &Options) -> Result<Vec<Function>, Error> {
        options.check_against(self)?;
        let mut functions = Vec::new();
        for interface in &self.interfaces {
            for entry_point in &interface.parts().entry_points {
                functions.push(self.function(interface, entry_point, options)?);
            }
        }
        Ok(functions)
    }

    fn function(
        &self,
        interface: &Interface,
        entry_point: &EntryPoint,
        options: &Options,
    ) -> Result<Function, Error> {
        if let Some(doubt) = &entry_point.doubt {
            return Err(doubt.clone());
        }
        let mut tables = Tables::default();
        for item in &entry_point.uses {
            let outcome = match *item {
                Item::PushBlock(at) => {
                    tables.add_push_block(&interface.parts().push_blocks[at].name)
                }
                Item::Resource(at) => {
                    let resource = &interface.resources()[at];
                    check_is_not_external(resource, "Metal")?;
                    let binding = self.binding(resource.set, resource.binding);
                    let capacity = binding.map_or(Ok(0), |binding| options.count(binding))?;
                    tables.add_resource(resource, capacity)
                }
            };
            outcome.map_err(|error| error.in_file(interface.name()))?;
        }
        check_reserved(interface, entry_point, tables.next[Table::Buffer as usize])?;
        let mut arguments = tables.arguments;
        arguments.sort_by_key(|argument| (argument.table, argument.index));
        let EntryPoint { name, stage, .. } = entry_point;
        Ok(Function {
            shader: interface.name().to_owned(),
            name: name.clone(),
            stage: *stage,
            arguments,
        })
    }
}

/// SPIRV-Cross puts buffers of its own at fixed indices, whatever else is there.
fn check_reserved(
    interface: &Interface,
    entry_point: &EntryPoint,
    buffers: u32,
) -> Result<(), Error> {
    let may_ask_length = |item: &Item| {
        let Item::Resource(at) = *item else { return false };
        interface.shader().block_of(&interface.resources()[at]).is_some_and(|block| {
            block.layout.runtime_array().is_some() && block.length_is_queried != Some(false)
        })
    };
    let (first, holds) = if entry_point.uses.iter().any(may_ask_length) {
        (25, "the sizes for `.length()`")
    } else if entry_point.stage == Stage::TessellationControl {
        (26, "the tessellation factors")
    } else {
        return Ok(());
    };
    if buffers <= first {
        return Ok(());
    }
    let name = &entry_point.name;
    Err(Error::new(format!(
        "`{name}` has {buffers} buffers, but SPIRV-Cross keeps index {first} for {holds}"
    ))
    .in_file(interface.name())
    .with_help("declare the largest arrays unbounded, which makes each an argument buffer"))
}

#[derive(Default)]
struct Tables {
    next: [u32; 3],
    /// Buffers and unbounded arrays on one binding are one argument, cast to each type.
    shared: HashMap<(u32, u32), u32>,
    arguments: Vec<Argument>,
}

impl Tables {
    fn add_push_block(&mut self, name: &str) -> Result<(), Error> {
        let (table, count) = (Table::Buffer, 1);
        let index = self.take(name, table, count)?;
        self.arguments.push(Argument {
            name: name.to_owned(),
            binding: None,
            table,
            index,
            count,
            argument_buffer: None,
        });
        Ok(())
    }

    fn add_resource(&mut self, resource: &Resource, capacity: u32) -> Result<(), Error> {
        use DescriptorType::*;
        let kinds: &[Table] = match resource.ty {
            UniformBuffer | StorageBuffer | AccelerationStructure => &[Table::Buffer],
            Sampler => &[Table::Sampler],
            CombinedImageSampler => &[Table::Texture, Table::Sampler],
            _ => &[Table::Texture],
        };
        let binding = (resource.set, resource.binding);
        let is_unbounded = resource.count == Count::Unbounded;
        let is_shared = kinds.len() == 1 && (is_unbounded || resource.ty.is_buffer());
        for &holds in kinds {
            let argument_buffer = is_unbounded.then_some(ArgumentBuffer { holds, capacity });
            let table = if is_unbounded { Table::Buffer } else { holds };
            let count = resource.count.get().unwrap_or(1);
            let index = match self.shared.get(&binding) {
                Some(&index) if is_shared => index,
                _ => self.take(&resource.name, table, count)?,
            };
            if is_shared {
                self.shared.insert(binding, index);
            }
            let (name, binding) = (resource.name.clone(), Some(binding));
            self.arguments.push(Argument { name, binding, table, index, count, argument_buffer });
        }
        Ok(())
    }

    fn take(&mut self, name: &str, table: Table, count: u32) -> Result<u32, Error> {
        let index = self.next[table as usize];
        let (end, capacity) = (index.saturating_add(count), table.capacity());
        if end > capacity {
            let table = table.name();
            return Err(Error::new(format!("`{name}` takes the stage to {end} {table}s, but Metal has {capacity} indices for them"))
                .with_help("declare the largest arrays unbounded, which makes each an argument buffer"));
        }
        self.next[table as usize] = end;
        Ok(index)
    }
}
