//! The resources of a shader.

use std::path::Path;

use bumpalo::Bump;

use super::dialect::Dialect;
use super::fault::{Fault, Outcome};
use super::offsets::Placer;
use super::source::Sources;
use super::syntax::{Memory, Type, Unit, Variable};
use super::usage::Usage;
use crate::bindings::interface::{EntryPoint, Item};
use crate::bindings::resource::{Detail, Image, Place, Texel};
use crate::bindings::vulkan::{Feature, for_indexing};
use crate::bindings::webgpu::{Dimension, SamplerType};
use crate::bindings::{Access, Count, DescriptorType, Interface, Resource, format};
use crate::limits::RESOURCES;
use crate::{BlockKind, Error, Reader};

pub(crate) fn read_interface(
    reader: &Reader,
    path: &Path,
    bytes: &[u8],
    interface: &mut Interface,
) -> Result<(), Error> {
    super::with_unit(reader, path, bytes, &mut |sources, unit, dialect| {
        collect(sources, unit, dialect, interface);
    })
}

fn collect<'s>(
    sources: &Sources<'_>,
    unit: &Unit<'s>,
    dialect: &Dialect<'_>,
    interface: &mut Interface,
) {
    let arena = Bump::new();
    let usage = Usage::new(unit);
    let placer = Placer::new(&arena, sources, unit);
    let mut reader = VariableReader { sources, unit, usage: &usage, placer };
    let mut items = Vec::new();
    for (at, variable) in unit.variables.iter().enumerate() {
        items.push(reader.add(at, variable, interface).unwrap_or_else(|fault| {
            interface.add_fault(sources.locate(&fault));
            None
        }));
    }
    let uses = usage.order.iter().filter_map(|&at| items[at]).collect();
    let doubt = usage.doubt.as_ref().map(|fault| sources.locate(fault));
    let entry_point = |stage| EntryPoint { name: "main".to_owned(), stage, uses, doubt };
    interface.entry_points.extend(dialect.stage.map(entry_point));
    interface.give_stages();
}

struct VariableReader<'r, 's> {
    sources: &'r Sources<'r>,
    unit: &'r Unit<'s>,
    usage: &'r Usage<'s>,
    placer: Placer<'r, 'r, 's>,
}

