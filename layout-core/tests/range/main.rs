//! Bound ranges and flush ranges. Expected values are worked from the Vulkan, OpenGL and WebGPU
//! specifications; `conformance/drivers` holds the same rules against a driver and its validation.

#[cfg(feature = "ash")]
mod ash;
mod flushing;
mod lengths;
mod rules;
#[cfg(feature = "wgpu")]
mod wgpu;

use stridewise_core::BufferLimits;

/// Four different numbers, so that a mix-up of two shows.
const LIMITS: BufferLimits = BufferLimits {
    uniform_alignment: 64,
    storage_alignment: 16,
    max_uniform_range: 512,
    max_storage_range: 2048,
};
