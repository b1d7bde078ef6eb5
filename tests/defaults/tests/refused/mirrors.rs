use stridewise::*;

#[derive(Std430)]
struct Pair<T> {
    a: T,
    b: T,
}

#[derive(Std430)]
struct HoldsGeneric {
    pair: Pair<f32>,
}

#[derive(Scalar)]
struct Stamp {
    when: f64,
    drift: f32,
}

#[derive(Scalar)]
struct InTailPadding {
    latest: Stamp,
    flags: u32,
}

type Words = Vec<u32>;

#[derive(Std430)]
struct Aliased {
    words: Words,
}

mod own {
    pub type Vec<T> = stridewise::Vector<T, 3>;
}

#[derive(Std430)]
struct Misspelled {
    position: own::Vec<f32>,
}

fn main() {}
