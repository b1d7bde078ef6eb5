//! Follows the `Pointer`s of a type that agrees with a shader, and compares each target.
//!
//! The two sides' pointers are paired by offset, so it does not matter how either groups them. Pairs
//! wait in a queue, since const evaluation allows few nested calls.

use super::check::{other_writers, subject};
use super::model::{Fault, Raiser, Shape};
use super::targets::{Target, Targets};
use super::verify::Verdict;
use crate::Message;
use crate::compare::{Declared, Field, Pointee, Samples, Subject, Use, agrees, member_around};
use crate::layout::{Kind, Layout, Member, RuleSet};

const MOST_POINTERS: usize = 1024;
const MOST_ERRORS: usize = 64;

/// A `Pointer`, and the shader's member that has its bytes.
#[derive(Clone, Copy)]
struct Pair<'a> {
    field: Field<'static>,
    target: &'static Target,
    theirs: &'a Member<'a>,
    /// The member of the outermost struct that leads to it.
    blamed: Option<usize>,
    identity: Hash,
}

/// Where a walk is in our type.
#[derive(Clone, Copy)]
struct Spot {
    field: Field<'static>,
    offset: u64,
    /// The same whenever one declaration is reached, whatever the way there.
    identity: Hash,
    blamed: Option<usize>,
    is_outermost: bool,
}

/// Collects the errors of one struct in room that the caller gives, and counts them.
pub(super) struct Errors<'s> {
    shape: &'static Shape,
    slots: &'s mut [Option<Verdict>],
    causes: Seen<MOST_ERRORS>,
}

impl<'s> Errors<'s> {
    pub const fn new(shape: &'static Shape, slots: &'s mut [Option<Verdict>]) -> Self {
        Self { shape, slots, causes: Seen::new() }
    }

    pub const fn count(&self) -> usize {
        self.causes.len
    }

    /// Leaves out a `cause` that another pointer has led to already.
    const fn push(&mut self, pair: &Pair<'_>, start: Message, cause: Message, remark: &str) {
        let index = self.count();
        if index < MOST_ERRORS
            && self.causes.insert(Hash::START.text(cause.as_str()))
            && index < self.slots.len()
        {
            let mut verdict = Verdict::new(self.shape, pair.blamed, start);
            say!(verdict.message, cause);
            if !remark.is_empty() {
                say!(verdict.message, ". ", remark.trim_ascii_start());
            }
            self.slots[index] = Some(verdict);
        }
    }
}

/// The pointers that one reading of a shader has for one type.
pub(super) struct Follower<'a> {
    pointees: &'a [Pointee<'a>],
    queue: [Option<Pair<'a>>; MOST_POINTERS],
    seen: Seen<MOST_POINTERS>,
    /// A pair for which the queue had no room.
    excess: Option<Pair<'a>>,
    is_compared_by_bytes: bool,
}

