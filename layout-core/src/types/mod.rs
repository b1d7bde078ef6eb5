//! `Gpu` and `FromGpu` for the types that fields are made of.
//!
//! Each `unsafe impl Gpu` here is a promise that its `SHAPE` is true. Only `numbers`, `arrays` and
//! the `in_columns` calls claim anything about memory; the others are `indirect`.
#![allow(unsafe_code)]

mod address;
mod arrays;
#[macro_use]
mod custom;
mod glam;
mod hand_padded;
#[cfg(any(feature = "ash", feature = "wgpu", feature = "wgpu-29", feature = "wgpu-30"))]
mod indirect;
mod lanes;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "nalgebra")]
mod nalgebra;
mod numbers;
mod pointers;
mod wrappers;

pub use address::Pointer;
pub use hand_padded::Column;
pub use lanes::{Bool32, DeviceAddress, F16, Lane};
pub use wrappers::{Matrix, RowMajor, Vector};
