//! The resources and entry points of a shader.

use std::collections::{HashMap, HashSet};

use stridewise_core::layout::Component;

use super::blocks::{kind_of, slot, variable_type};
use super::constant::{Evaluator, Type};
use super::id_map::IdMap;
use super::syntax::{Body, DeclarationId, UnitId};
use super::usage::{self, Usage, Variation};
use crate::model::Placed;
use crate::model::handles::{self, Calls, Handle, Use};
use crate::model::resource::{Detail, Image, ImageShape, Place, Texel};
use crate::model::resources::{Capability, EntryPoint, Item, Resources};
use crate::model::texel_format;
use crate::source::{Cursor, Outcome, Token};
use crate::{Access, BlockKind, Count, DescriptorType, Error, Indexing, Resource};

pub(super) fn collect(
    evaluator: &mut Evaluator<'_, '_, '_>,
    usage: &Usage,
    placed: &IdMap<Placed>,
    found: &mut Resources,
) -> Result<(), Error> {
    let mut indexing = HashMap::new();
    for &(array, variation) in usage.functions.iter().flat_map(|(_, function)| &function.indices) {
        let known = indexing.entry(array).or_insert(variation);
        *known = variation.max(*known);
    }
    let mut items = HashMap::new();
    for (order, &id) in usage.variables.iter().enumerate() {
        match add(evaluator, id, placed.get(id), indexing.get(&id).copied(), found) {
            Ok(item) => items.extend(item.map(|item| (id, (order, item)))),
            Err(fault) => found.add_fault(evaluator.program.sources.locate(&fault)),
        }
    }
    let (samplings, mut work) = (samplings(usage)?, 0);
    for &(id, stage) in &usage.entry_points {
        let (name, reached) =
            (evaluator.program.declarations[id].name, reached_from(usage, id, &mut work)?);
        let mut uses: Vec<_> = reached.iter().filter_map(|id| items.get(id).copied()).collect();
        uses.sort_unstable_by_key(|&(order, _)| order);
        let resource = |id: u32| items.get(&(id as DeclarationId))?.1.resource();
        let pairs = reached.iter().filter_map(|id| samplings.get(id)).flatten();
        let mut pairs: Vec<_> =
            pairs.filter_map(|&[image, sampler]| resource(image).zip(resource(sampler))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        for &(image, _) in &pairs {
            if let Detail::Image(image) = &mut found.resources[image].detail {
                image.is_sampled = true;
            }
        }
        let uses = uses.into_iter().map(|(_, item)| item).collect();
        found.entry_points.push(EntryPoint {
            name: name.text.to_owned(),
            stage,
            uses,
            samplings: pairs,
            doubt: None,
        });
    }
    found.give_stages_by_use();
    Ok(())
}

/// The calls that pass handles, by the function that they go to.
struct Callers<'u>(HashMap<u32, Vec<(u32, Call<'u>)>>);

/// The caller, and its arguments.
type Call<'u> = (u32, &'u [Option<usage::Handle>]);

impl<'u> Calls for Callers<'u> {
    type Call = Call<'u>;

    fn to(&self, function: u32) -> &[(u32, Self::Call)] {
        self.0.get(&function).map_or(&[], Vec::as_slice)
    }

    fn argument(
        &self,
        &(caller, arguments): &Self::Call,
        _: u32,
        index: usize,
        work: &mut usize,
    ) -> Vec<Handle> {
        *work += 1;
        Vec::from_iter(
            arguments.get(index).copied().flatten().map(|argument| handle_in(caller, argument)),
        )
    }
}

fn handle_in(function: u32, handle: usage::Handle) -> Handle {
    match handle {
        usage::Handle::Global(id) => Handle::Variable(id as u32),
        usage::Handle::Parameter(index) => Handle::Parameter { function, index },
    }
}

/// The textures and samplers that each function pairs, itself or through what it passes on.
fn samplings(usage: &Usage) -> Result<HashMap<DeclarationId, Vec<[u32; 2]>>, Error> {
    let (mut callers, mut uses) = (Callers(HashMap::new()), Vec::new());
    for (id, scanned) in usage.functions.iter() {
        let function = id as u32;
        for (callee, arguments) in &scanned.calls {
            callers.0.entry(*callee as u32).or_default().push((function, (function, arguments)));
        }
        let pairs = scanned
            .samplings
            .iter()
            .map(|&(image, sampler)| [image, sampler].map(|it| handle_in(function, it)));
        uses.extend(pairs.map(|handles| Use { function, role: (), handles }));
    }
    let mut found: HashMap<_, Vec<_>> = HashMap::new();
    for Use { function, handles, .. } in handles::resolve(uses, &callers)? {
        found.entry(function as DeclarationId).or_default().push(handles);
    }
    Ok(found)
}

/// A function, and all that it and its callees name.
fn reached_from(
    usage: &Usage,
    function: DeclarationId,
    work: &mut usize,
) -> Result<HashSet<DeclarationId>, Error> {
    let (mut reached, mut pending) = (HashSet::from([function]), vec![function]);
    while let Some(scanned) = pending.pop().map(|id| usage.functions.get(id)) {
        let Some(scanned) = scanned else { continue };
        handles::count(
            work,
            scanned.mentions.len() + scanned.samplings.len() + scanned.calls.len(),
        )?;
        pending.extend(scanned.mentions.iter().filter(|&&id| reached.insert(id)));
    }
    Ok(reached)
}

