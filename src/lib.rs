//! GPU buffer layouts.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "build")]
pub use layout_build as build;
pub use layout_core::*;
pub use layout_derive::{Cbuffer, Metal, Scalar, Std140, Std430};
#[cfg(feature = "reflect")]
pub use layout_reflect as reflect;

/// The rule sets with their derives, and the traits whose methods users call.
pub mod prelude {
    pub use crate::{Cbuffer, FromGpu, Gpu, Metal, Mirror, Rules, Scalar, Std140, Std430};
}
