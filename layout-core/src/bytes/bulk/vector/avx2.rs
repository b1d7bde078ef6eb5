//! x86-64 with AVX2, which is detected at run time.

use core::arch::asm;
use core::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm_sfence, _mm256_and_si256, _mm256_castsi256_si128,
    _mm256_extracti128_si256, _mm256_loadu_si256, _mm256_maskload_epi32, _mm256_or_si256,
    _mm256_permutevar8x32_epi32, _mm256_storeu_si256,
};

use super::steps::Step;

pub const LANES: usize = 8;
pub const HAS_MASKED_LOADS: bool = true;
pub const CAN_STREAM: bool = true;
// SAFETY: a vector must be 32 initialised bytes, which these are.
pub const ZERO: __m256i = unsafe { core::mem::transmute([0; LANES]) };

const CACHE_LINE: usize = 64;
const PREFETCH_DISTANCE: usize = 1024;

cpufeatures::new!(avx2, "avx2");

#[inline(always)]
pub fn is_able() -> bool {
    avx2::get()
}

/// What makes a shuffle take the loaded `lane`. A lane that was masked out gives zero.
pub const fn selector(lane: usize, _is_loaded: bool) -> i32 {
    lane as i32
}

/// Adds the words of `step`, whose lane 0 is at `source`, to `chunk`.
///
/// # Safety
///
/// The words that the step loads must be initialised.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn gather(chunk: __m256i, source: *const u8, step: &Step) -> __m256i {
    let mask: __m256i = bytemuck::cast(step.mask);
    // SAFETY: the plain load reads all lanes, and the masked load only those in the mask. Either
    // way they are what the step loads.
    let mut words = unsafe {
        if step.loads_all {
            _mm256_and_si256(_mm256_loadu_si256(source.cast()), mask)
        } else {
            _mm256_maskload_epi32(source.cast(), mask)
        }
    };
    if let Some(shuffle) = step.shuffle {
        words = _mm256_permutevar8x32_epi32(words, bytemuck::cast(shuffle));
    }
    _mm256_or_si256(chunk, words)
}

/// # Safety
///
/// `target` must have room for a chunk. To `STREAM`, it must be aligned to 16 bytes, and
/// [`end_stream`] must be called before anything else accesses them.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn store<const STREAM: bool>(target: *mut u8, chunk: __m256i) {
    // SAFETY: each branch writes 32 bytes, and the streaming one needs each half aligned, as the
    // caller promises.
    unsafe {
        if STREAM {
            // `_mm_stream_si128` is always the older encoding, which Intel's CPUs are slow to mix with AVX.
            asm!(
                "vmovntdq [{target}], {low}",
                "vmovntdq [{target} + 16], {high}",
                target = in(reg) target,
                low = in(xmm_reg) _mm256_castsi256_si128(chunk),
                high = in(xmm_reg) _mm256_extracti128_si256::<1>(chunk),
                options(nostack, preserves_flags),
            );
        } else {
            _mm256_storeu_si256(target.cast(), chunk);
        }
    }
}

#[inline(always)]
pub fn end_stream() {
    // SAFETY: a fence needs only SSE, which every x86-64 has.
    unsafe { _mm_sfence() };
}

/// Asks for `len` bytes some way ahead. On some CPUs, masked loads do not start the hardware's own
/// prefetching.
#[inline(always)]
pub fn prefetch(source: *const u8, len: usize) {
    for line in (0..len).step_by(CACHE_LINE) {
        // SAFETY: a prefetch needs only SSE, and accesses no memory, whatever its address.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(source.wrapping_add(PREFETCH_DISTANCE + line).cast())
        };
    }
}
