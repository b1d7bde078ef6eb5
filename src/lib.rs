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
//! Start from [the derive](derive@Std430) for its options, and from [the rule set](struct@Std430)
//! for writing, reading and lengths. [`BoundRange`] checks a binding, and [`layout`] is the
//! calculator. The README lists the features, and the manual is in the package's `docs` folder.
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "build")]
#[doc(inline)]
pub use stridewise_build as build;
pub use stridewise_core::*;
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

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($module:ident $path:literal)+) => {$(
            #[doc = include_str!($path)]
            mod $module {}
        )+};
    }

    pages! {
        readme "../README.md"
        bindings "../docs/bindings.md"
        buffers "../docs/buffers.md"
        build_scripts "../docs/build-scripts.md"
        cli "../docs/cli.md"
        code_generation "../docs/code-generation.md"
        glsl "../docs/glsl.md"
        ranges "../docs/ranges.md"
        rule_sets "../docs/rule-sets.md"
        settings "../docs/settings.md"
        shader_checks "../docs/shader-checks.md"
        spirv "../docs/spirv.md"
        types "../docs/types.md"
        values "../docs/values.md"
        wgsl "../docs/wgsl.md"
    }
}
