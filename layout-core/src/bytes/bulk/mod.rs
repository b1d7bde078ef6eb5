//! Moves many elements at once. `Gpu::encode` and `FromGpu::decode` define the bytes; for types
//! that are only numbers in place, the paths here give the same bytes sooner.
#![allow(unsafe_code)]

mod plan;
mod runs;

/// Where the target has no vectors, or a kernel's code may not use them, `no_vector` stands in.
#[cfg_attr(
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )),
    path = "no_vector.rs"
)]
mod vector;

use alloc::vec::Vec;
use core::marker::PhantomData;

use plan::{Direction, Plan};

use crate::layout::Kind;
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{Access, Shape, array_layout};
use crate::{FromGpu, Gpu};

/// Elements of type `T`, `STRIDE` bytes apart on the GPU.
pub(crate) struct Elements<T, R, Form>(PhantomData<(T, R, Form)>);

/// One direction of the copy, as a type, so that each loop is compiled for its own plan.
trait Route {
    /// `None` where the elements cannot be moved as bytes, or one memcpy moves them.
    const PLAN: &'static Option<Plan>;
    /// The size of an element, where one memcpy moves them.
    const DENSE_SIZE: Option<usize>;
    /// Whether the target is the GPU's, so that the CPU will not read it soon.
    const IS_UPLOAD: bool;
}

struct Towards<E, const GPU: bool>(PhantomData<E>);

impl<T: Gpu<R, Form>, R: Packing, Form, const GPU: bool> Route
    for Towards<Elements<T, R, Form>, GPU>
{
    const IS_UPLOAD: bool = GPU;

    const PLAN: &'static Option<Plan> = &match Self::DENSE_SIZE {
        None if allows(T::SHAPE, size_of::<T>(), GPU) => {
            let direction = if GPU { Direction::ToGpu } else { Direction::ToHost };
            Plan::new(R::RULES, T::SHAPE, Elements::<T, R, Form>::STRIDE, direction)
        }
        _ => None,
    };

    const DENSE_SIZE: Option<usize> =
        match T::SHAPE.host.is_dense && Elements::<T, R, Form>::STRIDE == size_of::<T>() {
            true if allows(T::SHAPE, size_of::<T>(), GPU) => Some(size_of::<T>()),
            _ => None,
        };
}

const fn allows(shape: &Shape, size: usize, to_gpu: bool) -> bool {
    shape.host.size == size
        && matches!((shape.host.access, to_gpu), (Access::ReadWrite, _) | (Access::Write, true))
}

/// Below this many elements, setting up each run costs more than it saves.
const LEAST_FOR_RUNS: usize = 4;
/// From this many bytes on, source and target outgrow the cache, so stores had better bypass it.
const LEAST_TO_STREAM: usize = 16 << 20;

/// Moves the first of `count` elements where a fast path applies, and returns how many that was.
/// `claim` is told the number, and gives the target.
///
/// # Safety
///
/// `source` must hold the numbers of `count` elements, and `claim` must give room for whole
/// elements elsewhere. The call initialises every byte of that room.
#[inline(always)]
unsafe fn copy<Way: Route>(
    source: *const u8,
    count: usize,
    claim: impl FnOnce(usize) -> *mut u8,
) -> usize {
    if let Some(size) = Way::DENSE_SIZE {
        // SAFETY: `copy_dense` needs initialised bytes, and room for as many. A dense element is
        // all numbers, and has one size on both sides.
        unsafe { copy_dense(source, claim(count), count * size, Way::IS_UPLOAD) };
        return count;
    }
    let Some(plan) = Way::PLAN else { return 0 };
    // Unoptimised, each call in the field-by-field code costs more than a step of the plan.
    if cfg!(debug_assertions) && count >= LEAST_FOR_RUNS {
        // SAFETY: `copy` needs a plan that stays within an element on each side, and this one was
        // made from their shape.
        unsafe { runs::copy(plan, source, claim(count), count) };
        return count;
    }
    // SAFETY: it needs just what this function asks of its caller.
    unsafe { vector::copy::<Way>(source, count, claim) }
}

/// A memcpy. AMD's string copy is some twenty times slower when the target lies just past the
/// source within their pages, as neighbouring allocations do; short pieces do not use it.
///
/// # Safety
///
/// As for `copy_nonoverlapping`, and the source must be initialised.
#[inline(always)]
unsafe fn copy_dense(source: *const u8, target: *mut u8, len: usize, is_upload: bool) {
    const PAGE: usize = 4096;
    const PIECE: usize = 1024;
    let mut done = 0;
    if is_upload && len >= LEAST_TO_STREAM {
        // SAFETY: it needs just what this function asks of its caller.
        done = unsafe { vector::stream(source, target, len) };
    } else if cfg!(target_arch = "x86_64")
        && len > PIECE
        && matches!(target.addr().wrapping_sub(source.addr()) % PAGE, 1..32)
    {
        while len - done > PIECE {
            // SAFETY: the copy must stay within the caller's `len` bytes, and the loop ends before
            // a piece would pass them.
            unsafe { target.add(done).copy_from_nonoverlapping(source.add(done), PIECE) };
            // Otherwise the optimiser joins the pieces again.
            done = core::hint::black_box(done + PIECE);
        }
    }
    // SAFETY: the copy must stay within the caller's `len` bytes, and these are the rest of them.
    unsafe { target.add(done).copy_from_nonoverlapping(source.add(done), len - done) };
}

