//! Works out at compile time which bytes of an element go where.

use crate::layout::{Kind, RuleSet};
use crate::shape::{Parts, Shape};

const MOST_RUNS: usize = 64;
pub(super) const LARGEST_ELEMENT: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    ToGpu,
    ToHost,
}

/// Bytes that are neighbours on both sides.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub source: usize,
    pub target: usize,
    pub len: usize,
}

/// How to build one element. Runs ascend in the target, and the bytes between them are zero.
pub(super) struct Plan {
    runs: [Run; MOST_RUNS],
    count: usize,
    pub direction: Direction,
    pub source_size: usize,
    pub target_size: usize,
}

impl Plan {
    /// `None` for an element that is too large or has too many pieces; its own arrays then get plans.
    pub(super) const fn new(
        rules: RuleSet,
        element: &Shape,
        stride: usize,
        direction: Direction,
    ) -> Option<Self> {
        let (source_size, target_size) = match direction {
            Direction::ToGpu => (element.host.size, stride),
            Direction::ToHost => (stride, element.host.size),
        };
        let mut draft = Self::of_runs(&[], source_size, target_size, direction);
        if target_size > LARGEST_ELEMENT || !draft.add(rules, element, 0, 0) {
            return None;
        }
        Some(Self::of_runs(draft.runs(), source_size, target_size, direction))
    }

    /// The copies are unchecked, so this checks what they rely on.
    pub(super) const fn of_runs(
        mut runs: &[Run],
        source_size: usize,
        target_size: usize,
        direction: Direction,
    ) -> Self {
        let none = [Run { source: 0, target: 0, len: 0 }; MOST_RUNS];
        let mut plan = Self { runs: none, count: 0, direction, source_size, target_size };
        let mut end = 0;
        while let [run, rest @ ..] = runs {
            assert!(end <= run.target && run.source + run.len <= source_size);
            plan.runs[plan.count] = *run;
            (end, runs, plan.count) = (run.target + run.len, rest, plan.count + 1);
        }
        assert!(end <= target_size);
        plan
    }

    pub(super) const fn runs(&self) -> &[Run] {
        self.runs.split_at(self.count).0
    }

    /// Adds a value at these offsets, unless the plan gets too long.
    const fn add(&mut self, rules: RuleSet, shape: &Shape, host: usize, gpu: usize) -> bool {
        if shape.host.is_dense {
            return self.add_run(host, gpu, shape.host.size);
        }
        let mut index = 0;
        match (shape.parts, shape.layout.kind) {
            (Parts::Bytes, _) => return self.add_run(host, gpu, shape.layout.size as usize),
            (Parts::Fields(fields), _) => {
                while index < fields.list.len() {
                    let field = &fields.list[index];
                    let (host, gpu) = (host + field.host_offset, gpu + field.offset as usize);
                    let fits = if field.is_verbatim {
                        self.add_run(host, gpu, field.layout().size as usize)
                    } else {
                        self.add(rules, field.shape, host, gpu)
                    };
                    if !fits {
                        return false;
                    }
                    index += 1;
                }
            }
            (Parts::Elements(element), Kind::Array { len: Some(len), stride, .. }) => {
                while index < len as usize {
                    if index > MOST_RUNS
                        || !self.add(
                            rules,
                            element,
                            host + index * element.host.size,
                            gpu + index * stride as usize,
                        )
                    {
                        return false;
                    }
                    index += 1;
                }
            }
            (Parts::Lanes { lane_size, column_stride, .. }, kind) => {
                let (component, columns, rows, stride, row_major) = match kind {
                    Kind::Matrix { matrix, stride } => (
                        matrix.component,
                        matrix.columns,
                        matrix.rows,
                        stride as usize,
                        matrix.row_major,
                    ),
                    Kind::Vector { component, len } => (component, 1, len, 0, false),
                    Kind::Scalar(component) => (component, 1, 1, 0, false),
                    _ => return false,
                };
                let size = rules.component_size(component) as usize;
                while index < (columns * rows) as usize {
                    let (column, row) = (index / rows as usize, index % rows as usize);
                    let offset = if row_major {
                        row * stride + column * size
                    } else {
                        column * stride + row * size
                    };
                    if !self.add_run(
                        host + column * column_stride + row * lane_size,
                        gpu + offset,
                        lane_size,
                    ) {
                        return false;
                    }
                    index += 1;
                }
            }
            _ => return false,
        }
        true
    }

    /// Inserts a run in target order, merged with the one before it where they are neighbours.
    const fn add_run(&mut self, host: usize, gpu: usize, len: usize) -> bool {
        let run = match self.direction {
            Direction::ToGpu => Run { source: host, target: gpu, len },
            Direction::ToHost => Run { source: gpu, target: host, len },
        };
        let mut place = self.count;
        while place > 0 && self.runs[place - 1].target > run.target {
            place -= 1;
        }
        if place > 0
            && let before = &mut self.runs[place - 1]
            && before.source + before.len == run.source
            && before.target + before.len == run.target
        {
            before.len += len;
            return true;
        }
        if self.count == MOST_RUNS {
            return false;
        }
        let mut later = self.count;
        while later > place {
            self.runs[later] = self.runs[later - 1];
            later -= 1;
        }
        self.runs[place] = run;
        self.count += 1;
        true
    }
}
