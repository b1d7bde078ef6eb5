//! Follows a plan with AVX2: each 32 bytes of the target are gathered by masked loads, which
//! never touch padding, and stored at once.

use core::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm_sfence, _mm_stream_si128, _mm256_castsi256_si128,
    _mm256_extracti128_si256, _mm256_maskload_epi32, _mm256_or_si256, _mm256_permutevar8x32_epi32,
    _mm256_setzero_si256, _mm256_storeu_si256,
};
use core::marker::PhantomData;

use super::Route;
use super::plan::Direction;
use super::steps::{MOST_STEPS, Steps};

/// Below this many bytes, choosing a path costs more than it saves.
const LEAST_BYTES: usize = 256;
/// From this many bytes on, the source is unlikely to be in the nearest caches.
const LEAST_TO_PREFETCH: usize = 64 << 10;
/// From this many bytes on, source and target outgrow the cache, so stores had better bypass it.
const LEAST_TO_STREAM: usize = 16 << 20;
const STREAM_ALIGN: usize = 16;
const CACHE_LINE: usize = 64;
const PREFETCH_DISTANCE: usize = 1024;

cpufeatures::new!(avx2, "avx2");

struct Gather<Way>(PhantomData<Way>);

impl<Way: Route> Gather<Way> {
    const STEPS: &'static Option<Steps> = &match Way::PLAN {
        Some(plan) if !cfg!(debug_assertions) => Steps::new(plan),
        _ => None,
    };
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
    if bytes < LEAST_BYTES || !avx2::get() {
        return 0;
    }
    let groups = count / steps.elements;
    let target = claim(groups * steps.elements);
    let is_upload = matches!(plan.direction, Direction::ToGpu);
    // SAFETY: the steps were made for groups of these elements, the CPU has AVX2, and a streamed
    // target is aligned.
    unsafe {
        if is_upload && bytes >= LEAST_TO_STREAM && target.addr().is_multiple_of(STREAM_ALIGN) {
            copy_groups::<Way, true>(source, target, groups);
        } else {
            copy_groups::<Way, false>(source, target, groups);
        }
    }
    groups * steps.elements
}

/// # Safety
///
/// The CPU must have AVX2, and `source` and `target` must be valid for `groups` groups. To
/// `STREAM` past the cache, `target` must be aligned to [`STREAM_ALIGN`].
#[target_feature(enable = "avx2")]
#[allow(unused_unsafe, reason = "in Rust 1.89, prefetches and fences are unsafe")]
unsafe fn copy_groups<Way: Route, const STREAM: bool>(
    mut source: *const u8,
    mut target: *mut u8,
    groups: usize,
) {
    let Some(steps) = Gather::<Way>::STEPS else { return };
    let prefetches = STREAM || groups * steps.source_size >= LEAST_TO_PREFETCH;
    for _ in 0..groups {
        // On some CPUs, masked loads do not start the hardware's own prefetching.
        if prefetches {
            for line in (0..steps.source_size).step_by(CACHE_LINE) {
                let ahead = source.wrapping_add(PREFETCH_DISTANCE + line);
                // SAFETY: a prefetch is only a hint, at any address.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(ahead.cast()) };
            }
        }
        let mut chunk = _mm256_setzero_si256();
        // Unrolled by hand, so that every offset and mask is a constant.
        macro_rules! unroll {
            ($($index:literal)*) => {$(
                if $index < steps.count {
                    let step = &steps.steps[$index];
                    let mask: __m256i = bytemuck::cast(step.mask);
                    // SAFETY: the lanes in the mask are words of the plan's runs, so they are
                    // initialised and within the group. The others are not accessed.
                    let mut words = unsafe { _mm256_maskload_epi32(source.wrapping_offset(step.source).cast(), mask) };
                    if let Some(shuffle) = step.shuffle {
                        words = _mm256_permutevar8x32_epi32(words, bytemuck::cast(shuffle));
                    }
                    chunk = _mm256_or_si256(chunk, words);
                    if let Some(offset) = step.store_at {
                        let whole = core::mem::replace(&mut chunk, _mm256_setzero_si256());
                        // SAFETY: the chunks tile the group's target exactly.
                        unsafe { store::<STREAM>(target.add(offset), whole) };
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
        // SAFETY: a fence accesses no memory.
        unsafe { _mm_sfence() };
    }
}

/// # Safety
///
/// As for [`copy_groups`], which also fences the streaming stores before anything can read them.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn store<const STREAM: bool>(target: *mut u8, chunk: __m256i) {
    // SAFETY: the caller gives room for a chunk, aligned for the halves if they are streamed.
    unsafe {
        if STREAM {
            _mm_stream_si128(target.cast(), _mm256_castsi256_si128(chunk));
            _mm_stream_si128(target.add(STREAM_ALIGN).cast(), _mm256_extracti128_si256::<1>(chunk));
        } else {
            _mm256_storeu_si256(target.cast(), chunk);
        }
    }
}
