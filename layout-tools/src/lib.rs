//! What is made from a shader or a layout. It opens no file, and builds for wasm32.
//! [stridewise](https://docs.rs/stridewise) re-exports this crate as `stridewise::tools`.
#![forbid(unsafe_code)]

pub mod bindings;
pub mod declare;
#[cfg_attr(not(feature = "report"), allow(dead_code, reason = "reports need more of it"))]
mod relayout;
#[cfg(feature = "report")]
pub mod report;
pub mod rust;
pub mod stages;
