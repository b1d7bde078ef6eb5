//! All that one shader asks of its pipeline layout.

use std::ops::Range;
use std::path::Path;

use layout_core::layout::Layout;

use super::resource::{Place, Resource};
use super::vulkan::Feature;
use crate::format::Format;
use crate::{Error, Reader, Stage, glsl, spirv};

/// The resources, push constants and entry points of one shader.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub(crate) name: String,
    pub(crate) resources: Vec<Resource>,
    pub(crate) push_blocks: Vec<PushBlock>,
    pub(crate) entry_points: Vec<EntryPoint>,
    /// The features that the shader asks for itself, as SPIR-V does with capabilities.
    pub(crate) features: Vec<Feature>,
    /// The first thing that rules out a pipeline layout, such as a resource with no binding.
    pub(crate) fault: Option<Error>,
}

#[derive(Clone, Debug)]
pub(crate) struct PushBlock {
    pub name: String,
    pub bytes: Range<u32>,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
pub(crate) struct EntryPoint {
    pub name: String,
    pub stage: Stage,
    /// What it uses, in the order of the variables in the shader's SPIR-V.
    pub uses: Vec<Item>,
    /// Why `uses` cannot be relied on, which only source can leave in doubt.
    pub doubt: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Resource(usize),
    PushBlock(usize),
}

impl Reader {
    /// Reads the resources of a GLSL, SPIR-V or WGSL file.
    pub fn interface(&self, path: impl AsRef<Path>) -> Result<Interface, Error> {
        let path = path.as_ref();
        self.interface_from_bytes(path, &self.load_shader(path)?)
    }

    /// Reads the resources of a shader in memory. `name` is as in [`Self::read_bytes`].
    pub fn interface_from_bytes(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
    ) -> Result<Interface, Error> {
        let path = name.as_ref();
        let mut interface = Interface { name: path.display().to_string(), ..Interface::default() };
        match Format::of(path, bytes)? {
            Format::Glsl => glsl::read_interface(self, path, bytes, &mut interface),
            Format::Spirv => spirv::read_interface(bytes, &mut interface),
            #[cfg(feature = "naga")]
            Format::Wgsl => crate::wgsl::read_interface(bytes, &mut interface),
        }?;
        Ok(interface)
    }
}

impl Interface {
    /// The shader's path as messages show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each resource that has a binding, in declaration order.
    pub fn resources(&self) -> &[Resource] {
        &self.resources
    }

    /// The name and stage of each entry point.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        self.entry_points.iter().map(|entry_point| (entry_point.name.as_str(), entry_point.stage))
    }

    /// Keeps only the entry points of these names, and what they use. That picks one pipeline from
    /// a module that serves several.
    pub fn select(&self, names: &[&str]) -> Result<Self, Error> {
        let known: Vec<&str> = self.entry_points().map(|(name, _)| name).collect();
        if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
            let known = known.join("`, `");
            let message = format!("there is no entry point `{unknown}`; the shader has `{known}`");
            return Err(Error::new(message).in_file(&self.name));
        }
        if known.iter().all(|name| names.contains(name)) {
            return Ok(self.clone());
        }
        let mut selected = Self { resources: Vec::new(), push_blocks: Vec::new(), ..self.clone() };
        selected.entry_points.retain(|entry_point| names.contains(&entry_point.name.as_str()));
        let mut renumbered = std::collections::HashMap::new();
        for item in selected.entry_points.iter_mut().flat_map(|entry_point| &mut entry_point.uses) {
            *item = *renumbered.entry(*item).or_insert_with(|| match *item {
                Item::Resource(at) => {
                    selected
                        .resources
                        .push(Resource { stages: Vec::new(), ..self.resources[at].clone() });
                    Item::Resource(selected.resources.len() - 1)
                }
                Item::PushBlock(at) => {
                    selected
                        .push_blocks
                        .push(PushBlock { stages: Vec::new(), ..self.push_blocks[at].clone() });
                    Item::PushBlock(selected.push_blocks.len() - 1)
                }
            });
        }
        selected.give_stages_by_use();
        Ok(selected)
    }

    pub(crate) fn add_fault(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    pub(crate) fn add_resource(&mut self, resource: Resource) -> Item {
        self.resources.push(resource);
        Item::Resource(self.resources.len() - 1)
    }

    /// A refused block has no certain range, which is a fault.
    pub(crate) fn add_push_block(
        &mut self,
        name: &str,
        layout: Result<&Layout<'_>, Error>,
    ) -> Option<Item> {
        let bytes = layout.and_then(|layout| {
            layout.push_constant_range().ok_or_else(|| {
                Error::new("the push constants take 4 GiB or more, or end in a runtime array")
                    .in_file(&self.name)
            })
        });
        let bytes = bytes.map_err(|error| self.add_fault(error)).ok()?;
        self.push_blocks.push(PushBlock { name: name.to_owned(), bytes, stages: Vec::new() });
        Some(Item::PushBlock(self.push_blocks.len() - 1))
    }

    pub(crate) fn place(&self, line: u32) -> Place {
        Place { file: self.name.clone(), line }
    }

    /// Gives each resource the stages of the entry points that use it.
    pub(crate) fn give_stages_by_use(&mut self) {
        for entry_point in &self.entry_points {
            for item in &entry_point.uses {
                let stages = match *item {
                    Item::Resource(at) => &mut self.resources[at].stages,
                    Item::PushBlock(at) => &mut self.push_blocks[at].stages,
                };
                add_stages(stages, &[entry_point.stage]);
            }
        }
    }

    /// With one entry point, all that is declared is its own, whether this build uses it or not.
    pub(crate) fn give_stages(&mut self) {
        let [EntryPoint { stage, .. }] = self.entry_points[..] else {
            return self.give_stages_by_use();
        };
        self.resources.iter_mut().for_each(|resource| resource.stages = vec![stage]);
        self.push_blocks.iter_mut().for_each(|block| block.stages = vec![stage]);
    }
}

/// Keeps `stages` sorted and distinct.
pub(crate) fn add_stages(stages: &mut Vec<Stage>, more: &[Stage]) {
    for stage in more {
        if let Err(at) = stages.binary_search(stage) {
            stages.insert(at, *stage);
        }
    }
}
