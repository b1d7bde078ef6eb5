//! What bytemuck or encase would write is checked too.

use bytemuck::{Pod, Zeroable};
use stridewise::*;

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp")]
#[repr(C)]
struct Pair {
    from: [f32; 3],
    #[layout(padding)]
    gap: [f32; 2],
    to: [f32; 3],
}

#[derive(Std430, Clone, Copy)]
#[layout(shader = "shaders/many.comp", block = "Tinted")]
#[repr(C)]
struct PodByHand {
    time: f32,
    tint: [f32; 4],
}
unsafe impl Zeroable for PodByHand {}
unsafe impl Pod for PodByHand {}

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp", block = "Tinted")]
#[repr(C)]
struct ThreeOfFour {
    time: f32,
    _pad0: [f32; 3],
    tint: [f32; 3],
    _pad1: f32,
}

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp", block = "Probe")]
#[repr(C)]
struct LongElement {
    center: [f32; 3],
    radius: f32,
    _pad: [u32; 4],
}

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp")]
#[repr(C)]
struct Points {
    points: [[f32; 3]; 2],
}

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp")]
#[repr(C)]
struct ByRows {
    turn: [[f32; 2]; 2],
}

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Probe {
    #[layout(vector)]
    center: [f32; 3],
    #[layout(padding)]
    gap: f32,
    radius: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp")]
struct Probes {
    probes: Vec<Probe>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Zyx(f32, f32, f32);
impl_vector!(Zyx as [f32; 3], |v| [v.2, v.1, v.0], |[x, y, z]| Zyx(z, y, x));

#[derive(Std430, Clone, Copy, Pod, Zeroable)]
#[layout(shader = "shaders/many.comp", block = "Probe")]
#[repr(C)]
struct Converted {
    center: Zyx,
    radius: f32,
}

#[derive(Std430, encase::ShaderType)]
#[layout(shader = "shaders/many.comp", block = "Tinted")]
struct ArrayForEncase {
    time: f32,
    tint: [f32; 4],
}

#[derive(encase::ShaderType, Std430)]
#[layout(shader = "shaders/many.comp", block = "Tinted")]
struct MovedByEncase {
    time: f32,
    #[shader(align(32))]
    tint: [f32; 4],
}

#[derive(encase::ShaderType, Std430)]
#[layout(shader = "shaders/many.comp", block = "Probe")]
struct WrittenByEncase {
    #[layout(skip)]
    id: u32,
    center: [f32; 3],
    radius: f32,
}

fn main() {}
