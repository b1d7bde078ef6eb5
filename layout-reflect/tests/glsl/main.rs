//! The GLSL reader. The expected offsets are glslang's.

#[cfg(feature = "naga")]
mod witness;
