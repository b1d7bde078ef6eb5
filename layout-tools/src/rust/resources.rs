//! A constant for each resource: its set, binding and count.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::bindings::{Options, Resource};
use heck::ToShoutySnakeCase;
use stridewise_reflect::Shader;

use super::names::{ascii, starts_with_letter};
use super::print::code;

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

/// A resource, and the first shader that declares it so.
type Declared<'a> = (&'a Resource, &'a Path);

pub(super) fn constants(shaders: &[Shader], options: &Options) -> String {
    let mut rivals: BTreeMap<String, Vec<Declared<'_>>> = BTreeMap::new();
    let mut seen = HashSet::new();
    for shader in shaders {
        for resource in shader.resources() {
            let Resource { set, binding, count, .. } = *resource;
            let name = constant_name(&resource.name)
                .unwrap_or_else(|| format!("SET_{set}_BINDING_{binding}"));
            if seen.insert((name.clone(), set, binding, count)) {
                rivals.entry(name).or_default().push((resource, Path::new(shader.name())));
            }
        }
    }
    if rivals.is_empty() {
        return String::new();
    }
    let mut named: Vec<_> =
        rivals.iter().flat_map(|(name, declared)| qualified(name, declared)).collect();
    // Those that kept their own name choose first.
    named.sort_by_key(|(name, _)| !rivals.contains_key(name));
    let mut constants = BTreeMap::new();
    for (index, (name, declared)) in named.into_iter().enumerate() {
        let mut candidates =
            [name.clone()].into_iter().chain((index..).map(|number| format!("{name}_{number}")));
        let free = candidates.find(|name| !constants.contains_key(name));
        constants.insert(free.unwrap_or_default(), declared);
    }
    let items = constants.iter().map(|(name, &declared)| constant(name, declared, options));
    format!("{HEAD}{}}}\n", items.collect::<String>())
}

fn constant_name(name: &str) -> Option<String> {
    let name = ascii(name).to_shouty_snake_case();
    starts_with_letter(&name).then_some(name)
}

/// As with structs, resources that want one name all get their shader's name in front.
fn qualified<'a>(name: &str, rivals: &[Declared<'a>]) -> Vec<(String, Declared<'a>)> {
    let qualify = |&declared: &Declared<'a>| {
        let file = declared.1.file_name().unwrap_or_default().to_string_lossy();
        let file = file.trim_end_matches(".spv").trim_end_matches(".glsl");
        let prefixed = constant_name(&format!("{file} {name}"))
            .or_else(|| constant_name(&format!("shader {file} {name}")));
        (prefixed.filter(|_| rivals.len() > 1).unwrap_or_else(|| name.to_owned()), declared)
    };
    rivals.iter().map(qualify).collect()
}

fn constant(name: &str, (resource, shader): Declared<'_>, options: &Options) -> String {
    let Resource { set, binding, count, .. } = *resource;
    let unbounded = count.get().is_none();
    let count = count.get().unwrap_or(options.cap(set, binding));
    let kind = resource.ty.name().replace('_', " ");
    let written =
        if resource.name.is_empty() { String::new() } else { format!(" {}", code(&resource.name)) };
    let file = code(&shader.file_name().unwrap_or_default().to_string_lossy());
    format!(
        "
    /// The {kind}{written} of {file}.
    pub const {name}: Resource =
        Resource {{ set: {set}, binding: {binding}, count: {count}, unbounded: {unbounded} }};
"
    )
}
