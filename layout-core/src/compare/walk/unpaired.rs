//! The members of two structs that do not pair up by name, and what most likely happened to each.

use super::in_order::{Lookup, Structs};
use super::progress::InMemory;
use super::{Pair, Walk};
use crate::compare::difference::{Problem, Step};
use crate::compare::names::{is_padding_name, is_same_name};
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
        let (before, following) = if at.index < at.ours.len() {
            (Some(at.ours[at.index].name), at.ours[at.index].offset)
        } else {
            (None, at.holders.ours.layout.size)
        };
        let mut place = progress.place(if progress.is_blind { theirs.offset } else { offset });
        place.is_in_padding = matches!(self.setting.writer, Writer::Memory)
            && progress.has_padding_for(theirs, following);
        let problem = Problem::Missing {
            before,
            place,
            is_left_out: at.is_outermost && is_listed(self.subject.left_out, theirs.name),
        };
        self.note(Pair { theirs, ..at.holders }, problem);
        let size = match self.setting.writer {
            Writer::Memory if place.is_in_padding => {
                progress.our_end +=
                    (theirs.offset + extent(theirs.layout)).saturating_sub(progress.next);
                extent(theirs.layout)
            }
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
        let (mut inner, mut problem) = (ours.layout.members(), Problem::Nested);
        while let Some(theirs) = at.theirs.current
            && let [own, rest @ ..] = inner
            && lookup.ours.find(theirs.name).is_none()
        {
            match (is_padding_name(own.name), is_padding_name(theirs.name)) {
                (true, _) => inner = rest,
                (_, true) => at.theirs.advance(),
                _ => {
                    if !is_same_name(own.name, theirs.name) {
                        problem = Problem::NestedAndMisnamed;
                    }
                    inner = rest;
                    at.theirs.advance();
                }
            }
        }
        self.note(Pair { step, ours, theirs }, problem);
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
        if self.is_written_out(ours, at.theirs) {
            return self.nested(at, theirs, lookup);
        }
        if let Some(problem) = pass_group(at, lookup) {
            self.note(pair, problem);
            return at.progress.blind();
        }
        self.note(pair, Problem::Replaced);
        self.offsets(at, theirs, false);
    }

    /// Whether `ours` is a struct whose members have the types of their next ones, one for one.
    const fn is_written_out(&self, ours: &Member<'a>, mut theirs: InMemory<'a>) -> bool {
        let step = &Step { parent: None, name: ours.name, dimensions: 0 };
        let (mut inner, mut count) = (ours.layout.members(), 0);
        while let [own, rest @ ..] = inner {
            match theirs.current {
                _ if is_padding_name(own.name) => inner = rest,
                Some(member) if is_padding_name(member.name) => theirs.advance(),
                Some(member) if self.would_agree(Pair { step, ours: own, theirs: member }) => {
                    (inner, count) = (rest, count + 1);
                    theirs.advance();
                }
                _ => return false,
            }
        }
        count > 1
    }
}

/// Goes past a run of members that end together on both sides, as a vector and its components do,
/// and says how the two runs differ.
const fn pass_group<'a>(at: &mut Structs<'_, 'a>, lookup: &mut Lookup<'a>) -> Option<Problem<'a>> {
    let (mut index, mut theirs, mut problem) = (at.index, at.theirs, Problem::Regrouped);
    // Members with other numbers are one run only if they start together and keep overlapping.
    let mut is_packing =
        matches!(theirs.current, Some(first) if first.offset == at.ours[index].offset);
    while index < at.ours.len()
        && let (ours, Some(member)) = (&at.ours[index], theirs.current)
        && lookup.theirs.find(ours.name).is_none()
        && lookup.ours.find(member.name).is_none()
    {
        is_packing &= ours.offset < member.end() && member.offset < ours.end();
        if first_unmet(at.holders.ours.layout, member.layout, member.offset, Demand::Width)
            .is_some()
        {
            problem = Problem::Repacked;
        }
        if matches!(problem, Problem::Repacked) && !is_packing {
            return None;
        }
        let (our_end, their_end) =
            (ours.offset + extent(ours.layout), member.offset + extent(member.layout));
        let is_first = index == at.index && member.offset == ours.offset && our_end == their_end;
        if our_end <= their_end {
            index += 1;
        }
        if their_end <= our_end {
            theirs.advance();
        }
        if is_first {
            return None;
        }
        if our_end == their_end {
            (at.index, at.theirs) = (index, theirs);
            return Some(problem);
        }
    }
    None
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
