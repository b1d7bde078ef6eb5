//! Holds a type against shaders, for the derive and at run time.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::follow::{Errors, Follower};
use super::model::{Fault, NOTHING, Parts, Raiser, Shape};
use super::targets::Targets;
use super::verify::{MirrorKind, Verdict, verify};
use super::writers::{Finding, cast_differs, encase_differs};
use crate::compare::{self, Declared, Difference, Differences, Pointee, Subject, Writer};
use crate::layout::RuleSet;

/// What one shader, under one set of defines, says of a struct.
pub struct Reading {
    /// Each layout that it gives the struct.
    pub declared: &'static [Declared<'static>],
    /// What the pointers in those lead to.
    pub pointees: &'static [Pointee<'static>],
    /// A sentence to put after each difference, or nothing.
    pub remark: &'static str,
}

/// A type under one rule set.
pub type Derived = (RuleSet, &'static Shape, Targets);

/// All that one derive knows of a struct that names a shader.
#[derive(Clone, Copy)]
pub struct Check {
    /// The derive's own rule set and shape.
    pub own: (RuleSet, &'static Shape),
    /// The derive's mirror.
    pub mirror: MirrorKind,
    /// The struct under each rule set that it derives. Only the first of them reports differences.
    pub derived: [Option<Derived>; RuleSet::ALL.len()],
    /// The struct must match each.
    pub readings: &'static [Reading],
    /// As in [`Subject`].
    pub left_out: &'static [&'static str],
    /// As in [`Subject`].
    pub refuted: &'static [(&'static str, bool)],
}

/// A build that has this many errors for one struct has enough.
const MOST_ERRORS: usize = 512;

impl Check {
    /// At least as many as there are errors in the struct itself, and 0 only if there is none.
    pub const fn count(self) -> usize {
        let mut found = Differences::new(&mut []);
        let of_writers = self.compare(&mut found).is_some() as usize;
        let count = self.own_verdict().is_some() as usize + found.count() + of_writers;
        if count < MOST_ERRORS { count } else { MOST_ERRORS }
    }

    /// The same with the errors behind its pointers, which are followed once its own `count` is 0.
    /// A target's `IS_REFUTED` is asked on the way, so that must not depend on this.
    pub const fn count_with_targets(self, count: usize) -> usize {
        if self.own.1.holds_pointer && !self.is_refuted(count) {
            self.follow(&mut [])
        } else {
            count
        }
    }

