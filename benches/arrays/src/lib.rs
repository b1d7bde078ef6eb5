//! Arrays of the drawn structs: `write`, `to_vec` and `read`, beside encase, crevice and memcpy.

mod case;
pub mod host;
mod shapes;
pub mod timer;

use std::cell::RefCell;
use std::hint::black_box;

use crevice::std430::AsStd430;
use encase::internal::{CreateFrom, WriteInto};
use encase::{ShaderSize, StorageBuffer};
use stridewise::{FromGpu, Std430};

pub use crate::case::Case;
pub use crate::shapes::SEEDS;
use crate::timer::{race, succeed};

/// What all three libraries can write and read.
trait Shape: FromGpu<Std430> + ShaderSize + WriteInto + CreateFrom + AsStd430 {}
impl<T: FromGpu<Std430> + ShaderSize + WriteInto + CreateFrom + AsStd430> Shape for T {}

impl Case {
    fn new<T: Shape>(
        seed: u64,
        work: String,
        size: usize,
        [ours, encase, crevice, memcpy]: [f64; 4],
    ) -> Self {
        Self {
            work,
            shape: std::any::type_name::<T>().rsplit("::").take(1).collect(),
            seed,
            is_padded: is_padded::<T>(),
            gigabytes_per_second: size as f64 / ours / 1e9,
            encase: encase / ours,
            crevice: crevice / ours,
            memcpy: memcpy / ours,
        }
    }
}

fn is_padded<T: Shape>() -> bool {
    let ones = vec![1; size_of::<T::Output>()];
    Std430::to_vec(&Std430::read::<T>(&ones).expect("any bits are numbers")) != ones
}

/// About `size` bytes of elements, and their bytes.
fn sample<T: Shape>(size: usize) -> (Vec<T>, Vec<u8>) {
    let mut rng = fastrand::Rng::with_seed(SEEDS[0]);
    let noise: Vec<f32> = (0..size / 4).map(|_| rng.f32()).collect();
    let items: Vec<T> = Std430::read(bytemuck::cast_slice(&noise)).expect("any bits are numbers");
    let bytes = Std430::to_vec(&items);
    let one_by_one = bytemuck::cast_slice::<_, u8>(&noise).chunks_exact(size_of::<T::Output>());
    let one_by_one: Vec<T> =
        one_by_one.map(|bytes| Std430::read(bytes).expect("as above")).collect();
    assert!(Std430::to_vec(&one_by_one) == bytes, "an array must be read as its elements are");
    let mut theirs = StorageBuffer::new(Vec::<u8>::new());
    theirs.write(&items).expect("a vector grows");
    assert!(theirs.into_inner() == bytes, "encase must write the same bytes");
    (items, bytes)
}

fn label(work: &str, size: usize) -> String {
    if size < 1 << 20 {
        format!("{work}, {} KiB", size >> 10)
    } else {
        format!("{work}, {} MiB", size >> 20)
    }
}

/// Writes into the first `size` bytes of `memory`, which is aligned as mapped memory is.
fn time_write<T: Shape>(
    seed: u64,
    cases: &mut Vec<Case>,
    work: &str,
    memory: &mut [u8],
    size: usize,
) {
    let (items, bytes) = sample::<T>(size);
    let memory = RefCell::new(&mut memory[..bytes.len()]);
    let times = race([
        &mut || succeed(Std430::write(black_box(&items), black_box(&mut **memory.borrow_mut()))),
        &mut || {
            succeed(
                StorageBuffer::new(black_box(&mut **memory.borrow_mut())).write(black_box(&items)),
            )
        },
        &mut || {
            let mut memory = memory.borrow_mut();
            let slots: &mut [T::Output] = bytemuck::cast_slice_mut(black_box(&mut **memory));
            slots
                .iter_mut()
                .zip(black_box(&items))
                .for_each(|(slot, item)| *slot = item.as_std430());
        },
        &mut || black_box(&mut **memory.borrow_mut()).copy_from_slice(black_box(&bytes)),
    ]);
    cases.push(Case::new::<T>(seed, label(work, size), bytes.len(), times));
}

fn time_allocating<T: Shape>(seed: u64, cases: &mut Vec<Case>, size: usize) {
    let (items, bytes) = sample::<T>(size);
    let times = race([
        &mut || drop(black_box(Std430::to_vec(black_box(&items)))),
        &mut || {
            let mut buffer = StorageBuffer::new(Vec::<u8>::new());
            succeed(buffer.write(black_box(&items)));
            drop(black_box(buffer));
        },
        &mut || drop(black_box(black_box(&items).iter().map(T::as_std430).collect::<Vec<_>>())),
        &mut || drop(black_box(black_box(&bytes).clone())),
    ]);
    cases.push(Case::new::<T>(seed, label("`to_vec`", size), bytes.len(), times));
    let [.., earlier_copy] = times;

    let mut times = race([
        &mut || drop(black_box(Std430::read::<Vec<T>>(black_box(&bytes)))),
        &mut || drop(black_box(StorageBuffer::new(black_box(&bytes[..])).create::<Vec<T>>())),
        &mut || {
            let mirrors: &[T::Output] = bytemuck::cast_slice(black_box(&bytes));
            drop(black_box(mirrors.iter().copied().map(T::from_std430).collect::<Vec<T>>()));
        },
        &mut || drop(black_box(black_box(&bytes).clone())),
    ]);
    // The same copy, which at some addresses is many times slower. Keep its better time.
    times[3] = times[3].min(earlier_copy);
    cases.push(Case::new::<T>(seed, label("`read`", size), bytes.len(), times));
}

/// Times every shape's `write` into `memory`.
pub fn writes(work: &str, memory: &mut [u8], size: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    shapes::for_each!(time_write(&mut cases, work, memory, size));
    cases
}

/// Times everything in ordinary memory. A debug build leaves out the largest size.
pub fn run() -> Vec<Case> {
    const PAGE: usize = 4096;
    const LARGEST: usize = 64 << 20;
    let mut allocation = vec![1; LARGEST + PAGE];
    let start = allocation.as_ptr().align_offset(PAGE);
    let memory = &mut allocation[start..];

    let mut cases = Vec::new();
    for size in [8 << 10, 1 << 20] {
        cases.extend(writes("`write`", memory, size));
        shapes::for_each!(time_allocating(&mut cases, size));
    }
    if !cfg!(debug_assertions) {
        cases.extend(writes("`write`", memory, LARGEST));
    }
    cases
}
