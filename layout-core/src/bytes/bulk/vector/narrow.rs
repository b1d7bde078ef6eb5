//! aarch64 with NEON and wasm32 with `simd128`. Both have vectors of 16 bytes and a shuffle of
//! bytes, and neither has masked loads.

#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::{
    uint8x16_t as Chunk, vandq_u8 as and, vorrq_u8 as or, vqtbl1q_u8 as shuffle,
};
#[cfg(target_arch = "wasm32")]
use core::arch::wasm32::{i8x16_swizzle as shuffle, v128 as Chunk, v128_and as and, v128_or as or};
use core::mem::transmute;

use super::steps::Step;

pub const LANES: usize = 4;
pub const HAS_MASKED_LOADS: bool = false;
pub const CAN_STREAM: bool = false;
pub const ZERO: Chunk = of_words([0; LANES]);

#[inline(always)]
const fn of_words(words: [i32; LANES]) -> Chunk {
    // SAFETY: a vector must be 16 initialised bytes, which these are.
    unsafe { transmute(words) }
}

/// This module is only built for a target that has the instructions.
#[inline(always)]
pub fn is_able() -> bool {
    true
}

/// What makes a shuffle take the four bytes of `lane`. An index out of range gives zero.
pub const fn selector(lane: usize, is_loaded: bool) -> i32 {
    if is_loaded { 0x0302_0100 + 0x0404_0404 * lane as i32 } else { -1 }
}

/// Adds the words of `step`, whose lane 0 is at `source`, to `chunk`.
///
/// # Safety
///
/// The words that the step loads must be initialised.
#[inline(always)]
pub unsafe fn gather(chunk: Chunk, source: *const u8, step: &Step) -> Chunk {
    // SAFETY: the first branch reads all lanes, and the second only those in the mask. Either way
    // they are what the step loads. The target has the instructions.
    unsafe {
        let words = if step.loads_all {
            source.cast::<Chunk>().read_unaligned()
        } else {
            let low = load_pair(source, [step.mask[0], step.mask[1]]);
            let high = load_pair(source.wrapping_add(8), [step.mask[2], step.mask[3]]);
            transmute::<[u64; 2], Chunk>([low, high])
        };
        match step.shuffle {
            Some(selectors) => or(chunk, shuffle(words, of_words(selectors))),
            None if step.loads_all => or(chunk, and(words, of_words(step.mask))),
            None => or(chunk, words),
        }
    }
}

/// # Safety
///
/// Of the two words at `source`, those in the mask must be initialised.
#[inline(always)]
unsafe fn load_pair(source: *const u8, mask: [i32; 2]) -> u64 {
    // SAFETY: each arm reads just the words in its mask.
    unsafe {
        match mask {
            [0, 0] => 0,
            [_, 0] => source.cast::<u32>().read_unaligned().into(),
            [0, _] => u64::from(source.wrapping_add(4).cast::<u32>().read_unaligned()) << 32,
            _ => source.cast::<u64>().read_unaligned(),
        }
    }
}

/// # Safety
///
/// `target` must have room for a chunk.
#[inline(always)]
pub unsafe fn store<const STREAM: bool>(target: *mut u8, chunk: Chunk) {
    // SAFETY: the write needs room at any alignment, which the caller promises.
    unsafe { target.cast::<Chunk>().write_unaligned(chunk) };
}

#[inline(always)]
pub fn end_stream() {}

#[inline(always)]
pub fn prefetch(_source: *const u8, _len: usize) {}
