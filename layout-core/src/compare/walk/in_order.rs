//! Pairs the members of two structs by name, as a diff does.

use super::progress::{InMemory, Progress};
use super::{Mode, Pair, Walk, is_struct};
use crate::compare::cores::only_member;
use crate::compare::difference::Problem;
use crate::compare::names::{Names, is_padding_name, is_same_name};
use crate::compare::numbers::extent;
use crate::compare::sides::Writer;
use crate::layout::{Kind, Layout, Member, Placement};
use crate::message::is_same_text;

/// How far the walk through two structs has come.
pub(super) struct Structs<'p, 'a> {
    pub holders: Pair<'p, 'a>,
    /// The bytes that our struct may fill.
    pub room: u64,
    pub ours: &'a [Member<'a>],
    pub index: usize,
    pub theirs: InMemory<'a>,
    pub progress: Progress<'a>,
    pub is_outermost: bool,
}

/// Both structs' members, to look names up in.
pub(super) struct Lookup<'a> {
    pub ours: Names<'a>,
    pub theirs: Names<'a>,
}

impl<'a> Walk<'_, '_, 'a> {
    pub(super) const fn structs(&mut self, pair: Pair<'_, 'a>, room: u64) -> Progress<'a> {
        let (ours, theirs) = (pair.ours.layout, pair.theirs.layout);
        if !matches!(self.mode, Mode::Names) {
            return Progress::after(ours, self.namesakes(pair));
        }
        let is_outermost = pair.step.parent.is_none() && self.member.is_none();
        match (only_member(ours), only_member(theirs)) {
            (Some(only), _) if wraps(only, theirs) => {
                if is_outermost {
                    self.member = Some(0);
                }
                let step = &pair.step.to(only);
                let inside = self.structs(Pair { step, ours: only, ..pair }, room);
                return Progress::after(ours, !inside.has_differences);
            }
            (_, Some(only)) if wraps(only, ours) => {
                return self.structs(Pair { theirs: only, ..pair }, room);
            }
            // A buffer that is a bare `vec4` may be a struct of four floats.
            (None, Some(only)) if only.name.is_empty() => {
                return Progress::after(ours, self.types(Pair { theirs: only, ..pair }));
            }
            _ => {}
        }
        let (ours, theirs) = (ours.members(), theirs.members());
        let mut lookup = Lookup { ours: Names::loose(ours), theirs: Names::loose(theirs) };
        let may_reserve = is_outermost
            && !self.subject.left_out.is_empty()
            && matches!(self.setting.writer, Writer::Rules);
        let (theirs, progress) =
            (InMemory::new(theirs), Progress { may_reserve, ..Progress::START });
        let mut at =
            Structs { holders: pair, room, ours, index: 0, theirs, progress, is_outermost };
        while at.index < ours.len() || at.theirs.current.is_some() {
            if is_outermost {
                self.member = if at.index < ours.len() { Some(at.index) } else { None };
            }
            self.next_members(&mut at, &mut lookup);
        }
        at.progress
    }

    /// Takes one member or more off either side.
    const fn next_members(&mut self, at: &mut Structs<'_, 'a>, lookup: &mut Lookup<'a>) {
        let theirs = at.theirs.current;
        if let Some(theirs) = theirs
            && at.index < at.ours.len()
            && is_same_text(at.ours[at.index].name, theirs.name)
            && !is_hidden(theirs.name)
        {
            return self.paired(at, theirs);
        }
        if let Some(theirs) = theirs
            && is_padding(theirs, &mut lookup.ours)
        {
            return at.theirs.advance();
        }
        if at.index == at.ours.len() {
            return self.unpaired_theirs(at, lookup);
        }
        let ours = &at.ours[at.index];
        let is_stripped_twin = matches!(theirs, Some(theirs) if theirs.name.is_empty() && theirs.offset == ours.offset);
        if !is_stripped_twin && is_padding(ours, &mut lookup.theirs) {
            return self.padding(at);
        }
        let Some(theirs) = theirs else { return self.unpaired_ours(at, lookup) };
        if is_counterpart(ours.name, theirs.name, lookup) {
            return self.paired(at, theirs);
        }
        match (lookup.theirs.find(ours.name), lookup.ours.find(theirs.name)) {
            (Some(other), _) if lookup.theirs.members[other].offset < theirs.offset => {
                self.unpaired_ours(at, lookup);
            }
            (_, Some(other)) if other < at.index => self.unpaired_theirs(at, lookup),
            (Some(_), Some(_)) => self.out_of_order(at, theirs),
            (None, _)
                if begins_with(ours.layout, theirs.name)
                    && lookup.ours.find(theirs.name).is_none() =>
            {
                self.nested(at, theirs, lookup);
            }
            (Some(_), None) => self.unpaired_theirs(at, lookup),
            (None, Some(_)) => self.unpaired_ours(at, lookup),
            (None, None) => self.strangers(at, theirs, lookup),
        }
    }

    const fn paired(&mut self, at: &mut Structs<'_, 'a>, theirs: &'a Member<'a>) {
        let ours = &at.ours[at.index];
        let step = &at.holders.step.to(ours);
        let pair = Pair { step, ours, theirs };
        let agrees = if at.is_outermost && self.is_refuted(ours.name) && !self.would_agree(pair) {
            self.found.pass_over();
            false
        } else {
            self.types(pair)
        };
        self.offsets(at, theirs, agrees);
    }

    const fn is_refuted(&self, name: &str) -> bool {
        let mut refuted = self.subject.refuted;
        while let [(member, is_refuted), rest @ ..] = refuted {
            if *is_refuted && is_same_text(member, name) {
                return true;
            }
            refuted = rest;
        }
        false
    }

    /// Compares the offsets of the next two members, and goes on after them.
    pub(super) const fn offsets(
        &mut self,
        at: &mut Structs<'_, 'a>,
        theirs: &'a Member<'a>,
        agrees: bool,
    ) {
        let ours = &at.ours[at.index];
        if !agrees {
            at.progress.unsettle();
        }
        let layout = if agrees { ours.layout } else { theirs.layout };
        let progress = &mut at.progress;
        if !progress.is_blind && (progress.has_differences || ours.offset != theirs.offset) {
            let step = &at.holders.step.to(ours);
            self.misplacement(Pair { step, ours, theirs }, layout, progress);
        }
        let size = match (self.setting.writer, ours.placement.size) {
            (Writer::Memory, _) => extent(theirs.layout),
            (_, Some(size)) if size > layout.size => size,
            _ => layout.size,
        };
        progress.pass(ours, theirs, theirs.offset + size);
        progress.our_end = ours.offset + if agrees { size } else { extent(ours.layout) };
        progress.is_unsettled = !agrees;
        at.index += 1;
        at.theirs.advance();
    }

    const fn misplacement(
        &mut self,
        pair: Pair<'_, 'a>,
        layout: &Layout<'_>,
        progress: &mut Progress<'a>,
    ) {
        let Pair { ours, theirs, .. } = pair;
        let (rules, is_memory) =
            (self.setting.rules, matches!(self.setting.writer, Writer::Memory));
        let offset = match (progress.has_differences, is_memory) {
            (false, _) => ours.offset,
            (true, true) => progress.by_padding(ours.offset),
            (true, false) => progress.by_rules(rules, layout, ours.placement),
        };
        if offset == theirs.offset
            || (progress.may_reserve && progress.has_differences && offset < theirs.offset)
        {
            return;
        }
        let mut place = progress.place(offset);
        let relaxed = Placement { relaxed: true, ..ours.placement };
        place.is_relaxed = matches!(self.setting.writer, Writer::Rules)
            && self.declared.rules.is_none()
            && progress.by_rules(rules, layout, relaxed) == theirs.offset;
        // Padding that only aligns the member was right for the struct as it is.
        let only_aligns = is_memory
            && matches!(
                (theirs.layout.align.round_up(progress.our_end), theirs.layout.align.round_up(progress.their_end)),
                (Ok(a), Ok(b)) if a == ours.offset && b == theirs.offset
            );
        let is_sequel = progress.has_differences
            && (progress.is_unsettled || ours.offset == theirs.offset || only_aligns);
        self.note_as(pair, Problem::Offset(place), is_sequel);
        progress.has_differences = true;
        progress.is_relaxed |= place.is_relaxed;
    }

    const fn padding(&self, at: &mut Structs<'_, 'a>) {
        let (ours, progress) = (&at.ours[at.index], &mut at.progress);
        if !matches!(self.setting.writer, Writer::Memory) {
            let offset = if progress.has_differences {
                progress.by_rules(self.setting.rules, ours.layout, ours.placement)
            } else {
                ours.offset
            };
            (progress.next, progress.previous) = (offset + ours.layout.size, Some((ours, offset)));
        }
        if progress.padding.is_none() {
            progress.padding = Some(ours.name);
        }
        at.index += 1;
    }
}

