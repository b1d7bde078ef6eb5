//! Guesses, from the start of a dump, why it makes no sense.

use std::fmt;

use bumpalo::Bump;
use stridewise_core::__private::{Contents, Place};
use stridewise_core::layout::{Align, Kind, Layout, Member, RuleSet, RuntimeArray};

use super::plan::{Plan, is_zero, numbers};
use super::suspicion::{Suspicion, is_wild};
use crate::report::members::in_memory;
use crate::report::size::value_bytes;
use crate::report::view::View;

/// A guess at why a dump makes no sense.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// It clearly fits these rules better, which all give the same offsets.
    Rules(Vec<RuleSet>),
    /// It clearly fits better with no padding at all, which no rule set gives.
    Packed,
    /// It is one 32-bit word over and over.
    Filled(u32),
    /// It is text.
    Text,
    /// Its floats are as wild as random bits.
    Noise,
}

/// What a hint goes by.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// The start of the dump.
    pub bytes: &'a [u8],
    /// Of the whole dump.
    pub size: u64,
    /// From here on, the dump is all zeros.
    pub zeros_from: u64,
}

impl Hint {
    pub(super) fn of(view: &View<'_>, sample: Sample<'_>) -> Option<Self> {
        let Sample { bytes, size, zeros_from } = sample;
        if zeros_from == 0 {
            return (size > 0).then_some(Self::Filled(0));
        }
        let declared = Evidence::of(view.block().layout, sample);
        if let Some(&word) = bytes.first_chunk()
            && (is_filler(&word) || word == [0xff; 4])
            && bytes.len() >= 16
            && bytes.as_chunks::<4>().0.iter().all(|other| *other == word)
        {
            return Some(Self::Filled(u32::from_le_bytes(word)));
        }
        let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        if bytes.len() >= 32
            && bytes.iter().all(is_text)
            && bytes.iter().any(u8::is_ascii_whitespace)
        {
            return Some(Self::Text);
        }
        let is_noise = declared.floats >= 16 && declared.wild * 3 >= declared.floats;
        better_layout(view, &declared, sample).or(is_noise.then_some(Self::Noise))
    }
}

/// What debug allocators and drivers put in memory, such as `0xcdcdcdcd`. It belongs in padding.
fn is_filler(word: &[u8]) -> bool {
    match *word {
        [a @ 1..=0xfe, b, c, d] if [b, c, d] == [a; 3] => true,
        _ => word == 0xdead_beef_u32.to_le_bytes(),
    }
}

fn better_layout(view: &View<'_>, declared: &Evidence, sample: Sample<'_>) -> Option<Hint> {
    use RuleSet::{Cbuffer, Metal, Scalar, Std140, Std430};
    let (arena, own) = (Bump::new(), view.block().layout);
    let likeliest_first = [Scalar, Std430, Std140, Cbuffer, Metal];
    let views = likeliest_first.map(|rules| view.try_under(rules).ok());
    let layouts = views.iter().flatten().map(|view| (view.block().rules, view.block().layout));
    let rivals: Vec<_> = layouts.chain([(None, packed(&arena, own))]).collect();

    let others = rivals.iter().filter(|(_, layout)| !has_same_offsets(layout, own));
    let weighed = others.map(|&(_, layout)| (layout, Evidence::of(layout, sample)));
    let (best, _) = weighed
        .filter(|(_, rival)| rival.beats(declared))
        .min_by_key(|(_, rival)| (rival.faults, rival.fit, rival.zeros))?;
    let alike = rivals.iter().filter(|(_, layout)| has_same_offsets(layout, best));
    let rules: Vec<_> = alike.filter_map(|&(rules, _)| rules).collect();
    Some(if rules.is_empty() { Hint::Packed } else { Hint::Rules(rules) })
}

/// How well a dump's size suits a layout, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    #[default]
    Exact,
    ZerosLeft,
    DataLeft,
    Short,
}

/// What the start of a dump says for and against one layout. Padding is counted in words.
#[derive(Default)]
struct Evidence {
    fit: Fit,
    numbers: u64,
    zeros: u64,
    floats: u64,
    wild: u64,
    padding: u64,
    dirty_padding: u64,
    /// Numbers that are suspicious, wild or filler, and dirty padding.
    faults: u64,
    /// The share of bytes that are the same one element later, given enough elements. Each member
    /// keeps to its own range of values, so the true stride has the most.
    regularity: Option<f64>,
}

impl Evidence {
    fn of(layout: &Layout<'_>, sample: Sample<'_>) -> Self {
        let (block, array) = (Place::new(layout), layout.runtime_array());
        let head_size = array.map_or(layout.padded_size(), RuntimeArray::offset);
        let mut evidence = Self::default();
        evidence.add(&Plan::new(block, 0, head_size), sample.bytes);

        let mut used = head_size;
        if let Some(list) = block.runtime_array() {
            used += list.len_in(sample.size) * list.stride;
            let elements = sample.bytes.get(head_size.min(sample.size) as usize..).unwrap_or(&[]);
            let plan = Plan::new(Place { offset: 0, ..list.first }, 0, list.stride);
            let stride = usize::try_from(list.stride).unwrap_or(usize::MAX);
            elements.chunks(stride).for_each(|element| evidence.add(&plan, element));
            evidence.regularity = (elements.len() / stride >= 4).then(|| {
                let pairs = elements.iter().zip(&elements[stride..]);
                pairs.filter(|(a, b)| a == b).count() as f64 / (elements.len() - stride) as f64
            });
        }
        evidence.fit = match sample.size {
            size if size < block.end() => Fit::Short,
            size if size <= used => Fit::Exact,
            _ if sample.zeros_from <= used => Fit::ZerosLeft,
            _ => Fit::DataLeft,
        };
        evidence
    }

