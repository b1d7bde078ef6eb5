use stridewise::*;

#[derive(Std430)]
struct Pointer {
    a: u32,
    count: usize,
}

#[derive(Std140)]
struct Text {
    name: String,
}

#[derive(Std430)]
struct Holder {
    inner: Pointer,
}

#[derive(Std430)]
struct Elements {
    items: Vec<char>,
}

fn main() {}
