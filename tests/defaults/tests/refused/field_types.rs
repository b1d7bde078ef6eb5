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

struct NoDefault;

#[derive(Std430)]
struct WriteOnly {
    a: u32,
    #[layout(skip)]
    b: NoDefault,
}

fn read(bytes: &[u8]) {
    let _ = Std430::read::<WriteOnly>(bytes);
}

fn main() {}
