use stridewise::*;

#[derive(Std430, Std140)]
#[layout(shader = "shaders/absent.comp")]
struct NoFile {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/broken.comp")]
struct NoInclude {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp")]
struct NoBlock {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", set = 1, binding = 0)]
struct NoBinding {
    a: u32,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp")]
struct Shared {
    unknown: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", target = "metal")]
struct NoTarget {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Launch")]
struct Generic<T> {
    frame_index: T,
}

#[derive(Std430)]
#[layout(shader = "shaders/orders.comp")]
struct Turn {
    matrix: Matrix<f32, 2, 2>,
}

#[derive(Std140)]
#[layout(shader = "shaders/array.spv")]
struct Lights {
    position: Vector<f32, 4>,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.wgsl", group = 0, binding = 7)]
struct Unbound {
    a: u32,
}

fn main() {}