    fn add(&mut self, plan: &Plan, bytes: &[u8]) {
        plan.visit(bytes, |run, bytes| {
            let Some(format) = run.format else {
                let dirty =
                    bytes.chunks(4).filter(|word| !is_zero(word) && !is_filler(word)).count()
                        as u64;
                self.padding += bytes.len().div_ceil(4) as u64;
                self.dirty_padding += dirty;
                self.faults += dirty;
                return;
            };
            for bits in numbers(format, bytes) {
                let (suspicion, is_wild) =
                    (Suspicion::of(format, bits), is_wild(format.number(bits)));
                self.numbers += 1;
                self.zeros += u64::from(bits == 0);
                self.floats += u64::from(format.component.is_float() && format.size > 2);
                self.wild += u64::from(is_wild && suspicion.is_none());
                let is_filler = is_filler(&bits.to_le_bytes()[..format.size as usize]);
                self.faults += u64::from(is_wild || is_filler || suspicion.is_some());
            }
        });
    }

    /// A wrong hint costs the user more than none, so each test here asks for a wide margin.
    fn beats(&self, declared: &Self) -> bool {
        let regularities = self.regularity.zip(declared.regularity);
        let is_irregular = regularities.is_some_and(|(ours, theirs)| ours < theirs - 0.02);
        let has_room =
            self.fit <= Fit::ZerosLeft || (regularities.is_some() && self.numbers >= 256);
        let is_plausible = self.wild * 20 <= self.numbers && self.faults <= declared.faults;
        if is_irregular || !has_room || !is_plausible || self.fit == Fit::Short {
            return false;
        }
        let has_fewer_faults = declared.faults * 50 >= declared.numbers.max(1)
            && declared.faults >= 4 * self.faults
            && self.faults * 20 <= self.numbers;
        // Clean padding speaks for the declared layout: the dump is then only cut short.
        let has_right_size = self.fit == Fit::Exact
            && declared.fit >= Fit::DataLeft
            && (declared.padding == 0 || declared.dirty_padding > 0);
        // The chance that so many numbers are zero, in just the places where we have padding.
        let zero_share = (self.zeros + 1) as f64 / (self.numbers + 2) as f64;
        let chance = zero_share.powf(self.padding.saturating_sub(declared.padding) as f64);
        let explains_zeros = self.dirty_padding == 0
            && chance < 1e-6
            && declared.fit != Fit::ZerosLeft
            && self.zeros < declared.zeros;
        has_fewer_faults || has_right_size || explains_zeros
    }
}

/// Each number straight after the last, as in `#[repr(C, packed)]` or Python's `struct`.
fn packed<'a>(arena: &'a Bump, layout: &Layout<'a>) -> &'a Layout<'a> {
    let kind = match (layout.kind, Place::new(layout).stored_contents()) {
        (Kind::Matrix { matrix, .. }, Contents::List(list)) => {
            Kind::Matrix { matrix, stride: list.first.end() }
        }
        (Kind::Array { element, len, .. }, _) => {
            let element = packed(arena, element);
            Kind::Array { element, len, stride: element.size }
        }
        (Kind::Struct { name, .. }, _) => {
            let mut next = 0;
            let members = in_memory(layout).into_iter().map(|(_, member)| {
                let member =
                    Member { offset: next, layout: packed(arena, member.layout), ..*member };
                next = member.end();
                member
            });
            Kind::Struct { name, members: arena.alloc_slice_fill_iter(members) }
        }
        (kind, _) => kind,
    };
    arena.alloc(Layout { size: value_bytes(layout), align: Align::ONE, kind })
}

/// For two layouts of one declaration.
fn has_same_offsets(a: &Layout<'_>, b: &Layout<'_>) -> bool {
    match (a.kind, b.kind) {
        (
            Kind::Array { element: a, len, stride },
            Kind::Array { element: b, stride: other, .. },
        ) => (stride == other || len == Some(1)) && has_same_offsets(a, b),
        (Kind::Struct { .. }, _) => (in_memory(a).into_iter().zip(in_memory(b)))
            .all(|((_, a), (_, b))| a.offset == b.offset && has_same_offsets(a.layout, b.layout)),
        _ => Place::new(a).end() == Place::new(b).end(),
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(rules) => {
                let names: Vec<_> = rules.iter().map(|rules| rules.name()).collect();
                let (names, first) = (names.join(" or "), names.first().unwrap_or(&""));
                let what = if rules.contains(&RuleSet::Scalar) {
                    format!("tight packing ({names} rules, as in a #[repr(C)] struct of arrays)")
                } else {
                    format!("{names} rules")
                };
                write!(formatter, "the dump fits {what} better; try --rules {first}")
            }
            Self::Packed => formatter.write_str(
                "the dump fits tight packing (no padding at all, as in #[repr(C, packed)]) better",
            ),
            Self::Filled(0) => formatter.write_str(
                "every byte is zero: was the buffer written, and had the GPU finished when it was read?",
            ),
            Self::Filled(word) => write!(
                formatter,
                "the dump starts with {word:#010x} over and over, as memory that is only cleared does"
            ),
            Self::Text => formatter.write_str(
                "the dump is text, and not raw bytes; `xxd -r` turns a hex dump back into bytes",
            ),
            Self::Noise => formatter.write_str(
                "the floats look like random bits: the memory was never written, is another buffer, \
                 or is read from the wrong offset",
            ),
        }
    }
}
