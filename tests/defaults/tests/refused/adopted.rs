//! Structs as projects have them before they add the check. Those named `Mended…` follow the advice
//! for the struct above them, and must have no error.

use bytemuck::{Pod, Zeroable};
use stridewise::Std430;

#[derive(Std430)]
struct Counts {
    paths: u32,
    n_clip: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
struct Config {
    width: u32,
    counts: Counts,
    scale: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Config", compare = "bytes")]
struct MendedByBytes {
    width: u32,
    counts: Counts,
    scale: f32,
}

#[derive(Std430)]
struct RenamedCounts {
    #[layout(rename = "n_path")]
    paths: u32,
    n_clip: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Config")]
struct MendedByFlatten {
    width: u32,
    #[layout(flatten)]
    counts: RenamedCounts,
    scale: f32,
}

#[derive(Std430)]
struct LaterMisnamed {
    n_path: u32,
    clips: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Config")]
struct OtherConfig {
    width: u32,
    counts: LaterMisnamed,
    scale: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
struct Meshlet {
    start: u32,
    vertices: u8,
    triangles: u8,
    material: u16,
    packed_b: u32,
    scale: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
struct Node {
    center: [f32; 4],
    #[layout(vector)]
    extent: [f32; 3],
    child: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
struct Job {
    first: [u32; 4],
    pad: [u32; 12],
}

#[derive(Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Job")]
struct MendedJob {
    first: [u32; 4],
    #[layout(padding)]
    pad: [u32; 12],
}

#[derive(Clone, Copy, Pod, Zeroable, encase::ShaderType, Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
#[repr(C)]
struct Bounds {
    center: [f32; 3],
    extent: [f32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable, Std430)]
#[layout(shader = "shaders/adopted.wgsl")]
#[repr(C)]
struct Line {
    color: [f32; 4],
    width: f32,
    smoothing: f32,
}

#[derive(Clone, Copy, Pod, Zeroable, Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Line")]
#[repr(C)]
struct MendedLine {
    color: [f32; 4],
    width: f32,
    #[layout(padding)]
    smoothing: f32,
}

#[derive(Clone, Copy, Pod, Zeroable, Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Config")]
#[repr(C)]
struct PaddedConfig {
    width: u32,
    n_path: u32,
    _pad: [u32; 62],
}

#[derive(Clone, Copy, Pod, Zeroable, Std430)]
#[layout(shader = "shaders/adopted.wgsl", block = "Config")]
#[repr(C)]
struct HollowConfig {
    width: u32,
    #[layout(padding)]
    gap: [u32; 2],
    scale: f32,
}

fn main() {}
