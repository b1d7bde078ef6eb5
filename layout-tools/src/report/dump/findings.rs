//! Counts the suspicious values of each member.

use std::fmt;

use stridewise_core::__private::{Format, Visible};
use stridewise_core::value::{Key, Path, Schema};

use super::plan::{Plan, Run, is_zero, numbers};
use super::suspicion::Suspicion;

/// Of findings, and of members that differ. Naming each takes a search of the block.
pub const MOST_LISTED: usize = 200;

/// The values of one member that are suspicious in one way, or the padding after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is suspicious.
    pub suspicion: Suspicion,
    /// The member, with `[]` for each element of an array: `particles[].life`.
    pub path: String,
    /// How many of its numbers, or of its gaps, are suspicious.
    pub count: u64,
    /// How many it has.
    pub total: u64,
    /// The first of them, or the value that the first gap follows: `particles[4].life`.
    pub first_path: String,
    /// Where that number or gap starts.
    pub first_offset: u64,
    /// What its bits may have been meant as: `the integer 7`. Empty if nothing comes to mind.
    pub reading: String,
}

/// Follows a plan over any number of values.
pub struct Scan {
    plan: Plan,
    tallies: Vec<Tally>,
    /// The offset of the first suspicious value of each kind, in each member.
    pub firsts: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    format: Option<Format>,
    total: u64,
    zeros: u64,
    seen: [Seen; Suspicion::ALL.len()],
}

#[derive(Clone, Copy, Default)]
struct Seen {
    count: u64,
    offset: u64,
    bits: u64,
}

impl Scan {
    pub fn new(plan: Plan) -> Self {
        Self { tallies: vec![Tally::default(); plan.runs], plan, firsts: Vec::new() }
    }

    /// `bytes` are one value, which lies at `base` in the dump.
    pub fn add(&mut self, base: u64, bytes: &[u8]) {
        self.plan.visit(bytes, |Run { id, offset, format, .. }, bytes| {
            let tally = &mut self.tallies[id];
            let mut note = |tally: &mut Tally, suspicion: Suspicion, at: usize, bits: u64| {
                let (seen, offset) =
                    (&mut tally.seen[suspicion as usize], base + offset + at as u64);
                if seen.count == 0 {
                    (seen.offset, seen.bits, tally.format) = (offset, bits, format);
                    if format.is_none_or(|format| !suspicion.is_weak(format)) {
                        self.firsts.push(offset);
                    }
                }
                seen.count += 1;
            };
            let Some(format) = format else {
                tally.total += 1;
                if !is_zero(bytes) {
                    let (at, word) = first_word(bytes);
                    note(tally, Suspicion::Padding, at, word.into());
                }
                return;
            };
            for (index, bits) in numbers(format, bytes).enumerate() {
                tally.total += 1;
                tally.zeros += u64::from(bits == 0);
                if let Some(suspicion) = Suspicion::of(format, bits) {
                    note(tally, suspicion, index * format.size as usize, bits);
                }
            }
        });
    }

    /// Adds to `findings` up to [`MOST_LISTED`], and returns how many more there are.
    pub fn list(&self, schema: &Schema<'_>, findings: &mut Vec<Finding>) -> usize {
        let mut omitted = 0;
        for tally in &self.tallies {
            for suspicion in Suspicion::ALL.into_iter().filter(|&it| tally.shows(it)) {
                if findings.len() == MOST_LISTED {
                    omitted += 1;
                    continue;
                }
                let Seen { count, offset, bits } = tally.seen[suspicion as usize];
                let ((path, first_path), total) = (paths_at(schema, offset), tally.total);
                match findings.last_mut() {
                    // The gap after an array's last element is a run of its own.
                    Some(last) if (last.suspicion, &last.path) == (suspicion, &path) => {
                        (last.count, last.total) = (last.count + count, last.total + total);
                    }
                    _ => findings.push(Finding {
                        suspicion,
                        path,
                        count,
                        total,
                        first_path,
                        first_offset: offset,
                        reading: reading(suspicion, tally.format, bits),
                    }),
                }
            }
        }
        omitted
    }
}

