//! A `no_std` user of the default features.
#![no_std]

use stridewise::{Error, Std430};

/// The push constants of `shaders/scene.comp`.
#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", define = "LIGHTS=2")]
pub struct Launch {
    /// Which frame this is.
    pub frame_index: u32,
}

/// Writes the push constants without allocating.
pub fn push_constants(frame_index: u32) -> Result<[u8; 4], Error> {
    let mut bytes = [0; 4];
    Std430::write(&Launch { frame_index }, &mut bytes)?;
    Ok(bytes)
}
