//! The kinds of memory that can be written to.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use crate::Error;
use crate::out::Out;
use sealed::Key;

pub(super) const KEY: Key = Key(());

/// Memory that a value can be written to: any [`FixedDestination`], or a [`Refill`].
///
/// It is written in ascending order and never read.
#[diagnostic::on_unimplemented(
    message = "cannot write to `{Self}`",
    note = "pass `&mut bytes[..]`, `Refill(&mut vec)`, or `view.slice(..)` of a wgpu view (feature `wgpu`)"
)]
pub trait Destination: sealed::Fill {}

/// A [`Destination`] of a fixed size, whose bytes outside the written range stay as they are:
/// `&mut [u8]`, `&mut [MaybeUninit<u8>]`, arrays, boxes and vectors of bytes, and with a `wgpu`
/// feature, `wgpu::WriteOnly<[u8]>`.
pub trait FixedDestination: Destination {}

/// Replaces the contents of a vector, keeping its allocation and growing it as needed.
#[derive(Debug)]
pub struct Refill<'a>(pub &'a mut Vec<u8>);

pub(super) mod sealed {
    use super::{Error, Out};

    /// A bound on `Destination` lets users call these methods, but only with a key.
    pub struct Key(pub(in crate::bytes) ());

    pub trait Fill {
        /// Lets `write` append up to `len` bytes at `start`, and returns how many it did.
        fn fill(
            &mut self,
            _: Key,
            start: u64,
            len: u64,
            write: impl FnOnce(&mut Out<'_>),
        ) -> Result<usize, Error>;

        /// Forgets what a growing destination held before.
        #[inline]
        fn reset(&mut self) {}
    }
}

/// # Safety
///
/// `available` bytes at `memory` must be valid for writes, and not otherwise in use.
#[inline(always)]
unsafe fn fill_fixed(
    (memory, available): (*mut u8, usize),
    start: u64,
    len: u64,
    write: impl FnOnce(&mut Out<'_>),
) -> Result<usize, Error> {
    Error::require(start.saturating_add(len), available)?;
    // SAFETY: `Out::over` needs `len` writable bytes from `start`. `require` has checked that they
    // end within the caller's memory.
    Ok(unsafe { Out::over(memory.wrapping_add(start as usize), len as usize, write) })
}

macro_rules! fixed_destination {
    ($([$($generics:tt)*] $type:ty, |$this:ident| $pointer:expr;)*) => {$(
        impl<$($generics)*> sealed::Fill for $type {
            #[inline(always)]
            fn fill(&mut self, _: Key, start: u64, len: u64, write: impl FnOnce(&mut Out<'_>)) -> Result<usize, Error> {
                let $this = self;
                let available = $this.len();
                // SAFETY: `fill_fixed` needs `available` writable bytes that nothing else uses, and
                // the type is an exclusive borrow of them. They must stay initialised if they were,
                // and an `Out` writes only initialised bytes.
                unsafe { fill_fixed(($pointer, available), start, len, write) }
            }
        }
        impl<$($generics)*> Destination for $type {}
        impl<$($generics)*> FixedDestination for $type {}
    )*};
}

fixed_destination! {
    [] &mut [u8], |bytes| bytes.as_mut_ptr();
    [const N: usize] &mut [u8; N], |bytes| bytes.as_mut_ptr();
    [] &mut Vec<u8>, |bytes| bytes.as_mut_ptr();
    [] &mut Box<[u8]>, |bytes| bytes.as_mut_ptr();
    [] &mut [MaybeUninit<u8>], |bytes| bytes.as_mut_ptr().cast();
    [const N: usize] &mut [MaybeUninit<u8>; N], |bytes| bytes.as_mut_ptr().cast();
}

crate::wgpu_versions::for_each_wgpu!({
    fixed_destination! {
        [] wgpu::WriteOnly<'_, [u8]>, |view| view.as_raw_element_ptr().as_ptr();
    }
});

impl Destination for Refill<'_> {}

impl sealed::Fill for Refill<'_> {
    #[inline(always)]
    fn fill(
        &mut self,
        _: Key,
        start: u64,
        len: u64,
        write: impl FnOnce(&mut Out<'_>),
    ) -> Result<usize, Error> {
        let bytes = &mut *self.0;
        assert!(start <= bytes.len() as u64, "a vector is filled without gaps");
        let needed = start.saturating_add(len);
        if needed > bytes.capacity() as u64 {
            grow(bytes, needed)?;
        }
        let start = start as usize;
        bytes.truncate(start);
        // SAFETY: `Out::over` needs room for `start + len` bytes, which the capacity now covers.
        // `set_len` needs initialised bytes: those before `start` were, and `Out::over` counts only
        // the ones that it initialised after them.
        unsafe {
            let written = Out::over(bytes.as_mut_ptr().add(start), len as usize, write);
            bytes.set_len(start + written);
            Ok(written)
        }
    }

    #[inline]
    fn reset(&mut self) {
        self.0.clear();
    }
}

fn grow(bytes: &mut Vec<u8>, needed: u64) -> Result<(), Error> {
    let additional = usize::try_from(needed).map_or(usize::MAX, |needed| needed - bytes.len());
    bytes.try_reserve(additional).map_err(|_| Error::OutOfMemory { needed })
}