impl<'s> VariableReader<'_, 's> {
    fn add(
        &mut self,
        at: usize,
        variable: &Variable<'s>,
        interface: &mut Interface,
    ) -> Outcome<Option<Item>> {
        let Variable { name, qualifiers, .. } = variable;
        if !qualifiers.is_resource() {
            return Ok(None);
        }
        if interface.resources.len() == RESOURCES {
            refuse!(name, "the shader has more resources than the limit of {RESOURCES}");
        }
        let (mut element, mut dimensions) = (variable.ty.clone()?, Vec::new());
        while let Type::Array(array) = element {
            dimensions.push(array.len);
            element = array.element;
        }
        let mut memory = qualifiers.memory;
        let (ty, detail) = match variable.block.map(|block| &self.unit.blocks[block]) {
            None => self.opaque(variable, element)?,
            Some(block) => {
                let layout = self.placer.block(block).map(|block| block.layout);
                let ty = match block.kind {
                    BlockKind::Uniform => DescriptorType::UniformBuffer,
                    BlockKind::Storage => DescriptorType::StorageBuffer,
                    BlockKind::PushConstant => {
                        return Ok(interface.add_push_block(name.text, Ok(layout?)));
                    }
                    BlockKind::ShaderRecord | BlockKind::TransformFeedback => return Ok(None),
                    BlockKind::BufferReference => {
                        interface.features.push(Feature::BufferDeviceAddress);
                        return Ok(None);
                    }
                };
                if let Ok(members) = &self.unit.structs[block.members].members {
                    let all = |has: fn(Memory) -> bool| {
                        members.iter().all(|member| has(member.layout.memory))
                    };
                    memory.is_read_only |= all(|memory| memory.is_read_only);
                    memory.is_write_only |= all(|memory| memory.is_write_only);
                }
                (ty, Detail::buffer(layout.ok()))
            }
        };
        if qualifiers.find("descriptor_heap").is_some() {
            interface.features.push(Feature::DescriptorHeap);
            interface.features.extend(for_indexing(ty, self.usage.indexing(at)));
            return Ok(None);
        }
        let [set, Some(binding)] = variable.slot.clone()? else {
            refuse!(name, "{name} has no binding"; "write `layout(binding = …)` on it");
        };
        let file = self.sources.file(name.span.file).path.display().to_string();
        Ok(Some(interface.add_resource(Resource {
            name: name.text.to_owned(),
            set: set.unwrap_or(0),
            binding,
            ty,
            access: Access::of(ty, memory.is_read_only, memory.is_write_only),
            count: Count::of(&dimensions).map_err(|error| Fault::new(name.span, error))?,
            indexing: self.usage.indexing(at),
            stages: Vec::new(),
            place: Place { file, line: name.span.line },
            detail,
        })))
    }

    fn opaque(
        &self,
        variable: &Variable<'s>,
        element: Type<'s>,
    ) -> Outcome<(DescriptorType, Detail)> {
        let Variable { name, qualifiers, .. } = variable;
        let Type::Other(keyword) = element else {
            refuse!(name, "{name} is a plain uniform, which only OpenGL has"; "move it into a uniform block");
        };
        // The constructor, as in `sampler2DShadow(depth, compare)`, decides for both its arguments.
        let is_compared = self.usage.compared.contains(name.text);
        let sampler = |ty| Ok((DescriptorType::Sampler, Detail::Sampler(ty)));
        match keyword.text {
            "sampler" if !is_compared => return sampler(SamplerType::Filtering),
            "sampler" | "samplerShadow" => return sampler(SamplerType::Comparison),
            "accelerationStructureEXT" | "accelerationStructureNV" => {
                let detail = Detail::AccelerationStructure { vertex_return: false };
                return Ok((DescriptorType::AccelerationStructure, detail));
            }
            _ => {}
        }
        let Some((ty, mut image)) = image_type(keyword.text) else {
            refuse!(
                keyword, "{keyword} is not a type that Vulkan has a descriptor for";
                "if it is a macro, pass its definition as a define"
            );
        };
        image.format = qualifiers.layout.iter().find_map(|id| format::from_glsl(id.name));
        image.is_atomic = self.usage.atomic.contains(name.text);
        if is_compared {
            image.texel = Texel::Depth;
        }
        Ok((ty, Detail::Image(image)))
    }
}

/// Takes a keyword such as `usampler2DMSArray` apart.
fn image_type(keyword: &str) -> Option<(DescriptorType, Image)> {
    use DescriptorType::*;
    let families = [
        ("sampler", CombinedImageSampler, UniformTexelBuffer),
        ("texture", SampledImage, UniformTexelBuffer),
        ("image", StorageImage, StorageTexelBuffer),
        ("subpassInput", InputAttachment, InputAttachment),
    ];
    let ((prefix, mut shape), ty, of_buffer) = families
        .iter()
        .find_map(|&(word, ty, of_buffer)| Some((keyword.split_once(word)?, ty, of_buffer)))?;
    let mut take = |suffix| shape.strip_suffix(suffix).inspect(|rest| shape = rest).is_some();
    let (is_shadow, is_arrayed, is_multisampled) = (take("Shadow"), take("Array"), take("MS"));
    let texel = match prefix {
        "" | "f16" if is_shadow => Texel::Depth,
        "" | "f16" => Texel::Float,
        "i" | "i64" => Texel::Sint,
        "u" | "u64" => Texel::Uint,
        _ => return None,
    };
    let (ty, dimension) = match shape {
        "1D" => (ty, Some(Dimension::D1)),
        "2D" => (ty, Some(Dimension::D2)),
        "3D" => (ty, Some(Dimension::D3)),
        "Cube" => (ty, Some(Dimension::Cube)),
        "Buffer" => (of_buffer, None),
        "2DRect" => (ty, None),
        "" if ty == InputAttachment => (ty, None),
        _ => return None,
    };
    let dimension = dimension.and_then(|dimension| dimension.with_layers(is_arrayed));
    Some((
        ty,
        Image {
            dimension,
            texel,
            is_multisampled,
            format: None,
            is_sampled: true,
            is_atomic: false,
        },
    ))
}
