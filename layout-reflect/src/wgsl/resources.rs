//! The resources and entry points of a shader.

use std::collections::HashMap;

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{
    AddressSpace, ArraySize, Expression, GlobalVariable, Handle, ImageClass, ImageDimension,
    ScalarKind, StorageAccess, TypeInner,
};

use super::parse::{self, Parsed};
use super::text::Text;
use crate::model::resource::{Detail, Image, ImageShape, Place, Texel};
use crate::model::resources::{EntryPoint, Item, Resources};
use crate::model::{Placed, texel_format as format};
use crate::{Access, Count, DescriptorType, Error, Indexing, Resource, limits};

pub(super) fn collect(
    text: &Text<'_>,
    parsed: &Parsed<'_>,
    placed: &HashMap<Handle<GlobalVariable>, Placed>,
    interface: &mut Resources,
) -> Result<(), Error> {
    let info = analyze(text, parsed)?;
    let module = &parsed.module;
    let usage = Usage::new(module, &info);
    let mut items = Vec::new();
    for (handle, global) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle).to_range().unwrap_or_default();
        let name = global.name.as_deref().unwrap_or_default();
        let (ty, count) = match module.types[global.ty].inner {
            TypeInner::BindingArray { base, size: ArraySize::Constant(len) } => {
                (base, Count::Fixed(len.get()))
            }
            TypeInner::BindingArray { base, .. } => (base, Count::Unbounded),
            _ => (global.ty, Count::One),
        };
        let declared = match global.space {
            AddressSpace::Uniform => {
                Some((DescriptorType::UniformBuffer, Access::Read, Detail::Buffer))
            }
            AddressSpace::Storage { access } => {
                Some((DescriptorType::StorageBuffer, access_of(access), Detail::Buffer))
            }
            AddressSpace::Handle => opaque(&module.types[ty].inner, usage.of(handle)),
            AddressSpace::Immediate => {
                items.extend(
                    interface.add_push_block(name, &placed[&handle]).map(|item| (handle, item)),
                );
                None
            }
            _ => None,
        };
        let Some((ty, access, detail)) = declared else { continue };
        let Some(at) = global.binding else {
            let error = Error::new(format!("`{name}` has no binding"))
                .with_help("give it `@group` and `@binding`");
            interface.add_fault(text.place(error, Some(span)));
            continue;
        };
        let item = interface.add_resource(Resource {
            name: name.to_owned(),
            set: at.group,
            binding: at.binding,
            ty,
            access,
            count,
            indexing: usage.of(handle).indexing.unwrap_or(Indexing::Constant),
            stages: Vec::new(),
            block: placed.get(&handle).and_then(|block| block.as_ref().ok().copied()),
            place: Place { file: text.file.to_owned(), line: text.origin(span.start).line },
            detail,
        });
        items.push((handle, item));
    }
    let resource_of = |wanted| {
        items.iter().find_map(|&(handle, item)| match item {
            Item::Resource(at) if handle == wanted => Some(at),
            _ => None,
        })
    };
    for (index, entry_point) in module.entry_points.iter().enumerate() {
        let used =
            items.iter().filter(|&&(handle, _)| !info.get_entry_point(index)[handle].is_empty());
        interface.entry_points.push(EntryPoint {
            name: entry_point.name.clone(),
            stage: parse::stage(entry_point),
            uses: used.map(|&(_, item)| item).collect(),
            samplings: (info.get_entry_point(index).sampling_set.iter())
                .filter_map(|pair| resource_of(pair.image).zip(resource_of(pair.sampler)))
                .collect(),
            doubt: None,
        });
    }
    interface.give_stages_by_use();
    Ok(())
}

/// Runs only as much of naga's validation as finding each function's uses takes.
fn analyze(text: &Text<'_>, parsed: &Parsed<'_>) -> Result<ModuleInfo, Error> {
    let module = &parsed.module;
    // naga keeps a table of every variable for every function.
    let cells =
        module.global_variables.len() * (module.functions.len() + module.entry_points.len());
    if cells > limits::WGSL_USES {
        let message = format!(
            "the variables times the functions are more than the limit of {}",
            limits::WGSL_USES
        );
        return Err(Error::new(message).in_file(text.file));
    }
    let validate = || {
        Validator::new(ValidationFlags::empty(), Capabilities::all())
            .validate(module)
            .map_err(Box::new)
    };
    parse::on_large_stack(text, validate)?.map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                cause.source()
            });
        let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        text.place(Error::new(message), error.spans().last().and_then(|(span, _)| span.to_range()))
    })
}

