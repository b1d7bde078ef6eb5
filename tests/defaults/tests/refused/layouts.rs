use stridewise::*;

#[derive(Std430)]
struct NotLast {
    jobs: Vec<u32>,
    pending: u32,
}

#[derive(Std430)]
struct HoldsAReportedFault {
    inner: NotLast,
}

#[derive(Std430)]
struct Patch {
    level: u32,
    heights: Vec<f32>,
}

#[derive(Std430)]
struct InElement {
    patches: Vec<Patch>,
}

#[derive(Std430)]
struct InMember {
    patch: Patch,
}

#[derive(Std430, Std140)]
struct Ambiguous {
    a: f32,
    color: [f32; 4],
}

#[derive(Std430)]
struct AmbiguousTail {
    points: Vec<[f32; 3]>,
}

#[derive(Std430)]
struct AmbiguousMatrix {
    basis: [[f32; 3]; 3],
}

#[derive(Std430)]
struct AmbiguousNewtype([f32; 4]);

#[derive(Std430)]
struct Empty {
    none: [u32; 0],
}

#[derive(Std430)]
struct Misaligned {
    a: u32,
    #[layout(offset = 4)]
    b: Vector<u32, 2>,
}

#[derive(Std430)]
struct Overlap {
    a: f64,
    #[layout(offset = 4)]
    b: u32,
}

#[derive(Std430)]
struct BadAlign {
    #[layout(align = 12)]
    a: u32,
}

#[derive(Std430)]
struct BadSize {
    #[layout(size = 2)]
    a: u32,
}

#[derive(Std430)]
struct SizedTail {
    #[layout(size = 64)]
    a: Vec<u32>,
}

#[derive(Std430)]
struct Overflow {
    #[layout(offset = 0xFFFF_FFFF_FFFF_FFFC)]
    a: u32,
}

#[derive(Std430)]
struct IntegerMatrix {
    #[layout(matrix)]
    a: [[i32; 2]; 2],
}

#[derive(Metal)]
struct MetalDouble {
    a: f64,
}

#[derive(Std430)]
struct TooLarge {
    #[layout(offset = 0x8000_0000_0000_0000)]
    a: u32,
}

fn main() {}
