//! Reads a shader and gives its buffer blocks. [stridewise](https://docs.rs/stridewise) re-exports
//! this crate as `stridewise::reflect`.
#![forbid(unsafe_code)]

#[cfg(feature = "bindings")]
pub mod bindings;
#[cfg(feature = "declare")]
pub mod declare;
mod error;
mod find;
mod format;
mod glsl;
pub mod limits;
mod model;
mod reader;
mod refusal;
#[cfg(feature = "declare")]
#[doc(hidden)]
pub mod relayout;
mod shader;
mod spirv;
#[cfg(feature = "naga")]
mod wgsl;
#[cfg(any(feature = "naga", feature = "declare"))]
mod wgsl_uniform;
#[cfg(feature = "naga")]
mod witness;

pub use error::{Error, Location};
pub use find::Selector;
pub use model::{Block, BlockKind, RefusedBlock, Stage};
pub use reader::{Reader, Target};
pub use shader::Shader;
#[cfg(feature = "naga")]
pub use witness::Witness;
