//! Bind group layouts. With a `wgpu` feature they convert to wgpu's types.

mod build;
mod convert;
mod features;
mod layout;
mod limits;
mod resources;
mod types;

pub use stridewise_reflect::__private::Format;

pub use self::layout::{Entry, GroupLayout, Limits, PipelineLayout};
pub use self::types::{BindingType, Dimension, SampleType, SamplerType};
