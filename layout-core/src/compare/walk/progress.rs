//! Follows where our members would be if every difference so far were mended. That tells a member
//! that is misplaced from one that was only pushed along.

use crate::compare::difference::Place;
use crate::compare::numbers::extent;
use crate::compare::sides::Writer;
use crate::layout::{Layout, Member, Placement, RuleSet, StructBuilder};

#[derive(Clone, Copy)]
pub(super) struct Progress<'a> {
    /// The first byte that our next member could have.
    pub next: u64,
    /// Where our last member's numbers end as it is now.
    pub our_end: u64,
    /// Where their last member's do.
    pub their_end: u64,
    /// Our last member, and the offset that it would have.
    pub previous: Option<(&'a Member<'a>, u64)>,
    pub their_previous: Option<&'a Member<'a>>,
    /// The first of our members named as padding since the last real one.
    pub padding: Option<&'a str>,
    /// Our last real member, if a `size` attribute makes it longer.
    pub lengthened: Option<&'a str>,
    pub has_differences: bool,
    /// A difference has been noted, and no member has been placed since.
    pub is_unsettled: bool,
    /// Nothing can be said of offsets, because members must be reordered or regrouped.
    pub is_blind: bool,
    /// `padding` fields, which the walk does not see, may fill a gap once the rest is mended.
    pub may_reserve: bool,
    /// The struct needs `relaxed`.
    pub is_relaxed: bool,
}

impl<'a> Progress<'a> {
    pub const START: Self = Self {
        next: 0,
        our_end: 0,
        their_end: 0,
        previous: None,
        their_previous: None,
        padding: None,
        lengthened: None,
        has_differences: false,
        is_unsettled: false,
        is_blind: false,
        may_reserve: false,
        is_relaxed: false,
    };

    /// At the end of a type whose members were not walked in order.
    pub const fn after(ours: &Layout<'a>, agrees: bool) -> Self {
        let previous = match ours.members().last() {
            Some(last) => Some((last, last.offset)),
            None => None,
        };
        Self { previous, has_differences: !agrees, is_blind: !agrees, ..Self::START }
    }

    pub const fn unsettle(&mut self) {
        (self.has_differences, self.is_unsettled) = (true, true);
    }

    pub const fn blind(&mut self) {
        (self.has_differences, self.is_blind) = (true, true);
    }

    /// Where `rules` would put the next member.
    pub const fn by_rules(&self, rules: RuleSet, layout: &Layout<'_>, wish: Placement) -> u64 {
        let placement = Placement { size: None, relaxed: wish.relaxed || self.is_relaxed, ..wish };
        match (StructBuilder::resume(rules, self.next).place(layout, placement), wish.offset) {
            (Ok(offset), _) => offset,
            (Err(_), Some(offset)) if offset >= self.next => offset,
            (Err(_), _) => self.next,
        }
    }

    /// Where the padding that is there now would put what is now at `offset`.
    pub const fn by_padding(&self, offset: u64) -> u64 {
        self.next + offset.saturating_sub(self.our_end)
    }

    /// Goes on after a member of theirs, which `ours` is or would become.
    pub const fn pass(&mut self, ours: &'a Member<'a>, theirs: &'a Member<'a>, next: u64) {
        (self.previous, self.their_previous) = (Some((ours, theirs.offset)), Some(theirs));
        (self.next, self.their_end) = (next, theirs.offset + extent(theirs.layout));
        self.padding = None;
        let is_longer = matches!(ours.placement.size, Some(size) if size > ours.layout.size);
        self.lengthened = if is_longer { Some(ours.name) } else { None };
    }

    pub const fn place(&self, offset: u64) -> Place<'a> {
        let previous = match self.previous {
            Some((member, offset)) => Some(Member { offset, ..*member }),
            None => None,
        };
        let Self { their_previous, their_end, padding, lengthened, .. } = *self;
        Place {
            offset,
            previous,
            their_previous,
            their_end,
            padding,
            lengthened,
            is_relaxed: false,
            is_in_padding: false,
        }
    }

    /// Whether `theirs` lies in the padding between our last member and what is now at `following`.
    pub const fn has_padding_for(&self, theirs: &Member<'_>, following: u64) -> bool {
        let start = match self.previous {
            Some((previous, offset)) => offset + previous.layout.size,
            None => 0,
        };
        !self.is_blind
            && theirs.layout.size > 0
            && start <= theirs.offset
            && theirs.end() <= self.by_padding(following)
    }

    /// Where our struct, which now takes `size` bytes, would end.
    pub const fn end(&self, size: u64, theirs: &Layout<'_>, writer: Writer) -> Option<Place<'a>> {
        match (writer, theirs.align.round_up(self.next)) {
            _ if self.is_blind => None,
            _ if !self.has_differences => Some(self.place(size)),
            (Writer::Memory, _) => Some(self.place(self.by_padding(size))),
            (_, Ok(end)) => Some(self.place(end)),
            (_, Err(_)) => None,
        }
    }
}

/// The members of a struct in the order of their offsets. A shader's need not ascend.
#[derive(Clone, Copy)]
pub(super) struct InMemory<'a> {
    all: &'a [Member<'a>],
    /// From the current one on, if they ascend.
    rest: Option<&'a [Member<'a>]>,
    pub current: Option<&'a Member<'a>>,
}

impl<'a> InMemory<'a> {
    pub const fn new(all: &'a [Member<'a>]) -> Self {
        let mut members = all;
        while let [first, rest @ ..] = members {
            if matches!(rest, [second, ..] if second.offset < first.offset) {
                return Self { all, rest: None, current: lowest(all, None) };
            }
            members = rest;
        }
        Self { all, rest: Some(all), current: all.first() }
    }

    pub const fn advance(&mut self) {
        match (self.rest, self.current) {
            (_, None) => {}
            (Some([_, rest @ ..]), _) => (self.rest, self.current) = (Some(rest), rest.first()),
            (_, Some(current)) => self.current = lowest(self.all, Some(current.offset)),
        }
    }
}

/// Members never overlap, so their offsets differ.
const fn lowest<'a>(mut members: &'a [Member<'a>], above: Option<u64>) -> Option<&'a Member<'a>> {
    let mut lowest: Option<&Member<'_>> = None;
    while let [member, rest @ ..] = members {
        if !matches!(above, Some(above) if member.offset <= above)
            && !matches!(lowest, Some(lowest) if lowest.offset < member.offset)
        {
            lowest = Some(member);
        }
        members = rest;
    }
    lowest
}