impl<'a> Follower<'a> {
    pub const fn new(pointees: &'a [Pointee<'a>]) -> Self {
        let (queue, seen) = ([None; MOST_POINTERS], Seen::new());
        Self { pointees, queue, seen, excess: None, is_compared_by_bytes: false }
    }

    /// Queues the pointers of a type, for each of the declarations that it agrees with.
    pub const fn start(
        &mut self,
        subject: &Subject<'static>,
        targets: Targets,
        mut declared: &[Declared<'a>],
    ) {
        self.is_compared_by_bytes = subject.is_compared_by_bytes;
        let field = Field { owner: "", name: "value" };
        let start =
            Spot { field, offset: 0, identity: Hash::START, blamed: None, is_outermost: true };
        while let [theirs, rest @ ..] = declared {
            if agrees(subject, theirs) {
                self.any(subject.rules, subject.layout, targets, theirs.layout, start);
            }
            declared = rest;
        }
    }

    /// Compares all that the queued pointers lead to. `remark` ends each error.
    pub const fn run(&mut self, remark: &str, errors: &mut Errors<'_>) {
        let mut next = 0;
        while next < MOST_POINTERS
            && let Some(pair) = self.queue[next]
        {
            self.compare(&pair, remark, errors);
            next += 1;
        }
        if let Some(pair) = &self.excess {
            let cause = message!(
                message!(pair.field.text(), " comes after ", MOST_POINTERS as u64),
                " other pointers, which is as many as one check follows; make some of them a \
                 `DeviceAddress`, and check their targets by themselves"
            );
            errors.push(pair, Message::new(), cause, "");
        }
    }

    const fn compare(&mut self, pair: &Pair<'a>, remark: &str, errors: &mut Errors<'_>) {
        let Pair { field, target, theirs, blamed, .. } = *pair;
        let (declared, align) = match Pointee::of(theirs, self.pointees, field) {
            Ok(found) => found,
            Err(cause) => return errors.push(pair, Message::new(), cause, remark),
        };
        let (shape, is_slice) = target.shape.pointed_element();
        let behind = message!("behind ", field.text(), ": ");
        let subject = match (subject(target.rules, shape), shape.fault) {
            (Some(subject), _) if !target.is_refuted => subject,
            (None, Some(fault @ Fault { raiser: Raiser::Use | Raiser::UseUnlessCast, .. })) => {
                return errors.push(pair, behind, fault.describe(shape), "");
            }
            // The target's own derive says what is wrong.
            _ => return,
        };
        let is_compared_by_bytes = subject.is_compared_by_bytes || self.is_compared_by_bytes;
        let subject = Subject { is_compared_by_bytes, ..subject };
        let usage = Use { field, subject: &subject, is_slice, declared };
        if let Some(cause) = usage.misalignment(target.shape.address_align(target.align), align) {
            errors.push(pair, Message::new(), cause, remark);
        }
        let mut causes = [None; 16];
        let Some(matched) = usage.compare(&mut causes) else {
            let mut causes: &[_] = &causes;
            while let [Some((is_inside, cause)), rest @ ..] = causes {
                errors.push(pair, if *is_inside { behind } else { Message::new() }, *cause, remark);
                causes = rest;
            }
            return;
        };
        if let Some((_, cause)) = other_writers(shape, &subject) {
            errors.push(pair, behind, cause, "");
        }
        // A target that is no struct has no `static`, and is told apart by the way to it.
        let identity = pair.identity;
        let start = Spot { field, offset: 0, identity, blamed, is_outermost: false };
        self.any(target.rules, subject.layout, target.targets, matched, start);
    }

    /// Queues the pointers in `ours`. `theirs` is the whole of what the shader declares.
    const fn any(
        &mut self,
        rules: RuleSet,
        ours: &Layout<'static>,
        targets: Targets,
        theirs: &'a Layout<'a>,
        spot: Spot,
    ) {
        match (targets, ours.kind) {
            (Targets::None, _) => {}
            (_, Kind::Array { element, len, stride }) => {
                let mut elements = Samples::new(spot.offset, len, stride);
                while let Some(offset) = elements.next(theirs) {
                    self.any(rules, element, targets, theirs, Spot { offset, ..spot });
                }
            }
            (Targets::Pointer(target), _) => self.enqueue(target, theirs, spot),
            (_, Kind::Struct { name, members }) => {
                let spot = Spot { field: Field { owner: name, ..spot.field }, ..spot };
                self.members(rules, (members, 0), targets, theirs, spot);
            }
            _ => unreachable!(),
        }
    }

    /// `targets` are those of the members from `first` on.
    const fn members(
        &mut self,
        rules: RuleSet,
        (members, first): (&[Member<'static>], usize),
        mut targets: Targets,
        theirs: &'a Layout<'a>,
        mut spot: Spot,
    ) {
        if let Targets::Static(link) = targets {
            let (module, line) = link.place;
            let place = Hash::START.text(module).number(line as u64).number(rules as u64);
            (targets, spot.identity) = (link.targets(), place.text(spot.field.owner));
        }
        let Targets::Members(mut entries) = targets else { return };
        while let [(index, inner), rest @ ..] = entries {
            let (index, identity) = (first + *index, spot.identity.number((first + *index) as u64));
            if let Targets::Flattened(inner) = *inner {
                self.members(rules, (members, index), *inner, theirs, Spot { identity, ..spot });
            } else {
                let member = &members[index];
                let inside = Spot {
                    field: Field { name: member.name, ..spot.field },
                    offset: spot.offset + member.offset,
                    identity,
                    blamed: if spot.is_outermost { Some(index) } else { spot.blamed },
                    is_outermost: false,
                };
                self.any(rules, member.layout, *inner, theirs, inside);
            }
            entries = rest;
        }
    }

    const fn enqueue(&mut self, target: &'static Target, theirs: &'a Layout<'a>, spot: Spot) {
        // Where the shader reads nothing, it follows no pointer.
        let Some(theirs) = member_around(theirs, spot.offset) else { return };
        let identity = spot.identity.text(theirs.pointee);
        let pair = Some(Pair { field: spot.field, target, theirs, blamed: spot.blamed, identity });
        let index = self.seen.len;
        if index == MOST_POINTERS {
            self.excess = pair;
        } else if self.seen.insert(identity) {
            self.queue[index] = pair;
        }
    }
}

/// FNV-1a.
#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    const START: Self = Self(0xcbf2_9ce4_8422_2325);

    const fn bytes(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
            bytes = rest;
        }
        self
    }

    const fn number(self, number: u64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    const fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }
}

struct Seen<const CAPACITY: usize> {
    hashes: [u64; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> Seen<CAPACITY> {
    const fn new() -> Self {
        Self { hashes: [0; CAPACITY], len: 0 }
    }

    /// Returns whether it is new.
    const fn insert(&mut self, hash: Hash) -> bool {
        let mut known = self.hashes.split_at(self.len).0;
        while let [first, rest @ ..] = known {
            if *first == hash.0 {
                return false;
            }
            known = rest;
        }
        self.hashes[self.len] = hash.0;
        self.len += 1;
        true
    }
}
