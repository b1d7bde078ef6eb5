//! The steps of a write. Its chunks tile the target, so that each byte is stored once, in order.

use super::cpu::{self, LANES};
use super::steps::{CHUNK, Sources, Step, Steps, chunk_sources};
use crate::bytes::bulk::plan::Plan;

/// `None` unless all runs are whole words, and few enough.
pub(super) const fn steps(plan: &Plan, least_size: usize) -> Option<Steps> {
    let mut elements = 1;
    while !(elements * plan.target_size).is_multiple_of(CHUNK)
        || elements * plan.target_size < least_size
    {
        elements *= 2;
    }
    let (mut steps, mut chunk) = (Steps::empty(plan, elements), 0);
    while chunk < steps.target_size {
        let Some(sources) = chunk_sources(plan, chunk) else { return None };
        let (plain, shuffled) = (Cover::new(plan, sources, false), Cover::new(plan, sources, true));
        let mut cover = if shuffled.cost < plain.cost { shuffled } else { plain };
        cover.steps[cover.count - 1].store_at = Some(chunk);
        if !steps.extend(cover.steps.split_at(cover.count).0) {
            return None;
        }
        steps.reach(plan, cover.reach, 0);
        chunk += CHUNK;
    }
    Some(steps)
}

impl Step {
    /// About how many instructions it takes.
    const fn cost(&self) -> usize {
        if cpu::HAS_MASKED_LOADS {
            return 1 + self.shuffle.is_some() as usize;
        }
        let (mut halves, mut lane) = (0, 0);
        while !self.loads_all && lane < LANES {
            halves += (self.mask[lane] | self.mask[lane + 1] != 0) as usize;
            lane += 2;
        }
        1 + halves
    }
}

/// The steps, at least one, that take every word of a chunk, lowest source first.
struct Cover {
    steps: [Step; LANES],
    count: usize,
    cost: usize,
    /// Where the last of the loads of all lanes ends.
    reach: usize,
}

impl Cover {
    const fn new(plan: &Plan, mut sources: Sources, may_shuffle: bool) -> Self {
        let mut this = Self { steps: [Step::NOTHING; LANES], count: 0, cost: 0, reach: 0 };
        while let Some((lane, offset)) = lowest(&sources) {
            let mut step = if may_shuffle {
                Step::shuffled(&mut sources, offset)
            } else {
                Step::in_place(&mut sources, lane, offset)
            };
            step.loads_all = step.source >= 0 && can_read(plan, step.source as usize, CHUNK);
            if step.loads_all && step.source as usize + CHUNK > this.reach {
                this.reach = step.source as usize + CHUNK;
            }
            this.steps[this.count] = step;
            (this.count, this.cost) = (this.count + 1, this.cost + step.cost());
        }
        if this.count == 0 {
            this.count = 1;
        }
        this
    }
}

/// The lane whose word comes first in the source, and that word's offset.
const fn lowest(sources: &Sources) -> Option<(usize, usize)> {
    let (mut lowest, mut lane) = (None, 0);
    while lane < LANES {
        if let Some(offset) = sources[lane]
            && !matches!(lowest, Some((_, least)) if least < offset)
        {
            lowest = Some((lane, offset));
        }
        lane += 1;
    }
    lowest
}

/// Whether these bytes of an array of elements are certain to be initialised, as only numbers are.
const fn can_read(plan: &Plan, mut start: usize, len: usize) -> bool {
    let end = start + len;
    while start < end {
        let (mut runs, within) = (plan.runs(), start % plan.source_size);
        while let [run, rest @ ..] = runs
            && (within < run.source || run.source + run.len <= within)
        {
            runs = rest;
        }
        let [run, ..] = runs else { return false };
        start += run.source + run.len - within;
    }
    true
}
