use stridewise::*;

#[derive(Std430)]
struct Light {
    position: Vector<f32, 4>,
    color: Vector<f32, 3>,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Lights")]
struct Nested {
    count: u32,
    lights: [Light; 4],
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Launch")]
struct Signed {
    frame_index: i32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Lights", define = "LIGHTS=8")]
struct Length {
    count: u32,
    lights: [Light; 4],
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Lights")]
struct NotFixed {
    count: u32,
    lights: Vec<Light>,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Samples")]
struct NotRuntime {
    values: [f32; 8],
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Lens")]
struct ColumnMajor {
    warp: Matrix<f32, 2, 2>,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Switch")]
struct Word {
    armed: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Frames")]
struct Small {
    flat4: Matrix<f32, 3, 3>,
    normal: Matrix<f32, 3, 3>,
}

fn main() {}
