//! One binding, from all its declarations.

use stridewise_reflect::__private::{Detail, Remark, add_stages};
use stridewise_reflect::limits::DESCRIPTOR_SETS;
use stridewise_reflect::{
    Access, Count, DescriptorType, Error, Indexing, Interface, Resource, Stage,
};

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
    /// For each of `resources`, whether its shader's code uses it.
    pub(super) is_used: Vec<bool>,
    pub(super) remarks: Vec<Remark>,
}

impl Binding {
    pub(super) fn first(&self) -> &Resource {
        &self.resources[0]
    }

    pub(super) fn slot(&self) -> (u32, u32) {
        (self.set, self.binding)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Declaration<'r> {
    pub resource: &'r Resource,
    /// The number of its shader.
    pub shader: usize,
    pub is_used: bool,
}

pub(super) fn merge(
    interfaces: &[Interface],
    mut declarations: Vec<Declaration<'_>>,
) -> Result<Binding, Error> {
    // What no entry point uses cannot conflict with anything.
    declarations.sort_by_key(|it| it.resource.stages.is_empty());
    let used = declarations.partition_point(|it| !it.resource.stages.is_empty());
    declarations.truncate(used.max(1));

    let first = declarations[0].resource;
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
        is_used: Vec::new(),
        remarks: Vec::new(),
    };
    for Declaration { resource, shader, is_used } in declarations {
        let block = interfaces[shader].shader().block_of(resource);
        let min_size = block.and_then(|block| block.layout.min_binding_size().ok());
        binding.min_size = binding.min_size.zip(min_size).map(|(one, other)| one.max(other));
        binding.types.push(resource.ty);
        binding.access = binding.access.union(resource.access);
        binding.count = binding.count.max(resource.count);
        binding.indexing = binding.indexing.max(resource.indexing);
        add_stages(&mut binding.stages, &resource.stages);
        binding.resources.push(resource.clone());
        binding.is_used.push(is_used);
        let remarks = &interfaces[shader].parts().remarks;
        let applies =
            |&remark: &Remark| remarks.contains(&(resource.set, resource.binding, remark));
        let all = [Remark::SometimesCompares, Remark::OnlyMembersAreReadOnly];
        binding.remarks.extend(all.into_iter().filter(applies));
    }
    binding.types.sort();
    binding.types.dedup();
    Ok(binding)
}

/// Vulkan's "DescriptorSet and Binding Assignment" allows any mix in a mutable binding. Only
/// arrays are taken to mean that, since two plain resources that collide are a mistake.
fn common_type(declarations: &[Declaration<'_>]) -> Result<DescriptorType, Error> {
    use DescriptorType::{CombinedImageSampler, Mutable, SampledImage, Sampler};
    let first = declarations[0].resource;
    let resources = || declarations.iter().map(|declaration| declaration.resource);
    let Some(other) = resources().find(|resource| resource.ty != first.ty) else {
        return Ok(first.ty);
    };
    let all = |test: fn(&Resource) -> bool| resources().all(test);
    let any = |test: fn(&Resource) -> bool| resources().any(test);
    let one_shader_mixes = declarations
        .windows(2)
        .any(|pair| pair[0].shader == pair[1].shader && pair[0].resource.ty != pair[1].resource.ty);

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

pub(super) fn check_is_not_external(resource: &Resource, api: &str) -> Result<(), Error> {
    match resource.detail {
        Detail::ExternalTexture => Err(resource.error(
            format!("is an external texture, which {api} does not have"),
            "use `texture_2d<f32>`",
        )),
        _ => Ok(()),
    }
}
