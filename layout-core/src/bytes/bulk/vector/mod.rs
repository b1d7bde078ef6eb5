//! Follows a plan with vector instructions: each chunk of the target is gathered by a few loads,
//! none of which touches uninitialised padding, and stored at once.

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(not(target_arch = "x86_64"), path = "narrow.rs")]
mod cpu;
mod steps;
#[cfg(test)]
mod tests;

use core::marker::PhantomData;

use self::steps::{MOST_STEPS, Steps};
use super::plan::{Direction, Plan, Run};
use super::{LEAST_TO_STREAM, Route};

/// Below this many bytes, choosing a path costs more than it saves.
const LEAST_BYTES: usize = 256;
/// From this many bytes on, the source is unlikely to be in the nearest caches.
const LEAST_TO_PREFETCH: usize = 64 << 10;
const STREAM_ALIGN: usize = 16;

struct Gather<Way>(PhantomData<Way>);

impl<Way: Route> Gather<Way> {
    const STEPS: &'static Option<Steps> = &match Way::PLAN {
        Some(plan) if cfg!(test) || !cfg!(debug_assertions) => Steps::new(plan),
        _ => None,
    };
    const COUNT: usize = if let Some(steps) = Self::STEPS { steps.count } else { 0 };
}

/// # Safety
///
/// As for [`super::copy`].
#[inline(always)]
pub(super) unsafe fn copy<Way: Route>(
    source: *const u8,
    count: usize,
    claim: impl FnOnce(usize) -> *mut u8,
) -> usize {
    let (Some(plan), Some(steps)) = (Way::PLAN, Gather::<Way>::STEPS) else { return 0 };
    let bytes = count.saturating_mul(plan.target_size);
    if bytes < LEAST_BYTES || !cpu::is_able() {
        return 0;
    }
    let groups = count.saturating_sub(steps.spare_elements) / steps.elements;
    let target = claim(groups * steps.elements);
    // SAFETY: `copy_groups` needs the groups and their spare elements in the source, which `count`
    // covers, and room for the groups, which `claim` gave. The CPU was asked above, and the
    // alignment for streaming is tested here.
    unsafe {
        if const { cpu::CAN_STREAM && Way::IS_UPLOAD }
            && bytes >= LEAST_TO_STREAM
            && target.addr().is_multiple_of(STREAM_ALIGN)
        {
            copy_groups::<Way, true>(source, target, groups);
        } else {
            copy_groups::<Way, false>(source, target, groups);
        }
    }
    groups * steps.elements
}

/// Copies the start of `len` bytes past the cache, where the CPU can, and returns how many that was.
///
/// # Safety
///
/// As for `copy_nonoverlapping`, and the source must be initialised.
pub(super) unsafe fn stream(source: *const u8, target: *mut u8, len: usize) -> usize {
    const LINE: usize = 64;
    struct Lines;
    impl Route for Lines {
        const PLAN: &'static Option<Plan> = &Some(Plan::of_runs(
            &[Run { source: 0, target: 0, len: LINE }],
            LINE,
            LINE,
            Direction::ToGpu,
        ));
        const DENSE_SIZE: Option<usize> = None;
        const IS_UPLOAD: bool = true;
    }
    if !cpu::CAN_STREAM || !target.addr().is_multiple_of(STREAM_ALIGN) {
        return 0;
    }
    // SAFETY: `copy` needs that many elements on both sides, and each is `LINE` of the `len` bytes.
    LINE * unsafe { copy::<Lines>(source, len / LINE, |_| target) }
}

/// # Safety
///
/// The CPU must be [able](cpu::is_able). `source` must hold `groups` groups and then the spare
/// elements, and `target` must have room for the groups. To `STREAM` past the cache, `target` must
/// be aligned to [`STREAM_ALIGN`].
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
unsafe fn copy_groups<Way: Route, const STREAM: bool>(
    mut source: *const u8,
    mut target: *mut u8,
    groups: usize,
) {
    let Some(steps) = Gather::<Way>::STEPS else { return };
    let prefetches = STREAM || groups * steps.source_size >= LEAST_TO_PREFETCH;
    for _ in 0..groups {
        if prefetches {
            cpu::prefetch(source, steps.source_size);
        }
        let mut chunk = cpu::ZERO;
        // Unrolled by hand, so that every offset and mask is a constant.
        macro_rules! unroll {
            ($($index:literal)*) => {$(
                if const { $index < Gather::<Way>::COUNT } {
                    let step = &steps.steps[$index];
                    // SAFETY: `gather` needs the words that the step loads to be initialised. `Steps`
                    // lets it load only such words of this group and of the spare elements after it.
                    chunk = unsafe { cpu::gather(chunk, source.wrapping_offset(step.source), step) };
                    if let Some(offset) = step.store_at {
                        let whole = core::mem::replace(&mut chunk, cpu::ZERO);
                        // SAFETY: `store` needs room for a chunk, as aligned as `target` is. The
                        // chunks tile the group's target exactly.
                        unsafe { cpu::store::<STREAM>(target.add(offset), whole) };
                    }
                }
            )*
            const _: () = assert!([$($index),*].len() == MOST_STEPS);
            };
        }
        unroll!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47);
        source = source.wrapping_add(steps.source_size);
        target = target.wrapping_add(steps.target_size);
    }
    if STREAM {
        cpu::end_stream();
    }
}
