//! Follows a plan with AVX2: each 32 bytes of the target are gathered by masked loads, which
//! never touch padding, and stored at once.

use core::arch::x86_64::{
    __m256i, _mm_sfence, _mm_stream_si128, _mm256_castsi256_si128, _mm256_extracti128_si256,
    _mm256_maskload_epi32, _mm256_or_si256, _mm256_setzero_si256, _mm256_storeu_si256,
};
use core::marker::PhantomData;

use super::Route;
use super::plan::Plan;

const WORD: usize = 4;
const LANES: usize = 8;
const CHUNK: usize = WORD * LANES;
const MOST_STEPS: usize = 48;
pub(super) const STREAM_ALIGN: usize = 16;

cpufeatures::new!(avx2, "avx2");

#[inline]
pub(super) fn is_supported() -> bool {
    avx2::get()
}

/// One masked load. The last of a chunk also stores it.
#[derive(Clone, Copy)]
struct Step {
    /// Where lane 0 would be read. It lies outside the group when the first lanes are masked out.
    source: isize,
    mask: [i32; LANES],
    store_at: Option<usize>,
}

/// How to build the fewest elements that fill whole chunks.
pub(super) struct Steps {
    pub elements: usize,
    source_size: usize,
    target_size: usize,
    steps: [Step; MOST_STEPS],
    count: usize,
}

pub(super) struct Gather<Way>(PhantomData<Way>);

impl<Way: Route> Gather<Way> {
    pub(super) const STEPS: &'static Option<Steps> = &match Way::PLAN {
        Some(plan) if !cfg!(debug_assertions) => Steps::new(plan),
        _ => None,
    };
}

impl Steps {
    /// `None` unless all runs are whole words, and few enough for this to pay.
    const fn new(plan: &Plan) -> Option<Self> {
        let mut elements = 1;
        while !(elements * plan.target_size).is_multiple_of(CHUNK) {
            elements *= 2;
        }
        let (source_size, target_size) = (elements * plan.source_size, elements * plan.target_size);
        let steps = [Step { source: 0, mask: [0; LANES], store_at: None }; MOST_STEPS];
        let mut this = Self { elements, source_size, target_size, steps, count: 0 };
        let mut chunk = 0;
        while chunk < target_size {
            if !this.add_chunk(plan, chunk) {
                return None;
            }
            chunk += CHUNK;
        }
        Some(this)
    }

    const fn add_chunk(&mut self, plan: &Plan, chunk: usize) -> bool {
        let first = self.count;
        let mut lane = 0;
        while lane < LANES {
            match word_source(plan, chunk + lane * WORD) {
                Word::Mixed => return false,
                Word::Zero => {}
                Word::From(offset) => {
                    let source = offset as isize - (lane * WORD) as isize;
                    let mut step = first;
                    while step < self.count && self.steps[step].source != source {
                        step += 1;
                    }
                    if step == self.count && !self.push(source) {
                        return false;
                    }
                    self.steps[step].mask[lane] = -1;
                }
            }
            lane += 1;
        }
        if self.count == first && !self.push(0) {
            return false;
        }
        self.steps[self.count - 1].store_at = Some(chunk);
        true
    }

    const fn push(&mut self, source: isize) -> bool {
        if self.count == MOST_STEPS {
            return false;
        }
        self.steps[self.count].source = source;
        self.count += 1;
        true
    }
}

enum Word {
    Zero,
    From(usize),
    Mixed,
}

/// Where the word at `target` of a group comes from.
const fn word_source(plan: &Plan, target: usize) -> Word {
    let (element, start) = (target / plan.target_size, target % plan.target_size);
    if start + WORD > plan.target_size {
        return Word::Mixed;
    }
    let mut runs = plan.runs();
    while let [run, rest @ ..] = runs {
        if run.target <= start && start + WORD <= run.target + run.len {
            return Word::From(element * plan.source_size + run.source + start - run.target);
        }
        if run.target < start + WORD && start < run.target + run.len {
            return Word::Mixed;
        }
        runs = rest;
    }
    Word::Zero
}

/// # Safety
///
/// The CPU must have AVX2, and `source` and `target` must be valid for `groups` groups. To
/// `STREAM` past the cache, `target` must be aligned to [`STREAM_ALIGN`].
#[target_feature(enable = "avx2")]
pub(super) unsafe fn copy<Way: Route, const STREAM: bool>(
    mut source: *const u8,
    mut target: *mut u8,
    groups: usize,
) {
    let Some(steps) = Gather::<Way>::STEPS else { return };
    for _ in 0..groups {
        let mut chunk = _mm256_setzero_si256();
        // Unrolled by hand, so that every offset and mask is a constant.
        macro_rules! unroll {
            ($($index:literal)*) => {$(
                if $index < steps.count {
                    let step = &steps.steps[$index];
                    let mask: __m256i = bytemuck::cast(step.mask);
                    // SAFETY: the lanes in the mask are words of the plan's runs, so they are
                    // initialised and within the group. The others are not accessed.
                    let words = unsafe { _mm256_maskload_epi32(source.wrapping_offset(step.source).cast(), mask) };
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
        _mm_sfence();
    }
}

/// # Safety
///
/// As for [`copy`], which also fences the streaming stores before anything can read them.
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