impl Tally {
    fn shows(&self, suspicion: Suspicion) -> bool {
        let Seen { count, bits, .. } = self.seen[suspicion as usize];
        if count == 0 || self.format.is_none_or(|format| !suspicion.is_weak(format)) {
            return count > 0;
        }
        // A few are enough if they are as short as 0.25, which a hash almost never is.
        let is_round = suspicion == Suspicion::FloatBits
            && format!("{:e}", f32::from_bits(bits as u32).abs()).len() <= "1.25e-1".len();
        count * 10 >= (self.total - self.zeros) * 9 && (count >= 4 || is_round)
    }
}

/// The position and value of the first four bytes that are not all zero.
fn first_word(bytes: &[u8]) -> (usize, u32) {
    let mut words = (0..).step_by(4).zip(bytes.chunks(4));
    let (at, bytes) = words.find(|(_, word)| !is_zero(word)).unwrap_or_default();
    (at, bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)))
}

fn reading(suspicion: Suspicion, format: Option<Format>, bits: u64) -> String {
    let (int, float) = (format.map_or(0, |it| it.signed(bits)), f32::from_bits(bits as u32));
    match suspicion {
        Suspicion::Nan if (-500..0).contains(&int) => format!("the integer {int}"),
        Suspicion::Nan | Suspicion::Infinite => String::new(),
        Suspicion::IntegerBits => format!("the integer {int}"),
        Suspicion::FloatBits => format!("the float {float:?}"),
        Suspicion::OddBool | Suspicion::Padding if (1e-4..1e7).contains(&float.abs()) => {
            format!("the float {float:?}")
        }
        Suspicion::OddBool | Suspicion::Padding if bits < 1 << 16 => format!("the integer {bits}"),
        Suspicion::OddBool | Suspicion::Padding => format!("{bits:#010x}"),
    }
}

/// The member at `offset` with `[]` for its indices, and the number or value itself.
pub fn paths_at(schema: &Schema<'_>, offset: u64) -> (String, String) {
    let keys = schema.value_at(offset).1.0.into_iter();
    let each =
        Path(keys.map(|key| if let Key::Index(_) = key { Key::Each } else { key }).collect());
    let located = schema.locate(offset);
    let visible = |path: String| Visible(&path).to_string();
    (visible(each.to_string()), visible(located.number.unwrap_or(located.path)))
}

impl Finding {
    /// What the finding is about: `particles[].life`, or `padding after seed`.
    pub fn subject(&self) -> String {
        match (self.suspicion, self.path.as_str()) {
            (Suspicion::Padding, "") => "padding at the start".to_owned(),
            (Suspicion::Padding, path) => format!("padding after {path}"),
            (_, path) => path.to_owned(),
        }
    }

    /// What is wrong, and how often: `NaN in 3 of 31`.
    pub fn fault(&self) -> String {
        let what = match self.suspicion {
            Suspicion::Nan => "NaN",
            Suspicion::Infinite => "infinite",
            Suspicion::IntegerBits => "denormal, like an integer",
            Suspicion::FloatBits => "like a float",
            Suspicion::OddBool => "neither 0 nor 1",
            Suspicion::Padding => "not zero",
        };
        match self.total {
            1 => what.to_owned(),
            total if what.contains(',') => format!("{what}, in {} of {total}", self.count),
            total => format!("{what} in {} of {total}", self.count),
        }
    }

    /// Where the first one is: `first particles[4].life at byte 156: the integer 7`.
    pub fn example(&self) -> String {
        let mut text = if self.count > 1 { "first ".to_owned() } else { String::new() };
        if self.first_path != self.path {
            let after = if self.suspicion == Suspicion::Padding { "after " } else { "" };
            text += &format!("{after}{} ", self.first_path);
        }
        text += &format!("at byte {}", self.first_offset);
        if !self.reading.is_empty() {
            text += &format!(": {}", self.reading);
        }
        text
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} is {} ({})", self.subject(), self.fault(), self.example())
    }
}