/// A name that means padding, unless both sides have it without an underscore: then it may be data.
const fn is_padding(member: &Member<'_>, other_side: &mut Names<'_>) -> bool {
    if !is_padding_name(member.name) {
        return false;
    }
    match other_side.find(member.name) {
        Some(index) => is_hidden(member.name) || is_hidden(other_side.members[index].name),
        None => true,
    }
}

const fn is_hidden(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', ..])
}

/// Names that differ only in case or underscores are the same, unless each has an exact match. A
/// stripped name matches any.
const fn is_counterpart(ours: &str, theirs: &str, lookup: &mut Lookup<'_>) -> bool {
    theirs.is_empty()
        || is_same_text(ours, theirs)
        || (is_same_name(ours, theirs)
            && (lookup.ours.find_exact(theirs).is_none()
                || lookup.theirs.find_exact(ours).is_none()))
}

/// Whether `only` is a struct that stands for the whole of `other`, rather than for its first member.
const fn wraps(only: &Member<'_>, other: &Layout<'_>) -> bool {
    match other.members() {
        [first, ..] if is_struct(only.layout) && !first.name.is_empty() => {
            !is_same_name(only.name, first.name) && begins_with(only.layout, first.name)
        }
        _ => false,
    }
}

const fn begins_with(layout: &Layout<'_>, name: &str) -> bool {
    matches!(layout.kind, Kind::Struct { members: [first, ..], .. } if is_same_name(first.name, name))
}
