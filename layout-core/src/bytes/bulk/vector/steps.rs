//! Turns a plan into steps that each load up to one vector of words, at compile time.

use super::cpu::{self, LANES};
use super::{download, upload};
use crate::bytes::bulk::plan::{Direction, Plan};

pub(super) const WORD: usize = 4;
pub(super) const CHUNK: usize = WORD * LANES;
pub(super) const MOST_STEPS: usize = 48;
/// Small elements are moved in groups of this many bytes, or the loop would cost more than its body.
const GROUP: usize = 96;

/// For each lane of a chunk, the offset of its word in the source. The other lanes are zero.
pub(super) type Sources = [Option<usize>; LANES];

/// One load. The last of a chunk also stores that.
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
    /// It loads and stores only the first half of the lanes.
    pub is_half: bool,
}

/// How to build a group of elements.
pub(super) struct Steps {
    pub elements: usize,
    /// How many elements after a group its loads, or the stores of a read, reach into.
    pub spare_elements: usize,
    pub source_size: usize,
    pub target_size: usize,
    pub steps: [Step; MOST_STEPS],
    pub count: usize,
}

impl Step {
    pub(super) const NOTHING: Self = Self {
        source: 0,
        mask: [0; LANES],
        loads_all: false,
        shuffle: None,
        store_at: None,
        is_half: false,
    };

    /// Takes the words that lie as far from their lanes as that of lane `first` does.
    pub(super) const fn in_place(sources: &mut Sources, first: usize, offset: usize) -> Self {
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
    pub(super) const fn shuffled(sources: &mut Sources, start: usize) -> Self {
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
}

impl Steps {
    /// `None` unless all runs are whole words, and few enough for this to pay.
    pub(super) const fn new(plan: &Plan) -> Option<Self> {
        match Self::of_at_least(plan, GROUP) {
            None if plan.target_size < GROUP => Self::of_at_least(plan, 1),
            steps => steps,
        }
    }

    const fn of_at_least(plan: &Plan, size: usize) -> Option<Self> {
        match plan.direction {
            Direction::ToGpu => upload::steps(plan, size),
            Direction::ToHost => download::steps(plan, size),
        }
    }

    pub(super) const fn empty(plan: &Plan, elements: usize) -> Self {
        Self {
            elements,
            spare_elements: 0,
            source_size: elements * plan.source_size,
            target_size: elements * plan.target_size,
            steps: [Step::NOTHING; MOST_STEPS],
            count: 0,
        }
    }

    /// Whether there was room for them.
    pub(super) const fn extend(&mut self, steps: &[Step]) -> bool {
        let free = self.steps.split_at_mut(self.count).1;
        let Some((room, _)) = free.split_at_mut_checked(steps.len()) else { return false };
        room.copy_from_slice(steps);
        self.count += steps.len();
        true
    }

    /// Notes that a step loads and stores up to these offsets.
    pub(super) const fn reach(&mut self, plan: &Plan, source: usize, target: usize) {
        while source > self.source_size + self.spare_elements * plan.source_size
            || target > self.target_size + self.spare_elements * plan.target_size
        {
            self.spare_elements += 1;
        }
    }
}

/// `None` if a word of the chunk is neither all zeros nor four neighbouring bytes of the source.
pub(super) const fn chunk_sources(plan: &Plan, chunk: usize) -> Option<Sources> {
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
