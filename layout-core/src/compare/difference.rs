//! What a comparison finds.

use super::numbers::Number;
use super::sides::Writer;
use crate::Message;
use crate::layout::{Language, Layout, Member, RuleSet};
use crate::message::is_same_text;

/// One cause for which two layouts differ. "Ours" is the Rust side, and "theirs" the shader's.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// What differs.
    pub problem: Problem<'a>,
    /// The member that differs, or the struct that lacks one.
    pub path: Path<'a>,
    /// The index of the outermost struct's member to blame, if one is.
    pub member: Option<usize>,
    /// Our member. Where we have none, the struct that lacks it.
    pub ours: Member<'a>,
    /// Their member. Where they have none, the struct that lacks it.
    pub theirs: Member<'a>,
    /// It is no cause of its own, but must be mended along with the difference before it.
    pub is_sequel: bool,
    /// It is a sequel that needs no edit, and only shows what a wrong rule set does.
    pub(super) is_example: bool,
    pub(super) setting: Setting<'a>,
}

/// What the wording needs to know of both sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting<'a> {
    pub rules: RuleSet,
    pub writer: Writer,
    pub language: Language,
    pub is_by_bytes: bool,
    pub is_exact_implied: bool,
    pub is_for_encase: bool,
    pub is_use_unknown: bool,
    pub remark: &'a str,
}

/// A kind of [`Difference`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Problem<'a> {
    /// They follow the `fitting` rules, which we do not derive. If `is_second_use`, they also use
    /// the struct under rules that we do.
    Rules { fitting: RuleSet, is_relaxed: bool, is_second_use: bool },
    /// We lack their member. It goes `before` one of ours, and would land as `place` says.
    Missing { before: Option<&'a str>, place: Place<'a>, is_left_out: bool },
    /// They lack our member. If `is_in_gap`, it lies in bytes that they do not read.
    Extra { is_in_gap: bool },
    /// Two members agree in all but their names.
    Misnamed,
    /// Two members agree in neither name nor type.
    Replaced,
    /// One side has one member where the other has several, with the same numbers.
    Regrouped,
    /// The same bytes hold other numbers, as when four `u8` are packed into a `u32`.
    Repacked,
    /// We have a struct, and they have its members.
    Nested,
    /// The same, but some of those members have other names.
    NestedAndMisnamed,
    /// Both sides have both members, in another order.
    OutOfOrder,
    /// Two members hold different numbers.
    Type,
    /// Two members are at different offsets.
    Offset(Place<'a>),
    /// The elements or columns of our type `of` are `ours` bytes apart, and theirs `theirs`.
    Stride { of: &'a Layout<'a>, ours: u64, theirs: u64, tail: Option<Place<'a>> },
    /// We write `ours` bytes, and their API refuses to bind so few.
    Size { ours: u64, tail: Place<'a> },
    /// Where they have the number `wanted`, we have another or none.
    Number { wanted: Number, found: Option<Number> },
}

/// Where a member of ours, or the end of a struct, would be with every earlier difference mended.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub(super) offset: u64,
    /// The member before it, at the offset that it would have.
    pub(super) previous: Option<Member<'a>>,
    /// Their member before it.
    pub(super) their_previous: Option<&'a Member<'a>>,
    /// Where that one's numbers end.
    pub(super) their_end: u64,
    /// The first of our members named as padding that come directly before it.
    pub(super) padding: Option<&'a str>,
    /// Our last real member before it, if a `size` attribute makes that longer.
    pub(super) lengthened: Option<&'a str>,
    /// Relaxed placement would give their offset.
    pub(super) is_relaxed: bool,
    /// Their member lies wholly in padding of our memory, so adding it need move nothing.
    pub(super) is_in_padding: bool,
}

impl Problem<'_> {
    /// Whether another rule set could be the cause.
    pub(super) const fn is_about_placement(&self) -> bool {
        matches!(self, Self::Offset(_) | Self::Stride { .. } | Self::Size { .. })
    }
}

impl Difference<'_> {
    /// Several shaders, variants or blocks may show one mistake.
    const fn has_same_cause(&self, other: &Self) -> bool {
        let (theirs, others) = (&self.theirs, &other.theirs);
        let is_same_problem = match (&self.problem, &other.problem) {
            (Problem::Rules { fitting: a, .. }, Problem::Rules { fitting: b, .. }) => a.is(*b),
            (Problem::Extra { .. }, Problem::Extra { .. })
            | (Problem::OutOfOrder, Problem::OutOfOrder)
            | (Problem::Regrouped, Problem::Regrouped)
            | (Problem::Repacked, Problem::Repacked)
            | (Problem::Nested, Problem::Nested)
            | (Problem::NestedAndMisnamed, Problem::NestedAndMisnamed) => true,
            (Problem::Missing { .. }, Problem::Missing { .. })
            | (Problem::Misnamed, Problem::Misnamed)
            | (Problem::Replaced, Problem::Replaced) => is_same_text(theirs.name, others.name),
            (Problem::Type, Problem::Type) => {
                is_same_text(theirs.layout.glsl_name().as_str(), others.layout.glsl_name().as_str())
            }
            (Problem::Offset(_), Problem::Offset(_)) => theirs.offset == others.offset,
            (Problem::Stride { theirs: a, .. }, Problem::Stride { theirs: b, .. }) => *a == *b,
            (Problem::Size { .. }, Problem::Size { .. }) => {
                theirs.layout.size == others.layout.size
            }
            (Problem::Number { wanted: a, .. }, Problem::Number { wanted: b, .. }) => {
                a.offset == b.offset
            }
            _ => false,
        };
        is_same_problem && self.path.is(&other.path)
    }
}

