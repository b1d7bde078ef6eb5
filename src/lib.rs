//! GPU buffer layouts for Rust structs, checked against your shader at compile time.
//!
//! ```
//! use glam::{Vec3, Vec4};
//! use stridewise::prelude::*;
//!
//! #[derive(Std430)]
//! struct Particle { position: Vec3, life: f32, color: Vec4 }
//!
//! #[derive(Std430)]
//! #[layout(shader = "examples/shaders/particles.comp")]
//! struct Particles { seed: u32, particles: Vec<Particle> }
//!
//! let particle = Particle { position: Vec3::ZERO, life: 1.0, color: Vec4::ONE };
//! let bytes = Std430::to_vec(&Particles { seed: 7, particles: vec![particle] });
//!
//! assert_eq!(ParticlesStd430::from_bytes(&bytes)?.particles[0].life, 1.0);
//! assert_eq!(ParticlesStd430::len_for_range(1024), 31);
//! # Ok::<(), stridewise::Error>(())
//! ```
//!
//! [The derive](derive@Std430) lists its options, and [the rule set](struct@Std430) has the functions
//! that write, read and measure a buffer. [`BoundRange`] checks a binding, and [`layout`] is the
//! calculator. The README lists the features.
#![cfg_attr(
    feature = "manual",
    doc = "\nThe [`manual`] has short guides and a page for each topic."
)]
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "build")]
#[doc(inline)]
pub use stridewise_build as build;
pub use stridewise_core::*;
/// Sets a shader's specialization constants, or WGSL's overrides, from a struct's fields.
///
/// ```
/// use stridewise::Specialization;
///
/// #[derive(Specialization)]
/// #[layout(shader = "examples/shaders/cull.comp")]
/// struct Options { late: bool, batch: u32 }
///
/// let options = Options { late: true, batch: 8 };
/// let constants = options.vulkan_constants(); // needs the `ash` feature
/// let stage = ash::vk::PipelineShaderStageCreateInfo::default();
/// let info = constants.info();
/// let stage = stage.specialization_info(&info);
///
/// assert_eq!(options.wgpu_constants(), [("0", 1.0), ("1", 8.0)]);
/// ```
///
#[cfg(feature = "constants")]
pub use stridewise_derive::Specialization;
/// Describes a vertex buffer or an instance buffer, and checks it against a vertex shader.
///
/// ```
/// use glam::{Mat4, Vec3};
/// use stridewise::{VertexInput, check_vertex_buffers};
///
/// #[derive(VertexInput)]
/// #[layout(shader = "examples/shaders/mesh.wgsl")]
/// #[repr(C)]
/// struct Corner {
///     position: Vec3,
///     #[layout(format = "unorm8x4")]
///     color: [u8; 4],
/// }
///
/// #[derive(VertexInput)]
/// #[layout(shader = "examples/shaders/mesh.wgsl")]
/// struct Instance { model: Mat4 } // feeds `model_0` to `model_3`
///
/// check_vertex_buffers!(Corner, Instance);
///
/// let color = Corner::ATTRIBUTES[1];
/// assert_eq!((Corner::STRIDE, color.offset, color.location), (16, 12, 1));
/// ```
///
#[cfg(feature = "vertex")]
pub use stridewise_derive::VertexInput;
/// The value of a shader's `const`, `#define` or `override`, read at compile time.
///
/// ```
/// const SLOTS: usize = stridewise::constant!("examples/shaders/cull.comp", SLOTS);
/// assert_eq!(SLOTS, 16);
/// ```
///
#[cfg(feature = "constants")]
pub use stridewise_derive::constant;
/// The workgroup size of a shader's entry point, as a `[u32; 3]`, read at compile time.
///
/// ```
/// const GROUP: [u32; 3] = stridewise::workgroup_size!("examples/shaders/cull.comp");
/// assert_eq!(1000_u32.div_ceil(GROUP[0]), 16);
/// ```
///
#[cfg(feature = "constants")]
pub use stridewise_derive::workgroup_size;
pub use stridewise_derive::{Cbuffer, Metal, Scalar, Std140, Std430};
#[cfg(feature = "reflect")]
#[doc(inline)]
pub use stridewise_tools as tools;

/// Reads a shader, and gives its buffer blocks, resources and binding layouts.
#[cfg(feature = "reflect")]
pub mod reflect {
    pub use stridewise_reflect::*;
    pub use stridewise_tools::{bindings, declare};
}

/// The rule sets with their derives, and the traits whose methods users call.
pub mod prelude {
    pub use crate::{Cbuffer, FromGpu, Gpu, Metal, Mirror, Rules, Scalar, Std140, Std430};
}

#[cfg(all(any(doc, doctest), feature = "manual"))]
pub mod manual;
