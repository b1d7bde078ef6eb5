//! Uploads a buffer wrongly, as many programs do, and then rightly. It saves both for
//! `stridewise decode`, in the folder that the first argument names.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use bytemuck::{Pod, Zeroable};
use stridewise::Std430;

/// The same fields as the shader's `Light`, but `color` is at 12 here and at 16 there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Unchecked {
    position: [f32; 3],
    color: [f32; 3],
    kind: u32,
}

#[derive(Std430)]
#[layout(shader = "examples/shaders/lights.wgsl")]
struct Light {
    position: [f32; 3],
    color: [f32; 3],
    kind: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give a folder for the dumps")?);
    let unchecked: Vec<Unchecked> = (1..=8_u8)
        .map(|x| Unchecked { position: [x.into(), 2.0, 0.5], color: [1.0, 0.5, 0.25], kind: 3 })
        .collect();
    fs::write(folder.join("wrong.bin"), bytemuck::cast_slice(&unchecked))?;

    let lights: Vec<Light> = unchecked
        .iter()
        .map(|&Unchecked { position, color, kind }| Light { position, color, kind })
        .collect();
    fs::write(folder.join("right.bin"), Std430::to_vec(&lights))?;
    Ok(())
}
