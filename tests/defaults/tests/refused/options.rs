use stridewise::*;

#[derive(Std430)]
#[layout(skip)]
struct Unknown {
    #[layout(vectr)]
    a: u32,
    #[layout(exact)]
    b: u32,
}

#[derive(Std430)]
struct HoldsARejectedStruct {
    inner: Unknown,
}

#[derive(Std430)]
struct Values {
    #[layout(offset = "16")]
    a: u32,
    #[layout(rename = b)]
    b: u32,
    #[layout(skip = true)]
    c: u32,
    #[layout(align = 4, align = 8)]
    d: u32,
}

#[derive(Std430)]
struct Conflicts {
    #[layout(vector, array)]
    a: [f32; 2],
    #[layout(vector, row_major)]
    b: [f32; 2],
    #[layout(skip, offset = 4)]
    c: u32,
    #[layout(padded_columns)]
    d: [[f32; 4]; 3],
}

#[derive(Std430)]
#[layout(block = "Launch")]
struct NoShader {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", block = "Launch", binding = 0)]
struct BothWays {
    a: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/scene.comp", set = 0)]
struct SetAlone {
    a: u32,
}

fn main() {}