fn add(
    evaluator: &mut Evaluator<'_, '_, '_>,
    id: DeclarationId,
    block: Option<&Placed>,
    index: Option<Variation>,
    found: &mut Resources,
) -> Outcome<Option<Item>> {
    let declaration = evaluator.program.declarations[id];
    let (name, Body::Var { space, access, .. }) = (declaration.name, declaration.body) else {
        return Ok(None);
    };
    match (kind_of(space), block) {
        (Some(BlockKind::PushConstant), Some(block)) => {
            return Ok(found.add_push_block(name.text, block));
        }
        (None, _) if !space.is_empty() => return Ok(None),
        _ => {}
    }
    let (ty, count) = match variable_type(evaluator, id)? {
        Type::BindingArray(element, len) => {
            (*element, len.map_or(Count::Unbounded, |len| Count::Fixed(len as u32)))
        }
        ty => (ty, Count::One),
    };
    let (ty, access, detail) = match (space, ty) {
        ("uniform", _) => (DescriptorType::UniformBuffer, Access::Read, Detail::Buffer),
        ("storage", _) => (DescriptorType::StorageBuffer, access_of(access), Detail::Buffer),
        (_, Type::Opaque(keyword, template, unit)) => opaque(evaluator, keyword, template, unit)?,
        _ => {
            refuse!(name, "{name} has no address space"; "write `var<uniform>`, `var<storage>` or `var<private>`")
        }
    };
    let Some((set, binding)) = slot(evaluator, declaration)? else {
        refuse!(name, "{name} has no binding"; "give it `@group` and `@binding`");
    };
    for (attribute, _) in declaration.attributes.all() {
        found.capabilities.extend(attribute.is("coherent").then_some(Capability::Coherent));
        found.capabilities.extend(attribute.is("volatile").then_some(Capability::Volatile));
    }
    let indexing = match index.filter(|_| count != Count::One) {
        None | Some(Variation::Constant) => Indexing::Constant,
        Some(Variation::Uniform) => Indexing::Dynamic,
        Some(Variation::NonUniform) => Indexing::NonUniform,
    };
    let file = evaluator.program.sources.file(name.span.file).path.display().to_string();
    Ok(Some(found.add_resource(Resource {
        name: name.text.to_owned(),
        set,
        binding,
        ty,
        access,
        count,
        indexing,
        stages: Vec::new(),
        block: block.and_then(|block| block.as_ref().ok().copied()),
        detail,
        place: Place { file, line: name.span.line },
    })))
}

fn access_of(mode: &str) -> Access {
    match mode {
        "" | "read" => Access::Read,
        "write" => Access::Write,
        _ => Access::ReadWrite,
    }
}

fn opaque<'s>(
    evaluator: &mut Evaluator<'_, '_, 's>,
    keyword: &Token<'s>,
    template: Option<Cursor<'s>>,
    unit: UnitId,
) -> Outcome<(DescriptorType, Access, Detail)> {
    let (ty, detail) = match keyword.text {
        "sampler" | "sampler_comparison" => {
            (DescriptorType::Sampler, Detail::Sampler { is_comparison: !keyword.is("sampler") })
        }
        "acceleration_structure" => (
            DescriptorType::AccelerationStructure,
            Detail::AccelerationStructure { vertex_return: template.is_some() },
        ),
        "texture_external" => (DescriptorType::SampledImage, Detail::ExternalTexture),
        _ => return texture(evaluator, keyword, template, unit),
    };
    Ok((ty, Access::Read, detail))
}

/// Takes a keyword such as `texture_depth_multisampled_2d` apart.
fn texture<'s>(
    evaluator: &mut Evaluator<'_, '_, 's>,
    keyword: &Token<'s>,
    template: Option<Cursor<'s>>,
    unit: UnitId,
) -> Outcome<(DescriptorType, Access, Detail)> {
    let has = |part: &str| keyword.text.split('_').any(|word| word == part);
    let shapes = [
        ("1d", ImageShape::D1),
        ("2d", ImageShape::D2),
        ("3d", ImageShape::D3),
        ("cube", ImageShape::Cube),
    ];
    let Some((_, shape)) = shapes.into_iter().find(|(part, _)| has(part)) else {
        refuse!(keyword, "{keyword} is not a type that can be bound");
    };
    let mut image = Image {
        shape,
        is_arrayed: has("array"),
        texel: Texel::Depth,
        is_multisampled: has("multisampled"),
        format: None,
        is_sampled: false,
        is_atomic: false,
    };
    match template {
        None if has("depth") => {}
        None => refuse!(keyword, "{keyword} needs template arguments"),
        Some(mut cursor) if has("storage") => {
            let format = cursor.word("a texel format")?;
            cursor.expect(",")?;
            let access = cursor.word("an access mode")?.text;
            let format = texel_format::from_wgsl(format.text)
                .ok_or_else(|| fault!(format, "{format} is not a known texel format"))?;
            image = Image {
                texel: Texel::Float,
                format: Some(format),
                is_atomic: access == "atomic",
                ..image
            };
            return Ok((DescriptorType::StorageImage, access_of(access), Detail::Image(image)));
        }
        Some(mut cursor) => {
            image.texel = match evaluator.whole_type(unit, &mut cursor)? {
                Type::Numeric { component: Component::I32 | Component::I64, .. } => Texel::Sint,
                Type::Numeric { component: Component::U32 | Component::U64, .. } => Texel::Uint,
                _ => Texel::Float,
            };
        }
    }
    Ok((DescriptorType::SampledImage, Access::Read, Detail::Image(image)))
}
