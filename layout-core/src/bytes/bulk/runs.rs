//! Follows a plan run by run: the path of debug builds. Unoptimised, every iterator and pointer
//! method is a slow call, so the inner loop is one assignment, repeated down a batch of elements.
//! A batch is built in a zeroed buffer, so that the target still gets each byte once, in order.

use core::mem::MaybeUninit;

use super::plan::{LARGEST_ELEMENT, Plan};

/// # Safety
///
/// `source` and `target` must be valid for `count` elements of the plan's sizes.
pub(super) unsafe fn copy(
    plan: &Plan,
    mut source: *const u8,
    mut target: *mut u8,
    mut count: usize,
) {
    let Plan { source_size, target_size, .. } = *plan;
    let mut batch = count.min(LARGEST_ELEMENT / target_size);
    let mut buffer = MaybeUninit::<[u8; LARGEST_ELEMENT]>::uninit();
    let buffer = buffer.as_mut_ptr().cast::<u8>();
    // SAFETY: a batch fits in the buffer. The runs never touch the padding, so it stays zero.
    unsafe { buffer.write_bytes(0, batch * target_size) };
    while count > 0 {
        for run in plan.runs() {
            let mut done = 0;
            macro_rules! move_pieces {
                ($($size:literal)+) => {$(
                    while run.len - done >= $size {
                        let mut from = source.wrapping_add(run.source + done);
                        let mut to = buffer.wrapping_add(run.target + done);
                        let end = to.wrapping_add(batch * target_size);
                        while to < end {
                            // SAFETY: `Plan::of_runs` checked that each run lies within an element.
                            unsafe { *(to as *mut [u8; $size]) = *(from as *const [u8; $size]) };
                            from = from.wrapping_add(source_size);
                            to = to.wrapping_add(target_size);
                        }
                        done += $size;
                    }
                )+};
            }
            move_pieces!(64 32 16 12 8 4 2 1);
        }
        // SAFETY: the target has room for the `count` elements left, and `batch` is at most that.
        unsafe { target.copy_from_nonoverlapping(buffer, batch * target_size) };
        source = source.wrapping_add(batch * source_size);
        target = target.wrapping_add(batch * target_size);
        count -= batch;
        batch = batch.min(count);
    }
}
