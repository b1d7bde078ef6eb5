//! The structs that `build.rs` drew.

include!(concat!(env!("OUT_DIR"), "/shapes.rs"));

pub(crate) use for_each;
