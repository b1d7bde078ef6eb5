//! Merges the stages of one pipeline.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Access, Count, DescriptorType, Indexing, Interface, Resource};
use stridewise_reflect::__private::add_stages;
use stridewise_reflect::limits::DESCRIPTOR_SETS;
use stridewise_reflect::{Error, Reader, Stage};

/// The resources and push constants of one pipeline, from all its stages.
#[derive(Clone, Debug)]
pub struct Bindings {
    pub(super) interfaces: Vec<Interface>,
    /// Sorted by set and binding.
    bindings: Vec<Binding>,
    push_constants: Vec<PushConstantRange>,
}

/// One binding of one set, which may be declared many times.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The descriptor set or bind group.
    pub set: u32,
    /// The number within the set.
    pub binding: u32,
    /// The name of its first declaration.
    pub name: String,
    /// The one type that serves all declarations: mutable where arrays of several types share it.
    pub ty: DescriptorType,
    /// The types that it is declared as, sorted.
    pub types: Vec<DescriptorType>,
    /// What any declaration allows.
    pub access: Access,
    /// The greatest of the declarations' counts.
    pub count: Count,
    /// The least predictable of the declarations' indices.
    pub indexing: Indexing,
    /// The stages of all declarations, in pipeline order.
    pub stages: Vec<Stage>,
    /// Each declaration. There is at least one.
    pub resources: Vec<Resource>,
    /// For a buffer whose blocks all have a certain layout, the least range that serves them.
    pub(super) min_size: Option<u64>,
}

/// The push constants that some stages read. A stage is in one range at most.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// The first byte, a multiple of 4.
    pub offset: u32,
    /// The number of bytes, a multiple of 4.
    pub size: u32,
    /// In pipeline order.
    pub stages: Vec<Stage>,
}

impl Bindings {
    /// Reads the shaders of one pipeline with a default [`Reader`], and merges them.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let reader = Reader::new();
        let interfaces = paths.into_iter().map(|path| reader.interface(path));
        Self::new(interfaces.collect::<Result<Vec<_>, _>>()?)
    }

    /// Merges the shaders of one pipeline. The error for a conflict names both places.
    pub fn new(interfaces: impl IntoIterator<Item = Interface>) -> Result<Self, Error> {
        let interfaces: Vec<Interface> = interfaces.into_iter().collect();
        let mut slots: BTreeMap<_, Vec<Declaration<'_>>> = BTreeMap::new();
        for (shader, interface) in interfaces.iter().enumerate() {
            if let Some(fault) = &interface.parts().fault {
                return Err(fault.clone());
            }
            if interface.parts().entry_points.is_empty() {
                return Err(Error::new("the shader has no entry point, so its stage is not known")
                    .in_file(interface.name())
                    .with_help("GLSL needs an extension such as .frag, or `#pragma shader_stage(fragment)`"));
            }
            for resource in interface.resources() {
                slots.entry((resource.set, resource.binding)).or_default().push((shader, resource));
            }
        }
        let bindings = slots
            .into_values()
            .map(|declarations| merge(&interfaces, declarations))
            .collect::<Result<_, _>>()?;
        let push_constants = push_constant_ranges(&interfaces)?;
        Ok(Self { interfaces, bindings, push_constants })
    }

    /// Every binding, by set and then by number.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The binding of this number in this set.
    pub fn binding(&self, set: u32, binding: u32) -> Option<&Binding> {
        let at =
            self.bindings.binary_search_by_key(&(set, binding), |item| (item.set, item.binding));
        self.bindings.get(at.ok()?)
    }

    /// The push-constant ranges, by offset.
    pub fn push_constants(&self) -> &[PushConstantRange] {
        &self.push_constants
    }

    /// Each set up to the last that is used, since a pipeline layout can have no gap.
    pub(super) fn sets(&self) -> impl Iterator<Item = (u32, &[Binding])> {
        let start = |set| self.bindings.partition_point(|binding| binding.set < set);
        let count = self.bindings.last().map_or(0, |last| last.set + 1);
        (0..count).map(move |set| (set, &self.bindings[start(set)..start(set + 1)]))
    }
}

impl Binding {
    pub(super) fn first(&self) -> &Resource {
        &self.resources[0]
    }
}

/// A resource, and the number of its shader.
type Declaration<'r> = (usize, &'r Resource);

