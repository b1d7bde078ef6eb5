//! Reads a shader and gives its buffer blocks and resources.
//! [stridewise](https://docs.rs/stridewise) re-exports this crate as `stridewise::reflect`.
#![forbid(unsafe_code)]

#[macro_use]
mod source;

mod error;
mod find;
mod format;
mod glsl;
#[cfg(feature = "resources")]
mod interface;
pub mod limits;
mod model;
mod reader;
mod refusal;
#[cfg(feature = "values")]
mod schema;
mod settings;
mod shader;
mod spirv;
#[cfg(feature = "naga")]
mod wgsl;
mod wgsl_uniform;
#[cfg(feature = "naga")]
mod witness;

pub use error::{Error, Location};
pub use find::Selector;
#[cfg(feature = "resources")]
pub use interface::Interface;
#[cfg(feature = "resources")]
pub use model::resource::{Access, Count, DescriptorType, Indexing, Resource};
pub use model::{Block, BlockKind, RefusedBlock, Stage};
pub use reader::Reader;
pub use settings::Target;
pub use shader::Shader;
#[cfg(feature = "naga")]
pub use witness::Witness;

/// What our other crates use. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "resources")]
    pub use crate::model::{resource::*, resources::*, texel_format::Format};
    pub use crate::wgsl_uniform::*;
}
