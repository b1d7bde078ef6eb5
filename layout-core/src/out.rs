//! The cursor that every write goes through.
#![allow(unsafe_code)]

use core::marker::PhantomData;

use bytemuck::Pod;

/// Memory that can only be appended to. So bytes are written in ascending order, none is skipped,
/// and none is ever read: what mapped GPU memory needs, and what makes uninitialised memory safe.
///
/// Once inlined, the lengths inside one element are constants, and its bounds checks fold away.
pub struct Out<'a> {
    /// Valid for writes of `remaining` bytes.
    next: *mut u8,
    remaining: usize,
    memory: PhantomData<&'a mut [u8]>,
}

impl Out<'_> {
    /// Runs `write` on `len` bytes at `start`, and returns how many of them it initialised.
    ///
    /// # Safety
    ///
    /// The bytes must be valid for writes, and not otherwise in use, during the call.
    #[inline(always)]
    pub(crate) unsafe fn over(
        start: *mut u8,
        len: usize,
        write: impl FnOnce(&mut Out<'_>),
    ) -> usize {
        let mut out = Out { next: start, remaining: len, memory: PhantomData };
        write(&mut out);
        len - out.remaining
    }

    /// Takes the next `len` bytes.
    ///
    /// # Safety
    ///
    /// The caller must initialise them all, unless it unwinds.
    #[inline(always)]
    pub(crate) unsafe fn advance(&mut self, len: usize) -> *mut u8 {
        assert!(len <= self.remaining, "a value wrote more than its size");
        let start = self.next;
        self.next = start.wrapping_add(len);
        self.remaining -= len;
        start
    }

    #[inline(always)]
    pub(crate) fn put<T: Pod>(&mut self, value: T) {
        #[repr(C, packed)]
        struct Unaligned<T>(T);
        // SAFETY: the write needs room for a `T`, which `advance` gives, and no alignment, since
        // the wrapper is packed. `advance` needs those bytes initialised, and a `Pod` has no
        // padding. An assignment is much cheaper than `write_unaligned` in debug builds.
        unsafe { (*(self.advance(size_of::<T>()) as *mut Unaligned<T>)).0 = value };
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        // SAFETY: the copy needs room that does not overlap `bytes`. `advance` gives that many
        // bytes, of memory that nothing else borrows, and the copy initialises them all.
        unsafe { self.advance(bytes.len()).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }

    #[inline(always)]
    pub(crate) fn zeros(&mut self, len: usize) {
        if len != 0 {
            // SAFETY: `advance` needs its `len` bytes initialised, and `write_bytes` needs room for
            // `len`. Each provides what the other needs.
            unsafe { self.advance(len).write_bytes(0, len) };
        }
    }

    /// Appends exactly `len` bytes: what `write` appends, and then zeros.
    #[inline(always)]
    pub(crate) fn padded(&mut self, len: usize, write: impl FnOnce(&mut Out<'_>)) {
        // SAFETY: `fill` needs `len` writable bytes, which `advance` gives. `advance` needs them
        // initialised, and `fill` zeroes whatever `write` leaves.
        unsafe { fill(self.advance(len), len, write) }
    }

    /// [`padded`](Self::padded) for each item, with one bounds check for all.
    #[inline(always)]
    pub(crate) fn each<T>(&mut self, items: &[T], stride: usize, write: impl Fn(&T, &mut Out<'_>)) {
        // SAFETY: `advance` needs all its bytes initialised, and the loop fills `stride` of them
        // for each item. A size that saturates fails its bounds check.
        let mut next = unsafe { self.advance(items.len().saturating_mul(stride)) };
        for item in items {
            // SAFETY: `fill` needs `stride` writable bytes. `next` has moved by one stride for each
            // earlier item, so they lie within those taken above.
            unsafe { fill(next, stride, |out| write(item, out)) };
            next = next.wrapping_add(stride);
        }
    }

    /// Fills the rest with zeros.
    #[inline(always)]
    fn end(&mut self) {
        self.zeros(self.remaining);
    }
}

/// # Safety
///
/// As for [`Out::over`].
#[inline(always)]
unsafe fn fill(start: *mut u8, len: usize, write: impl FnOnce(&mut Out<'_>)) {
    let mut out = Out { next: start, remaining: len, memory: PhantomData };
    write(&mut out);
    out.end();
}
