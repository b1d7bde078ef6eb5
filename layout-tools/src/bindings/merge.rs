//! Merges the stages of one pipeline.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use stridewise_reflect::__private::Item;
use stridewise_reflect::{Error, Interface, Reader, Stage};

use super::binding::{Binding, Declaration, merge};
use super::blocks;

/// The resources and push constants of one pipeline, from all its stages.
///
/// ```
/// use stridewise::reflect::Reader;
/// use stridewise::reflect::bindings::{Bindings, Options};
///
/// let source = b"@group(0) @binding(0) var<storage, read_write> count: u32;
///                @compute @workgroup_size(1) fn main() { count = 0; }";
/// let interface = Reader::new().interface_from_bytes("clear.wgsl", source)?;
/// let layout = Bindings::new([interface])?.webgpu(&Options::new())?;
/// assert_eq!(layout.groups[0].entries.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bindings {
    pub(super) interfaces: Vec<Interface>,
    /// Sorted by set and binding.
    bindings: Vec<Binding>,
    push_constants: Vec<PushConstantRange>,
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

    /// Merges the shaders of one pipeline. Its stages must agree on the type of each binding, and
    /// on the bytes of each block. The error for a conflict names both places.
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
            let entry_points = interface.parts().entry_points.iter();
            let used: HashSet<_> = entry_points.flat_map(|entry_point| &entry_point.uses).collect();
            for (at, resource) in interface.resources().iter().enumerate() {
                let is_used = used.contains(&Item::Resource(at));
                let slot = slots.entry((resource.set, resource.binding)).or_default();
                slot.push(Declaration { resource, shader, is_used });
            }
        }
        let bindings = slots
            .into_values()
            .map(|declarations| merge(&interfaces, declarations))
            .collect::<Result<_, _>>()?;
        blocks::check_stages_agree(&interfaces)?;
        let push_constants = push_constant_ranges(&interfaces)?;
        Ok(Self { interfaces, bindings, push_constants })
    }

    /// Every binding, by set and then by number.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The binding of this number in this set.
    pub fn binding(&self, set: u32, binding: u32) -> Option<&Binding> {
        let at = self.bindings.binary_search_by_key(&(set, binding), Binding::slot);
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
