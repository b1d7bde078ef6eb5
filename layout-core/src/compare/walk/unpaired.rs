//! The members of two structs that do not pair up by name, and what most likely happened to each.

use super::in_order::{Lookup, Structs};
use super::{Pair, Walk};
use crate::compare::difference::Problem;
use crate::compare::names::is_same_name;
use crate::compare::numbers::{Demand, extent, first_unmet};
use crate::compare::sides::Writer;
use crate::layout::{Member, Placement};

impl<'a> Walk<'_, '_, 'a> {
    /// Our next member is one too many, or has been reported as out of order.
    pub(super) const fn unpaired_ours(
        &mut self,
        at: &mut Structs<'_, 'a>,
        lookup: &mut Lookup<'a>,
    ) {
        let ours = &at.ours[at.index];
        let step = &at.holders.step.to(ours);
        at.index += 1;
        if at.progress.is_blind
            && let Some(namesake) = lookup.theirs.find(ours.name)
        {
            self.types(Pair { step, ours, theirs: &lookup.theirs.members[namesake] });
            return;
        }
        let (start, size) = (at.progress.by_padding(ours.offset), extent(ours.layout));
        let limit = if let Some(theirs) = at.theirs.current { theirs.offset } else { at.room };
        let is_memory = matches!(self.setting.writer, Writer::Memory);
        let is_in_gap = is_memory && start + size <= limit;
        self.note(Pair { step, ours, ..at.holders }, Problem::Extra { is_in_gap });
        if is_memory && !is_in_gap {
            (at.progress.next, at.progress.our_end) = (start, ours.offset + size);
        }
        at.progress.unsettle();
    }

    /// We lack their next member, or have had it out of order.
    pub(super) const fn unpaired_theirs(
        &mut self,
        at: &mut Structs<'_, 'a>,
        lookup: &mut Lookup<'a>,
    ) {
        let Some(theirs) = at.theirs.current else { return };
        at.theirs.advance();
        if at.progress.is_blind
            && let Some(namesake) = lookup.ours.find(theirs.name)
        {
            let ours = &at.ours[namesake];
            let step = &at.holders.step.to(ours);
            if at.is_outermost {
                self.member = Some(namesake);
            }
            self.types(Pair { step, ours, theirs });
            return;
        }
        let progress = &mut at.progress;
        let (offset, kept_padding) = match self.setting.writer {
            Writer::Memory => (progress.their_end, progress.next - progress.their_end),
            _ => (progress.by_rules(self.setting.rules, theirs.layout, Placement::NATURAL), 0),
        };
        let problem = Problem::Missing {
            before: if at.index < at.ours.len() { Some(at.ours[at.index].name) } else { None },
            place: progress.place(if progress.is_blind { theirs.offset } else { offset }),
            is_left_out: at.is_outermost && is_listed(self.subject.left_out, theirs.name),
        };
        self.note(Pair { theirs, ..at.holders }, problem);
        let size = match self.setting.writer {
            Writer::Memory => extent(theirs.layout) + kept_padding,
            _ => theirs.layout.size,
        };
        progress.pass(theirs, theirs, theirs.offset + size);
        progress.unsettle();
    }

    /// One error stands for the struct's whole order, since one edit mends it.
    pub(super) const fn out_of_order(&mut self, at: &mut Structs<'_, 'a>, theirs: &'a Member<'a>) {
        let ours = &at.ours[at.index];
        let step = &at.holders.step.to(ours);
        if !at.progress.is_blind {
            self.note(Pair { step, ours, theirs }, Problem::OutOfOrder);
        }
        at.progress.blind();
        at.index += 1;
    }

    /// Our next member is a struct whose members they write out.
    pub(super) const fn nested(
        &mut self,
        at: &mut Structs<'_, 'a>,
        theirs: &'a Member<'a>,
        lookup: &mut Lookup<'a>,
    ) {
        let ours = &at.ours[at.index];
        let step = &at.holders.step.to(ours);
        self.note(Pair { step, ours, theirs }, Problem::Nested);
        let mut left = ours.layout.members().len();
        while let Some(theirs) = at.theirs.current
            && left > 0
            && lookup.ours.find(theirs.name).is_none()
        {
            at.theirs.advance();
            left -= 1;
        }
        at.progress.blind();
        at.index += 1;
    }

    /// Neither name is on the other side.
    pub(super) const fn strangers(
        &mut self,
        at: &mut Structs<'_, 'a>,
        theirs: &'a Member<'a>,
        lookup: &mut Lookup<'a>,
    ) {
        let ours = &at.ours[at.index];
        let step = &at.holders.step.to(ours);
        let pair = Pair { step, ours, theirs };
        if self.would_agree(pair) {
            self.note(pair, Problem::Misnamed);
            return self.offsets(at, theirs, true);
        }
        if pass_group(at, lookup) {
            self.note(pair, Problem::Regrouped);
            return at.progress.blind();
        }
        self.note(pair, Problem::Replaced);
        self.offsets(at, theirs, false);
    }
}

/// Goes past a run of members that end together on both sides and hold the same numbers, as a
/// vector and its components do. Returns whether there is one.
const fn pass_group<'a>(at: &mut Structs<'_, 'a>, lookup: &mut Lookup<'a>) -> bool {
    let (mut index, mut theirs) = (at.index, at.theirs);
    while index < at.ours.len()
        && let (ours, Some(member)) = (&at.ours[index], theirs.current)
        && lookup.theirs.find(ours.name).is_none()
        && lookup.ours.find(member.name).is_none()
        && first_unmet(at.holders.ours.layout, member.layout, member.offset, Demand::Width)
            .is_none()
    {
        let (our_end, their_end) =
            (ours.offset + extent(ours.layout), member.offset + extent(member.layout));
        let is_first = index == at.index && member.offset == ours.offset && our_end == their_end;
        if our_end <= their_end {
            index += 1;
        }
        if their_end <= our_end {
            theirs.advance();
        }
        if our_end == their_end {
            if !is_first {
                (at.index, at.theirs) = (index, theirs);
            }
            return !is_first;
        }
    }
    false
}

const fn is_listed(mut names: &[&str], name: &str) -> bool {
    while let [first, rest @ ..] = names {
        if is_same_name(first, name) {
            return true;
        }
        names = rest;
    }
    false
}