    /// The errors, where `N` is their `count_with_targets`.
    pub const fn errors<const N: usize>(self) -> [Option<Verdict>; N] {
        let mut errors = [None; N];
        if N == 0 {
            return errors;
        }
        let mut slots = [None; N];
        let of_writers = self.compare(&mut Differences::new(&mut slots));
        let (mut differences, mut count): (&[Option<Difference<'_>>], _) = (&slots, 0);
        while let [Some(cause), rest @ ..] = differences {
            let mut verdict = Verdict::new(self.own.1, cause.member, cause.message());
            differences = rest;
            while let [Some(sequel @ Difference { is_sequel: true, .. }), rest @ ..] = differences {
                say!(verdict.message, sequel.message());
                differences = rest;
            }
            say!(verdict.message, cause.ending());
            (errors[count], count) = (Some(verdict), count + 1);
        }
        if let Some((member, text)) = of_writers {
            (errors[count], count) = (Some(Verdict::new(self.own.1, member, text)), count + 1);
        }
        // A difference may well be why there is no mirror.
        if count == 0 {
            errors[count] = self.own_verdict();
        }
        if errors[0].is_none() && self.own.1.holds_pointer {
            self.follow(&mut errors);
        }
        errors
    }

    /// Whether this struct, given its `count`, or one inside it fails its check.
    pub const fn is_refuted(self, count: usize) -> bool {
        let mut refuted = self.refuted;
        while let [(_, false), rest @ ..] = refuted {
            refuted = rest;
        }
        count > 0 || !refuted.is_empty()
    }

    /// Fills `slots` with the errors behind the struct's pointers, and counts them.
    const fn follow(&self, slots: &mut [Option<Verdict>]) -> usize {
        let mut derived: &[_] = &self.derived;
        while let [None, rest @ ..] = derived {
            derived = rest;
        }
        if !matches!(derived, [Some((first, ..)), ..] if first.is(self.own.0)) {
            return 0;
        }
        let (mut errors, mut readings) = (Errors::new(self.own.1, slots), self.readings);
        while let [Reading { declared, pointees, remark }, rest @ ..] = readings {
            follow(derived, declared, pointees, remark, &mut errors);
            readings = rest;
        }
        errors.count()
    }

    const fn own_verdict(&self) -> Option<Verdict> {
        let (rules, shape) = self.own;
        match (verify(shape, self.mirror), shape.fault) {
            (None, Some(fault @ Fault { raiser: Raiser::UseUnlessCast, .. }))
                if subject(rules, shape).is_none() =>
            {
                Some(Verdict::new(shape, fault.field, fault.describe(shape)))
            }
            (verdict, _) => verdict,
        }
    }

    /// Notes the differences from the shaders. If there is none, returns any from another writer.
    const fn compare(&self, found: &mut Differences<'_, 'static>) -> Option<Finding> {
        let mut subjects = [Subject::new(self.own.0, &NOTHING); RuleSet::ALL.len()];
        let mut shapes = [self.own.1; RuleSet::ALL.len()];
        let (mut derived, mut count): (&[_], _) = (&self.derived, 0);
        while let [entry, rest @ ..] = derived {
            if let Some((rules, shape, _)) = *entry {
                let Some(subject) = subject(rules, shape) else { return None };
                if count == 0 && !rules.is(self.own.0) {
                    return None;
                }
                subjects[count] =
                    Subject { left_out: self.left_out, refuted: self.refuted, ..subject };
                (shapes[count], count) = (shape, count + 1);
            }
            derived = rest;
        }
        let (subjects, mut readings, mut matched) = (subjects.split_at(count).0, self.readings, 0);
        while let [Reading { declared, remark, .. }, rest @ ..] = readings {
            matched |= compare::compare(subjects, declared, remark, found);
            readings = rest;
        }
        while found.count() == 0 && count > 0 {
            count -= 1;
            if matched & 1 << count != 0
                && let Some(finding) = other_writers(shapes[count], &subjects[count])
            {
                return Some(finding);
            }
        }
        None
    }
}

const fn follow<'a>(
    mut derived: &[Option<Derived>],
    declared: &[Declared<'a>],
    pointees: &'a [Pointee<'a>],
    remark: &str,
    errors: &mut Errors<'_>,
) {
    let mut follower = Follower::new(pointees);
    while let [entry, rest @ ..] = derived {
        if let Some((rules, shape, targets)) = *entry
            && let Some(subject) = subject(rules, shape)
        {
            follower.start(&subject, targets, declared);
        }
        derived = rest;
    }
    follower.run(remark, errors);
}

pub(super) const fn other_writers(shape: &Shape, subject: &Subject<'_>) -> Option<Finding> {
    match cast_differs(shape) {
        None => encase_differs(shape, subject.layout),
        finding => finding,
    }
}

/// `None` for a type that has neither a layout nor, if it is only ever cast, a known memory.
pub(super) const fn subject(rules: RuleSet, shape: &'static Shape) -> Option<Subject<'static>> {
    let mut subject = match (shape.fault, shape.memory()) {
        (None, _) => Subject::new(rules, shape.layout),
        (Some(Fault { raiser: Raiser::UseUnlessCast, .. }), Some(memory))
            if shape.owner.is_some() =>
        {
            Subject { is_only_cast: true, ..Subject::new(rules, memory) }
        }
        _ => return None,
    };
    if let Parts::Fields(fields) = shape.parts
        && let Some(footprint) = fields.encase
    {
        (subject.writer, subject.encase_size) = (Writer::Encase, Some(footprint.size));
    }
    let Some(owner) = shape.owner else { return Some(subject) };
    subject.is_compared_by_bytes = owner.is_compared_by_bytes;
    if owner.is_cast() && shape.host.size != 0 {
        subject.memory_size = Some(shape.host.size as u64);
        subject.memory = if owner.is_in_place() { None } else { shape.memory() };
        subject.is_exact_implied = owner.exact.is_none();
    }
    if owner.is_in_place() || subject.is_only_cast {
        subject.writer = Writer::Memory;
    }
    Some(subject)
}

/// Raises the fault of a type that no check can be made of.
pub(crate) const fn checkable(rules: RuleSet, shape: &'static Shape) -> &'static Shape {
    if shape.fault.is_some() && subject(rules, shape).is_some() {
        shape
    } else {
        shape.standalone(rules)
    }
}

/// The text of each difference between a `checkable` type and a shader's declarations.
pub(crate) fn differences(
    derived @ (rules, shape, _): Derived,
    declared: &[Declared<'_>],
    pointees: &[Pointee<'_>],
) -> Vec<String> {
    let Some(subject) = subject(rules, shape) else { return Vec::new() };
    let found = compare::sentences(&subject, declared);
    match other_writers(shape, &subject) {
        Some((_, text)) if found.is_empty() => alloc::vec![text.to_string()],
        None if found.is_empty() && shape.holds_pointer => {
            let mut slots = alloc::vec![None; MOST_ERRORS];
            follow(&[Some(derived)], declared, pointees, "", &mut Errors::new(shape, &mut slots));
            slots.iter().flatten().map(|verdict| verdict.message.as_str().to_string()).collect()
        }
        _ => found,
    }
}
