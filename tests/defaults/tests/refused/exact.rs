use stridewise::*;

#[derive(Std430)]
#[layout(exact)]
#[repr(C)]
struct TooEarly {
    a: f32,
    b: Vector<f32, 3>,
}

#[derive(Std430)]
#[layout(exact)]
#[repr(C)]
struct TooLate {
    a: Vector<f32, 3>,
    #[layout(padding)]
    gap: f32,
    b: f32,
}

#[derive(Std430)]
#[layout(exact)]
#[repr(C)]
struct TooShort {
    a: Vector<f32, 3>,
}

#[derive(Std140)]
#[layout(exact)]
#[repr(C)]
struct WrongStride {
    a: [f32; 8],
}

#[derive(Std430)]
#[layout(exact)]
#[repr(C)]
struct NarrowBool {
    a: u32,
    b: bool,
}

#[derive(Std430)]
#[layout(exact)]
struct ShortNewtype(Vector<f32, 3>);

#[derive(Std430)]
#[layout(exact)]
#[repr(C)]
struct LateNewtype(#[layout(padding)] u32, f32);

fn main() {}
