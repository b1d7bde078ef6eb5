//! The formats of `bindings --json`. A key whose value would be `null` is left out.

use std::io::{self, Write};

use serde_json::{Value, json};
use stridewise_reflect::Stage;

use super::write::document;
use crate::bindings::metal::{Argument, ArgumentBuffer, Function};
use crate::bindings::webgpu::BindingType;
use crate::bindings::{vulkan, webgpu};

fn list<'a, T: 'a, V: Into<Value>>(
    items: impl IntoIterator<Item = &'a T>,
    each: impl Fn(&'a T) -> V,
) -> Value {
    items.into_iter().map(each).collect()
}

fn stages(stages: &[Stage]) -> Value {
    list(stages, |stage| stage.name())
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(keys) = &mut object {
        keys.retain(|_, value| !value.is_null());
    }
    object
}

/// Writes what `stridewise bindings --json` prints.
pub fn vulkan(layout: &vulkan::PipelineLayout, out: impl Write) -> io::Result<()> {
    let binding = |binding: &vulkan::SetBinding| {
        without_nulls(json!({
            "binding": binding.binding,
            "name": binding.name,
            "type": binding.ty.name(),
            "types": (!binding.mutable_types.is_empty()).then(|| list(&binding.mutable_types, |ty| ty.name())),
            "count": binding.count,
            "unbounded": binding.is_unbounded,
            "flags": list(&binding.flags, |flag| flag.name()),
            "access": binding.access.name(),
            "stages": stages(&binding.stages),
        }))
    };
    let keys = json!({
        "format": 1,
        "target": "vulkan",
        "features": list(&layout.features, |feature| feature.name()),
        "extensions": list(&layout.extensions(), |name| name.to_string_lossy()),
        "push_constants": list(&layout.push_constants, |range| {
            json!({"offset": range.offset, "size": range.size, "stages": stages(&range.stages)})
        }),
        "sets": list(layout.sets.iter().filter(|set| !set.bindings.is_empty()), |set| json!({
            "set": set.set,
            "needs_variable_count": set.variable_count().is_some(),
            "update_after_bind": set.is_update_after_bind(),
            "bindings": list(&set.bindings, binding),
        })),
        "pool_sizes": list(&layout.pool_sizes, |(ty, count)| json!({"type": ty.name(), "count": count})),
    });
    document(out, &keys)
}

/// Writes what `stridewise bindings --target metal --json` prints.
pub fn metal(functions: &[Function], out: impl Write) -> io::Result<()> {
    let argument = |argument: &Argument| {
        without_nulls(json!({
            "name": argument.name,
            "set": argument.binding.map(|at| at.0),
            "binding": argument.binding.map(|at| at.1),
            "table": argument.table.name(),
            "index": argument.index,
            "count": argument.count,
            "argument_buffer": argument.argument_buffer.map(|buffer| json!({
                "holds": buffer.holds.name(),
                "capacity": buffer.capacity,
                "bytes_per_descriptor": ArgumentBuffer::BYTES_PER_DESCRIPTOR,
                "size": ArgumentBuffer::size_for(buffer.capacity),
            })),
        }))
    };
    let functions = list(functions, |function| {
        json!({
            "file": function.shader,
            "name": function.name,
            "stage": function.stage.name(),
            "arguments": list(&function.arguments, argument),
        })
    });
    document(out, &json!({"format": 1, "target": "metal", "functions": functions}))
}

/// Writes what `stridewise bindings --target webgpu --json` prints.
pub fn webgpu(layout: &webgpu::PipelineLayout, out: impl Write) -> io::Result<()> {
    let entry = |entry: &webgpu::Entry| {
        let (kind, details) = binding_type(entry.ty);
        without_nulls(json!({
            "binding": entry.binding,
            "name": entry.name,
            "visibility": stages(&entry.visibility),
            kind: without_nulls(details),
            "count": entry.count,
        }))
    };
    let keys = json!({
        "format": 1,
        "target": "webgpu",
        "features": layout.features,
        "limits": Value::from_iter(layout.limits.iter()),
        "immediate_size": layout.immediate_size,
        "groups": list(layout.groups.iter().filter(|group| !group.entries.is_empty()), |group| {
            json!({"group": group.group, "entries": list(&group.entries, entry)})
        }),
    });
    document(out, &keys)
}

/// The members of `GPUBindGroupLayoutEntry`, in snake case.
fn binding_type(ty: BindingType) -> (&'static str, Value) {
    use crate::bindings::Access;
    let buffer = |ty: &str, is_dynamic: bool, size: Option<u64>| {
        ("buffer", json!({"type": ty, "has_dynamic_offset": is_dynamic, "min_binding_size": size}))
    };
    match ty {
        BindingType::UniformBuffer { has_dynamic_offset, min_binding_size } => {
            buffer("uniform", has_dynamic_offset, min_binding_size)
        }
        BindingType::StorageBuffer { read_only, has_dynamic_offset, min_binding_size } => {
            let ty = if read_only { "read-only-storage" } else { "storage" };
            buffer(ty, has_dynamic_offset, min_binding_size)
        }
        BindingType::Sampler(ty) => ("sampler", json!({"type": ty.name()})),
        BindingType::Texture { sample_type, dimension, multisampled } => {
            let (sample_type, dimension) = (sample_type.name(), dimension.name());
            (
                "texture",
                json!({"sample_type": sample_type, "view_dimension": dimension, "multisampled": multisampled}),
            )
        }
        BindingType::StorageTexture { access, is_atomic, format, dimension } => {
            let access = match access {
                _ if is_atomic => "atomic",
                Access::Read => "read-only",
                Access::Write => "write-only",
                Access::ReadWrite => "read-write",
            };
            let (format, dimension) = (format.name(), dimension.name());
            (
                "storage_texture",
                json!({"access": access, "format": format, "view_dimension": dimension}),
            )
        }
        BindingType::AccelerationStructure { vertex_return } => {
            ("acceleration_structure", json!({"vertex_return": vertex_return}))
        }
        BindingType::ExternalTexture => ("external_texture", json!({})),
    }
}
