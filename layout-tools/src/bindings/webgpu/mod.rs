//! Bind group layouts. With the `wgpu` feature they convert to wgpu's types.

mod convert;
mod types;

use std::collections::BTreeSet;

pub use self::types::{BindingType, Dimension, SampleType, SamplerType};
use super::{Access, Binding, Bindings, Count, Indexing, Options};
pub use stridewise_reflect::__private::Format;
use stridewise_reflect::__private::{Detail, Texel};
use stridewise_reflect::{Error, Stage};

/// All that a `GPUPipelineLayout` is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// The features that the layout needs, named as in `wgpu::Features`. Some storage texture
    /// formats need more.
    pub features: Vec<&'static str>,
    /// Indexed by group number, so a group that is skipped is here and empty.
    pub groups: Vec<GroupLayout>,
    /// The bytes of immediates, which Vulkan calls push constants.
    pub immediate_size: u32,
}

/// One bind group layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupLayout {
    /// The group's number.
    pub group: u32,
    /// By binding.
    pub entries: Vec<Entry>,
}

/// One `GPUBindGroupLayoutEntry`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The number within the group.
    pub binding: u32,
    /// The name of its first declaration.
    pub name: String,
    /// The stages that may use it.
    pub visibility: Vec<Stage>,
    /// What is bound.
    pub ty: BindingType,
    /// The length of a binding array, which for an unbounded one is the cap.
    pub count: Option<u32>,
}

impl Bindings {
    /// The WebGPU layout. What browsers lack is refused, unless [`Options::wgpu_native`] is on.
    pub fn webgpu(&self, options: &Options) -> Result<PipelineLayout, Error> {
        options.check_against(self)?;
        let mut features = BTreeSet::new();
        let mut groups = Vec::new();
        let non_filtering = self.non_filtering_samplers();
        let unfiltered = |binding: &Binding| {
            options.is_unfiltered(binding)
                || non_filtering.contains(&(binding.set, binding.binding))
        };
        for (group, bindings) in self.sets() {
            let entries = bindings
                .iter()
                .map(|binding| entry(binding, unfiltered(binding), options, &mut features));
            let entries = entries.collect::<Result<Vec<_>, _>>()?;
            check_group_with_array(bindings, &entries)?;
            groups.push(GroupLayout { group, entries });
        }
        let ends = self.push_constants().iter().map(|range| range.offset + range.size);
        let immediate_size = ends.max().unwrap_or(0);
        features.extend((immediate_size > 0).then_some("IMMEDIATES"));
        Ok(PipelineLayout { features: features.into_iter().collect(), groups, immediate_size })
    }

    /// WebGPU lets only a non-filtering sampler read a depth or integer texture.
    fn non_filtering_samplers(&self) -> BTreeSet<(u32, u32)> {
        let mut samplers = BTreeSet::new();
        for interface in &self.interfaces {
            let (resources, entry_points) =
                (interface.resources(), &interface.parts().entry_points);
            for &(image, sampler) in entry_points.iter().flat_map(|entry| &entry.samplings) {
                if matches!(resources[image].detail, Detail::Image(image) if image.texel != Texel::Float)
                {
                    samplers.insert((resources[sampler].set, resources[sampler].binding));
                }
            }
        }
        samplers
    }
}

