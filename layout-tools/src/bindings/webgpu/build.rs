//! Makes a layout.

use std::collections::BTreeSet;

use stridewise_core::layout::{Align, Kind, Layout};
use stridewise_reflect::__private::{Detail, Texel};
use stridewise_reflect::{Count, Error, Interface};

use super::features::Features;
use super::layout::{Entry, GroupLayout, PipelineLayout};
use super::types::BindingType;
use super::{limits, resources};
use crate::bindings::binding::Binding;
use crate::bindings::merge::Bindings;
use crate::bindings::options::Options;

impl Bindings {
    /// The WebGPU layout. What browsers lack is refused, unless [`Options::wgpu_native`] is on.
    pub fn webgpu(&self, options: &Options) -> Result<PipelineLayout, Error> {
        options.check_against(self)?;
        let mut features = Features::new(options.wgpu_native);
        let mut groups = Vec::new();
        let non_filtering = self.non_filtering_samplers(options);
        for (group, bindings) in self.sets() {
            let mut entries = Vec::new();
            for binding in bindings {
                let is_unfiltered =
                    options.is_unfiltered(binding) || non_filtering.contains(&binding.slot());
                entries.push(entry(binding, is_unfiltered, options, &mut features)?);
            }
            check_group_with_array(bindings, &entries)?;
            groups.push(GroupLayout { group, entries });
        }
        let mut immediate_size = 0;
        for interface in &self.interfaces {
            features.add_shader(interface)?;
            immediate_size = immediate_size.max(size_of_immediates(interface, options)?);
        }
        let features = features.into_names();
        let limits = limits::of_layout(&groups, immediate_size, &features);
        Ok(PipelineLayout { features, limits, groups, immediate_size })
    }

    /// WebGPU lets only a non-filtering sampler read a depth, integer or unfilterable texture.
    fn non_filtering_samplers(&self, options: &Options) -> BTreeSet<(u32, u32)> {
        let mut samplers = BTreeSet::new();
        for interface in &self.interfaces {
            let entry_points = interface.parts().entry_points.iter();
            for &(image, sampler) in entry_points.flat_map(|entry_point| &entry_point.samplings) {
                let [image, sampler] = [image, sampler].map(|at| &interface.resources()[at]);
                let binding = self.binding(image.set, image.binding);
                if matches!(image.detail, Detail::Image(image) if image.texel != Texel::Float)
                    || binding.is_some_and(|binding| options.is_unfiltered(binding))
                {
                    samplers.insert((sampler.set, sampler.binding));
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
    features: &mut Features,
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
    let ty = resources::of_binding(binding, options.is_dynamic(binding), is_unfiltered)?;
    features.add_binding(binding, ty, options.partially_bound)?;
    let count = is_array.then(|| options.count(binding)).transpose()?;
    let (name, visibility) = (binding.name.clone(), binding.stages.clone());
    Ok(Entry { binding: binding.binding, name, visibility, ty, count })
}

/// WebGPU asks for the size of the whole type, where a Vulkan range ends at the last number.
fn size_of_immediates(interface: &Interface, options: &Options) -> Result<u32, Error> {
    let mut largest = 0;
    for pushed in interface.parts().push_blocks.iter().filter(|pushed| !pushed.stages.is_empty()) {
        let block = &interface.shader().blocks()[pushed.block];
        // wgpu took them before version 31.
        if !options.wgpu_native && holds_array(block.layout) {
            let message =
                format!("`{}` holds an array, which WebGPU's immediates cannot", pushed.name);
            return Err(Error::new(message)
                .at_origin(block.origin)
                .with_help("write the elements as members, or use a uniform buffer"));
        }
        let size = block.layout.min_binding_size().and_then(|size| Align::WORD.round_up(size));
        let size = size.ok().and_then(|size| u32::try_from(size).ok());
        let too_large = || Error::new("the immediates take 4 GiB or more").at_origin(block.origin);
        largest = largest.max(size.ok_or_else(too_large)?);
    }
    Ok(largest)
}

fn holds_array(layout: &Layout<'_>) -> bool {
    matches!(layout.kind, Kind::Array { .. })
        || layout.members().iter().any(|member| holds_array(member.layout))
}

fn check_group_with_array(bindings: &[Binding], entries: &[Entry]) -> Result<(), Error> {
    let is_barred = |entry: &Entry| match entry.ty {
        BindingType::UniformBuffer { .. } => true,
        BindingType::StorageBuffer { has_dynamic_offset, .. } => has_dynamic_offset,
        // It comes with a uniform buffer of its own.
        BindingType::ExternalTexture => true,
        _ => false,
    };
    let array = entries.iter().position(|entry| entry.count.is_some());
    let Some((array, barred)) = array.zip(entries.iter().position(is_barred)) else {
        return Ok(());
    };
    Err(bindings[array].first().error(
        format!(
            "is a binding array, which wgpu forbids in a group with a uniform buffer, a dynamic \
             offset or an external texture, as {} is",
            bindings[barred].first().describe()
        ),
        "move that to another group, or make it a plain storage buffer",
    ))
}
