//! The resources of a shader.

use super::handles::Handles;
use super::syntax::{Block, Memory, Type, Unit, Variable};
use super::usage::{self, Usage};
use crate::limits::RESOURCES;
use crate::model::resource::{Detail, Image, ImageShape, Place, Texel};
use crate::model::resources::{Capability, EntryPoint, Item, Remark, Resources};
use crate::model::{Placed, texel_format};
use crate::source::{Fault, Outcome, Sources};
use crate::{Access, BlockKind, Count, DescriptorType, Resource, Stage};

/// `placed` has an entry for each of the unit's blocks.
pub(super) fn collect<'s>(
    sources: &Sources<'_>,
    unit: &Unit<'s>,
    placed: &[Placed],
    stage: Option<Stage>,
    interface: &mut Resources,
) {
    let functions = usage::reachable(unit);
    let usage = Usage::new(unit, &functions);
    let handles = Handles::new(unit, &functions).unwrap_or_else(|error| {
        interface.add_fault(error);
        Handles::default()
    });
    let reader = VariableReader { sources, unit, usage: &usage, handles: &handles, placed };
    let mut items = Vec::new();
    for (at, variable) in unit.variables.iter().enumerate() {
        items.push(reader.add(at, variable, interface).unwrap_or_else(|fault| {
            interface.add_fault(sources.locate(&fault));
            None
        }));
    }
    if functions.iter().flat_map(|function| function.body).any(|it| it.is("rayQueryInitializeEXT"))
    {
        interface.capabilities.push(Capability::RayQueries);
    }
    let resource = |at: usize| items[at]?.resource();
    let samplings = handles.samplings.iter();
    interface.entry_points.extend(stage.map(|stage| {
        EntryPoint {
            name: "main".to_owned(),
            stage,
            uses: usage.order.iter().filter_map(|&at| items[at]).collect(),
            samplings: samplings
                .filter_map(|&(image, sampler)| resource(image).zip(resource(sampler)))
                .collect(),
            doubt: usage.doubt.as_ref().map(|fault| sources.locate(fault)),
        }
    }));
    interface.give_stages();
}

struct VariableReader<'r, 's> {
    sources: &'r Sources<'r>,
    unit: &'r Unit<'s>,
    usage: &'r Usage,
    handles: &'r Handles,
    placed: &'r [Placed],
}

impl<'s> VariableReader<'_, 's> {
    fn add(
        &self,
        at: usize,
        variable: &Variable<'s>,
        interface: &mut Resources,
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
        let (ty, detail) = match variable.block {
            None => self.opaque(at, variable, element)?,
            Some(index) => {
                let block = &self.unit.blocks[index];
                if self.ends_in_references(block) {
                    interface.capabilities.push(Capability::UnboundedArrays);
                }
                let ty = match block.kind {
                    BlockKind::Uniform => DescriptorType::UniformBuffer,
                    BlockKind::Storage => DescriptorType::StorageBuffer,
                    BlockKind::PushConstant => {
                        return Ok(interface.add_push_block(name.text, &self.placed[index]));
                    }
                    BlockKind::ShaderRecord | BlockKind::TransformFeedback | BlockKind::Struct => {
                        return Ok(None);
                    }
                    BlockKind::BufferReference => {
                        interface.capabilities.push(Capability::DeviceAddresses);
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
                interface.capabilities.extend(memory.is_coherent.then_some(Capability::Coherent));
                interface.capabilities.extend(memory.is_volatile.then_some(Capability::Volatile));
                (ty, Detail::Buffer)
            }
        };
        if qualifiers.find("descriptor_heap").is_some() {
            interface.capabilities.push(Capability::DescriptorHeap);
            interface.capabilities.push(Capability::Indexing(ty, self.usage.indexing(at)));
            return Ok(None);
        }
        let [set, Some(binding)] = variable.slot.clone()? else {
            refuse!(name, "{name} has no binding"; "write `layout(binding = …)` on it");
        };
        if detail == (Detail::Sampler { is_comparison: true }) && self.handles.plain.contains(&at) {
            interface.remarks.insert((set.unwrap_or(0), binding, Remark::SometimesCompares));
        }
        if matches!(element, Type::Other(keyword) if keyword.text.contains("64")) {
            interface.capabilities.push(Capability::Int64Images);
        }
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
            block: variable.block.and_then(|index| self.placed[index].as_ref().ok().copied()),
            place: Place { file, line: name.span.line },
            detail,
        })))
    }

    /// glslang declares the capability of unbounded descriptor arrays for a runtime array of buffer
    /// references too, so the module is invalid without that feature.
    fn ends_in_references(&self, block: &Block<'s>) -> bool {
        let last =
            self.unit.structs[block.members].members.as_ref().ok().and_then(|all| all.last());
        last.is_some_and(|last| {
            last.reference.is_some() && matches!(last.ty, Type::Array(array) if array.len.is_none())
        })
    }

    fn opaque(
        &self,
        at: usize,
        variable: &Variable<'s>,
        element: Type<'s>,
    ) -> Outcome<(DescriptorType, Detail)> {
        let Variable { name, qualifiers, .. } = variable;
        let Type::Other(keyword) = element else {
            refuse!(name, "{name} is a plain uniform, which only OpenGL has"; "move it into a uniform block");
        };
        // The constructor, as in `sampler2DShadow(depth, compare)`, decides for both its arguments.
        let is_compared = self.handles.compared.contains(&at);
        let sampler =
            |is_comparison| Ok((DescriptorType::Sampler, Detail::Sampler { is_comparison }));
        match keyword.text {
            "sampler" => return sampler(is_compared),
            "samplerShadow" => return sampler(true),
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
        image.format = qualifiers.layout.iter().find_map(|id| texel_format::from_glsl(id.name));
        image.is_atomic = self.handles.atomic.contains(&at);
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
    let (ty, shape) = match shape {
        "1D" => (ty, ImageShape::D1),
        "2D" => (ty, ImageShape::D2),
        "3D" => (ty, ImageShape::D3),
        "Cube" => (ty, ImageShape::Cube),
        "Buffer" => (of_buffer, ImageShape::Other),
        "2DRect" => (ty, ImageShape::Other),
        "" if ty == InputAttachment => (ty, ImageShape::Other),
        _ => return None,
    };
    Some((
        ty,
        Image {
            shape,
            is_arrayed,
            texel,
            is_multisampled,
            format: None,
            is_sampled: true,
            is_atomic: false,
        },
    ))
}
