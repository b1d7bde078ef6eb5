//! What a layout is made of.

use stridewise_reflect::Stage;

use super::types::BindingType;

/// All that a `GPUPipelineLayout` is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// The features that the stages, resources and blocks need, named as in `wgpu::Features`. What
    /// the code does with them, such as subgroup operations, may need more.
    pub features: Vec<&'static str>,
    /// The limits that must be above their defaults.
    pub limits: Limits,
    /// Indexed by group number, so a group that is skipped is here and empty.
    pub groups: Vec<GroupLayout>,
    /// The bytes of immediates, which Vulkan calls push constants, with the padding at their end.
    pub immediate_size: u32,
}

/// One bind group layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupLayout {
    /// The group's number.
    pub group: u32,
    /// By binding.
    pub entries: Vec<Entry>,
}

/// One `GPUBindGroupLayoutEntry`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The number within the group.
    pub binding: u32,
    /// The name of its first declaration.
    pub name: String,
    /// The stages that may use it.
    pub visibility: Vec<Stage>,
    /// What is bound.
    pub ty: BindingType,
    /// The length of a binding array, which for an unbounded one is the cap.
    pub count: Option<u32>,
}

/// The device limits that a layout needs above WebGPU's defaults, named as in `wgpu::Limits`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits(pub(super) Vec<(&'static str, u64)>);

impl Limits {
    /// Each limit's name, and its least value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.0.iter().copied()
    }
}
