//! Which of wgpu's features a pipeline needs, after `create_bind_group_layout` in wgpu-core and
//! naga's validator.

use std::collections::BTreeSet;

use stridewise_core::layout::{Component, Language};
use stridewise_reflect::__private::{Capability, Format};
use stridewise_reflect::{
    Access, Block, BlockKind, Count, Error, Indexing, Interface, Resource, Stage,
};

use super::resources::of_resource;
use super::types::BindingType;
use crate::bindings::binding::Binding;
use crate::bindings::blocks::components;

pub(super) const MESH_SHADER: &str = "EXPERIMENTAL_MESH_SHADER";
pub(super) const RAY_QUERY: &str = "EXPERIMENTAL_RAY_QUERY";
pub(super) const RAY_TRACING: &str = "EXPERIMENTAL_RAY_TRACING_PIPELINES";
/// Those that browsers have too.
const ON_THE_WEB: [&str; 4] =
    ["BGRA8UNORM_STORAGE", "EXTERNAL_TEXTURE", "IMMEDIATES", "SHADER_F16"];

pub(super) struct Features {
    names: BTreeSet<&'static str>,
    allows_native: bool,
}

impl Features {
    pub fn new(allows_native: bool) -> Self {
        Self { names: BTreeSet::new(), allows_native }
    }

    pub fn into_names(self) -> Vec<&'static str> {
        self.names.into_iter().collect()
    }

    pub fn add_binding(
        &mut self,
        binding: &Binding,
        ty: BindingType,
        is_partially_bound: bool,
    ) -> Result<(), Error> {
        let mut names = for_type(ty, binding.count);
        let is_writable = matches!(
            ty,
            BindingType::StorageBuffer { read_only: false, .. }
                | BindingType::StorageTexture { access: Access::Write | Access::ReadWrite, .. }
        );
        if is_writable && binding.stages.contains(&Stage::Vertex) {
            const NAME: &str = "VERTEX_WRITABLE_STORAGE";
            if binding.access == Access::Read && !self.allows_native {
                return Err(binding.first().error(
                    format!(
                        "has `NonWritable` on its members only, so wgpu takes it as writable, which \
                         in a vertex shader needs its native `{NAME}`"
                    ),
                    "compile it for Vulkan 1.0, or with a compiler that marks the variable",
                ));
            }
            names.push(NAME);
        }
        if binding.count == Count::Unbounded && is_partially_bound {
            names.push("PARTIALLY_BOUND_BINDING_ARRAY");
        }
        self.add(names, |predicate| binding.first().error(predicate, ""))
    }

    pub fn add_shader(&mut self, interface: &Interface) -> Result<(), Error> {
        let shader = interface.shader();
        let of_shader = |what: String| Error::new(what).in_file(interface.name());
        for (_, stage) in interface.entry_points() {
            let name = stage.name().replace('_', " ");
            let Some(names) = for_stage(stage) else {
                let error = of_shader(format!("WebGPU has no {name} stage"));
                return Err(error.with_help("leave that shader out"));
            };
            self.add(names.to_vec(), |predicate| {
                of_shader(format!("the {name} stage {predicate}"))
            })?;
        }
        let pushed = interface.parts().push_blocks.iter().map(|pushed| pushed.block);
        for at in interface.resources().iter().filter_map(|resource| resource.block).chain(pushed) {
            let block = &shader.blocks()[at];
            self.add(for_block(block), |predicate| {
                Error::new(format!("`{}` {predicate}", block.name)).at_origin(block.origin)
            })?;
        }

        // naga validates the whole module, with what this pipeline does not use.
        self.names.extend(shader.stages().iter().filter_map(|&stage| for_stage(stage)).flatten());
        self.names.extend(shader.blocks().iter().flat_map(for_block));
        self.names.extend(interface.parts().capabilities.iter().filter_map(|it| match it {
            Capability::Coherent => Some("MEMORY_DECORATION_COHERENT"),
            Capability::Volatile => Some("MEMORY_DECORATION_VOLATILE"),
            _ => None,
        }));
        for resource in shader.resources() {
            if let Ok(ty) = of_resource(resource, None, false, false) {
                self.names.extend(for_type(ty, resource.count));
                self.names.extend(for_indexing(resource, ty, shader.language()));
            }
        }
        Ok(())
    }

    /// `error` completes a sentence about what needs the features.
    fn add(
        &mut self,
        names: Vec<&'static str>,
        error: impl FnOnce(String) -> Error,
    ) -> Result<(), Error> {
        if !self.allows_native
            && let Some(name) = names.iter().find(|name| !ON_THE_WEB.contains(name))
        {
            return Err(error(format!(
                "needs wgpu's `{name}`, which only its native backends have"
            ))
            .with_help(
                "change the shader, or choose wgpu's native features, with `--native` or \
                     `Options::wgpu_native`",
            ));
        }
        self.names.extend(names);
        Ok(())
    }
}