#[derive(Clone, Copy, Default)]
struct Use {
    indexing: Option<Indexing>,
    is_sampled: bool,
}

struct Usage(HashMap<Handle<GlobalVariable>, Use>);

impl Usage {
    fn new(module: &naga::Module, info: &ModuleInfo) -> Self {
        let mut usage = Self(HashMap::new());
        for (handle, function) in module.functions.iter() {
            usage.note_indices(module, function, &info[handle]);
        }
        for (index, entry_point) in module.entry_points.iter().enumerate() {
            let info = info.get_entry_point(index);
            usage.note_indices(module, &entry_point.function, info);
            for pair in &info.sampling_set {
                usage.0.entry(pair.image).or_default().is_sampled = true;
            }
        }
        usage
    }

    fn note_indices(
        &mut self,
        module: &naga::Module,
        function: &naga::Function,
        info: &FunctionInfo,
    ) {
        for (_, expression) in function.expressions.iter() {
            if let Expression::Access { base, index } = *expression
                && let Expression::GlobalVariable(array) = function.expressions[base]
                && let TypeInner::BindingArray { .. } =
                    module.types[module.global_variables[array].ty].inner
            {
                let is_uniform = info[index].uniformity.non_uniform_result.is_none();
                let known = &mut self.0.entry(array).or_default().indexing;
                *known = (*known).max(Some(if is_uniform {
                    Indexing::Dynamic
                } else {
                    Indexing::NonUniform
                }));
            }
        }
    }

    fn of(&self, variable: Handle<GlobalVariable>) -> Use {
        self.0.get(&variable).copied().unwrap_or_default()
    }
}

fn access_of(access: StorageAccess) -> Access {
    match (access.contains(StorageAccess::LOAD), access.contains(StorageAccess::STORE)) {
        (true, false) => Access::Read,
        (false, true) => Access::Write,
        _ => Access::ReadWrite,
    }
}

fn opaque(ty: &TypeInner, used: Use) -> Option<(DescriptorType, Access, Detail)> {
    let (ty, detail) = match *ty {
        TypeInner::Sampler { comparison } => {
            (DescriptorType::Sampler, Detail::Sampler { is_comparison: comparison })
        }
        TypeInner::AccelerationStructure { vertex_return } => {
            (DescriptorType::AccelerationStructure, Detail::AccelerationStructure { vertex_return })
        }
        TypeInner::Image { dim, arrayed, class } => return Some(image(dim, arrayed, class, used)),
        _ => return None,
    };
    Some((ty, Access::Read, detail))
}

fn image(
    dim: ImageDimension,
    is_arrayed: bool,
    class: ImageClass,
    used: Use,
) -> (DescriptorType, Access, Detail) {
    let shape = match dim {
        ImageDimension::D1 => ImageShape::D1,
        ImageDimension::D2 => ImageShape::D2,
        ImageDimension::D3 => ImageShape::D3,
        ImageDimension::Cube => ImageShape::Cube,
    };
    let plain = Image {
        shape,
        is_arrayed,
        texel: Texel::Float,
        is_multisampled: false,
        format: None,
        is_sampled: used.is_sampled,
        is_atomic: false,
    };
    let (texel, is_multisampled) = match class {
        ImageClass::External => {
            return (DescriptorType::SampledImage, Access::Read, Detail::ExternalTexture);
        }
        ImageClass::Storage { format, access } => {
            let is_atomic = access.contains(StorageAccess::ATOMIC);
            let image = Image { format: Some(format::from_naga(format)), is_atomic, ..plain };
            return (DescriptorType::StorageImage, access_of(access), Detail::Image(image));
        }
        ImageClass::Depth { multi } => (Texel::Depth, multi),
        ImageClass::Sampled { kind: ScalarKind::Sint, multi } => (Texel::Sint, multi),
        ImageClass::Sampled { kind: ScalarKind::Uint, multi } => (Texel::Uint, multi),
        ImageClass::Sampled { multi, .. } => (Texel::Float, multi),
    };
    (
        DescriptorType::SampledImage,
        Access::Read,
        Detail::Image(Image { texel, is_multisampled, ..plain }),
    )
}
