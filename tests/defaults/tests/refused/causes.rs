//! Each cause gets one error, in one build.

use stridewise::*;

#[derive(Std430)]
#[layout(shader = "shaders/many.comp")]
struct Probe {
    center: [f32; 3],
    radius: u32,
}

// A wrong type, a missing field that shifts the rest, a wrong name, and an extra field. `probe`
// has an error of its own.
#[derive(Std430)]
#[layout(shader = "shaders/many.comp")]
struct Many {
    mode: i32,
    far: f32,
    count: i32,
    colour: [f32; 4],
    probe: Probe,
    extra: f32,
    last: f32,
}

#[derive(Std430)]
struct Sphere {
    center: Vector<f32, 3>,
    radius: f32,
}

// Both shaders have `last`, and only one has a signed `mode`.
#[derive(Std430)]
#[layout(shader = "shaders/many.comp", shader = "shaders/many.frag", block = "Many")]
struct TwoShaders {
    mode: u32,
    near: f32,
    far: f32,
    count: i32,
    color: [f32; 4],
    probe: Sphere,
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp")]
struct Weights {
    values: [f32; 2],
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp")]
struct Filter {
    taps: [f32; 8],
}

#[derive(Std430)]
struct Ends {
    from: Vector<f32, 3>,
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp", block = "Pair")]
struct NotFlattened {
    ends: Ends,
    to: [f32; 3],
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp", block = "Pair")]
struct LeftOut {
    from: [f32; 3],
    #[layout(skip)]
    to: [f32; 3],
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp", block = "Boxed")]
struct DataNamedLikePadding {
    padding: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp", block = "Pair", compare = "bytes")]
struct SwappedByBytes {
    to: [f32; 4],
    from: [f32; 4],
}

#[derive(Std430)]
#[layout(shader = "shaders/many.comp", block = "Tinted", compare = "bytes")]
struct IntegerByBytes {
    ticks: u32,
    tint: [f32; 4],
}

fn main() {}
