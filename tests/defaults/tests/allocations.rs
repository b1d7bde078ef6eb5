//! What each call allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use stridewise::{Refill, Std430, Vector};

thread_local! {
    static ALLOCATED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every call goes on to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (count, bytes) = ALLOCATED.get();
        ALLOCATED.set((count + 1, bytes + layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The number of allocations that `work` makes, and their bytes.
fn allocated<T>(work: impl FnOnce() -> T) -> (usize, usize) {
    ALLOCATED.set((0, 0));
    std::hint::black_box(work());
    ALLOCATED.get()
}

#[derive(Std430, Clone, Copy)]
struct Point {
    id: u32,
    position: Vector<f32, 3>,
}

#[derive(Std430)]
struct Points {
    count: u32,
    points: Vec<Point>,
}

#[test]
fn only_results_are_allocated_and_only_once() {
    let point = Point { id: 1, position: Vector([0.; 3]) };
    let mut value = Points { count: 5, points: vec![point; 1000] };
    let mut bytes = Std430::to_vec(&value);
    assert_eq!(allocated(|| Std430::to_vec(&value)), (1, 32_016));
    assert_eq!(allocated(|| Std430::read::<Points>(&bytes).unwrap()), (1, 16_000));

    let everything_else = || -> Result<(), stridewise::Error> {
        Std430::packer(&mut bytes, 256)?.push(&point)?;
        Std430::write_iter(std::iter::repeat_n(point, 1000), &mut bytes)?;
        Std430::write(&value, Refill(&mut bytes))?;
        Std430::element::<Points>(999)?.write(&point, &mut bytes)?;
        PointsStd430::from_bytes_mut(&mut bytes)?.points[3].id = 9;
        Std430::read_into(&mut value, Std430::counted(&bytes, |header: &Points| header.count)?)?;
        Std430::read_into(&mut value, &bytes)
    };
    assert_eq!(allocated(|| { everything_else }().unwrap()), (0, 0));
}
