//! Turns a plan into steps that each load up to one vector of words, at compile time.

use super::cpu::{self, LANES};
use crate::bytes::bulk::plan::{Direction, Plan};

const WORD: usize = 4;
const CHUNK: usize = WORD * LANES;
pub(super) const MOST_STEPS: usize = 48;
/// Small elements move in groups of more bytes than this, or the loop would cost more than its body.
const GROUP: usize = 96;

/// For each lane of a chunk, the offset of its word in the source. The other lanes are zero.
type Sources = [Option<usize>; LANES];

/// One load. The last of a chunk also stores it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Where lane 0 would be read. It lies outside the group when the first lanes are masked out.
    pub source: isize,
    pub mask: [i32; LANES],
    /// It loads the lanes outside the mask too, which is faster, since they are initialised.
    pub loads_all: bool,
    /// For each lane of the chunk, the [selector](cpu::selector) of the loaded lane that it takes.
    pub shuffle: Option<[i32; LANES]>,
    pub store_at: Option<usize>,
}

/// How to build a group of elements that fills whole chunks.
pub(super) struct Steps {
    pub elements: usize,
    /// How many elements after a group its loads reach into.
    pub spare_elements: usize,
    pub source_size: usize,
    pub target_size: usize,
    pub steps: [Step; MOST_STEPS],
    pub count: usize,
}

impl Step {
    const NOTHING: Self =
        Self { source: 0, mask: [0; LANES], loads_all: false, shuffle: None, store_at: None };

    /// Takes the words that lie as far from their lanes as that of lane `first` does.
    const fn in_place(sources: &mut Sources, first: usize, offset: usize) -> Self {
        let mut step = Self { source: offset as isize - (first * WORD) as isize, ..Self::NOTHING };
        let mut lane = 0;
        while lane < LANES {
            if matches!(sources[lane], Some(offset) if offset as isize == step.source + (lane * WORD) as isize)
            {
                (step.mask[lane], sources[lane]) = (-1, None);
            }
            lane += 1;
        }
        step
    }

    /// Takes the words within a chunk's length of `start`, wherever their lanes are.
    const fn shuffled(sources: &mut Sources, start: usize) -> Self {
        let (mut mask, mut shuffle, mut lane) = ([0; LANES], [-1; LANES], 0);
        while lane < LANES {
            if let Some(offset) = sources[lane]
                && offset - start < CHUNK
                && (offset - start).is_multiple_of(WORD)
            {
                let loaded = (offset - start) / WORD;
                (mask[loaded], shuffle[lane], sources[lane]) =
                    (-1, cpu::selector(loaded, true), None);
            }
            lane += 1;
        }
        // As many lanes are left as were masked out, so each can take a zero from one of those.
        let mut zero = 0;
        while lane > 0 {
            lane -= 1;
            if shuffle[lane] < 0 {
                while mask[zero] != 0 {
                    zero += 1;
                }
                shuffle[lane] = cpu::selector(zero, false);
            }
        }
        Self { source: start as isize, mask, shuffle: Some(shuffle), ..Self::NOTHING }
    }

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

impl Steps {
    /// `None` unless all runs are whole words, and few enough.
    pub(super) const fn new(plan: &Plan) -> Option<Self> {
        match Self::of_more_than(plan, GROUP) {
            None if plan.target_size <= GROUP => Self::of_more_than(plan, 0),
            steps => steps,
        }
    }

    const fn of_more_than(plan: &Plan, size: usize) -> Option<Self> {
        let mut elements = 1;
        while !(elements * plan.target_size).is_multiple_of(CHUNK)
            || elements * plan.target_size <= size
        {
            elements *= 2;
        }
        let (source_size, target_size) = (elements * plan.source_size, elements * plan.target_size);
        let mut this = Self {
            elements,
            spare_elements: 0,
            source_size,
            target_size,
            steps: [Step::NOTHING; MOST_STEPS],
            count: 0,
        };
        let mut chunk = 0;
        while chunk < target_size {
            let Some(sources) = chunk_sources(plan, chunk) else { return None };
            let (plain, shuffled) =
                (Cover::new(plan, sources, false), Cover::new(plan, sources, true));
            let Cover { steps, count, reach, .. } =
                if shuffled.cost < plain.cost { shuffled } else { plain };
            let spare = reach.saturating_sub(source_size).div_ceil(plan.source_size);
            if spare > this.spare_elements {
                this.spare_elements = spare;
            }
            let Some(room) = this.steps.split_at_mut(this.count).1.split_at_mut_checked(count)
            else {
                return None;
            };
            room.0.copy_from_slice(steps.split_at(count).0);
            this.count += count;
            this.steps[this.count - 1].store_at = Some(chunk);
            chunk += CHUNK;
        }
        Some(this)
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

/// `None` if a word of the chunk is neither all zeros nor four neighbouring bytes of the source.
const fn chunk_sources(plan: &Plan, chunk: usize) -> Option<Sources> {
    let (mut sources, mut lane) = ([None; LANES], 0);
    while lane < LANES {
        let target = chunk + lane * WORD;
        let (element, start) = (target / plan.target_size, target % plan.target_size);
        if start + WORD > plan.target_size {
            return None;
        }
        let mut runs = plan.runs();
        while let [run, rest @ ..] = runs {
            if run.target <= start && start + WORD <= run.target + run.len {
                sources[lane] = Some(element * plan.source_size + run.source + start - run.target);
            } else if run.target < start + WORD && start < run.target + run.len {
                return None;
            }
            runs = rest;
        }
        lane += 1;
    }
    Some(sources)
}

/// Whether these bytes of an array of elements are certain to be initialised. The GPU's bytes
/// all are, and of a Rust value only the numbers.
const fn can_read(plan: &Plan, mut start: usize, len: usize) -> bool {
    let end = start + len;
    while matches!(plan.direction, Direction::ToGpu) && start < end {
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
