//! Finds a module's blocks: its buffer variables, then what their pointers lead to.

use std::collections::{HashMap, HashSet};

use bumpalo::Bump;
use stridewise_core::layout::{Language, Origin};

use super::alignments;
use super::binary::Instruction;
use super::dialect::{self, Dialect};
use super::index::{Index, Target, Variable};
use super::lengths::{self, LengthQueries};
use super::rules::Fitter;
use super::spec::{class, decoration, op};
use super::steps::Steps;
use super::types::Types;
use crate::model::{Module, Placed};
use crate::{Block, BlockKind, Error, Pointee, RefusedBlock, limits};

/// Gives the block of each buffer variable, by the variable's id.
pub(super) fn collect<'a>(
    arena: &'a Bump,
    index: &Index<'_>,
    dialect: Dialect,
    module: &mut Module<'a>,
) -> Result<HashMap<u32, Placed>, Error> {
    let origin = Origin { file: module.name, line: 0 };
    let types = Types::new(arena, index, dialect, origin);
    let queries = LengthQueries::new(index)?;
    let (fitter, steps) = (Fitter::new(arena), Steps::new(index)?);
    let mut collector =
        Collector { arena, index, dialect, fitter, steps, types, queries, origin, module };
    let mut placed = HashMap::new();
    for variable in &index.variables {
        if let Some((kind, structure)) = buffer(index, variable)? {
            placed.insert(variable.id, collector.add(kind, structure, variable.id)?);
        }
    }
    let mut seen = HashSet::new();
    for heap_buffer in index.heap_buffers.iter().filter(|item| seen.insert((item.class, item.ty))) {
        if let Some((kind, structure)) = buffer(index, heap_buffer)? {
            _ = collector.add(kind, structure, heap_buffer.id)?;
        }
    }
    collector.add_pointees()?;
    Ok(placed)
}

/// The kind and struct of a variable that is a buffer, or an array of buffers.
pub(super) fn buffer<'b>(
    index: &Index<'b>,
    variable: &Variable,
) -> Result<Option<(BlockKind, Instruction<'b>)>, Error> {
    let kind = match variable.class {
        class::Uniform => BlockKind::Uniform,
        class::StorageBuffer => BlockKind::Storage,
        class::PushConstant => BlockKind::PushConstant,
        class::ShaderRecordBufferKHR => BlockKind::ShaderRecord,
        _ => return Ok(None),
    };
    let mut ty = index.definition(variable.ty);
    for _ in 0..limits::TYPE_DEPTH {
        match ty {
            Some(array @ Instruction { opcode: op::TypeArray | op::TypeRuntimeArray, .. }) => {
                ty = Some(index.operand_of(array, 1)?);
            }
            Some(structure @ Instruction { opcode: op::TypeStruct, .. }) => {
                // Before SPIR-V 1.3, this was the only way to declare a storage buffer.
                let is_storage =
                    index.has(Target::id(structure.operand(0)?), decoration::BufferBlock);
                return Ok(Some((if is_storage { BlockKind::Storage } else { kind }, structure)));
            }
            _ => {
                return Err(super::binary::damaged(format!(
                    "buffer %{} is not a struct",
                    variable.id
                )));
            }
        }
    }
    Err(limits::too_deep())
}

struct Collector<'a, 'i, 'm> {
    arena: &'a Bump,
    index: &'i Index<'i>,
    dialect: Dialect,
    fitter: Fitter<'a>,
    steps: Steps,
    types: Types<'a, 'i>,
    queries: LengthQueries,
    origin: Origin<'a>,
    module: &'m mut Module<'a>,
}

impl<'a> Collector<'a, '_, '_> {
    fn add(
        &mut self,
        kind: BlockKind,
        ty: Instruction<'_>,
        variable: u32,
    ) -> Result<Placed, Error> {
        let block = self.read(kind, ty, Some(variable), None)?;
        Ok(self.module.add_block(block))
    }

    fn read(
        &mut self,
        kind: BlockKind,
        ty: Instruction<'_>,
        id: Option<u32>,
        stride: Option<u32>,
    ) -> Result<Result<Block<'a>, RefusedBlock<'a>>, Error> {
        let (index, language) = (self.index, self.dialect.compiler);
        let decoration = |kind| index.decoration(Target::id(id?), kind);
        let (set, binding) =
            (decoration(decoration::DescriptorSet), decoration(decoration::Binding));
        let variable: &str = self.arena.alloc_str(&id.map(|id| index.name(id)).unwrap_or_default());
        let length_is_queried = id.map_or(Some(false), |id| self.queries.is_queried(id));
        let layout = self.types.block(ty)?;
        let (name, layout) = match layout {
            Ok(layout) => match dialect::block(language, layout, variable) {
                (name, _) if kind == BlockKind::Uniform && length_is_queried == Some(true) => {
                    (name, Err(lengths::on_uniform_buffer(name)))
                }
                (name, layout) => (name, Ok(layout)),
            },
            Err(error) => {
                let name = self.arena.alloc_str(&index.name(ty.operand(0)?));
                (dialect::struct_name(language, name), Err(error))
            }
        };
        let variable = Some(variable).filter(|name| !name.is_empty());
        let sized = layout.and_then(|layout| {
            let stride = match stride {
                _ if layout.runtime_array().is_some() || kind != BlockKind::BufferReference => None,
                Some(stride) => Some(stride.into()),
                None => self.steps.of(ty.operand(0)?, name, layout)?,
            };
            Ok((
                self.fitter.fit(layout, kind, stride.is_some() && language == Language::Slang),
                stride,
            ))
        });
        Ok(match sized {
            Ok((layout, stride)) => Ok(Block {
                name,
                variable,
                kind,
                rules: None,
                rules_are_default: false,
                set,
                binding,
                layout,
                stride,
                length_is_queried: length_is_queried
                    .or(layout.runtime_array().is_none().then_some(false)),
                origin: self.origin,
            }),
            Err(error) => {
                let error = error.in_file(self.origin.file);
                Err(RefusedBlock { name, variable, set, binding, error })
            }
        })
    }

    /// Access chains have pointer types too, to each struct on their way. Those are not blocks.
    fn add_pointees(&mut self) -> Result<(), Error> {
        let index = self.index;
        let to_blocks = index.physical_pointers.iter().filter(|&&pointer| {
            let pointee = index.physical_pointee(pointer);
            pointee.is_some_and(|id| index.has(Target::id(id), decoration::Block))
        });
        self.types.pointers.extend(to_blocks.chain(&index.cast_types));
        if self.types.pointers.is_empty() {
            return Ok(());
        }
        let alignments = alignments::by_pointer_type(index)?;
        let (mut seen, mut listed) = (HashSet::new(), HashSet::new());
        let mut next = 0;
        while let Some(&pointer) = self.types.pointers.get(next) {
            next += 1;
            let Some(id) = index.physical_pointee(pointer).filter(|_| seen.insert(pointer)) else {
                continue;
            };
            let Some(ty) = index.definition(id) else { continue };
            let stride = index.decoration(Target::id(pointer), decoration::ArrayStride);
            let block = self.read(BlockKind::BufferReference, ty, None, stride)?;
            let target = block.clone().map_err(|refused| refused.error);
            let pointee = Pointee::new(target, alignments.get(&pointer).copied().unwrap_or(1));
            // A bare value has no name to be chosen by.
            if ty.opcode == op::TypeStruct && pointee.bare().is_none() && listed.insert(id) {
                _ = self.module.add_block(block);
            }
            self.module.pointees.insert(self.types.key(pointer), pointee);
        }
        Ok(())
    }
}