/// The way to a member, as a list on the stack, innermost first.
#[derive(Clone, Copy)]
pub(crate) struct Step<'s, 'a> {
    pub parent: Option<&'s Step<'s, 'a>>,
    pub name: &'a str,
    /// How many array dimensions were entered after the name.
    pub dimensions: usize,
}

impl<'a> Step<'_, 'a> {
    pub const fn to(&self, member: &Member<'a>) -> Step<'_, 'a> {
        Step { parent: Some(self), name: member.name, dimensions: 0 }
    }

    pub const fn text(&self) -> Message {
        Path::to(self).text()
    }
}

/// The way from the outermost struct to a member. A very long one leaves out its middle.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    /// Innermost first.
    steps: [(&'a str, usize); 12],
    len: usize,
    is_cut: bool,
}

impl<'a> Path<'a> {
    pub(super) const fn to(mut step: &Step<'_, 'a>) -> Self {
        let mut path = Self { steps: [("", 0); 12], len: 0, is_cut: false };
        loop {
            if path.len == path.steps.len() {
                (path.len, path.is_cut) = (path.len - 1, true);
            }
            path.steps[path.len] = (step.name, step.dimensions);
            path.len += 1;
            let Some(parent) = step.parent else { return path };
            step = parent;
        }
    }

    pub(super) const fn is_root(&self) -> bool {
        self.len == 1 && self.steps[0].1 == 0
    }

    /// The way to the struct that holds the member.
    pub(super) const fn parent(mut self) -> Self {
        let mut index = 1;
        while index < self.len {
            self.steps[index - 1] = self.steps[index];
            index += 1;
        }
        Self { len: self.len - 1, ..self }
    }

    /// `Scene.lights[].color`.
    pub const fn text(&self) -> Message {
        let (mut text, mut index) = (<Message>::new(), self.len);
        while index > 0 {
            index -= 1;
            let (name, mut dimensions) = self.steps[index];
            if index + 2 == self.len && self.is_cut {
                say!(text, "..");
            }
            if index + 1 < self.len && !name.is_empty() {
                say!(text, ".");
            }
            say!(text, name);
            while dimensions > 0 {
                say!(text, "[]");
                dimensions -= 1;
            }
        }
        text
    }

    const fn is(&self, other: &Self) -> bool {
        let mut index = 0;
        while index < self.len && is_same_text(self.steps[index].0, other.steps[index].0) {
            index += 1;
        }
        index == self.len && self.len == other.len
    }
}

/// Collects differences in room that the caller gives. It counts those that do not fit.
pub struct Differences<'s, 'a> {
    slots: &'s mut [Option<Difference<'a>>],
    stored: usize,
    count: usize,
    /// The first that is about placement.
    pub(super) first_misplaced: Option<Difference<'a>>,
    /// Set while the rule set is wrong, which explains those.
    pub(super) ignores_placement: bool,
    was_last_kept: bool,
}

impl<'s, 'a> Differences<'s, 'a> {
    /// It fills `slots` from the start.
    pub const fn new(slots: &'s mut [Option<Difference<'a>>]) -> Self {
        Self {
            slots,
            stored: 0,
            count: 0,
            first_misplaced: None,
            ignores_placement: false,
            was_last_kept: false,
        }
    }

    /// How many there are, stored or not.
    pub const fn count(&self) -> usize {
        self.count
    }

    pub(super) const fn push(&mut self, difference: Difference<'a>) {
        let is_about_placement = difference.problem.is_about_placement();
        if !difference.is_sequel {
            self.was_last_kept = !self.has_cause_of(&difference);
        }
        if is_about_placement && self.ignores_placement {
            self.was_last_kept = false;
        }
        if !self.was_last_kept {
            return;
        }
        self.count += 1;
        if is_about_placement && !difference.is_sequel && self.first_misplaced.is_none() {
            self.first_misplaced = Some(difference);
        }
        if self.stored < self.slots.len() {
            self.slots[self.stored] = Some(difference);
            self.stored += 1;
        }
    }

    /// Notes a cause that another check reports, so that its sequels are left out too.
    pub(super) const fn pass_over(&mut self) {
        self.was_last_kept = false;
    }

    const fn has_cause_of(&self, difference: &Difference<'a>) -> bool {
        let mut slots = &*self.slots;
        while let [Some(known), rest @ ..] = slots {
            if known.has_same_cause(difference) {
                return true;
            }
            slots = rest;
        }
        false
    }
}
