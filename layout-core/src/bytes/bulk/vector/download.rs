//! The steps of a read. All of the GPU's bytes are initialised, and the target is ordinary memory. So
//! each step is one plain load and one store, whose last lanes the next step may overwrite.

use super::cpu::{self, LANES};
use super::steps::{CHUNK, Sources, Step, Steps, WORD, chunk_sources};
use crate::bytes::bulk::plan::Plan;

/// `None` unless all runs are whole words, and few enough.
pub(super) const fn steps(plan: &Plan, least_size: usize) -> Option<Steps> {
    let (mut steps, mut target) = (Steps::empty(plan, least_size.div_ceil(plan.target_size)), 0);
    while target < steps.target_size {
        let Some(sources) = chunk_sources(plan, target) else { return None };
        let window = Window::new(&sources, (steps.target_size - target) / WORD);
        let step = Step { store_at: Some(target), ..window.step(sources) };
        if !steps.extend(&[step]) {
            return None;
        }
        let width = if step.is_half { CHUNK / 2 } else { CHUNK };
        steps.reach(plan, window.start + width, target + width);
        target += window.lanes * WORD;
    }
    Some(steps)
}

/// The first `lanes` of a chunk, whose words lie from `start` to `end` in the source.
struct Window {
    lanes: usize,
    start: usize,
    end: usize,
}

impl Window {
    /// As many lanes as one load can fill, up to `most`.
    const fn new(sources: &Sources, most: usize) -> Self {
        let mut this = Self { lanes: 0, start: 0, end: 0 };
        while this.lanes < most && this.lanes < LANES {
            if let Some(offset) = sources[this.lanes] {
                let start = if offset < this.start || this.end == 0 { offset } else { this.start };
                let end = if offset < this.end { this.end } else { offset + WORD };
                if end - start > CHUNK || (this.end != 0 && offset % WORD != this.start % WORD) {
                    break;
                }
                (this.start, this.end) = (start, end);
            }
            this.lanes += 1;
        }
        this
    }

    const fn step(&self, mut sources: Sources) -> Step {
        let (mut lane, mut has_zeros, mut is_in_place) = (0, false, true);
        while lane < LANES {
            match sources[lane] {
                _ if lane >= self.lanes => sources[lane] = None,
                Some(offset) => is_in_place &= offset == self.start + lane * WORD,
                None => has_zeros = true,
            }
            lane += 1;
        }
        let mut step = if is_in_place {
            Step::in_place(&mut sources, 0, self.start)
        } else {
            Step::shuffled(&mut sources, self.start)
        };
        // The later lanes may hold anything, which spares the mask.
        if !has_zeros {
            step.mask = [-1; LANES];
        }
        let is_half =
            cpu::HAS_HALVES && self.lanes <= LANES / 2 && self.end - self.start <= CHUNK / 2;
        Step { loads_all: true, is_half, ..step }
    }
}
