//! Compares two structs that may group and name their numbers differently: first the names that
//! both have, and then the numbers.

use super::progress::{InMemory, Progress};
use super::{Mode, Pair, Walk, is_struct};
use crate::compare::cores::Cores;
use crate::compare::difference::Problem;
use crate::compare::names::{Names, is_padding_name};
use crate::compare::numbers::{Demand, Number, first_unmet, member_at, number_at};
use crate::layout::Member;

/// How far the search for namesakes in two structs has come.
struct Search<'p, 'a> {
    holders: Pair<'p, 'a>,
    ours: Names<'a>,
    /// Where the next namesake most likely is.
    next: usize,
    /// A difference has been noted, and no member has been in its place since.
    is_shifted: bool,
}

impl<'a> Walk<'_, '_, 'a> {
    /// Returns whether they agree.
    pub(super) const fn by_bytes(&mut self, pair: Pair<'_, 'a>) -> bool {
        if !self.namesakes(pair) {
            return false;
        }
        let demand =
            if matches!(self.mode, Mode::Bytes) { Demand::Width } else { Demand::TypeIfPresent };
        let (noted, mut is_shifted) = (self.noted, false);
        let mut members = InMemory::new(pair.theirs.layout.members());
        while let Some(theirs) = members.current {
            members.advance();
            if is_padding_name(theirs.name) {
                continue;
            }
            let unmet = first_unmet(pair.ours.layout, theirs.layout, theirs.offset, demand);
            if let (Some(wanted), false) = (unmet, is_shifted) {
                self.unmet(Pair { theirs, ..pair }, wanted);
            }
            is_shifted = unmet.is_some();
        }
        self.noted == noted
    }

    const fn unmet(&mut self, pair: Pair<'_, 'a>, wanted: Number) {
        let whole = pair.ours.layout;
        let problem = Problem::Number { wanted, found: number_at(whole, wanted.offset) };
        self.member = member_at(whole.members(), wanted.offset);
        let Some(index) = self.member else { return self.note(pair, problem) };
        let ours = &whole.members()[index];
        self.note(Pair { step: &pair.step.to(ours), ours, ..pair }, problem);
    }

    /// Compares the members that both structs name, and returns whether they agree.
    pub(super) const fn namesakes(&mut self, holders: Pair<'_, 'a>) -> bool {
        let noted = self.noted;
        let members = holders.ours.layout.members();
        let ours = match self.mode {
            Mode::Stages { .. } => Names::exact(members),
            _ => Names::loose(members),
        };
        let mut search = Search { holders, ours, next: 0, is_shifted: false };
        let mut members = InMemory::new(holders.theirs.layout.members());
        while let Some(theirs) = members.current {
            members.advance();
            if theirs.name.is_empty() || is_padding_name(theirs.name) {
                continue;
            }
            match search.ours.find_near(search.next, theirs.name) {
                Some(index) => self.namesake(&mut search, index, theirs),
                None => self.nested_namesakes(&mut search, theirs, 0),
            }
        }
        self.noted == noted
    }

    const fn namesake(
        &mut self,
        search: &mut Search<'_, 'a>,
        index: usize,
        theirs: &'a Member<'a>,
    ) {
        let ours = &search.ours.members[index];
        search.next = index + 1;
        if ours.offset != theirs.offset {
            return self.displaced(search, index, ours, theirs);
        }
        if search.holders.step.parent.is_none() {
            self.member = Some(index);
        }
        let step = &search.holders.step.to(ours);
        let (pair, noted) = (Pair { step, ours, theirs }, self.noted);
        let cores = Cores::of(ours.layout, theirs.layout);
        if matches!(self.mode, Mode::Stages { .. }) {
            self.types(pair);
        } else if is_struct(cores.ours) && is_struct(cores.theirs) {
            self.inner_structs(pair, &cores);
        } else if let Some(strides) = cores.uneven
            && strides.of.runtime_array().is_none()
        {
            self.uneven(pair, strides);
        }
        search.is_shifted = self.noted != noted;
    }

    /// One side may nest what the other spells flat. A name may then occur several times, and
    /// differs only if none of its offsets is on both sides.
    const fn nested_namesakes(
        &mut self,
        search: &mut Search<'_, 'a>,
        theirs: &'a Member<'a>,
        base: u64,
    ) {
        let (offset, all) = (base + theirs.offset, search.ours.members);
        if !is_padding_name(theirs.name)
            && search.ours.may_have(theirs.name)
            && let Some(ours) = nearest(&search.ours, all, theirs.name, offset)
            && ours.offset != offset
            && let their_members = search.holders.theirs.layout.members()
            && !matches!(nearest(&search.ours, their_members, theirs.name, ours.offset), Some(twin) if twin.offset == ours.offset)
            && let Some(index) = member_at(all, ours.offset)
        {
            return self.displaced(search, index, &ours, &Member { offset, ..*theirs });
        }
        let mut members = theirs.layout.members();
        while let [member, rest @ ..] = members {
            self.nested_namesakes(search, member, offset);
            members = rest;
        }
    }

    const fn displaced(
        &mut self,
        search: &mut Search<'_, 'a>,
        index: usize,
        ours: &Member<'a>,
        theirs: &Member<'a>,
    ) {
        let all = search.ours.members;
        let is_other_part = matches!(self.mode, Mode::Stages { may_reuse_names: true })
            && member_at(all, theirs.offset).is_none()
            && member_at(search.holders.theirs.layout.members(), ours.offset).is_none();
        if search.is_shifted || is_other_part {
            return;
        }
        if search.holders.step.parent.is_none() {
            self.member = Some(index);
        }
        search.is_shifted = true;
        let their_members = search.holders.theirs.layout.members();
        if let Some(there) = member_at(all, theirs.offset)
            && let usurper = &all[there]
            && there < index
            && matches!(self.mode, Mode::Bytes)
            && matches!(nearest(&search.ours, their_members, usurper.name, 0), Some(later) if later.offset > theirs.offset)
        {
            let step = &search.holders.step.to(usurper);
            return self.note(Pair { step, ours: usurper, theirs }, Problem::OutOfOrder);
        }
        let step = &search.holders.step.to(ours);
        self.note(Pair { step, ours, theirs }, Problem::Offset(Progress::START.place(ours.offset)));
    }
}

/// A member of this name among `members` and the structs that they are, with its offset from their
/// start: the one at `wanted`, if there is one.
const fn nearest<'a>(
    names: &Names<'_>,
    mut members: &[Member<'a>],
    name: &str,
    wanted: u64,
) -> Option<Member<'a>> {
    let mut other = None;
    while let [member, rest @ ..] = members {
        let found = if names.are_same(member.name, name) {
            Some(*member)
        } else {
            match nearest(names, member.layout.members(), name, wanted.wrapping_sub(member.offset))
            {
                Some(inner) => Some(Member { offset: member.offset + inner.offset, ..inner }),
                None => None,
            }
        };
        if let Some(found) = found {
            if found.offset == wanted {
                return Some(found);
            }
            other = Some(found);
        }
        members = rest;
    }
    other
}