fn entry(
    binding: &Binding,
    is_unfiltered: bool,
    options: &Options,
    features: &mut BTreeSet<&str>,
) -> Result<Entry, Error> {
    let is_array = binding.count != Count::One;
    if is_array && !options.wgpu_native {
        let array = binding.resources.iter().find(|resource| resource.count == binding.count);
        let kind =
            if binding.count == Count::Unbounded { "an unbounded array" } else { "an array" };
        return Err(array.unwrap_or(binding.first()).error(
            format!("is {kind} of descriptors, which WebGPU does not have"),
            "use a `texture_2d_array`, an atlas, or one storage buffer with a runtime array; or \
             choose wgpu's native binding arrays, with `--native` or `Options::wgpu_native`",
        ));
    }
    let ty = types::of_binding(binding, options.is_dynamic(binding), is_unfiltered)?;
    let mut native = native_features(binding, ty)?;
    if is_array {
        native.extend(array_features(binding, ty));
    }
    if binding.count == Count::Unbounded && options.partially_bound {
        native.push("PARTIALLY_BOUND_BINDING_ARRAY");
    }
    if let Some(feature) = native.first().filter(|_| !options.wgpu_native) {
        return Err(binding.first().error(
            format!("needs wgpu's `{feature}`, which WebGPU does not have"),
            "change the shader, or choose wgpu's native features, with `--native` or `Options::wgpu_native`",
        ));
    }
    features.extend(native);
    features.extend((ty == BindingType::ExternalTexture).then_some("EXTERNAL_TEXTURE"));
    let count = is_array.then(|| options.count(binding)).transpose()?;
    let (name, visibility) = (binding.name.clone(), binding.stages.clone());
    Ok(Entry { binding: binding.binding, name, visibility, ty, count })
}

fn native_features(binding: &Binding, ty: BindingType) -> Result<Vec<&'static str>, Error> {
    let mut features = match ty {
        BindingType::StorageTexture { is_atomic: true, .. } => vec!["TEXTURE_ATOMIC"],
        BindingType::AccelerationStructure { vertex_return: false } => {
            vec!["EXPERIMENTAL_RAY_QUERY"]
        }
        BindingType::AccelerationStructure { vertex_return: true } => {
            vec!["EXPERIMENTAL_RAY_QUERY", "EXPERIMENTAL_RAY_HIT_VERTEX_RETURN"]
        }
        _ => Vec::new(),
    };
    for stage in &binding.stages {
        features.push(match stage {
            Stage::Vertex if binding.access != Access::Read => "VERTEX_WRITABLE_STORAGE",
            Stage::Vertex | Stage::Fragment | Stage::Compute => continue,
            Stage::Task | Stage::Mesh => "EXPERIMENTAL_MESH_SHADER",
            Stage::Raygen | Stage::AnyHit | Stage::ClosestHit | Stage::Miss => {
                "EXPERIMENTAL_RAY_TRACING_PIPELINES"
            }
            _ => {
                let predicate = format!(
                    "is used by the {} stage, which WebGPU does not have",
                    stage.name().replace('_', " ")
                );
                return Err(binding.first().error(predicate, "leave that shader out"));
            }
        });
    }
    Ok(features)
}

fn array_features(binding: &Binding, ty: BindingType) -> Vec<&'static str> {
    const STORAGE: &str = "STORAGE_RESOURCE_BINDING_ARRAY";
    const SAMPLED_INDEXING: &str = "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING";
    let (array, non_uniform): (&[_], _) = match ty {
        BindingType::StorageBuffer { .. } => {
            (&["BUFFER_BINDING_ARRAY", STORAGE], Some(SAMPLED_INDEXING))
        }
        BindingType::StorageTexture { .. } => (
            &["TEXTURE_BINDING_ARRAY", STORAGE],
            Some("STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"),
        ),
        BindingType::AccelerationStructure { .. } => {
            (&["ACCELERATION_STRUCTURE_BINDING_ARRAY"], None)
        }
        _ => (&["TEXTURE_BINDING_ARRAY"], Some(SAMPLED_INDEXING)),
    };
    let non_uniform = non_uniform.filter(|_| binding.indexing == Indexing::NonUniform);
    array.iter().copied().chain(non_uniform).collect()
}

fn check_group_with_array(bindings: &[Binding], entries: &[Entry]) -> Result<(), Error> {
    let is_barred = |entry: &Entry| {
        matches!(
            entry.ty,
            BindingType::UniformBuffer { .. }
                | BindingType::StorageBuffer { has_dynamic_offset: true, .. }
        )
    };
    match (entries.iter().position(|entry| entry.count.is_some()), entries.iter().position(is_barred)) {
        (Some(array), Some(buffer)) => Err(bindings[array].first().error(
            format!(
                "is a binding array, which wgpu forbids in a group with a uniform buffer or a dynamic offset, as {} is",
                bindings[buffer].first().describe()
            ),
            "move the buffer to another group, or make it a plain storage buffer",
        )),
        _ => Ok(()),
    }
}
