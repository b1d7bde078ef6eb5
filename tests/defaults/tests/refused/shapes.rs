use stridewise::*;

#[derive(Std430)]
struct Unit;

#[derive(Std430)]
struct Tuple(u32, u32);

#[derive(Std430)]
struct Placed(#[layout(align = 16)] u32);

#[derive(Std430)]
union Union {
    a: u32,
}

#[derive(Std430)]
enum NoRepr {
    A,
}

#[derive(Std430)]
#[repr(u32)]
enum Payload {
    A(u32),
}

#[derive(Std430)]
#[layout(relaxed)]
#[repr(u32)]
enum Options {
    #[layout(skip)]
    A,
}

macro_rules! with_repr {
    ($repr:meta) => {
        #[derive(Std430)]
        #[repr(u32, $repr)]
        enum Widened {
            A,
        }
    };
}
with_repr!(align(16));

#[derive(Std430)]
struct Node {
    kids: Vec<Node>,
}

#[derive(Std430)]
struct Chain {
    next: [Box<Self>; 2],
}

#[derive(Std430)]
struct FlattensANumber {
    #[layout(flatten)]
    a: u32,
}

fn main() {}
