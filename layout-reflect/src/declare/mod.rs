//! Writes the GLSL, WGSL or HLSL declarations of Rust types.
