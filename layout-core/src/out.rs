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
        // SAFETY: `advance` gives room for a `T`, at any alignment, and a `Pod` has no
        // uninitialised byte. An assignment is much cheaper than `write_unaligned` in debug builds.
        unsafe { (*(self.advance(size_of::<T>()) as *mut Unaligned<T>)).0 = value };
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        // SAFETY: `advance` gives room for all of `bytes`, in memory that nothing else borrows.
        unsafe { self.advance(bytes.len()).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }

    #[inline(always)]
    pub(crate) fn zeros(&mut self, len: usize) {
        if len != 0 {
            // SAFETY: `advance` gives room for `len` bytes, and all are written.
            unsafe { self.advance(len).write_bytes(0, len) };
        }
    }

    /// Appends exactly `len` bytes: what `write` appends, and then zeros.
    #[inline(always)]
    pub(crate) fn padded(&mut self, len: usize, write: impl FnOnce(&mut Out<'_>)) {
        // SAFETY: `fill` initialises all that `advance` gives.
        unsafe { fill(self.advance(len), len, write) }
    }

    /// [`padded`](Self::padded) for each item, with one bounds check for all.
    #[inline(always)]
    pub(crate) fn each<T>(&mut self, items: &[T], stride: usize, write: impl Fn(&T, &mut Out<'_>)) {
        // SAFETY: the loop fills `stride` bytes for each item. A saturated size fails `advance`.
        let mut next = unsafe { self.advance(items.len().saturating_mul(stride)) };
        for item in items {
            // SAFETY: these are the item's own bytes of those taken above.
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
