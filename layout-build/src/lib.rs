//! Validates shaders and generates Rust from them, in a build script.
//! [stridewise](https://docs.rs/stridewise) re-exports this crate as `stridewise::build`.
#![forbid(unsafe_code)]

mod cargo;
mod check;
mod discover;
mod error;
mod examine;
mod load;
mod shaders;
mod stages;
#[cfg(feature = "naga")]
mod witness;

pub use error::Error;
pub use load::Report;
pub use shaders::Shaders;
pub use stridewise_reflect::{BlockKind, Selector, Target};
