//! Reads a shader and gives its buffer blocks and resources.
//! [stridewise](https://docs.rs/stridewise) re-exports this crate as `stridewise::reflect`.
#![forbid(unsafe_code)]
#![cfg_attr(
    not(all(feature = "glsl", feature = "spirv", feature = "wgsl", feature = "toml")),
    allow(unused, reason = "the readers share much, and each needs another part of it")
)]

#[macro_use]
mod source;

mod check;
mod conditions;
mod error;
mod find;
mod format;
#[cfg(feature = "glsl")]
mod glsl;
mod inputs;
#[cfg(feature = "resources")]
mod interface;
pub mod limits;
mod model;
#[cfg(feature = "wgsl")]
mod packages;
mod pointers;
mod reader;
mod refusal;
#[cfg(feature = "values")]
mod schema;
mod selector;
mod settings;
mod shader;
mod specialize;
#[cfg(feature = "spirv")]
mod spirv;
mod variants;
mod vertex;
#[cfg(feature = "wgsl")]
mod wgsl;
mod wgsl_uniform;
#[cfg(feature = "naga")]
mod witness;
#[cfg(all(feature = "glsl", feature = "wgsl"))]
mod words;

pub use error::{Error, Location};
#[cfg(feature = "resources")]
pub use interface::Interface;
pub use model::inputs::{
    Constant, ConstantValue, EntryPoint, Inputs, Number, Override, StageInput,
};
#[cfg(feature = "resources")]
pub use model::resource::{Access, Count, DescriptorType, Indexing, Resource};
pub use model::{Block, BlockKind, RefusedBlock, Stage};
pub use pointers::Pointee;
pub use reader::Reader;
pub use selector::Selector;
pub use settings::Target;
pub use shader::Shader;
#[cfg(feature = "naga")]
pub use witness::Witness;

const SPIRV_MAGIC_NUMBER: u32 = 0x0723_0203;

/// What our other crates use. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "resources")]
    pub use crate::model::{resource::*, resources::*, texel_format::Format};
    pub use crate::pointers::Reach;
    pub use crate::reader::Plan;
    pub use crate::refusal::{choices, nearest};
    pub use crate::settings::language_named;
    pub use crate::wgsl_uniform::*;
    #[cfg(all(feature = "glsl", feature = "wgsl"))]
    pub use crate::words::words;
}