/// `None` for a stage that wgpu lacks.
fn for_stage(stage: Stage) -> Option<&'static [&'static str]> {
    match stage {
        Stage::Vertex | Stage::Fragment | Stage::Compute => Some(&[]),
        Stage::Task | Stage::Mesh => Some(&[MESH_SHADER]),
        Stage::Raygen | Stage::AnyHit | Stage::ClosestHit | Stage::Miss => Some(&[RAY_TRACING]),
        _ => None,
    }
}

fn for_block(block: &Block<'_>) -> Vec<&'static str> {
    let numbers = components(block.layout).into_iter().filter_map(|component| match component {
        Component::F16 => Some("SHADER_F16"),
        Component::F64 => Some("SHADER_F64"),
        Component::I16 | Component::U16 => Some("SHADER_I16"),
        Component::I64 | Component::U64 => Some("SHADER_INT64"),
        _ => None,
    });
    numbers.chain((block.kind == BlockKind::PushConstant).then_some("IMMEDIATES")).collect()
}

fn for_type(ty: BindingType, count: Count) -> Vec<&'static str> {
    const STORAGE_ARRAY: &str = "STORAGE_RESOURCE_BINDING_ARRAY";
    let (mut names, of_array): (_, &[_]) = match ty {
        BindingType::UniformBuffer { .. } => (Vec::new(), &[]),
        BindingType::StorageBuffer { .. } => (Vec::new(), &["BUFFER_BINDING_ARRAY", STORAGE_ARRAY]),
        BindingType::Sampler(_) | BindingType::Texture { .. } => {
            (Vec::new(), &["TEXTURE_BINDING_ARRAY"])
        }
        BindingType::StorageTexture { access, is_atomic, format, .. } => {
            (for_storage(format, access, is_atomic), &["TEXTURE_BINDING_ARRAY", STORAGE_ARRAY])
        }
        BindingType::AccelerationStructure { vertex_return } => {
            let returns = vertex_return.then_some("EXPERIMENTAL_RAY_HIT_VERTEX_RETURN");
            let names = [RAY_QUERY].into_iter().chain(returns).collect();
            (names, &["ACCELERATION_STRUCTURE_BINDING_ARRAY"])
        }
        BindingType::ExternalTexture => (vec!["EXTERNAL_TEXTURE"], &[]),
    };
    if count != Count::One {
        names.extend(of_array);
    }
    names
}

/// After `TextureFormat::guaranteed_format_features`. All else is up to the adapter.
fn for_storage(format: Format, access: Access, is_atomic: bool) -> Vec<&'static str> {
    use Format::*;
    let is_one_way = access != Access::ReadWrite;
    let (feature, is_guaranteed) = match format {
        R32Float | R32Sint | R32Uint => (None, true),
        Rgba8Unorm | Rgba8Snorm | Rgba8Sint | Rgba8Uint | Rgba16Float | Rgba16Sint | Rgba16Uint
        | Rg32Float | Rg32Sint | Rg32Uint | Rgba32Float | Rgba32Sint | Rgba32Uint => {
            (None, is_one_way)
        }
        R16Unorm | R16Snorm | Rg16Unorm | Rg16Snorm | Rgba16Unorm | Rgba16Snorm => {
            (Some("TEXTURE_FORMAT_16BIT_NORM"), is_one_way)
        }
        Bgra8Unorm => (Some("BGRA8UNORM_STORAGE"), access == Access::Write),
        R64Uint => (Some("TEXTURE_INT64_ATOMIC"), is_one_way || is_atomic),
        _ => (None, false),
    };
    let adapter = (!is_guaranteed).then_some("TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES");
    let wide = (format == R64Uint).then_some("SHADER_INT64");
    [is_atomic.then_some("TEXTURE_ATOMIC"), adapter, feature, wide].into_iter().flatten().collect()
}

fn for_indexing(resource: &Resource, ty: BindingType, language: Language) -> Option<&'static str> {
    // naga judges an index for itself, whatever qualifiers it has, and few variables pass.
    let least = if language == Language::Wgsl { Indexing::NonUniform } else { Indexing::Dynamic };
    match ty {
        _ if resource.indexing < least => None,
        BindingType::StorageTexture { .. } => Some("STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"),
        BindingType::AccelerationStructure { .. } => None,
        _ => Some("SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING"),
    }
}
