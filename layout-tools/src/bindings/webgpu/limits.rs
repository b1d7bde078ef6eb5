//! Which limits a layout needs above their defaults, after `BindingTypeMaxCountValidator` in
//! wgpu-core.

use std::collections::BTreeMap;

use stridewise_reflect::Stage;

use super::features::{MESH_SHADER, RAY_QUERY, RAY_TRACING};
use super::layout::{Entry, GroupLayout, Limits};
use super::types::BindingType;

/// A limit's name and its default.
type Limit = (&'static str, u64);

const TEXTURES: Limit = ("max_sampled_textures_per_shader_stage", 16);
const SAMPLERS: Limit = ("max_samplers_per_shader_stage", 16);
const UNIFORMS: Limit = ("max_uniform_buffers_per_shader_stage", 12);
const BUFFERS: Limit = ("max_buffers_and_acceleration_structures_per_shader_stage", 28);

/// A feature is of no use while these are 0, so they get the values that wgpu gives as the least
/// of any adapter with that feature.
const OF_FEATURES: [(&str, &[(&str, u64)]); 3] = [
    (
        RAY_QUERY,
        &[
            ("max_blas_geometry_count", (1 << 24) - 1),
            ("max_blas_primitive_count", 1 << 28),
            ("max_tlas_instance_count", (1 << 24) - 1),
        ],
    ),
    (RAY_TRACING, &[("max_ray_dispatch_count", 1 << 30), ("max_ray_recursion_depth", 1)]),
    (
        MESH_SHADER,
        &[
            ("max_task_workgroup_total_count", 1 << 22),
            ("max_task_workgroups_per_dimension", 65535),
            ("max_task_invocations_per_workgroup", 128),
            ("max_task_invocations_per_dimension", 64),
            ("max_task_payload_size", 16352),
            ("max_mesh_workgroup_total_count", 1024),
            ("max_mesh_workgroups_per_dimension", 1024),
            ("max_mesh_invocations_per_workgroup", 128),
            ("max_mesh_invocations_per_dimension", 128),
            ("max_mesh_output_vertices", 256),
            ("max_mesh_output_primitives", 256),
            ("max_mesh_output_layers", 8),
        ],
    ),
];

pub(super) fn of_layout(groups: &[GroupLayout], immediate_size: u32, features: &[&str]) -> Limits {
    let mut needs: Vec<(Limit, u64)> = vec![
        (("max_bind_groups", 4), groups.len() as u64),
        (("max_immediate_size", 0), immediate_size.into()),
    ];
    // A limit on the whole layout has no stage.
    let mut counts: BTreeMap<(Limit, Option<Stage>), u32> = BTreeMap::new();
    let mut count = |limit, stage, more| {
        let total: &mut u32 = counts.entry((limit, stage)).or_default();
        *total = total.saturating_add(more);
    };
    for entry in groups.iter().flat_map(|group| &group.entries) {
        needs.push((("max_bindings_per_bind_group", 1000), entry.binding.saturating_add(1).into()));
        if let Some((is_dynamic, size, dynamic, largest)) = of_buffer(entry.ty) {
            needs.extend([(largest, size), (("max_buffer_size", 256 << 20), size)]);
            count(dynamic, None, is_dynamic.into());
        }
        for &stage in &entry.visibility {
            for limit in in_stage(entry, stage) {
                count(limit, Some(stage), entry.count.unwrap_or(1));
            }
        }
    }
    needs.extend(counts.into_iter().map(|((limit, _), total)| (limit, total.into())));
    for (_, limits) in OF_FEATURES.iter().filter(|(feature, _)| features.contains(feature)) {
        needs.extend(limits.iter().map(|&(name, least)| ((name, 0), least)));
    }

    let mut raised = BTreeMap::new();
    for ((name, _), value) in needs.into_iter().filter(|&((_, default), value)| value > default) {
        let known = raised.entry(name).or_insert(value);
        *known = value.max(*known);
    }
    Limits(raised.into_iter().collect())
}

/// Whether a buffer is dynamic, its least size, and the limits on these two.
fn of_buffer(ty: BindingType) -> Option<(bool, u64, Limit, Limit)> {
    match ty {
        BindingType::UniformBuffer { has_dynamic_offset, min_binding_size } => Some((
            has_dynamic_offset,
            min_binding_size.unwrap_or(0),
            ("max_dynamic_uniform_buffers_per_pipeline_layout", 8),
            ("max_uniform_buffer_binding_size", 64 << 10),
        )),
        BindingType::StorageBuffer { has_dynamic_offset, min_binding_size, .. } => Some((
            has_dynamic_offset,
            min_binding_size.unwrap_or(0),
            ("max_dynamic_storage_buffers_per_pipeline_layout", 4),
            ("max_storage_buffer_binding_size", 128 << 20),
        )),
        _ => None,
    }
}

/// The limits that each of an entry's descriptors counts towards, once for each time it counts.
fn in_stage(entry: &Entry, stage: Stage) -> Vec<Limit> {
    let with_own = |mut limits: Vec<Limit>, vertex, fragment| {
        let default = limits[0].1;
        match stage {
            Stage::Vertex => limits.push((vertex, default)),
            Stage::Fragment => limits.push((fragment, default)),
            _ => {}
        }
        limits
    };
    let elements = ("max_binding_array_elements_per_shader_stage", 0);
    match (entry.ty, entry.count) {
        (BindingType::Sampler(_), Some(_)) => {
            vec![elements, ("max_binding_array_sampler_elements_per_shader_stage", 0)]
        }
        (BindingType::AccelerationStructure { .. }, Some(_)) => {
            vec![
                elements,
                ("max_binding_array_acceleration_structure_elements_per_shader_stage", 0),
            ]
        }
        (_, Some(_)) => vec![elements],
        (BindingType::UniformBuffer { .. }, None) => vec![UNIFORMS, BUFFERS],
        (BindingType::StorageBuffer { .. }, None) => with_own(
            vec![("max_storage_buffers_per_shader_stage", 8), BUFFERS],
            "max_storage_buffers_in_vertex_stage",
            "max_storage_buffers_in_fragment_stage",
        ),
        (BindingType::StorageTexture { .. }, None) => with_own(
            vec![("max_storage_textures_per_shader_stage", 4)],
            "max_storage_textures_in_vertex_stage",
            "max_storage_textures_in_fragment_stage",
        ),
        (BindingType::Sampler(_), None) => vec![SAMPLERS],
        (BindingType::Texture { .. }, None) => vec![TEXTURES],
        (BindingType::AccelerationStructure { .. }, None) => {
            vec![("max_acceleration_structures_per_shader_stage", 0), BUFFERS]
        }
        // Three planes and a lookup table, with its sampler and a buffer of parameters.
        (BindingType::ExternalTexture, None) => {
            vec![TEXTURES, TEXTURES, TEXTURES, TEXTURES, SAMPLERS, UNIFORMS, BUFFERS]
        }
    }
}
