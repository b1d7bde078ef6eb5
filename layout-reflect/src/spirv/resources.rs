//! The resources and entry points of a module.

use std::collections::HashMap;

use stridewise_core::layout::Language;

use super::binary::Instruction;
use super::constants::array_length;
use super::index::{self, Index, Target, Variable};
use super::spec::{capability, class, decoration, dim, op};
use super::usage::Usage;
use super::{blocks, dialect};
use crate::limits::{self, SPIRV_NAME_LENGTH};
use crate::model::resource::{Detail, Image, ImageShape, Place, Texel};
use crate::model::resources::{Capability, EntryPoint, Item, Remark, Resources};
use crate::model::{Module, Placed, texel_format};
use crate::refusal::about;
use crate::{Access, BlockKind, Count, DescriptorType, Error, Indexing, Resource};

pub(super) fn collect(
    index: &Index<'_>,
    language: Language,
    placed: &HashMap<u32, Placed>,
    module: &mut Module<'_>,
) -> Result<(), Error> {
    let usage = Usage::new(index)?;
    let (file, interface) = (module.name, &mut module.resources);
    let reader = VariableReader { index, usage: &usage, placed, file, language };
    let mut items = HashMap::new();
    for (order, variable) in index.variables.iter().enumerate() {
        items.extend(reader.add(variable, interface)?.map(|item| (variable.id, (order, item))));
    }
    let mut work = 0;
    for entry_point in &index.entry_points {
        let Some(stage) = index::stage(entry_point) else { continue };
        let function = entry_point.operand(1)?;
        let reached = usage.reached_from(function, &mut work)?;
        let resource = |id| items.get(&id)?.1.resource();
        let pairs = usage.samplings(reached.iter().copied().chain([function]), &mut work)?;
        let pairs =
            pairs.into_iter().filter_map(|[image, sampler]| resource(image).zip(resource(sampler)));
        let mut uses: Vec<_> = reached.iter().filter_map(|id| items.get(id)).collect();
        uses.sort_by_key(|&&(order, _)| order);
        let uses = uses.into_iter().map(|&(_, item)| item).collect();
        let name = entry_point.string(2, SPIRV_NAME_LENGTH);
        interface.entry_points.push(EntryPoint {
            name,
            stage,
            uses,
            samplings: pairs.collect(),
            doubt: None,
        });
    }
    interface
        .capabilities
        .extend(usage.capabilities.iter().filter_map(|&declared| needs(declared)));
    interface.give_stages();
    Ok(())
}

struct VariableReader<'i> {
    index: &'i Index<'i>,
    usage: &'i Usage,
    placed: &'i HashMap<u32, Placed>,
    file: &'i str,
    language: Language,
}

impl VariableReader<'_> {
    fn add(&self, variable: &Variable, interface: &mut Resources) -> Result<Option<Item>, Error> {
        let (index, id) = (self.index, Target::id(variable.id));
        let mut name = index.name(variable.id);
        let mut is =
            [decoration::NonWritable, decoration::NonReadable].map(|kind| index.has(id, kind));
        let block = self.placed.get(&variable.id);
        let declared = match blocks::buffer(index, variable)? {
            Some((BlockKind::ShaderRecord, _)) => return Ok(None),
            Some((kind, structure)) => {
                let ty = structure.operand(0)?;
                if name.is_empty() {
                    name = dialect::struct_name(self.language, &index.name(ty)).to_owned();
                }
                if kind == BlockKind::PushConstant {
                    return Ok(block.and_then(|block| interface.add_push_block(&name, block)));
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
                Some((ty, Detail::Buffer))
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
                block: block.and_then(|block| block.as_ref().ok().copied()),
                place: Place { file: self.file.to_owned(), line: 0 },
                detail,
            })
        });
        match resource {
            Ok(resource) => {
                self.note(variable, &resource, interface);
                return Ok(Some(interface.add_resource(resource)));
            }
            Err(error) => {
                let subject = if name.is_empty() {
                    format!("variable %{}", variable.id)
                } else {
                    format!("`{name}`")
                };
                interface.add_fault(about(&subject, &error).in_file(self.file));
            }
        }
        Ok(None)
    }

    fn note(&self, variable: &Variable, resource: &Resource, interface: &mut Resources) {
        let Resource { set, binding, detail, access, .. } = *resource;
        if detail == (Detail::Sampler { is_comparison: true })
            && self.usage.plain.contains(&variable.id)
        {
            interface.remarks.insert((set, binding, Remark::SometimesCompares));
        }
        if variable.class == class::StorageBuffer
            && access == Access::Read
            && !self.index.has(Target::id(variable.id), decoration::NonWritable)
        {
            interface.remarks.insert((set, binding, Remark::OnlyMembersAreReadOnly));
        }
        if variable.class == class::Uniform && resource.ty == DescriptorType::StorageBuffer {
            interface.capabilities.push(Capability::StorageAsUniform);
        }
        let has =
            |kind| detail == Detail::Buffer && self.usage.memory.contains(&[variable.id, kind]);
        interface.capabilities.extend(has(decoration::Coherent).then_some(Capability::Coherent));
        interface.capabilities.extend(has(decoration::Volatile).then_some(Capability::Volatile));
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
                return Ok((
                    DescriptorType::Sampler,
                    Detail::Sampler { is_comparison: is_compared },
                ));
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
        let shapes = [ImageShape::D1, ImageShape::D2, ImageShape::D3, ImageShape::Cube];
        let component = self.index.operand_of(image, 1)?;
        let image = Image {
            shape: shapes.get(shape as usize).copied().unwrap_or(ImageShape::Other),
            is_arrayed: arrayed == 1,
            texel: match (component.opcode, component.operands) {
                (op::TypeInt, [_, _, 1]) => Texel::Sint,
                (op::TypeInt, _) => Texel::Uint,
                _ if depth == 1 || is_compared => Texel::Depth,
                _ => Texel::Float,
            },
            is_multisampled: samples == 1,
            format: texel_format::from_spirv(format),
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

/// The capabilities that bear on resources.
fn needs(declared: u32) -> Option<Capability> {
    use BlockKind::{PushConstant, Storage, Uniform};
    Some(match declared {
        capability::RuntimeDescriptorArray => Capability::UnboundedArrays,
        capability::PhysicalStorageBufferAddresses => Capability::DeviceAddresses,
        capability::DescriptorHeapEXT => Capability::DescriptorHeap,
        capability::RayQueryKHR => Capability::RayQueries,
        capability::Int64ImageEXT => Capability::Int64Images,
        capability::ImageCubeArray | capability::SampledCubeArray => Capability::CubeArrays,
        capability::StorageImageMultisample | capability::ImageMSArray => {
            Capability::MultisampledStorage
        }
        capability::StorageImageReadWithoutFormat => Capability::ReadsWithoutFormat,
        capability::StorageImageWriteWithoutFormat => Capability::WritesWithoutFormat,
        capability::StorageBuffer8BitAccess => Capability::Bytes(Storage),
        capability::UniformAndStorageBuffer8BitAccess => Capability::Bytes(Uniform),
        capability::StoragePushConstant8 => Capability::Bytes(PushConstant),
        capability::StorageBuffer16BitAccess => Capability::Halves(Storage),
        capability::UniformAndStorageBuffer16BitAccess => Capability::Halves(Uniform),
        capability::StoragePushConstant16 => Capability::Halves(PushConstant),
        _ => return indexing(declared),
    })
}

fn indexing(declared: u32) -> Option<Capability> {
    use DescriptorType::*;
    let (ty, indexing) = match declared {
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
    Some(Capability::Indexing(ty, indexing))
}
