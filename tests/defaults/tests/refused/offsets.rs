use stridewise::*;

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Spaced")]
struct Spaced {
    hot: u32,
    cold: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Spaced")]
struct WrongOffset {
    hot: u32,
    #[layout(offset = 16)]
    cold: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Aligned")]
struct Aligned {
    first: u32,
    second: u32,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp", block = "Camera")]
struct Moved {
    near: f32,
    #[layout(align = 16)]
    far: f32,
}

#[derive(Std430, Scalar)]
#[layout(shader = "shaders/scene.comp")]
struct Camera {
    near: f32,
    far: f32,
}

#[derive(Std140, Std430)]
#[layout(shader = "shaders/relaxed.spv", binding = 0)]
struct Relaxed {
    a: f32,
    b: Vector<f32, 3>,
}

#[derive(Std430)]
#[layout(shader = "shaders/relaxed.spv", set = 0, binding = 1)]
struct Point {
    position: Vector<f32, 3>,
}

#[derive(Scalar)]
struct Stamp {
    when: f64,
    drift: f32,
}

#[derive(Scalar)]
#[layout(shader = "shaders/relaxed.spv", no_mirror)]
struct Clock {
    latest: Stamp,
    after: f32,
}

fn main() {}
