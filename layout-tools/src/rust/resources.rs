//! A constant for each resource: its set, binding and count.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::bindings::{Options, Resource};
use stridewise_reflect::Shader;

use super::names::{self, Wish};
use super::print::{code, file_name};

const HEAD: &str = "
/// Where each resource of the shaders is bound.
#[allow(dead_code)]
#[rustfmt::skip]
pub mod bindings {
    /// A buffer, image, sampler or acceleration structure, or an array of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Resource {
        /// The descriptor set or bind group.
        pub set: u32,
        /// The binding within the set.
        pub binding: u32,
        /// The number of descriptors, which for an unbounded array is its cap.
        pub count: u32,
        /// Whether the shader leaves the number of descriptors to the host.
        pub unbounded: bool,
    }
";

pub(super) fn constants(shaders: &[Shader], options: &Options) -> String {
    let (mut declared, mut seen) = (Vec::new(), HashSet::new());
    for shader in shaders {
        for resource in shader.resources() {
            let Resource { set, binding, count, .. } = *resource;
            let name = names::of_constant(&resource.name)
                .unwrap_or_else(|| format!("SET_{set}_BINDING_{binding}"));
            if seen.insert((name.clone(), set, binding, count)) {
                let prefix = names::of_shader(Path::new(shader.name()), false);
                declared.push((Wish { name, prefix }, resource, shader));
            }
        }
    }
    if declared.is_empty() {
        return String::new();
    }
    let names = names::of_constants(declared.iter().map(|(wish, ..)| wish));
    let sorted: BTreeMap<_, _> = names.iter().zip(&declared).collect();
    let items = sorted.into_iter().map(|(name, it)| constant(name, it.1, it.2, options));
    format!("{HEAD}{}}}\n", items.collect::<String>())
}

fn constant(name: &str, resource: &Resource, shader: &Shader, options: &Options) -> String {
    let Resource { set, binding, count, .. } = *resource;
    let unbounded = count.get().is_none();
    let count = count.get().unwrap_or(options.cap(set, binding));
    let kind = resource.ty.name().replace('_', " ");
    let written =
        if resource.name.is_empty() { String::new() } else { format!(" {}", code(&resource.name)) };
    let file = file_name(shader);
    format!(
        "
    /// The {kind}{written} of {file}.
    pub const {name}: Resource =
        Resource {{ set: {set}, binding: {binding}, count: {count}, unbounded: {unbounded} }};
"
    )
}