impl<T: Gpu<R, Form>, R: Packing, Form> Elements<T, R, Form> {
    pub(crate) const SLICE: &'static Shape =
        &Shape::array::<T::Element>(T::SHAPE, None, &array_layout(R::RULES, T::SHAPE, None), &None);

    pub(crate) const STRIDE: usize = match Self::SLICE.layout.kind {
        Kind::Array { stride, .. } => stride as usize,
        _ => 1,
    };

    /// Appends each item, padded to the stride.
    #[inline(always)]
    pub(crate) fn encode(items: &[T], out: &mut Out<'_>) {
        // SAFETY: `copy` needs a source and a target that do not overlap, and `items` is borrowed
        // apart from `out`. The room that is taken from `out` must be initialised, which `copy`
        // does.
        let done = unsafe {
            copy::<Towards<Self, true>>(items.as_ptr().cast(), items.len(), |count| {
                out.advance(count.saturating_mul(Self::STRIDE))
            })
        };
        out.each(&items[done..], Self::STRIDE, T::encode);
    }
}

impl<T: FromGpu<R, Form>, R: Packing, Form> Elements<T, R, Form> {
    const SIZE: usize = T::SHAPE.layout.size as usize;

    /// Element `index`. Under scalar and cbuffer rules the last has no padding after it.
    #[inline(always)]
    fn bytes_of(bytes: &[u8], index: usize) -> &[u8] {
        &bytes[index * Self::STRIDE..][..Self::SIZE]
    }

    /// Decodes the first of `count` elements, and returns how many that was.
    ///
    /// # Safety
    ///
    /// `target` must be valid for writes of `count` elements.
    #[inline(always)]
    unsafe fn decode_some(bytes: &[u8], target: *mut T, count: usize) -> usize {
        let count = count.min(bytes.len() / Self::STRIDE);
        // SAFETY: `copy` needs `count` elements to read, which `bytes` holds. It must leave valid
        // values: it copies nothing without `Access::ReadWrite`, which says that any bits in the
        // numbers and zeros elsewhere are a `T`.
        unsafe { copy::<Towards<Self, false>>(bytes.as_ptr(), count, |_| target.cast()) }
    }

    /// Overwrites each of `items`.
    #[inline]
    pub(crate) fn decode_into(items: &mut [T], bytes: &[u8]) {
        // SAFETY: the call needs room for the elements, which `items` is. It drops no old value,
        // and a type that can be copied over owns nothing.
        let done = unsafe { Self::decode_some(bytes, items.as_mut_ptr(), items.len()) };
        for (index, item) in items.iter_mut().enumerate().skip(done) {
            item.decode_into(Self::bytes_of(bytes, index));
        }
    }

    /// Decodes the first `count` elements of `bytes`.
    ///
    /// # Safety
    ///
    /// `target` must be valid for writes of `count` elements. It need not be aligned.
    #[inline]
    #[allow(clippy::chunks_exact_to_as_chunks, reason = "a generic constant is no const argument")]
    pub(crate) unsafe fn decode_to(target: *mut T, bytes: &[u8], count: usize) {
        // SAFETY: each write must lie within the caller's `count` elements, and all must be
        // initialised. Each is written once: `done` of them in bulk, then the rest that have their
        // padding, and then a last one that has none.
        unsafe {
            let done = Self::decode_some(bytes, target, count);
            let whole = count.min(bytes.len() / Self::STRIDE);
            let mut next = target.add(done);
            for element in
                bytes[done * Self::STRIDE..whole * Self::STRIDE].chunks_exact(Self::STRIDE)
            {
                T::decode_to(next, element);
                next = next.add(1);
            }
            if whole < count {
                assert!(whole + 1 == count, "lengths are checked before bytes are decoded");
                T::decode_to(next, Self::bytes_of(bytes, whole));
            }
        }
    }

    /// Appends the first `count` elements of `bytes` to `items`. Like the write of a runtime array,
    /// it stays a function of its own.
    #[inline(never)]
    pub(crate) fn decode_extend(items: &mut Vec<T>, bytes: &[u8], count: usize) {
        items.reserve_exact(count);
        let len = items.len();
        // SAFETY: `decode_to` needs room for `count` elements, which the spare capacity has.
        // `set_len` needs them initialised, which `decode_to` does.
        unsafe {
            Self::decode_to(items.as_mut_ptr().add(len), bytes, count);
            items.set_len(len + count);
        }
    }
}
