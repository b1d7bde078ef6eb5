//! The blocks behind a pipeline's buffers.

use std::collections::HashSet;

use stridewise_core::layout::{Component, Kind, Layout};
use stridewise_reflect::{Block, Count, Error, Interface, Stage};

use crate::stages;

/// Refuses a block whose bytes two stages read differently.
pub(super) fn check_stages_agree(interfaces: &[Interface]) -> Result<(), Error> {
    let mut all = Vec::new();
    for interface in interfaces {
        let own = interface.shader().stages().iter();
        // A compute shader is a pipeline of its own, though it may share the layout.
        let own = own.filter(|&&stage| stage != Stage::Compute);
        all.extend(own.map(|&stage| StageBlocks::new(interface, stage)));
    }
    for (index, later) in all.iter().enumerate() {
        // Only a ray-tracing pipeline has two shaders of one stage.
        let meets =
            |other: &&StageBlocks<'_>| other.stage != later.stage || later.stage >= Stage::Raygen;
        for earlier in all[..index].iter().filter(meets) {
            let (theirs, ours) = (earlier.shared_with(later), later.shared_with(earlier));
            let found = stages::compare(later.interface.shader().language(), &theirs, &ours);
            if let Some(error) = found.errors.into_iter().next() {
                return Err(error);
            }
        }
    }
    Ok(())
}

/// What one stage of one shader binds.
struct StageBlocks<'a> {
    interface: &'a Interface,
    stage: Stage,
    single: Vec<Block<'a>>,
    in_arrays: Vec<Block<'a>>,
}

impl<'a> StageBlocks<'a> {
    fn new(interface: &'a Interface, stage: Stage) -> Self {
        let shader = interface.shader();
        let pushed = interface.parts().push_blocks.iter();
        let pushed = pushed.filter(|pushed| pushed.stages.contains(&stage));
        let mut single: Vec<_> = pushed.map(|pushed| shader.blocks()[pushed.block]).collect();
        let mut in_arrays = Vec::new();
        for resource in interface.resources().iter().filter(|it| it.stages.contains(&stage)) {
            let list = if resource.count == Count::One { &mut single } else { &mut in_arrays };
            list.extend(shader.block_of(resource));
        }
        Self { interface, stage, single, in_arrays }
    }

    /// An array of descriptors may hold buffers of several types, so its blocks pair by name only.
    fn shared_with(&self, other: &Self) -> Vec<Block<'a>> {
        let theirs = other.in_arrays.iter().chain(&other.single);
        let names: HashSet<_> = theirs.map(|block| block.name).collect();
        let is_named = |block: &&Block<'a>| !block.name.is_empty() && names.contains(block.name);
        self.single.iter().chain(self.in_arrays.iter().filter(is_named)).copied().collect()
    }
}

/// The types of all numbers in a layout, at any depth.
pub(super) fn components(layout: &Layout<'_>) -> Vec<Component> {
    let (mut found, mut pending) = (Vec::new(), vec![layout]);
    while let Some(layout) = pending.pop() {
        let component = match layout.innermost().kind {
            Kind::Scalar(component) | Kind::Vector { component, .. } => component,
            Kind::Matrix { matrix, .. } => matrix.component,
            _ => {
                pending.extend(layout.innermost().members().iter().map(|member| member.layout));
                continue;
            }
        };
        if !found.contains(&component) {
            found.push(component);
        }
    }
    found
}
