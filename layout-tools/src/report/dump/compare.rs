//! Two dumps of one block, member by member.

use std::io::Read;
use std::ops::Range;

use stridewise_core::__private::{Format, Place};
use stridewise_core::value::{Number, Schema};

use super::error::DumpError;
use super::findings::{MOST_LISTED, paths_at};
use super::plan::{Plan, numbers};
use super::reading::Reading;
use super::selection::Dump;

/// How two dumps differ. Padding, and bytes that are left over, do not count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Differences {
    /// The two lengths of the runtime array, if they differ among the chosen elements. Those that
    /// both dumps have are compared.
    pub lens: Option<[u64; 2]>,
    /// The first 200 members that differ.
    pub members: Vec<Difference>,
    /// How many numbers differ, in all members.
    pub count: u64,
    /// How many numbers were compared.
    pub total: u64,
}

/// How one member differs between two dumps.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The member, with `[]` for each element of an array: `particles[].life`.
    pub path: String,
    /// How many of its numbers differ.
    pub count: u64,
    /// How many it has.
    pub total: u64,
    /// The largest distance between two of them. It is infinite where only one is NaN.
    pub largest: f64,
    /// The first number that differs: `particles[4].life`.
    pub first_path: String,
    /// Its two values.
    pub first: [Number; 2],
}

impl Differences {
    /// Whether the shader would read the same values from both.
    pub fn is_empty(&self) -> bool {
        self.lens.is_none() && self.members.is_empty()
    }
}

impl Dump<'_> {
    /// Compares two dumps by value: every NaN equals every other, and floats that are no further
    /// apart than `tolerance` are equal.
    pub fn compare(
        &self,
        first: impl Read,
        second: impl Read,
        tolerance: f64,
    ) -> Result<Differences, DumpError> {
        let (mut a, held_a) = Reading::open(self, first)?;
        let (mut b, held_b) = Reading::open(self, second).map_err(|error| match error {
            DumpError::Refused(error) => error.in_file("the second dump").into(),
            other => other,
        })?;
        let rows = self.rows();
        let mut head = Tallies::new(held_a.local(self.place), tolerance);
        let in_rows = rows.as_ref().map_or(0..0, |rows| rows.place.offset..rows.place.end());
        head.add(held_a.base, &held_a.bytes, &held_b.bytes, in_rows);
        let mut all = vec![head];

        if let Some(rows) = &rows {
            let mut elements = Tallies::new(rows.element(), tolerance);
            while let (Some(a), Some(b)) = (a.next(&held_a)?, b.next(&held_b)?) {
                for ((index, a), (_, b)) in a.rows().zip(b.rows()) {
                    elements.add(rows.list.at(index).offset, a, b, 0..0);
                }
            }
            all.push(elements);
        }
        let end = self.elements.as_ref().map_or(u64::MAX, |chosen| chosen.end);
        let lens = a.finish()?.len.zip(b.finish()?.len).filter(|&(a, b)| {
            rows.is_some_and(|rows| rows.list.len.is_none()) && a.min(end) != b.min(end)
        });
        let tallies = || all.iter().flat_map(|tallies| &tallies.members);
        let members = tallies().filter_map(|tally| tally.difference(&self.schema));
        Ok(Differences {
            lens: lens.map(Into::into),
            members: members.take(MOST_LISTED).collect(),
            count: tallies().map(|tally| tally.count).sum(),
            total: tallies().map(|tally| tally.total).sum(),
        })
    }
}

struct Tallies {
    plan: Plan,
    tolerance: f64,
    members: Vec<Tally>,
}

#[derive(Clone, Default)]
struct Tally {
    count: u64,
    total: u64,
    largest: f64,
    first: Option<(u64, [Number; 2])>,
}

impl Tallies {
    fn new(place: Place<'_>, tolerance: f64) -> Self {
        let plan = Plan::new(place, place.offset, 0);
        Self { members: vec![Tally::default(); plan.runs], plan, tolerance }
    }

    /// `a` and `b` lie at `base` in their dumps. Numbers within `skipped` are left out.
    fn add(&mut self, base: u64, a: &[u8], b: &[u8], skipped: Range<u64>) {
        self.plan.visit(a, |run, a| {
            let start = base + run.offset;
            let Some(format) = run.format.filter(|_| !skipped.contains(&start)) else { return };
            let tally = &mut self.members[run.id];
            let pairs = numbers(format, a).zip(numbers(format, &b[run.offset as usize..]));
            for (index, (a, b)) in (0..).zip(pairs) {
                tally.total += 1;
                let distance = if a == b { 0.0 } else { distance(format, a, b) };
                if distance > if format.component.is_float() { self.tolerance } else { 0.0 } {
                    tally.count += 1;
                    tally.largest = tally.largest.max(distance);
                    let both = [a, b].map(|bits| format.number(bits));
                    tally.first.get_or_insert((start + index * format.size, both));
                }
            }
        });
    }
}

impl Tally {
    fn difference(&self, schema: &Schema<'_>) -> Option<Difference> {
        let Self { count, total, largest, first } = *self;
        let (offset, first) = first?;
        let (path, first_path) = paths_at(schema, offset);
        Some(Difference { path, count, total, largest, first_path, first })
    }
}

fn distance(format: Format, a: u64, b: u64) -> f64 {
    let floats = |a: f64, b: f64| match (a.is_nan(), b.is_nan()) {
        (true, true) => 0.0,
        (false, false) => (a - b).abs(),
        _ => f64::INFINITY,
    };
    match (format.number(a), format.number(b)) {
        (Number::Float(a), Number::Float(b)) => floats(a.into(), b.into()),
        (Number::Double(a), Number::Double(b)) => floats(a, b),
        (Number::Int(a), Number::Int(b)) => a.abs_diff(b) as f64,
        (Number::Bool(a), Number::Bool(b)) => f64::from((a == 0) != (b == 0)),
        _ => a.abs_diff(b) as f64,
    }
}
