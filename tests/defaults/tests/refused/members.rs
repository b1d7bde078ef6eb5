use stridewise::*;

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Launch")]
struct Misnamed {
    frame: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Light")]
struct Swapped {
    color: Vector<f32, 4>,
    position: Vector<f32, 4>,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp", block = "Camera")]
struct MissingFirst {
    far: f32,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp", block = "Camera")]
struct MissingLast {
    near: f32,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp", block = "Camera")]
struct ExtraBetween {
    near: f32,
    middle: f32,
    far: f32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Launch")]
struct ExtraLast {
    frame_index: u32,
    time: f32,
}

#[derive(Std140)]
#[layout(shader = "shaders/scene.comp", block = "Camera")]
struct Merged {
    planes: Vector<f32, 2>,
}

#[derive(Std430)]
#[layout(shader = "shaders/orders.comp")]
struct Twins {
    #[layout(rename = "V")]
    upper: f32,
    v: f32,
}

fn main() {}
