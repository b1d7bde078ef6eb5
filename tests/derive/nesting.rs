//! These build in seconds only while the time of a build grows no faster than its source.

use stridewise::prelude::*;

#[derive(Std430, Default, Debug, PartialEq)]
#[repr(u32)]
enum Leaf {
    #[default]
    Only = 7,
}

macro_rules! chain {
    ($inner:ident) => {};
    ($inner:ident $outer:ident $($rest:ident)*) => {
        #[derive(Std430, Default, Debug, PartialEq)]
        struct $outer { x: f32, inner: [$inner; 1] }
        chain!($outer $($rest)*);
    };
}
chain!(Leaf C1 C2 C3 C4 C5 C6 C7 C8 C9 C10 C11 C12 C13 C14 C15 C16 C17 C18 C19 C20 C21 C22 C23 C24
    C25 C26 C27 C28 C29 C30 C31 C32);

macro_rules! tree {
    ($inner:ident) => {};
    ($inner:ident $outer:ident $($rest:ident)*) => {
        #[derive(Std430)]
        struct $outer { left: $inner, right: $inner }
        tree!($outer $($rest)*);
    };
}
tree!(bool T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18);

#[test]
fn thirty_two_levels_of_one_field() {
    let bytes = Std430::to_vec(&C32::default());
    assert_eq!((bytes.len(), bytes[128]), (132, 7));
    assert_eq!(Std430::read(&bytes), Ok(C32::default()));
    assert_eq!(Std430::field::<C32>("inner").unwrap().range(), 4..132);
}

#[test]
fn eighteen_levels_of_two() {
    let bytes = Std430::to_vec(&vec![1_u32; 1 << 18]);
    assert!(Std430::to_vec(&Std430::read::<Box<T18>>(&bytes).unwrap()) == bytes);
}
