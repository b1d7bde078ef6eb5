//! What the shaders leave to the host.

use std::collections::{BTreeMap, BTreeSet};

use stridewise_reflect::{Count, DescriptorType, Error};

use super::binding::Binding;
use super::merge::Bindings;

/// The host's choices for a layout. Each says which APIs it bears on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    unbounded_max: u32,
    binding_max: BTreeMap<(u32, u32), u32>,
    dynamic: BTreeSet<(u32, u32)>,
    unfiltered: BTreeSet<(u32, u32)>,
    pub(super) partially_bound: bool,
    pub(super) variable_count: bool,
    pub(super) update_after_bind: bool,
    pub(super) wgpu_native: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            unbounded_max: 4096,
            binding_max: BTreeMap::new(),
            dynamic: BTreeSet::new(),
            unfiltered: BTreeSet::new(),
            partially_bound: true,
            variable_count: true,
            update_after_bind: false,
            wgpu_native: false,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of descriptors in each unbounded array. The default is 4096.
    #[must_use]
    pub fn unbounded_max(mut self, count: u32) -> Self {
        self.unbounded_max = count;
        self
    }

    /// The number of descriptors in one unbounded array.
    #[must_use]
    pub fn binding_max(mut self, set: u32, binding: u32, count: u32) -> Self {
        self.binding_max.insert((set, binding), count);
        self
    }

    /// Vulkan and wgpu: whether an unbounded array may have entries left unwritten. On by default.
    #[must_use]
    pub fn partially_bound(mut self, is_on: bool) -> Self {
        self.partially_bound = is_on;
        self
    }

    /// Vulkan: whether an unbounded array that is its set's highest binding gets its count when
    /// the set is allocated. On by default.
    #[must_use]
    pub fn variable_count(mut self, is_on: bool) -> Self {
        self.variable_count = is_on;
        self
    }

    /// Vulkan: whether an unbounded array may be written while its set is bound. Off by default.
    #[must_use]
    pub fn update_after_bind(mut self, is_on: bool) -> Self {
        self.update_after_bind = is_on;
        self
    }

    /// Vulkan and WebGPU: gives a buffer a dynamic offset.
    #[must_use]
    pub fn dynamic_offset(mut self, set: u32, binding: u32) -> Self {
        self.dynamic.insert((set, binding));
        self
    }

    /// WebGPU: makes a sampler non-filtering. A float texture becomes unfilterable, as `r32float`
    /// is, and the samplers that sample it non-filtering.
    #[must_use]
    pub fn unfiltered(mut self, set: u32, binding: u32) -> Self {
        self.unfiltered.insert((set, binding));
        self
    }

    /// WebGPU: allows what only wgpu's native backends have, binding arrays above all.
    #[must_use]
    pub fn wgpu_native(mut self, is_on: bool) -> Self {
        self.wgpu_native = is_on;
        self
    }

    /// The number of descriptors that an unbounded array at this binding gets.
    pub(crate) fn cap(&self, set: u32, binding: u32) -> u32 {
        *self.binding_max.get(&(set, binding)).unwrap_or(&self.unbounded_max)
    }

    pub(super) fn is_dynamic(&self, binding: &Binding) -> bool {
        self.dynamic.contains(&binding.slot())
    }

    pub(super) fn is_unfiltered(&self, binding: &Binding) -> bool {
        self.unfiltered.contains(&binding.slot())
    }

    /// The number of descriptors in a binding.
    pub(super) fn count(&self, binding: &Binding) -> Result<u32, Error> {
        if let Some(count) = binding.count.get() {
            return Ok(count);
        }
        let cap = self.cap(binding.set, binding.binding);
        match binding.resources.iter().find(|resource| resource.count.get().unwrap_or(1) > cap) {
            Some(resource) => {
                let least = resource.count.get().unwrap_or(1);
                let predicate =
                    format!("is capped at {cap} descriptors, but needs at least {least}");
                Err(resource.error(predicate, "raise the cap"))
            }
            None => Ok(cap),
        }
    }

    /// An option for a binding that is not there, or not of its kind, is a mistake.
    pub(super) fn check_against(&self, bindings: &Bindings) -> Result<(), Error> {
        use DescriptorType::{SampledImage, Sampler};
        let check = |&(set, number): &(u32, u32),
                     option: &str,
                     kind: &str,
                     fits: fn(&Binding) -> bool| {
            let found = match bindings.binding(set, number) {
                Some(binding) if fits(binding) => return Ok(()),
                Some(binding) => format!("{} is not {kind}", binding.first().describe()),
                None => "no shader declares it".to_owned(),
            };
            Err(Error::new(format!("set {set} binding {number} is given {option}, but {found}")))
        };
        for at in self.binding_max.keys() {
            check(at, "a cap", "an unbounded array", |binding| binding.count == Count::Unbounded)?;
        }
        for at in &self.dynamic {
            check(at, "a dynamic offset", "a buffer of one type", |binding| {
                binding.ty.is_buffer()
            })?;
        }
        for at in &self.unfiltered {
            check(at, "`unfiltered`", "a texture or a sampler", |binding| {
                matches!(binding.ty, SampledImage | Sampler)
            })?;
        }
        Ok(())
    }
}
