//! Turns a plan into steps that each load up to eight words, at compile time.

use super::plan::Plan;

const WORD: usize = 4;
pub(super) const LANES: usize = 8;
const CHUNK: usize = WORD * LANES;
pub(super) const MOST_STEPS: usize = 48;

/// For each lane of a chunk, the offset of its word in the source. The other lanes are zero.
type Sources = [Option<usize>; LANES];

/// One masked load. The last of a chunk also stores it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Where lane 0 would be read. It lies outside the group when the first lanes are masked out.
    pub source: isize,
    pub mask: [i32; LANES],
    /// For each lane of the chunk, the loaded lane that it takes.
    pub shuffle: Option<[i32; LANES]>,
    pub store_at: Option<usize>,
}

/// How to build the fewest elements that fill whole chunks.
pub(super) struct Steps {
    pub elements: usize,
    pub source_size: usize,
    pub target_size: usize,
    pub steps: [Step; MOST_STEPS],
    pub count: usize,
}

impl Step {
    const NOTHING: Self = Self { source: 0, mask: [0; LANES], shuffle: None, store_at: None };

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
                (mask[loaded], shuffle[lane], sources[lane]) = (-1, loaded as i32, None);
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
                shuffle[lane] = zero as i32;
            }
        }
        Self { source: start as isize, mask, shuffle: Some(shuffle), store_at: None }
    }
}

impl Steps {
    /// `None` unless all runs are whole words, and few enough for this to pay.
    pub(super) const fn new(plan: &Plan) -> Option<Self> {
        let mut elements = 1;
        while !(elements * plan.target_size).is_multiple_of(CHUNK) {
            elements *= 2;
        }
        let (source_size, target_size) = (elements * plan.source_size, elements * plan.target_size);
        let mut this = Self {
            elements,
            source_size,
            target_size,
            steps: [Step::NOTHING; MOST_STEPS],
            count: 0,
        };
        let mut chunk = 0;
        while chunk < target_size {
            let Some(sources) = chunk_sources(plan, chunk) else { return None };
            let (plain, shuffled) = (cover(sources, false), cover(sources, true));
            // A shuffle costs about as much as a load.
            let (steps, count) = if 2 * shuffled.1 < plain.1 { shuffled } else { plain };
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
const fn cover(mut sources: Sources, may_shuffle: bool) -> ([Step; LANES], usize) {
    let (mut steps, mut count) = ([Step::NOTHING; LANES], 0);
    loop {
        let (mut lowest, mut lane) = (None, 0);
        while lane < LANES {
            if let Some(offset) = sources[lane]
                && !matches!(lowest, Some((_, least)) if least < offset)
            {
                lowest = Some((lane, offset));
            }
            lane += 1;
        }
        let Some((lane, offset)) = lowest else {
            return (steps, if count == 0 { 1 } else { count });
        };
        steps[count] = match may_shuffle {
            true => Step::shuffled(&mut sources, offset),
            false => Step::in_place(&mut sources, lane, offset),
        };
        count += 1;
    }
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
