//! A type as runs of numbers and of padding, for going over many values quickly.

use stridewise_core::__private::{Contents, Format, Place};

use crate::report::members::in_memory;

/// Its size follows the type's declaration, however long its arrays are.
pub struct Plan {
    steps: Vec<Step>,
    /// Each run's `id` is below this.
    pub runs: usize,
}

/// Numbers with no gap between them, or padding.
#[derive(Clone, Copy)]
pub struct Run {
    /// The same for a member, or for the gap after it, in every element of an array.
    pub id: usize,
    pub offset: u64,
    pub size: u64,
    /// `None` for padding.
    pub format: Option<Format>,
}

enum Step {
    Run(Run),
    Repeat { offset: u64, count: u64, stride: u64, steps: Vec<Step> },
}

impl Plan {
    /// All bytes from `start` to `end`, which hold the value at `place`. A runtime array is empty.
    pub fn new(place: Place<'_>, start: u64, end: u64) -> Self {
        let (mut plan, mut steps, mut next) = (Self { steps: Vec::new(), runs: 0 }, vec![], start);
        plan.add(place, &mut steps, &mut next);
        plan.gap(&mut steps, next, end);
        Self { steps, ..plan }
    }

    /// `next` is the first byte that `steps` do not yet cover.
    fn add(&mut self, place: Place<'_>, steps: &mut Vec<Step>, next: &mut u64) {
        let (format, count) = match place.stored_contents() {
            Contents::Struct(_) => {
                for (_, member) in in_memory(place.layout) {
                    self.add(place.member(member), steps, next);
                }
                return;
            }
            Contents::Number(format) => (format, 1),
            Contents::List(list) => match (list.first.contents(), list.len) {
                (_, None | Some(0)) => return,
                (Contents::Number(format), Some(len)) if format.size == list.stride => {
                    (format, len)
                }
                (_, Some(count)) => {
                    let (offset, stride) = (place.offset, list.stride);
                    self.gap(steps, *next, offset);
                    let (mut each, mut between, mut end) = (Vec::new(), Vec::new(), offset);
                    self.add(list.first, &mut each, &mut end);
                    // What follows the last element is the owner's, and may be another member.
                    self.gap(&mut between, end, offset + stride);
                    steps.push(Step::Repeat { offset, count, stride, steps: each });
                    if !between.is_empty() {
                        steps.push(Step::Repeat {
                            offset,
                            count: count - 1,
                            stride,
                            steps: between,
                        });
                    }
                    *next = end + (count - 1) * stride;
                    return;
                }
            },
        };
        self.gap(steps, *next, place.offset);
        *next = place.offset + count * format.size;
        self.run(steps, place.offset, *next, Some(format));
    }

    fn gap(&mut self, steps: &mut Vec<Step>, start: u64, end: u64) {
        if start < end {
            self.run(steps, start, end, None);
        }
    }

    fn run(&mut self, steps: &mut Vec<Step>, offset: u64, end: u64, format: Option<Format>) {
        steps.push(Step::Run(Run { id: self.runs, offset, size: end - offset, format }));
        self.runs += 1;
    }

    /// Gives `each` the runs that start within `bytes`, with as much of each as there is. Runs of
    /// one id come in order.
    #[inline]
    pub fn visit(&self, bytes: &[u8], mut each: impl FnMut(Run, &[u8])) {
        visit(&self.steps, 0, bytes, &mut each);
    }
}

fn visit(steps: &[Step], shift: u64, bytes: &[u8], each: &mut impl FnMut(Run, &[u8])) {
    let size = bytes.len() as u64;
    for step in steps {
        match *step {
            Step::Run(run) => {
                let offset = run.offset + shift;
                if offset < size {
                    let end = size.min(offset + run.size);
                    each(Run { offset, ..run }, &bytes[offset as usize..end as usize]);
                }
            }
            Step::Repeat { offset, count, stride, ref steps } => {
                let shifts = (0..count).map(|index| shift + index * stride);
                for shift in shifts.take_while(|shift| offset + shift < size) {
                    visit(steps, shift, bytes, each);
                }
            }
        }
    }
}

/// The bits of each whole number in `bytes`.
#[inline]
pub fn numbers(format: Format, bytes: &[u8]) -> impl Iterator<Item = u64> {
    let (size, mut rest) = (format.size as usize, bytes);
    std::iter::from_fn(move || Some(format.bits(rest.split_off(..size)?)))
}

/// Unlike a search, this is vectorised.
#[inline]
pub fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |all, byte| all | byte) == 0
}
