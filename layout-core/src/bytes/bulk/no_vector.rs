//! Stands in for `vector`, and leaves every element to the field-by-field code.
#![allow(clippy::extra_unused_type_parameters, reason = "the signatures are those of `vector`")]

use super::Route;

pub(super) unsafe fn copy<Way: Route>(
    _: *const u8,
    _: usize,
    _: impl FnOnce(usize) -> *mut u8,
) -> usize {
    0
}

pub(super) unsafe fn stream(_: *const u8, _: *mut u8, _: usize) -> usize {
    0
}
