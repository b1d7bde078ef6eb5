use stridewise::*;

#[derive(Std430)]
struct Sized {
    a: u32,
}

const LEN: usize = Std430::len_for_range::<[u32]>(u64::MAX);

const OFFSET: u64 = Std430::offset_of::<Sized>("b");

fn main() {}
