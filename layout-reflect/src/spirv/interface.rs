//! The resources and entry points of a module.

use std::collections::HashMap;

use bumpalo::Bump;
use layout_core::layout::Origin;

use super::binary::{Binary, Instruction};
use super::constants::array_length;
use super::index::{self, Index, Target, Variable};
use super::spec::{capability, class, decoration, dim, op};
use super::types::Types;
use super::usage::Usage;
use super::{blocks, dialect};
use crate::bindings::interface::{EntryPoint, Item};
use crate::bindings::resource::{Detail, Image, Texel};
use crate::bindings::vulkan::{Feature, for_indexing};
use crate::bindings::webgpu::{Dimension, SamplerType};
use crate::bindings::{Access, Count, DescriptorType, Indexing, Interface, Resource, format};
use crate::limits::{self, SPIRV_NAME_LENGTH};
use crate::refusal::about;
use crate::{BlockKind, Error};

pub(crate) fn read_interface(bytes: &[u8], interface: &mut Interface) -> Result<(), Error> {
    read(bytes, interface).map_err(|error| error.in_file(&interface.name))
}

fn read(bytes: &[u8], interface: &mut Interface) -> Result<(), Error> {
    let binary = Binary::new(bytes)?;
    let index = Index::new(&binary)?;
    let usage = Usage::new(&index)?;
    let arena = Bump::new();
    let types = Types::new(&arena, &index, Origin::UNKNOWN);
    let mut reader = VariableReader { index: &index, usage: &usage, types };
    let mut items = HashMap::new();
    for (order, variable) in index.variables.iter().enumerate() {
        items.extend(reader.add(variable, interface)?.map(|item| (variable.id, (order, item))));
    }
    let mut work = 0;
    for entry_point in &index.entry_points {
        let Some(stage) = index::stage(entry_point) else { continue };
        let reached = usage.reached_from(entry_point.operand(1)?, &mut work)?;
        let mut uses: Vec<_> = reached.iter().filter_map(|id| items.get(id)).collect();
        uses.sort_by_key(|&&(order, _)| order);
        let uses = uses.into_iter().map(|&(_, item)| item).collect();
        let name = entry_point.string(2, SPIRV_NAME_LENGTH);
        interface.entry_points.push(EntryPoint { name, stage, uses, doubt: None });
    }
    interface.features.extend(usage.capabilities.iter().filter_map(|&declared| feature(declared)));
    interface.give_stages();
    Ok(())
}

struct VariableReader<'a, 'i> {
    index: &'i Index<'i>,
    usage: &'i Usage,
    types: Types<'a, 'i>,
}

impl VariableReader<'_, '_> {
    fn add(
        &mut self,
        variable: &Variable,
        interface: &mut Interface,
    ) -> Result<Option<Item>, Error> {
        let (index, id) = (self.index, Target::id(variable.id));
        let mut name = index.name(variable.id);
        let mut is =
            [decoration::NonWritable, decoration::NonReadable].map(|kind| index.has(id, kind));
        let declared = match blocks::buffer(index, variable)? {
            Some((BlockKind::ShaderRecord, _)) => return Ok(None),
            Some((kind, structure)) => {
                let layout = self.types.block(structure)?;
                let ty = structure.operand(0)?;
                if name.is_empty() {
                    name =
                        dialect::struct_name(dialect::language(index), &index.name(ty)).to_owned();
                }
                if kind == BlockKind::PushConstant {
                    let layout = layout.map_err(|error| error.in_file(&interface.name));
                    return Ok(interface.add_push_block(&name, layout));
                }
                let members = 0..structure.operands_from(1).len() as u32;
                let all_have = |kind| {
                    members.clone().all(|member| index.has(Target::member(ty, member), kind))
                };
                is = [
                    is[0] || all_have(decoration::NonWritable),
                    is[1] || all_have(decoration::NonReadable),
                ];
                let is_uniform = kind == BlockKind::Uniform;
                let ty = if is_uniform {
                    DescriptorType::UniformBuffer
                } else {
                    DescriptorType::StorageBuffer
                };
                Some((ty, Detail::buffer(layout.ok())))
            }
            // A descriptor heap has no type, and no binding.
            None if variable.class == class::UniformConstant && variable.ty != 0 => None,
            None => return Ok(None),
        };
        let resource = self.dimensions(variable).and_then(|(dimensions, element)| {
            let (ty, detail) = declared.map_or_else(|| self.opaque(element, variable.id), Ok)?;
            let count = Count::of(&dimensions)?;
            Ok(Resource {
                name: name.clone(),
                set: index.decoration(id, decoration::DescriptorSet).unwrap_or(0),
                binding: index.decoration(id, decoration::Binding).ok_or_else(|| {
                    Error::new("it has no binding").with_help("give it one in the shader")
                })?,
                ty,
                access: Access::of(ty, is[0], is[1]),
                count,
                indexing: if count == Count::One {
                    Indexing::Constant
                } else {
                    self.usage.indexing(variable.id)
                },
                stages: Vec::new(),
                place: interface.place(0),
                detail,
            })
        });
        match resource {
            Ok(resource) => return Ok(Some(interface.add_resource(resource))),
            Err(error) => {
                let subject = if name.is_empty() {
                    format!("variable %{}", variable.id)
                } else {
                    format!("`{name}`")
                };
                interface.add_fault(about(&subject, &error).in_file(&interface.name));
            }
        }
        Ok(None)
    }

