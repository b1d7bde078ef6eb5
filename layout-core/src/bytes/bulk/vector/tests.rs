//! Holds the vector path to a copy of one byte at a time. Outside these tests, only a build without
//! debug assertions takes that path.

use alloc::vec;
use alloc::vec::Vec;

use super::{Gather, copy, cpu, stream};
use crate::bytes::bulk::plan::{Direction, Plan, Run};
use crate::bytes::bulk::{LEAST_TO_STREAM, Route};

/// A plan of whole words, whose runs lie in the source in another order.
struct Drawn<const SEED: u64, const IS_UPLOAD: bool>;

/// The next number below `bound`, by Knuth's linear congruential generator.
const fn draw(state: &mut u64, bound: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 33) as usize % bound
}

impl<const SEED: u64, const IS_UPLOAD: bool> Route for Drawn<SEED, IS_UPLOAD> {
    const IS_UPLOAD: bool = IS_UPLOAD;
    const DENSE_SIZE: Option<usize> = None;
    const PLAN: &'static Option<Plan> = &{
        let (mut state, mut runs) = (SEED, [Run { source: 0, target: 0, len: 0 }; 4]);
        let count = 1 + draw(&mut state, runs.len());
        let (mut index, mut target_size, mut source_size) = (0, 0, 0);
        while index < count {
            runs[index] = Run { source: 0, target: target_size, len: 4 + 4 * draw(&mut state, 5) };
            target_size += runs[index].len + 4 * draw(&mut state, 4);
            index += 1;
        }
        let first = draw(&mut state, count);
        while index > 0 {
            index -= 1;
            let run = &mut runs[(first + count - index) % count];
            run.source = source_size;
            source_size += run.len + 4 * (draw(&mut state, 3) / 2);
        }
        let direction = if IS_UPLOAD { Direction::ToGpu } else { Direction::ToHost };
        Some(Plan::of_runs(runs.split_at(count).0, source_size, target_size, direction))
    };
}

/// Bytes that are never zero, and do not repeat within a group.
fn noise(len: usize) -> Vec<u8> {
    let period: Vec<u8> = (0..4099_u32).map(|index| (index * index / 7 % 251 + 1) as u8).collect();
    let mut bytes = period.repeat(len.div_ceil(period.len()));
    bytes.truncate(len);
    bytes
}

/// Copies `count` elements to `skew` bytes past an aligned address, and returns how many it moved.
fn check<Way: Route>(count: usize, skew: usize) -> usize {
    let plan = Way::PLAN.as_ref().unwrap();
    let source = noise(count * plan.source_size);
    let mut memory = vec![0xFF; count * plan.target_size + 128];
    let start = memory.as_ptr().align_offset(32) + skew;
    let mut expected = memory.clone();
    // SAFETY: `copy` needs `count` elements and room for as many, which the two vectors have.
    let done = unsafe { copy::<Way>(source.as_ptr(), count, |_| memory[start..].as_mut_ptr()) };
    let targets = expected[start..].chunks_mut(plan.target_size);
    for (from, to) in source.chunks(plan.source_size).zip(targets).take(done) {
        to.fill(0);
        for run in plan.runs() {
            to[run.target..][..run.len].copy_from_slice(&from[run.source..][..run.len]);
        }
    }
    assert!(memory == expected, "{}: {count} elements", core::any::type_name::<Way>());
    done
}

/// Each word that a step loads must be initialised, and within the group or its spare elements.
fn check_loads<Way: Route>() {
    let (Some(plan), Some(steps)) = (Way::PLAN, Gather::<Way>::STEPS) else { return };
    let mut is_initialised = vec![!Way::IS_UPLOAD; plan.source_size];
    for run in plan.runs() {
        is_initialised[run.source..][..run.len].fill(true);
    }
    let is_initialised = is_initialised.repeat(steps.elements + steps.spare_elements);
    for step in &steps.steps[..steps.count] {
        for lane in (0..cpu::LANES).filter(|&lane| step.loads_all || step.mask[lane] != 0) {
            let start = usize::try_from(step.source + 4 * lane as isize).unwrap();
            assert_eq!(is_initialised[start..start + 4], [true; 4]);
        }
    }
}

/// Whether the plan took the vector path.
fn check_all<Way: Route>() -> bool {
    check_loads::<Way>();
    (0..80).map(|count| check::<Way>(count, count % 32)).sum::<usize>() > 0
}

#[test]
fn drawn_plans_give_the_same_bytes() {
    macro_rules! each_seed {
        ($($seed:literal)+) => { [$(check_all::<Drawn<$seed, true>>(), check_all::<Drawn<$seed, false>>()),+] };
    }
    let took_it = each_seed!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
    assert_eq!(took_it.iter().filter(|&&took_it| took_it).count() >= 40, cpu::is_able());
}

#[test]
fn streamed_stores_give_the_same_bytes() {
    type Way = Drawn<2, true>;
    let count = LEAST_TO_STREAM / Way::PLAN.as_ref().unwrap().target_size + 11;
    for skew in [16, 4] {
        assert_eq!(check::<Way>(count, skew) > 0, cpu::is_able());
    }
}

#[test]
fn a_streamed_copy_gives_the_same_bytes() {
    let source = noise(LEAST_TO_STREAM + 100);
    let mut memory = vec![0; source.len() + 16];
    let start = memory.as_ptr().align_offset(16);
    let target = &mut memory[start..];
    // SAFETY: `stream` needs initialised bytes and room for them elsewhere, which these are.
    let done = unsafe { stream(source.as_ptr(), target.as_mut_ptr(), source.len()) };
    assert_eq!(done > 0, cpu::CAN_STREAM && cpu::is_able());
    assert!(target[..done] == source[..done] && target[done..].iter().all(|&byte| byte == 0));
}
