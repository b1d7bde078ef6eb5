//! Checks that the integers of a `constant!` fit the type that its place asks for.

/// An integer type, or arrays of one.
#[diagnostic::on_unimplemented(
    message = "the shader's constant is made of integers, and `{Self}` is not",
    note = "give it an integer type, or an array of one, and convert that"
)]
pub trait Integers {
    const NAME: &str;
    const LEAST: i128;
    const MOST: i128;
}

macro_rules! integers {
    ($($ty:ident)+) => {$(
        impl Integers for $ty {
            const NAME: &str = stringify!($ty);
            const LEAST: i128 = Self::MIN as i128;
            const MOST: i128 = Self::MAX as i128;
        }
    )+};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize i128);

impl<T: Integers, const N: usize> Integers for [T; N] {
    const NAME: &str = T::NAME;
    const LEAST: i128 = T::LEAST;
    const MOST: i128 = T::MOST;
}

/// `literal` has wrapped around unless its type holds all from `least` to `most`. rustc's own lint
/// for that is silent inside a macro.
#[track_caller]
pub const fn fitted<T: Integers>(literal: T, least: i128, most: i128, fact: &str, fix: &str) -> T {
    if least < T::LEAST || most > T::MOST {
        message!(fact, ", which does not fit `", T::NAME, "`; ", fix).raise();
    }
    literal
}
