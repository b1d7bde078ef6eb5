use stridewise::*;

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct Names {
    lat: bool,
    slots: u32,
    #[layout(id = 9)]
    other: u32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct Types {
    late: Vector<f32, 2>,
    batch: i32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct Twice {
    batch: u32,
    #[layout(id = 1)]
    again: u32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp", shader = "shaders/named.frag")]
struct Stages {
    late: bool,
    batch: u32,
    gamma: f32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.wgsl", shader = "shaders/scene.wgsl")]
struct Modules {
    depth: u32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.wgsl")]
struct Missing {}

#[derive(Specialization)]
#[layout(shader = "shaders/named.wgsl")]
struct Optional {
    depth: Option<u32>,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.wgsl", entry = "third")]
struct NoEntry {}

#[derive(Specialization)]
struct NoShader {
    late: bool,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct Tuple(bool);

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct Renumbered {
    #[layout(id = 2)]
    batch: u32,
}

#[derive(Specialization)]
#[layout(shader = "shaders/named.comp")]
struct PointerSized {
    batch: usize,
}

fn main() {
    Names { lat: true, slots: 1, other: 2 }.wgpu_constants();
}