    /// A variable's array lengths, outermost first, and the type inside them.
    fn dimensions(
        &self,
        variable: &Variable,
    ) -> Result<(Vec<Option<u64>>, Instruction<'_>), Error> {
        let mut ty = self.index.definition(variable.ty).ok_or_else(not_a_resource)?;
        let mut dimensions = Vec::new();
        while dimensions.len() < limits::TYPE_DEPTH {
            dimensions.push(match ty.opcode {
                op::TypeArray => Some(array_length(self.index, ty)?.value),
                op::TypeRuntimeArray => None,
                _ => return Ok((dimensions, ty)),
            });
            ty = self.index.operand_of(ty, 1)?;
        }
        Err(limits::too_deep())
    }

    /// Vulkan's table "Shader Resource and Descriptor Type Correspondence".
    fn opaque(
        &self,
        ty: Instruction<'_>,
        variable: u32,
    ) -> Result<(DescriptorType, Detail), Error> {
        let is_compared = self.usage.compared.contains(&variable);
        let image = match ty.opcode {
            op::TypeSampler => {
                let ty = if is_compared { SamplerType::Comparison } else { SamplerType::Filtering };
                return Ok((DescriptorType::Sampler, Detail::Sampler(ty)));
            }
            op::TypeAccelerationStructureKHR => {
                return Ok((
                    DescriptorType::AccelerationStructure,
                    Detail::AccelerationStructure { vertex_return: false },
                ));
            }
            op::TypeSampledImage => self.index.operand_of(ty, 1)?,
            _ => ty,
        };
        let (op::TypeImage, &[_, _, shape, depth, arrayed, samples, sampled, format, ..]) =
            (image.opcode, image.operands)
        else {
            return Err(not_a_resource());
        };
        let descriptor = match (shape, sampled) {
            (dim::DimSubpassData, _) => DescriptorType::InputAttachment,
            (dim::DimBuffer, 1) => DescriptorType::UniformTexelBuffer,
            (dim::DimBuffer, 2) => DescriptorType::StorageTexelBuffer,
            _ if ty.opcode == op::TypeSampledImage => DescriptorType::CombinedImageSampler,
            (_, 1) => DescriptorType::SampledImage,
            (_, 2) => DescriptorType::StorageImage,
            _ => return Err(not_a_resource()),
        };
        let dimension =
            [Dimension::D1, Dimension::D2, Dimension::D3, Dimension::Cube].get(shape as usize);
        let component = self.index.operand_of(image, 1)?;
        let image = Image {
            dimension: dimension.and_then(|dimension| dimension.with_layers(arrayed == 1)),
            texel: match (component.opcode, component.operands) {
                (op::TypeInt, [_, _, 1]) => Texel::Sint,
                (op::TypeInt, _) => Texel::Uint,
                _ if depth == 1 || is_compared => Texel::Depth,
                _ => Texel::Float,
            },
            is_multisampled: samples == 1,
            format: format::from_spirv(format),
            is_sampled: self.usage.sampled.contains(&variable),
            is_atomic: self.usage.atomic.contains(&variable),
        };
        Ok((descriptor, Detail::Image(image)))
    }
}

fn not_a_resource() -> Error {
    Error::new("its type is not one that Vulkan has a descriptor for")
        .with_help("compile the shader for Vulkan, with plain values inside a block")
}

/// Vulkan's table "List of SPIR-V Capabilities and corresponding Vulkan features".
fn feature(declared: u32) -> Option<Feature> {
    use DescriptorType::*;
    let (ty, indexing) = match declared {
        capability::RuntimeDescriptorArray => return Some(Feature::RuntimeDescriptorArray),
        capability::PhysicalStorageBufferAddresses => return Some(Feature::BufferDeviceAddress),
        capability::DescriptorHeapEXT => return Some(Feature::DescriptorHeap),
        capability::UniformBufferArrayDynamicIndexing => (UniformBuffer, Indexing::Dynamic),
        capability::SampledImageArrayDynamicIndexing => (SampledImage, Indexing::Dynamic),
        capability::StorageBufferArrayDynamicIndexing => (StorageBuffer, Indexing::Dynamic),
        capability::StorageImageArrayDynamicIndexing => (StorageImage, Indexing::Dynamic),
        capability::InputAttachmentArrayDynamicIndexing => (InputAttachment, Indexing::Dynamic),
        capability::UniformTexelBufferArrayDynamicIndexing => {
            (UniformTexelBuffer, Indexing::Dynamic)
        }
        capability::StorageTexelBufferArrayDynamicIndexing => {
            (StorageTexelBuffer, Indexing::Dynamic)
        }
        capability::UniformBufferArrayNonUniformIndexing => (UniformBuffer, Indexing::NonUniform),
        capability::SampledImageArrayNonUniformIndexing => (SampledImage, Indexing::NonUniform),
        capability::StorageBufferArrayNonUniformIndexing => (StorageBuffer, Indexing::NonUniform),
        capability::StorageImageArrayNonUniformIndexing => (StorageImage, Indexing::NonUniform),
        capability::InputAttachmentArrayNonUniformIndexing => {
            (InputAttachment, Indexing::NonUniform)
        }
        capability::UniformTexelBufferArrayNonUniformIndexing => {
            (UniformTexelBuffer, Indexing::NonUniform)
        }
        capability::StorageTexelBufferArrayNonUniformIndexing => {
            (StorageTexelBuffer, Indexing::NonUniform)
        }
        _ => return None,
    };
    for_indexing(ty, indexing).last().copied()
}
