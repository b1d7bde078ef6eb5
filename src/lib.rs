//! GPU buffer layouts.
#![no_std]

pub use layout_core::*;