fn merge(
    interfaces: &[Interface],
    mut declarations: Vec<Declaration<'_>>,
) -> Result<Binding, Error> {
    // What no entry point uses cannot conflict with anything.
    declarations.sort_by_key(|(_, resource)| resource.stages.is_empty());
    let used = declarations.partition_point(|(_, resource)| !resource.stages.is_empty());
    declarations.truncate(used.max(1));

    let first = declarations[0].1;
    if first.set >= DESCRIPTOR_SETS {
        let predicate =
            format!("is in set {}, past the limit of {DESCRIPTOR_SETS} sets", first.set);
        return Err(first.error(predicate, "number the sets from 0"));
    }
    let mut binding = Binding {
        set: first.set,
        binding: first.binding,
        name: first.name.clone(),
        ty: common_type(&declarations)?,
        types: Vec::new(),
        access: first.access,
        count: first.count,
        indexing: first.indexing,
        stages: Vec::new(),
        resources: Vec::new(),
        min_size: Some(0),
    };
    for (shader, resource) in declarations {
        let block = interfaces[shader].shader().block_of(resource);
        let min_size = block.and_then(|block| block.layout.min_binding_size().ok());
        binding.min_size = binding.min_size.zip(min_size).map(|(one, other)| one.max(other));
        binding.types.push(resource.ty);
        binding.access = binding.access.union(resource.access);
        binding.count = binding.count.max(resource.count);
        binding.indexing = binding.indexing.max(resource.indexing);
        add_stages(&mut binding.stages, &resource.stages);
        binding.resources.push(resource.clone());
    }
    binding.types.sort();
    binding.types.dedup();
    Ok(binding)
}

/// Vulkan's "DescriptorSet and Binding Assignment" allows any mix in a mutable binding. Only
/// arrays are taken to mean that, since two plain resources that collide are a mistake.
fn common_type(declarations: &[Declaration<'_>]) -> Result<DescriptorType, Error> {
    use DescriptorType::{CombinedImageSampler, Mutable, SampledImage, Sampler};
    let first = declarations[0].1;
    let Some(&(_, other)) = declarations.iter().find(|(_, resource)| resource.ty != first.ty)
    else {
        return Ok(first.ty);
    };
    let all = |test: fn(&Resource) -> bool| declarations.iter().all(|(_, resource)| test(resource));
    let any = |test: fn(&Resource) -> bool| declarations.iter().any(|(_, resource)| test(resource));
    let one_shader_mixes =
        declarations.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1.ty != pair[1].1.ty);

    if all(|resource| matches!(resource.ty, CombinedImageSampler | SampledImage | Sampler))
        && (one_shader_mixes || any(|resource| resource.ty == CombinedImageSampler))
    {
        return Ok(CombinedImageSampler);
    }
    if all(|resource| resource.count != Count::One)
        && (one_shader_mixes || any(|resource| resource.count == Count::Unbounded))
    {
        return Ok(Mutable);
    }
    let kind = |resource: &Resource| resource.ty.name().replace('_', " ");
    Err(conflict((first, &kind(first)), (other, &kind(other))))
}

/// The error for two declarations of one binding, each with what it makes of it.
pub(super) fn conflict(
    (first, one): (&Resource, &str),
    (second, other): (&Resource, &str),
) -> Error {
    let Resource { set, binding, .. } = first;
    let (first_place, second_place) = (first.describe(), second.describe());
    let message = format!(
        "set {set} binding {binding} is declared in two ways: {first_place} ({one}) and {second_place} ({other})"
    );
    Error::new(message).at_origin(second.origin()).with_help(
        "make them alike or give one another binding; if they are for different pipelines, name the files or entry points of one",
    )
}

fn push_constant_ranges(interfaces: &[Interface]) -> Result<Vec<PushConstantRange>, Error> {
    let mut by_stage: BTreeMap<Stage, (u32, u32)> = BTreeMap::new();
    for interface in interfaces {
        for pushed in &interface.parts().push_blocks {
            let block = &interface.shader().blocks()[pushed.block];
            let bytes = block.layout.push_constant_range().ok_or_else(|| {
                Error::new("the push constants take 4 GiB or more, or end in a runtime array")
                    .at_origin(block.origin)
            })?;
            for &stage in &pushed.stages {
                let (start, end) = by_stage.entry(stage).or_insert((bytes.start, bytes.end));
                (*start, *end) = (bytes.start.min(*start), bytes.end.max(*end));
            }
        }
    }
    let mut by_range: BTreeMap<(u32, u32), Vec<Stage>> = BTreeMap::new();
    for (stage, range) in by_stage {
        by_range.entry(range).or_default().push(stage);
    }
    let ranges = by_range.into_iter();
    Ok(ranges
        .map(|((offset, end), stages)| PushConstantRange { offset, size: end - offset, stages })
        .collect())
}
