//! The one comparison of a Rust type with a shader's block. The derive runs it during const
//! evaluation; build scripts and engines run it at run time.

mod hints;
mod walk;
mod wording;

use core::fmt;

use crate::Message;
use crate::layout::{Language, Layout, Origin, RuleSet};

/// A block, or a struct inside one, as a shader declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declared<'a> {
    /// The members and their offsets.
    pub layout: &'a Layout<'a>,
    /// The rule set that the source names or defaults to. SPIR-V declares none.
    pub rules: Option<RuleSet>,
    /// For a struct that is an array's element, the array's stride.
    pub stride: Option<u64>,
    /// The language to word messages in.
    pub language: Language,
    /// Where the declaration starts.
    pub origin: Origin<'a>,
}

/// The first difference between a Rust type and a shader's block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The index of the Rust struct's member that holds the difference, if one does.
    pub member: Option<usize>,
    /// The place, both sides' values, and the fix.
    pub message: Message,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(formatter)
    }
}

impl core::error::Error for Mismatch {}

/// Holds a Rust type, laid out under each rule set that it derives, against a shader.
///
/// `declared` has more than one entry when the shader lays one struct out in several ways. Each
/// derived rule set that the shader names must then match one of them. Where the shader names
/// none, one derived rule set must match.
#[allow(clippy::result_large_err, reason = "const evaluation cannot box")]
pub const fn compare(
    derived: &[(RuleSet, &Layout<'_>)],
    declared: &[Declared<'_>],
) -> Result<(), Mismatch> {
    let mut is_matched = false;
    let mut closest = Closest::NONE;
    let mut hosts = derived;
    while let [(rules, host), rest @ ..] = hosts {
        if matches_one(*rules, host, declared, &mut closest) {
            is_matched = true;
            closest = Closest::NONE;
        } else if closest.mismatch.is_some() && declared[0].rules.is_some() {
            is_matched = false;
            break;
        }
        hosts = rest;
    }
    match closest.mismatch {
        _ if is_matched => Ok(()),
        Some(mismatch) => Err(mismatch),
        None => Err(Mismatch { member: None, message: wording::wrong_rules(derived, declared) }),
    }
}

/// Tries each declaration that can have these rules.
const fn matches_one(
    rules: RuleSet,
    host: &Layout<'_>,
    mut declared: &[Declared<'_>],
    closest: &mut Closest,
) -> bool {
    while let [candidate, rest @ ..] = declared {
        if !matches!(candidate.rules, Some(named) if !named.is(rules)) {
            let Some(mismatch) = walk::first_difference(rules, host, candidate) else {
                return true;
            };
            let count = host.members().len();
            let agreed = if let Some(member) = mismatch.member { member } else { count };
            closest.offer(mismatch, count.abs_diff(candidate.layout.members().len()), agreed);
        }
        declared = rest;
    }
    false
}

/// Of several failed attempts, the one that the user most likely meant.
struct Closest {
    mismatch: Option<Mismatch>,
    surplus_members: usize,
    agreed_members: usize,
}

impl Closest {
    const NONE: Self = Self { mismatch: None, surplus_members: usize::MAX, agreed_members: 0 };

    const fn offer(&mut self, mismatch: Mismatch, surplus_members: usize, agreed_members: usize) {
        if surplus_members < self.surplus_members
            || (surplus_members == self.surplus_members && agreed_members > self.agreed_members)
        {
            *self = Self { mismatch: Some(mismatch), surplus_members, agreed_members };
        }
    }
}
